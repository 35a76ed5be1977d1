// LLVM's wrappers for the passes of passes.def.
#include "Target/AMDIL/Bridge/Passes.h"
#include "Target/AMDIL/Bridge/Bridge.h"

#include "llvm/CodeGen/MachineFunctionPass.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"
#include "llvm/CodeGen/Passes.h"
#include "llvm/CodeGen/TargetPassConfig.h"
#include "llvm/IR/Module.h"
#include "llvm/MC/MCSubtargetInfo.h"
#include "llvm/PassInfo.h"
#include "llvm/PassRegistry.h"
#include "llvm/Target/TargetMachine.h"

namespace llvm::amdil_bridge {
namespace {

bool printsIL(const TargetMachine &TM) {
    return TM.getMCSubtargetInfo()->checkFeatures("+il");
}

// -verify-machineinstrs shows only in whether LLVM would add its verifier.
bool isAskedToVerify(TargetMachine &TM) {
    struct : PassManagerBase {
        std::unique_ptr<Pass> Added;
        void add(Pass *P) override { Added.reset(P); }
    } Probe;
    TargetPassConfig(TM, Probe).addVerifyPass("");
    return Probe.Added != nullptr;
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
            Found.State.verifies = isAskedToVerify(TM);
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

    explicit MachinePass(PassEntry &Entry) : MachineFunctionPass(Entry.ID), Entry(Entry) {}
    // The default keeps the analyses of the IR, which amdil-further-entries may change.
    void getAnalysisUsage(AnalysisUsage &AU) const override {
        AU.addRequired<MachineModuleInfoWrapperPass>();
    }
    bool runOnMachineFunction(MachineFunction &MF) override {
        ModuleState &Module = ModuleState::of(*this, *MF.getFunction().getParent());
        // The MIR parser infers the first two, and LLVM's verifier skips a function with the last.
        MachineFunctionProperties &Properties = MF.getProperties().resetNoPHIs().resetNoVRegs();
        if (!MF.getRegInfo().reservedRegsFrozen())
            MF.getRegInfo().freezeReservedRegs();
        if (!Module.Prepared || Properties.hasFailedISel() ||
            !run_pass(Entry.Run, &Module.State, wrap(&MF), wrap(&MF.getFunction()),
                      &MF.getInfo<amdil::FunctionState>()->Info) ||
            !verify_after(Entry.Name, &Module.State, wrap(&MF)))
            Properties.setFailedISel();
        return true;
    }
};

Pass *instantiate(PassEntry &Entry) {
    return Entry.OnModule ? static_cast<Pass *>(new IRPass(Entry)) : new MachinePass(Entry);
}

template <size_t... Index> void registerEach(std::index_sequence<Index...>) {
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
        const TargetMachine &TM = getAnalysis<MachineModuleInfoWrapperPass>().getMMI().getTarget();
        auto &State = ModuleState::of(*this, M).State;
        State.shows_encoding = TM.Options.MCOptions.ShowMCEncoding;
        State.uses_amd_syntax = amdil::wantsAmdSyntax(TM.Options.MCOptions, M.getContext());
        Bytes File = finish_module(&State, AsObject);
        Out.write(static_cast<const char *>(File.data), File.size);
        return false;
    }
};

// It obeys -start-after and -stop-after.
struct PassConfig final : TargetPassConfig {
    using TargetPassConfig::TargetPassConfig;

    void addPasses() {
        PassOutputs Output = printsIL(*TM) ? IL : MACHINE;
        for (PassEntry &Entry : Passes)
            if (Entry.Outputs & Output)
                addPass(instantiate(Entry));
        setInitialized();
    }
};

} // namespace
} // namespace llvm::amdil_bridge

using namespace llvm;
using namespace llvm::amdil_bridge;

void amdil::registerPasses() {
    registerEach(std::make_index_sequence<std::size(Passes)>());
}

void amdil::addPipeline(TargetMachine &TM, PassManagerBase &PM, raw_ostream &Out,
                        CodeGenFileType Type, MachineModuleInfoWrapperPass *MMI) {
    auto *Config = new PassConfig(TM, PM);
    PM.add(Config);
    PM.add(MMI ? MMI : new MachineModuleInfoWrapperPass(&TM));
    Config->addPasses();
    bool Completes = TargetPassConfig::willCompleteCodeGenPipeline();
    bool Writes = Type != CodeGenFileType::Null;
    if (Writes && !Completes)
        PM.add(createPrintMIRPass(Out));
    PM.add(createFreeMachineFunctionPass());
    if (Writes && Completes)
        PM.add(new Writer(Out, Type == CodeGenFileType::ObjectFile));
}
