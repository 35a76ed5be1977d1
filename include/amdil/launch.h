/* What a driver needs to launch a kernel (docs/launching.md): it reads an object, turns a kernel's
 * description and arguments into constants and bindings, and turns printf's records into text.
 *
 * Link libamdil-launch.a, which needs neither LLVM nor the simulator. The functions keep no state,
 * print nothing, and can run on several threads. */
#ifndef AMDIL_LAUNCH_H
#define AMDIL_LAUNCH_H

#include "amdil/instructions.h"
#include "amdil/kernel.h"

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

/* A function that returns null or false says why here. */
typedef struct {
    char message[256];
} AmdilLaunchError;

/*===--- Objects ---===*/

/* An object that has been read. It never changes, so threads can share it. */
typedef struct {
    const AmdilChip *chip;
    const uint8_t *text; /* Code and constant tables. The card needs it at a multiple of 256. */
    uint32_t text_bytes;
    /* It has the mark that its code follows AMD's manuals. Other code may be wrong on a card. */
    bool is_marked;
    bool runs_in_parts; /* Its kernels cannot tell a launch in parts from a whole one. */
} AmdilCode;

/* Takes any bytes, and does not point into them afterwards. */
const AmdilCode *amdil_read_code(const void *object, size_t size, AmdilLaunchError *error);
void amdil_free_code(const AmdilCode *code);

/* The description lasts as long as `code`. */
const AmdilKernel *amdil_find_kernel(const AmdilCode *code, const char *name,
                                     AmdilLaunchError *error);

/* The most work-items in a group. Beyond the description's max_group_size they take a further
 * entry, which is slower. */
uint32_t amdil_largest_group_size(const AmdilCode *code, const AmdilKernel *kernel);

/*===--- What a launch is given ---===*/

typedef struct {
    uint32_t order, type; /* A cl_channel_order and a cl_channel_type. */
} AmdilImageFormat;

/* Dimensions that the type lacks are ignored. */
typedef struct {
    void *data; /* The driver's name for the image's memory. It is passed on and never read. */
    AmdilImageType type;
    AmdilImageFormat format;
    uint32_t width, height;
    uint32_t depth;                /* Or the layer count, of a 1D array too. */
    size_t row_pitch, slice_pitch; /* In bytes; 0 means tight. Layers are a slice apart. */
} AmdilImage;

/* The member that counts follows from the AmdilArg's kind. */
typedef struct {
    const void *value;    /* VALUE: AmdilArg.size bytes. */
    uint32_t pointer;     /* GLOBAL and CONSTANT: a pool offset, or 0 for null. */
    uint32_t bytes;       /* With it, the buffer's size. 0, for unknown, may give slower code. */
    uint32_t local_bytes; /* LOCAL. */
    uint32_t sampler;     /* SAMPLER: AMDIL_SAMPLER_* bits. */
    AmdilImage image;     /* IMAGE. */
} AmdilArgValue;

typedef struct {
    const AmdilCode *code;
    /* From amdil_find_kernel, or the caller's own for code that has no description. */
    const AmdilKernel *kernel;
    const AmdilArgValue *args; /* kernel->arg_count of them. */
    uint32_t work_dim;         /* Entries of the three arrays beyond this are ignored. */
    uint32_t global_size[3], local_size[3], global_offset[3];
    uint32_t printf_buffer; /* A pool offset; only with AMDIL_NEEDS_PRINTF. */
    /* The code is from LLVM's R600 target, whose local pointers count from the start of LDS. */
    bool upstream;
    /* Takes the kernel's first entry unless the work-group is too large for it. */
    bool keeps_first_entry;
    /* The box of work-groups to dispatch, if the code runs in parts. Zeros mean all of them. */
    uint32_t first_group[3], group_count[3];
} AmdilLaunch;

/*===--- What the card is given ---===*/

typedef enum {
    AMDIL_UNIT_FETCH,
    AMDIL_UNIT_RAT,
    AMDIL_UNIT_SAMPLER,
    AMDIL_UNIT_CONSTANTS, /* A constant buffer from 1 on, which is a part of the pool. */
} AmdilUnit;

typedef enum {
    AMDIL_BOUND_CONSTANTS,
    AMDIL_BOUND_POOL,
    AMDIL_BOUND_TEXT,
    AMDIL_BOUND_ATOMIC_RESULTS, /* The return buffer of the pool's RAT. */
    AMDIL_BOUND_IMAGE,
    AMDIL_BOUND_SAMPLER,
} AmdilBound;

/* One row of the table of bindings in docs/abi.md. */
typedef struct {
    AmdilUnit unit;
    uint32_t slot;
    AmdilBound what;
    uint32_t stride;         /* In bytes, for what is neither an image nor a sampler. */
    bool uncached;           /* Fetches must see the kernel's own writes. */
    uint32_t sampler;        /* AMDIL_SAMPLER_* bits. */
    const AmdilImage *image; /* One of the launch's arguments. */
    uint32_t offset, bytes;  /* The part of `what` that is bound; all, if `bytes` is 0. */
} AmdilBinding;

enum {
    AMDIL_MAX_BINDINGS =
        7 + AMDIL_MAX_READ_IMAGES + AMDIL_MAX_WRITE_IMAGES + AMDIL_MAX_SAMPLERS + AMDIL_MAX_WINDOWS,
    AMDIL_MAX_CONSTANT_BYTES = 1 << 16,
};

typedef struct {
    const char *entry;     /* The symbol to start at. */
    uint32_t entry_offset; /* In the text. */
    uint32_t gprs, stack_size;
    uint32_t group_count[3], local_size[3];
    uint32_t local_bytes;   /* For each work-group, with its arguments. */
    uint32_t scratch_bytes; /* For each work-item. */
    bool keeps_double_denormals;
    const void *constants; /* Constant buffer 0. */
    uint32_t constant_bytes;
    uint32_t binding_count;
    AmdilBinding bindings[AMDIL_MAX_BINDINGS];
} AmdilDispatch;

/* The most that the kernel's constant buffer 0 takes: a multiple of 16, within the maximum. */
uint32_t amdil_constant_bytes(const AmdilKernel *kernel);

/* Checks a launch, chooses its entry, and fills `constants`, which has amdil_constant_bytes. The
 * dispatch points into `constants`, the code and the arguments. */
bool amdil_prepare_dispatch(const AmdilLaunch *launch, void *constants, AmdilDispatch *dispatch,
                            AmdilLaunchError *error);

/*===--- printf ---===*/

enum { AMDIL_PRINTF_HEADER_BYTES = 8 };

/* Empties a printf buffer. `bytes` is a multiple of 4, and at least the header's. */
void amdil_reset_printf(uint32_t *buffer, uint32_t bytes);

/* The text of the records in a buffer, which the caller frees with free(); null if memory ran out.
 * A zero follows its `*length` bytes. Nothing in the buffer is trusted, since a kernel wrote it. */
char *amdil_format_printf(const AmdilKernel *kernel, const uint32_t *buffer, uint32_t bytes,
                          size_t *length);

#ifdef __cplusplus
}
#endif

#endif
