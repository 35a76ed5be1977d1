/* A dispatch as the hardware sees it: a grid, and what each numbered resource, RAT and sampler
 * holds. Nothing here knows the ABI, so it can describe any driver's bindings. */
#ifndef AMDIL_SIMULATOR_STATE_H
#define AMDIL_SIMULATOR_STATE_H

#include "Simulator/Memory/texel.h"
#include "Support/arena.h"

enum { SIM_RATS = 12, SIM_GDS_BYTES = 1 << 16, SIM_MAX_GROUP_SIZE = 1024 };

/* A texture, or what a typed RAT writes. It has one level. */
typedef struct {
    uint8_t *data;
    AmdilImageType type; /* AMDIL_IMAGE_NONE if there is none. */
    TexelLayout layout;
    uint32_t size[3]; /* Layers are always last. */
    size_t pitch[3];
} Image;

static inline uint8_t *texel_at(const Image *image, uint32_t x, uint32_t y, uint32_t z) {
    return image->data + x * image->pitch[0] + y * image->pitch[1] + z * image->pitch[2];
}

typedef enum {
    SIM_WINDOW_NONE,
    SIM_WINDOW_SHARED,  /* On the state's buffers. */
    SIM_WINDOW_OWN,     /* On memory that nothing writes. */
    SIM_WINDOW_RESULTS, /* On a RAT's return buffer. */
} SimWindowKind;

/* As the size of a window at address 0, this leaves the bounds to the buffers. */
#define SIM_WHOLE_POOL UINT32_MAX

/* The bytes that a buffer fetch or a RAT of dwords can reach. */
typedef struct {
    SimWindowKind kind;
    uint32_t address; /* SHARED. */
    const void *data; /* OWN. */
    uint32_t rat;     /* RESULTS. */
    uint32_t size, stride;
    uint32_t elements; /* What GET_BUFFER_RESINFO gives. */
    bool uncached;
    bool holds_vec4;  /* Its own format is four dwords. */
    bool holds_dword; /* Or one, as in Catalyst's view of the pool. */
    bool swizzles;
    uint8_t select[4]; /* AMDIL_SWIZZLE_*, applied before the instruction's. */
} SimWindow;

/* A buffer with a format is both: an image to a fetch that takes the format from the resource, and
 * a window to one that brings its own. */
typedef struct {
    Image image;
    SimWindow window;
} SimResource;

enum { SIM_PASS_LESS = 1, SIM_PASS_EQUAL = 2, SIM_PASS_GREATER = 4 };

typedef struct {
    uint8_t wrap[3];     /* For each axis, one of the AMDIL_SAMPLER_* addressing modes. */
    bool linear[3];      /* For each axis. */
    bool minifies_apart; /* Levels of detail above 0 have another filter. */
    bool rounds;         /* A nearest coordinate is rounded to 1/64 of a texel first. */
    uint8_t passes;      /* SIM_PASS_*: how a reference may compare with the texel. */
    uint32_t border[4];  /* Floats, in the order of the channels in memory. */
} SimSampler;

typedef struct {
    const uint8_t *data;
    uint32_t size;
} SimBytes;

/* What is null is not bound. */
typedef struct {
    uint32_t group_count[3], local_size[3];
    uint32_t local_bytes, scratch_elements;
    uint64_t start_time; /* In cycles. */
    uint32_t most_trips; /* Of a loop; 0 means no limit. */
    bool keeps_double_denormals;
    const SimBuffer *buffers; /* By offset. */
    uint32_t buffer_count;
    SimBytes constants[SIM_CONSTANT_BUFFERS];
    const SimResource *resources[SIM_TEXTURES], *rats[SIM_RATS];
    const SimSampler *samplers[SIM_SAMPLERS];
    uint32_t *gds; /* SIM_GDS_BYTES. */
} SimState;

enum { SIM_VIA_TEXTURE_CACHE = 1, SIM_VIA_VERTEX_CACHE = 2 };

/* What a program's instructions name. One with an index names everything from its number up. */
typedef struct {
    uint8_t resources[SIM_TEXTURES]; /* SIM_VIA_*. */
    uint32_t constants, samplers;    /* These and the next have a bit for each number. */
    uint32_t rats, returning_rats;
    bool scratch, loops;
    uint32_t code_bytes; /* From the entry point to the end of the last clause. */
} SimUsage;

/* Loads the program at `code`, which ends somewhere within `size` bytes; they are copied. Broken
 * precautions are fatal only if it is `strict`. Null on failure. */
SimProgram *amdil_sim_load_code(const AmdilChip *chip, SimBytes code, uint32_t gprs,
                                uint32_t stack_size, bool strict, bool is_unmarked,
                                SimError *error);
const SimUsage *amdil_sim_usage(const SimProgram *program);

/* `spare` keeps the memory of one dispatch for the next. */
SimStatus amdil_sim_dispatch(const SimProgram *program, const SimState *state, SimOptions options,
                             Arena *spare, SimResult *result);

#endif
