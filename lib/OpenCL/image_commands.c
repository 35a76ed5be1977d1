/* Reading, writing, copying and filling images. */
#include "memory_object.h"

#include <string.h>

static cl_int transfer_with_host(Request request, cl_mem image, const size_t *origin,
                                 const size_t *region, size_t row_pitch, size_t slice_pitch,
                                 const void *ptr) {
    bool reads = request.type == CL_COMMAND_READ_IMAGE;
    Rows texels, host;
    size_t size[3];
    TRY(check_image_use(&request, image, reads ? HOST_READS : HOST_WRITES));
    TRY(locate_in_image(image, origin, region, &texels, size));
    if (!ptr || !locate_host_texels(image, ptr, size, row_pitch, slice_pitch, &host))
        return CL_INVALID_VALUE;
    return reads ? enqueue_copy(&request, NULL, host, image, texels, size)
                 : enqueue_copy(&request, image, texels, NULL, host, size);
}

cl_int clEnqueueReadImage(cl_command_queue queue, cl_mem image, cl_bool blocking,
                          const size_t *origin, const size_t *region, size_t row_pitch,
                          size_t slice_pitch, void *ptr, cl_uint num_events,
                          const cl_event *wait_list, cl_event *event) {
    Request request = {queue, CL_COMMAND_READ_IMAGE, num_events, wait_list, event, blocking};
    return transfer_with_host(request, image, origin, region, row_pitch, slice_pitch, ptr);
}

cl_int clEnqueueWriteImage(cl_command_queue queue, cl_mem image, cl_bool blocking,
                           const size_t *origin, const size_t *region, size_t row_pitch,
                           size_t slice_pitch, const void *ptr, cl_uint num_events,
                           const cl_event *wait_list, cl_event *event) {
    Request request = {queue, CL_COMMAND_WRITE_IMAGE, num_events, wait_list, event, blocking};
    return transfer_with_host(request, image, origin, region, row_pitch, slice_pitch, ptr);
}

static cl_int transfer_with_buffer(Request request, cl_mem image, const size_t *origin,
                                   const size_t *region, cl_mem buffer, size_t offset) {
    Rows texels;
    size_t size[3];
    TRY(check_image_use(&request, image, 0));
    TRY(check_buffer_use(&request, buffer, 0));
    if (image->parent == buffer)
        return CL_INVALID_MEM_OBJECT;
    TRY(locate_in_image(image, origin, region, &texels, size));
    TRY(check_range(buffer, offset, size[0] * size[1] * size[2]));
    Rows bytes = {buffer->data + offset, size[0], size[0] * size[1]};
    return request.type == CL_COMMAND_COPY_IMAGE_TO_BUFFER
               ? enqueue_copy(&request, buffer, bytes, image, texels, size)
               : enqueue_copy(&request, image, texels, buffer, bytes, size);
}

cl_int clEnqueueCopyImageToBuffer(cl_command_queue queue, cl_mem image, cl_mem buffer,
                                  const size_t *origin, const size_t *region, size_t offset,
                                  cl_uint num_events, const cl_event *wait_list, cl_event *event) {
    Request request = {queue, CL_COMMAND_COPY_IMAGE_TO_BUFFER, num_events, wait_list, event, false};
    return transfer_with_buffer(request, image, origin, region, buffer, offset);
}

cl_int clEnqueueCopyBufferToImage(cl_command_queue queue, cl_mem buffer, cl_mem image,
                                  size_t offset, const size_t *origin, const size_t *region,
                                  cl_uint num_events, const cl_event *wait_list, cl_event *event) {
    Request request = {queue, CL_COMMAND_COPY_BUFFER_TO_IMAGE, num_events, wait_list, event, false};
    return transfer_with_buffer(request, image, origin, region, buffer, offset);
}

cl_int clEnqueueCopyImage(cl_command_queue queue, cl_mem src, cl_mem dst, const size_t *src_origin,
                          const size_t *dst_origin, const size_t *region, cl_uint num_events,
                          const cl_event *wait_list, cl_event *event) {
    Request request = {queue, CL_COMMAND_COPY_IMAGE, num_events, wait_list, event, false};
    Rows from, to;
    size_t size[3];
    TRY(check_image_use(&request, src, 0));
    TRY(check_image_use(&request, dst, 0));
    if (memcmp(&src->format, &dst->format, sizeof src->format) != 0)
        return CL_IMAGE_FORMAT_MISMATCH;
    TRY(locate_in_image(src, src_origin, region, &from, size));
    TRY(locate_in_image(dst, dst_origin, region, &to, size));
    return enqueue_copy(&request, dst, to, src, from, size);
}

cl_int clEnqueueFillImage(cl_command_queue queue, cl_mem image, const void *color,
                          const size_t *origin, const size_t *region, cl_uint num_events,
                          const cl_event *wait_list, cl_event *event) {
    Request request = {queue, CL_COMMAND_FILL_IMAGE, num_events, wait_list, event, false};
    Rows texels;
    size_t size[3];
    TRY(check_image_use(&request, image, 0));
    TRY(locate_in_image(image, origin, region, &texels, size));
    if (!color)
        return CL_INVALID_VALUE;
    cl_uint4 texel;
    device_pack_texel(image->format, color, &texel);
    return enqueue_fill(&request, image, texels, size, &texel, image->stride[0]);
}
