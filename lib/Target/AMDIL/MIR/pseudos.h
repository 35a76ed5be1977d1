/* The values that the fields of td/Pseudos.td take. */
#ifndef AMDIL_MIR_PSEUDOS_H
#define AMDIL_MIR_PSEUDOS_H

#include "amdil/kernel.h"

#include <stdbool.h>
#include <stdint.h>

/* Those that IR can name have r600's numbers. After IO expansion each access has the space of the
 * memory that it really touches, and its address is a byte offset in that memory. */
typedef enum {
    SPACE_GENERIC = 0, /* Only until amdil-resources. */
    SPACE_GLOBAL = 1,
    SPACE_TEXT = 2, /* The module's constant tables. */
    SPACE_LOCAL = 3,
    SPACE_CONSTANT = 4, /* After IO expansion: the pool, where the kernel never writes. */
    SPACE_PRIVATE = 5,
    SPACE_ARGUMENTS = 7, /* Constant buffer 0 of a kernel, for structs passed by value. */
    /* The first of a shader's 16 constant buffers. An access lies within one vec4. */
    SPACE_CONSTANT_BUFFER = 8,
    SPACE_COUNT = SPACE_CONSTANT_BUFFER + 16,
} AddressSpace;

enum { SPIR_CONSTANT_SPACE = 2 }; /* What SPIR's IR has for SPACE_CONSTANT. */

/* memory.flags */
enum {
    MEMORY_SIGNED = 1 << 0,
    MEMORY_VOLATILE = 1 << 1,  /* Also atomic loads and stores. */
    MEMORY_INVARIANT = 1 << 2, /* Nothing writes what this loads. */
};

/* object.flags. Without OBJECT_EXPOSED, every access to the object has ORIGIN_OBJECT, and its
 * address only meets ADD_INT, MOV, CNDE_INT, phis and comparisons with itself: it may be given
 * any address, and a private one may live in registers. */
enum {
    OBJECT_EXPOSED = 1 << 0,
    OBJECT_MUST_BE_TRACED = 1 << 1, /* The IR's pointers to it name another space. */
};

/* fence.spaces */
enum { FENCE_LOCAL = 1 << 0, FENCE_GLOBAL = 1 << 1 };

typedef enum {
    ATOMIC_EXCHANGE,
    ATOMIC_COMPARE_EXCHANGE,
    ATOMIC_ADD,
    ATOMIC_SUB,
    ATOMIC_AND,
    ATOMIC_OR,
    ATOMIC_XOR,
    ATOMIC_MIN_INT,
    ATOMIC_MAX_INT,
    ATOMIC_MIN_UINT,
    ATOMIC_MAX_UINT,
} AtomicOperation;

/* image.flags */
enum {
    /* After IO expansion, a load has integer coordinates exactly when it has no sampler. */
    IMAGE_INTEGER_COORDINATES = 1 << 0,
    IMAGE_NORMALIZED = 1 << 1,     /* Set by IO expansion. It never applies to an array's layer. */
    IMAGE_SCALE_IS_GIVEN = 1 << 2, /* The caller chose IMAGE_NORMALIZED, whatever the sampler. */
    IMAGE_OFFSETS_SHIFT = 8, /* From this bit on are tex.offsets, which only sampling applies. */
};

/* parameter.index */
typedef enum {
    IMAGE_PARAM_ID,
    IMAGE_PARAM_WIDTH,
    IMAGE_PARAM_HEIGHT,
    IMAGE_PARAM_DEPTH,
    IMAGE_PARAM_CHANNEL_TYPE,
    IMAGE_PARAM_CHANNEL_ORDER,
    IMAGE_PARAM_COUNT,
} ImageParam;

/* An array's number of layers is in the first dimension that it does not use. */
static inline ImageParam layer_count_param(AmdilImageType type) {
    return type == AMDIL_IMAGE_1D_ARRAY ? IMAGE_PARAM_HEIGHT : IMAGE_PARAM_DEPTH;
}

/* What a pointer, image or sampler was traced to: a kind, and a number that the kind explains. */
typedef uint32_t Origin;

typedef enum {
    ORIGIN_UNKNOWN,  /* Any argument, or any exposed object. */
    ORIGIN_ARGUMENT, /* The number is its index. Two arguments may point to the same buffer. */
    /* Likewise, but what is written through it is not accessed through other arguments, and what
     * is read through it is not written through them. ORIGIN_UNKNOWN may still be based on it. */
    ORIGIN_RESTRICT_ARGUMENT,
    ORIGIN_OBJECT,  /* The number is object.address, which is unique in its space. */
    ORIGIN_SAMPLER, /* The number is a constant sampler's flags. */
} OriginKind;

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
