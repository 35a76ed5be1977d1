/* What a kernel says about itself and its arguments. */
#include "kernel.h"

cl_int clGetKernelInfo(cl_kernel kernel, cl_kernel_info name, size_t size, void *value,
                       size_t *size_ret) {
    if (!is_object(kernel, OBJECT_KERNEL))
        return CL_INVALID_KERNEL;
    Query query = {size, value, size_ret};
    switch (name) {
    case CL_KERNEL_FUNCTION_NAME: return answer_string(query, kernel->description.name);
    case CL_KERNEL_NUM_ARGS: return ANSWER(query, cl_uint, kernel->description.arg_count);
    case CL_KERNEL_REFERENCE_COUNT: return ANSWER(query, cl_uint, kernel->object.references);
    case CL_KERNEL_CONTEXT: return ANSWER(query, cl_context, kernel->program->context);
    case CL_KERNEL_PROGRAM: return ANSWER(query, cl_program, kernel->program);
    case CL_KERNEL_ATTRIBUTES: return answer_string(query, kernel->description.attributes);
    default: return CL_INVALID_VALUE;
    }
}

cl_int clGetKernelWorkGroupInfo(cl_kernel kernel, cl_device_id device,
                                cl_kernel_work_group_info name, size_t size, void *value,
                                size_t *size_ret) {
    if (!is_object(kernel, OBJECT_KERNEL))
        return CL_INVALID_KERNEL;
    if (device && device != kernel->program->context->device)
        return CL_INVALID_DEVICE;
    Query query = {size, value, size_ret};
    const AmdilKernel *description = &kernel->description;
    const uint32_t *required = description->required_group_size;
    switch (name) {
    case CL_KERNEL_WORK_GROUP_SIZE: return ANSWER(query, size_t, description->max_group_size);
    case CL_KERNEL_COMPILE_WORK_GROUP_SIZE:
        return answer(query, (size_t[]){required[0], required[1], required[2]}, sizeof(size_t[3]));
    case CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE:
        return ANSWER(query, size_t, kernel->program->context->device->limits.chip->wave_size);
    case CL_KERNEL_LOCAL_MEM_SIZE: return ANSWER(query, cl_ulong, local_bytes_needed(kernel));
    case CL_KERNEL_PRIVATE_MEM_SIZE: return ANSWER(query, cl_ulong, description->scratch_bytes);
    default: return CL_INVALID_VALUE;
    }
}

static cl_kernel_arg_address_qualifier address_qualifier(const AmdilArg *arg) {
    switch (arg->kind) {
    case AMDIL_ARG_GLOBAL:
    case AMDIL_ARG_IMAGE: return CL_KERNEL_ARG_ADDRESS_GLOBAL;
    case AMDIL_ARG_CONSTANT: return CL_KERNEL_ARG_ADDRESS_CONSTANT;
    case AMDIL_ARG_LOCAL: return CL_KERNEL_ARG_ADDRESS_LOCAL;
    default: return CL_KERNEL_ARG_ADDRESS_PRIVATE;
    }
}

static cl_kernel_arg_access_qualifier access_qualifier(const AmdilArg *arg) {
    if (arg->kind != AMDIL_ARG_IMAGE)
        return CL_KERNEL_ARG_ACCESS_NONE;
    return arg->access == AMDIL_ACCESS_WRITE ? CL_KERNEL_ARG_ACCESS_WRITE_ONLY
                                             : CL_KERNEL_ARG_ACCESS_READ_ONLY;
}

static cl_kernel_arg_type_qualifier type_qualifier(const AmdilArg *arg) {
    return (arg->flags & AMDIL_ARG_IS_CONST ? CL_KERNEL_ARG_TYPE_CONST : 0) |
           (arg->flags & AMDIL_ARG_IS_RESTRICT ? CL_KERNEL_ARG_TYPE_RESTRICT : 0) |
           (arg->flags & AMDIL_ARG_IS_VOLATILE ? CL_KERNEL_ARG_TYPE_VOLATILE : 0);
}

cl_int clGetKernelArgInfo(cl_kernel kernel, cl_uint arg, cl_kernel_arg_info name, size_t size,
                          void *value, size_t *size_ret) {
    if (!is_object(kernel, OBJECT_KERNEL))
        return CL_INVALID_KERNEL;
    if (arg >= kernel->description.arg_count)
        return CL_INVALID_ARG_INDEX;
    if (kernel->program->hides_arg_info)
        return CL_KERNEL_ARG_INFO_NOT_AVAILABLE;
    Query query = {size, value, size_ret};
    const AmdilArg *declared = &kernel->description.args[arg];
    switch (name) {
    case CL_KERNEL_ARG_ADDRESS_QUALIFIER:
        return ANSWER(query, cl_uint, address_qualifier(declared));
    case CL_KERNEL_ARG_ACCESS_QUALIFIER: return ANSWER(query, cl_uint, access_qualifier(declared));
    case CL_KERNEL_ARG_TYPE_QUALIFIER: return ANSWER(query, cl_bitfield, type_qualifier(declared));
    case CL_KERNEL_ARG_TYPE_NAME: return answer_string(query, declared->type_name);
    case CL_KERNEL_ARG_NAME: return answer_string(query, declared->name);
    default: return CL_INVALID_VALUE;
    }
}
