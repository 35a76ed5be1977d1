/* Launching kernels: the checks on a range, the command, and what a launch leaves behind. */
#include "command.h"
#include "kernel.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* One allocation: the arguments are followed by the objects in use, and then by the values. */
typedef struct {
    cl_context context;
    const DeviceCode *code;
    DeviceLaunch launch;
    DeviceArg args[];
} LaunchCommand;

static void write_json_string(FILE *file, const char *text) {
    fputc('"', file);
    for (; *text; text++) {
        if (*text == '"' || *text == '\\' || (unsigned char)*text < ' ')
            fprintf(file, "\\u%04x", *text);
        else
            fputc(*text, file);
    }
    fputc('"', file);
}

/* The line is one write to a file in append mode, so threads and processes can share the file. */
static bool append_stats(const char *path, const char *kernel, const DeviceOutcome *outcome) {
    FILE *file = fopen(path, "ae");
    if (!file)
        return false;
    fputs("{\"kernel\": ", file);
    write_json_string(file, kernel);
    fprintf(file,
            ", \"cycles\": %" PRIu64 ", \"alu_groups\": %" PRIu64 ", \"gprs\": %" PRIu32 "}\n",
            outcome->cycles, outcome->alu_groups, outcome->gprs);
    return fclose(file) == 0;
}

static cl_int run_launch(void *data, cl_ulong *nanoseconds) {
    const LaunchCommand *command = data;
    cl_device_id device = command->context->device;
    const char *name = command->launch.kernel->name;
    const char *stats = getenv("AMDIL_STATS");
    DeviceOutcome outcome;
    cl_int status = device_launch(command->code, &command->launch, &outcome);
    if (outcome.output) {
        fwrite(outcome.output, 1, outcome.output_bytes, stdout);
        fflush(stdout);
        free(outcome.output);
    }
    *nanoseconds = outcome.cycles * 1000 / device->limits.clock_mhz;
    if (status != CL_SUCCESS) {
        report_kernel_error(command->context, name, outcome.fault.text);
    } else if (stats && *stats && !append_stats(stats, name, &outcome)) {
        DeviceMessage message;
        snprintf(message.text, sizeof message.text, "AMDIL_STATS: cannot write %s: %s", stats,
                 strerror(errno));
        report_kernel_error(command->context, name, message.text);
    }
    return status;
}

static cl_int set_global_range(DeviceLaunch *launch, const size_t *offset, const size_t *size) {
    if (launch->work_dim < 1 || launch->work_dim > 3)
        return CL_INVALID_WORK_DIMENSION;
    if (!size)
        return CL_INVALID_GLOBAL_WORK_SIZE;
    for (uint32_t i = 0; i < launch->work_dim; i++) {
        if (!size[i] || size[i] > UINT32_MAX)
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
    if (!size) {
        choose_local_size(launch);
        return required[0] ? CL_INVALID_WORK_GROUP_SIZE : CL_SUCCESS;
    }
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
    return as_required && items <= launch->kernel->max_group_size ? CL_SUCCESS
                                                                  : CL_INVALID_WORK_GROUP_SIZE;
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
        command->args[i].value = values + kernel->args[i].value_offset;
        used[i] = kernel->args[i].memory;
    }
    used[count] = kernel;
    return enqueue(request, (Work){run_launch, command, used, count + 1});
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
    TRY(set_local_size(&launch, local));
    for (cl_uint i = 0; i < work_dim; i++)
        if (launch.global_size[i] / launch.local_size[i] > AMDIL_MAX_GROUP_COUNT)
            return CL_INVALID_GLOBAL_WORK_SIZE;
    DeviceMessage reason = {"it needs more local memory than the device has"};
    const DeviceCode *code = local_bytes_needed(kernel) <= context->device->limits.local_bytes
                                 ? load_kernel(kernel->program, kernel->index, &reason)
                                 : NULL;
    if (!code) {
        report_kernel_error(context, kernel->description.name, reason.text);
        return CL_OUT_OF_RESOURCES;
    }
    return enqueue_with_arguments(&request, kernel, (LaunchCommand){context, code, launch});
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
