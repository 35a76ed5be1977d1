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

class Chip<string name, int elfFlags, Family family, int simds, int stack,
           list<Erratum> errata = []> {
  string Name = name;
  int ElfFlags = elfFlags;
  Family InFamily = family;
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
  list<Erratum> Errata = errata;
}

defvar EarlyErrata = [ERRATUM_RELATIVE_GPR, ERRATUM_WIDE_SHIFT];
defvar EdgeErratum = [ERRATUM_PUSH_AT_ENTRY_EDGE];

def CHIP_r600 : Chip<"r600", 1, R600, 4, 256, EarlyErrata>;
def CHIP_r630 : Chip<"r630", 2, R600, 3, 128, EarlyErrata> { let WaveSize = 32; }
// Also RS780. RV610 and RV620 index GPRs as r630 does, and these two as rv670 does.
def CHIP_rs880 : Chip<"rs880", 3, R600, 2, 128, [ERRATUM_WIDE_SHIFT]> {
  let WaveSize = 16;
  let HasVertexCache = 0;
}
def CHIP_rv670 : Chip<"rv670", 4, R600, 4, 128> { let HasFp64 = 1; }

def CHIP_rv710 : Chip<"rv710", 5, R700, 2, 256> {
  let WaveSize = 32;
  let HasVertexCache = 0;
}
def CHIP_rv730 : Chip<"rv730", 6, R700, 8, 256> { let WaveSize = 32; }
def CHIP_rv770 : Chip<"rv770", 7, R700, 10, 512, [ERRATUM_READ_AFTER_RELATIVE_WRITE]> {
  let HasFp64 = 1;
}

def CHIP_cedar : Chip<"cedar", 8, EVERGREEN, 2, 256, EdgeErratum> {
  let WaveSize = 32;
  let HasVertexCache = 0;
}
def CHIP_cypress : Chip<"cypress", 9, EVERGREEN, 20, 512> {
  let HasFp64 = 1;
  let HasFma = 1;
}
def CHIP_juniper : Chip<"juniper", 10, EVERGREEN, 10, 512>;
def CHIP_redwood : Chip<"redwood", 11, EVERGREEN, 5, 256, EdgeErratum>;
def CHIP_sumo : Chip<"sumo", 12, EVERGREEN, 5, 256, EdgeErratum> { let HasVertexCache = 0; }
def CHIP_barts : Chip<"barts", 13, EVERGREEN, 14, 512, EdgeErratum>;
def CHIP_caicos : Chip<"caicos", 14, EVERGREEN, 2, 256, EdgeErratum> { let HasVertexCache = 0; }
def CHIP_turks : Chip<"turks", 16, EVERGREEN, 6, 256, EdgeErratum>;

def CHIP_cayman : Chip<"cayman", 15, CAYMAN, 24, 512, [ERRATUM_PUSH_IN_NESTED_LOOP]> {
  let HasVertexCache = 0;
  let HasFp64 = 1;
  let HasFma = 1;
}
