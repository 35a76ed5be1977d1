/* Kernels and their arguments. */
#include "kernel.h"

#include "memory_object.h"
#include "sampler.h"
#include "upstream.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

static void finalize_kernel(void *self) {
    cl_kernel kernel = self;
    kernel->program->kernel_objects--;
    free((void *)kernel->description.args);
    free(kernel->args);
    free(kernel->values);
}

/* Needs the program's lock. */
static cl_int create_kernel(cl_program program, size_t index, cl_kernel *result) {
    cl_kernel kernel = *result =
        new_object(sizeof *kernel, OBJECT_KERNEL, program, finalize_kernel);
    if (!kernel)
        return CL_OUT_OF_HOST_MEMORY;
    program->kernel_objects++;
    kernel->program = program;
    kernel->index = index;
    AmdilKernel *description = &kernel->description;
    *description = program->binary.description->kernels[index];
    AmdilArg *args = duplicate(description->args, description->arg_count * sizeof *args);
    description->args = args;
    kernel->args = calloc(description->arg_count + 1, sizeof *kernel->args);
    if (!args || !kernel->args)
        return CL_OUT_OF_HOST_MEMORY;
    if (program->binary.upstream.size)
        use_upstream_layout(description, args);
    for (uint32_t i = 0; i < description->arg_count; i++) {
        kernel->args[i].value_offset = kernel->value_bytes;
        kernel->value_bytes += args[i].kind == AMDIL_ARG_VALUE ? args[i].size : 0;
    }
    kernel->values = calloc(kernel->value_bytes + 1, 1);
    return kernel->values ? CL_SUCCESS : CL_OUT_OF_HOST_MEMORY;
}

static cl_int create_named_kernel(cl_program program, const char *name, cl_kernel *result) {
    if (!has_executable(program))
        return CL_INVALID_PROGRAM_EXECUTABLE;
    if (!name)
        return CL_INVALID_VALUE;
    const AmdilResult *executable = program->binary.description;
    for (size_t i = 0; i < executable->kernel_count; i++)
        if (strcmp(executable->kernels[i].name, name) == 0)
            return create_kernel(program, i, result);
    return CL_INVALID_KERNEL_NAME;
}

cl_kernel clCreateKernel(cl_program program, const char *name, cl_int *errcode) {
    if (!is_object(program, OBJECT_PROGRAM))
        return created(NULL, CL_INVALID_PROGRAM, errcode);
    cl_kernel kernel = NULL;
    pthread_mutex_lock(&program->lock);
    cl_int status = create_named_kernel(program, name, &kernel);
    pthread_mutex_unlock(&program->lock);
    return created(kernel, status, errcode);
}

static cl_int create_all_kernels(cl_program program, cl_uint room, cl_kernel *kernels,
                                 cl_uint *count_ret) {
    if (!has_executable(program))
        return CL_INVALID_PROGRAM_EXECUTABLE;
    size_t count = program->binary.description->kernel_count;
    if (kernels && room < count)
        return CL_INVALID_VALUE;
    for (size_t i = 0; kernels && i < count; i++) {
        cl_int status = create_kernel(program, i, &kernels[i]);
        if (status != CL_SUCCESS) {
            for (size_t made = 0; made <= i; made++)
                release(kernels[made]);
            return status;
        }
    }
    if (count_ret)
        *count_ret = count;
    return CL_SUCCESS;
}

cl_int clCreateKernelsInProgram(cl_program program, cl_uint num_kernels, cl_kernel *kernels,
                                cl_uint *num_kernels_ret) {
    if (!is_object(program, OBJECT_PROGRAM))
        return CL_INVALID_PROGRAM;
    pthread_mutex_lock(&program->lock);
    cl_int status = create_all_kernels(program, num_kernels, kernels, num_kernels_ret);
    pthread_mutex_unlock(&program->lock);
    return status;
}

cl_kernel clCloneKernel(cl_kernel source, cl_int *errcode) {
    if (!is_object(source, OBJECT_KERNEL))
        return created(NULL, CL_INVALID_KERNEL, errcode);
    cl_kernel kernel = NULL;
    pthread_mutex_lock(&source->program->lock);
    cl_int status = create_kernel(source->program, source->index, &kernel);
    pthread_mutex_unlock(&source->program->lock);
    if (status == CL_SUCCESS) {
        memcpy(kernel->args, source->args, source->description.arg_count * sizeof *source->args);
        memcpy(kernel->values, source->values, source->value_bytes);
    }
    return created(kernel, status, errcode);
}

cl_int clRetainKernel(cl_kernel kernel) {
    return retain_checked(kernel, OBJECT_KERNEL, CL_INVALID_KERNEL);
}

cl_int clReleaseKernel(cl_kernel kernel) {
    return release_checked(kernel, OBJECT_KERNEL, CL_INVALID_KERNEL);
}

static cl_int set_value(const AmdilArg *declared, char *bytes, size_t size, const void *value) {
    if (!value)
        return CL_INVALID_ARG_VALUE;
    /* The host's 3-element vectors have a fourth, which the kernel's arguments leave out. */
    if (size != roundup(declared->size, MAX(declared->alignment, 1)))
        return CL_INVALID_ARG_SIZE;
    memcpy(bytes, value, declared->size);
    return CL_SUCCESS;
}

static void set_memory(KernelArg *arg, cl_mem memory, bool is_written) {
    cl_mem storage = storage_of(memory);
    arg->memory = memory;
    arg->bound = (DeviceArg){.memory = storage->on_device,
                             .offset = memory->data - storage->data,
                             .bytes = memory->size,
                             .is_written = is_written};
}

/* A kernel may cast `const` away, and real ones write to CL_MEM_READ_ONLY buffers unnoticed, so
 * neither is trusted alone. */
static cl_int set_buffer(KernelArg *arg, const AmdilArg *declared, cl_context context,
                         cl_mem buffer) {
    if (buffer && (!is_buffer(buffer) || buffer->context != context))
        return CL_INVALID_MEM_OBJECT;
    arg->memory = NULL;
    arg->bound = (DeviceArg){0};
    if (buffer)
        set_memory(arg, buffer,
                   declared->kind == AMDIL_ARG_GLOBAL &&
                       !(declared->flags & AMDIL_ARG_IS_CONST && buffer->flags & CL_MEM_READ_ONLY));
    return CL_SUCCESS;
}

static cl_int set_image(KernelArg *arg, const AmdilArg *declared, cl_context context,
                        cl_mem image) {
    if (!is_image(image) || image->context != context)
        return CL_INVALID_MEM_OBJECT;
    AmdilImage described = describe_image(image);
    bool written = declared->access == AMDIL_ACCESS_WRITE;
    if (described.type != declared->image_type ||
        (image->flags & (written ? CL_MEM_READ_ONLY : CL_MEM_WRITE_ONLY)))
        return CL_INVALID_ARG_VALUE;
    set_memory(arg, image, written);
    arg->bound.value.image = described;
    return CL_SUCCESS;
}

static cl_int set_handle(KernelArg *arg, const AmdilArg *declared, cl_context context, size_t size,
                         const void *value) {
    void *handle = NULL;
    bool is_pointer = declared->kind == AMDIL_ARG_GLOBAL || declared->kind == AMDIL_ARG_CONSTANT;
    if (!value && !is_pointer)
        return declared->kind == AMDIL_ARG_SAMPLER ? CL_INVALID_SAMPLER : CL_INVALID_ARG_VALUE;
    if (size != sizeof handle)
        return CL_INVALID_ARG_SIZE;
    if (value)
        memcpy((void *)&handle, value, sizeof handle);
    if (is_pointer)
        return set_buffer(arg, declared, context, handle);
    if (declared->kind == AMDIL_ARG_IMAGE)
        return set_image(arg, declared, context, handle);
    if (!is_object(handle, OBJECT_SAMPLER))
        return CL_INVALID_SAMPLER;
    arg->bound.value.sampler = sampler_bits(handle);
    return CL_SUCCESS;
}

cl_int clSetKernelArg(cl_kernel kernel, cl_uint index, size_t size, const void *value) {
    if (!is_object(kernel, OBJECT_KERNEL))
        return CL_INVALID_KERNEL;
    if (index >= kernel->description.arg_count)
        return CL_INVALID_ARG_INDEX;
    const AmdilArg *declared = &kernel->description.args[index];
    KernelArg *arg = &kernel->args[index];
    if (declared->kind == AMDIL_ARG_VALUE) {
        TRY(set_value(declared, kernel->values + arg->value_offset, size, value));
    } else if (declared->kind == AMDIL_ARG_LOCAL) {
        if (value || !size)
            return value ? CL_INVALID_ARG_VALUE : CL_INVALID_ARG_SIZE;
        arg->bound.value.local_bytes =
            MIN(size, UINT32_MAX); /* Too much is refused at the launch. */
    } else {
        TRY(set_handle(arg, declared, kernel->program->context, size, value));
    }
    arg->is_set = true;
    return CL_SUCCESS;
}

cl_ulong local_bytes_needed(cl_kernel kernel) {
    cl_ulong bytes = 0;
    for (uint32_t i = 0; i < kernel->description.arg_count; i++)
        if (kernel->args[i].bound.value.local_bytes)
            bytes = roundup(bytes, MAX(kernel->description.args[i].alignment, 1)) +
                    kernel->args[i].bound.value.local_bytes;
    return kernel->description.local_bytes + bytes;
}
