/* Contexts. */
#ifndef AMDIL_DRIVER_CONTEXT_H
#define AMDIL_DRIVER_CONTEXT_H

#include "platform.h"

#include <pthread.h>
#include <sys/queue.h>

typedef void(CL_CALLBACK *ContextCallback)(const char *, const void *, size_t, void *);

typedef STAILQ_HEAD(, _cl_event) EventList;

struct _cl_context {
    Object object;
    cl_device_id device;
    Gpu *gpu;
    cl_context_properties properties[5]; /* Two pairs at most, and the terminator. */
    size_t property_count;
    ContextCallback notify;
    void *user_data;
    Destructors destructors;
    /* Guards the clock, and all that changes in the context's events, queues and memory objects.
     * It is never held while a command or a callback runs. */
    pthread_mutex_t lock;
    pthread_cond_t event_ended;
    cl_ulong clock;  /* Modelled nanoseconds: only commands advance it. A card has its own. */
    EventList ready; /* On a card, the commands for the context's thread. */
    bool has_thread;
};

/* Tells the context's callback, or standard error if it has none, what went wrong. */
void report_error(cl_context context, const char *message);
void report_kernel_error(cl_context context, const char *kernel, const char *message);

#endif
