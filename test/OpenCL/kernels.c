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

static void a_required_size_needs_no_local_size(void) {
    cl_kernel kernel =
        build_kernel("__attribute__((reqd_work_group_size(2, 3, 1)))"
                     "kernel void k(global int *out) {"
                     "    atomic_add(out, get_num_groups(0) * 100 + get_num_groups(1)); }");
    cl_mem out = new_buffer(4, &(cl_int){0});
    SET_ARG(kernel, 0, out);
    OK(clEnqueueNDRangeKernel(queue, kernel, 2, NULL, XYZ(8, 6), NULL, PLAIN));
    EQUAL(read_int(out, 0), 48 * 402);
    EQUAL(clEnqueueNDRangeKernel(queue, kernel, 2, NULL, XYZ(8, 4), NULL, PLAIN),
          CL_INVALID_WORK_GROUP_SIZE);
    EQUAL(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, XYZ(8), NULL, PLAIN),
          CL_INVALID_WORK_GROUP_SIZE);
    OK(clReleaseMemObject(out));
    OK(clReleaseKernel(kernel));
}

static void descriptions(void) {
    enum {
        CONST = CL_KERNEL_ARG_TYPE_CONST,
        GLOBAL = CL_KERNEL_ARG_ADDRESS_GLOBAL,
        PRIVATE = CL_KERNEL_ARG_ADDRESS_PRIVATE,
        NONE = CL_KERNEL_ARG_ACCESS_NONE
    };
    static const struct {
        const char *type;
        cl_uint qualifiers, address, access;
    } wanted[] = {
        {"uint*", CONST | CL_KERNEL_ARG_TYPE_RESTRICT, GLOBAL, NONE},
        {"float4*", CL_KERNEL_ARG_TYPE_VOLATILE, GLOBAL, NONE},
        {"char*", 0, GLOBAL, NONE},
        {"Pair*", CONST, CL_KERNEL_ARG_ADDRESS_CONSTANT, NONE},
        {"ulong", 0, PRIVATE, NONE},
        {"Pair", 0, PRIVATE, NONE},
        {"image2d_t", 0, GLOBAL, CL_KERNEL_ARG_ACCESS_WRITE_ONLY},
        {"image1d_array_t", 0, GLOBAL, CL_KERNEL_ARG_ACCESS_READ_ONLY},
        {"sampler_t", 0, PRIVATE, NONE},
    };
    cl_kernel kernel = build_kernel(
        "typedef struct { int x, y; } Pair;"
        "__attribute__((reqd_work_group_size(4, 2, 1), vec_type_hint(uchar4)))"
        "kernel void k(const global unsigned int *restrict a, volatile global float4 *b,"
        "    global char *const volatile c, constant Pair *d, const unsigned long e, Pair f,"
        "    write_only image2d_t g, image1d_array_t h, sampler_t i) {}");
    const char *attributes = TEXT_INFO(clGetKernelInfo, kernel, CL_KERNEL_ATTRIBUTES);
    TRUE(strstr(attributes, "reqd_work_group_size(4,2,1)") &&
         strstr(attributes, "vec_type_hint(uchar4)"));
    for (cl_uint i = 0; i < COUNT_OF(wanted); i++) {
        EQUAL(*TEXT_INFO(clGetKernelArgInfo, kernel, i, CL_KERNEL_ARG_NAME), 'a' + i);
        EQUAL(strcmp(TEXT_INFO(clGetKernelArgInfo, kernel, i, CL_KERNEL_ARG_TYPE_NAME),
                     wanted[i].type),
              0);
        EQUAL(INFO(cl_bitfield, clGetKernelArgInfo, kernel, i, CL_KERNEL_ARG_TYPE_QUALIFIER),
              wanted[i].qualifiers);
        EQUAL(INFO(cl_uint, clGetKernelArgInfo, kernel, i, CL_KERNEL_ARG_ADDRESS_QUALIFIER),
              wanted[i].address);
        EQUAL(INFO(cl_uint, clGetKernelArgInfo, kernel, i, CL_KERNEL_ARG_ACCESS_QUALIFIER),
              wanted[i].access);
    }
    OK(clReleaseKernel(kernel));
}

/* A kernel that adds up what each of `count` arguments gives. `term` calls it `a`. */
static cl_kernel summing_kernel(cl_uint count, const char *type, const char *term) {
    static char source[1 << 15];
    char *end = stpcpy(source, "kernel void k(");
    for (cl_uint i = 0; i < count; i++)
        end += sprintf(end, "%s a%u, ", type, i);
    end += sprintf(end, "global int *out) {\n#define TERM(a) %s\n*out = 0", term);
    for (cl_uint i = 0; i < count; i++)
        end += sprintf(end, " + TERM(a%u)", i);
    stpcpy(end, "; }");
    return build_kernel(source);
}

static void advertised_limits_are_reached(void) {
    cl_mem out = new_buffer(4, NULL), one = new_buffer(4, &(cl_int){1});
    cl_mem image = MAKE(clCreateImage2D, context, CL_MEM_COPY_HOST_PTR,
                        &(cl_image_format){CL_R, CL_SIGNED_INT32}, 1, 1, 0, &(cl_int){1});
    const struct {
        cl_uint count;
        const char *type, *term;
        const void *value; /* Of 8 bytes. */
    } cases[] = {
        {INFO(cl_uint, clGetDeviceInfo, device, CL_DEVICE_MAX_READ_IMAGE_ARGS), "image2d_t",
         "read_imagei(a, (int2)0).x", (void *)&image},
        {INFO(cl_uint, clGetDeviceInfo, device, CL_DEVICE_MAX_WRITE_IMAGE_ARGS),
         "write_only image2d_t", "(write_imagei(a, (int2)0, 1), 1)", (void *)&image},
        {INFO(cl_uint, clGetDeviceInfo, device, CL_DEVICE_MAX_CONSTANT_ARGS) - 1, "constant int *",
         "*a", (void *)&one},
        {INFO(size_t, clGetDeviceInfo, device, CL_DEVICE_MAX_PARAMETER_SIZE) / 8 - 1, "long", "a",
         &(cl_long){1}},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        cl_kernel kernel = summing_kernel(cases[i].count, cases[i].type, cases[i].term);
        for (cl_uint arg = 0; arg < cases[i].count; arg++)
            OK(clSetKernelArg(kernel, arg, 8, cases[i].value));
        SET_ARG(kernel, cases[i].count, out);
        launch(kernel, 1);
        EQUAL(read_int(out, 0), cases[i].count);
        OK(clReleaseKernel(kernel));
    }
    OK(clReleaseMemObject(image));
    OK(clReleaseMemObject(one));
    OK(clReleaseMemObject(out));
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
    EQUAL(status_of(event), CL_OUT_OF_RESOURCES); /* Seeing an old fault does not hide it. */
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

/* Their further entry has local memory, through which neighbouring lanes exchange the bytes. */
static void bytes_of_a_large_launch(void) {
    enum { ITEMS = 4096 };
    cl_kernel kernel = build_kernel(
        "kernel void k(global uchar *out) { out[get_global_id(0)] = get_global_id(0); }");
    EQUAL(INFO(cl_ulong, clGetKernelWorkGroupInfo, kernel, device, CL_KERNEL_LOCAL_MEM_SIZE), 0);
    cl_mem out = new_buffer(ITEMS, NULL);
    SET_ARG(kernel, 0, out);
    launch(kernel, ITEMS);
    cl_uchar bytes[ITEMS];
    OK(clEnqueueReadBuffer(queue, out, CL_TRUE, 0, ITEMS, bytes, PLAIN));
    for (size_t i = 0; i < ITEMS; i++)
        EQUAL(bytes[i], i % 256);
    OK(clReleaseMemObject(out));
    OK(clReleaseKernel(kernel));
}

void run_tests(void) {
    arguments_are_copied_at_enqueue();
    sub_buffer_aliases_its_parent();
    local_memory_and_group_limits();
    a_required_size_needs_no_local_size();
    bytes_of_a_large_launch();
    descriptions();
    advertised_limits_are_reached();
    if (is_on_card) /* It notices no fault. */
        return;
    a_fault_fails_its_event_and_nothing_else();
    an_endless_kernel_can_be_stopped();
}
