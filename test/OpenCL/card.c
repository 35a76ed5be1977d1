/* What only a card does: batches, parts, the pool, its clock and its failures. This program stands
 * between the driver and libdrm, to count its requests and to make some fail. Runs in the folder of
 * release 0.2.0's binary. */
#include "harness.h"

#include <errno.h>
#include <radeon_drm.h>
#include <semaphore.h>
#include <stdatomic.h>
#include <sys/ioctl.h>

enum { MIB = 1 << 20 };

static atomic_int submissions, blocks, resets;
static atomic_int creation_error, submission_error;
static atomic_bool resets_next, skips_next, holds_next;
static sem_t gate;

/* NOLINTNEXTLINE(readability-identifier-naming) */
__attribute__((visibility("default"))) int drmIoctl(int file, unsigned long request,
                                                    void *argument) {
    const struct drm_radeon_info *info = argument;
    errno = 0;
    if (request == DRM_IOCTL_RADEON_INFO && info->request == RADEON_INFO_GPU_RESET_COUNTER) {
        *(int *)(uintptr_t)info->value = resets; /* NOLINT(performance-no-int-to-ptr) */
        return 0;
    }
    if (request == DRM_IOCTL_RADEON_GEM_CREATE) {
        blocks++;
        errno = creation_error;
    } else if (request == DRM_IOCTL_RADEON_CS) {
        submissions++;
        if (atomic_exchange(&holds_next, false))
            sem_wait(&gate);
        resets += atomic_exchange(&resets_next, false);
        if (atomic_exchange(&skips_next, false))
            return 0;
        errno = atomic_exchange(&submission_error, 0);
    }
    return errno ? -1 : ioctl(file, request, argument);
}

static cl_kernel increment;

static void add_one(cl_mem buffer) {
    SET_ARG(increment, 0, buffer);
    launch(increment, 1);
}

static void launches_are_asynchronous_and_batched(void) {
    cl_mem count = new_buffer(4, &(cl_int){0});
    add_one(count); /* One that has never been timed goes alone. */
    OK(clFinish(queue));
    cl_event first;
    submissions = 0;
    holds_next = true;
    OK(clEnqueueTask(queue, increment, 0, NULL, &first));
    for (int i = 0; i < 60; i++)
        add_one(count);
    TRUE(status_of(first) > CL_COMPLETE);
    OK(sem_post(&gate));
    OK(clFinish(queue));
    TRUE(submissions <= 6);
    EQUAL(read_int(count, 0), 62);
    OK(clReleaseEvent(first));
    OK(clReleaseMemObject(count));
}

static void buffers_stay_on_the_card(void) {
    cl_mem large = new_buffer(9 * MIB, NULL);
    add_one(large);
    OK(clFinish(queue));
    submissions = 0;
    add_one(large);
    EQUAL(read_int(large, 0), 2);
    EQUAL(read_int(large, 1), 0);
    EQUAL(submissions, 2); /* The launch, and one row back. */

    blocks = 0;
    for (int i = 0; i < 8; i++) {
        cl_mem brief = new_buffer(3 * MIB, NULL);
        add_one(brief);
        EQUAL(read_int(brief, 0), 1);
        OK(clReleaseMemObject(brief));
    }
    EQUAL(blocks, 0);

    cl_mem second = new_buffer(9 * MIB, NULL);
    add_one(large);
    add_one(second);
    add_one(large);
    EQUAL(read_int(large, 0) * 10 + read_int(second, 0), 41);
    EQUAL(blocks, 1); /* The larger pool. */
    OK(clReleaseMemObject(second));
    OK(clReleaseMemObject(large));
}

static void a_map_and_a_kernel_share_a_buffer(void) {
    cl_mem whole = new_buffer(768, NULL), parts[3];
    for (size_t i = 0; i < 3; i++)
        parts[i] = MAKE(clCreateSubBuffer, whole, 0, CL_BUFFER_CREATE_TYPE_REGION,
                        &(cl_buffer_region){256 * i, 8});
    add_one(parts[1]);
    cl_int *middle = MAKE(clEnqueueMapBuffer, queue, parts[1], CL_TRUE, CL_MAP_WRITE, 0, 8, PLAIN);
    middle[0] += 10;
    add_one(parts[0]);
    add_one(parts[2]);
    EQUAL(read_int(parts[0], 0) + read_int(parts[2], 0), 2);
    OK(clEnqueueUnmapMemObject(queue, parts[1], middle, PLAIN));
    add_one(parts[1]);
    OK(clEnqueueWriteBuffer(queue, parts[1], CL_TRUE, 4, 4, &(cl_int){7}, PLAIN));
    EQUAL(read_int(whole, 64) * 100 + read_int(whole, 65), 1207);
    for (size_t i = 0; i < 3; i++)
        OK(clReleaseMemObject(parts[i]));
    OK(clReleaseMemObject(whole));
}

/* Each work-item counts itself if all its work-item functions agree. Returns the submissions. */
static int count_items(const char *group_id, const size_t groups[3]) {
    char source[1024];
    sprintf(source,
            "kernel void k(global int *seen, uint4 groups) {"
            "    size_t index = 0; bool agree = get_work_dim() == 3;"
            "    for (int d = 3; d--;) {"
            "        size_t count = d == 0 ? groups.x : d == 1 ? groups.y : groups.z, id = %s;"
            "        agree &= get_num_groups(d) == count && get_global_offset(d) == 5 + d &&"
            "            get_global_size(d) == 2 * count &&"
            "            get_global_id(d) == 5 + d + 2 * id + get_local_id(d);"
            "        index = index * count + id; }"
            "    atomic_add(seen + index, agree); }",
            group_id);
    cl_kernel kernel = build_kernel(source);
    size_t count = groups[0] * groups[1] * groups[2];
    cl_mem seen = new_buffer(4 * count, NULL);
    cl_uint4 given = {{groups[0], groups[1], groups[2]}};
    SET_ARG(kernel, 0, seen);
    SET_ARG(kernel, 1, given);
    submissions = 0;
    OK(clEnqueueNDRangeKernel(queue, kernel, 3, XYZ(5, 6, 7),
                              XYZ(2 * groups[0], 2 * groups[1], 2 * groups[2]), XYZ(2, 2, 2),
                              PLAIN));
    OK(clFinish(queue));
    int parts = submissions;
    cl_int *counts =
        MAKE(clEnqueueMapBuffer, queue, seen, CL_TRUE, CL_MAP_READ, 0, 4 * count, PLAIN);
    for (size_t i = 0; i < count; i++)
        EQUAL(counts[i], 8);
    OK(clReleaseMemObject(seen));
    OK(clReleaseKernel(kernel));
    return parts;
}

static void long_launches_run_in_parts(void) {
    TRUE(count_items("get_group_id(d)", XYZ(1001, 2, 2)) > 2);
    TRUE(count_items("get_group_id(d)", XYZ(30, 70, 2)) > 2);
    TRUE(count_items("get_group_id(d)", XYZ(5, 7, 120)) > 2);
    EQUAL(count_items("d == 0 ? __builtin_r600_read_tgid_x() : get_group_id(d)", XYZ(1001, 1, 1)),
          1);
}

static cl_ulong time_of(cl_event event, cl_profiling_info which) {
    return INFO(cl_ulong, clGetEventProfilingInfo, event, which);
}

/* The submissions that it takes, each of which should last about AMDIL_SUBMISSION_US. */
static int spin(cl_kernel kernel, cl_int turns, cl_ulong *microseconds) {
    cl_event event;
    SET_ARG(kernel, 1, turns);
    submissions = 0;
    OK(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, XYZ(12000), XYZ(1), 0, NULL, &event));
    OK(clWaitForEvents(1, &event));
    cl_ulong start = time_of(event, CL_PROFILING_COMMAND_START);
    TRUE(time_of(event, CL_PROFILING_COMMAND_QUEUED) <= start);
    *microseconds = (time_of(event, CL_PROFILING_COMMAND_END) - start) / 1000;
    OK(clReleaseEvent(event));
    return submissions;
}

static void parts_are_sized_from_measured_time(void) {
    cl_kernel kernel =
        build_kernel("kernel void k(global uint *out, int turns) { uint x = get_global_id(0);"
                     "    while (turns--) x = x * x + 1; if (x == 3) *out = x;"
                     "    if (get_group_id(0) % 5000 == 4999 && turns == -1)"
                     "        printf(\"group %d\\n\", (int)get_group_id(0)); }");
    cl_mem out = new_buffer(4, NULL);
    SET_ARG(kernel, 0, out);
    cl_ulong brief, slow, target = strtoul(getenv("AMDIL_SUBMISSION_US"), NULL, 10);
    int first = spin(kernel, 1, &brief);
    TRUE(spin(kernel, 1, &brief) < first);
    cl_ulong parts = spin(kernel, 300, &slow);
    TRUE(brief > 0 && brief < target && slow > 4 * target);
    TRUE(parts >= slow / target && parts <= 2 * slow / target + 4);
    OK(clReleaseMemObject(out));
    OK(clReleaseKernel(kernel));
}

/* A group's work may grow with the grid, as in a sum over all pairs. */
static void another_grid_starts_with_a_small_part(void) {
    cl_kernel kernel = build_kernel("kernel void k(void) {}");
    for (size_t groups = 999; groups <= 1000; groups++) {
        submissions = 0;
        OK(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, XYZ(groups), XYZ(1), PLAIN));
        OK(clFinish(queue));
        EQUAL(submissions, 2);
    }
    OK(clReleaseKernel(kernel));
}

static void expect_failure(cl_int wanted, const char *message) {
    cl_event event;
    OK(clEnqueueTask(queue, increment, 0, NULL, &event));
    EQUAL(clWaitForEvents(1, &event), CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST);
    EQUAL(status_of(event), wanted);
    TRUE(strstr(last_message, message));
    OK(clReleaseEvent(event));
}

/* Lost bytes can be neither read nor used, until they are written again. */
static void expect_loss(cl_mem buffer) {
    EQUAL(clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, 4, &(cl_int){0}, PLAIN),
          CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST);
    SET_ARG(increment, 0, buffer);
    expect_failure(CL_OUT_OF_RESOURCES, "contents were lost");
    OK(clEnqueueWriteBuffer(queue, buffer, CL_TRUE, 0, 4, &(cl_int){20}, PLAIN));
    add_one(buffer);
    EQUAL(read_int(buffer, 0), 21);
}

static void failures_are_reported_and_survived(void) {
    cl_mem used = new_buffer(4, NULL), bystander = new_buffer(4, NULL),
           large = new_buffer(40 * MIB, NULL);
    add_one(bystander);
    OK(clFinish(queue));
    SET_ARG(increment, 0, used);
    submission_error = EINVAL;
    expect_failure(CL_OUT_OF_RESOURCES, "Linux rejected a submission");
    expect_loss(used);
    submission_error = ENOMEM;
    expect_failure(CL_MEM_OBJECT_ALLOCATION_FAILURE, "no room");
    expect_loss(used);
    skips_next = true;
    expect_failure(CL_OUT_OF_RESOURCES, "did not finish");
    expect_loss(used);

    add_one(used); /* A read that fails can be tried again. */
    OK(clFinish(queue));
    submission_error = ENOMEM;
    TRUE(clEnqueueReadBuffer(queue, used, CL_TRUE, 0, 4, &(cl_int){0}, PLAIN));
    EQUAL(read_int(used, 0), 22);

    creation_error = ENOMEM;
    SET_ARG(increment, 0, large);
    expect_failure(CL_MEM_OBJECT_ALLOCATION_FAILURE, "cannot allocate");
    creation_error = 0;
    add_one(bystander);
    EQUAL(read_int(bystander, 0), 2);

    add_one(bystander);
    OK(clFinish(queue));
    SET_ARG(increment, 0, used);
    resets_next = true;
    expect_failure(CL_OUT_OF_RESOURCES, "the GPU was reset");
    expect_loss(used);
    expect_loss(bystander);
    OK(clReleaseMemObject(large));
    OK(clReleaseMemObject(bystander));
    OK(clReleaseMemObject(used));
}

static void a_running_launch_does_not_stop_a_build(void) {
    cl_kernel kernel = build_kernel("kernel void k(void) {}");
    cl_program program = INFO(cl_program, clGetKernelInfo, kernel, CL_KERNEL_PROGRAM);
    OK(clRetainProgram(program));
    launch(kernel, 1 << 18);
    OK(clReleaseKernel(kernel));
    OK(clBuildProgram(program, 0, NULL, NULL, NULL, NULL));
    OK(clReleaseProgram(program));
}

static void an_unmarked_binary_is_refused(void) {
    static unsigned char bytes[1 << 14];
    FILE *file = fopen("executable.bin", "rb");
    TRUE(file);
    size_t size = fread(bytes, 1, sizeof bytes, file);
    OK(fclose(file));
    REFUSED(CL_INVALID_BINARY, from_binary, bytes, size);
    TRUE(strstr(last_message, "build it again from source"));
}

void run_tests(void) {
    OK(sem_init(&gate, false, 0));
    increment = build_kernel("kernel void k(global int *count) { ++*count; }");
    launches_are_asynchronous_and_batched();
    buffers_stay_on_the_card();
    a_map_and_a_kernel_share_a_buffer();
    long_launches_run_in_parts();
    parts_are_sized_from_measured_time();
    another_grid_starts_with_a_small_part();
    failures_are_reported_and_survived();
    a_running_launch_does_not_stop_a_build();
    an_unmarked_binary_is_refused();
    OK(clReleaseKernel(increment));
}
