/* Keeps a memory's two copies in step. Each row is sent when a launch needs it and fetched when the
 * host does, so data that only kernels use stays on the device. Rows pass through the staging
 * block, since the host may see only a part of a card's memory, and reads that slowly. */
#include "OpenCL/Device/gpu.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

typedef enum { ROW_ON_HOST, ROW_ON_BOTH, ROW_ON_DEVICE, ROW_LOST } RowState;

typedef struct {
    uint32_t first, end;
} RowRange;

/* ---- Making and freeing ---- */

static DeviceMemory *new_device_memory(DeviceMemory layout, bool is_shared) {
    layout.rows = is_shared ? NULL : calloc(layout.row_count, sizeof *layout.rows);
    DeviceMemory *memory = is_shared || layout.rows ? duplicate(&layout, sizeof layout) : NULL;
    if (!memory)
        free(layout.rows);
    return memory;
}

static DeviceMemory plain_layout(Gpu *gpu, void *data, size_t bytes, size_t padding) {
    const uint32_t unit = DEVICE_BUFFER_ALIGNMENT, count = howmany(bytes, unit);
    return (DeviceMemory){gpu,   data, bytes, padding, count,
                          count, unit, unit,  unit,    .slice_pitch = SIZE_MAX};
}

DeviceMemory *device_new_buffer(Gpu *gpu, void *data, size_t bytes, size_t padding) {
    DeviceMemory layout = plain_layout(gpu, data, bytes, padding);
    layout.is_pooled = true;
    return new_device_memory(layout, !gpu->limits->is_card);
}

DeviceMemory *new_text_memory(Gpu *gpu, const AmdilCode *code) {
    return new_device_memory(plain_layout(gpu, (void *)code->text, code->text_bytes, 0), false);
}

DeviceMemory *device_new_image(Gpu *gpu, const AmdilImage *image) {
    uint32_t texel = device_texel_bytes((cl_image_format){image->format.order, image->format.type});
    size_t slice_pitch = MAX(image->slice_pitch, image->row_pitch * image->height);
    return new_device_memory((DeviceMemory){.gpu = gpu,
                                            .data = image->data,
                                            .bytes = slice_pitch * image->depth,
                                            .row_count = image->height * image->depth,
                                            .rows_per_slice = image->height,
                                            .row_bytes = image->width * texel,
                                            .card_pitch = amdil_card_row_pitch(image->width, texel),
                                            .row_pitch = image->row_pitch,
                                            .slice_pitch = slice_pitch},
                             false);
}

static void give_up_place(DeviceMemory *memory) {
    Gpu *gpu = memory->gpu;
    if (memory->block)
        TAILQ_REMOVE(memory->is_pooled ? &gpu->pooled : &gpu->apart, memory, link);
    memory->block = NULL;
    destroy_block(gpu, &memory->own);
}

void device_free_memory(DeviceMemory *memory) {
    if (!memory)
        return;
    pthread_mutex_lock(&memory->gpu->memory_lock);
    give_up_place(memory);
    pthread_mutex_unlock(&memory->gpu->memory_lock);
    free(memory->rows);
    free(memory);
}

/* ---- Rows ---- */

static size_t row_offset(const DeviceMemory *memory, uint32_t row) {
    return row / memory->rows_per_slice * memory->slice_pitch +
           row % memory->rows_per_slice * memory->row_pitch;
}

static size_t row_length(const DeviceMemory *memory, uint32_t row) {
    return MIN(memory->row_bytes, memory->bytes + memory->padding - row_offset(memory, row));
}

static uint32_t row_holding(const DeviceMemory *memory, size_t offset) {
    return offset / memory->slice_pitch * memory->rows_per_slice +
           MIN(offset % memory->slice_pitch / memory->row_pitch, memory->rows_per_slice - 1);
}

static RowRange rows_holding(const DeviceMemory *memory, size_t offset, size_t bytes) {
    return (RowRange){row_holding(memory, offset), row_holding(memory, offset + bytes - 1) + 1};
}

static void set_rows(DeviceMemory *memory, RowRange range, RowState state) {
    memset(memory->rows + range.first, state, range.end - range.first);
}

static void replace_state(DeviceMemory *memory, RowState old, RowState new) {
    for (uint32_t row = 0; memory->rows && row < memory->row_count; row++)
        memory->rows[row] = memory->rows[row] == old ? new : memory->rows[row];
}

/* The range's end if there is none. */
static uint32_t find_row(const DeviceMemory *memory, RowRange range, RowState state) {
    const uint8_t *found = memchr(memory->rows + range.first, state, range.end - range.first);
    return found ? found - memory->rows : range.end;
}

/* ---- Copies ---- */

static cl_int copy_run(DeviceMemory *memory, RowRange run, bool to_device) {
    Gpu *gpu = memory->gpu;
    uint32_t pitch = memory->card_pitch, size = (run.end - run.first) * pitch;
    TRY(make_room(gpu, size));
    Region staged,
        placed = list_block(gpu, memory->block, memory->offset + run.first * pitch, size);
    char *rows = stage(gpu, size, &staged);
    amdil_encode_copy(&gpu->batch.stream, to_device ? placed : staged, to_device ? staged : placed);
    if (to_device)
        memory->batch = gpu->batch.number;
    else
        TRY(submit_batch(gpu));
    for (uint32_t row = run.first; row < run.end; row++, rows += pitch) {
        char *host = memory->data + row_offset(memory, row);
        memcpy(to_device ? rows : host, to_device ? host : rows, row_length(memory, row));
    }
    set_rows(memory, run, ROW_ON_BOTH);
    return CL_SUCCESS;
}

/* Copies the rows that are in this state to the side that lacks them. */
static cl_int spread_rows(DeviceMemory *memory, RowRange range, RowState state) {
    uint32_t most = STREAM_MAX_COPY_BYTES / memory->card_pitch;
    while ((range.first = find_row(memory, range, state)) < range.end) {
        RowRange run = {range.first, range.first};
        while (run.end < range.end && run.end - run.first < most && memory->rows[run.end] == state)
            run.end++;
        TRY(copy_run(memory, run, state == ROW_ON_HOST));
    }
    return CL_SUCCESS;
}

static cl_int need_rows(DeviceMemory *memory, RowRange range, RowState elsewhere) {
    if (find_row(memory, range, ROW_LOST) < range.end)
        return device_fail(&memory->gpu->message, CL_OUT_OF_RESOURCES,
                           "a memory object's contents were lost when a submission failed");
    return spread_rows(memory, range, elsewhere);
}

/* ---- The host's and the device's turns ---- */

static cl_int hand_to_host(DeviceMemory *memory, size_t offset, size_t bytes, HostUse use) {
    RowRange range = rows_holding(memory, offset, bytes);
    uint32_t last = range.end - 1;
    if (use != HOST_WILL_REPLACE)
        TRY(need_rows(memory, range, ROW_ON_DEVICE));
    /* What is replaced only in part keeps the rest. */
    if (offset > row_offset(memory, range.first))
        TRY(need_rows(memory, (RowRange){range.first, range.first + 1}, ROW_ON_DEVICE));
    if (offset + bytes < MIN(row_offset(memory, last) + memory->row_bytes, memory->bytes))
        TRY(need_rows(memory, (RowRange){last, range.end}, ROW_ON_DEVICE));
    if (use != HOST_WILL_READ)
        set_rows(memory, range, ROW_ON_HOST);
    return CL_SUCCESS;
}

cl_int device_hand_to_host(DeviceMemory *memory, const void *start, size_t bytes, HostUse use,
                           DeviceMessage *reason) {
    Gpu *gpu = memory->gpu;
    if (!memory->rows)
        return CL_SUCCESS;
    pthread_mutex_lock(&gpu->command_lock);
    pthread_mutex_lock(&gpu->memory_lock);
    cl_int status = hand_to_host(memory, (const char *)start - memory->data, bytes, use);
    if (status != CL_SUCCESS)
        *reason = gpu->message;
    pthread_mutex_unlock(&gpu->memory_lock);
    pthread_mutex_unlock(&gpu->command_lock);
    return status;
}

cl_int hand_to_device(DeviceMemory *memory, size_t offset, size_t bytes) {
    return memory->rows ? need_rows(memory, rows_holding(memory, offset, bytes), ROW_ON_HOST)
                        : CL_SUCCESS;
}

void note_write(DeviceMemory *memory, size_t offset, size_t bytes) {
    if (!memory->rows)
        return;
    memory->batch = memory->gpu->batch.number;
    set_rows(memory, rows_holding(memory, offset, bytes), ROW_ON_DEVICE);
}

cl_int evict(DeviceMemory *memory) {
    if (memory->rows)
        TRY(spread_rows(memory, (RowRange){0, memory->row_count}, ROW_ON_DEVICE));
    replace_state(memory, ROW_ON_BOTH, ROW_ON_HOST);
    give_up_place(memory);
    return CL_SUCCESS;
}

static void lose_from(const MemoryList *list, Loss loss) {
    DeviceMemory *memory;
    TAILQ_FOREACH(memory, list, link) {
        if (loss == LOST_ALL || memory->batch == memory->gpu->batch.number) {
            replace_state(memory, ROW_ON_DEVICE, ROW_LOST);
            replace_state(memory, ROW_ON_BOTH, ROW_ON_HOST);
        }
    }
}

void lose_memory(Gpu *gpu, Loss loss) {
    pthread_mutex_lock(&gpu->memory_lock);
    lose_from(&gpu->pooled, loss);
    lose_from(&gpu->apart, loss);
    pthread_mutex_unlock(&gpu->memory_lock);
}
