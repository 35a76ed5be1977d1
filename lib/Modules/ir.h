/* Short forms of the llvm-c calls that the compiler and the packer of built-ins make most. */
#ifndef AMDIL_MODULES_IR_H
#define AMDIL_MODULES_IR_H

#include "Support/text.h"

#include <llvm-c/Core.h>
#include <stdbool.h>
#include <string.h>

#define FOR_EACH_FUNCTION(function, module)                                                        \
    for (LLVMValueRef(function) = LLVMGetFirstFunction(module); (function);                        \
         (function) = LLVMGetNextFunction(function))

#define FOR_EACH_GLOBAL(global, module)                                                            \
    for (LLVMValueRef(global) = LLVMGetFirstGlobal(module); (global);                              \
         (global) = LLVMGetNextGlobal(global))

#define FOR_EACH_INSTRUCTION(instruction, function)                                                \
    for (LLVMBasicBlockRef its_block = LLVMGetFirstBasicBlock(function); its_block;                \
         its_block = LLVMGetNextBasicBlock(its_block))                                             \
        for (LLVMValueRef(instruction) = LLVMGetFirstInstruction(its_block); (instruction);        \
             (instruction) = LLVMGetNextInstruction(instruction))

static inline const char *name_of(LLVMValueRef value) {
    size_t length;
    const char *name = LLVMGetValueName2(value, &length);
    return length ? name : "";
}

static inline bool is_call_of(LLVMValueRef user, LLVMValueRef function) {
    return LLVMIsACallInst(user) && LLVMGetCalledValue(user) == function;
}

/* Leaves `from` a declaration. The body still uses its parameters. */
static inline void move_body(LLVMValueRef from, LLVMValueRef to) {
    for (LLVMBasicBlockRef block; (block = LLVMGetFirstBasicBlock(from));) {
        LLVMRemoveBasicBlockFromParent(block);
        LLVMAppendExistingBasicBlock(to, block);
    }
}

static inline unsigned attribute_kind(const char *name) {
    return LLVMGetEnumAttributeKindForName(name, strlen(name));
}

static inline bool has_attribute(LLVMValueRef function, const char *name) {
    return LLVMGetEnumAttributeAtIndex(function, LLVMAttributeFunctionIndex, attribute_kind(name));
}

static inline void add_attribute(LLVMValueRef function, LLVMAttributeIndex index, const char *name,
                                 uint64_t value) {
    LLVMAddAttributeAtIndex(
        function, index,
        LLVMCreateEnumAttribute(LLVMGetValueContext(function), attribute_kind(name), value));
}

/* From the function and from its calls. */
static inline void remove_attribute(LLVMValueRef function, const char *name) {
    unsigned kind = attribute_kind(name);
    LLVMRemoveEnumAttributeAtIndex(function, LLVMAttributeFunctionIndex, kind);
    for (LLVMUseRef use = LLVMGetFirstUse(function); use; use = LLVMGetNextUse(use))
        if (is_call_of(LLVMGetUser(use), function))
            LLVMRemoveCallSiteEnumAttribute(LLVMGetUser(use), LLVMAttributeFunctionIndex, kind);
}

static inline void remove_string_attribute(LLVMValueRef function, const char *name) {
    LLVMRemoveStringAttributeAtIndex(function, LLVMAttributeFunctionIndex, name, strlen(name));
}

#endif
