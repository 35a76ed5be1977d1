/* How a kernel holds its shared functions, from amdil-prepare until AMD IL is printed.
 *
 * It is still one function, so its resources and its memory are laid out as in any other. The entry
 * block switches, on no real value, to the kernel's own code and to that of each function:
 *
 *     %arguments = call {i32, float} @__amdil_il_func(i32 1)
 *     ...
 *     %y = call float @__amdil_il_call(i32 2, float %x)
 *     ...
 *     call void @__amdil_il_return(i32 1, float %result)
 *     ret void
 *
 * Each call has a type of its own, and starts with a function's number. That of the kernel's code
 * is 0. No value passes between these parts but those of the entry block, which has no effect.
 * Control flow does not show the calls, so nothing may reason about memory from here on. */
#ifndef AMDIL_ABI_IL_FUNCTIONS_H
#define AMDIL_ABI_IL_FUNCTIONS_H

#include "Target/AMDIL/IR/Bridge/ir.h"

#define IL_FUNC_NAME "__amdil_il_func"
#define IL_CALL_NAME "__amdil_il_call"
#define IL_RETURN_NAME "__amdil_il_return"
#define IL_FUNCTION_NAMES                                                                          \
    "amdil.il_functions" /* Metadata of the kernel: a string for each number. */

/* With the kernel's own code; 0 if it is not of this form. */
static inline uint32_t il_function_count(LLVMValueRef kernel) {
    return ir_node_size(ir_attached_node(kernel, IL_FUNCTION_NAMES));
}

#endif
