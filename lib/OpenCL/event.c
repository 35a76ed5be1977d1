/* Events: waiting, status and profiling. */
#include "command.h"

cl_event new_event(cl_context context, cl_command_queue queue, cl_command_type type) {
    void *owner = queue ? (void *)queue : context;
    cl_event event = new_object(sizeof *event, OBJECT_EVENT, owner, call_abandoned_callbacks);
    if (!event)
        return NULL;
    event->context = context;
    event->queue = queue;
    event->type = type;
    event->status = CL_SUBMITTED; /* Nothing is held back for a flush. */
    STAILQ_INIT(&event->callbacks);
    STAILQ_INIT(&event->waiters);
    return event;
}

static cl_int status_of(cl_event event) {
    pthread_mutex_lock(&event->context->lock);
    cl_int status = event->status;
    pthread_mutex_unlock(&event->context->lock);
    return status;
}

/* The status, for the program. Once it has seen a fault, the queue need not report that one. */
static cl_int reveal_status(cl_event event) {
    pthread_mutex_lock(&event->context->lock);
    cl_int status = event->status;
    if (event->fault_number && event->fault_number > event->queue->last_reported_fault)
        event->queue->unseen_faults--;
    event->fault_number = 0;
    pthread_mutex_unlock(&event->context->lock);
    return status;
}

cl_event clCreateUserEvent(cl_context context, cl_int *errcode) {
    if (!is_object(context, OBJECT_CONTEXT))
        return created(NULL, CL_INVALID_CONTEXT, errcode);
    cl_event event = new_event(context, NULL, CL_COMMAND_USER);
    return created(event, event ? CL_SUCCESS : CL_OUT_OF_HOST_MEMORY, errcode);
}

cl_int clSetUserEventStatus(cl_event event, cl_int status) {
    if (!is_object(event, OBJECT_EVENT) || event->queue)
        return CL_INVALID_EVENT;
    if (status > CL_COMPLETE)
        return CL_INVALID_VALUE;
    return end_user_event(event, status) ? CL_SUCCESS : CL_INVALID_OPERATION;
}

cl_int clWaitForEvents(cl_uint num_events, const cl_event *list) {
    if (!num_events || !list)
        return CL_INVALID_VALUE;
    for (cl_uint i = 0; i < num_events; i++) {
        if (!is_object(list[i], OBJECT_EVENT))
            return CL_INVALID_EVENT;
        if (list[i]->context != list[0]->context)
            return CL_INVALID_CONTEXT;
    }
    /* Another thread, or a callback, may drop the program's references meanwhile. */
    for (cl_uint i = 0; i < num_events; i++)
        retain(list[i]);
    bool failed = false;
    for (cl_uint i = 0; i < num_events; i++) {
        wait_for_event(list[i]);
        failed |= reveal_status(list[i]) < 0;
        release(list[i]);
    }
    return failed ? CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST : CL_SUCCESS;
}

cl_int clRetainEvent(cl_event event) {
    return retain_checked(event, OBJECT_EVENT, CL_INVALID_EVENT);
}

cl_int clReleaseEvent(cl_event event) {
    return release_checked(event, OBJECT_EVENT, CL_INVALID_EVENT);
}

cl_int clGetEventInfo(cl_event event, cl_event_info name, size_t size, void *value,
                      size_t *size_ret) {
    if (!is_object(event, OBJECT_EVENT))
        return CL_INVALID_EVENT;
    Query query = {size, value, size_ret};
    switch (name) {
    case CL_EVENT_COMMAND_QUEUE: return ANSWER(query, cl_command_queue, event->queue);
    case CL_EVENT_CONTEXT: return ANSWER(query, cl_context, event->context);
    case CL_EVENT_COMMAND_TYPE: return ANSWER(query, cl_command_type, event->type);
    case CL_EVENT_COMMAND_EXECUTION_STATUS: return ANSWER(query, cl_int, reveal_status(event));
    case CL_EVENT_REFERENCE_COUNT: return ANSWER(query, cl_uint, event->object.references);
    default: return CL_INVALID_VALUE;
    }
}

cl_int clGetEventProfilingInfo(cl_event event, cl_profiling_info name, size_t size, void *value,
                               size_t *size_ret) {
    if (!is_object(event, OBJECT_EVENT))
        return CL_INVALID_EVENT;
    if (!event->queue || !(event->queue->properties & CL_QUEUE_PROFILING_ENABLE) ||
        status_of(event) != CL_COMPLETE)
        return CL_PROFILING_INFO_NOT_AVAILABLE;
    Query query = {size, value, size_ret};
    switch (name) {
    case CL_PROFILING_COMMAND_QUEUED:
    case CL_PROFILING_COMMAND_SUBMIT: return ANSWER(query, cl_ulong, event->queued_at);
    case CL_PROFILING_COMMAND_START: return ANSWER(query, cl_ulong, event->started_at);
    case CL_PROFILING_COMMAND_COMPLETE:
    case CL_PROFILING_COMMAND_END: return ANSWER(query, cl_ulong, event->ended_at);
    default: return CL_INVALID_VALUE;
    }
}
