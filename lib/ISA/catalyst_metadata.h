/* Reads Catalyst's ;ARGSTART blocks, which describe a kernel in AMD IL and in a binary alike, and
 * the ;amdil: lines that our printer of IL adds. */
#ifndef AMDIL_ISA_CATALYST_METADATA_H
#define AMDIL_ISA_CATALYST_METADATA_H

#include "Support/arena.h"
#include "Support/position.h"
#include "amdil/kernel.h"

#include <stdbool.h>

/* Its `offset` is in cb1. */
typedef struct {
    AmdilArg abi;
    TextPosition at;
    char scalar;       /* Of a value: 'i' for integers, 'f' for reals, or 0 for a struct. */
    uint32_t elements; /* Of a scalar or vector. */
    bool has_own_constant_buffer; /* Which `resource_id` names. */
} CatalystArgument;

typedef struct {
    TextPosition at;
    uint32_t id, flags;
} CatalystSampler;

/* One block. */
typedef struct {
    TextPosition at;
    const char *name, *attributes;
    uint32_t label, local_bytes, group_size[3];
    bool needs_data; /* The program's ;#DATASTART sections. */
    VECTOR(CatalystArgument) arguments;
    VECTOR(CatalystSampler) constant_samplers;
    VECTOR(const char *) printf_strings;
} CatalystKernel;

/* Zeroed at first. */
typedef struct {
    CatalystKernel *kernel; /* The latest. */
    bool in_kernel;
    const char *error; /* The first. */
    TextPosition error_at;
} CatalystMetadata;

/* Reads one line, from `text`, which follows its semicolon and is at `at`, to a line end or `end`.
 * A line that is no metadata changes nothing. */
void amdil_read_catalyst_line(Arena *arena, CatalystMetadata *metadata, const char *text,
                              const char *end, TextPosition at);

/* The size of a scalar such as i32, or 0 for a struct or anything else that is only bytes. */
uint32_t amdil_catalyst_type_bytes(const char *name);

/* NAME, of __OpenCL_NAME_kernel; or null. */
const char *amdil_catalyst_kernel_name(Arena *arena, const char *symbol);

#endif
