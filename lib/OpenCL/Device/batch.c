/* Collects copies and dispatches into one submission, with the blocks that they name. */
#include "OpenCL/Device/gpu.h"

#include <sys/param.h>

cl_int make_room(Gpu *gpu, uint32_t staged_bytes) {
    Batch *batch = &gpu->batch;
    /* All of a submission's blocks must be on the card at once. */
    if (!amdil_stream_has_room(&batch->stream) || batch->part_count == MAX_BATCH_PARTS ||
        batch->block_count + AMDIL_MAX_BINDINGS > MAX_BATCH_BLOCKS ||
        batch->staged_bytes + staged_bytes > STAGING_BYTES ||
        batch->listed_bytes > gpu->limits->global_bytes / 4)
        TRY(submit_batch(gpu));
    if (!gpu->staging.size)
        TRY(resize_block(gpu, &gpu->staging, STAGING_BYTES));
    const DeviceLimits *limits = gpu->limits;
    if (!batch->stream.count)
        amdil_begin_stream(&batch->stream,
                           (StreamTarget){limits->chip, limits->shader_engines, !limits->is_card});
    return CL_SUCCESS;
}

Region list_block(Gpu *gpu, Block *block, uint32_t offset, uint32_t size) {
    Batch *batch = &gpu->batch;
    if (block->batch != batch->number) {
        block->batch = batch->number;
        block->index = batch->block_count++;
        batch->blocks[block->index] = block;
        batch->listed_bytes += block == &gpu->pool ? 0 : block->size;
    }
    return (Region){block->index, offset, size};
}

void *stage(Gpu *gpu, uint32_t size, Region *region) {
    *region = list_block(gpu, &gpu->staging, gpu->batch.staged_bytes, size);
    gpu->batch.staged_bytes += roundup(size, STREAM_ALIGNMENT);
    return (char *)gpu->staging.data + region->offset;
}

static void end_part(const Gpu *gpu, const Part *part, cl_int status) {
    DeviceOutcome *outcome = part->outcome;
    if (status != CL_SUCCESS) {
        outcome->status = status;
        outcome->fault = gpu->message;
    } else if (gpu->limits->is_card) {
        uint64_t start = card_nanoseconds(gpu->limits, part->stamps[0]);
        outcome->started_at = outcome->started_at ? outcome->started_at : start;
        outcome->ended_at = card_nanoseconds(gpu->limits, part->stamps[1]);
        note_pace(part, outcome->ended_at - start);
    }
}

cl_int submit_batch(Gpu *gpu) {
    Batch *batch = &gpu->batch;
    if (!batch->block_count)
        return CL_SUCCESS;
    amdil_end_stream(&batch->stream);
    Loss loss = LOST_NOTHING;
    cl_int status = gpu->backend->submit(gpu, &loss);
    if (loss)
        lose_memory(gpu, loss);
    for (uint32_t i = 0; i < batch->part_count; i++)
        end_part(gpu, &batch->parts[i], status);
    batch->number++;
    batch->stream.count = batch->block_count = batch->part_count = batch->staged_bytes = 0;
    batch->listed_bytes = batch->expected_ns = 0;
    return status;
}

size_t device_waiting_launches(Gpu *gpu) {
    return gpu->limits->is_card ? gpu->batch.part_count : 0;
}

void device_finish(Gpu *gpu) {
    if (!device_waiting_launches(gpu))
        return;
    pthread_mutex_lock(&gpu->command_lock);
    submit_batch(gpu);
    pthread_mutex_unlock(&gpu->command_lock);
}
