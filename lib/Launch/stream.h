/* Writes the packets of a submission to Linux's radeon driver (docs/radeon.md).
 *
 * Each copy and each dispatch has ended, with its writes in memory, before the next starts. Nothing
 * here allocates: the caller asks amdil_stream_has_room before each, and starts another stream if
 * there is none. */
#ifndef AMDIL_LAUNCH_STREAM_H
#define AMDIL_LAUNCH_STREAM_H

#include "Launch/commands.h"
#include "amdil/launch.h"

enum {
    STREAM_WORDS = 16 << 10, /* As Mesa's. Linux has 1 MiB for the streams of all programs. */
    STREAM_ALIGNMENT = 256,  /* Of every region but a time stamp's. */
    STREAM_MAX_COPY_BYTES = 1 << 20,
    /* Linux counts a RAT of buffer type as 64 texels at least, so this much must follow one. */
    STREAM_POOL_TAIL_BYTES = 64 * 16,
};

typedef struct {
    const AmdilChip *chip;
    uint32_t engines; /* Shader engines. */
    /* It is a virtual card in this process: no other program leaves state there, and it reports
     * what would hang a real one. */
    bool is_private;
} StreamTarget;

typedef struct {
    StreamTarget target;
    uint32_t count;
    bool is_settled; /* Nothing is running, and no cache holds anything. */
    uint32_t words[STREAM_WORDS];
} Stream;

/* Some bytes of a buffer, which is known by its place in the submission's list. */
typedef struct {
    uint32_t buffer, offset, size;
} Region;

/* The `data` of each image that the dispatch binds points to a Region too. */
typedef struct {
    Region pool, text, constants, results, scratch;
} DispatchRegions;

/* ---- stream.c ---- */

void amdil_begin_stream(Stream *stream, StreamTarget target);
/* For a dispatch between two time stamps, or for a copy, and then for the end. */
bool amdil_stream_has_room(const Stream *stream);
void amdil_encode_copy(Stream *stream, Region to, Region from);
/* Writes the card's 64-bit clock, once all earlier dispatches have ended. */
void amdil_encode_time_stamp(Stream *stream, Region to);
void amdil_end_stream(Stream *stream);

/* ---- pipeline.c ---- */

/* The least sizes of the return buffer and of the scratch rings. */
uint32_t amdil_results_bytes(uint32_t engines);
uint32_t amdil_scratch_ring_bytes(uint32_t engines, uint32_t item_bytes);

/* Refuses, with nothing written, a dispatch that would reach beyond those two regions, or whose
 * work-group no SIMD can hold. Linux checks neither. The code must have passed the verifier. */
bool amdil_encode_dispatch(Stream *stream, const AmdilDispatch *dispatch,
                           const DispatchRegions *regions, AmdilLaunchError *error);

/* ---- bindings.c ---- */

/* On the card an image's rows lie this far apart, and its slices follow without a gap. */
uint32_t amdil_card_row_pitch(uint32_t width, uint32_t texel_bytes);

#endif
