// The TeraScale instruction set and its chips, as plain records that need nothing from LLVM.
// tools/generate/isa_tables.py turns them into the C tables of lib/ISA.

#ifndef AMDIL_HARDWARE_TD
#define AMDIL_HARDWARE_TD

include "Chips.td"
include "Formats.td"
include "Operands.td"
include "AluOps.td"
include "FetchOps.td"
include "ControlFlowOps.td"

#endif
