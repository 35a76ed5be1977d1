/* Reads an object for a driver. */
#include "Launch/code.h"

#include <stdio.h>
#include <stdlib.h>

typedef struct {
    AmdilCode code; /* First, so that a pointer to it is one to the whole. */
    AmdilObject object;
    Arena arena;
} OwnedCode;

bool amdil_refuse_launch(AmdilLaunchError *error, const char *format, ...) {
    va_list args;
    va_start(args, format);
    vsnprintf(error->message, sizeof error->message, format, args);
    va_end(args);
    return false;
}

static bool read_object(OwnedCode *owned, const void *bytes, size_t size, AmdilLaunchError *error) {
    if (setjmp(owned->arena.on_failure))
        return amdil_refuse_launch(error, "out of memory");
    AmdilObject *object = &owned->object;
    const char *problem = amdil_read_elf(&owned->arena, bytes, size, object);
    if (!problem)
        problem = amdil_apply_relocations(&owned->arena, object);
    if (problem)
        return amdil_refuse_launch(error, "%s", problem);
    owned->code = (AmdilCode){object->chip, object->text.items, object->text.count,
                              !object->is_unmarked, object->runs_in_parts};
    return true;
}

const AmdilCode *amdil_read_code(const void *object, size_t size, AmdilLaunchError *error) {
    OwnedCode *owned = calloc(1, sizeof *owned);
    if (!owned) {
        amdil_refuse_launch(error, "out of memory");
        return NULL;
    }
    if (read_object(owned, object, size, error))
        return &owned->code;
    amdil_free_code(&owned->code);
    return NULL;
}

void amdil_free_code(const AmdilCode *code) {
    OwnedCode *owned = (OwnedCode *)code;
    if (owned)
        arena_free(&owned->arena);
    free(owned);
}

const AmdilObject *amdil_code_object(const AmdilCode *code) {
    return &((const OwnedCode *)code)->object;
}

const AmdilEntry *amdil_code_entry(const AmdilCode *code, const char *name,
                                   AmdilLaunchError *error) {
    const AmdilEntry *entry = amdil_find_entry(amdil_code_object(code), name);
    if (!entry)
        amdil_refuse_launch(error, "the object has nothing called '%s'", name);
    return entry;
}

const AmdilKernel *amdil_find_kernel(const AmdilCode *code, const char *name,
                                     AmdilLaunchError *error) {
    const AmdilEntry *entry = amdil_code_entry(code, name, error);
    if (entry && !entry->description)
        amdil_refuse_launch(error, "'%s' has no description", name);
    return entry ? entry->description : NULL;
}

uint32_t amdil_largest_group_size(const AmdilCode *code, const AmdilKernel *kernel) {
    const AmdilObject *object = amdil_code_object(code);
    const AmdilEntry *first = amdil_find_entry(object, kernel->name);
    if (first && first->description && first->description->max_group_size)
        return amdil_largest_group(object, first);
    return kernel->max_group_size ? kernel->max_group_size : AMDIL_MAX_GROUP_SIZE;
}
