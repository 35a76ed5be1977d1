/* Contexts, and how errors reach their owners. */
#include "context.h"

#include <stdio.h>
#include <string.h>

void report_kernel_error(cl_context context, const char *kernel, const char *message) {
    char text[2 * DEVICE_MESSAGE_BYTES];
    snprintf(text, sizeof text, "kernel '%.400s': %s", kernel, message);
    if (context->notify)
        context->notify(text, NULL, 0, context->user_data);
    else
        fprintf(stderr, "amdil: error: %s\n", text);
}

static cl_int check_properties(const cl_context_properties *properties, size_t *count) {
    bool has_platform = false, has_user_sync = false;
    size_t i = 0;
    for (; properties && properties[i]; i += 2) {
        cl_context_properties value = properties[i + 1];
        if (properties[i] == CL_CONTEXT_PLATFORM && !has_platform) {
            if (value != (cl_context_properties)the_platform())
                return CL_INVALID_PLATFORM;
            has_platform = true;
        } else if (properties[i] == CL_CONTEXT_INTEROP_USER_SYNC && !has_user_sync &&
                   (value == CL_TRUE || value == CL_FALSE)) {
            has_user_sync = true;
        } else {
            return CL_INVALID_PROPERTY;
        }
    }
    *count = properties ? i + 1 : 0;
    return CL_SUCCESS;
}

static void finalize_context(void *self) {
    cl_context context = self;
    pthread_mutex_destroy(&context->lock);
    pthread_cond_destroy(&context->event_ended);
}

static cl_int create_context(const cl_context_properties *properties, cl_int device_status,
                             ContextCallback notify, void *user_data, cl_context *result) {
    size_t property_count;
    TRY(check_properties(properties, &property_count));
    if (!notify && user_data)
        return CL_INVALID_VALUE;
    TRY(device_status);
    cl_context context = new_object(sizeof *context, OBJECT_CONTEXT, NULL, finalize_context);
    if (!context)
        return CL_OUT_OF_HOST_MEMORY;
    context->device = the_device();
    if (properties)
        memcpy(context->properties, properties, property_count * sizeof *properties);
    context->property_count = property_count;
    context->notify = notify;
    context->user_data = user_data;
    context->clock = 1; /* Programs take a time stamp of 0 for a missing one. */
    pthread_mutex_init(&context->lock, NULL);
    pthread_cond_init(&context->event_ended, NULL);
    *result = context;
    return CL_SUCCESS;
}

cl_context clCreateContext(const cl_context_properties *properties, cl_uint num_devices,
                           const cl_device_id *devices, ContextCallback notify, void *user_data,
                           cl_int *errcode) {
    cl_context context = NULL;
    cl_int status = devices ? check_device_list(num_devices, devices) : CL_INVALID_VALUE;
    status = create_context(properties, status, notify, user_data, &context);
    return created(context, status, errcode);
}

cl_context clCreateContextFromType(const cl_context_properties *properties, cl_device_type type,
                                   ContextCallback notify, void *user_data, cl_int *errcode) {
    cl_context context = NULL;
    cl_device_id device;
    cl_int status = clGetDeviceIDs(NULL, type, 1, &device, NULL);
    status = create_context(properties, status, notify, user_data, &context);
    return created(context, status, errcode);
}

cl_int clRetainContext(cl_context context) {
    return retain_checked(context, OBJECT_CONTEXT, CL_INVALID_CONTEXT);
}

cl_int clReleaseContext(cl_context context) {
    return release_checked(context, OBJECT_CONTEXT, CL_INVALID_CONTEXT);
}

cl_int clGetContextInfo(cl_context context, cl_context_info name, size_t size, void *value,
                        size_t *size_ret) {
    if (!is_object(context, OBJECT_CONTEXT))
        return CL_INVALID_CONTEXT;
    Query query = {size, value, size_ret};
    switch (name) {
    case CL_CONTEXT_REFERENCE_COUNT: return ANSWER(query, cl_uint, context->object.references);
    case CL_CONTEXT_NUM_DEVICES: return ANSWER(query, cl_uint, 1);
    case CL_CONTEXT_DEVICES: return ANSWER(query, cl_device_id, context->device);
    case CL_CONTEXT_PROPERTIES:
        return answer(query, context->properties,
                      context->property_count * sizeof *context->properties);
    default: return CL_INVALID_VALUE;
    }
}
