/* Opening a device for a context, and loading kernels on it. */
#include "OpenCL/Device/gpu.h"

#include "ISA/verify.h"
#include "Launch/code.h"
#include "Support/number.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

cl_int device_fail(DeviceMessage *message, cl_int status, const char *format, ...) {
    va_list args;
    va_start(args, format);
    vsnprintf(message->text, sizeof message->text, format, args);
    va_end(args);
    return status;
}

cl_int read_variable(const char *name, uint64_t largest, uint64_t *number, DeviceMessage *reason) {
    const char *text = getenv(name);
    if (!text || !*text || read_decimal(text, largest, number))
        return CL_SUCCESS;
    return device_fail(reason, CL_INVALID_VALUE, "%s must be a number from 0 to %" PRIu64, name,
                       largest);
}

/* ---- Blocks ---- */

void destroy_block(Gpu *gpu, Block *block) {
    if (block->size)
        gpu->backend->destroy(gpu, block);
    *block = (Block){0};
}

cl_int resize_block(Gpu *gpu, Block *block, uint32_t size) {
    if (block->batch == gpu->batch.number)
        TRY(submit_batch(gpu));
    destroy_block(gpu, block);
    TRY(gpu->backend->create(gpu, block, size));
    block->size = size;
    return CL_SUCCESS;
}

/* ---- Contexts ---- */

cl_int device_open(const DeviceLimits *limits, Gpu **result) {
    Gpu *gpu = *result = calloc(1, sizeof *gpu);
    if (!gpu)
        return CL_OUT_OF_HOST_MEMORY;
    gpu->limits = limits;
    gpu->backend = limits->is_card ? &radeon_backend : &simulated_backend;
    gpu->command_lock = (pthread_mutex_t)PTHREAD_MUTEX_INITIALIZER;
    gpu->memory_lock = (pthread_mutex_t)PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP;
    TAILQ_INIT(&gpu->pooled);
    TAILQ_INIT(&gpu->apart);
    gpu->batch.number = 1;
    return gpu->backend->open(gpu);
}

void device_close(Gpu *gpu) {
    if (!gpu)
        return;
    destroy_block(gpu, &gpu->pool);
    destroy_block(gpu, &gpu->staging);
    destroy_block(gpu, &gpu->results);
    destroy_block(gpu, &gpu->scratch);
    if (gpu->backend->close)
        gpu->backend->close(gpu);
    free(gpu);
}

/* ---- Kernels ---- */

static const char *first_violation(Arena *arena, const AmdilObject *object) {
    if (setjmp(arena->on_failure))
        return "out of memory";
    if (object->is_unmarked)
        return "it is from LLVM's R600 target, or from AMDIL 0.2 or earlier, and a card may run it "
               "wrongly; build it again from source";
    FOR_EACH_ITEM(entry, object->entries) {
        AmdilProgram program = {0};
        const AmdilViolation *violation = amdil_first_refusal(
            amdil_verify_entry(arena, object, entry, &program), AMDIL_PRECAUTION);
        if (violation)
            return violation->message;
    }
    return NULL;
}

/* The simulator checks code as it runs it. */
bool device_accepts(const DeviceLimits *limits, const void *object, size_t size,
                    DeviceMessage *reason) {
    if (!limits->is_card)
        return true;
    Arena arena = {0};
    AmdilLaunchError unread;
    const AmdilCode *code = amdil_read_code(object, size, &unread);
    const char *problem = code ? first_violation(&arena, amdil_code_object(code)) : unread.message;
    if (problem)
        device_fail(reason, 0, "the code is refused for a card: %s", problem);
    arena_free(&arena);
    amdil_free_code(code);
    return !problem;
}

DeviceCode *device_load(Gpu *gpu, const void *object, size_t size, bool upstream,
                        DeviceMessage *reason) {
    AmdilLaunchError error = {"out of memory"};
    DeviceCode *code = calloc(1, sizeof *code);
    if (code) {
        *code = (DeviceCode){gpu, amdil_read_code(object, size, &error), .upstream = upstream};
        code->text = code->code ? new_text_memory(gpu, code->code) : NULL;
        if (code->text)
            return code;
    }
    device_fail(reason, 0, "%s", error.message);
    device_unload(code);
    return NULL;
}

void device_unload(DeviceCode *code) {
    if (code) {
        device_free_memory(code->text);
        amdil_free_code(code->code);
    }
    free(code);
}

uint32_t device_largest_group(const DeviceCode *code, const AmdilKernel *kernel) {
    return amdil_largest_group_size(code->code, kernel);
}
