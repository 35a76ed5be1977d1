/* The part of amdil-io-expansion that reads buffers through the constant cache. */
#ifndef AMDIL_IO_WINDOWS_H
#define AMDIL_IO_WINDOWS_H

#include "Target/AMDIL/IO/trace.h"

/* With a preamble, turns loads at fixed places in an argument's buffer into CBLOAD, and takes them
 * off the list. A first entry wishes for that. Needs the ARGUMENT pseudos still in place. */
void open_windows(Function *function, InstrList *loads);

#endif
