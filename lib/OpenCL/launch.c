/* Launching kernels: the checks on a range, the command, and what a launch leaves behind. */
#include "command.h"
#include "kernel.h"
#include "stats.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* One allocation: the arguments are followed by the objects in use, and then by the values. */
typedef struct {
    cl_context context;
    DeviceLaunch launch;
    DeviceOutcome outcome;
    DeviceArg args[];
} LaunchCommand;

static cl_int start_launch(void *data, cl_ulong *nanoseconds) {
    LaunchCommand *command = data;
    device_start(&command->launch, &command->outcome);
    *nanoseconds = 0;
    return CL_SUCCESS;
}

static void record_stats(const LaunchCommand *command) {
    const char *name = command->launch.kernel->name, *path = getenv("AMDIL_STATS");
    if (!path || !*path || append_stats(path, name, &command->outcome.modelled))
        return;
    DeviceMessage message;
    device_fail(&message, 0, "AMDIL_STATS: cannot write %s: %s", path, strerror(errno));
    report_kernel_error(command->context, name, message.text);
}

static cl_int end_launch(void *data, cl_ulong *started_at, cl_ulong *nanoseconds) {
    const LaunchCommand *command = data;
    const DeviceOutcome *outcome = &command->outcome;
    const DeviceLimits *limits = &command->context->device->limits;
    const char *name = command->launch.kernel->name;
    device_finish(command->context->gpu);
    if (outcome->output) {
        fwrite(outcome->output, 1, outcome->output_bytes, stdout);
        fflush(stdout);
        free(outcome->output);
    }
    if (*outcome->warning.text)
        fprintf(stderr, "amdil: warning: kernel '%s': %s\n", name, outcome->warning.text);
    *started_at = outcome->started_at;
    *nanoseconds = limits->is_card ? outcome->ended_at - outcome->started_at
                                   : outcome->modelled.cycles * 1000 / limits->clock_mhz;
    if (outcome->status != CL_SUCCESS)
        report_kernel_error(command->context, name, outcome->fault.text);
    else if (!limits->is_card)
        record_stats(command);
    return outcome->status;
}

static cl_int set_global_range(DeviceLaunch *launch, const size_t *offset, const size_t *size) {
    if (launch->work_dim < 1 || launch->work_dim > 3)
        return CL_INVALID_WORK_DIMENSION;
    if (!size) {
        launch->global_size[0] = 0;
        return CL_SUCCESS;
    }
    for (uint32_t i = 0; i < launch->work_dim; i++) {
        if (size[i] > UINT32_MAX)
            return CL_INVALID_GLOBAL_WORK_SIZE;
        if (offset && offset[i] > UINT32_MAX - size[i])
            return CL_INVALID_GLOBAL_OFFSET;
        launch->global_size[i] = size[i];
        launch->global_offset[i] = offset ? offset[i] : 0;
    }
    return CL_SUCCESS;
}

/* The largest group that divides the range, widest in the first dimension. */
static void choose_local_size(DeviceLaunch *launch) {
    uint32_t room = launch->kernel->max_group_size;
    for (uint32_t i = 0; i < launch->work_dim && room; i++) {
        uint32_t size = room;
        while (launch->global_size[i] % size)
            size--;
        launch->local_size[i] = size;
        room /= size;
    }
}

static cl_int set_local_size(DeviceLaunch *launch, const size_t *size) {
    const uint32_t *required = launch->kernel->required_group_size;
    const size_t implied[3] = {required[0], required[1], required[2]};
    if (!size && !required[0]) {
        choose_local_size(launch);
        return CL_SUCCESS;
    }
    if (!size)
        size = implied;
    uint32_t items = 1;
    for (uint32_t i = 0; i < launch->work_dim; i++) {
        if (!size[i] || launch->global_size[i] % size[i])
            return CL_INVALID_WORK_GROUP_SIZE;
        if (size[i] > AMDIL_MAX_GROUP_SIZE)
            return CL_INVALID_WORK_ITEM_SIZE;
        launch->local_size[i] = size[i];
        items *= size[i];
    }
    bool as_required =
        !required[0] || memcmp(required, launch->local_size, sizeof launch->local_size) == 0;
    return as_required && items <= AMDIL_MAX_GROUP_SIZE ? CL_SUCCESS : CL_INVALID_WORK_GROUP_SIZE;
}

/* The command takes a copy of the arguments, which the program may set again at once. */
static cl_int enqueue_with_arguments(const Request *request, cl_kernel kernel,
                                     LaunchCommand header) {
    uint32_t count = kernel->description.arg_count;
    LaunchCommand *command = malloc(sizeof *command + count * sizeof(DeviceArg) +
                                    (count + 1) * sizeof(void *) + kernel->value_bytes);
    if (!command)
        return CL_OUT_OF_HOST_MEMORY;
    *command = header;
    command->launch.args = command->args;
    void **used = (void **)&command->args[count];
    char *values = memcpy((void *)&used[count + 1], kernel->values, kernel->value_bytes);
    for (uint32_t i = 0; i < count; i++) {
        command->args[i] = kernel->args[i].bound;
        command->args[i].value.value = values + kernel->args[i].value_offset;
        used[i] = kernel->args[i].memory;
    }
    used[count] = kernel;
    return enqueue(request, (Work){start_launch, command, used, count + 1, end_launch});
}

/* Null, with the reason, if the launch is valid but beyond the device. */
static DeviceCode *code_for(cl_kernel kernel, DeviceMessage *reason) {
    if (local_bytes_needed(kernel) > kernel->program->context->device->limits.chip->lds_bytes) {
        strcpy(reason->text, "it needs more local memory than the device has");
        return NULL;
    }
    return load_kernel(kernel->program, kernel->index, reason);
}

static cl_int enqueue_launch(Request request, cl_kernel kernel, cl_uint work_dim,
                             const size_t *offset, const size_t *global, const size_t *local) {
    TRY(check_request(&request));
    if (!is_object(kernel, OBJECT_KERNEL))
        return CL_INVALID_KERNEL;
    cl_context context = kernel->program->context;
    if (context != request.queue->context)
        return CL_INVALID_CONTEXT;
    for (uint32_t i = 0; i < kernel->description.arg_count; i++)
        if (!kernel->args[i].is_set)
            return CL_INVALID_KERNEL_ARGS;

    DeviceLaunch launch = {
        .kernel = &kernel->description,
        .work_dim = work_dim,
        .global_size = {1, 1, 1},
        .local_size = {1, 1, 1},
    };
    TRY(set_global_range(&launch, offset, global));
    if (!launch.global_size[0] || !launch.global_size[1] || !launch.global_size[2])
        return enqueue(&request, (Work){0});
    TRY(set_local_size(&launch, local));
    DeviceMessage reason;
    launch.code = code_for(kernel, &reason);
    if (!launch.code) {
        report_kernel_error(context, kernel->description.name, reason.text);
        return CL_OUT_OF_RESOURCES;
    }
    const uint32_t *size = launch.local_size;
    if (size[0] * size[1] * size[2] > device_largest_group(launch.code, launch.kernel))
        return CL_INVALID_WORK_GROUP_SIZE;
    return enqueue_with_arguments(&request, kernel,
                                  (LaunchCommand){.context = context, .launch = launch});
}

cl_int clEnqueueNDRangeKernel(cl_command_queue queue, cl_kernel kernel, cl_uint work_dim,
                              const size_t *offset, const size_t *global, const size_t *local,
                              cl_uint num_events, const cl_event *wait_list, cl_event *event) {
    Request request = {queue, CL_COMMAND_NDRANGE_KERNEL, num_events, wait_list, event, false};
    return enqueue_launch(request, kernel, work_dim, offset, global, local);
}

cl_int clEnqueueTask(cl_command_queue queue, cl_kernel kernel, cl_uint num_events,
                     const cl_event *wait_list, cl_event *event) {
    Request request = {queue, CL_COMMAND_TASK, num_events, wait_list, event, false};
    const size_t one = 1;
    return enqueue_launch(request, kernel, 1, NULL, &one, &one);
}
