/* What preparing and selecting need from LLVM's IR that llvm-c lacks. */
#ifndef AMDIL_IR_BRIDGE_IR_H
#define AMDIL_IR_BRIDGE_IR_H

#include <llvm-c/Core.h>
#include <llvm-c/Target.h>
#include <stdbool.h>

LLVM_C_EXTERN_C_BEGIN

/* 32 bits of a scalar integer or floating-point constant, zero-extended. */
uint32_t ir_constant_word(LLVMValueRef constant, uint32_t index);
/* The text that a pointer to a constant C string points to, unterminated; or null. */
const char *ir_constant_string(LLVMValueRef pointer, size_t *length);

/* How many low bits an integer needs, in every lane; with `is_signed`, the sign is one of them. */
uint32_t ir_significant_bits(LLVMTargetDataRef layout, LLVMValueRef value, bool is_signed);
uint32_t ir_known_alignment(LLVMTargetDataRef layout, LLVMValueRef value);
/* Looks through casts, aliases and constant offsets, if a few lead to an argument or constant. */
LLVMValueRef ir_strip_offsets(LLVMTargetDataRef layout, LLVMValueRef pointer, uint32_t *offset);
/* Returns false unless all of a GEP's indices are constants. */
bool ir_constant_offset(LLVMTargetDataRef layout, LLVMValueRef gep, uint32_t *offset);
/* The error that !fpmath allows, in ulp, or 0. */
float ir_allowed_error(LLVMValueRef instruction);
/* What every lane of a vector holds, or null. */
LLVMValueRef ir_splat_value(LLVMValueRef value);
/* Whether a floating-point value is converted from at most 64 bits of integer, or a square root. */
bool ir_is_integer_or_root(LLVMValueRef value);
/* The name of an intrinsic without its types, unterminated; null for any other function. */
const char *ir_intrinsic_name(LLVMValueRef function, size_t *length);
bool ir_is_invariant_load(LLVMValueRef load);
/* That of an operand of a call, or 1. */
uint64_t ir_operand_alignment(LLVMValueRef call, uint32_t index);

typedef struct {
    uint32_t index;
    LLVMTypeRef pointee; /* Of byref or byval, or null. */
    uint64_t alignment;  /* Of what it points to, or 0. */
    bool is_byval, is_noalias;
} IrParameter;

IrParameter ir_parameter(LLVMValueRef argument);

/* These give null for what is absent or of another kind. A node may be null. */
LLVMMetadataRef ir_attached_node(LLVMValueRef function, const char *kind);
LLVMMetadataRef ir_named_node(LLVMModuleRef module, const char *name, uint32_t index);
LLVMMetadataRef ir_node_child(LLVMMetadataRef node, uint32_t index);
LLVMValueRef ir_node_value(LLVMMetadataRef node, uint32_t index);
const char *ir_node_string(LLVMMetadataRef node, uint32_t index, size_t *length);
uint32_t ir_node_size(LLVMMetadataRef node);

/* Stores the reachable blocks and returns their number. */
uint32_t ir_reverse_postorder(LLVMValueRef function, LLVMBasicBlockRef *blocks);
bool ir_is_reducible(LLVMValueRef function);
/* Whether the branch has llvm.loop metadata with this option. */
bool ir_loop_has_hint(LLVMValueRef branch, const char *name);
/* Fills a square matrix with whether two allocas may be live at once. */
void ir_overlapping_lifetimes(LLVMValueRef function, const LLVMValueRef *allocas, uint32_t count,
                              bool *overlaps);
/* Replaces an alloca by another of the same block, which takes the earlier place and the greater
 * alignment. */
void ir_merge_alloca(LLVMValueRef from, LLVMValueRef into);
/* Moves an instruction and all after it to a new block, to which the old one jumps. */
LLVMBasicBlockRef ir_split_block(LLVMValueRef first);
/* Makes some predecessors of a block reach it through a new one. */
LLVMBasicBlockRef ir_join_edges(LLVMBasicBlockRef to, LLVMBasicBlockRef *from, uint32_t count);
/* For a phi, the predecessor that the value comes from. */
LLVMBasicBlockRef ir_block_of_use(LLVMUseRef use);
/* Stores an instruction's result in a new alloca, from which each user then loads it. */
LLVMValueRef ir_move_to_variable(LLVMValueRef instruction);
/* Returns null, or why it could not. `on_call` is given each call that it copies. */
const char *ir_inline_call(LLVMValueRef call, LLVMValueRef callee,
                           void (*on_call)(void *context, LLVMValueRef call), void *context);
/* Those that describe variables. Source locations stay. */
void ir_drop_debug_records(LLVMValueRef instruction);
void ir_delete_body(LLVMValueRef function);

LLVM_C_EXTERN_C_END

#endif
