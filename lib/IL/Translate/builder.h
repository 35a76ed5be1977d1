/* Shorthand over llvm-c for the IR that IL becomes. */
#ifndef AMDIL_IL_TRANSLATE_BUILDER_H
#define AMDIL_IL_TRANSLATE_BUILDER_H

#include <llvm-c/Core.h>
#include <stdbool.h>
#include <stdint.h>

/* r600's address spaces. Images and samplers are pointers to IL_SPACE_CONSTANT. */
enum { IL_SPACE_GLOBAL = 1, IL_SPACE_LOCAL = 3, IL_SPACE_CONSTANT = 4 };

typedef struct {
    LLVMContextRef context;
    LLVMModuleRef module;
    LLVMBuilderRef code;
    LLVMBuilderRef prologue; /* In the entry block of the function in hand. */
    LLVMTypeRef i8, i32, i64, f32, f64, none;
} IlBuilder;

IlBuilder il_new_builder(LLVMContextRef context);

/* Gives a function an entry block for `prologue`, and a second block for `code`. */
void il_begin_body(const IlBuilder *b, LLVMValueRef function);

static inline LLVMValueRef il_int(const IlBuilder *b, uint32_t bits) {
    return LLVMConstInt(b->i32, bits, false);
}
static inline LLVMValueRef il_float(const IlBuilder *b, float number) {
    return LLVMConstReal(b->f32, number);
}
static inline LLVMTypeRef il_pointer_type(const IlBuilder *b, unsigned space) {
    return LLVMPointerTypeInContext(b->context, space);
}
static inline LLVMValueRef il_binary(const IlBuilder *b, LLVMOpcode opcode, LLVMValueRef left,
                                     LLVMValueRef right) {
    return LLVMBuildBinOp(b->code, opcode, left, right, "");
}
/* a * factor + addend, of integers. */
static inline LLVMValueRef il_scale(const IlBuilder *b, LLVMValueRef a, LLVMValueRef factor,
                                    LLVMValueRef addend) {
    return il_binary(b, LLVMAdd, il_binary(b, LLVMMul, a, factor), addend);
}

/* The same bits, of 32 or 64, as an integer or as a real. */
LLVMValueRef il_as_int(const IlBuilder *b, LLVMValueRef value);
LLVMValueRef il_as_real(const IlBuilder *b, LLVMValueRef value);

/* Both take a lone scalar as a vector of one. */
LLVMValueRef il_vector(const IlBuilder *b, const LLVMValueRef *elements, unsigned count);
LLVMValueRef il_element(const IlBuilder *b, LLVMValueRef vector, unsigned index);

LLVMValueRef il_offset(const IlBuilder *b, LLVMValueRef pointer, LLVMValueRef bytes);
LLVMValueRef il_load(const IlBuilder *b, LLVMTypeRef type, LLVMValueRef pointer, unsigned align);
LLVMValueRef il_store(const IlBuilder *b, LLVMValueRef value, LLVMValueRef pointer, unsigned align);
LLVMValueRef il_private_bytes(const IlBuilder *b, uint32_t size);
LLVMValueRef il_local_bytes(const IlBuilder *b, uint32_t size);

void il_add_attribute(LLVMValueRef function, unsigned index, const char *name, uint64_t value);

typedef enum { IL_PURE, IL_WRITES, IL_SYNCHRONIZES } IlEffect;

enum { IL_MAX_CALL_ARGUMENTS = 10 }; /* Those of llvm.r600.txl. */

/* Declares the function on its first call. */
LLVMValueRef il_call(const IlBuilder *b, const char *name, IlEffect effect, LLVMTypeRef result,
                     LLVMValueRef *arguments, unsigned count);

/* One of OpenCL's work-item functions, by its plain name. */
LLVMValueRef il_work_item(const IlBuilder *b, const char *name, uint32_t axis);

#endif
