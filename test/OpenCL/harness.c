/* Opens the device, runs a program's tests, and stops at the first that fails. */
#include "harness.h"

#include "virtual.h"

bool is_on_card;
cl_device_id device;
cl_context context;
cl_command_queue queue;
char last_message[1024];
_Thread_local cl_int status;

void expect_equal(long long actual, long long wanted, const char *text, const char *file,
                  int line) {
    if (actual == wanted)
        return;
    fprintf(stderr, "%s:%d: %s is %lld, not %lld\n%s\n", file, line, text, actual, wanted,
            last_message);
    exit(EXIT_FAILURE);
}

cl_program from_source(const char *source) {
    return MAKE(clCreateProgramWithSource, context, 1, &source, NULL);
}

cl_program from_binary(const unsigned char *bytes, size_t size, cl_int *error) {
    return clCreateProgramWithBinary(context, 1, &device, &size, &bytes, NULL, error);
}

cl_kernel build_kernel(const char *source) {
    cl_program program = from_source(source);
    if (clBuildProgram(program, 0, NULL, "-cl-kernel-arg-info", NULL, NULL) != CL_SUCCESS)
        fputs(TEXT_INFO(clGetProgramBuildInfo, program, device, CL_PROGRAM_BUILD_LOG), stderr);
    cl_kernel kernel = MAKE(clCreateKernel, program, "k");
    OK(clReleaseProgram(program));
    return kernel;
}

cl_mem new_buffer(size_t size, const void *data) {
    return MAKE(clCreateBuffer, context, data ? CL_MEM_COPY_HOST_PTR : 0, size, (void *)data);
}

cl_int read_int(cl_mem buffer, size_t index) {
    cl_int value;
    OK(clEnqueueReadBuffer(queue, buffer, CL_TRUE, index * sizeof value, sizeof value, &value,
                           PLAIN));
    return value;
}

void launch(cl_kernel kernel, size_t items) {
    OK(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &items, NULL, PLAIN));
}

cl_int status_of(cl_event event) {
    return INFO(cl_int, clGetEventInfo, event, CL_EVENT_COMMAND_EXECUTION_STATUS);
}

static void note_message(const char *message, const void *details, size_t size, void *user_data) {
    (void)details, (void)size, (void)user_data;
    snprintf(last_message, sizeof last_message, "%s", message);
}

int main(void) {
    const char *kind = getenv("AMDIL_DEVICE");
    is_on_card = kind && strcmp(kind, "radeon") == 0;
    if (is_on_card)
        require_virtual_card();
    cl_platform_id platform;
    OK(clGetPlatformIDs(1, &platform, NULL));
    OK(clGetDeviceIDs(platform, CL_DEVICE_TYPE_GPU, 1, &device, NULL));
    context = MAKE(clCreateContext, NULL, 1, &device, note_message, NULL);
    queue = MAKE(clCreateCommandQueue, context, device, CL_QUEUE_PROFILING_ENABLE);
    run_tests();
    OK(clReleaseCommandQueue(queue));
    /* A card's thread may still be letting go. */
    for (int i = 0;
         i < 10000 && INFO(cl_uint, clGetContextInfo, context, CL_CONTEXT_REFERENCE_COUNT) > 1; i++)
        usleep(1000);
    /* Every object keeps its context alive, so this shows that the driver has let them all go. */
    EQUAL(INFO(cl_uint, clGetContextInfo, context, CL_CONTEXT_REFERENCE_COUNT), 1);
    OK(clReleaseContext(context));
    return EXIT_SUCCESS;
}
