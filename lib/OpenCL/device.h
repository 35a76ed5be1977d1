/* All that the rest of the driver asks of a GPU (docs/radeon.md). A card and the simulated device
 * get the same packets; Device/radeon.c and Device/simulated.c are what differs. */
#ifndef AMDIL_DRIVER_DEVICE_H
#define AMDIL_DRIVER_DEVICE_H

#include "Simulator/stats.h"
#include "amdil/launch.h"
#include "opencl.h"

enum {
    DEVICE_MESSAGE_BYTES = 512,
    DEVICE_BUFFER_ALIGNMENT = 256,
    DEVICE_MAX_IMAGE_SIDE = 16384,
    DEVICE_MAX_IMAGE_DEPTH = 2048, /* And layer count. */
    DEVICE_MAX_IMAGE_BUFFER_TEXELS = 1 << 27,
    DEVICE_PRINTF_BYTES = 1 << 20,
    DEVICE_MAX_CARDS = 16,
};

typedef struct {
    char text[DEVICE_MESSAGE_BYTES];
} DeviceMessage;

/* Returns `status`. */
cl_int device_fail(DeviceMessage *message, cl_int status, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

/* ---- Devices ---- */

typedef struct {
    char name[64];
    const AmdilChip *chip;
    uint32_t compute_units, shader_engines, clock_mhz;
    uint64_t global_bytes, max_allocation_bytes;
    bool is_card; /* The rest is only a card's. */
    int file;
    uint32_t timer_khz;
    uint64_t submission_ns; /* How long a submission should take; 0 if launches are never split. */
} DeviceLimits;

/* False, with the reason, if there is no such chip or it cannot run OpenCL. */
bool device_describe_simulated(const char *cpu, DeviceLimits *limits, DeviceMessage *reason);
/* Returns how many it found. `refuse` is told of each that cannot be used, or that there is none.
 */
size_t device_find_cards(DeviceLimits cards[DEVICE_MAX_CARDS], void (*refuse)(const char *reason));

/* One context's use of a device. Any thread may call the functions below, but on a card only one at
 * a time may run commands. */
typedef struct Gpu Gpu;

/* The result needs closing even on failure. */
cl_int device_open(const DeviceLimits *limits, Gpu **result);
void device_close(Gpu *gpu);
/* A card's clock, in nanoseconds. */
uint64_t device_time(const DeviceLimits *card);

/* ---- Memory ---- */

/* Zero if OpenCL has no such format. */
size_t device_texel_bytes(cl_image_format format);
bool device_supports_format(cl_image_format format);
/* `color` is four floats or integers, as clEnqueueFillImage takes it. */
void device_pack_texel(cl_image_format format, const void *color, void *texel);

/* Bytes of the host, with a copy on the device from the first launch that uses them. */
typedef struct DeviceMemory DeviceMemory;

/* Null if memory ran out. A kernel may use the `padding` that follows a buffer. */
DeviceMemory *device_new_buffer(Gpu *gpu, void *data, size_t bytes, size_t padding);
DeviceMemory *device_new_image(Gpu *gpu, const AmdilImage *image);
void device_free_memory(DeviceMemory *memory);

typedef enum { HOST_WILL_READ, HOST_WILL_CHANGE, HOST_WILL_REPLACE } HostUse;

/* Readies some of the host's bytes. It fails if the device has lost what it wrote there. */
cl_int device_hand_to_host(DeviceMemory *memory, const void *start, size_t bytes, HostUse use,
                           DeviceMessage *reason);

/* ---- Kernels ---- */

typedef struct DeviceCode DeviceCode;

/* False, with the reason, if the object must not reach this device. */
bool device_accepts(const DeviceLimits *limits, const void *object, size_t size,
                    DeviceMessage *reason);
/* Loads an object for one of its kernels; `upstream` if LLVM's R600 target made it. Null on
 * failure. */
DeviceCode *device_load(Gpu *gpu, const void *object, size_t size, bool upstream,
                        DeviceMessage *reason);
void device_unload(DeviceCode *code);
uint32_t device_largest_group(const DeviceCode *code, const AmdilKernel *kernel);

typedef struct {
    AmdilArgValue value;  /* Without a pointer or an image's data. */
    DeviceMemory *memory; /* Of a buffer or an image; the same for all that share its bytes. */
    size_t offset, bytes; /* The argument's part of that. */
    bool is_written;
} DeviceArg;

typedef struct {
    DeviceCode *code;
    const AmdilKernel *kernel;
    const DeviceArg *args;
    uint32_t work_dim;
    uint32_t global_offset[3], global_size[3], local_size[3];
} DeviceLaunch;

typedef struct {
    cl_int status;
    DeviceMessage fault;
    char *output; /* What printf wrote, or null. The caller frees it. */
    size_t output_bytes;
    uint64_t started_at, ended_at; /* By a card's clock. */
    /* From the simulator. The warning is empty but for a kernel's first. */
    SimStats modelled;
    DeviceMessage warning;
} DeviceOutcome;

/* A card may keep a short launch waiting, to submit it with the next. Both structures must last,
 * and the outcome is known, once device_finish has returned. */
void device_start(const DeviceLaunch *launch, DeviceOutcome *outcome);
size_t device_waiting_launches(Gpu *gpu);
void device_finish(Gpu *gpu);

#endif
