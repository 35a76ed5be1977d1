/* The built-in library as the build packs it and the compiler embeds it: a count, that many entries
 * in the order of their keys, and then keys and bitcode. Overloads of one name share a module, in
 * which each is a linkonce function named by its key that calls nothing else of the library. */
#ifndef AMDIL_BUILTINS_ARCHIVE_H
#define AMDIL_BUILTINS_ARCHIVE_H

#include <stdint.h>

/* Offsets count from the start of the archive. */
typedef struct {
    uint32_t key_offset;
    uint32_t module_offset;
    uint32_t module_size;
    /* It branches, but only computes a result from its operands. LLVM can share such a call or
     * hoist it out of a loop, but not the blocks that inlining it would give. */
    uint32_t is_best_inlined_late;
} ArchiveEntry;

typedef struct {
    uint32_t count;
    ArchiveEntry entries[];
} Archive;

/* Begins the key of the version that a call with the `afn` flag may use. */
#define RELAXED_PREFIX "relaxed_"
/* The same for sqrt without !fpmath, as -cl-fp32-correctly-rounded-divide-sqrt leaves it. */
#define ROUNDED_PREFIX "rounded_"

/* The function that the library calls to ask about the processor. */
#define QUERY_HAS_INT24 "__amdil_chip_has_int24"

#endif
