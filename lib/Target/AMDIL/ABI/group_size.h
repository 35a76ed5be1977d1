/* The bound on the work-groups of a module's kernels. */
#ifndef AMDIL_ABI_GROUP_SIZE_H
#define AMDIL_ABI_GROUP_SIZE_H

#include "ISA/large_groups.h"
#include "amdil/kernel.h"

#include <llvm-c/Core.h>
#include <string.h>

static inline uint32_t group_size_limit(LLVMModuleRef module) {
    return LLVMGetNamedMetadata(module, AMDIL_LARGE_GROUPS_METADATA,
                                strlen(AMDIL_LARGE_GROUPS_METADATA))
               ? AMDIL_LARGE_GROUP_SIZE
               : AMDIL_MAX_GROUP_SIZE;
}

#endif
