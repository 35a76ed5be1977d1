/* Copies into a function, once each, the shared functions that it reaches: its *members*. */
#ifndef AMDIL_PREPARE_CALLS_MEMBERS_H
#define AMDIL_PREPARE_CALLS_MEMBERS_H

#include "Target/AMDIL/Prepare/Calls/graph.h"

/* Replaces `calls` by whatever reaches the one copy. Returns a new call, where that copy is to go.
 */
typedef LLVMValueRef PlaceMember(void *context, LLVMValueRef member, IrValues calls);

/* Into `function->ir`. `members` has callers first. One that is called only once is inlined. */
void copy_members(Function *function, Routines members, PlaceMember *place, void *context);

/* What a member can use for its parameter without being handed it; otherwise null. */
LLVMValueRef known_argument(IrValues calls, LLVMValueRef parameter);

/* Calls a member at the source location of another call. */
LLVMValueRef call_member(LLVMBuilderRef builder, LLVMValueRef member, IrValues arguments,
                         LLVMValueRef like);

/* Leaves only the allocas in the entry block, and returns a new switch there. Its default is the
 * rest of the function. */
LLVMValueRef begin_with_switch(LLVMValueRef function);

#endif
