/* The constant file of R600 and R700, which a shader may read in place of constant buffer 0. */
#ifndef AMDIL_EMIT_CONSTANT_FILE_H
#define AMDIL_EMIT_CONSTANT_FILE_H

#include "ISA/program.h"
#include "Target/AMDIL/ABI/kernel.h"

/* If the function asks for it, redirects the reads of the program, whose clauses are in `alus`. */
void use_constant_file(Function *function, AmdilProgram *program, AmdilAlu *alus);

#endif
