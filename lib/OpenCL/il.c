/* Programs from SPIR-V, and their specialization constants. */
#include "Support/spirv.h"
#include "program.h"

static cl_int create_from_il(cl_context context, const void *il, size_t size, cl_program *result) {
    if (!is_object(context, OBJECT_CONTEXT))
        return CL_INVALID_CONTEXT;
    if (!has_spirv_translator()) {
        report_error(context, "SPIR-V needs the package llvm-spirv-15");
        return CL_INVALID_OPERATION;
    }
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

static cl_int specialize(Spirv module, cl_uint id, size_t size, const void *value) {
    static const cl_int statuses[] = {[SPIRV_SPECIALIZED] = CL_SUCCESS,
                                      [SPIRV_NO_SUCH_CONSTANT] = CL_INVALID_SPEC_ID,
                                      [SPIRV_WRONG_SIZE] = CL_INVALID_VALUE};
    Arena arena = {0};
    cl_int status = CL_OUT_OF_HOST_MEMORY;
    if (setjmp(arena.on_failure) == 0)
        status = statuses[specialize_spirv(&arena, module, id, value ? size : 0, value)];
    arena_free(&arena);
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
