/* Programs: making them from source or a binary, and what they say about themselves. */
#include "program.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void set_binary(cl_program program, Binary binary) {
    for (size_t i = 0; program->loaded && i < program->binary.description->kernel_count; i++)
        if (program->loaded[i])
            device_unload(program->loaded[i]);
    free((void *)program->loaded);
    program->loaded = NULL;
    free_binary(&program->binary);
    program->binary = binary;
}

static void finalize_program(void *self) {
    cl_program program = self;
    set_binary(program, (Binary){0});
    free(program->source);
    free(program->il);
    free(program->options);
    free(program->log);
    pthread_mutex_destroy(&program->lock);
}

cl_program new_program(cl_context context) {
    cl_program program = new_object(sizeof *program, OBJECT_PROGRAM, context, finalize_program);
    if (!program)
        return NULL;
    program->context = context;
    program->status = CL_BUILD_NONE;
    pthread_mutex_init(&program->lock, NULL);
    return program;
}

cl_int set_source(cl_program program, AmdilLanguage language, const void *data, size_t size) {
    program->source = duplicate(data, size);
    program->source_size = size;
    program->language = language;
    return program->source ? CL_SUCCESS : CL_OUT_OF_HOST_MEMORY;
}

bool has_opencl_c(cl_program program) {
    return program->source && program->language == AMDIL_LANGUAGE_OPENCL_C;
}

bool has_executable(cl_program program) {
    return program->binary.description && program->status != CL_BUILD_IN_PROGRESS;
}

bool may_run(const Binary *binary, cl_device_id device, DeviceMessage *reason) {
    Bytes object = object_to_run(binary);
    return binary->type != CL_PROGRAM_BINARY_TYPE_EXECUTABLE ||
           device_accepts(&device->limits, object.data, object.size, reason);
}

DeviceCode *load_kernel(cl_program program, size_t index, DeviceMessage *reason) {
    const Binary *binary = &program->binary;
    bool upstream = binary->upstream.size;
    Bytes object = object_to_run(binary);
    strcpy(reason->text, "out of memory");
    pthread_mutex_lock(&program->lock);
    if (!program->loaded)
        program->loaded =
            (DeviceCode **)calloc(binary->description->kernel_count, sizeof *program->loaded);
    if (program->loaded && !program->loaded[index])
        program->loaded[index] =
            device_load(program->context->gpu, object.data, object.size, upstream, reason);
    DeviceCode *code = program->loaded ? program->loaded[index] : NULL;
    pthread_mutex_unlock(&program->lock);
    return code;
}

/* The specification strips zeros. Each string may be a file of its own, and clang takes a
 * byte-order mark only at the start. */
static void append_source(FILE *source, const char *text, size_t size) {
    bool has_mark = ftell(source) > 0 && size >= 3 && memcmp(text, "\xef\xbb\xbf", 3) == 0;
    for (size_t at = has_mark ? 3 : 0, length; at < size; at += length + 1) {
        length = strnlen(text + at, size - at);
        fwrite(text + at, 1, length, source);
    }
}

static cl_int create_from_source(cl_context context, cl_uint count, const char **strings,
                                 const size_t *lengths, cl_program *result) {
    if (!is_object(context, OBJECT_CONTEXT))
        return CL_INVALID_CONTEXT;
    if (!count || !strings)
        return CL_INVALID_VALUE;
    for (cl_uint i = 0; i < count; i++)
        if (!strings[i])
            return CL_INVALID_VALUE;
    cl_program program = *result = new_program(context);
    FILE *source = program ? open_memstream(&program->source, &program->source_size) : NULL;
    if (!source)
        return CL_OUT_OF_HOST_MEMORY;
    for (cl_uint i = 0; i < count; i++)
        append_source(source, strings[i], lengths && lengths[i] ? lengths[i] : strlen(strings[i]));
    bool failed = ferror(source);
    return fclose(source) != 0 || failed ? CL_OUT_OF_HOST_MEMORY : CL_SUCCESS;
}

cl_program clCreateProgramWithSource(cl_context context, cl_uint count, const char **strings,
                                     const size_t *lengths, cl_int *errcode) {
    cl_program program = NULL;
    cl_int status = create_from_source(context, count, strings, lengths, &program);
    return created(program, status, errcode);
}

static cl_int create_from_binary(cl_context context, cl_uint count, const cl_device_id *devices,
                                 const size_t *lengths, const unsigned char **binaries,
                                 cl_int *statuses, cl_program *result) {
    if (!is_object(context, OBJECT_CONTEXT))
        return CL_INVALID_CONTEXT;
    TRY(check_device_list(context->device, count, devices));
    if (!devices || !lengths || !binaries)
        return CL_INVALID_VALUE;
    cl_program program = *result = new_program(context);
    if (!program)
        return CL_OUT_OF_HOST_MEMORY;
    cl_int first_error = CL_SUCCESS;
    for (cl_uint i = 0; i < count; i++) {
        free_binary(&program->binary);
        cl_int status = lengths[i] && binaries[i]
                            ? load_binary(&program->binary, devices[i], binaries[i], lengths[i])
                            : CL_INVALID_VALUE;
        DeviceMessage reason;
        if (status == CL_SUCCESS && !may_run(&program->binary, devices[i], &reason)) {
            report_error(context, reason.text);
            status = CL_INVALID_BINARY;
        }
        if (statuses)
            statuses[i] = status;
        if (first_error == CL_SUCCESS)
            first_error = status;
    }
    Bytes code = program->binary.code;
    if (first_error == CL_SUCCESS && program->binary.type == CL_PROGRAM_BINARY_TYPE_INTERMEDIATE)
        return set_source(program, AMDIL_LANGUAGE_LLVM, code.data, code.size);
    return first_error;
}

cl_program clCreateProgramWithBinary(cl_context context, cl_uint num_devices,
                                     const cl_device_id *list, const size_t *lengths,
                                     const unsigned char **binaries, cl_int *binary_status,
                                     cl_int *errcode) {
    cl_program program = NULL;
    cl_int status =
        create_from_binary(context, num_devices, list, lengths, binaries, binary_status, &program);
    return created(program, status, errcode);
}

cl_program clCreateProgramWithBuiltInKernels(cl_context context, cl_uint num_devices,
                                             const cl_device_id *list, const char *names,
                                             cl_int *errcode) {
    (void)names; /* The device has none. */
    cl_int status = is_object(context, OBJECT_CONTEXT)
                        ? check_device_list(context->device, num_devices, list)
                        : CL_INVALID_CONTEXT;
    return created(NULL, status == CL_SUCCESS ? CL_INVALID_VALUE : status, errcode);
}

cl_int clRetainProgram(cl_program program) {
    return retain_checked(program, OBJECT_PROGRAM, CL_INVALID_PROGRAM);
}

cl_int clReleaseProgram(cl_program program) {
    return release_checked(program, OBJECT_PROGRAM, CL_INVALID_PROGRAM);
}

static cl_int answer_kernel_names(const AmdilResult *description, Query query) {
    size_t size = 1;
    for (size_t i = 0; i < description->kernel_count; i++)
        size += strlen(description->kernels[i].name) + 1;
    char *names = calloc(size, 1), *end = names;
    if (!names)
        return CL_OUT_OF_HOST_MEMORY;
    for (size_t i = 0; i < description->kernel_count; i++)
        end = stpcpy(stpcpy(end, i ? ";" : ""), description->kernels[i].name);
    cl_int status = answer_string(query, names);
    free(names);
    return status;
}

/* The value is an array of the program's pointers, one for each device, to fill through. */
static cl_int answer_binaries(cl_program program, Query query) {
    unsigned char *stored = NULL;
    if (query.value && query.size >= sizeof stored)
        stored = *(unsigned char **)query.value;
    if (stored && program->binary.type)
        store_binary(&program->binary, program->context->device, stored);
    return ANSWER(query, unsigned char *, stored);
}

static cl_int answer_program(cl_program program, cl_program_info name, Query query) {
    const AmdilResult *description = program->binary.description;
    switch (name) {
    case CL_PROGRAM_REFERENCE_COUNT: return ANSWER(query, cl_uint, program->object.references);
    case CL_PROGRAM_CONTEXT: return ANSWER(query, cl_context, program->context);
    case CL_PROGRAM_NUM_DEVICES: return ANSWER(query, cl_uint, 1);
    case CL_PROGRAM_DEVICES: return ANSWER(query, cl_device_id, program->context->device);
    case CL_PROGRAM_SOURCE:
        return answer_string(query, has_opencl_c(program) ? program->source : "");
    case CL_PROGRAM_IL: return answer(query, program->il, program->il ? program->source_size : 0);
    case CL_PROGRAM_SCOPE_GLOBAL_CTORS_PRESENT:
    case CL_PROGRAM_SCOPE_GLOBAL_DTORS_PRESENT:
        return description ? ANSWER(query, cl_bool, CL_FALSE) : CL_INVALID_PROGRAM_EXECUTABLE;
    case CL_PROGRAM_BINARY_SIZES: return ANSWER(query, size_t, stored_size(&program->binary));
    case CL_PROGRAM_BINARIES: return answer_binaries(program, query);
    case CL_PROGRAM_NUM_KERNELS:
        return description ? ANSWER(query, size_t, description->kernel_count)
                           : CL_INVALID_PROGRAM_EXECUTABLE;
    case CL_PROGRAM_KERNEL_NAMES:
        return description ? answer_kernel_names(description, query)
                           : CL_INVALID_PROGRAM_EXECUTABLE;
    default: return CL_INVALID_VALUE;
    }
}

static cl_int answer_build(cl_program program, cl_program_build_info name, Query query) {
    switch (name) {
    case CL_PROGRAM_BUILD_STATUS: return ANSWER(query, cl_build_status, program->status);
    case CL_PROGRAM_BUILD_OPTIONS: return answer_string(query, program->options);
    case CL_PROGRAM_BUILD_LOG: return answer_string(query, program->log);
    case CL_PROGRAM_BUILD_GLOBAL_VARIABLE_TOTAL_SIZE: return ANSWER(query, size_t, 0);
    case CL_PROGRAM_BINARY_TYPE: return ANSWER(query, cl_program_binary_type, program->binary.type);
    default: return CL_INVALID_VALUE;
    }
}

static cl_int answer_under_lock(cl_int (*respond)(cl_program, cl_uint, Query), cl_program program,
                                const cl_device_id *device, cl_uint name, Query query) {
    if (!is_object(program, OBJECT_PROGRAM))
        return CL_INVALID_PROGRAM;
    if (device && *device != program->context->device)
        return CL_INVALID_DEVICE;
    pthread_mutex_lock(&program->lock);
    cl_int status = respond(program, name, query);
    pthread_mutex_unlock(&program->lock);
    return status;
}

cl_int clGetProgramInfo(cl_program program, cl_program_info name, size_t size, void *value,
                        size_t *size_ret) {
    return answer_under_lock(answer_program, program, NULL, name, (Query){size, value, size_ret});
}

cl_int clGetProgramBuildInfo(cl_program program, cl_device_id device, cl_program_build_info name,
                             size_t size, void *value, size_t *size_ret) {
    return answer_under_lock(answer_build, program, &device, name, (Query){size, value, size_ret});
}
