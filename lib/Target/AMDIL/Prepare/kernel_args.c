/* amdil-kernel-args: lays out a kernel's arguments and local variables.
 *
 * Needs what amdil-prepare leaves. Fails on what the ABI or the chip cannot take. Afterwards
 * FunctionInfo has the size of local memory, and what the arguments need of a driver. */
#include "Target/AMDIL/ABI/kernel.h"
#include "Target/AMDIL/passes.h"

void run_kernel_args(Function *function) {
    const AmdilKernel *abi = &describe_kernel(function)->abi;
    function->info->local_bytes = abi->local_bytes;
    /* Stock Mesa lays these out differently, so even an unused one needs a driver that knows. */
    for (uint32_t i = 0; i < abi->arg_count; i++) {
        if (abi->args[i].kind == AMDIL_ARG_SAMPLER)
            function->info->needs |= AMDIL_NEEDS_SAMPLERS;
        else if (abi->args[i].access == AMDIL_ACCESS_READ)
            function->info->needs |= AMDIL_NEEDS_READ_IMAGES;
        else if (abi->args[i].access == AMDIL_ACCESS_WRITE)
            function->info->needs |= AMDIL_NEEDS_WRITE_IMAGES;
    }
}
