// The classes that LLVM requires of a target, and its wrappers for the passes of passes.def.
#include "amdil/target.h"
#include "Target/AMDIL/Bridge/Bridge.h"

#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/CodeGen/CodeGenTargetMachineImpl.h"
#include "llvm/CodeGen/MIRParser/MIParser.h"
#include "llvm/CodeGen/MIRYamlMapping.h"
#include "llvm/CodeGen/MachineFunctionPass.h"
#include "llvm/CodeGen/MachineModuleInfo.h"
#include "llvm/CodeGen/Passes.h"
#include "llvm/CodeGen/TargetFrameLowering.h"
#include "llvm/CodeGen/TargetInstrInfo.h"
#include "llvm/CodeGen/TargetLowering.h"
#include "llvm/CodeGen/TargetLoweringObjectFileImpl.h"
#include "llvm/CodeGen/TargetPassConfig.h"
#include "llvm/CodeGen/TargetSubtargetInfo.h"
#include "llvm/IR/LegacyPassManager.h"
#include "llvm/IR/Module.h"
#include "llvm/MC/MCAsmInfoELF.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/PassInfo.h"
#include "llvm/PassRegistry.h"

#include <mutex>

#include "Target/AMDIL/Bridge/mir.h"
extern "C" {
#include "Target/AMDIL/pipeline.h"
}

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

struct InstrInfo final : AMDILGenInstrInfo {
    using AMDILGenInstrInfo::AMDILGenInstrInfo;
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

struct FunctionState final : MachineFunctionInfo {
    ::FunctionInfo Info{};
};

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

bool printsIL(const TargetMachine &TM) {
    return TM.getMCSubtargetInfo()->hasFeature(AMDIL::FeatureIL);
}

// Lives as long as the module's machine functions.
struct ModuleState final : MachineModuleInfoImpl {
    ::Module State{};
    bool Prepared = true;

    explicit ModuleState(const MachineModuleInfo &) {}
    ~ModuleState() override { free_module(&State); }

    static ModuleState &of(const Pass &User, llvm::Module &M) {
        MachineModuleInfo &MMI = User.getAnalysis<MachineModuleInfoWrapperPass>().getMMI();
        auto &Found = MMI.getObjFileInfo<ModuleState>();
        if (!Found.State.ir) {
            auto &TM = const_cast<TargetMachine &>(MMI.getTarget());
            Found.State.ir = wrap(&M);
            Found.State.machine = reinterpret_cast<LLVMOpaqueTargetMachine *>(&TM);
            begin_module(&Found.State, TM.getTargetCPU().str().c_str(), printsIL(TM));
        }
        return Found;
    }
};

struct PassEntry {
    void (*Run)(::Function *);
    const char *Name, *Summary;
    PassOutputs Outputs;
    bool OnModule;
    char ID;
};

PassEntry Passes[] = {
#define PASS(function, name, outputs, summary)                                                     \
    {run_##function, "amdil-" name, "AMDIL: " summary, outputs, false, 0},
#define MODULE_PASS(function, name, outputs, summary)                                              \
    {run_##function, "amdil-" name, "AMDIL: " summary, outputs, true, 0},
#include "Target/AMDIL/passes.def"
};

struct IRPass final : ModulePass {
    const PassEntry &Entry;

    explicit IRPass(PassEntry &Entry) : ModulePass(Entry.ID), Entry(Entry) {}
    void getAnalysisUsage(AnalysisUsage &AU) const override {
        AU.addRequired<MachineModuleInfoWrapperPass>();
        AU.addPreserved<MachineModuleInfoWrapperPass>();
    }
    bool runOnModule(llvm::Module &M) override {
        ModuleState &Module = ModuleState::of(*this, M);
        Module.Prepared =
            Module.Prepared && run_pass(Entry.Run, &Module.State, nullptr, nullptr, nullptr);
        return true;
    }
};

struct MachinePass final : MachineFunctionPass {
    const PassEntry &Entry;

    bool IsVerified = false;

    explicit MachinePass(PassEntry &Entry) : MachineFunctionPass(Entry.ID), Entry(Entry) {}
    bool runOnMachineFunction(MachineFunction &MF) override {
        ModuleState &Module = ModuleState::of(*this, *MF.getFunction().getParent());
        Module.State.verifies |= IsVerified;
        // The MIR parser infers the first two, and LLVM's verifier skips a function with the last.
        MachineFunctionProperties &Properties = MF.getProperties().resetNoPHIs().resetNoVRegs();
        if (!MF.getRegInfo().reservedRegsFrozen())
            MF.getRegInfo().freezeReservedRegs();
        auto *Mir = reinterpret_cast<MirFunction *>(&MF);
        if (!Module.Prepared || Properties.hasFailedISel() ||
            !run_pass(Entry.Run, &Module.State, Mir, wrap(&MF.getFunction()),
                      &MF.getInfo<FunctionState>()->Info) ||
            !verify_after(Entry.Name, &Module.State, Mir))
            Properties.setFailedISel();
        return true;
    }
};

Pass *instantiate(PassEntry &Entry) {
    return Entry.OnModule ? static_cast<Pass *>(new IRPass(Entry)) : new MachinePass(Entry);
}

template <size_t... Index> void registerPasses(std::index_sequence<Index...>) {
    static const PassInfo Infos[] = {PassInfo(
        Passes[Index].Summary, Passes[Index].Name, &Passes[Index].ID,
        [] { return instantiate(Passes[Index]); }, false, false)...};
    for (const PassInfo &Info : Infos)
        PassRegistry::getPassRegistry()->registerPass(Info);
}

// lib/ISA makes the whole file, so no MCStreamer is needed.
struct Writer final : ModulePass {
    static inline char ID;
    raw_ostream &Out;
    bool AsObject;

    Writer(raw_ostream &Out, bool AsObject) : ModulePass(ID), Out(Out), AsObject(AsObject) {}
    StringRef getPassName() const override { return "AMDIL: write the file"; }
    void getAnalysisUsage(AnalysisUsage &AU) const override {
        AU.addRequired<MachineModuleInfoWrapperPass>();
        AU.setPreservesAll();
    }
    bool runOnModule(llvm::Module &M) override {
        Bytes File = finish_module(&ModuleState::of(*this, M).State, AsObject);
        Out.write(static_cast<const char *>(File.data), File.size);
        return false;
    }
};

// Tells whether -start-after and -stop-after let a pass through.
struct WatchedPassManager final : PassManagerBase {
    PassManagerBase &Real;
    Pass *Last = nullptr;

    explicit WatchedPassManager(PassManagerBase &Real) : Real(Real) {}
    void add(Pass *P) override { Real.add(Last = P); }
};

struct PassConfig final : TargetPassConfig {
    PassConfig(TargetMachine &TM, PassManagerBase &PM) : TargetPassConfig(TM, PM) {}

    void addPipeline(WatchedPassManager &Watched) {
        for (PassEntry &Entry : Passes) {
            if (!(Entry.Outputs & (printsIL(*TM) ? IL : MACHINE)))
                continue;
            Watched.Last = nullptr;
            Pass *Added = instantiate(Entry);
            addPass(Added);
            if (!Watched.Last || Entry.OnModule)
                continue;
            addVerifyPass(Entry.Name);
            static_cast<MachinePass *>(Added)->IsVerified = Watched.Last != Added;
        }
        setInitialized();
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
    void registerPassBuilderCallbacks(PassBuilder &PB) override { amdil::registerAnalyses(PB); }
    void registerDefaultAliasAnalyses(AAManager &AA) override { amdil::addAliasAnalysis(AA); }
    TargetPassConfig *createPassConfig(PassManagerBase &PM) override {
        return new PassConfig(*this, PM);
    }

    bool addPassesToEmitFile(PassManagerBase &PM, raw_pwrite_stream &Out, raw_pwrite_stream *,
                             CodeGenFileType Type, bool,
                             MachineModuleInfoWrapperPass *MMI) override {
        WatchedPassManager Watched(PM);
        auto *Config = new PassConfig(*this, Watched);
        PM.add(Config);
        PM.add(MMI ? MMI : new MachineModuleInfoWrapperPass(this));
        Config->addPipeline(Watched);
        bool Completes = TargetPassConfig::willCompleteCodeGenPipeline();
        bool Writes = Type != CodeGenFileType::Null;
        if (Writes && !Completes)
            PM.add(createPrintMIRPass(Out));
        PM.add(createFreeMachineFunctionPass());
        if (Writes && Completes)
            PM.add(new Writer(Out, Type == CodeGenFileType::ObjectFile));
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
            // Chips are found in any letter case, but LLVM would warn of all but its own.
            return createAMDILMCSubtargetInfoImpl(TT, CPU.lower(), CPU.lower(), Features);
        });
}

} // namespace
} // namespace llvm::amdil_bridge

using namespace llvm::amdil_bridge;

llvm::Target &amdil::theTarget() {
    static llvm::Target Target;
    return Target;
}

void LLVMInitializeAMDILTargetInfo() {
    static const llvm::RegisterTarget<llvm::Triple::amdil> Registered(
        amdil::theTarget(), "amdil", "AMD TeraScale GPUs, R600 to Cayman", "AMDIL");
}

void LLVMInitializeAMDILTarget() {
    static std::once_flag Once;
    std::call_once(Once, [] {
        llvm::RegisterTargetMachine<Machine> Registered(amdil::theTarget());
        registerPasses(std::make_index_sequence<std::size(Passes)>());
    });
}

void LLVMInitializeAMDILTargetMC() {
    registerMC(amdil::theTarget());
}

// The pipeline's last pass writes the file, so there is no AsmPrinter to register.
void LLVMInitializeAMDILAsmPrinter() {}
