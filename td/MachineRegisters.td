// Registers as MachineInstr sees them. Each is one 32-bit channel, encoded as select * 4 + channel.

class Channel<string name, int select, int channel> : Register<name> {
  let Namespace = "AMDIL";
  let HWEncoding = !add(!mul(select, 4), channel);
}

class Channels<dag members> : RegisterClass<"AMDIL", [i32], 32, members>;

defvar ChannelNames = ["X", "Y", "Z", "W"];

foreach channel = 0...3 in {
  defvar letter = ChannelNames[channel];
  foreach gpr = 0...127 in
    def T#gpr#_#letter : Channel<"T"#gpr#"."#letter, gpr, channel>;
  def PV_#letter : Channel<"PV."#letter, SRC_PV.Value, channel>;

  // A value's class says which channel it must take, and so which vector slot computes it.
  def GPR_#letter : Channels<(sequence "T%u_"#letter, 0, 127)>;
}

def PS : Channel<"PS", SRC_PS.Value, 0>;
def OQAP : Channel<"OQAP", SRC_LDS_OQ_A_POP.Value, 0>;
def OQBP : Channel<"OQBP", SRC_LDS_OQ_B_POP.Value, 0>;
def HW_WAVE_ID : Channel<"HW_WAVE_ID", SRC_HW_WAVE_ID.Value, 0>;
def SE_ID : Channel<"SE_ID", SRC_SE_ID.Value, 0>;

def GPR : Channels<(add GPR_X, GPR_Y, GPR_Z, GPR_W)>;
