/* Chooses the functions that we take from libclc. */
#include "Builtins/libclc.h"

#include "Builtins/signature.h"
#include "Modules/Bridge/modules.h"
#include "Modules/ir.h"

#include <llvm-c/Linker.h>
#include <llvm-c/Target.h>
#include <stdio.h>
#include <string.h>

/* The target's own functions, and those of later versions of OpenCL C. */
static const char *const unwanted[] = {"__clc",        "get_",        "barrier", "convert_half",
                                       "atomic_fetch", "atomic_flag", NULL};

/* In amdgcn's library these take a 64-bit size_t. */
static const char *const takes_size[] = {"vload", "vstore", "async_", "prefetch", "atom", NULL};

/* Any other function of vectors is made from the scalar one when a program is linked. */
static const char *const not_elementwise[] = {"is",    "signbit", "select", "shuffle",  "any",
                                              "all",   "vload",   "vstore", "async_",   "prefetch",
                                              "dot",   "cross",   "length", "distance", "normalize",
                                              "fast_", NULL};

static bool takes_value_of(const Signature *signature, char element) {
    for (unsigned i = 0; i < signature->param_count; i++)
        if (signature->params[i].element == element && !signature->params[i].address_space)
            return true;
    return false;
}

static bool is_wanted(const Signature *signature) {
    if (starts_with_any(signature->name, unwanted) || takes_value_of(signature, 'H'))
        return false;
    if (starts_with(signature->name, "vstore") && strstr(signature->name, "_rt"))
        return false;
    return signature_width(signature) == 1 || starts_with_any(signature->name, not_elementwise);
}

static bool is_wanted_double(const Signature *signature) {
    if (!is_wanted(signature) || starts_with_any(signature->name, takes_size))
        return false;
    return takes_value_of(signature, 'd') || strstr(signature->name, "double") ||
           (strcmp(signature->name, "nan") == 0 && takes_value_of(signature, 'm'));
}

static void keep_only(LLVMModuleRef module, bool (*wanted)(const Signature *)) {
    FOR_EACH_FUNCTION(function, module) {
        Signature signature;
        if (LLVMIsDeclaration(function))
            continue;
        if (signature_parse(name_of(function), &signature) && wanted(&signature)) {
            SignatureKey key = signature_key("", &signature);
            LLVMSetValueName2(function, key.text, strlen(key.text));
            LLVMSetLinkage(function, LLVMExternalLinkage);
        } else {
            LLVMSetLinkage(function, LLVMInternalLinkage);
        }
    }
    FOR_EACH_GLOBAL(global, module)
        LLVMSetLinkage(global, LLVMInternalLinkage);
    amdil_erase_named_metadata(module);
}

/* The new name keeps what follows the old prefix, which for an intrinsic spells its type. */
static void rename_callees(LLVMModuleRef module, const char *old_prefix, const char *new_prefix) {
    FOR_EACH_FUNCTION(function, module) {
        if (!starts_with(name_of(function), old_prefix))
            continue;
        char name[64];
        snprintf(name, sizeof name, "%s%s", new_prefix, name_of(function) + strlen(old_prefix));
        LLVMReplaceAllUsesWith(function, LLVMGetOrInsertFunction(module, name, strlen(name),
                                                                 LLVMGlobalGetValueType(function)));
    }
}

static void freeze_result(LLVMBuilderRef builder, LLVMValueRef instruction) {
    LLVMPositionBuilderBefore(builder, LLVMGetNextInstruction(instruction));
    LLVMValueRef frozen = LLVMBuildFreeze(builder, instruction, "");
    LLVMReplaceAllUsesWith(instruction, frozen);
    LLVMSetOperand(frozen, 0, instruction);
}

static void bound_table_index(LLVMBuilderRef builder, LLVMValueRef address) {
    LLVMValueRef table = LLVMIsAGlobalVariable(LLVMGetOperand(address, 0));
    if (!table || LLVMGetNumOperands(address) != 2 ||
        LLVMGetElementType(LLVMGlobalGetValueType(table)) != LLVMGetGEPSourceElementType(address))
        return;
    LLVMValueRef index = LLVMGetOperand(address, 1);
    LLVMValueRef last = LLVMConstInt(LLVMTypeOf(index),
                                     LLVMGetArrayLength2(LLVMGlobalGetValueType(table)) - 1, false);
    LLVMPositionBuilderBefore(builder, address);
    LLVMValueRef is_inside = LLVMBuildICmp(builder, LLVMIntULT, index, last, "");
    LLVMSetOperand(address, 1, LLVMBuildSelect(builder, is_inside, index, last, ""));
}

/* libclc's maths converts huge operands and NaNs to integers, indexes tables with them, and only
 * then discards the result. To LLVM that is undefined, and cosh(1e300) reads outside its table. */
static void tame_wild_indices(LLVMModuleRef module) {
    LLVMBuilderRef builder = LLVMCreateBuilderInContext(LLVMGetModuleContext(module));
    FOR_EACH_FUNCTION(function, module) {
        if (starts_with(name_of(function), "convert_"))
            continue;
        FOR_EACH_INSTRUCTION(instruction, function) {
            if (LLVMIsAFPToSIInst(instruction) || LLVMIsAFPToUIInst(instruction))
                freeze_result(builder, instruction);
            else if (LLVMIsAGetElementPtrInst(instruction))
                bound_table_index(builder, instruction);
        }
    }
    LLVMDisposeBuilder(builder);
}

LLVMModuleRef libclc_merge(LLVMModuleRef r600, LLVMModuleRef amdgcn) {
    keep_only(r600, is_wanted);
    keep_only(amdgcn, is_wanted_double);
    LLVMSetTarget(amdgcn, LLVMGetTarget(r600));
    LLVMSetDataLayout(amdgcn, LLVMGetDataLayoutStr(r600));

    /* Linking reads only the bodies that are reached, so unused ones are never loaded. */
    LLVMModuleRef merged = LLVMModuleCreateWithNameInContext("", LLVMGetModuleContext(r600));
    if (LLVMLinkModules2(merged, r600) || LLVMLinkModules2(merged, amdgcn))
        return NULL;
    rename_callees(merged, "llvm.amdgcn.rsq.f64", "__amdil_recipsqrt_64");
    /* OpenCL's fmin and fmax need not order zeros, which would take three more instructions. */
    rename_callees(merged, "llvm.minimumnum", "llvm.minnum");
    rename_callees(merged, "llvm.maximumnum", "llvm.maxnum");
    tame_wild_indices(merged);
    return merged;
}
