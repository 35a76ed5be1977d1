/* Command queues, with their markers and barriers. */
#include "command.h"

static cl_int create_queue(cl_context context, cl_device_id device,
                           cl_command_queue_properties properties, cl_command_queue *result) {
    if (!is_object(context, OBJECT_CONTEXT))
        return CL_INVALID_CONTEXT;
    if (device != context->device)
        return CL_INVALID_DEVICE;
    if (properties &
        ~(cl_bitfield)(CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE | CL_QUEUE_PROFILING_ENABLE))
        return CL_INVALID_VALUE;
    cl_command_queue queue = new_object(sizeof *queue, OBJECT_QUEUE, context, NULL);
    if (!queue)
        return CL_OUT_OF_HOST_MEMORY;
    queue->context = context;
    queue->properties = properties;
    TAILQ_INIT(&queue->pending);
    *result = queue;
    return CL_SUCCESS;
}

cl_command_queue clCreateCommandQueue(cl_context context, cl_device_id device,
                                      cl_command_queue_properties properties, cl_int *errcode) {
    cl_command_queue queue = NULL;
    cl_int status = create_queue(context, device, properties, &queue);
    return created(queue, status, errcode);
}

cl_command_queue clCreateCommandQueueWithProperties(cl_context context, cl_device_id device,
                                                    const cl_queue_properties *properties,
                                                    cl_int *errcode) {
    bool has_flags = properties && properties[0] == CL_QUEUE_PROPERTIES;
    cl_bitfield flags = has_flags ? properties[1] : 0;
    size_t end = has_flags ? 2 : 0;
    if (flags & CL_QUEUE_ON_DEVICE && flags & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE)
        return created(NULL, CL_INVALID_QUEUE_PROPERTIES, errcode);
    if (properties && properties[end])
        return created(NULL, CL_INVALID_VALUE, errcode);
    cl_command_queue queue = clCreateCommandQueue(context, device, flags, errcode);
    if (queue && properties)
        queue->listed_count = end + 1;
    return queue;
}

static cl_int answer_listed_properties(cl_command_queue queue, Query query) {
    const cl_queue_properties longest[] = {CL_QUEUE_PROPERTIES, queue->properties, 0};
    return answer(query, longest + 3 - queue->listed_count, queue->listed_count * sizeof *longest);
}

cl_int clRetainCommandQueue(cl_command_queue queue) {
    return retain_checked(queue, OBJECT_QUEUE, CL_INVALID_COMMAND_QUEUE);
}

cl_int clReleaseCommandQueue(cl_command_queue queue) {
    return release_checked(queue, OBJECT_QUEUE, CL_INVALID_COMMAND_QUEUE);
}

cl_int clGetCommandQueueInfo(cl_command_queue queue, cl_command_queue_info name, size_t size,
                             void *value, size_t *size_ret) {
    if (!is_object(queue, OBJECT_QUEUE))
        return CL_INVALID_COMMAND_QUEUE;
    Query query = {size, value, size_ret};
    switch (name) {
    case CL_QUEUE_CONTEXT: return ANSWER(query, cl_context, queue->context);
    case CL_QUEUE_DEVICE: return ANSWER(query, cl_device_id, queue->context->device);
    case CL_QUEUE_REFERENCE_COUNT: return ANSWER(query, cl_uint, queue->object.references);
    case CL_QUEUE_PROPERTIES: return ANSWER(query, cl_bitfield, queue->properties);
    case CL_QUEUE_PROPERTIES_ARRAY: return answer_listed_properties(queue, query);
    case CL_QUEUE_DEVICE_DEFAULT: return ANSWER(query, cl_command_queue, NULL);
    case CL_QUEUE_SIZE: return CL_INVALID_COMMAND_QUEUE; /* Only a queue on the device has one. */
    default: return CL_INVALID_VALUE;
    }
}

static cl_int enqueue_no_work(Request request) {
    TRY(check_request(&request));
    return enqueue(&request, (Work){0});
}

cl_int clFlush(cl_command_queue queue) {
    return check_request(&(Request){.queue = queue});
}

cl_int clFinish(cl_command_queue queue) {
    cl_int status =
        enqueue_no_work((Request){.queue = queue, .type = CL_COMMAND_MARKER, .blocking = true});
    return status == CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST ? CL_OUT_OF_RESOURCES : status;
}

cl_int clEnqueueMarkerWithWaitList(cl_command_queue queue, cl_uint num_events,
                                   const cl_event *wait_list, cl_event *event) {
    return enqueue_no_work(
        (Request){queue, CL_COMMAND_MARKER, num_events, wait_list, event, false});
}

cl_int clEnqueueBarrierWithWaitList(cl_command_queue queue, cl_uint num_events,
                                    const cl_event *wait_list, cl_event *event) {
    return enqueue_no_work(
        (Request){queue, CL_COMMAND_BARRIER, num_events, wait_list, event, false});
}

cl_int clEnqueueMarker(cl_command_queue queue, cl_event *event) {
    TRY(check_request(&(Request){.queue = queue}));
    return event ? clEnqueueMarkerWithWaitList(queue, 0, NULL, event) : CL_INVALID_VALUE;
}

cl_int clEnqueueBarrier(cl_command_queue queue) {
    return clEnqueueBarrierWithWaitList(queue, 0, NULL, NULL);
}

cl_int clEnqueueWaitForEvents(cl_command_queue queue, cl_uint num_events, const cl_event *list) {
    TRY(check_request(&(Request){.queue = queue}));
    if (!num_events || !list)
        return CL_INVALID_VALUE;
    cl_int status = clEnqueueBarrierWithWaitList(queue, num_events, list, NULL);
    return status == CL_INVALID_EVENT_WAIT_LIST ? CL_INVALID_EVENT : status;
}
