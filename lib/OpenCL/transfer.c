/* The commands that every read, write, copy, fill and map comes down to. They work on the host's
 * bytes. */
#include "memory_object.h"

#include <string.h>

/* The modelled rate of a transfer: that of 16 lanes of PCI Express 2.0. */
enum { BYTES_PER_NANOSECOND = 8 };

typedef struct {
    cl_mem target, source; /* Null for the program's memory. */
    HostUse use;           /* Of the target. */
    Rows to, from;
    size_t size[3];
    char pattern[sizeof(cl_long16)];
    size_t pattern_size;
} Transfer;

/* Rows are numbered through all the slices. */
static char *row_at(Rows rows, const size_t size[3], size_t row) {
    return rows.start + row % size[1] * rows.row_pitch + row / size[1] * rows.slice_pitch;
}

static cl_ulong transfer_time(const size_t size[3]) {
    return (size[0] * size[1] * size[2] + BYTES_PER_NANOSECOND - 1) / BYTES_PER_NANOSECOND;
}

void copy_rows(Rows to, Rows from, const size_t size[3]) {
    /* A program may read a CL_MEM_USE_HOST_PTR object into its own bytes. */
    for (size_t row = 0; row < size[1] * size[2]; row++)
        memmove(row_at(to, size, row), row_at(from, size, row), size[0]);
}

/* The rows of each block ascend, so one merge finds any two that meet. */
static bool rows_overlap(Rows a, Rows b, const size_t size[3]) {
    size_t count = size[1] * size[2];
    for (size_t i = 0, j = 0; i < count && j < count;) {
        uintptr_t row_a = (uintptr_t)row_at(a, size, i), row_b = (uintptr_t)row_at(b, size, j);
        if (row_a + size[0] <= row_b)
            i++;
        else if (row_b + size[0] <= row_a)
            j++;
        else
            return true;
    }
    return false;
}

static cl_int ready_rows(cl_mem memory, Rows rows, const size_t size[3], HostUse use) {
    if (!memory)
        return CL_SUCCESS;
    size_t count = size[1] * size[2], span = row_at(rows, size, count - 1) - rows.start + size[0];
    if (use == HOST_WILL_REPLACE && span > size[0] * count)
        use = HOST_WILL_CHANGE;
    DeviceMessage reason;
    cl_int status =
        device_hand_to_host(storage_of(memory)->on_device, rows.start, span, use, &reason);
    if (status != CL_SUCCESS)
        report_error(memory->context, reason.text);
    return status;
}

static cl_int run_handover(void *data, cl_ulong *nanoseconds) {
    const Transfer *transfer = data;
    *nanoseconds = 0;
    TRY(ready_rows(transfer->source, transfer->from, transfer->size, HOST_WILL_READ));
    return ready_rows(transfer->target, transfer->to, transfer->size, transfer->use);
}

static cl_int run_copy(void *data, cl_ulong *nanoseconds) {
    const Transfer *copy = data;
    TRY(run_handover(data, nanoseconds));
    copy_rows(copy->to, copy->from, copy->size);
    *nanoseconds = transfer_time(copy->size);
    return CL_SUCCESS;
}

static cl_int run_fill(void *data, cl_ulong *nanoseconds) {
    const Transfer *fill = data;
    TRY(run_handover(data, nanoseconds));
    char *first = fill->to.start;
    size_t width = fill->size[0];
    memcpy(first, fill->pattern, fill->pattern_size);
    for (size_t done = fill->pattern_size; done < width; done *= 2)
        memcpy(first + done, first, done < width - done ? done : width - done);
    copy_rows(fill->to, (Rows){.start = first}, fill->size);
    *nanoseconds = transfer_time(fill->size);
    return CL_SUCCESS;
}

static cl_int enqueue_transfer(const Request *request, cl_int (*run)(void *, cl_ulong *),
                               Transfer transfer, const size_t size[3]) {
    void *used[] = {transfer.target, transfer.source};
    memcpy(transfer.size, size, sizeof transfer.size);
    return enqueue(request, (Work){run, duplicate(&transfer, sizeof transfer), used, 2, NULL});
}

cl_int enqueue_copy(const Request *request, cl_mem target, Rows to, cl_mem source, Rows from,
                    const size_t size[3]) {
    if (target && source && rows_overlap(to, from, size))
        return CL_MEM_COPY_OVERLAP;
    return enqueue_transfer(request, run_copy,
                            (Transfer){target, source, HOST_WILL_REPLACE, .to = to, .from = from},
                            size);
}

cl_int enqueue_handover(const Request *request, cl_mem memory, Rows rows, const size_t size[3],
                        HostUse use) {
    return enqueue_transfer(request, run_handover, (Transfer){memory, NULL, use, .to = rows}, size);
}

cl_int enqueue_fill(const Request *request, cl_mem target, Rows to, const size_t size[3],
                    const void *pattern, size_t pattern_size) {
    Transfer fill = {target, NULL, HOST_WILL_REPLACE, to, .pattern_size = pattern_size};
    memcpy(fill.pattern, pattern, pattern_size);
    return enqueue_transfer(request, run_fill, fill, size);
}
