/* Builds and launches kernels through the OpenCL driver, as any program would. */
#include "probe.h"

#include "OpenCL/binary_header.h"
#include "amdil/isa.h"

#include <libgen.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>
#include <unistd.h>

enum { MAX_CARDS = 16, MAX_IMAGES = 8 };

/* They last as long as the step's process. */
static cl_device_id device;
static cl_context context;
static cl_command_queue queue;

static void check(cl_int status, const char *action) {
    if (status != CL_SUCCESS)
        give_up("OpenCL error %d while %s", status, action);
}

/* ---- Finding it ---- */

void choose_driver(Probe *probe) {
    char program[PATH_MAX] = "";
    if (readlink("/proc/self/exe", program, sizeof program - 1) < 0)
        fail("cannot find the driver: %m");
    const char *path =
        arena_printf(&probe->arena, "%s/../lib/libamdil-opencl.so", dirname(program));
    if (access(path, R_OK))
        fail("cannot read '%s': %m", path);
    setenv("OCL_ICD_VENDORS", path, true);
    setenv("OCL_ICD_PLATFORM_SORT", "none", true);
    unsetenv("AMDIL_CODEGEN");
    unsetenv("AMDIL_BUILD_OPTIONS");
    unsetenv("AMDIL_COSTS");
}

void use_card(const Step *step) {
    setenv("AMDIL_DEVICE", "radeon", true);
    setenv("AMDIL_SUBMISSION_US", step->submission_us ? step->submission_us : "0", true);
}

void use_simulator(Probe *probe) {
    setenv("AMDIL_DEVICE", "simulator", true);
    setenv("AMDIL_CPU", probe->chip->name, true);
    probe->card_number = 0;
}

static void find_device(const Probe *probe) {
    cl_platform_id platforms[MAX_CARDS];
    cl_uint count;
    check(clGetPlatformIDs(MAX_CARDS, platforms, &count), "loading the driver");
    if (probe->card_number >= MIN(count, MAX_CARDS) ||
        clGetDeviceIDs(platforms[probe->card_number], CL_DEVICE_TYPE_GPU, 1, &device, NULL))
        give_up("there is no card %u that the driver can use", probe->card_number);
}

#define ASK(question, answer)                                                                      \
    check(clGetDeviceInfo(device, question, sizeof(answer), &(answer), NULL), "asking the card")

Verdict describe_card(Probe *probe, const Step *step) {
    (void)step;
    char name[64], chip[64] = "", version[64];
    cl_uint simds, megahertz;
    cl_ulong bytes;
    find_device(probe);
    ASK(CL_DEVICE_NAME, name);
    ASK(CL_DRIVER_VERSION, version);
    ASK(CL_DEVICE_MAX_COMPUTE_UNITS, simds);
    ASK(CL_DEVICE_MAX_CLOCK_FREQUENCY, megahertz);
    ASK(CL_DEVICE_GLOBAL_MEM_SIZE, bytes);
    sscanf(name, "AMDIL %63s", chip);
    printf("%s, card %u, %u SIMDs, %u MHz, %u MiB, driver %s\n", chip, probe->card_number, simds,
           megahertz, (unsigned)(bytes >> 20), version);
    return VERDICT_MEASURED;
}

static void open_device(const Probe *probe) {
    cl_int status;
    find_device(probe);
    context = clCreateContext(NULL, 1, &device, NULL, NULL, &status);
    check(status, "opening the card");
    queue = clCreateCommandQueue(context, device, CL_QUEUE_PROFILING_ENABLE, &status);
    check(status, "making a queue");
}

/* ---- Building ---- */

static cl_program assemble(Probe *probe, const char *text, cl_int *status) {
    AmdilIsaResult object = amdil_assemble(
        text, strlen(text), (AmdilIsaOptions){.chip = probe->chip, .file_name = "kernel"});
    if (object.error)
        give_up("%s", object.error);
    BinaryHeader header =
        binary_header(CL_PROGRAM_BINARY_TYPE_EXECUTABLE, probe->chip, object.size, 0, object.data);
    size_t size = sizeof header + object.size;
    unsigned char *binary = arena_alloc(&probe->arena, size, 1);
    memcpy(mempcpy(binary, &header, sizeof header), object.data, object.size);
    return clCreateProgramWithBinary(context, 1, &device, &size, (const unsigned char **)&binary,
                                     NULL, status);
}

cl_kernel build(Probe *probe, Source source) {
    if (!context)
        open_device(probe);
    cl_int status;
    cl_program program = source.is_assembly
                             ? assemble(probe, source.text, &status)
                             : clCreateProgramWithSource(context, 1, &source.text, NULL, &status);
    check(status, "loading the kernel");
    if (clBuildProgram(program, 0, NULL, "-cl-fp32-correctly-rounded-divide-sqrt", NULL, NULL)) {
        char log[BUFSIZ] = "";
        clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_LOG, sizeof log, log, NULL);
        give_up("the kernel does not build: %s", log);
    }
    cl_kernel kernel;
    check(clCreateKernelsInProgram(program, 1, &kernel, NULL), "finding the kernel");
    return kernel;
}

/* ---- Launching ---- */

static cl_mem new_buffer(const void *data, size_t size) {
    cl_int status;
    cl_mem buffer = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, size, (void *)data, &status);
    check(status, "making a buffer");
    return buffer;
}

static size_t image_bytes(const Image *image) {
    return sizeof(uint32_t) * image->size[0] * image->size[1] * image->size[2];
}

static cl_mem new_image(const Image *image, const void *texels) {
    bool is_buffer = image->type == CL_MEM_OBJECT_IMAGE1D_BUFFER;
    cl_image_desc description = {.image_type = image->type,
                                 .image_width = image->size[0],
                                 .image_height = image->size[1],
                                 .image_depth = image->size[2],
                                 .image_array_size = image->size[2],
                                 .buffer = is_buffer ? new_buffer(texels, image_bytes(image)) : 0};
    cl_int status;
    cl_mem made = clCreateImage(context, is_buffer ? 0 : CL_MEM_COPY_HOST_PTR, &image->format,
                                &description, is_buffer ? NULL : (void *)texels, &status);
    check(status, "making an image");
    return made;
}

static cl_event enqueue(cl_kernel kernel, Launch launch, const cl_mem *arguments, unsigned count) {
    size_t line[] = {launch.items, MIN(launch.items, GROUP_ITEMS)};
    size_t box[] = {launch.items / 32, 8, 4};
    bool is_3d = launch.step->group[0];
    for (unsigned i = 0; i < count; i++)
        check(clSetKernelArg(kernel, i, sizeof(cl_mem), &arguments[i]), "setting an argument");
    cl_event event;
    check(clEnqueueNDRangeKernel(queue, kernel, is_3d ? 3 : 1, NULL, is_3d ? box : line,
                                 is_3d ? launch.step->group : line + 1, 0, NULL, &event),
          "launching");
    return event;
}

static uint64_t duration(cl_event event) {
    cl_ulong start, end;
    check(clGetEventProfilingInfo(event, CL_PROFILING_COMMAND_START, sizeof start, &start, NULL) |
              clGetEventProfilingInfo(event, CL_PROFILING_COMMAND_END, sizeof end, &end, NULL),
          "reading the clock");
    return end - start;
}

static void read_output(Launch launch, cl_mem buffer, const cl_mem *images) {
    const Image *image = &launch.step->image;
    size_t origin[3] = {0}, region[] = {image->size[0], image->size[1], image->size[2]};
    if (!image->written)
        check(clEnqueueReadBuffer(queue, buffer, true, 0, launch.out_bytes, launch.out, 0, NULL,
                                  NULL),
              "reading the output");
    for (unsigned i = 0; i < image->written; i++)
        check(clEnqueueReadImage(queue, images[i], true, origin, region, 0, 0,
                                 (char *)launch.out + i * image_bytes(image), 0, NULL, NULL),
              "reading an image");
}

uint64_t launch(cl_kernel kernel, Launch launch) {
    const Image *image = &launch.step->image;
    memset(launch.out, 0, launch.out_bytes);
    cl_mem arguments[2 + MAX_IMAGES] = {new_buffer(launch.out, launch.out_bytes),
                                        new_buffer(launch.in, launch.in_bytes)};
    unsigned count = 2;
    while (count < 2 + image->written)
        arguments[count++] = new_image(image, launch.out);
    if (image->type && !image->written)
        arguments[count++] = new_image(image, image->texels ? image->texels : launch.in);
    cl_event event = enqueue(kernel, launch, arguments, count);
    for (uint32_t i = 1; i < launch.step->launches; i++) {
        memcpy((void *)arguments, (cl_mem[]){arguments[1], arguments[0]}, sizeof(cl_mem[2]));
        event = enqueue(kernel, launch, arguments, count);
    }
    check(clFinish(queue), "running");
    read_output(launch, arguments[0], arguments + 2);
    while (count)
        clReleaseMemObject(arguments[--count]);
    return duration(event);
}
