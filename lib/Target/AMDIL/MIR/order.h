/* Which instructions must keep their order although no value joins them. */
#ifndef AMDIL_MIR_ORDER_H
#define AMDIL_MIR_ORDER_H

#include "Target/AMDIL/MIR/instr.h"

/* A stream is an alias class, local memory, an array in registers or an element of spills, by a
 * small number. Two accesses to one stream keep their order if either writes. */
typedef struct {
    uint32_t stream;
    bool writes;
} StreamAccess;

enum { LOCAL_STREAM = ORDER_CLASSES, MAX_STREAM_ACCESSES = ORDER_CLASSES + 1 };

/* Returns how many it stored. */
uint32_t stream_accesses(const Instr *instr, StreamAccess accesses[MAX_STREAM_ACCESSES]);

#endif
