/* Optimises a linked module with LLVM's passes. Calls are inlined first, so the pipeline needs
 * few of the call-graph passes and repetitions that take most of default<O2>'s time. */
#include "Compiler/compilation.h"
#include "Modules/ir.h"
#include "Target/AMDIL/ABI/attributes.h"
#include "Target/AMDIL/ABI/restrict.h"
#include "Target/AMDIL/ABI/spaces.h"

#include <llvm-c/Transforms/PassBuilder.h>

#define COMBINE "instcombine<no-verify-fixpoint>"
#define SIMPLIFY_CFG "simplifycfg<switch-range-to-icmp>"

/* Cleaning a function before it is inlined does the work once, not once for each call. */
static const char before_inlining[] = "function(sroa<modify-cfg>,early-cse)";

/* The library asks about its operands and the processor, and the dead answers have to go. */
static const char at_level_0[] =
    "globaldce,function(lower-constant-intrinsics,simplifycfg),globaldce";

#define CLEAN_UP                                                                                   \
    "lower-expect,sroa<modify-cfg>,early-cse<memssa>," SIMPLIFY_CFG "," COMBINE                    \
    ",lower-constant-intrinsics,simplifycfg"

#define OPTIMIZE_LOOPS                                                                             \
    "loop-mssa(loop-instsimplify,loop-simplifycfg,amdil-licm<no-allowspeculation>,loop-rotate,"    \
    "amdil-licm,simple-loop-unswitch<no-nontrivial;trivial>),simplifycfg," COMBINE                 \
    ",loop(indvars,loop-deletion,loop-unroll-full),sroa<modify-cfg>"

#define REMOVE_REDUNDANCY "gvn<no-pre>,sccp,bdce," COMBINE ",correlated-propagation,memcpyopt,dse"

#define UNROLL "loop(loop-reduce),loop-unroll<O3>,sroa<preserve-cfg>,early-cse<memssa>," COMBINE

/* clang-format off */
static const char at_level_2[] =
    "function(" CLEAN_UP ",reassociate," OPTIMIZE_LOOPS ","
    REMOVE_REDUNDANCY ",loop-mssa(amdil-licm),adce," SIMPLIFY_CFG ","
    UNROLL ",loop-mssa(amdil-licm),div-rem-pairs,simplifycfg<hoist-common-insts>),"
    "globaldce,constmerge";
/* clang-format on */

static const char at_level_1[] = "globaldce,function(" CLEAN_UP "),globaldce";

/* Not instcombine, which would sink work past the new branches and so keep its operands alive. */
static const char after_late_link[] =
    "globaldce,function(early-cse,simplifycfg,instsimplify,adce),constmerge";

void run_passes(Compilation *compilation, LLVMModuleRef module, const char *passes) {
    LLVMPassBuilderOptionsRef options = LLVMCreatePassBuilderOptions();
    LLVMPassBuilderOptionsSetSLPVectorization(options, true); /* Only default<> pipelines ask. */
    LLVMErrorRef error = LLVMRunPasses(module, passes, compilation->machine, options);
    LLVMDisposePassBuilderOptions(options);
    if (error) {
        char *message = LLVMGetErrorMessage(error);
        log_line(compilation, "error: ", message);
        LLVMDisposeErrorMessage(message);
    }
    if (error || compilation->llvm_failed)
        abandon(compilation, AMDIL_ERROR_INPUT);
}

static bool has_shared_function(LLVMModuleRef module) {
    FOR_EACH_FUNCTION(function, module)
        if (!LLVMIsDeclaration(function) && LLVMGetLinkage(function) != LLVMExternalLinkage)
            return true;
    return false;
}

static void run_level_2(Compilation *compilation, LLVMModuleRef module) {
    run_passes(compilation, module, "globaldce");
    if (has_shared_function(module))
        run_passes(compilation, module, "cgscc(function-attrs)");
    run_passes(compilation, module, at_level_2);
}

/* This comes before the built-ins, as the memory that a pointer is into chooses the overload.
 * No pass may run in between, as it would fold the casts that say which memory. */
static void resolve_generic_pointers(Compilation *compilation, LLVMModuleRef module) {
    bool is_needed = false;
    FOR_EACH_FUNCTION(function, module)
        is_needed |= !LLVMIsDeclaration(function) && needs_generic_pointers_traced(function);
    if (!is_needed)
        return;
    /* A built-in may yet bring a barrier, and inlining would make the promise stay. */
    FOR_EACH_FUNCTION(function, module)
        if (LLVMGetFirstUse(function))
            weaken_restrict(function);
    run_passes(compilation, module, "amdil-inline");
    run_passes(compilation, module, "globaldce,function(sroa,early-cse,sroa)");
    run_passes(compilation, module, "amdil-generic-pointers");
}

/* With this attribute LLVM moves no load out from behind its guard. It might go on to branch on
 * memory that was never written, which the simulator reports. amdil-if-convert does so safely. */
#define NO_SPECULATIVE_LOADS "sanitize_thread"

void optimize(Compilation *compilation, LLVMModuleRef module) {
    unsigned level = compilation->options.level;
    bool is_exact = asks_for_correct_rounding(module);
    run_passes(compilation, module, "amdil-check-spaces");
    FOR_EACH_FUNCTION(function, module) {
        if (has_attribute(function, "optnone")) /* clang -O0 gives both to every function. */
            remove_attribute(function, "noinline");
        remove_attribute(function, "optnone");
    }
    if (level > 0)
        run_passes(compilation, module, before_inlining);
    resolve_generic_pointers(compilation, module);
    link_builtins(compilation, module, level > 0 ? LINK_EARLY : LINK_LATE);
    declare_effects(module);
    run_passes(compilation, module, "amdil-inline");
    run_passes(compilation, module, "globaldce,amdil-waiting-loops");
    fold_required_group_sizes(module);
    limit_unroll_hints(compilation, module);
    FOR_EACH_FUNCTION(function, module)
        if (!LLVMIsDeclaration(function))
            add_attribute(function, LLVMAttributeFunctionIndex, NO_SPECULATIVE_LOADS, 0);
    rewrite_zero_tests(compilation, module, BELOW_LEAST_NORMAL);
    if (level < 2)
        run_passes(compilation, module, level == 0 ? at_level_0 : at_level_1);
    else
        run_level_2(compilation, module);
    rewrite_zero_tests(compilation, module, EQUAL_TO_ZERO);
    if (link_builtins(compilation, module, LINK_LATE)) {
        run_passes(compilation, module, "amdil-inline");
        run_passes(compilation, module, after_late_link);
    }
    FOR_EACH_FUNCTION(function, module)
        remove_attribute(function, NO_SPECULATIVE_LOADS);
    if (!is_exact)
        allow_opencl_error(module);
}
