/* Runs a launch: brings its memory to the device, and writes a dispatch for each of its parts. */
#include "OpenCL/Device/gpu.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

/* Mesa gives a card no more groups than this in a dimension, so nothing shows that more work. */
enum { CARD_GROUP_COUNT = 65535 };

typedef struct {
    Gpu *gpu;
    Part part;
    AmdilLaunch launch;
    uint32_t *printf_records;
    /* One for each argument. The memories go on with the code and the printf buffer. */
    AmdilArgValue *values;
    Region *images;
    DeviceMemory **memories;
} Run;

/* ---- Memory ---- */

static bool allocate(Run *run) {
    size_t count = run->launch.kernel->arg_count;
    run->launch.args = run->values = calloc(count + 1, sizeof *run->values);
    run->images = calloc(count + 1, sizeof *run->images);
    run->memories = (DeviceMemory **)calloc(count + 2, sizeof *run->memories);
    if (run->launch.kernel->needs & AMDIL_NEEDS_PRINTF) {
        run->printf_records = calloc(DEVICE_PRINTF_BYTES, 1);
        if (!run->printf_records)
            return false;
        amdil_reset_printf(run->printf_records, DEVICE_PRINTF_BYTES);
        run->part.printed =
            device_new_buffer(run->gpu, run->printf_records, DEVICE_PRINTF_BYTES, 0);
    }
    return run->values && run->images && run->memories &&
           !run->printf_records == !run->part.printed;
}

static cl_int bring_memory(Run *run) {
    const DeviceLaunch *launch = run->part.launch;
    DeviceMemory *text = launch->code->text, *printed = run->part.printed;
    size_t count = launch->kernel->arg_count;
    for (size_t i = 0; i < count; i++)
        run->memories[i] = launch->args[i].memory;
    run->memories[count] = text;
    run->memories[count + 1] = printed;
    TRY(place_memories(run->gpu, run->memories, count + 2));
    TRY(hand_to_device(text, 0, text->bytes));
    if (printed) {
        TRY(hand_to_device(printed, 0, printed->bytes));
        run->launch.printf_buffer = printed->offset;
    }
    for (size_t i = 0; i < count; i++) {
        const DeviceArg *arg = &launch->args[i];
        run->values[i] = arg->value;
        run->values[i].image.data = &run->images[i];
        if (arg->memory) {
            TRY(hand_to_device(arg->memory, arg->offset, arg->bytes));
            run->values[i].pointer = arg->memory->offset + arg->offset;
            run->values[i].bytes = arg->bytes;
        }
    }
    return CL_SUCCESS;
}

static Region whole_block(Gpu *gpu, Block *block) {
    return block->size ? list_block(gpu, block, 0, block->size) : (Region){0};
}

static void list_arguments(Run *run) {
    const DeviceLaunch *launch = run->part.launch;
    for (uint32_t i = 0; i < launch->kernel->arg_count; i++) {
        const DeviceArg *arg = &launch->args[i];
        if (arg->memory)
            run->images[i] = list_block(run->gpu, arg->memory->block, run->values[i].pointer, 0);
    }
}

static void note_writes(const Run *run) {
    const DeviceLaunch *launch = run->part.launch;
    pthread_mutex_lock(&run->gpu->memory_lock);
    for (uint32_t i = 0; i < launch->kernel->arg_count; i++)
        if (launch->args[i].memory && launch->args[i].is_written)
            note_write(launch->args[i].memory, launch->args[i].offset, launch->args[i].bytes);
    if (run->part.printed)
        note_write(run->part.printed, 0, DEVICE_PRINTF_BYTES);
    pthread_mutex_unlock(&run->gpu->memory_lock);
}

static cl_int grow_block(Gpu *gpu, Block *block, uint32_t size) {
    return block->size < size ? resize_block(gpu, block, size) : CL_SUCCESS;
}

/* ---- Parts ---- */

static cl_int refused(Run *run, const AmdilLaunchError *error) {
    return device_fail(&run->gpu->message, CL_OUT_OF_RESOURCES, "%s", error->message);
}

static cl_int encode_part(Run *run, const AmdilDispatch *dispatch) {
    Gpu *gpu = run->gpu;
    Stream *stream = &gpu->batch.stream;
    DeviceMemory *text = run->part.launch->code->text;
    DispatchRegions regions = {.pool = whole_block(gpu, &gpu->pool),
                               .text = list_block(gpu, text->block, 0, text->bytes),
                               .results = whole_block(gpu, &gpu->results)};
    if (dispatch->scratch_bytes)
        regions.scratch = whole_block(gpu, &gpu->scratch);
    memcpy(stage(gpu, dispatch->constant_bytes, &regions.constants), dispatch->constants,
           dispatch->constant_bytes);
    list_arguments(run);
    Region stamp;
    run->part.stamps = memset(stage(gpu, sizeof(uint64_t[2]), &stamp), 0xff, sizeof(uint64_t[2]));
    amdil_encode_time_stamp(stream, stamp);
    AmdilLaunchError error;
    if (!amdil_encode_dispatch(stream, dispatch, &regions, &error))
        return refused(run, &error);
    stamp.offset += sizeof(uint64_t);
    amdil_encode_time_stamp(stream, stamp);
    note_writes(run);
    run->part.entry_offset = dispatch->entry_offset;
    gpu->batch.parts[gpu->batch.part_count++] = run->part;
    return CL_SUCCESS;
}

static cl_int add_part(Run *run, void *constants) {
    Gpu *gpu = run->gpu;
    const DeviceLimits *limits = gpu->limits;
    AmdilDispatch dispatch;
    AmdilLaunchError error;
    if (!amdil_prepare_dispatch(&run->launch, constants, &dispatch, &error))
        return refused(run, &error);
    TRY(grow_block(gpu, &gpu->results, amdil_results_bytes(limits->shader_engines)));
    TRY(grow_block(gpu, &gpu->scratch,
                   amdil_scratch_ring_bytes(limits->shader_engines, dispatch.scratch_bytes)));
    uint64_t time = expected_time(&run->part);
    if (!limits->is_card ||
        (gpu->batch.part_count && gpu->batch.expected_ns + time > limits->submission_ns))
        TRY(submit_batch(gpu));
    TRY(make_room(gpu, dispatch.constant_bytes + 2 * STREAM_ALIGNMENT));
    gpu->batch.expected_ns += time;
    return encode_part(run, &dispatch);
}

/* A part is a box, and parts take the groups in their order: some of a row, some whole rows, or
 * some whole slices. Returns how many groups it has. */
static uint64_t size_part(Run *run, const uint32_t total[3]) {
    AmdilLaunch *launch = &run->launch;
    bool may_split = launch->code->runs_in_parts, is_whole = true;
    uint64_t budget = group_budget(&run->part), groups = 1;
    uint32_t most = run->gpu->limits->is_card ? CARD_GROUP_COUNT : AMDIL_MAX_GROUP_COUNT;
    for (unsigned axis = 0; axis < 3; axis++) {
        uint32_t count = total[axis] - launch->first_group[axis];
        if (may_split)
            count = is_whole ? MIN(MIN(count, most), budget / groups) : 1;
        is_whole &= count == total[axis];
        groups *= launch->group_count[axis] = count;
    }
    return groups;
}

static bool move_to_next_part(AmdilLaunch *launch, const uint32_t total[3]) {
    for (unsigned axis = 0; axis < 3; axis++) {
        launch->first_group[axis] += launch->group_count[axis];
        if (launch->first_group[axis] < total[axis])
            return true;
        launch->first_group[axis] = 0;
    }
    return false;
}

/* The last part is left in the batch. */
static cl_int add_parts(Run *run, void *constants) {
    uint32_t total[3];
    for (unsigned axis = 0; axis < 3; axis++)
        total[axis] = run->launch.global_size[axis] / run->launch.local_size[axis];
    for (;;) {
        run->part.groups = size_part(run, total);
        TRY(add_part(run, constants));
        if (!move_to_next_part(&run->launch, total))
            return CL_SUCCESS;
        TRY(submit_batch(run->gpu));
    }
}

/* ---- Launches ---- */

static cl_int add_launch(Run *run, void *constants) {
    Gpu *gpu = run->gpu;
    if (!constants || !allocate(run))
        return device_fail(&gpu->message, CL_OUT_OF_HOST_MEMORY, "out of memory");
    if (gpu->backend->read_settings)
        TRY(gpu->backend->read_settings(gpu));
    pthread_mutex_lock(&gpu->memory_lock);
    cl_int status = bring_memory(run);
    pthread_mutex_unlock(&gpu->memory_lock);
    TRY(status);
    return add_parts(run, constants);
}

/* A kernel that faulted may have printed first. */
static void collect_output(const Run *run) {
    DeviceOutcome *outcome = run->part.outcome;
    DeviceMessage reason = {"out of memory"};
    cl_int status = device_hand_to_host(run->part.printed, run->printf_records, DEVICE_PRINTF_BYTES,
                                        HOST_WILL_READ, &reason);
    if (status == CL_SUCCESS)
        outcome->output = amdil_format_printf(run->launch.kernel, run->printf_records,
                                              DEVICE_PRINTF_BYTES, &outcome->output_bytes);
    if (!outcome->output && outcome->status == CL_SUCCESS) {
        outcome->status = status == CL_SUCCESS ? CL_OUT_OF_HOST_MEMORY : status;
        outcome->fault = reason;
    }
}

void device_start(const DeviceLaunch *launch, DeviceOutcome *outcome) {
    Gpu *gpu = launch->code->gpu;
    Run run = {.gpu = gpu,
               .part = {launch, outcome, .arguments = sum_arguments(launch)},
               .launch = {.code = launch->code->code,
                          .kernel = launch->kernel,
                          .work_dim = launch->work_dim,
                          .upstream = launch->code->upstream}};
    memcpy(run.launch.global_offset, launch->global_offset, sizeof launch->global_offset);
    memcpy(run.launch.global_size, launch->global_size, sizeof launch->global_size);
    memcpy(run.launch.local_size, launch->local_size, sizeof launch->local_size);
    void *constants = malloc(amdil_constant_bytes(launch->kernel));
    *outcome = (DeviceOutcome){0};

    pthread_mutex_lock(&gpu->command_lock);
    cl_int status = add_launch(&run, constants);
    if (status != CL_SUCCESS) {
        outcome->status = status;
        outcome->fault = gpu->message;
    }
    /* The batch must not outlive memory that it names. */
    if (status != CL_SUCCESS || run.part.printed || !gpu->limits->submission_ns)
        submit_batch(gpu);
    pthread_mutex_unlock(&gpu->command_lock);

    if (run.part.printed)
        collect_output(&run);
    device_free_memory(run.part.printed);
    free(run.printf_records);
    free(run.values);
    free(run.images);
    free((void *)run.memories);
    free(constants);
}
