/* The callbacks of events. One never runs inside another: since commands end within their
 * clEnqueue*, a callback that queues the next step would otherwise recurse until the stack ends. */
#include "command.h"

#include <stdlib.h>

struct EventCallback {
    STAILQ_ENTRY(EventCallback) link;
    cl_event event;
    cl_int status; /* The one that it waits for, or the error that it is to be told. */
    void(CL_CALLBACK *notify)(cl_event, cl_int, void *);
    void *user_data;
};

/* Both are clear between a thread's calls of the API. Each callback here retains its event. */
static _Thread_local CallbackList due;
static _Thread_local bool is_calling_back;

/* Needs the lock. */
static void file_callback(EventCallback *callback) {
    cl_event event = callback->event;
    if (event->status > callback->status) {
        STAILQ_INSERT_TAIL(&event->callbacks, callback, link);
        return;
    }
    if (event->status < 0)
        callback->status = event->status;
    retain(event);
    if (STAILQ_EMPTY(&due))
        STAILQ_INIT(&due);
    STAILQ_INSERT_TAIL(&due, callback, link);
}

/* Null if there is none. */
static EventCallback *take_first(CallbackList *list) {
    EventCallback *callback = STAILQ_FIRST(list);
    if (callback)
        STAILQ_REMOVE_HEAD(list, link);
    return callback;
}

void collect_due_callbacks(cl_event event) {
    CallbackList all = STAILQ_HEAD_INITIALIZER(all);
    STAILQ_CONCAT(&all, &event->callbacks);
    for (EventCallback *callback; (callback = take_first(&all));)
        file_callback(callback);
}

void call_due_callbacks(void) {
    if (is_calling_back)
        return;
    is_calling_back = true;
    for (EventCallback *callback; (callback = take_first(&due)); free(callback)) {
        callback->notify(callback->event, callback->status, callback->user_data);
        release(callback->event);
    }
    is_calling_back = false;
}

void call_abandoned_callbacks(void *self) {
    cl_event event = self;
    event->object.references = 1; /* So that a callback may retain and release it. */
    for (EventCallback *callback; (callback = take_first(&event->callbacks)); free(callback))
        callback->notify(event, CL_INVALID_EVENT, callback->user_data);
}

cl_int clSetEventCallback(cl_event event, cl_int type,
                          void(CL_CALLBACK *notify)(cl_event, cl_int, void *), void *user_data) {
    if (!is_object(event, OBJECT_EVENT))
        return CL_INVALID_EVENT;
    if (!notify || type < CL_COMPLETE || type > CL_SUBMITTED)
        return CL_INVALID_VALUE;
    EventCallback *callback = malloc(sizeof *callback);
    if (!callback)
        return CL_OUT_OF_HOST_MEMORY;
    *callback = (EventCallback){{0}, event, type, notify, user_data};
    pthread_mutex_lock(&event->context->lock);
    file_callback(callback);
    pthread_mutex_unlock(&event->context->lock);
    call_due_callbacks();
    return CL_SUCCESS;
}
