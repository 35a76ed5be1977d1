/* These finish a module whose functions have all been emitted, and set its result. */
#ifndef AMDIL_EMIT_EMIT_H
#define AMDIL_EMIT_EMIT_H

#include "Target/AMDIL/MIR/function.h"

void write_object(Function *finisher);
void write_text(Function *finisher);

#endif
