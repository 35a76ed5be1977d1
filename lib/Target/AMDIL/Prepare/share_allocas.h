/* Lets large private arrays that are never live together share their memory. Without this, each
 * inlined call of a function would add its arrays to the kernel's scratch. */
#ifndef AMDIL_PREPARE_SHARE_ALLOCAS_H
#define AMDIL_PREPARE_SHARE_ALLOCAS_H

#include "Target/AMDIL/MIR/function.h"

/* Goes by llvm.lifetime.*, which mean nothing afterwards. */
void share_allocas(Function *function);

#endif
