/* Shorthand over llvm-c. */
#include "IL/Translate/builder.h"

#include <stdio.h>
#include <string.h>

enum { VECTOR_ALIGNMENT = 16 };

IlBuilder il_new_builder(LLVMContextRef context) {
    IlBuilder b = {
        context,
        LLVMModuleCreateWithNameInContext("il", context),
        LLVMCreateBuilderInContext(context),
        LLVMCreateBuilderInContext(context),
        LLVMInt8TypeInContext(context),
        LLVMInt32TypeInContext(context),
        LLVMInt64TypeInContext(context),
        LLVMFloatTypeInContext(context),
        LLVMDoubleTypeInContext(context),
        LLVMVoidTypeInContext(context),
    };
    LLVMSetDataLayout(b.module, "e-p:32:32-i64:64-A5");
    return b;
}

void il_begin_body(const IlBuilder *b, LLVMValueRef function) {
    LLVMPositionBuilderAtEnd(b->prologue, LLVMAppendBasicBlockInContext(b->context, function, ""));
    LLVMPositionBuilderAtEnd(b->code, LLVMAppendBasicBlockInContext(b->context, function, ""));
    LLVMPositionBuilderBefore(b->prologue, LLVMBuildBr(b->prologue, LLVMGetInsertBlock(b->code)));
}

LLVMValueRef il_as_int(const IlBuilder *b, LLVMValueRef value) {
    LLVMTypeRef type = LLVMTypeOf(value);
    if (type != b->f32 && type != b->f64)
        return value;
    return LLVMBuildBitCast(b->code, value, type == b->f32 ? b->i32 : b->i64, "");
}

LLVMValueRef il_as_real(const IlBuilder *b, LLVMValueRef value) {
    LLVMTypeRef type = LLVMTypeOf(value);
    if (type != b->i32 && type != b->i64)
        return value;
    return LLVMBuildBitCast(b->code, value, type == b->i32 ? b->f32 : b->f64, "");
}

LLVMValueRef il_vector(const IlBuilder *b, const LLVMValueRef *elements, unsigned count) {
    if (count == 1)
        return elements[0];
    LLVMValueRef vector = LLVMGetPoison(LLVMVectorType(LLVMTypeOf(elements[0]), count));
    for (unsigned i = 0; i < count; i++)
        vector = LLVMBuildInsertElement(b->code, vector, elements[i], il_int(b, i), "");
    return vector;
}

LLVMValueRef il_element(const IlBuilder *b, LLVMValueRef vector, unsigned index) {
    if (LLVMGetTypeKind(LLVMTypeOf(vector)) != LLVMVectorTypeKind)
        return vector;
    return LLVMBuildExtractElement(b->code, vector, il_int(b, index), "");
}

LLVMValueRef il_offset(const IlBuilder *b, LLVMValueRef pointer, LLVMValueRef bytes) {
    return LLVMBuildGEP2(b->code, b->i8, pointer, &bytes, 1, "");
}

LLVMValueRef il_load(const IlBuilder *b, LLVMTypeRef type, LLVMValueRef pointer, unsigned align) {
    LLVMValueRef load = LLVMBuildLoad2(b->code, type, pointer, "");
    LLVMSetAlignment(load, align);
    return load;
}

LLVMValueRef il_store(const IlBuilder *b, LLVMValueRef value, LLVMValueRef pointer,
                      unsigned align) {
    LLVMValueRef store = LLVMBuildStore(b->code, value, pointer);
    LLVMSetAlignment(store, align);
    return store;
}

LLVMValueRef il_private_bytes(const IlBuilder *b, uint32_t size) {
    LLVMValueRef array = LLVMBuildAlloca(b->prologue, LLVMArrayType2(b->i32, size / 4), "");
    LLVMSetAlignment(array, VECTOR_ALIGNMENT);
    return array;
}

LLVMValueRef il_local_bytes(const IlBuilder *b, uint32_t size) {
    LLVMTypeRef type = LLVMArrayType2(b->i8, size);
    LLVMValueRef variable = LLVMAddGlobalInAddressSpace(b->module, type, "lds.", IL_SPACE_LOCAL);
    LLVMSetLinkage(variable, LLVMInternalLinkage);
    LLVMSetInitializer(variable, LLVMGetUndef(type));
    LLVMSetAlignment(variable, VECTOR_ALIGNMENT);
    return variable;
}

void il_add_attribute(LLVMValueRef function, unsigned index, const char *name, uint64_t value) {
    unsigned kind = LLVMGetEnumAttributeKindForName(name, strlen(name));
    LLVMAddAttributeAtIndex(function, index,
                            LLVMCreateEnumAttribute(LLVMGetValueContext(function), kind, value));
}

static void declare_effect(LLVMValueRef function, IlEffect effect) {
    il_add_attribute(function, LLVMAttributeFunctionIndex, "nounwind", 0);
    il_add_attribute(function, LLVMAttributeFunctionIndex, "willreturn", 0);
    if (effect == IL_PURE)
        il_add_attribute(function, LLVMAttributeFunctionIndex, "memory", 0);
    if (effect == IL_SYNCHRONIZES)
        il_add_attribute(function, LLVMAttributeFunctionIndex, "convergent", 0);
}

LLVMValueRef il_call(const IlBuilder *b, const char *name, IlEffect effect, LLVMTypeRef result,
                     LLVMValueRef *arguments, unsigned count) {
    LLVMValueRef function = LLVMGetNamedFunction(b->module, name);
    if (!function) {
        LLVMTypeRef types[IL_MAX_CALL_ARGUMENTS];
        for (unsigned i = 0; i < count; i++)
            types[i] = LLVMTypeOf(arguments[i]);
        function = LLVMAddFunction(b->module, name, LLVMFunctionType(result, types, count, 0));
        if (!LLVMGetIntrinsicID(function))
            declare_effect(function, effect);
    }
    return LLVMBuildCall2(b->code, LLVMGlobalGetValueType(function), function, arguments, count,
                          "");
}

LLVMValueRef il_work_item(const IlBuilder *b, const char *name, uint32_t axis) {
    char mangled[32];
    snprintf(mangled, sizeof mangled, "_Z%zu%sj", strlen(name), name);
    return il_call(b, mangled, IL_PURE, b->i32, (LLVMValueRef[]){il_int(b, axis)}, 1);
}
