// The four encoding families and the sixteen processors.

class Family<int index> { int Index = index; }

def R600 : Family<0>;
def R700 : Family<1>;
def EVERGREEN : Family<2>; // With the VLIW5 chips of Northern Islands.
def CAYMAN : Family<3>;

defvar AllFamilies = [R600, R700, EVERGREEN, CAYMAN];
defvar UpToR700 = [R600, R700];
defvar UpToEvergreen = [R600, R700, EVERGREEN];
defvar FromR700 = [R700, EVERGREEN, CAYMAN];
defvar FromEvergreen = [EVERGREEN, CAYMAN];

// A member of a set of bits. In C it is AMDIL_<record name>.
class Flag<string doc> { string Doc = doc; }

class Erratum<string doc> : Flag<doc>;

def ERRATUM_PUSH_AT_ENTRY_EDGE
    : Erratum<"An ALU clause that pushes fails next to the edge of a stack entry.">;
def ERRATUM_PUSH_IN_NESTED_LOOP : Erratum<"ALU_PUSH_BEFORE fails inside two loops.">;
def ERRATUM_RELATIVE_GPR
    : Erratum<"Relative GPRs need MOVA_GPR_INT, and a NOP group after a write and before a read.">;
def ERRATUM_WIDE_SHIFT : Erratum<"A shift may look at more than five bits of its amount.">;
def ERRATUM_READ_AFTER_RELATIVE_WRITE
    : Erratum<"Even a relative read cannot directly follow a relative write.">;

// From the device tables of AMD's OpenCL programming guide. Bandwidth is in GB/s. Those tables have
// no chip before Evergreen, nor Sumo, so each of these borrows a card of about its size.
class Product<int clockMhz, int bandwidth, int channels, int l2KiB, int ldsBanks, int wavefronts> {
  int ClockMhz = clockMhz;
  int Bandwidth = bandwidth;
  int Channels = channels;
  int L2Bytes = !mul(l2KiB, 1024);
  int LdsBanks = ldsBanks;
  int Wavefronts = wavefronts;
}

def HD5450 : Product<650, 13, 2, 64, 16, 192>;
def HD5570 : Product<650, 29, 4, 128, 16, 248>;
def HD5670 : Product<775, 64, 4, 128, 16, 248>;
def HD5770 : Product<850, 77, 4, 256, 32, 248>;
def HD5870 : Product<850, 154, 8, 512, 32, 496>;
def HD6450 : Product<750, 29, 2, 128, 32, 192>;
def HD6670 : Product<800, 64, 4, 256, 32, 248>;
def HD6870 : Product<900, 134, 8, 512, 32, 496>;
def HD6970 : Product<880, 176, 8, 512, 32, 512>;

class Chip<string name, int elfFlags, Family family, Product product, int simds, int stack,
           list<Erratum> errata = []> {
  string Name = name;
  int ElfFlags = elfFlags;
  Family InFamily = family;
  Product InProduct = product;
  int Simds = simds;
  int WaveSize = 64;
  int StackEntrySize = !if(!eq(WaveSize, 64), 4, 8);
  int MaxFetches = !if(!eq(family, R600), 8, 16);
  int LdsBytes = !if(!ge(family.Index, EVERGREEN.Index), 32768, 0);
  int GprPool = 248;
  int StackEntries = stack;
  bit HasVertexCache = 1;
  bit HasFp64 = 0;
  bit HasFma = 0;
  bit HasScatter = !ne(family, R600);
  list<Erratum> Errata = errata;
}

defvar EarlyErrata = [ERRATUM_RELATIVE_GPR, ERRATUM_WIDE_SHIFT];
defvar EdgeErratum = [ERRATUM_PUSH_AT_ENTRY_EDGE];

def CHIP_r600 : Chip<"r600", 1, R600, HD5670, 4, 256, EarlyErrata>;
def CHIP_r630 : Chip<"r630", 2, R600, HD5570, 3, 128, EarlyErrata> { let WaveSize = 32; }
// Also RS780. RV610 and RV620 index GPRs as r630 does, and these two as rv670 does.
def CHIP_rs880 : Chip<"rs880", 3, R600, HD5450, 2, 128, [ERRATUM_WIDE_SHIFT]> {
  let WaveSize = 16;
  let HasVertexCache = 0;
}
def CHIP_rv670 : Chip<"rv670", 4, R600, HD5670, 4, 128> {
  let HasFp64 = 1;
  let HasScatter = 1;
}

def CHIP_rv710 : Chip<"rv710", 5, R700, HD5450, 2, 256> {
  let WaveSize = 32;
  let HasVertexCache = 0;
}
def CHIP_rv730 : Chip<"rv730", 6, R700, HD5570, 8, 256> { let WaveSize = 32; }
def CHIP_rv770 : Chip<"rv770", 7, R700, HD5770, 10, 512, [ERRATUM_READ_AFTER_RELATIVE_WRITE]> {
  let HasFp64 = 1;
}

def CHIP_cedar : Chip<"cedar", 8, EVERGREEN, HD5450, 2, 256, EdgeErratum> {
  let WaveSize = 32;
  let HasVertexCache = 0;
}
def CHIP_cypress : Chip<"cypress", 9, EVERGREEN, HD5870, 20, 512> {
  let HasFp64 = 1;
  let HasFma = 1;
}
def CHIP_juniper : Chip<"juniper", 10, EVERGREEN, HD5770, 10, 512>;
def CHIP_redwood : Chip<"redwood", 11, EVERGREEN, HD5670, 5, 256, EdgeErratum>;
def CHIP_sumo : Chip<"sumo", 12, EVERGREEN, HD5570, 5, 256, EdgeErratum> { let HasVertexCache = 0; }
def CHIP_barts : Chip<"barts", 13, EVERGREEN, HD6870, 14, 512, EdgeErratum>;
def CHIP_caicos : Chip<"caicos", 14, EVERGREEN, HD6450, 2, 256, EdgeErratum> {
  let HasVertexCache = 0;
}
def CHIP_turks : Chip<"turks", 16, EVERGREEN, HD6670, 6, 256, EdgeErratum>;

def CHIP_cayman : Chip<"cayman", 15, CAYMAN, HD6970, 24, 512, [ERRATUM_PUSH_IN_NESTED_LOOP]> {
  let HasVertexCache = 0;
  let HasFp64 = 1;
  let HasFma = 1;
}
