/* Reading, writing, copying and filling buffers. A plain range is a rectangle of one row. */
#include "memory_object.h"

/* One side of a rectangular transfer, as the API gives it. */
typedef struct {
    cl_mem buffer; /* Null for host memory. */
    const void *host;
    const size_t *origin;
    size_t row_pitch, slice_pitch;
} Side;

/* False on overflow. */
static bool add_offset(Rows rows, size_t x, size_t y, size_t z, size_t *offset) {
    return !__builtin_mul_overflow(y, rows.row_pitch, &y) &&
           !__builtin_mul_overflow(z, rows.slice_pitch, &z) &&
           !__builtin_add_overflow(*offset, x, offset) &&
           !__builtin_add_overflow(*offset, y, offset) &&
           !__builtin_add_overflow(*offset, z, offset);
}

static cl_int locate_side(Side side, const size_t *region, Rows *rows) {
    if (!side.origin || !(side.buffer || side.host))
        return CL_INVALID_VALUE;
    size_t slice_bytes;
    rows->row_pitch = side.row_pitch ? side.row_pitch : region[0];
    if (rows->row_pitch < region[0] ||
        __builtin_mul_overflow(rows->row_pitch, region[1], &slice_bytes))
        return CL_INVALID_VALUE;
    rows->slice_pitch = side.slice_pitch ? side.slice_pitch : slice_bytes;
    size_t offset = 0, span = 0;
    if (rows->slice_pitch < slice_bytes ||
        !add_offset(*rows, side.origin[0], side.origin[1], side.origin[2], &offset) ||
        !add_offset(*rows, region[0], region[1] - 1, region[2] - 1, &span))
        return CL_INVALID_VALUE;
    if (side.buffer)
        TRY(check_range(side.buffer, offset, span));
    rows->start = (side.buffer ? side.buffer->data : (char *)side.host) + offset;
    return CL_SUCCESS;
}

static cl_int transfer(const Request *request, Side to, Side from, const size_t *region) {
    if (!region || !region[0] || !region[1] || !region[2])
        return CL_INVALID_VALUE;
    Rows to_rows, from_rows;
    TRY(locate_side(to, region, &to_rows));
    TRY(locate_side(from, region, &from_rows));
    if (to.buffer && from.buffer &&
        (to_rows.slice_pitch % to_rows.row_pitch || from_rows.slice_pitch % from_rows.row_pitch))
        return CL_INVALID_VALUE;
    if (to.buffer == from.buffer && to_rows.row_pitch != from_rows.row_pitch &&
        to_rows.slice_pitch != from_rows.slice_pitch)
        return CL_INVALID_VALUE;
    return enqueue_copy(request, to.buffer, to_rows, from.buffer, from_rows, region);
}

static const size_t NO_OFFSET[3] = {0, 0, 0};

cl_int clEnqueueReadBuffer(cl_command_queue queue, cl_mem buffer, cl_bool blocking, size_t offset,
                           size_t size, void *ptr, cl_uint num_events, const cl_event *wait_list,
                           cl_event *event) {
    Request request = {queue, CL_COMMAND_READ_BUFFER, num_events, wait_list, event, blocking};
    TRY(check_buffer_use(&request, buffer, HOST_READS));
    return transfer(&request, (Side){.host = ptr, .origin = NO_OFFSET},
                    (Side){.buffer = buffer, .origin = (size_t[3]){offset}},
                    (size_t[3]){size, 1, 1});
}

cl_int clEnqueueWriteBuffer(cl_command_queue queue, cl_mem buffer, cl_bool blocking, size_t offset,
                            size_t size, const void *ptr, cl_uint num_events,
                            const cl_event *wait_list, cl_event *event) {
    Request request = {queue, CL_COMMAND_WRITE_BUFFER, num_events, wait_list, event, blocking};
    TRY(check_buffer_use(&request, buffer, HOST_WRITES));
    return transfer(&request, (Side){.buffer = buffer, .origin = (size_t[3]){offset}},
                    (Side){.host = ptr, .origin = NO_OFFSET}, (size_t[3]){size, 1, 1});
}

cl_int clEnqueueCopyBuffer(cl_command_queue queue, cl_mem src, cl_mem dst, size_t src_offset,
                           size_t dst_offset, size_t size, cl_uint num_events,
                           const cl_event *wait_list, cl_event *event) {
    Request request = {queue, CL_COMMAND_COPY_BUFFER, num_events, wait_list, event, false};
    TRY(check_buffer_use(&request, src, 0));
    TRY(check_buffer_use(&request, dst, 0));
    return transfer(&request, (Side){.buffer = dst, .origin = (size_t[3]){dst_offset}},
                    (Side){.buffer = src, .origin = (size_t[3]){src_offset}},
                    (size_t[3]){size, 1, 1});
}

cl_int clEnqueueReadBufferRect(cl_command_queue queue, cl_mem buffer, cl_bool blocking,
                               const size_t *buffer_origin, const size_t *host_origin,
                               const size_t *region, size_t buffer_row, size_t buffer_slice,
                               size_t host_row, size_t host_slice, void *ptr, cl_uint num_events,
                               const cl_event *wait_list, cl_event *event) {
    Request request = {queue, CL_COMMAND_READ_BUFFER_RECT, num_events, wait_list, event, blocking};
    TRY(check_buffer_use(&request, buffer, HOST_READS));
    return transfer(&request, (Side){NULL, ptr, host_origin, host_row, host_slice},
                    (Side){buffer, NULL, buffer_origin, buffer_row, buffer_slice}, region);
}

cl_int clEnqueueWriteBufferRect(cl_command_queue queue, cl_mem buffer, cl_bool blocking,
                                const size_t *buffer_origin, const size_t *host_origin,
                                const size_t *region, size_t buffer_row, size_t buffer_slice,
                                size_t host_row, size_t host_slice, const void *ptr,
                                cl_uint num_events, const cl_event *wait_list, cl_event *event) {
    Request request = {queue, CL_COMMAND_WRITE_BUFFER_RECT, num_events, wait_list, event, blocking};
    TRY(check_buffer_use(&request, buffer, HOST_WRITES));
    return transfer(&request, (Side){buffer, NULL, buffer_origin, buffer_row, buffer_slice},
                    (Side){NULL, ptr, host_origin, host_row, host_slice}, region);
}

cl_int clEnqueueCopyBufferRect(cl_command_queue queue, cl_mem src, cl_mem dst,
                               const size_t *src_origin, const size_t *dst_origin,
                               const size_t *region, size_t src_row, size_t src_slice,
                               size_t dst_row, size_t dst_slice, cl_uint num_events,
                               const cl_event *wait_list, cl_event *event) {
    Request request = {queue, CL_COMMAND_COPY_BUFFER_RECT, num_events, wait_list, event, false};
    TRY(check_buffer_use(&request, src, 0));
    TRY(check_buffer_use(&request, dst, 0));
    return transfer(&request, (Side){dst, NULL, dst_origin, dst_row, dst_slice},
                    (Side){src, NULL, src_origin, src_row, src_slice}, region);
}

cl_int clEnqueueFillBuffer(cl_command_queue queue, cl_mem buffer, const void *pattern,
                           size_t pattern_size, size_t offset, size_t size, cl_uint num_events,
                           const cl_event *wait_list, cl_event *event) {
    Request request = {queue, CL_COMMAND_FILL_BUFFER, num_events, wait_list, event, false};
    TRY(check_buffer_use(&request, buffer, 0));
    if (!pattern || __builtin_popcountl(pattern_size) != 1 || pattern_size > sizeof(cl_long16) ||
        offset % pattern_size || size % pattern_size || offset > buffer->size)
        return CL_INVALID_VALUE;
    if (!size) /* Unlike an empty copy, an empty fill is no error. */
        return enqueue(&request, (Work){0});
    TRY(check_range(buffer, offset, size));
    return enqueue_fill(&request, buffer, (Rows){.start = buffer->data + offset},
                        (size_t[3]){size, 1, 1}, pattern, pattern_size);
}
