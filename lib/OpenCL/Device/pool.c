/* Gives memories their places on the device. Code and each image have a block of their own. Buffers
 * share the pool, since a kernel's pointers are offsets into one block.
 *
 * A buffer keeps its place until it is freed, and takes the first gap that fits. When there is
 * none, all go back to the host and the pool starts again, larger if it can be. */
#include "OpenCL/Device/gpu.h"

#include <inttypes.h>
#include <sys/param.h>

enum {
    /* A null pointer, and a valid one less a fetch's 16-bit offset, are in no buffer. */
    FIRST_OFFSET = 1 << 16,
    LEAST_POOL_BYTES = 16 << 20,
    /* In the simulator this follows each buffer, so that an overrun does not hit a neighbour. */
    GUARD_BYTES = 1 << 20,
    ADDRESSABLE_BYTES = INT32_MAX / GUARD_BYTES * GUARD_BYTES,
};

static uint64_t card_bytes(const DeviceMemory *memory) {
    return (uint64_t)memory->row_count * memory->card_pitch;
}

static uint64_t footprint(const DeviceMemory *memory) {
    return card_bytes(memory) + (memory->gpu->limits->is_card ? 0 : GUARD_BYTES);
}

static uint64_t largest_block(const Gpu *gpu) {
    return gpu->limits->is_card ? gpu->limits->global_bytes + LEAST_POOL_BYTES : ADDRESSABLE_BYTES;
}

static cl_int check_size(Gpu *gpu, uint64_t bytes, const char *what) {
    if (bytes <= largest_block(gpu))
        return CL_SUCCESS;
    return device_fail(&gpu->message, CL_MEM_OBJECT_ALLOCATION_FAILURE,
                       "%s would take %" PRIu64 " MiB on the device, and the most is %" PRIu64,
                       what, howmany(bytes, 1 << 20), largest_block(gpu) >> 20);
}

static cl_int place_apart(Gpu *gpu, DeviceMemory *memory) {
    TRY(check_size(gpu, card_bytes(memory), "an image"));
    TRY(resize_block(gpu, &memory->own, card_bytes(memory)));
    memory->block = &memory->own;
    TAILQ_INSERT_TAIL(&gpu->apart, memory, link);
    return CL_SUCCESS;
}

static bool place_in_pool(Gpu *gpu, DeviceMemory *memory) {
    uint64_t offset = FIRST_OFFSET;
    DeviceMemory *next = TAILQ_FIRST(&gpu->pooled);
    for (; next && offset + footprint(memory) > next->offset; next = TAILQ_NEXT(next, link))
        offset = next->offset + footprint(next);
    if (offset + footprint(memory) + STREAM_POOL_TAIL_BYTES > gpu->pool.size)
        return false;
    if (next)
        TAILQ_INSERT_BEFORE(next, memory, link);
    else
        TAILQ_INSERT_TAIL(&gpu->pooled, memory, link);
    memory->block = &gpu->pool;
    memory->offset = offset;
    return true;
}

static bool fill_pool(Gpu *gpu, DeviceMemory *const *memories, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (memories[i] && !memories[i]->block && !place_in_pool(gpu, memories[i]))
            return false;
    return gpu->pool.size;
}

static uint64_t pool_bytes_for(DeviceMemory *const *memories, size_t count) {
    uint64_t bytes = FIRST_OFFSET + STREAM_POOL_TAIL_BYTES;
    for (size_t i = 0; i < count; i++) {
        size_t first = 0;
        while (memories[first] != memories[i])
            first++;
        if (first == i && memories[i] && memories[i]->is_pooled)
            bytes += footprint(memories[i]);
    }
    return bytes;
}

/* There is room afterwards for what was in it too, if the device allows. */
static cl_int restart_pool(Gpu *gpu, uint64_t needed) {
    TRY(check_size(gpu, needed, "its buffers"));
    TRY(submit_batch(gpu));
    uint64_t wanted = needed, size = MAX(gpu->pool.size, LEAST_POOL_BYTES);
    for (DeviceMemory *memory; (memory = TAILQ_FIRST(&gpu->pooled));) {
        wanted += footprint(memory);
        TRY(evict(memory));
    }
    while (size < wanted)
        size *= 2;
    size = MIN(size, largest_block(gpu));
    if (size == gpu->pool.size || resize_block(gpu, &gpu->pool, size) == CL_SUCCESS)
        return CL_SUCCESS;
    return resize_block(gpu, &gpu->pool, needed);
}

cl_int place_memories(Gpu *gpu, DeviceMemory *const *memories, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (memories[i] && !memories[i]->block && !memories[i]->is_pooled)
            TRY(place_apart(gpu, memories[i]));
    while (!fill_pool(gpu, memories, count))
        TRY(restart_pool(gpu, pool_bytes_for(memories, count)));
    return CL_SUCCESS;
}
