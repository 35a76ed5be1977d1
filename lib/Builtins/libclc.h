/* The one place that knows what Debian's libclc holds. */
#ifndef AMDIL_BUILTINS_LIBCLC_H
#define AMDIL_BUILTINS_LIBCLC_H

#include <llvm-c/Core.h>

/* Links the single-precision and integer functions of an r600 library with the double-precision
 * ones of an amdgcn library, and consumes both. What we use is named by its key, and the rest is
 * internal. Null if they do not link. */
LLVMModuleRef libclc_merge(LLVMModuleRef r600, LLVMModuleRef amdgcn);

#endif
