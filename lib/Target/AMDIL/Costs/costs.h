/* What the target tells LLVM's optimiser, through Bridge/Optimizer.cpp. */
#ifndef AMDIL_COSTS_COSTS_H
#define AMDIL_COSTS_COSTS_H

#include <llvm-c/Types.h>
#include <stdbool.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Roughly how many ALU slots an instruction becomes. */
unsigned amdil_instruction_cost(LLVMValueRef instruction);

/* Whether a value can differ between work-items even if its operands do not. */
bool amdil_is_source_of_divergence(LLVMValueRef value);

/* The number of a pointer's space, with 0 for any that is generic. */
unsigned amdil_address_space_of(LLVMModuleRef module, LLVMValueRef pointer);
bool amdil_address_spaces_may_alias(unsigned first, unsigned second);
bool amdil_address_space_is_constant(unsigned space);

/* Whether an access can use the sum of some bases, scale * index and offset without an ALU. */
bool amdil_is_free_address(unsigned space, unsigned base_count, int64_t scale, int64_t offset);

/* Limits on the cost of a loop after unrolling. */
typedef struct {
    unsigned full_cost;
    unsigned partial_cost; /* Zero if unrolling in part would not pay. */
    unsigned partial_count;
} AmdilUnrolling;

AmdilUnrolling amdil_choose_unrolling(const LLVMBasicBlockRef *blocks, unsigned block_count,
                                      bool is_innermost);

#ifdef __cplusplus
}
#endif

#endif
