/* Tells the optimiser what the functions that the target implements can and cannot do. clang has to
 * assume that any call may be a barrier, which would keep loops rolled and calls in place. */
#include "Modules/ir.h"
#include "Target/AMDIL/ABI/attributes.h"
#include "amdil/kernel.h"

#include <ctype.h>

/* Values of the `memory` attribute: two bits, read and write, for each kind of memory. */
enum { MEMORY_NONE = 0, MEMORY_INACCESSIBLE = 3 << 2 };

static const char *const pure_functions[] = {"get_global_",
                                             "get_local_",
                                             "get_group_id",
                                             "get_num_groups",
                                             "get_work_dim",
                                             "get_image_",
                                             "__translate_sampler_initializer",
                                             "__amdil_recipsqrt_64",
                                             NULL};

static const char *const synchronizing_functions[] = {
    "barrier", "mem_fence", "read_mem_fence", "write_mem_fence", "llvm.r600.group.barrier", NULL};

static const char *source_name(LLVMValueRef function) {
    const char *name = name_of(function);
    if (starts_with(name, "_Z"))
        for (name += 2; isdigit((unsigned char)*name);)
            name++;
    return name;
}

static void set_effects(LLVMValueRef function, unsigned memory, bool is_speculatable) {
    remove_attribute(function, "convergent");
    remove_attribute(function, "memory");
    add_attribute(function, LLVMAttributeFunctionIndex, "memory", memory);
    add_attribute(function, LLVMAttributeFunctionIndex, "nounwind", 0);
    add_attribute(function, LLVMAttributeFunctionIndex, "willreturn", 0);
    if (is_speculatable)
        add_attribute(function, LLVMAttributeFunctionIndex, "speculatable", 0);
}

/* Not speculatable: it may branch on its operand, which past a guard may be undefined. */
void declare_pure(LLVMValueRef function) {
    set_effects(function, MEMORY_NONE, false);
}

static void set_range(LLVMValueRef function, uint64_t first, uint64_t last) {
    LLVMContextRef context = LLVMGetValueContext(function);
    uint64_t end = last + 1;
    if (LLVMGetReturnType(LLVMGlobalGetValueType(function)) == LLVMInt32TypeInContext(context))
        LLVMAddAttributeAtIndex(
            function, LLVMAttributeReturnIndex,
            LLVMCreateConstantRangeAttribute(context, attribute_kind("range"), 32, &first, &end));
}

/* LLVM moves accesses through a noalias pointer across any call, a barrier included. Other
 * work-items do write through the same `restrict` pointer, so the promise has to be dropped. */
void drop_restrict(LLVMValueRef function) {
    for (unsigned i = 0; i < LLVMCountParams(function) && !LLVMIsDeclaration(function); i++)
        LLVMRemoveEnumAttributeAtIndex(function, i + 1, attribute_kind("noalias"));
}

void declare_effects(LLVMModuleRef module) {
    bool synchronizes = false;
    FOR_EACH_FUNCTION(function, module) {
        if (!LLVMIsDeclaration(function) || !LLVMGetFirstUse(function))
            continue;
        const char *name = source_name(function);
        /* A kernel cannot write an image that it reads. */
        if (starts_with_any(name, pure_functions) || starts_with(name, "read_image"))
            set_effects(function, MEMORY_NONE, !starts_with(name, "read_image"));
        else if (starts_with(name, "write_image"))
            set_effects(function, MEMORY_INACCESSIBLE, false);
        if (starts_with(name, "get_local_id"))
            set_range(function, 0, AMDIL_MAX_GROUP_SIZE - 1);
        else if (starts_with(name, "get_local_size"))
            set_range(function, 1, AMDIL_MAX_GROUP_SIZE);
        if (starts_with_any(name, synchronizing_functions)) {
            add_attribute(function, LLVMAttributeFunctionIndex, "convergent", 0);
            synchronizes = true;
        }
    }
    if (synchronizes)
        FOR_EACH_FUNCTION(function, module)
            drop_restrict(function);
}
