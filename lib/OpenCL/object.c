/* Reference counting, and the results of queries. */
#include "object.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void *new_object(size_t size, ObjectKind kind, void *owner, void (*finalize)(void *self)) {
    Object *object = calloc(1, size);
    if (!object)
        return NULL;
    *object = (Object){&dispatch_table, kind, 1, owner, finalize};
    retain(owner);
    return object;
}

bool is_object(const void *handle, ObjectKind kind) {
    const Object *object = handle;
    return object && object->dispatch == &dispatch_table && object->kind == kind;
}

void retain(void *handle) {
    if (handle)
        ((Object *)handle)->references++;
}

void release(void *handle) {
    Object *object = handle;
    while (object && --object->references == 0) {
        Object *owner = object->owner;
        if (object->finalize)
            object->finalize(object);
        explicit_bzero(&object->kind, sizeof object->kind);
        free(object);
        object = owner;
    }
}

bool release_unless_last(void *handle) {
    atomic_uint *references = &((Object *)handle)->references;
    unsigned count = *references;
    while (count > 1 && !atomic_compare_exchange_weak(references, &count, count - 1))
        continue;
    return count > 1;
}

cl_int retain_checked(void *handle, ObjectKind kind, cl_int invalid) {
    if (!is_object(handle, kind))
        return invalid;
    retain(handle);
    return CL_SUCCESS;
}

cl_int release_checked(void *handle, ObjectKind kind, cl_int invalid) {
    if (!is_object(handle, kind))
        return invalid;
    release(handle);
    return CL_SUCCESS;
}

void *created(void *handle, cl_int status, cl_int *errcode) {
    if (errcode)
        *errcode = status;
    if (status == CL_SUCCESS)
        return handle;
    release(handle);
    return NULL;
}

cl_int answer(Query query, const void *data, size_t size) {
    if (query.value && query.size < size)
        return CL_INVALID_VALUE;
    if (query.value && size)
        memcpy(query.value, data, size);
    if (query.size_ret)
        *query.size_ret = size;
    return CL_SUCCESS;
}

cl_int answer_string(Query query, const char *text) {
    return answer(query, text ? text : "", text ? strlen(text) + 1 : 1);
}

cl_int answer_versioned(Query query, const char *names, cl_version version) {
    cl_name_version list[32] = {0};
    size_t count = 0;
    for (int length; *names && count < sizeof list / sizeof *list;
         names += length + (names[length] == ' ')) {
        length = strcspn(names, " ");
        snprintf(list[count].name, sizeof list->name, "%.*s", length, names);
        list[count++].version = version;
    }
    return answer(query, list, count * sizeof *list);
}

cl_int add_destructor(Destructors *list, void (*notify)(void), void *user_data) {
    if (!notify)
        return CL_INVALID_VALUE;
    Destructor *destructor = malloc(sizeof *destructor);
    if (!destructor)
        return CL_OUT_OF_HOST_MEMORY;
    *destructor = (Destructor){*list, notify, user_data};
    while (!atomic_compare_exchange_weak(list, &destructor->next, destructor))
        continue;
    return CL_SUCCESS;
}

void *duplicate(const void *data, size_t size) {
    void *copy = malloc(size ? size : 1);
    return copy && size ? memcpy(copy, data, size) : copy;
}
