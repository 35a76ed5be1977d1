/* What all OpenCL objects share: the loader's table, a kind, a reference count, and the way in
 * which clGet*Info and clCreate* calls give their results. */
#ifndef AMDIL_DRIVER_OBJECT_H
#define AMDIL_DRIVER_OBJECT_H

#include "opencl.h"

#include <stdatomic.h>
#include <stdbool.h>

/* Unlikely numbers, so that a stray pointer is seldom taken for an object. */
typedef enum {
    OBJECT_UNCOUNTED, /* The platform, the device, and what has been freed. */
    OBJECT_CONTEXT = 0x414d4401,
    OBJECT_QUEUE,
    OBJECT_EVENT,
    OBJECT_MEMORY,
    OBJECT_SAMPLER,
    OBJECT_PROGRAM,
    OBJECT_KERNEL,
} ObjectKind;

/* The first member of every counted object. */
typedef struct {
    const cl_icd_dispatch *dispatch; /* The loader requires it here. */
    ObjectKind kind;
    atomic_uint references;
    void *owner;                  /* The object that this one was made from, and keeps alive. */
    void (*finalize)(void *self); /* Frees what the object holds; may be null. */
} Object;

extern const cl_icd_dispatch dispatch_table;

/* Zeroed, with one reference. Null when memory runs out. */
void *new_object(size_t size, ObjectKind kind, void *owner, void (*finalize)(void *self));
bool is_object(const void *handle, ObjectKind kind);
/* Both ignore null. */
void retain(void *handle);
void release(void *handle);
/* Releases it, unless that would free it. */
bool release_unless_last(void *handle);
/* The bodies of clRetain* and clRelease*. They return `invalid` for a handle of another kind. */
cl_int retain_checked(void *handle, ObjectKind kind, cl_int invalid);
cl_int release_checked(void *handle, ObjectKind kind, cl_int invalid);

/* Ends a clCreate* call. After an error it releases the handle and returns null. */
void *created(void *handle, cl_int status, cl_int *errcode);

/* The last three parameters of a clGet*Info call. */
typedef struct {
    size_t size;
    void *value;
    size_t *size_ret;
} Query;

cl_int answer(Query query, const void *data, size_t size);
cl_int answer_string(Query query, const char *text);
/* The words of `names`, each with this version, as an array of cl_name_version. */
cl_int answer_versioned(Query query, const char *names, cl_version version);
#define ANSWER(query, Type, ...) answer(query, &(Type){__VA_ARGS__}, sizeof(Type))

/* The callbacks of an object's end, latest first, which is the order that they are called in. */
typedef struct Destructor {
    struct Destructor *next;
    void (*notify)(void); /* Takes the object and `user_data`. */
    void *user_data;
} Destructor;
typedef _Atomic(Destructor *) Destructors;

cl_int add_destructor(Destructors *list, void (*notify)(void), void *user_data);
#define CALL_DESTRUCTORS(object)                                                                   \
    for (Destructor * first; (first = (object)->destructors); free(first)) {                       \
        (object)->destructors = first->next;                                                       \
        ((void(CL_CALLBACK *)(__typeof__(object), void *))first->notify)(object,                   \
                                                                         first->user_data);        \
    }

/* A copy for the caller to free. Null when memory runs out. */
void *duplicate(const void *data, size_t size);

/* Returns from the enclosing function unless the call succeeds. */
#define TRY(...)                                                                                   \
    do {                                                                                           \
        cl_int tried_status = (__VA_ARGS__);                                                       \
        if (tried_status != CL_SUCCESS)                                                            \
            return tried_status;                                                                   \
    } while (0)

#endif
