/* Selects the calls of LLVM's intrinsics and of the target's functions (ABI/functions.h). */
#ifndef AMDIL_SELECT_CALLS_H
#define AMDIL_SELECT_CALLS_H

#include "Target/AMDIL/ABI/functions.h"
#include "Target/AMDIL/Select/selector.h"

/* `detail` is the one in the function's row. */
typedef Words CallSelector(Selector *s, LLVMValueRef call, uint32_t detail);

Words select_call(Selector *s, LLVMValueRef call);

/* Anyone can declare a function of a known name, so operands are checked as they are taken. */
__attribute__((noreturn)) void fail_on_signature(Selector *s, LLVMValueRef call);
const Operand *call_operand(Selector *s, LLVMValueRef call, uint32_t index, uint32_t words);
uint32_t constant_call_operand(Selector *s, LLVMValueRef call, uint32_t index, uint32_t limit);

/* memory.c */
typedef enum { TRANSFER_COPY, TRANSFER_MOVE, TRANSFER_SET } Transfer;
CallSelector select_transfer;

/* work_items.c */
CallSelector select_query, select_work_dim, select_grid_word, select_grid_pointer, select_barrier,
    select_fence;

/* images.c */
CallSelector select_image_read, select_raw_image_read, select_image_write, select_image_param,
    select_image_shape, select_sampler, select_sampler_id, select_typed_store;

/* il_functions.c. The detail is the pseudo. */
CallSelector select_il_function;

/* printf.c */
CallSelector select_printf;

/* shaders.c. The detail of a texture operation is its AMDIL_FETCH_OP_*. */
CallSelector select_texture, select_interpolate, select_flat_input, select_cube, select_dot,
    select_kill, select_export, select_stream_out;

#endif
