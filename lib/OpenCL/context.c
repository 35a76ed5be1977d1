/* Contexts, and how errors reach their owners. */
#include "context.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void report_error(cl_context context, const char *message) {
    if (context->notify)
        context->notify(message, NULL, 0, context->user_data);
    else
        fprintf(stderr, "amdil: error: %s\n", message);
}

void report_kernel_error(cl_context context, const char *kernel, const char *message) {
    char text[2 * DEVICE_MESSAGE_BYTES];
    snprintf(text, sizeof text, "kernel '%.400s': %s", kernel, message);
    report_error(context, text);
}

/* `platform` stays as it is if they name none. */
static cl_int check_properties(const cl_context_properties *properties, size_t *count,
                               cl_platform_id *platform) {
    bool has_platform = false, has_user_sync = false;
    size_t i = 0;
    for (; properties && properties[i]; i += 2) {
        cl_context_properties value = properties[i + 1];
        if (properties[i] == CL_CONTEXT_PLATFORM && !has_platform) {
            memcpy((void *)platform, &value, sizeof value);
            if (!is_platform(*platform))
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
    device_close(context->gpu);
    CALL_DESTRUCTORS(context)
    pthread_mutex_destroy(&context->lock);
    pthread_cond_destroy(&context->event_ended);
}

/* The device is the list's if there is one, and otherwise the platform's, if it is of this type. */
static cl_int create_context(const cl_context_properties *properties, cl_device_type type,
                             cl_uint device_count, const cl_device_id *devices,
                             ContextCallback notify, void *user_data, cl_context *result) {
    size_t property_count;
    cl_platform_id platform = devices && is_device(*devices) ? (*devices)->platform : NULL;
    TRY(check_properties(properties, &property_count, &platform));
    if (!notify && user_data)
        return CL_INVALID_VALUE;
    cl_device_id device = NULL;
    cl_int found = clGetDeviceIDs(platform, type, 1, &device, NULL);
    TRY(devices ? check_device_list(device, device_count, devices) : found);
    cl_context context = *result =
        new_object(sizeof *context, OBJECT_CONTEXT, NULL, finalize_context);
    if (!context)
        return CL_OUT_OF_HOST_MEMORY;
    context->device = device;
    if (properties)
        memcpy(context->properties, properties, property_count * sizeof *properties);
    context->property_count = property_count;
    context->notify = notify;
    context->user_data = user_data;
    context->clock = 1; /* Programs take a time stamp of 0 for a missing one. */
    pthread_mutex_init(&context->lock, NULL);
    pthread_cond_init(&context->event_ended, NULL);
    STAILQ_INIT(&context->ready);
    return device_open(&device->limits, &context->gpu);
}

cl_context clCreateContext(const cl_context_properties *properties, cl_uint num_devices,
                           const cl_device_id *devices, ContextCallback notify, void *user_data,
                           cl_int *errcode) {
    cl_context context = NULL;
    cl_int status = devices && num_devices
                        ? create_context(properties, CL_DEVICE_TYPE_ALL, num_devices, devices,
                                         notify, user_data, &context)
                        : CL_INVALID_VALUE;
    return created(context, status, errcode);
}

cl_context clCreateContextFromType(const cl_context_properties *properties, cl_device_type type,
                                   ContextCallback notify, void *user_data, cl_int *errcode) {
    cl_context context = NULL;
    cl_int status = create_context(properties, type, 0, NULL, notify, user_data, &context);
    return created(context, status, errcode);
}

cl_int clRetainContext(cl_context context) {
    return retain_checked(context, OBJECT_CONTEXT, CL_INVALID_CONTEXT);
}

cl_int clReleaseContext(cl_context context) {
    return release_checked(context, OBJECT_CONTEXT, CL_INVALID_CONTEXT);
}

cl_int clSetContextDestructorCallback(cl_context context,
                                      void(CL_CALLBACK *notify)(cl_context, void *),
                                      void *user_data) {
    if (!is_object(context, OBJECT_CONTEXT))
        return CL_INVALID_CONTEXT;
    return add_destructor(&context->destructors, (void (*)(void))notify, user_data);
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
