/* Adds an entry's source lines to its object. */
#ifndef AMDIL_EMIT_LINES_H
#define AMDIL_EMIT_LINES_H

#include "ISA/object.h"
#include "Target/AMDIL/MIR/function.h"

/* Where an instruction went in the program. */
typedef struct {
    MirInstr *instr;
    uint32_t cf;
    bool is_in_clause;
    uint32_t index; /* In the clause: of the fetch, or of the first in its ALU group. */
    uint32_t slots; /* Those of the group that it takes, as a mask. */
} Emitted;

typedef VECTOR(Emitted) EmittedList;

/* For the object's last entry, which decodes as `program`. */
void add_source_lines(Function *function, AmdilObject *object, const AmdilProgram *program,
                      EmittedList emitted);

#endif
