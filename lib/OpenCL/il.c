/* Programs from SPIR-V, and their specialization constants. */
#include "Support/spirv.h"
#include "program.h"

#include <string.h>
#include <sys/param.h>

static cl_int create_from_il(cl_context context, const void *il, size_t size, cl_program *result) {
    if (!is_object(context, OBJECT_CONTEXT))
        return CL_INVALID_CONTEXT;
    if (!has_spirv_translator())
        return CL_INVALID_OPERATION;
    if (!il || !size)
        return CL_INVALID_VALUE;
    cl_program program = *result = new_program(context);
    if (!program)
        return CL_OUT_OF_HOST_MEMORY;
    program->il = duplicate(il, size);
    if (!program->il)
        return CL_OUT_OF_HOST_MEMORY;
    const char *problem = check_spirv((Spirv){program->il, size});
    if (!problem)
        return set_source(program, AMDIL_LANGUAGE_SPIRV, il, size);
    report_error(context, problem);
    return CL_INVALID_VALUE;
}

cl_program clCreateProgramWithIL(cl_context context, const void *il, size_t length,
                                 cl_int *errcode) {
    cl_program program = NULL;
    cl_int status = create_from_il(context, il, length, &program);
    return created(program, status, errcode);
}

/* Replaces the default value of the constant with this result id. */
static cl_int set_constant(Spirv module, uint32_t result, size_t size, const void *value) {
    FOR_EACH_SPIRV_INSTRUCTION(at, module) {
        uint32_t opcode = spirv_opcode(at), length = spirv_length(at);
        if (opcode < SPIRV_SPEC_CONSTANT_TRUE || opcode > SPIRV_SPEC_CONSTANT || length < 3 ||
            at[2] != result)
            continue;
        bool is_number = opcode == SPIRV_SPEC_CONSTANT;
        if (!value || !size || size != howmany(spirv_scalar_bits(module, at[1]), 8) ||
            (is_number && length != 3 + howmany(size, 4)))
            return CL_INVALID_VALUE;
        if (is_number) {
            at[3] = 0;
            memcpy(&at[3], value, size);
        } else {
            opcode = *(const char *)value ? SPIRV_SPEC_CONSTANT_TRUE : SPIRV_SPEC_CONSTANT_FALSE;
            *at = spirv_first_word(opcode, length);
        }
        return CL_SUCCESS;
    }
    return CL_INVALID_SPEC_ID;
}

static cl_int specialize(Spirv module, cl_uint id, size_t size, const void *value) {
    cl_int status = CL_INVALID_SPEC_ID;
    FOR_EACH_SPIRV_INSTRUCTION(at, module)
    if (*at == spirv_first_word(SPIRV_DECORATE, 4) && at[2] == SPIRV_DECORATION_SPEC_ID &&
        at[3] == id)
        status = set_constant(module, at[1], size, value);
    return status;
}

cl_int clSetProgramSpecializationConstant(cl_program program, cl_uint spec_id, size_t spec_size,
                                          const void *spec_value) {
    if (!is_object(program, OBJECT_PROGRAM))
        return CL_INVALID_PROGRAM;
    if (!program->il)
        return has_spirv_translator() ? CL_INVALID_PROGRAM : CL_INVALID_OPERATION;
    Spirv module = {(void *)program->source, program->source_size};
    pthread_mutex_lock(&program->lock);
    cl_int status = program->status == CL_BUILD_IN_PROGRESS
                        ? CL_INVALID_OPERATION
                        : specialize(module, spec_id, spec_size, spec_value);
    pthread_mutex_unlock(&program->lock);
    return status;
}
