/* Follows a pointer, image or sampler back through offsets, copies, selects and phis. */
#ifndef AMDIL_IO_TRACE_H
#define AMDIL_IO_TRACE_H

#include "Target/AMDIL/ABI/kernel.h"
#include "Target/AMDIL/MIR/pseudos.h"

/* All that a value may have come from. With no space, that is only constants and undefined values.
 */
typedef struct {
    Origin origin;   /* ORIGIN_UNKNOWN unless there is just one. */
    uint32_t spaces; /* A bit for the AddressSpace of each. */
    bool may_be_null;
} Trace;

typedef VECTOR(MirInstr *) InstrList;
typedef struct TraceNode TraceNode;

/* Zeroed but for `function` at first. Each value is followed once, however often it is asked for.
 */
typedef struct {
    Function *function;
    TraceNode **nodes; /* By value. */
    VECTOR(TraceNode *) work;
} Tracer;

Trace trace_value(Tracer *tracer, Operand value);

static inline bool same_trace(Trace a, Trace b) {
    return a.origin == b.origin && a.spaces == b.spaces;
}

/* The sources from `first` up to `end` are those that an instruction other than a phi passes on. */
typedef struct {
    uint32_t first, end;
} PassedSources;

PassedSources passed_sources(const Instr *instr);

typedef VECTOR(Instr) Definitions;

/* Lists what defines each value that copies, selects and phis may pass to `value`, with a MOV for
 * an immediate. Gives up, with false, where there are too many. */
bool find_definitions(Function *function, Operand value, Definitions *definitions);

#endif
