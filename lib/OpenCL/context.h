/* Contexts. */
#ifndef AMDIL_DRIVER_CONTEXT_H
#define AMDIL_DRIVER_CONTEXT_H

#include "platform.h"

#include <pthread.h>

typedef void(CL_CALLBACK *ContextCallback)(const char *, const void *, size_t, void *);

struct _cl_context {
    Object object;
    cl_device_id device;
    cl_context_properties properties[5]; /* Two pairs at most, and the terminator. */
    size_t property_count;
    ContextCallback notify;
    void *user_data;
    /* Guards the clock, and all that changes in the context's events, queues and memory objects.
     * It is never held while a command or a callback runs. */
    pthread_mutex_t lock;
    pthread_cond_t event_ended;
    cl_ulong clock; /* Modelled nanoseconds: only commands advance it. */
};

/* Tells the context's callback, or standard error if it has none, what went wrong in a kernel. */
void report_kernel_error(cl_context context, const char *kernel, const char *message);

#endif
