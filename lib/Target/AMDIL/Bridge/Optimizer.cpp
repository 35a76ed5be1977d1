// Gives LLVM's optimiser the answers of Costs/costs.h and the passes of Pipeline/ir_passes.h.
#include "Target/AMDIL/ABI/restrict.h"
#include "Target/AMDIL/Bridge/Bridge.h"
#include "Target/AMDIL/Costs/costs.h"
#include "Target/AMDIL/Pipeline/ir_passes.h"

#include "llvm/Analysis/AliasAnalysis.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/MemorySSA.h"
#include "llvm/Analysis/TargetTransformInfoImpl.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Transforms/Scalar/LICM.h"

using namespace llvm;

namespace {

class TransformInfo final : public TargetTransformInfoImplCRTPBase<TransformInfo> {
    using Base = TargetTransformInfoImplCRTPBase<TransformInfo>;

  public:
    explicit TransformInfo(const DataLayout &Layout) : Base(Layout) {}

    bool hasBranchDivergence(const Function *) const override { return true; }

    InstructionUniformity getInstructionUniformity(const Value *V) const override {
        return amdil_is_source_of_divergence(wrap(V)) ? InstructionUniformity::NeverUniform
                                                      : InstructionUniformity::Default;
    }

    InstructionCost getInstructionCost(const User *U, ArrayRef<const Value *>,
                                       TTI::TargetCostKind) const override {
        return isa<Instruction>(U) ? amdil_instruction_cost(wrap(U)) : 0;
    }

    bool isLegalAddressingMode(Type *, GlobalValue *Global, int64_t Offset, bool HasBase,
                               int64_t Scale, unsigned Space, Instruction * = nullptr,
                               int64_t = 0) const override {
        return amdil_is_free_address(Space, (Global != nullptr) + HasBase, Scale, Offset);
    }

    // Any immediate fits in a literal.
    bool isLegalAddImmediate(int64_t) const override { return true; }
    bool isLegalICmpImmediate(int64_t) const override { return true; }

    void getUnrollingPreferences(Loop *L, ScalarEvolution &, TTI::UnrollingPreferences &Limits,
                                 OptimizationRemarkEmitter *) const override {
        SmallVector<LLVMBasicBlockRef> Blocks;
        for (BasicBlock *Block : L->blocks())
            Blocks.push_back(wrap(Block));
        AmdilUnrolling Choice =
            amdil_choose_unrolling(Blocks.data(), Blocks.size(), L->isInnermost());
        Limits.Threshold = Choice.full_cost;
        Limits.PartialThreshold = Choice.partial_cost;
        Limits.Partial = Choice.partial_cost != 0;
        Limits.MaxCount = Limits.DefaultUnrollRuntimeCount = Choice.partial_count;
    }

    // Every call becomes instructions, and a table would become a fetch.
    bool isLoweredToCall(const Function *F) const override { return !F->isDeclaration(); }
    bool shouldBuildLookupTables() const override { return false; }
};

struct AddressSpaceAliasing : AnalysisInfoMixin<AddressSpaceAliasing> {
    struct Result : AAResultBase {
        LLVMModuleRef Owner;
        bool HasWeakRestrict;

        explicit Result(const Function &F)
            : Owner(wrap(F.getParent())), HasWeakRestrict(has_weak_restrict(wrap(&F))) {}

        unsigned spaceOf(const MemoryLocation &Location) const {
            return amdil_address_space_of(Owner, wrap(Location.Ptr));
        }

        // NOLINTBEGIN(bugprone-derived-method-shadowing-base-method): LLVM calls them by template.
        AliasResult alias(const MemoryLocation &First, const MemoryLocation &Second, AAQueryInfo &,
                          const Instruction *) {
            bool AreApart = !amdil_address_spaces_may_alias(spaceOf(First), spaceOf(Second)) ||
                            (HasWeakRestrict &&
                             are_restricted_apart(wrap(getUnderlyingObjectAggressive(First.Ptr)),
                                                  wrap(getUnderlyingObjectAggressive(Second.Ptr))));
            return AreApart ? AliasResult::NoAlias : AliasResult::MayAlias;
        }

        ModRefInfo getModRefInfoMask(const MemoryLocation &Location, AAQueryInfo &, bool) {
            return amdil_address_space_is_constant(spaceOf(Location)) ? ModRefInfo::NoModRef
                                                                      : ModRefInfo::ModRef;
        }
        // NOLINTEND(bugprone-derived-method-shadowing-base-method)

        bool invalidate(Function &, const PreservedAnalyses &,
                        FunctionAnalysisManager::Invalidator &) {
            return false;
        }
    };

    Result run(Function &F, FunctionAnalysisManager &) { return Result(F); }

    static inline AnalysisKey Key;
};

struct AMDILPass : PassInfoMixin<AMDILPass> {
    const IrPass *Entry;

    explicit AMDILPass(StringRef Name) : Entry(find_ir_pass(Name.data(), Name.size())) {}
    PreservedAnalyses run(Module &M, ModuleAnalysisManager &) {
        run_ir_pass(Entry, wrap(&M));
        return PreservedAnalyses::none();
    }
    static bool isRequired() { return true; }
};

struct BoundedLICM : PassInfoMixin<BoundedLICM> {
    bool Speculates;
    const Function *Current = nullptr;
    size_t Moved = 0;

    explicit BoundedLICM(bool Speculates) : Speculates(Speculates) {}

    static size_t storesAround(const Loop &L, const MemorySSA &Memory) {
        SmallVector<BasicBlock *> Blocks{L.getLoopPreheader()};
        L.getUniqueExitBlocks(Blocks);
        size_t Count = 0;
        for (const BasicBlock *Block : Blocks)
            if (const MemorySSA::DefsList *Stores = Memory.getBlockDefs(Block))
                Count += Stores->size();
        return Count;
    }

    PreservedAnalyses run(Loop &L, LoopAnalysisManager &Analyses,
                          LoopStandardAnalysisResults &Results, LPMUpdater &Updater) {
        if (std::exchange(Current, L.getHeader()->getParent()) != L.getHeader()->getParent())
            Moved = 0;
        LICMOptions Options;
        Options.AllowSpeculation = Speculates;
        if (Moved >= STORES_THAT_LICM_MOVES)
            Options.MssaNoAccForPromotionCap = 0;
        // Without MemorySSA, LICM has its own error to give.
        size_t Before = Results.MSSA ? storesAround(L, *Results.MSSA) : 0;
        PreservedAnalyses Preserved = LICMPass(Options).run(L, Analyses, Results, Updater);
        Moved += std::max(storesAround(L, *Results.MSSA), Before) - Before;
        return Preserved;
    }
};

} // namespace

TargetTransformInfo amdil::createTransformInfo(const Function &F) {
    return TargetTransformInfo(std::make_unique<TransformInfo>(F.getDataLayout()));
}

void amdil::extendOptimizer(PassBuilder &Builder) {
    Builder.registerAnalysisRegistrationCallback([](FunctionAnalysisManager &Analyses) {
        Analyses.registerPass([] { return AddressSpaceAliasing(); });
    });
    Builder.registerPipelineParsingCallback(
        [](StringRef Name, ModulePassManager &Passes, ArrayRef<PassBuilder::PipelineElement>) {
            AMDILPass Pass(Name);
            if (Pass.Entry)
                Passes.addPass(AMDILPass(Pass));
            return Pass.Entry != nullptr;
        });
    Builder.registerPipelineParsingCallback(
        [](StringRef Name, LoopPassManager &Passes, ArrayRef<PassBuilder::PipelineElement>) {
            bool Speculates = Name == "amdil-licm";
            if (!Speculates && Name != "amdil-licm<no-allowspeculation>")
                return false;
            Passes.addPass(BoundedLICM(Speculates));
            return true;
        });
    Builder.registerPipelineStartEPCallback([](ModulePassManager &Passes, OptimizationLevel) {
        Passes.addPass(AMDILPass(FIRST_IR_PASS));
    });
}

void amdil::addAliasAnalysis(AAManager &Manager) {
    Manager.registerFunctionAnalysis<AddressSpaceAliasing>();
}
