/* Kernels: arguments, ranges, descriptions and faults. */
#include "harness.h"

static void arguments_are_copied_at_enqueue(void) {
    cl_kernel kernel =
        build_kernel("kernel void k(char a, int3 b, short c, global int *none, global int *out) {"
                     "    out[a] = b.z + c + (none == 0); }");
    cl_mem out = new_buffer(8, NULL);
    cl_event gate = MAKE(clCreateUserEvent, context);
    cl_int3 vector = {{1, 2, 300}};
    cl_short twenty = 20;
    EQUAL(clSetKernelArg(kernel, 1, 12, &vector), CL_INVALID_ARG_SIZE);
    SET_ARG(kernel, 1, vector);
    SET_ARG(kernel, 2, twenty);
    OK(clSetKernelArg(kernel, 3, sizeof(cl_mem), NULL));
    SET_ARG(kernel, 4, out);
    EQUAL(clEnqueueTask(queue, kernel, PLAIN), CL_INVALID_KERNEL_ARGS);
    for (cl_char index = 0; index < 2; index++) {
        SET_ARG(kernel, 0, index);
        OK(clEnqueueTask(queue, kernel, 1, &gate, NULL));
    }
    OK(clReleaseKernel(kernel));
    OK(clSetUserEventStatus(gate, CL_COMPLETE));
    EQUAL(read_int(out, 0), 321);
    EQUAL(read_int(out, 1), 321);
    OK(clReleaseEvent(gate));
    OK(clReleaseMemObject(out));
}

static void sub_buffer_aliases_its_parent(void) {
    cl_kernel kernel = build_kernel("kernel void k(global int *whole, global int *part) {"
                                    "    part[1] = 5; whole[0] = whole[65] + 1; }");
    cl_mem whole = new_buffer(512, NULL);
    cl_mem part = MAKE(clCreateSubBuffer, whole, 0, CL_BUFFER_CREATE_TYPE_REGION,
                       &(cl_buffer_region){256, 8});
    SET_ARG(kernel, 0, whole);
    SET_ARG(kernel, 1, part);
    launch(kernel, 1);
    EQUAL(read_int(whole, 0), 6);
    OK(clReleaseMemObject(part));
    OK(clReleaseMemObject(whole));
    OK(clReleaseKernel(kernel));
}

static void local_memory_and_group_limits(void) {
    cl_kernel kernel =
        build_kernel("kernel void k(local int *given, global int *out) {"
                     "    local int own[256]; int i = get_local_id(0);"
                     "    own[i] = i; given[i] = 1000; barrier(CLK_LOCAL_MEM_FENCE);"
                     "    out[i] = own[255 - i] + given[255 - i] + get_global_offset(0); }");
    size_t room = INFO(cl_ulong, clGetDeviceInfo, device, CL_DEVICE_LOCAL_MEM_SIZE) - 1024;
    const size_t offset = 20000, full = 256, too_many = 257, uneven = 100;
    cl_mem out = new_buffer(1024, NULL);
    SET_ARG(kernel, 1, out);
    OK(clSetKernelArg(kernel, 0, room + 1, NULL));
    EQUAL(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &full, &full, PLAIN), CL_OUT_OF_RESOURCES);
    OK(clSetKernelArg(kernel, 0, room, NULL));
    EQUAL(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &too_many, &too_many, PLAIN),
          CL_INVALID_WORK_ITEM_SIZE);
    EQUAL(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &full, &uneven, PLAIN),
          CL_INVALID_WORK_GROUP_SIZE);
    EQUAL(clEnqueueNDRangeKernel(queue, kernel, 4, NULL, &full, NULL, PLAIN),
          CL_INVALID_WORK_DIMENSION);
    OK(clEnqueueNDRangeKernel(queue, kernel, 1, &offset, &full, &full, PLAIN));
    EQUAL(read_int(out, 5), 21250);
    OK(clReleaseMemObject(out));
    OK(clReleaseKernel(kernel));
}

static void descriptions(void) {
    cl_kernel kernel = build_kernel(
        "__attribute__((reqd_work_group_size(4, 2, 1), vec_type_hint(uchar4)))"
        "kernel void k(const global uint *restrict table, write_only image2d_t picture) {}");
    const char *attributes = TEXT_INFO(clGetKernelInfo, kernel, CL_KERNEL_ATTRIBUTES);
    TRUE(strstr(attributes, "reqd_work_group_size(4,2,1)") &&
         strstr(attributes, "vec_type_hint(uchar4)"));
    EQUAL(strcmp(TEXT_INFO(clGetKernelArgInfo, kernel, 0, CL_KERNEL_ARG_NAME), "table"), 0);
    EQUAL(strcmp(TEXT_INFO(clGetKernelArgInfo, kernel, 0, CL_KERNEL_ARG_TYPE_NAME), "uint*"), 0);
    EQUAL(INFO(cl_bitfield, clGetKernelArgInfo, kernel, 0, CL_KERNEL_ARG_TYPE_QUALIFIER),
          CL_KERNEL_ARG_TYPE_CONST | CL_KERNEL_ARG_TYPE_RESTRICT);
    EQUAL(INFO(cl_uint, clGetKernelArgInfo, kernel, 1, CL_KERNEL_ARG_ACCESS_QUALIFIER),
          CL_KERNEL_ARG_ACCESS_WRITE_ONLY);
    OK(clReleaseKernel(kernel));
}

static void a_fault_fails_its_event_and_nothing_else(void) {
    cl_kernel kernel =
        build_kernel("kernel void k(global int *out) { out[get_global_id(0)] = 9; }");
    cl_mem out = new_buffer(16, NULL);
    cl_event event;
    SET_ARG(kernel, 0, out);
    OK(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &(size_t){65}, NULL, 0, NULL, &event));
    EQUAL(clWaitForEvents(1, &event), CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST);
    EQUAL(status_of(event), CL_OUT_OF_RESOURCES);
    TRUE(strstr(last_message, "kernel 'k': ") && strstr(last_message, "bounds"));
    OK(clFinish(queue));

    launch(kernel, 64); /* Within the allocation's padding. */
    OK(clFinish(queue));
    OK(setenv("AMDIL_EXACT_BOUNDS", "1", true));
    launch(kernel, 5); /* With no event to look at, the next blocking call tells. */
    EQUAL(clFinish(queue), CL_OUT_OF_RESOURCES);
    launch(kernel, 5);
    EQUAL(clEnqueueReadBuffer(queue, out, CL_TRUE, 0, 1, &(char){0}, PLAIN),
          CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST);
    launch(kernel, 4);
    EQUAL(read_int(out, 3), 9);
    OK(clReleaseEvent(event));
    OK(clReleaseMemObject(out));
    OK(clReleaseKernel(kernel));
}

static void an_endless_kernel_can_be_stopped(void) {
    cl_kernel kernel =
        build_kernel("kernel void k(volatile global int *flag) { while (*flag) {} }");
    cl_mem flag = new_buffer(4, &(cl_int){1});
    SET_ARG(kernel, 0, flag);
    OK(setenv("AMDIL_STEP_LIMIT", "10000", true));
    launch(kernel, 1);
    EQUAL(clFinish(queue), CL_OUT_OF_RESOURCES);
    OK(unsetenv("AMDIL_STEP_LIMIT"));
    OK(clReleaseMemObject(flag));
    OK(clReleaseKernel(kernel));
}

void run_tests(void) {
    arguments_are_copied_at_enqueue();
    sub_buffer_aliases_its_parent();
    local_memory_and_group_limits();
    descriptions();
    a_fault_fails_its_event_and_nothing_else();
    an_endless_kernel_can_be_stopped();
}
