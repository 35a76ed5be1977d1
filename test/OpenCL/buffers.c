/* Buffers: flags, sub-buffers, rectangles, fills, maps and lifetimes. */
#include "harness.h"

#include <stdint.h>

static void expect_bytes(cl_mem buffer, const char *wanted) {
    char bytes[64] = "";
    OK(clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, strlen(wanted), bytes, PLAIN));
    EQUAL(strcmp(bytes, wanted), 0);
}

static void rectangles_and_fills(void) {
    cl_mem buffer = new_buffer(16, "abcdefghijklmnop");
    char host[] = "......";
    OK(clEnqueueReadBufferRect(queue, buffer, CL_TRUE, XYZ(1, 1), XYZ(1), XYZ(2, 1, 2), 4, 8, 0, 3,
                               host, PLAIN));
    EQUAL(strcmp(host, ".fg.no"), 0);
    /* Two columns of one buffer interleave without overlapping. */
    OK(clEnqueueCopyBufferRect(queue, buffer, buffer, XYZ(0), XYZ(2), XYZ(2, 4, 1), 4, 0, 4, 0,
                               PLAIN));
    expect_bytes(buffer, "ababefefijijmnmn");
    EQUAL(clEnqueueCopyBufferRect(queue, buffer, buffer, XYZ(0), XYZ(3), XYZ(2, 2, 1), 4, 0, 4, 0,
                                  PLAIN),
          CL_MEM_COPY_OVERLAP);
    OK(clEnqueueWriteBufferRect(queue, buffer, CL_TRUE, XYZ(3), XYZ(0), XYZ(1, 2, 1), 4, 0, 0, 0,
                                "XY", PLAIN));
    OK(clEnqueueFillBuffer(queue, buffer, "12", 2, 8, 6, PLAIN));
    expect_bytes(buffer, "abaXefeY121212mn");

    EQUAL(clEnqueueReadBuffer(queue, buffer, CL_TRUE, 15, 2, host, PLAIN), CL_INVALID_VALUE);
    EQUAL(clEnqueueReadBuffer(queue, buffer, CL_TRUE, SIZE_MAX, 2, host, PLAIN), CL_INVALID_VALUE);
    EQUAL(clEnqueueReadBufferRect(queue, buffer, CL_TRUE, XYZ(0, SIZE_MAX / 4 + 1), XYZ(0),
                                  XYZ(1, 1, 1), 4, 0, 0, 0, host, PLAIN),
          CL_INVALID_VALUE);
    EQUAL(clEnqueueCopyBufferRect(queue, buffer, buffer, XYZ(0), XYZ(2), XYZ(1, 1, 2), 4, 5, 4, 5,
                                  PLAIN),
          CL_INVALID_VALUE);
    EQUAL(clEnqueueFillBuffer(queue, buffer, "123", 3, 0, 6, PLAIN), CL_INVALID_VALUE);
    OK(clReleaseMemObject(buffer));
}

static cl_mem part_of(cl_mem parent, cl_mem_flags flags, size_t origin, size_t size,
                      cl_int *error) {
    return clCreateSubBuffer(parent, flags, CL_BUFFER_CREATE_TYPE_REGION,
                             &(cl_buffer_region){origin, size}, error);
}

static void sub_buffers_share_bytes_and_narrow_access(void) {
    cl_mem parent =
        MAKE(clCreateBuffer, context, CL_MEM_READ_ONLY | CL_MEM_HOST_READ_ONLY, 1024, NULL);
    REFUSED(CL_MISALIGNED_SUB_BUFFER_OFFSET, part_of, parent, 0, 4, 4);
    REFUSED(CL_INVALID_VALUE, part_of, parent, 0, 768, 257);
    REFUSED(CL_INVALID_VALUE, part_of, parent, CL_MEM_READ_WRITE, 0, 4);
    cl_mem part = MAKE(part_of, parent, 0, 768, 256);
    REFUSED(CL_INVALID_MEM_OBJECT, part_of, part, 0, 0, 4);
    EQUAL(clEnqueueWriteBuffer(queue, part, CL_TRUE, 0, 1, "x", PLAIN), CL_INVALID_OPERATION);
    EQUAL(clEnqueueCopyBuffer(queue, parent, part, 765, 0, 4, PLAIN), CL_MEM_COPY_OVERLAP);
    OK(clEnqueueFillBuffer(queue, parent, &(cl_int){7}, 4, 772, 4, PLAIN));
    OK(clReleaseMemObject(parent));
    EQUAL(read_int(part, 1), 7);
    OK(clReleaseMemObject(part));
}

static void maps_point_into_the_host_bytes(void) {
    char bytes[] = "abcd";
    cl_mem buffer = MAKE(clCreateBuffer, context, CL_MEM_USE_HOST_PTR, 4, bytes);
    char *mapped = MAKE(clEnqueueMapBuffer, queue, buffer, CL_TRUE, CL_MAP_WRITE, 2, 2, PLAIN);
    TRUE(mapped == bytes + 2);
    EQUAL(INFO(cl_uint, clGetMemObjectInfo, buffer, CL_MEM_MAP_COUNT), 1);
    REFUSED(CL_INVALID_OPERATION, clEnqueueMapBuffer, queue, buffer, CL_TRUE, CL_MAP_WRITE, 1, 2,
            PLAIN);
    char *beside = MAKE(clEnqueueMapBuffer, queue, buffer, CL_TRUE, CL_MAP_WRITE, 1, 1, PLAIN);
    OK(clEnqueueUnmapMemObject(queue, buffer, beside, PLAIN));
    *mapped = 'X';
    EQUAL(clEnqueueUnmapMemObject(queue, buffer, bytes, PLAIN), CL_INVALID_VALUE);
    OK(clEnqueueUnmapMemObject(queue, buffer, mapped, PLAIN));
    EQUAL(clEnqueueUnmapMemObject(queue, buffer, mapped, PLAIN), CL_INVALID_VALUE);
    expect_bytes(buffer, "abXd");
    OK(clReleaseMemObject(buffer));
}

static void *map_to_write(cl_mem buffer, size_t offset, size_t size, cl_int *error) {
    return clEnqueueMapBuffer(queue, buffer, CL_TRUE, CL_MAP_WRITE, offset, size, PLAIN, error);
}

static void maps_overlap_through_parts_and_images(void) {
    cl_mem whole = new_buffer(512, NULL), part = MAKE(part_of, whole, 0, 256, 256);
    cl_image_desc desc = {
        .image_type = CL_MEM_OBJECT_IMAGE1D_BUFFER, .image_width = 8, .buffer = part};
    cl_mem image = MAKE(clCreateImage, context, 0, &(cl_image_format){CL_R, CL_FLOAT}, &desc, NULL);
    void *texel = MAKE(clEnqueueMapImage, queue, image, CL_TRUE, CL_MAP_WRITE, XYZ(2), XYZ(1, 1, 1),
                       &(size_t){0}, NULL, PLAIN);
    REFUSED(CL_INVALID_OPERATION, map_to_write, part, 11, 1);
    REFUSED(CL_INVALID_OPERATION, map_to_write, whole, 0, 265);
    MAKE(map_to_write, whole, 0, 264);
    REFUSED(CL_INVALID_OPERATION, map_to_write, part, 7, 1);
    EQUAL(clEnqueueUnmapMemObject(queue, whole, texel, PLAIN), CL_INVALID_VALUE);
    EQUAL(clEnqueueUnmapMemObject(queue, whole, NULL, PLAIN), CL_INVALID_VALUE);
    EQUAL(INFO(cl_uint, clGetMemObjectInfo, whole, CL_MEM_MAP_COUNT), 1);
    OK(clReleaseMemObject(image)); /* Its mapping goes with it. */
    MAKE(map_to_write, part, 8, 4);
    OK(clReleaseMemObject(whole));
    OK(clReleaseMemObject(part));
}

static char destructor_calls[4];

static void append_letter(cl_mem buffer, void *letter) {
    (void)buffer;
    strncat(destructor_calls, letter, 1);
}

static void commands_keep_their_buffers(void) {
    cl_mem buffer = new_buffer(4, "abc");
    cl_event gate = MAKE(clCreateUserEvent, context);
    char host[4];
    OK(clSetMemObjectDestructorCallback(buffer, append_letter, "1"));
    OK(clSetMemObjectDestructorCallback(buffer, append_letter, "2"));
    OK(clEnqueueReadBuffer(queue, buffer, CL_FALSE, 0, 4, host, 1, &gate, NULL));
    OK(clReleaseMemObject(buffer));
    EQUAL(strcmp(destructor_calls, ""), 0);
    OK(clSetUserEventStatus(gate, CL_COMPLETE));
    OK(clFinish(queue));
    EQUAL(strcmp(host, "abc"), 0);
    EQUAL(strcmp(destructor_calls, "21"), 0);
    OK(clReleaseEvent(gate));
}

static void size_limit(void) {
    size_t limit = INFO(cl_ulong, clGetDeviceInfo, device, CL_DEVICE_MAX_MEM_ALLOC_SIZE);
    OK(clReleaseMemObject(new_buffer(limit, NULL)));
    REFUSED(CL_INVALID_BUFFER_SIZE, clCreateBuffer, context, 0, limit + 1, NULL);
}

void run_tests(void) {
    rectangles_and_fills();
    sub_buffers_share_bytes_and_narrow_access();
    maps_point_into_the_host_bytes();
    maps_overlap_through_parts_and_images();
    commands_keep_their_buffers();
    size_limit();
}
