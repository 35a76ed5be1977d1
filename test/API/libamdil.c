/* What amdil.h promises, beyond what amdil-cc's tests reach. */
#include "amdil/amdil.h"
#include "expect.h"

#include <string.h>

static AmdilFile text(const char *name, const char *source) {
    return (AmdilFile){name, source, strlen(source), AMDIL_LANGUAGE_OPENCL_C};
}

static AmdilFile output_of(const AmdilResult *result, AmdilLanguage language) {
    return (AmdilFile){"output", result->data, result->size, language};
}

static const AmdilResult *compile(AmdilFile input, AmdilJob job) {
    job.inputs = &input;
    job.input_count = 1;
    return amdil_compile(&job);
}

static void expect_status(const AmdilResult *result, AmdilStatus status, const char *in_log) {
    if (result->status != status || !strstr(result->log, in_log))
        errx(1, "expected status %d and '%s', not %d and '%s'", status, in_log, result->status,
             result->log);
    EXPECT((status == AMDIL_OK) == (result->data != NULL));
    amdil_free_result(result);
}

static void expect_description(const AmdilResult *result) {
    EXPECT(result->status == AMDIL_OK && result->kernel_count == 1);
    const AmdilKernel *kernel = result->kernels;
    EXPECT(strcmp(kernel->name, "shade") == 0 && kernel->arg_count == 2);
    EXPECT(strstr(kernel->attributes, "vec_type_hint(uint4)"));
    EXPECT(kernel->required_group_size[0] == 8 && kernel->required_group_size[1] == 4);
    EXPECT(strcmp(kernel->args[0].name, "picture") == 0);
    EXPECT(kernel->args[0].kind == AMDIL_ARG_IMAGE && kernel->args[0].access == AMDIL_ACCESS_READ);
    EXPECT(strcmp(kernel->args[1].type_name, "float4*") == 0);
}

static void describes_kernels(void) {
    const AmdilResult *object = compile(
        text("shade.cl", "__attribute__((reqd_work_group_size(8, 4, 1), vec_type_hint(uint4)))\n"
                         "kernel void shade(image2d_t picture, global float4 *out) {\n"
                         "    *out = read_imagef(picture, (int2)0);\n"
                         "}"),
        (AmdilJob){.cpu = "cayman"});
    expect_description(object);
    AmdilFile stored = output_of(object, AMDIL_LANGUAGE_OBJECT);
    const AmdilResult *described = compile(stored, (AmdilJob){0});
    expect_description(described);
    expect_status(compile(stored, (AmdilJob){.cpu = "cedar"}), AMDIL_ERROR_INPUT, "is for cayman");
    expect_status(compile(stored, (AmdilJob){.output = AMDIL_OUTPUT_IL}), AMDIL_ERROR_JOB,
                  "machine code");
    amdil_free_result(described);
    amdil_free_result(object);
}

static void links_units(void) {
    AmdilJob to_unit = {.output = AMDIL_OUTPUT_UNIT};
    const AmdilResult *caller = compile(
        text("a.cl", "int answer(void); kernel void k(global int *p) { *p = answer(); }"), to_unit);
    const AmdilResult *callee = compile(text("b.cl", "int answer(void) { return 4242; }"), to_unit);
    AmdilFile units[] = {output_of(caller, AMDIL_LANGUAGE_LLVM),
                         output_of(callee, AMDIL_LANGUAGE_LLVM)};
    const AmdilResult *linked = amdil_compile(
        &(AmdilJob){.inputs = units, .input_count = 2, .output = AMDIL_OUTPUT_LLVM_TEXT});
    EXPECT(linked->status == AMDIL_OK && strstr(linked->data, "store i32 4242"));
    expect_status(compile(units[0], (AmdilJob){0}), AMDIL_ERROR_INPUT, "answer");
    amdil_free_result(linked);
    amdil_free_result(callee);
    amdil_free_result(caller);
}

static void reads_options_and_headers(void) {
    AmdilFile headers[] = {text("lib/outer.h", "#include \"../inner.h\"\n#include <disk.h>"),
                           text("inner.h", "#define IN_MEMORY 2")};
    AmdilFile source = text("main.cl", "#include <lib/outer.h>\n"
                                       "#if ON_DISK + IN_MEMORY + SUM == 10 && SPLIT && !GONE\n"
                                       "#pragma message(TEXT)\n"
                                       "#endif");
    const char *const arguments[] = {"-D", "SPLIT", "-UGONE"};
    AmdilJob job = {.headers = headers,
                    .header_count = 2,
                    .options = "-I \"with space\"\t-D'SUM=3 + 4' -DTEXT=\\\"found\\\" -DGONE",
                    .arguments = arguments,
                    .argument_count = 3};
    expect_status(compile(source, job), AMDIL_OK, "warning: found");
    /* A macro's value keeps its single quotes and backslashes, and loses its double quotes. */
    AmdilFile values = text("values.cl", "#if A == 48 && B == 10 && C == 32 && D == 92 && E == 3\n"
                                         "#pragma message(\"kept\")\n"
                                         "#endif");
    job =
        (AmdilJob){.options = "-DA='0' -I/o'brien -D B='\\n' \"-DC=' '\" -DD='\\\\' -DE=\"1 + 2\""};
    expect_status(compile(values, job), AMDIL_OK, "warning: kept");
    expect_status(compile(source, (AmdilJob){.options = "-I 'open"}), AMDIL_ERROR_OPTIONS,
                  "closing '");
    expect_status(compile(source, (AmdilJob){.options = "-o x"}), AMDIL_ERROR_OPTIONS, "'-o'");
}

static void refuses_bad_jobs(void) {
    expect_status(amdil_compile(NULL), AMDIL_ERROR_JOB, "no input");
    expect_status(compile((AmdilFile){.size = 1}, (AmdilJob){0}), AMDIL_ERROR_JOB, "name");
    expect_status(compile(text("a.cl", ""), (AmdilJob){.cpu = "z80"}), AMDIL_ERROR_JOB, "z80");
    expect_status(compile(text("a.cl", ""), (AmdilJob){.argument_count = 1}), AMDIL_ERROR_JOB,
                  "argument 0 is null");
    expect_status(compile(text("a.cl", ""), (AmdilJob){0}), AMDIL_OK, "");
    expect_status(compile(text("-", "#warning read"), (AmdilJob){0}), AMDIL_OK, "warning: read");
    amdil_free_result(NULL);
}

int main(void) {
    describes_kernels();
    links_units();
    reads_options_and_headers();
    refuses_bad_jobs();
    EXPECT(strstr(amdil_extensions("cypress"), "cl_khr_fp64"));
    EXPECT(!strstr(amdil_extensions("cedar"), "cl_khr_fp64") && !amdil_extensions("z80"));
    return 0;
}
