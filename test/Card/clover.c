/* Preloaded into an OpenCL program, this has our compiler build its sources, and gives the objects
 * to Mesa's Clover as program binaries. Clover then launches them with its own packets. AMDIL_CPU
 * and AMDIL_BUILD_OPTIONS say how to compile. */
#define CL_TARGET_OPENCL_VERSION 120

#include "ISA/object.h"
#include "amdil/amdil.h"

#include <CL/cl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

/* The numbers of Clover's binary format, in Mesa 22.3. */
enum { SECTION_EXECUTABLE = 2 };
enum { ARG_SCALAR = 0, ARG_GLOBAL = 2, ARG_LOCAL = 3 };
enum { ROLE_GIVEN, ROLE_WORK_DIM, ROLE_GLOBAL_OFFSET };

#define PUT(to, ...) fwrite((uint32_t[]){__VA_ARGS__}, sizeof((uint32_t[]){__VA_ARGS__}), 1, to)

static _Noreturn void end_test(const char *result, const char *reason) {
    printf("%s\nPIGLIT: {\"result\": \"%s\" }\n", reason, result);
    exit(strcmp(result, "skip") != 0);
}

static void put_string(FILE *to, const char *text) {
    PUT(to, strlen(text));
    fputs(text, to);
}

/* Its kind, its size on the host and on the card, its alignment, no sign extension, and its role.
 */
static void put_argument(FILE *to, const AmdilArg *arg) {
    if (arg->kind == AMDIL_ARG_VALUE)
        PUT(to, ARG_SCALAR, roundup(arg->size, arg->alignment), arg->size, arg->alignment, 0,
            ROLE_GIVEN);
    else if (arg->kind == AMDIL_ARG_LOCAL)
        PUT(to, ARG_LOCAL, sizeof(cl_mem), arg->size, MAX(arg->alignment, 4), 0, ROLE_GIVEN);
    else if (arg->kind == AMDIL_ARG_GLOBAL || arg->kind == AMDIL_ARG_CONSTANT)
        PUT(to, ARG_GLOBAL, sizeof(cl_mem), arg->size, 4, 0, ROLE_GIVEN);
    else
        end_test("skip", "Clover has no images or samplers");
}

static void put_kernel(FILE *to, const AmdilKernel *kernel, uint32_t offset) {
    if (kernel->needs) {
        printf("'%s' has needs 0x%x\n", kernel->name, kernel->needs);
        end_test("skip", "it needs what stock Mesa lacks");
    }
    put_string(to, kernel->name);
    put_string(to, kernel->attributes);
    PUT(to, 3);
    for (unsigned axis = 0; axis < 3; axis++)
        fwrite(&(size_t){kernel->required_group_size[axis]}, sizeof(size_t), 1, to);
    PUT(to, 0, offset, kernel->arg_count + 2);
    for (uint32_t i = 0; i < kernel->arg_count; i++)
        put_argument(to, &kernel->args[i]);
    PUT(to, ARG_SCALAR, 4, 4, 4, 0, ROLE_WORK_DIM);
    PUT(to, ARG_SCALAR, 4, 4, 4, 0, ROLE_GLOBAL_OFFSET);
}

static void put_binary(FILE *to, const AmdilResult *result) {
    static Arena arena;
    AmdilObject object = {0};
    if (setjmp(arena.on_failure) || amdil_read_elf(&arena, result->data, result->size, &object))
        end_test("fail", "the object cannot be read");
    PUT(to, result->kernel_count);
    FOR_EACH_ITEM(entry, object.entries)
        if (entry->description)
            put_kernel(to, entry->description, entry->offset);
    /* One section, whose data is the object's size and then the object, and nothing for printf. */
    PUT(to, 1, 0, SECTION_EXECUTABLE, result->size, result->size + 4, result->size);
    fwrite(result->data, result->size, 1, to);
    PUT(to, 0, 0);
    arena_free(&arena);
}

AMDIL_API cl_program clCreateProgramWithSource(cl_context context, cl_uint count,
                                               const char **strings, const size_t *lengths,
                                               cl_int *errcode_ret) {
    if (count != 1)
        end_test("fail", "the source is in several strings");
    AmdilFile source = {"source.cl", *strings, lengths && *lengths ? *lengths : strlen(*strings),
                        AMDIL_LANGUAGE_OPENCL_C};
    const AmdilResult *result =
        amdil_compile(&(AmdilJob){.inputs = &source,
                                  .input_count = 1,
                                  .cpu = getenv("AMDIL_CPU"),
                                  .options = getenv("AMDIL_BUILD_OPTIONS")});
    if (result->status)
        end_test("fail", result->log);
    char *binary;
    size_t size;
    FILE *stream = open_memstream(&binary, &size);
    put_binary(stream, result);
    fclose(stream);
    amdil_free_result(result);
    cl_device_id device;
    clGetContextInfo(context, CL_CONTEXT_DEVICES, sizeof(cl_device_id), (void *)&device, NULL);
    cl_program program = clCreateProgramWithBinary(
        context, 1, &device, &size, (const unsigned char **)&binary, NULL, errcode_ret);
    free(binary);
    return program;
}
