/* Small questions about LLVM IR that the front half of the target asks everywhere. */
#ifndef AMDIL_IR_QUERIES_H
#define AMDIL_IR_QUERIES_H

#include "Modules/ir.h"
#include "Target/AMDIL/IR/Bridge/ir.h"
#include "Target/AMDIL/MIR/function.h"
#include "Target/AMDIL/MIR/pseudos.h"
#include "Target/AMDIL/MIR/words.h"

static inline uint64_t round_up(uint64_t number, uint64_t multiple) {
    return (number + multiple - 1) / multiple * multiple;
}

static inline bool has_bit(const uint32_t *bits, uint32_t index) {
    return bits[index / 32] >> index % 32 & 1;
}

static inline LLVMTargetDataRef data_layout(const Function *function) {
    return LLVMGetModuleDataLayout(function->module->ir);
}

static inline LLVMTypeKind kind_of(LLVMValueRef value) {
    return LLVMGetTypeKind(LLVMTypeOf(value));
}

/* Of an instruction or a constant expression; otherwise 0. */
static inline LLVMOpcode opcode_of(LLVMValueRef value) {
    return LLVMIsAConstantExpr(value) ? LLVMGetConstOpcode(value) : LLVMGetInstructionOpcode(value);
}

/* The caller disposes of it. */
static inline LLVMBuilderRef builder_before(LLVMValueRef instruction) {
    LLVMBuilderRef builder = LLVMCreateBuilderInContext(LLVMGetValueContext(instruction));
    LLVMPositionBuilderBefore(builder, instruction);
    return builder;
}

/* Takes an instruction that is in no block. */
void insert_before(LLVMValueRef instruction, LLVMValueRef inserted);

/* Of an intrinsic that has no operand and no overloads. */
LLVMValueRef call_intrinsic(LLVMBuilderRef builder, LLVMModuleRef module, const char *name);

/* One of a constant size in the entry block, which is the same object for a whole call. */
bool is_static_alloca(LLVMValueRef value);

/* Stands for the contents of a variable that no lane will read. Unlike undef, it never has to be
 * given a value for the sake of a freeze. It is made in the function's entry block. */
LLVMValueRef add_unused_value(LLVMValueRef function, LLVMTypeRef type);
bool is_unused_value(LLVMValueRef value);

/* The element of a vector, or else the type itself. */
LLVMTypeRef scalar_type(LLVMTypeRef type);
uint32_t lane_count(LLVMTypeRef type);

/* The members of a struct, array or vector, which are none for other types. */
uint64_t member_count(LLVMTypeRef type);
LLVMTypeRef member_type(LLVMTypeRef type, uint64_t index);
uint64_t member_bit_offset(LLVMTargetDataRef layout, LLVMTypeRef type, uint64_t index);

/* The bytes that an array element of the type takes. Fails where that is not a 32-bit number. */
uint32_t size_in_memory(Function *function, LLVMValueRef at, LLVMTypeRef type);

/* Of a pointer or a vector of them. SPIR's constant space is taken as r600's. So is its generic
 * space, through which amdil-prepare leaves no access. */
AddressSpace space_of(LLVMValueRef pointer);

/* clang writes r600's local and private null, which are -1, as casts of space 0's. It writes SPIR's
 * as casts of space 4's, but also as zeroed memory. */
static inline uint32_t cast_null(AddressSpace from, AddressSpace to) {
    return from == SPACE_GENERIC && (to == SPACE_LOCAL || to == SPACE_PRIVATE) ? UINT32_MAX : 0;
}

/* A final * in the pattern stands for any ending. */
bool name_matches(const char *pattern, const char *name, size_t length);

/* The function that a call names, through aliases, or null. */
LLVMValueRef callee_of(LLVMValueRef call);
bool calls_printf(LLVMValueRef instruction);

/* That of a store, an atomic operation, or a copy or fill of memory; otherwise null. */
LLVMValueRef written_pointer(LLVMValueRef instruction);

/* On function->ir, with the target's analyses. */
void run_llvm_passes(Function *function, const char *pipeline);

/* For messages. */
const char *type_text(Function *function, LLVMTypeRef type);

#endif
