/* Helpers for the fields of td/Pseudos.td, whose values td/MachineFields.td names. */
#ifndef AMDIL_MIR_PSEUDOS_H
#define AMDIL_MIR_PSEUDOS_H

#include "Target/AMDIL/opcodes.h"
#include "amdil/kernel.h"

#include <stdbool.h>
#include <stdint.h>

enum {
    SPACE_COUNT = SPACE_CONSTANT_BUFFER + 16,
    ANY_SPACE = (1 << SPACE_COUNT) - 1, /* As a set, with a bit for each. */
    /* Where SPIR's numbers differ. */
    SPIR_PRIVATE_SPACE = 0,
    SPIR_CONSTANT_SPACE = 2,
    SPIR_GENERIC_SPACE = 4,
    MEMORY_STREAMS = MEMORY_STREAM_A | MEMORY_STREAM_B | MEMORY_STREAM_C | MEMORY_STREAM_D,
    IMAGE_OFFSETS_SHIFT = 8, /* Where image.flags holds tex.offsets. */
    IMAGE_PARAM_COUNT = IMAGE_PARAM_CHANNEL_ORDER + 1,
};

/* An array's number of layers is in the first dimension that it does not use. */
static inline ImageParam layer_count_param(AmdilImageType type) {
    return type == AMDIL_IMAGE_1D_ARRAY ? IMAGE_PARAM_HEIGHT : IMAGE_PARAM_DEPTH;
}

/* What a pointer, image or sampler was traced to: a kind, and a number that the kind explains. */
typedef uint32_t Origin;

enum { ORIGIN_KIND_BITS = 4 };

static inline Origin make_origin(OriginKind kind, uint32_t number) {
    return number << ORIGIN_KIND_BITS | kind;
}
static inline OriginKind origin_kind(Origin origin) {
    return (OriginKind)(origin & ((1 << ORIGIN_KIND_BITS) - 1));
}
static inline uint32_t origin_number(Origin origin) {
    return origin >> ORIGIN_KIND_BITS;
}

/* For two accesses to the same space, of which one writes. */
static inline bool origins_may_alias(Origin a, Origin b) {
    return a == b || a == ORIGIN_UNKNOWN || b == ORIGIN_UNKNOWN ||
           (origin_kind(a) == ORIGIN_ARGUMENT && origin_kind(b) == ORIGIN_ARGUMENT);
}

#endif
