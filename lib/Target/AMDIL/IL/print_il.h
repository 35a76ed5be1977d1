/* The end of the pipeline for AMD IL. */
#ifndef AMDIL_IL_PRINT_IL_H
#define AMDIL_IL_PRINT_IL_H

#include "Target/AMDIL/MIR/function.h"

/* Sets the module's result to the program that holds all the functions that were printed. */
void finish_il(Module *module);

#endif
