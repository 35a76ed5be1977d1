/* The device interface, on the simulator. */
#include "device.h"

#include "Simulator/simulator.h"
#include "amdil/instructions.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    /* The clock and the memory belong to a board, not to a chip. These are a Radeon HD 5870's. */
    BOARD_CLOCK_MHZ = 850,
    BOARD_MEMORY_BYTES = 1 << 30,
    /* Left unmapped before each buffer, so that an overrun faults and does not hit a neighbour. */
    GUARD_BYTES = 1 << 20,
    MAX_THREADS = 1024,
};

bool device_describe(const char *cpu, DeviceLimits *limits, DeviceMessage *reason) {
    const AmdilChip *chip = amdil_find_chip(cpu);
    if (!chip || chip->family < AMDIL_FAMILY_EVERGREEN) {
        snprintf(reason->text, sizeof reason->text, "'%s' %s", cpu,
                 chip ? "has no RATs, so it cannot run OpenCL" : "is not a known processor");
        return false;
    }
    *limits = (DeviceLimits){
        .cpu = chip->name,
        .compute_units = chip->simd_count,
        .wavefront_size = chip->wave_size,
        .clock_mhz = BOARD_CLOCK_MHZ,
        .local_bytes = chip->lds_bytes,
        .global_bytes = BOARD_MEMORY_BYTES,
        .max_allocation_bytes = BOARD_MEMORY_BYTES / 2,
        .has_fma = chip->has_fma,
        .has_fp64 = chip->has_fp64,
    };
    snprintf(limits->name, sizeof limits->name, "AMDIL %s (simulated)", chip->name);
    return true;
}

static SimFormat sim_format(cl_image_format format) {
    return (SimFormat){format.image_channel_order, format.image_channel_data_type};
}

size_t device_texel_bytes(cl_image_format format) {
    return amdil_sim_texel_bytes(sim_format(format));
}

bool device_supports_format(cl_image_format format) {
    /* The padded orders differ only in their border colour, which belongs to the sampler here. */
    return device_texel_bytes(format) && format.image_channel_order <= CL_LUMINANCE;
}

void device_pack_texel(cl_image_format format, const void *color, void *texel) {
    uint32_t rgba[4];
    memcpy(rgba, color, sizeof rgba);
    amdil_sim_pack_texel(sim_format(format), rgba, texel);
}

struct DeviceCode {
    const AmdilCode *code;
    SimProgram *program;
    bool upstream;
    atomic_flag has_warned;
};

static bool load(DeviceCode *code, const void *object, size_t size, const char *kernel,
                 DeviceMessage *reason) {
    AmdilLaunchError unread;
    SimError unloaded;
    code->code = amdil_read_code(object, size, &unread);
    if (code->code)
        code->program = amdil_sim_load(object, size, kernel, code->upstream, &unloaded);
    if (!code->program)
        snprintf(reason->text, sizeof reason->text, "%s",
                 code->code ? unloaded.message : unread.message);
    return code->program;
}

DeviceCode *device_load(const void *object, size_t size, const char *kernel, bool upstream,
                        DeviceMessage *reason) {
    DeviceCode *code = calloc(1, sizeof *code);
    if (!code) {
        strcpy(reason->text, "out of memory");
        return NULL;
    }
    code->upstream = upstream;
    if (load(code, object, size, kernel, reason))
        return code;
    device_unload(code);
    return NULL;
}

void device_unload(DeviceCode *code) {
    if (code) {
        amdil_free_code(code->code);
        amdil_sim_unload(code->program);
    }
    free(code);
}

uint32_t device_largest_group(const DeviceCode *code, const AmdilKernel *kernel) {
    return amdil_largest_group_size(code->code, kernel);
}

static bool read_variable(const char *name, uint64_t largest, uint64_t *number,
                          DeviceMessage *reason) {
    const char *text = getenv(name);
    if (!text || !*text)
        text = "0";
    char *end;
    errno = 0;
    *number = strtoull(text, &end, 10);
    if (isdigit((unsigned char)*text) && !*end && !errno && *number <= largest)
        return true;
    snprintf(reason->text, sizeof reason->text, "%s must be a number from 0 to %" PRIu64, name,
             largest);
    return false;
}

static bool read_costs(SimCostModel *costs, DeviceMessage *reason) {
    const char *text = getenv("AMDIL_COSTS");
    *costs = amdil_sim_default_costs();
    if (!text || !*text || amdil_sim_set_costs(costs, text))
        return true;
    snprintf(reason->text, sizeof reason->text, "AMDIL_COSTS: '%s' is not a list of costs", text);
    return false;
}

/* These are read at every launch, so that one process can compare settings. */
static bool read_options(SimOptions *options, SimCostModel *costs, DeviceMessage *reason) {
    uint64_t threads, rough, strict;
    if (!read_variable("AMDIL_STEP_LIMIT", UINT64_MAX, &options->step_limit, reason) ||
        !read_variable("AMDIL_THREADS", MAX_THREADS, &threads, reason) ||
        !read_variable("AMDIL_ROUGH", 1, &rough, reason) ||
        !read_variable("AMDIL_STRICT", 1, &strict, reason))
        return false;
    options->threads = threads;
    options->rough = rough;
    options->lenient = !strict;
    options->costs = costs;
    return read_costs(costs, reason);
}

typedef struct {
    SimBuffer *buffers;
    uint32_t count;
    uint64_t end;
    uint64_t exact_bounds; /* Leaves the padding of allocations unmapped. */
} Pool;

/* Where an allocation lies in the pool. Arguments that share one must see each other's writes. */
static uint64_t place_in_pool(Pool *pool, void *data, size_t bytes) {
    for (uint32_t i = 0; i < pool->count; i++) {
        SimBuffer *placed = &pool->buffers[i];
        if (placed->data == data && placed->size == bytes)
            return placed->offset;
    }
    uint64_t offset = (pool->end / GUARD_BYTES + 2) * GUARD_BYTES;
    pool->buffers[pool->count++] = (SimBuffer){.data = data, .offset = offset, .size = bytes};
    pool->end = offset + bytes;
    return offset;
}

static AmdilArgValue arg_value(const DeviceArg *arg, Pool *pool) {
    const DeviceImage *image = &arg->image;
    AmdilArgValue result = {
        .value = arg->value,
        .local_bytes = arg->local_bytes,
        .sampler = arg->sampler,
        .image = {image->data, image->type, sim_format(image->format), image->width, image->height,
                  image->depth, image->row_pitch, image->slice_pitch},
    };
    size_t bytes = arg->buffer_bytes + (pool->exact_bounds ? 0 : arg->padding_bytes);
    if (arg->buffer)
        result.pointer = place_in_pool(pool, arg->buffer, bytes) + arg->buffer_offset;
    return result;
}

/* What a launch allocates. */
typedef struct {
    AmdilArgValue *args;
    Pool pool;
    void *constants;
    uint32_t *printf_records; /* Null if the kernel does not print. */
} LaunchMemory;

static cl_int prepare(const DeviceCode *code, const DeviceLaunch *given, LaunchMemory *memory,
                      AmdilDispatch *dispatch, DeviceMessage *fault) {
    Pool *pool = &memory->pool;
    if (!read_variable("AMDIL_EXACT_BOUNDS", 1, &pool->exact_bounds, fault))
        return CL_INVALID_VALUE;
    AmdilLaunch launch = {.code = code->code,
                          .kernel = given->kernel,
                          .args = memory->args,
                          .work_dim = given->work_dim,
                          .upstream = code->upstream,
                          .in_parts = true,
                          .part = given->part};
    memcpy(launch.global_offset, given->global_offset, sizeof launch.global_offset);
    memcpy(launch.global_size, given->global_size, sizeof launch.global_size);
    memcpy(launch.local_size, given->local_size, sizeof launch.local_size);
    for (uint32_t i = 0; i < given->kernel->arg_count; i++)
        memory->args[i] = arg_value(&given->args[i], pool);
    if (memory->printf_records) {
        amdil_reset_printf(memory->printf_records, DEVICE_PRINTF_BYTES);
        launch.printf_buffer = place_in_pool(pool, memory->printf_records, DEVICE_PRINTF_BYTES);
    }
    if (pool->end > INT32_MAX) {
        strcpy(fault->text, "its buffers take more than the 2 GiB that a kernel can address");
        return CL_MEM_OBJECT_ALLOCATION_FAILURE;
    }
    AmdilLaunchError error;
    if (amdil_prepare_dispatch(&launch, memory->constants, dispatch, &error))
        return CL_SUCCESS;
    snprintf(fault->text, sizeof fault->text, "%s", error.message);
    return CL_OUT_OF_RESOURCES;
}

static cl_int simulate(DeviceCode *code, const DeviceLaunch *launch, LaunchMemory *memory,
                       DeviceOutcome *outcome) {
    AmdilDispatch dispatch;
    cl_int prepared = prepare(code, launch, memory, &dispatch, &outcome->fault);
    if (prepared != CL_SUCCESS)
        return prepared;
    SimLaunch sim_launch = {
        .dispatch = &dispatch, .buffers = memory->pool.buffers, .buffer_count = memory->pool.count};
    SimCostModel costs;
    if (!read_options(&sim_launch.options, &costs, &outcome->fault))
        return CL_INVALID_VALUE;

    SimResult result;
    SimStatus status = amdil_sim_launch(code->program, &sim_launch, &result);
    outcome->cycles = result.stats.cycles;
    outcome->alu_groups = result.stats.alu_groups;
    outcome->gprs = result.stats.gprs;
    outcome->part_count = dispatch.part_count;
    if (*result.first_precaution && !code->upstream && !atomic_flag_test_and_set(&code->has_warned))
        snprintf(outcome->warning.text, sizeof outcome->warning.text, "%s",
                 result.first_precaution);
    if (memory->printf_records) {
        outcome->output = amdil_format_printf(launch->kernel, memory->printf_records,
                                              DEVICE_PRINTF_BYTES, &outcome->output_bytes);
        if (!outcome->output)
            return CL_OUT_OF_HOST_MEMORY;
    }
    if (status == SIM_OK)
        return CL_SUCCESS;
    snprintf(outcome->fault.text, sizeof outcome->fault.text, "%s", result.error.message);
    return status == SIM_OUT_OF_MEMORY ? CL_OUT_OF_HOST_MEMORY : CL_OUT_OF_RESOURCES;
}

cl_int device_launch(DeviceCode *code, const DeviceLaunch *launch, DeviceOutcome *outcome) {
    size_t slots = launch->kernel->arg_count + 1;
    bool prints = launch->kernel->needs & AMDIL_NEEDS_PRINTF;
    LaunchMemory memory = {.args = calloc(slots, sizeof *memory.args),
                           .pool.buffers = calloc(slots, sizeof *memory.pool.buffers),
                           .constants = malloc(amdil_constant_bytes(launch->kernel)),
                           .printf_records = prints ? calloc(DEVICE_PRINTF_BYTES, 1) : NULL};
    *outcome = (DeviceOutcome){.fault = {"out of memory"}};
    bool allocated = memory.args && memory.pool.buffers && memory.constants &&
                     (memory.printf_records || !prints);
    cl_int status = allocated ? simulate(code, launch, &memory, outcome) : CL_OUT_OF_HOST_MEMORY;
    free(memory.args);
    free(memory.pool.buffers);
    free(memory.constants);
    free(memory.printf_records);
    return status;
}
