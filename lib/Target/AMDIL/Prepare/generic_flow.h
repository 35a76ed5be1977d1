/* Finds the memories that each generic pointer may point into. */
#ifndef AMDIL_PREPARE_GENERIC_FLOW_H
#define AMDIL_PREPARE_GENERIC_FLOW_H

#include "Target/AMDIL/Prepare/Calls/graph.h"

typedef struct GenericFlow GenericFlow;

/* Whether in any of them generic pointers are more than another name for private ones. */
bool has_generic_pointers(Routines routines);

/* `routines` has all that they call, and their variables are promoted. */
GenericFlow *follow_generic_pointers(Function *function, Routines routines);

/* A bit for each AddressSpace; none for null. `user` is the routine that names the pointer. */
uint32_t spaces_of_generic(const GenericFlow *flow, const Routine *user, LLVMValueRef pointer);

/* Whether the calls of a function, taken together, leave the memory of an argument or result open.
 */
bool mixes_memories(const GenericFlow *flow, const Routine *routine);

/* Whether it makes a generic pointer that cannot be followed, as a load does. */
bool hides_generic_source(LLVMModuleRef module, LLVMValueRef instruction);

static inline bool has_several_spaces(uint32_t spaces) {
    return spaces & (spaces - 1);
}

#endif
