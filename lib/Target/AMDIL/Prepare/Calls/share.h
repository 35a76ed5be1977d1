/* Puts one copy of each shared function into the kernels that call it. */
#ifndef AMDIL_PREPARE_CALLS_SHARE_H
#define AMDIL_PREPARE_CALLS_SHARE_H

#include "Target/AMDIL/Prepare/Calls/graph.h"

/* Needs reducible functions whose variables are promoted. Afterwards no entry point calls a defined
 * function, and each is still reducible. For AMD IL, see ABI/il_functions.h. */
void share_functions(Function *function, IrValues entries);

/* Whether share_functions has put shared functions into an entry point. */
bool has_dispatch_loop(LLVMValueRef entry);

#endif
