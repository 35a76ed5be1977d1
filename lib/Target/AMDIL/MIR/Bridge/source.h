/* The source lines of machine instructions, and remarks about them. */
#ifndef AMDIL_MIR_BRIDGE_SOURCE_H
#define AMDIL_MIR_BRIDGE_SOURCE_H

#include "Target/AMDIL/MIR/Bridge/mir.h"

LLVM_C_EXTERN_C_BEGIN

/* The line is 0 if it is not known, and the strings are then empty. */
typedef struct {
    const char *directory, *file;
    uint32_t line;
} SourceLine;

/* False too where the locations are only there for remarks. */
bool mir_wants_line_table(MirFunction *function);
SourceLine mir_function_line(MirFunction *function);
/* Of inlined code, the innermost that is known. `instr` may be null. */
SourceLine mir_source_line(MirInstr *instr);
/* A DILocation, or null. */
LLVMMetadataRef mir_location(MirInstr *instr);
void mir_set_location(MirInstr *instr, LLVMMetadataRef location);

static inline void mir_copy_source_line(MirInstr *to, MirInstr *from) {
    mir_set_location(to, mir_location(from));
}

/* `name` is its kind, for -pass-remarks-output. `at` may be null. */
void mir_remark_at(MirFunction *function, MirInstr *at, const char *name, const char *message);

LLVM_C_EXTERN_C_END

#endif
