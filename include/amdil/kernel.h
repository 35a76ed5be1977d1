/* What a driver needs to launch a compiled kernel. Objects carry it in a note (docs/abi.md). */
#ifndef AMDIL_KERNEL_H
#define AMDIL_KERNEL_H

#include <stdint.h>

/* Marks what the shared libraries export. */
#define AMDIL_API __attribute__((visibility("default")))

/* The values of every enumeration here are stored in objects, so they never change. */

typedef enum {
    AMDIL_ARG_VALUE,    /* A scalar, vector or struct, copied into constant buffer 0. */
    AMDIL_ARG_GLOBAL,   /* A byte offset into the pool. */
    AMDIL_ARG_CONSTANT, /* The same, read only. */
    AMDIL_ARG_LOCAL,    /* A byte offset from the end of the kernel's own local memory. */
    AMDIL_ARG_IMAGE,    /* Six dwords: id, width, height, depth, channel type, channel order. */
    AMDIL_ARG_SAMPLER,  /* One dword of AMDIL_SAMPLER_* bits. */
} AmdilArgKind;

typedef enum {
    AMDIL_IMAGE_NONE,
    AMDIL_IMAGE_1D,
    AMDIL_IMAGE_1D_BUFFER,
    AMDIL_IMAGE_1D_ARRAY,
    AMDIL_IMAGE_2D,
    AMDIL_IMAGE_2D_ARRAY,
    AMDIL_IMAGE_3D,
} AmdilImageType;

typedef enum { AMDIL_ACCESS_NONE, AMDIL_ACCESS_READ, AMDIL_ACCESS_WRITE } AmdilAccess;

enum {
    AMDIL_ARG_IS_CONST = 1 << 0,
    AMDIL_ARG_IS_RESTRICT = 1 << 1,
    AMDIL_ARG_IS_VOLATILE = 1 << 2,
    /* Where the third coordinate of some read of a 3D image comes from. */
    AMDIL_ARG_READ_AT_INT_DEPTH = 1 << 3,
    AMDIL_ARG_READ_AT_FLOAT_DEPTH = 1 << 4,
};

/* OpenCL C's CLK_* sampler flags. */
enum {
    AMDIL_SAMPLER_NORMALIZED = 0x01,
    AMDIL_SAMPLER_ADDRESS_MASK = 0x0e,
    AMDIL_SAMPLER_ADDRESS_NONE = 0x00,
    AMDIL_SAMPLER_CLAMP_TO_EDGE = 0x02,
    AMDIL_SAMPLER_CLAMP = 0x04,
    AMDIL_SAMPLER_REPEAT = 0x06,
    AMDIL_SAMPLER_MIRRORED_REPEAT = 0x08,
    AMDIL_SAMPLER_NEAREST = 0x10,
    AMDIL_SAMPLER_LINEAR = 0x20,
};

/* What a kernel relies on beyond stock Mesa's compute path. */
enum {
    AMDIL_NEEDS_READ_IMAGES = 1 << 0,
    AMDIL_NEEDS_WRITE_IMAGES = 1 << 1,
    AMDIL_NEEDS_SAMPLERS = 1 << 2,
    AMDIL_NEEDS_SCRATCH = 1 << 3,
    AMDIL_NEEDS_ATOMIC_RESULTS = 1 << 4,
    AMDIL_NEEDS_UNCACHED_READS = 1 << 5,
    AMDIL_NEEDS_PRINTF = 1 << 6,
    AMDIL_NEEDS_FP64_DENORMALS = 1 << 7,
    AMDIL_NEEDS_ALL_LOCAL_MEMORY = 1 << 8, /* More than AMDIL_MESA_CAYMAN_LOCAL_BYTES. */
};

enum { AMDIL_MESA_CAYMAN_LOCAL_BYTES = 32640 };

/* What must hold of a launch for a further entry of a kernel to apply (docs/objects.md). */
enum {
    /* The work-group is too large for the kernel's first entry. */
    AMDIL_WHEN_GROUP_IS_LARGER = 1 << 0,
    /* No buffer that the entry writes has a block of AMDIL_DISTINCT_BYTES in common with another.
     */
    AMDIL_WHEN_BUFFERS_ARE_DISTINCT = 1 << 1,
    /* The sizes and arguments that the entry names lie between 1 and AMDIL_MAX_STRIDE. */
    AMDIL_WHEN_STRIDES_ARE_SMALL = 1 << 2,
    /* The driver has taken the steps of the entry's preamble, and none has failed. */
    AMDIL_WHEN_PREAMBLE_HAS_RUN = 1 << 3,
};

enum { AMDIL_DISTINCT_BYTES = 256, AMDIL_MAX_STRIDE = (1 << 23) - 1 };

enum {
    AMDIL_MAX_STEPS = 256,  /* In a preamble. Each may add a dword to constant buffer 0. */
    AMDIL_MAX_WINDOWS = 15, /* The buffers that it may bind as constant buffers, from 1 on. */
    AMDIL_WINDOW_ALIGNMENT = 256,
};

/* Where a driver binds things. */
enum {
    AMDIL_FETCH_ARGUMENTS_VEC4 = 0, /* Constant buffer 0, stride 16. */
    AMDIL_FETCH_POOL = 1,           /* Stride 1, cached. */
    AMDIL_FETCH_TEXT = 2,           /* Stride 1, cached. */
    AMDIL_FETCH_ARGUMENTS = 3,      /* Constant buffer 0, stride 1. */
    AMDIL_FETCH_FIRST_IMAGE = 18,
    AMDIL_FETCH_ATOMIC_RESULTS = 160, /* RAT 0's return buffer, stride 4, uncached. */
    AMDIL_FETCH_POOL_UNCACHED = 168,  /* Stride 1. */
    AMDIL_RAT_POOL = 0,
    AMDIL_RAT_FIRST_IMAGE = 1,
    AMDIL_MAX_READ_IMAGES = 128,
    AMDIL_MAX_WRITE_IMAGES = 8,
    AMDIL_MAX_SAMPLERS = 16,
    AMDIL_MAX_ARGUMENT_BYTES = 1024,
    AMDIL_MAX_GROUP_SIZE = 256,
    AMDIL_MAX_GROUP_COUNT = 1 << 24, /* In each dimension of one dispatch. */
};

/* Byte offsets in constant buffer 0. */
enum {
    AMDIL_CB_GROUP_COUNT = 0,
    AMDIL_CB_GLOBAL_SIZE = 12,
    AMDIL_CB_LOCAL_SIZE = 24,
    AMDIL_CB_ARGUMENTS = 36,
    /* From AmdilKernel.grid_offset. */
    AMDIL_GRID_WORK_DIM = 0, /* One byte. The dword's top bit marks a part of a launch. */
    AMDIL_GRID_GLOBAL_OFFSET = 4,
    AMDIL_GRID_PRINTF_BUFFER = 16, /* A pool offset; only with AMDIL_NEEDS_PRINTF. */
    AMDIL_GRID_FIRST_GROUP = 20,   /* Three dwords; only in a part. */
    AMDIL_GRID_BYTES = 32,
};

/* Strings are never null: what is unknown is empty. */
typedef struct {
    const char *name;
    const char *type_name;
    AmdilArgKind kind;
    AmdilImageType image_type;
    AmdilAccess access;
    uint32_t flags;       /* AMDIL_ARG_IS_* and AMDIL_ARG_READ_AT_*. */
    uint32_t offset;      /* In bytes, in constant buffer 0. */
    uint32_t size;        /* In bytes, in constant buffer 0. */
    uint32_t alignment;   /* Of a value, or of what a pointer points to. */
    uint32_t resource_id; /* Read images, write images and samplers each count from 0. */
} AmdilArg;

typedef struct {
    const char *name;
    const char *attributes; /* As CL_KERNEL_ATTRIBUTES spells them. */
    const AmdilArg *args;
    uint32_t arg_count;
    uint32_t grid_offset;              /* Of work_dim, which follows the last argument. */
    const uint32_t *constant_samplers; /* Their ids follow those of the sampler arguments. */
    uint32_t constant_sampler_count;
    const char *const *printf_strings; /* Formats and %s operands, named by index in a record. */
    uint32_t printf_string_count;
    uint32_t required_group_size[3]; /* Zeros if any size will do. */
    uint32_t max_group_size;
    uint32_t local_bytes;   /* Static local memory for each group. */
    uint32_t scratch_bytes; /* For each work-item; a multiple of 16. */
    uint32_t needs;         /* AMDIL_NEEDS_*. */
} AmdilKernel;

#endif
