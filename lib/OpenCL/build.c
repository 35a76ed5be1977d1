/* Building, compiling and linking programs, through libamdil. */
#include "Support/file.h"
#include "command.h"
#include "program.h"
#include "upstream.h"

#include <ctype.h>
#include <fenv.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

typedef void(CL_CALLBACK *BuildCallback)(cl_program, void *);

/* One call of clBuildProgram, clCompileProgram or clLinkProgram. */
typedef struct {
    AmdilJob job;
    cl_program_binary_type type; /* What to make. */
    const char *options;
    cl_int bad_options, failure; /* The call's own error codes. */
    BuildCallback notify;
    void *user_data;
    FILE *log;
} Build;

static bool has_option(const char *options, const char *option) {
    size_t length = strlen(option);
    for (const char *at = options; at && (at = strstr(at, option)); at += length)
        if ((at == options || isspace((unsigned char)at[-1])) &&
            (!at[length] || isspace((unsigned char)at[length])))
            return true;
    return false;
}

/* The caller frees the result, unless this fails. */
static cl_int run_job(const Build *build, AmdilJob job, AmdilOutput output,
                      const AmdilResult **result) {
    job.output = output;
    *result = amdil_compile(&job);
    fputs((*result)->log, build->log);
    AmdilStatus status = (*result)->status;
    if (status != AMDIL_OK)
        amdil_free_result(*result);
    switch (status) {
    case AMDIL_OK: return CL_SUCCESS;
    case AMDIL_ERROR_OPTIONS: return build->bad_options;
    case AMDIL_ERROR_MEMORY: return CL_OUT_OF_HOST_MEMORY;
    default: return build->failure;
    }
}

static cl_int compile_through_il(const Build *build, const AmdilResult **object) {
    const AmdilResult *il;
    TRY(run_job(build, build->job, AMDIL_OUTPUT_IL, &il));
    AmdilFile text = {"program.il", il->data, il->size, AMDIL_LANGUAGE_IL};
    AmdilJob job = {.inputs = &text, .input_count = 1, .cpu = build->job.cpu};
    cl_int status = run_job(build, job, AMDIL_OUTPUT_OBJECT, object);
    amdil_free_result(il);
    return status;
}

static cl_int compile_with_upstream(const Build *build, Bytes *object) {
    const AmdilResult *bitcode;
    TRY(run_job(build, build->job, AMDIL_OUTPUT_R600_BITCODE, &bitcode));
    bool compiled =
        run_upstream_llc(bitcode->data, bitcode->size, build->job.cpu, object, build->log);
    amdil_free_result(bitcode);
    return compiled ? CL_SUCCESS : build->failure;
}

/* Saves the object that will run, named by its checksum, in the folder that AMDIL_DUMP names. */
static void dump_object(const Binary *binary, FILE *log) {
    const char *folder = getenv("AMDIL_DUMP");
    if (!folder || !*folder || !binary->description)
        return;
    Bytes object = object_to_run(binary);
    Arena arena = {0};
    if (setjmp(arena.on_failure) == 0) {
        const char *path =
            arena_printf(&arena, "%s/%08lx.o", folder, crc32_z(0, object.data, object.size));
        const char *error = write_file(&arena, path, object.data, object.size);
        if (error)
            fprintf(log, "warning: AMDIL_DUMP: %s\n", error);
    }
    arena_free(&arena);
}

/* Leaves `binary` empty if there is nothing to make. */
static cl_int make_binary(const Build *build, Codegen codegen, Binary *binary) {
    const AmdilResult *result;
    if (!build->job.input_count) {
        fputs("warning: nothing was linked: no input is a compiled object or a library\n",
              build->log);
        return CL_SUCCESS;
    }
    if (build->job.inputs->language == AMDIL_LANGUAGE_OBJECT) { /* Only the options are new. */
        TRY(run_job(build, build->job, AMDIL_OUTPUT_OBJECT, &result));
        amdil_free_result(result);
        return CL_SUCCESS;
    }
    if (build->type != CL_PROGRAM_BINARY_TYPE_EXECUTABLE) {
        TRY(run_job(build, build->job, AMDIL_OUTPUT_UNIT, &result));
    } else if (codegen == CODEGEN_IL) {
        TRY(compile_through_il(build, &result));
    } else {
        /* Upstream's objects do not describe their kernels, so ours is made beside it. */
        if (codegen == CODEGEN_R600)
            TRY(compile_with_upstream(build, &binary->upstream));
        TRY(run_job(build, build->job, AMDIL_OUTPUT_OBJECT, &result));
    }
    return adopt_result(binary, build->type, result);
}

static cl_int make_binary_with_log(Build build, cl_device_id device, Binary *binary, char **log) {
    char *options;
    size_t log_size;
    if (asprintf(&options, "%s %s", build.options, device->build_options) < 0)
        return CL_OUT_OF_HOST_MEMORY;
    build.job.options = options;
    build.job.cpu = device->limits.chip->name;
    build.log = open_memstream(log, &log_size);
    cl_int status = CL_OUT_OF_HOST_MEMORY;
    if (build.log) {
        /* Constant folding must not depend on the program's floating-point mode. */
        fenv_t environment;
        fegetenv(&environment);
        fesetenv(FE_DFL_ENV);
        status = make_binary(&build, device->codegen, binary);
        fesetenv(&environment);
        DeviceMessage reason;
        if (status == CL_SUCCESS && !may_run(binary, device, &reason)) {
            fprintf(build.log, "error: %s\n", reason.text);
            status = build.failure;
        }
        if (status == CL_SUCCESS)
            dump_object(binary, build.log);
        fclose(build.log);
    }
    free(options);
    return status;
}

/* Claims the program for one build. Until that ends, nothing else changes its binary. */
static cl_int begin_build(cl_program program) {
    if (program->kernel_objects) /* Perhaps only a launch still holds one. */
        wait_for_ready_commands(program->context);
    pthread_mutex_lock(&program->lock);
    bool busy = program->status == CL_BUILD_IN_PROGRESS || program->kernel_objects;
    if (!busy)
        program->status = CL_BUILD_IN_PROGRESS;
    pthread_mutex_unlock(&program->lock);
    return busy ? CL_INVALID_OPERATION : CL_SUCCESS;
}

/* After a failure to link, the caller needs the program to read its log. */
static bool link_gives_program(cl_int status) {
    return status == CL_SUCCESS || status == CL_LINK_PROGRAM_FAILURE;
}

static cl_int finish_build(cl_program program, Build build) {
    Binary binary = {0};
    char *log = NULL;
    if (!build.options)
        build.options = "";
    cl_int status = make_binary_with_log(build, program->context->device, &binary, &log);
    if (status != CL_SUCCESS)
        free_binary(&binary);

    pthread_mutex_lock(&program->lock);
    /* A failure drops the last build's result, but not a binary that the program was made from. */
    if (binary.type || program->source)
        set_binary(program, binary);
    free(program->options);
    free(program->log);
    program->options = strdup(build.options);
    program->log = log;
    program->hides_arg_info =
        program->il || (has_opencl_c(program) && !has_option(build.options, "-cl-kernel-arg-info"));
    program->status = status == CL_SUCCESS ? CL_BUILD_SUCCESS : CL_BUILD_ERROR;
    pthread_mutex_unlock(&program->lock);
    if (build.notify && (!program->linked || link_gives_program(status)))
        build.notify(program, build.user_data);
    return status;
}

static cl_int check_build(cl_context context, const Build *build, cl_uint device_count,
                          const cl_device_id *devices) {
    TRY(check_device_list(context->device, device_count, devices));
    return !build->notify && build->user_data ? CL_INVALID_VALUE : CL_SUCCESS;
}

static AmdilFile source_file(cl_program program, const char *name) {
    return (AmdilFile){name, program->source, program->source_size, program->language};
}

static AmdilFile main_file(cl_program program) {
    return source_file(program, has_opencl_c(program) ? "program.cl"
                                : program->il         ? "program.spv"
                                                      : "program.bc");
}

static AmdilFile binary_file(const Binary *binary) {
    Bytes code = binary->code;
    return binary->description
               ? (AmdilFile){"program.o", code.data, code.size, AMDIL_LANGUAGE_OBJECT}
               : (AmdilFile){"program.bc", code.data, code.size, AMDIL_LANGUAGE_LLVM};
}

cl_int clBuildProgram(cl_program program, cl_uint num_devices, const cl_device_id *list,
                      const char *options, BuildCallback notify, void *user_data) {
    Build build = {.type = CL_PROGRAM_BINARY_TYPE_EXECUTABLE,
                   .options = options,
                   .bad_options = CL_INVALID_BUILD_OPTIONS,
                   .failure = CL_BUILD_PROGRAM_FAILURE,
                   .notify = notify,
                   .user_data = user_data};
    if (!is_object(program, OBJECT_PROGRAM))
        return CL_INVALID_PROGRAM;
    TRY(check_build(program->context, &build, num_devices, list));
    if (program->linked)
        return CL_INVALID_OPERATION;
    TRY(begin_build(program));
    AmdilFile input = program->source ? main_file(program) : binary_file(&program->binary);
    build.job.inputs = &input;
    build.job.input_count = 1;
    return finish_build(program, build);
}

static cl_int compile_with_headers(cl_program program, Build build, AmdilFile *files,
                                   const cl_program *headers, const char **names) {
    for (size_t i = 0; i < build.job.header_count; i++) {
        if (!is_object(headers[i], OBJECT_PROGRAM))
            return CL_INVALID_PROGRAM;
        if (!names[i] || !has_opencl_c(headers[i]))
            return CL_INVALID_VALUE;
        files[i + 1] = source_file(headers[i], names[i]);
    }
    files[0] = main_file(program);
    build.job.inputs = files;
    build.job.headers = files + 1;
    TRY(begin_build(program));
    return finish_build(program, build);
}

cl_int clCompileProgram(cl_program program, cl_uint num_devices, const cl_device_id *list,
                        const char *options, cl_uint num_input_headers, const cl_program *headers,
                        const char **names, BuildCallback notify, void *user_data) {
    Build build = {.job = {.input_count = 1, .header_count = num_input_headers},
                   .type = CL_PROGRAM_BINARY_TYPE_COMPILED_OBJECT,
                   .options = options,
                   .bad_options = CL_INVALID_COMPILER_OPTIONS,
                   .failure = CL_COMPILE_PROGRAM_FAILURE,
                   .notify = notify,
                   .user_data = user_data};
    if (!is_object(program, OBJECT_PROGRAM))
        return CL_INVALID_PROGRAM;
    TRY(check_build(program->context, &build, num_devices, list));
    if (!num_input_headers != !headers || !num_input_headers != !names)
        return CL_INVALID_VALUE;
    if (!program->source)
        return CL_INVALID_OPERATION;
    if (!has_opencl_c(program))
        build.job.header_count = 0;
    AmdilFile *files = calloc((size_t)num_input_headers + 1, sizeof *files);
    if (!files)
        return CL_OUT_OF_HOST_MEMORY;
    cl_int status = compile_with_headers(program, build, files, headers, names);
    free(files);
    return status;
}

/* A copy, since another thread may compile the program again meanwhile. The file stays without data
 * if the program is neither a compiled object nor a library. */
static cl_int copy_link_input(cl_program input, AmdilFile *file) {
    if (!is_object(input, OBJECT_PROGRAM))
        return CL_INVALID_PROGRAM;
    pthread_mutex_lock(&input->lock);
    cl_int status = input->status == CL_BUILD_IN_PROGRESS ? CL_INVALID_OPERATION : CL_SUCCESS;
    if (input->binary.type && !input->binary.description) {
        *file = binary_file(&input->binary);
        file->data = duplicate(file->data, file->size);
        status = file->data ? status : CL_OUT_OF_HOST_MEMORY;
    }
    pthread_mutex_unlock(&input->lock);
    return status;
}

static cl_int link_inputs(cl_context context, Build build, const cl_program *inputs,
                          AmdilFile *files, cl_program *result) {
    size_t linkable = 0;
    for (size_t i = 0; i < build.job.input_count; i++) {
        TRY(copy_link_input(inputs[i], &files[i]));
        linkable += files[i].data != NULL;
    }
    if (linkable && linkable != build.job.input_count)
        return CL_INVALID_OPERATION;
    build.job.input_count = linkable;
    build.job.inputs = files;
    cl_program program = *result = new_program(context);
    if (!program)
        return CL_OUT_OF_HOST_MEMORY;
    program->linked = true;
    return finish_build(program, build);
}

static cl_int link_program(cl_context context, Build build, const cl_program *inputs,
                           cl_program *result) {
    if (!build.job.input_count || !inputs)
        return CL_INVALID_VALUE;
    if (has_option(build.options, "-create-library"))
        build.type = CL_PROGRAM_BINARY_TYPE_LIBRARY;
    else if (has_option(build.options, "-enable-link-options"))
        return CL_INVALID_LINKER_OPTIONS;
    AmdilFile *files = calloc(build.job.input_count, sizeof *files);
    if (!files)
        return CL_OUT_OF_HOST_MEMORY;
    cl_int status = link_inputs(context, build, inputs, files, result);
    for (size_t i = 0; i < build.job.input_count; i++)
        free((void *)files[i].data);
    free(files);
    return status;
}

cl_program clLinkProgram(cl_context context, cl_uint num_devices, const cl_device_id *list,
                         const char *options, cl_uint num_input_programs,
                         const cl_program *programs, BuildCallback notify, void *user_data,
                         cl_int *errcode) {
    Build build = {.job = {.input_count = num_input_programs},
                   .type = CL_PROGRAM_BINARY_TYPE_EXECUTABLE,
                   .options = options,
                   .bad_options = CL_INVALID_LINKER_OPTIONS,
                   .failure = CL_LINK_PROGRAM_FAILURE,
                   .notify = notify,
                   .user_data = user_data};
    if (!is_object(context, OBJECT_CONTEXT))
        return created(NULL, CL_INVALID_CONTEXT, errcode);
    cl_program program = NULL;
    cl_int status = check_build(context, &build, num_devices, list);
    if (status == CL_SUCCESS)
        status = link_program(context, build, programs, &program);
    if (!link_gives_program(status))
        return created(program, status, errcode);
    created(NULL, status, errcode);
    return program;
}
