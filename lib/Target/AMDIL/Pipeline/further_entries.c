/* amdil-further-entries: compiles a kernel again for launches of which more is known.
 *
 * Needs the first entry to have been emitted, as it starts over: from the IR, which it may change,
 * or from the checkpoint that amdil-spill has left.
 * A kernel that requires no size of work-group then has an entry for the largest; only launches
 * that need it pay for its spills. And where a pass has wished for some condition, there is an
 * entry that counts on it. */
#include "Target/AMDIL/ABI/kernel.h"
#include "Target/AMDIL/ABI/restrict.h"
#include "Target/AMDIL/IR/queries.h"
#include "Target/AMDIL/MIR/checkpoint.h"
#include "Target/AMDIL/MIR/preamble.h"
#include "Target/AMDIL/Pipeline/pipeline.h"
#include "Target/AMDIL/Prepare/Calls/share.h"
#include "Target/AMDIL/Registers/budget.h"

typedef void Pass(Function *);

static const struct {
    Pass *run;
    const char *name;
    PassOutputs outputs;
} passes[] = {
#define MODULE_PASS(...)
#define PASS(pass, name, outputs, summary) {run_##pass, "amdil-" name, outputs},
#include "Target/AMDIL/passes.def"
};

static void run_passes_from(Function *function, Pass *first) {
    uint32_t i = 0;
    while (passes[i].run != first)
        i++;
    for (; passes[i].run != run_further_entries; i++) {
        if (!(passes[i].outputs & MACHINE))
            continue;
        passes[i].run(function);
        arena_reset(&function->arena);
        if (!verify_after(passes[i].name, function->module, function->mir))
            fail(function, NULL, "internal error: a further entry is malformed");
    }
}

/* Between distinct buffers, `y[i] += ...` can stay in a register throughout a loop. */
static void promote_accesses(Function *function) {
    const AmdilKernel *abi = &describe_kernel(function)->abi;
    weaken_restrict(function->ir);
    for (uint32_t i = 0; i < abi->arg_count; i++)
        if (abi->args[i].kind == AMDIL_ARG_GLOBAL || abi->args[i].kind == AMDIL_ARG_CONSTANT)
            make_weakly_restrict(LLVMGetParam(function->ir, i));
    run_llvm_passes(function, "loop-mssa(amdil-licm<no-allowspeculation>),gvn<no-pre>,dse");
}

static void require_assumptions(Function *function, const FunctionInfo *first) {
    for (uint32_t dword = 0; dword < ASSUMED_DWORDS; dword++) {
        uint32_t zeros = function->info->assumed_zeros[dword] = first->assumed_zeros[dword];
        if (zeros)
            add_step(function, (AmdilStep){AMDIL_STEP_REQUIRE_CLEAR, 1, {dword, zeros}});
    }
}

static void add_entry_for_larger_groups(Function *function) {
    mir_start_over(function->mir);
    *function->info = (FunctionInfo){0};
    bool is_restored = restore_checkpoint(function);
    function->info->when = AMDIL_WHEN_GROUP_IS_LARGER;
    run_passes_from(function, is_restored ? run_spill : passes[0].run);
}

static void add_wished_entry(Function *function, uint32_t when, const FunctionInfo *first) {
    mir_start_over(function->mir);
    *function->info = (FunctionInfo){.when = when};
    if (has_preamble(function))
        require_assumptions(function, first);
    if (first->repeats_an_access && when & AMDIL_WHEN_BUFFERS_ARE_DISTINCT)
        promote_accesses(function);
    run_passes_from(function, passes[0].run);
}

void run_further_entries(Function *function) {
    FunctionInfo first = *function->info;
    if (describe_kernel(function)->stage != STAGE_KERNEL ||
        !has_room_for_more_spills(first.scratch_bytes, first.gpr_count))
        return;
    if (first.gpr_count > gprs_for_any_group(function))
        add_entry_for_larger_groups(function);
    /* Strides cost nothing where they turn out not to matter. Pointers that went through a
     * dispatch loop are of no known buffer, so knowing more of the buffers would not help. */
    if (first.wishes && !has_dispatch_loop(function->ir))
        add_wished_entry(function, first.wishes | AMDIL_WHEN_STRIDES_ARE_SMALL, &first);
}
