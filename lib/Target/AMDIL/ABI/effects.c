/* Tells the optimiser what the functions that the target implements can and cannot do. clang has to
 * assume that any call may be a barrier, which would keep loops rolled and calls in place. */
#include "Modules/ir.h"
#include "Target/AMDIL/ABI/attributes.h"
#include "Target/AMDIL/ABI/functions.h"
#include "Target/AMDIL/ABI/group_size.h"
#include "Target/AMDIL/ABI/restrict.h"

/* Values of the `memory` attribute: two bits, read and write, for each kind of memory. */
enum { MEMORY_NONE = 0, MEMORY_INACCESSIBLE = 3 << 2 };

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

static void set_range_of_query(LLVMValueRef function, Query query) {
    uint32_t limit = group_size_limit(LLVMGetGlobalParent(function));
    if (query == QUERY_LOCAL_ID)
        set_range(function, 0, limit - 1);
    else if (query == QUERY_LOCAL_SIZE)
        set_range(function, 1, limit);
}

static const char synchronizes[] = "amdil-synchronizes"; /* Marks the callers already seen. */

static void weaken_restrict_in_callers(LLVMValueRef callee) {
    for (LLVMUseRef use = LLVMGetFirstUse(callee); use; use = LLVMGetNextUse(use)) {
        LLVMValueRef user = LLVMGetUser(use);
        if (LLVMIsAGlobalAlias(user))
            weaken_restrict_in_callers(user);
        if (!LLVMIsACallInst(user))
            continue;
        LLVMValueRef caller = LLVMGetBasicBlockParent(LLVMGetInstructionParent(user));
        if (LLVMGetStringAttributeAtIndex(caller, LLVMAttributeFunctionIndex, synchronizes,
                                          strlen(synchronizes)))
            continue;
        LLVMAddTargetDependentFunctionAttr(caller, synchronizes, "");
        weaken_restrict(caller);
        weaken_restrict_in_callers(caller);
    }
}

void declare_effects(LLVMModuleRef module) {
    FOR_EACH_FUNCTION(function, module) {
        if (!LLVMIsDeclaration(function) || !LLVMGetFirstUse(function))
            continue;
        TargetFunction own = find_target_function(function);
        if (own.effects == COMPUTES || own.effects == READS_IMAGE)
            set_effects(function, MEMORY_NONE, own.effects == COMPUTES);
        else if (own.effects == WRITES_IMAGE)
            set_effects(function, MEMORY_INACCESSIBLE, false);
        if (own.effects == COMPUTES && own.kind == CALL_QUERY)
            set_range_of_query(function, own.detail);
        if (own.effects == SYNCHRONIZES) {
            add_attribute(function, LLVMAttributeFunctionIndex, "convergent", 0);
            weaken_restrict_in_callers(function);
        }
    }
    FOR_EACH_FUNCTION(function, module)
        remove_string_attribute(function, synchronizes);
}
