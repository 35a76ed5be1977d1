/* `restrict` on a pointer that several work-items share.
 *
 * LLVM moves accesses through a noalias pointer across any call, a barrier included, but other
 * work-items do write through the same pointer. The weak form only says that no other argument
 * reaches the same memory. */
#ifndef AMDIL_ABI_RESTRICT_H
#define AMDIL_ABI_RESTRICT_H

#include <llvm-c/ExternC.h>
#include <llvm-c/Types.h>
#include <stdbool.h>

LLVM_C_EXTERN_C_BEGIN

/* In either form. */
bool is_restrict(LLVMValueRef parameter);
bool has_weak_restrict(LLVMValueRef function);
void make_weakly_restrict(LLVMValueRef parameter);
void weaken_restrict(LLVMValueRef function);

/* Of the values that two pointers derive from. */
bool are_restricted_apart(LLVMValueRef first, LLVMValueRef second);

LLVM_C_EXTERN_C_END

#endif
