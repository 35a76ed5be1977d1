/* amdil-further-entries: compiles a kernel again for the launches that its first entry cannot take.
 *
 * Needs the first entry to have been emitted, as it starts over from the IR. A kernel that requires
 * no size of work-group then has an entry for the largest. The first entry keeps its GPRs, so only
 * launches that need the other pay for its spills. */
#include "Target/AMDIL/ABI/kernel.h"
#include "Target/AMDIL/Pipeline/pipeline.h"
#include "Target/AMDIL/Registers/budget.h"

static void run_again(Function *function, void (*pass)(Function *), const char *name) {
    if (pass == run_further_entries)
        return;
    pass(function);
    arena_reset(&function->arena);
    if (!verify_after(name, function->module, function->mir))
        fail(function, NULL, "internal error: a further entry is malformed");
}

static void add_entry(Function *function, uint32_t when) {
    mir_start_over(function->mir);
    *function->info = (FunctionInfo){.when = when};
#define MODULE_PASS(...)
#define PASS(pass, name, outputs, summary)                                                         \
    if ((outputs) & MACHINE)                                                                       \
        run_again(function, run_##pass, "amdil-" name);
#include "Target/AMDIL/passes.def"
}

void run_further_entries(Function *function) {
    const Kernel *kernel = describe_kernel(function);
    const FunctionInfo *info = function->info;
    /* At worst, all that the GPRs hold now is spilled as well. */
    bool has_scratch = info->scratch_bytes / 16 + 2 * info->gpr_count <= MAX_SCRATCH_ELEMENTS;
    if (kernel->stage == STAGE_KERNEL && !kernel->abi.required_group_size[0] && has_scratch &&
        info->gpr_count > gprs_for_group_size(function->chip, AMDIL_MAX_GROUP_SIZE))
        add_entry(function, AMDIL_WHEN_GROUP_IS_LARGER);
}
