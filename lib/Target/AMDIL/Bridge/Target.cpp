// The classes that LLVM requires of a target, and their registration.
#include "amdil/target.h"
#include "Target/AMDIL/Bridge/Bridge.h"
#include "Target/AMDIL/Bridge/Passes.h"
#include "Target/AMDIL/Bridge/unlisted_target.h"
#include "Target/AMDIL/Dump/immediates.h"
#include "Target/AMDIL/MIR/Bridge/Handles.h"

#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/CodeGen/CodeGenTargetMachineImpl.h"
#include "llvm/CodeGen/MIRFormatter.h"
#include "llvm/CodeGen/MIRParser/MIParser.h"
#include "llvm/CodeGen/MIRYamlMapping.h"
#include "llvm/CodeGen/TargetFrameLowering.h"
#include "llvm/CodeGen/TargetInstrInfo.h"
#include "llvm/CodeGen/TargetLowering.h"
#include "llvm/CodeGen/TargetLoweringObjectFileImpl.h"
#include "llvm/CodeGen/TargetPassConfig.h"
#include "llvm/CodeGen/TargetSubtargetInfo.h"
#include "llvm/MC/MCAsmInfoELF.h"
#include "llvm/MC/TargetRegistry.h"

#include <mutex>

#pragma GCC diagnostic ignored "-Wunused-parameter" // In the generated code.
#define GET_REGINFO_ENUM
#define GET_REGINFO_MC_DESC
#define GET_REGINFO_HEADER
#define GET_REGINFO_TARGET_DESC
#define GET_INSTRINFO_ENUM
#define GET_INSTRINFO_MC_DESC
#define GET_INSTRINFO_HEADER
#define GET_INSTRINFO_CTOR_DTOR
#define GET_SUBTARGETINFO_ENUM
#define GET_SUBTARGETINFO_MC_DESC
#define GET_SUBTARGETINFO_HEADER
#define GET_SUBTARGETINFO_CTOR

namespace llvm {
class AMDILFrameLowering final : public TargetFrameLowering {
  public:
    AMDILFrameLowering() : TargetFrameLowering(StackGrowsUp, Align(16), 0) {}
    void emitPrologue(MachineFunction &, MachineBasicBlock &) const override {}
    void emitEpilogue(MachineFunction &, MachineBasicBlock &) const override {}
    bool hasFPImpl(const MachineFunction &) const override { return false; }
};
} // namespace llvm

#include "Target/AMDIL/register-info.inc"

#include "Target/AMDIL/instr-info.inc"

#include "Target/AMDIL/subtarget.inc"

namespace llvm::amdil_bridge {
namespace {

struct RegisterInfo final : AMDILGenRegisterInfo {
    RegisterInfo() : AMDILGenRegisterInfo(0) {}
    const MCPhysReg *getCalleeSavedRegs(const MachineFunction *) const override {
        static const MCPhysReg None = 0;
        return &None;
    }
    // LLVM allocates nothing here, and need not track the liveness of what is reserved.
    BitVector getReservedRegs(const MachineFunction &) const override {
        return BitVector(getNumRegs(), true);
    }
    bool eliminateFrameIndex(MachineBasicBlock::iterator, int, unsigned,
                             RegScavenger *) const override {
        return false;
    }
    Register getFrameRegister(const MachineFunction &) const override { return {}; }
};

// createMIROperandComment would reach .mir files alone. This also reaches -print-after-all and the
// verifier's reports, and the MIR parser skips the comment just the same.
struct CommentingFormatter final : MIRFormatter {
    void printImm(raw_ostream &OS, const MachineInstr &MI, std::optional<unsigned> Index,
                  int64_t Imm) const override {
        OS << Imm;
        // The verifier also prints instructions that lack operands, which mir_read cannot read.
        if (Index && MI.getNumOperands() == MI.getDesc().getNumOperands())
            OS << comment_on_immediate(wrap(&MI.getMF()->getFunction()), wrap(&MI), *Index).text;
    }
};

struct InstrInfo final : AMDILGenInstrInfo {
    CommentingFormatter Comments;

    using AMDILGenInstrInfo::AMDILGenInstrInfo;
    const MIRFormatter *getMIRFormatter() const override { return &Comments; }
    ArrayRef<std::pair<int, const char *>> getSerializableTargetIndices() const override {
        static const std::pair<int, const char *> ConstantBuffers[] = {
            {0, "cb0"},   {1, "cb1"},   {2, "cb2"},   {3, "cb3"},  {4, "cb4"},   {5, "cb5"},
            {6, "cb6"},   {7, "cb7"},   {8, "cb8"},   {9, "cb9"},  {10, "cb10"}, {11, "cb11"},
            {12, "cb12"}, {13, "cb13"}, {14, "cb14"}, {15, "cb15"}};
        return ConstantBuffers;
    }
};

struct Subtarget final : AMDILGenSubtargetInfo {
    RegisterInfo Registers;
    InstrInfo Instrs;
    AMDILFrameLowering Frame;
    TargetLowering Lowering;

    // The passes learn the chip from the TargetMachine, so LLVM's subtarget needs no name.
    explicit Subtarget(const TargetMachine &TM)
        : AMDILGenSubtargetInfo(TM.getTargetTriple(), "", "", ""), Instrs(*this, Registers),
          Lowering(TM, *this) {}
    const TargetRegisterInfo *getRegisterInfo() const override { return &Registers; }
    const TargetInstrInfo *getInstrInfo() const override { return &Instrs; }
    const TargetFrameLowering *getFrameLowering() const override { return &Frame; }
    const TargetLowering *getTargetLowering() const override { return &Lowering; }
};

using amdil::FunctionState;

struct SavedFunctionState final : yaml::MachineFunctionInfo {
    ::FunctionInfo Info{};

    static void mapArray(yaml::IO &IO, const char *Name, MutableArrayRef<uint32_t> Items) {
        std::vector<uint32_t> Listed(Items.begin(), Items.end());
        while (!Listed.empty() && !Listed.back())
            Listed.pop_back();
        IO.mapOptional(Name, Listed);
        llvm::copy(ArrayRef(Listed).take_front(Items.size()), Items.begin());
    }
    void mappingImpl(yaml::IO &IO) override {
#define MAP_NUMBER(name) IO.mapOptional(#name, Info.name, 0U);
#define MAP_ARRAY(name, length) mapArray(IO, #name, Info.name);
        FUNCTION_INFO_FIELDS(MAP_NUMBER, MAP_ARRAY)
    }
};

struct Machine final : CodeGenTargetMachineImpl {
    mutable TargetLoweringObjectFileELF ObjectFile;
    mutable std::unique_ptr<Subtarget> TheSubtarget;

    Machine(const Target &T, const Triple &TT, StringRef CPU, StringRef Features,
            const TargetOptions &Options, std::optional<Reloc::Model>,
            std::optional<CodeModel::Model>, CodeGenOptLevel Level, bool)
        : CodeGenTargetMachineImpl(T, Triple("r600--").computeDataLayout(), TT, CPU, Features,
                                   Options, Reloc::Static, CodeModel::Small, Level) {
        initAsmInfo();
    }

    const TargetSubtargetInfo *getSubtargetImpl(const llvm::Function &) const override {
        if (!TheSubtarget)
            TheSubtarget = std::make_unique<Subtarget>(*this);
        return TheSubtarget.get();
    }
    TargetLoweringObjectFile *getObjFileLowering() const override { return &ObjectFile; }
    TargetTransformInfo getTargetTransformInfo(const llvm::Function &F) const override {
        return amdil::createTransformInfo(F);
    }
    void registerPassBuilderCallbacks(PassBuilder &PB) override { amdil::extendOptimizer(PB); }
    void registerDefaultAliasAnalyses(AAManager &AA) override { amdil::addAliasAnalysis(AA); }
    TargetPassConfig *createPassConfig(PassManagerBase &PM) override {
        return new TargetPassConfig(*this, PM);
    }

    bool addPassesToEmitFile(PassManagerBase &PM, raw_pwrite_stream &Out, raw_pwrite_stream *,
                             CodeGenFileType Type, bool,
                             MachineModuleInfoWrapperPass *MMI) override {
        amdil::addPipeline(*this, PM, Out, Type, MMI);
        return false;
    }

    MachineFunctionInfo *createMachineFunctionInfo(BumpPtrAllocator &Allocator,
                                                   const llvm::Function &,
                                                   const TargetSubtargetInfo *) const override {
        return new (Allocator) FunctionState;
    }
    yaml::MachineFunctionInfo *createDefaultFuncInfoYAML() const override {
        return new SavedFunctionState;
    }
    yaml::MachineFunctionInfo *convertFuncInfoToYAML(const MachineFunction &MF) const override {
        auto *Saved = new SavedFunctionState;
        Saved->Info = MF.getInfo<FunctionState>()->Info;
        return Saved;
    }
    bool parseMachineFunctionInfo(const yaml::MachineFunctionInfo &Saved,
                                  PerFunctionMIParsingState &Parsing, SMDiagnostic &,
                                  SMRange &) const override {
        Parsing.MF.getInfo<FunctionState>()->Info =
            static_cast<const SavedFunctionState &>(Saved).Info;
        return false;
    }
};

struct AsmInfo final : MCAsmInfoELF {
    AsmInfo(const Triple &, const MCTargetOptions &) {
        CommentString = ";";
        SeparatorString = "\n";
    }
};

void registerMC(Target &T) {
    RegisterMCAsmInfo<AsmInfo> Asm(T);
    TargetRegistry::RegisterMCInstrInfo(T, [] {
        auto *Info = new MCInstrInfo;
        InitAMDILMCInstrInfo(Info);
        return Info;
    });
    TargetRegistry::RegisterMCRegInfo(T, [](const Triple &) {
        auto *Info = new MCRegisterInfo;
        InitAMDILMCRegisterInfo(Info, 0);
        return Info;
    });
    TargetRegistry::RegisterMCSubtargetInfo(
        T, [](const Triple &TT, StringRef CPU, StringRef Features) {
            // LLVM would warn of a chip's other spellings.
            if (const AmdilChip *Chip = amdil_find_chip(CPU.str().c_str()))
                CPU = Chip->name;
            return createAMDILMCSubtargetInfoImpl(TT, CPU, CPU, Features);
        });
}

} // namespace
} // namespace llvm::amdil_bridge

using namespace llvm::amdil_bridge;

llvm::Target &amdil::theTarget() {
    static llvm::Target Target;
    return Target;
}

LLVMTargetRef amdil_unlisted_target() {
    static llvm::Target Unlisted = [] {
        llvm::Target Target{};
        llvm::RegisterTargetMachine<Machine> Registered(Target);
        registerMC(Target);
        return Target;
    }();
    return reinterpret_cast<LLVMTargetRef>(&Unlisted);
}

void LLVMInitializeAMDILTargetInfo() {
    static const llvm::RegisterTarget<llvm::Triple::amdil> Registered(
        amdil::theTarget(), "amdil", "AMD TeraScale GPUs, R600 to Cayman", "AMDIL");
}

void LLVMInitializeAMDILTarget() {
    static std::once_flag Once;
    std::call_once(Once, [] {
        llvm::RegisterTargetMachine<Machine> Registered(amdil::theTarget());
        amdil::registerPasses();
    });
}

void LLVMInitializeAMDILTargetMC() {
    registerMC(amdil::theTarget());
}

// The pipeline's last pass writes the file, so there is no AsmPrinter to register.
void LLVMInitializeAMDILAsmPrinter() {}
