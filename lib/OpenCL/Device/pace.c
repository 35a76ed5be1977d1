/* Sizes a card's submissions from measured time. The desktop stands still during one, and Linux
 * resets a card that finishes none for 10 seconds.
 *
 * A kernel with new arguments or sizes starts with a small part. Each later one grows towards the
 * time that a submission should take, but only gradually, since the first groups may have had
 * little to do. */
#include "OpenCL/Device/gpu.h"

#include <sys/param.h>
#include <zlib.h>

enum {
    /* No fewer than can run at once: they take no longer, and may wait for each other. */
    LEAST_GROUPS_PER_SIMD = 16,
    GROWTH = 8,
    UNKNOWN_LAUNCHES_PER_BATCH = 8,
};

static const DeviceLimits *limits_of(const Part *part) {
    return part->launch->code->gpu->limits;
}

uint32_t sum_arguments(const DeviceLaunch *launch) {
    uint32_t sum = crc32(0, (const void *)launch->local_size, sizeof launch->local_size);
    sum = crc32(sum, (const void *)launch->global_size, sizeof launch->global_size);
    for (uint32_t i = 0; i < launch->kernel->arg_count; i++) {
        const DeviceArg *arg = &launch->args[i];
        sum = launch->kernel->args[i].kind == AMDIL_ARG_VALUE
                  ? crc32(sum, arg->value.value, launch->kernel->args[i].size)
                  : crc32(sum, (const void *)&arg->bytes, sizeof arg->bytes);
    }
    return sum;
}

uint64_t group_budget(const Part *part) {
    const Pace *pace = &part->launch->code->pace;
    if (!limits_of(part)->submission_ns)
        return UINT64_MAX;
    return MAX(pace->arguments == part->arguments ? pace->budget : 0,
               (uint64_t)LEAST_GROUPS_PER_SIMD * limits_of(part)->compute_units);
}

uint64_t expected_time(const Part *part) {
    const Pace *pace = &part->launch->code->pace;
    uint64_t target = limits_of(part)->submission_ns;
    if (!pace->groups)
        return target;
    double time = (double)pace->nanoseconds * MAX((double)part->groups / (double)pace->groups, 1);
    return MAX((uint64_t)MIN(time, (double)target),
               pace->arguments == part->arguments ? 0 : target / UNKNOWN_LAUNCHES_PER_BATCH);
}

/* A launch's last part may be small, which is no reason to shrink the next. */
void note_pace(const Part *part, uint64_t nanoseconds) {
    Pace *pace = &part->launch->code->pace;
    double growth = (double)limits_of(part)->submission_ns / (double)MAX(nanoseconds, 1);
    uint64_t budget = (uint64_t)((double)part->groups * MIN(growth, GROWTH));
    if (growth >= 1 && pace->arguments == part->arguments)
        budget = MAX(budget, pace->budget);
    *pace = (Pace){part->arguments, part->groups, nanoseconds, budget};
}
