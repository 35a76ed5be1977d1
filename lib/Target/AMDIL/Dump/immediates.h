/* Says in a dump of MIR what each immediate is. */
#ifndef AMDIL_DUMP_IMMEDIATES_H
#define AMDIL_DUMP_IMMEDIATES_H

#include "Target/AMDIL/MIR/Bridge/mir.h"

LLVM_C_EXTERN_C_BEGIN

typedef struct {
    char text[160];
} Comment;

/* What to print after the number: a space and a comment that the MIR parser skips, or nothing for a
 * small integer that an ALU instruction reads. `index` counts results, sources and fields. */
Comment comment_on_immediate(LLVMValueRef function, MirInstr *handle, uint32_t index);

LLVM_C_EXTERN_C_END

#endif
