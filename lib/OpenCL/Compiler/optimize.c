/* Optimises a linked module with LLVM's passes. Every call is inlined first, so the pipeline needs
 * none of the call-graph passes and repetitions that take most of default<O2>'s time. */
#include "OpenCL/Compiler/compilation.h"
#include "OpenCL/Compiler/ir.h"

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
    "loop-mssa(loop-instsimplify,loop-simplifycfg,licm<no-allowspeculation>,loop-rotate,"          \
    "licm<allowspeculation>,simple-loop-unswitch<no-nontrivial;trivial>),simplifycfg," COMBINE     \
    ",loop(indvars,loop-deletion,loop-unroll-full),sroa<modify-cfg>"

#define REMOVE_REDUNDANCY                                                                          \
    "gvn<no-pre>,sccp,bdce," COMBINE ",correlated-propagation,memcpyopt,dse,loop-mssa(licm),adce"

#define UNROLL                                                                                     \
    "loop(loop-reduce),loop-unroll<O3>,sroa<preserve-cfg>,early-cse<memssa>," COMBINE              \
    ",loop-mssa(licm)"

static const char at_level_1[] = "globaldce,function(" CLEAN_UP "),globaldce";

static const char at_level_2[] =
    "globaldce,function(" CLEAN_UP ",reassociate," OPTIMIZE_LOOPS "," REMOVE_REDUNDANCY
    "," SIMPLIFY_CFG "," UNROLL
    ",div-rem-pairs,simplifycfg<hoist-common-insts>),globaldce,constmerge";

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

void optimize(Compilation *compilation, LLVMModuleRef module) {
    unsigned level = compilation->options.level;
    bool is_exact = asks_for_correct_rounding(module);
    FOR_EACH_FUNCTION(function, module)
        remove_attribute(function, "optnone");
    if (level > 0)
        run_passes(compilation, module, before_inlining);
    link_builtins(compilation, module, level > 0 ? LINK_EARLY : LINK_LATE);
    declare_effects(module);
    inline_everything(compilation, module);
    fold_required_group_sizes(module);
    limit_unroll_hints(compilation, module);
    run_passes(compilation, module, level == 0 ? at_level_0 : level == 1 ? at_level_1 : at_level_2);
    if (link_builtins(compilation, module, LINK_LATE)) {
        inline_everything(compilation, module);
        run_passes(compilation, module, after_late_link);
    }
    if (!is_exact)
        allow_opencl_error(module);
}
