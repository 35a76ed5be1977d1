/* All that the driver asks of a GPU. simulated_device.c implements it, and no other file knows of
 * the simulator. Memory objects live in host memory; a launch names those that it uses. */
#ifndef AMDIL_DRIVER_DEVICE_H
#define AMDIL_DRIVER_DEVICE_H

#include "amdil/kernel.h"
#include "opencl.h"

#include <stdbool.h>

enum {
    DEVICE_MESSAGE_BYTES = 512,
    DEVICE_BUFFER_ALIGNMENT = 256,
    DEVICE_MAX_IMAGE_SIDE = 16384,
    DEVICE_MAX_IMAGE_DEPTH = 2048, /* And layer count. */
    DEVICE_MAX_IMAGE_BUFFER_TEXELS = 1 << 27,
    DEVICE_PRINTF_BYTES = 1 << 20,
};

typedef struct {
    char text[DEVICE_MESSAGE_BYTES];
} DeviceMessage;

typedef struct {
    char name[64];
    const char *cpu; /* As for -mcpu. */
    uint32_t compute_units;
    uint32_t wavefront_size;
    uint32_t clock_mhz;
    uint32_t local_bytes;
    uint64_t global_bytes;
    uint64_t max_allocation_bytes;
    bool has_fma, has_fp64;
} DeviceLimits;

typedef struct {
    void *data;
    AmdilImageType type;
    cl_image_format format;
    size_t width, height, depth; /* The layers of an array are its depth. */
    size_t row_pitch, slice_pitch;
} DeviceImage;

/* The members that count follow from the AmdilArg's kind. */
typedef struct {
    const void *value;
    void *buffer; /* A whole allocation, the same for all its sub-buffers; or null. */
    size_t buffer_bytes, buffer_offset;
    size_t padding_bytes; /* Allocated after the buffer's own. */
    size_t local_bytes;
    uint32_t sampler;
    DeviceImage image;
} DeviceArg;

typedef struct {
    const AmdilKernel *kernel;
    const DeviceArg *args;
    uint32_t work_dim;
    uint32_t global_offset[3], global_size[3], local_size[3];
    uint32_t part; /* Which one to run, of DeviceOutcome.part_count. */
} DeviceLaunch;

typedef struct {
    uint64_t cycles, alu_groups;
    uint32_t gprs, part_count;
    char *output; /* What printf wrote, or null. The caller frees it. */
    size_t output_bytes;
    DeviceMessage fault;
    DeviceMessage warning; /* Empty but for the first launch of a kernel that has one. */
} DeviceOutcome;

typedef struct DeviceCode DeviceCode;

/* False, with the reason, if there is no such GPU or it cannot run OpenCL. */
bool device_describe(const char *cpu, DeviceLimits *limits, DeviceMessage *reason);

/* Zero if OpenCL has no such format. */
size_t device_texel_bytes(cl_image_format format);
bool device_supports_format(cl_image_format format);
/* `color` is four floats or integers, as clEnqueueFillImage takes it. */
void device_pack_texel(cl_image_format format, const void *color, void *texel);

/* Loads one kernel of an object; `upstream` if LLVM's R600 target made it. Null on failure. */
DeviceCode *device_load(const void *object, size_t size, const char *kernel, bool upstream,
                        DeviceMessage *reason);
void device_unload(DeviceCode *code);
uint32_t device_largest_group(const DeviceCode *code, const AmdilKernel *kernel);

/* Returns once the kernel has ended. Several threads may launch at once. */
cl_int device_launch(DeviceCode *code, const DeviceLaunch *launch, DeviceOutcome *outcome);

#endif
