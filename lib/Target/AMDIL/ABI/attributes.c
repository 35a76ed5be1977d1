/* The attributes that every function with a body gets. */
#include "Target/AMDIL/ABI/attributes.h"
#include "Support/arena.h"

#include <llvm-c/Core.h>
#include <string.h>

static const struct {
    const char *key, *value;
} attributes[] = {
    /* Results are flushed. So are operands, but told that or the opposite, LLVM turns tests of a
     * float's bits and comparisons into each other. */
    {"denormal-fp-math-f32", "preserve-sign,dynamic"},
    /* There is no C library whose functions LLVM might bring in. */
    {"no-builtins", ""},
};

void set_target_attributes(LLVMModuleRef module) {
    for (size_t i = 0; i < COUNT_OF(attributes); i++) {
        const char *key = attributes[i].key, *value = attributes[i].value;
        LLVMAttributeRef attribute = LLVMCreateStringAttribute(LLVMGetModuleContext(module), key,
                                                               strlen(key), value, strlen(value));
        for (LLVMValueRef ir = LLVMGetFirstFunction(module); ir; ir = LLVMGetNextFunction(ir))
            if (!LLVMIsDeclaration(ir))
                LLVMAddAttributeAtIndex(ir, LLVMAttributeFunctionIndex, attribute);
    }
}
