#include "Job/job.h"

#include "Support/encoding.h"

#include <fenv.h>
#include <locale.h>
#include <stdlib.h>
#include <string.h>

#define COMMON_EXTENSIONS                                                                          \
    "cl_khr_byte_addressable_store cl_khr_global_int32_base_atomics "                              \
    "cl_khr_global_int32_extended_atomics cl_khr_local_int32_base_atomics "                        \
    "cl_khr_local_int32_extended_atomics cl_khr_3d_image_writes cl_amd_media_ops "                 \
    "cl_amd_media_ops2 cl_amd_popcnt cl_amd_printf cl_ext_atomic_counters_32"

const char job_identity[IDENTITY_BYTES] = AMDIL_JOB_IDENTITY;

const char *extensions(bool has_doubles) {
    return has_doubles ? COMMON_EXTENSIONS " cl_khr_fp64 cl_amd_fp64" : COMMON_EXTENSIONS;
}

Compilation *new_compilation(const AmdilJob *job) {
    Compilation *compilation = calloc(1, sizeof *compilation);
    if (!compilation)
        return NULL;
    compilation->result.status = AMDIL_ERROR_MEMORY;
    compilation->job = job;
    compilation->log = open_memstream(&compilation->log_text, &compilation->log_size);
    if (compilation->log)
        return compilation;
    free(compilation);
    return NULL;
}

void free_compilation(Compilation *compilation) {
    if (compilation->log)
        fclose(compilation->log);
    arena_free(&compilation->arena);
    free(compilation->log_text);
    free(compilation->received);
    free(compilation);
}

bool run_step(Compilation *compilation, Step *step) {
    compilation->result.status = AMDIL_ERROR_MEMORY; /* Which is what the arena's jump means. */
    /* The host's decimal point and rounding mode must not reach the output. */
    locale_t plain = newlocale(LC_ALL_MASK, "C", NULL);
    if (!plain)
        return false;
    locale_t hosts_locale = uselocale(plain);
    fenv_t hosts_rounding;
    fegetenv(&hosts_rounding);
    fesetenv(FE_DFL_ENV);
    if (setjmp(compilation->arena.on_failure) == 0) {
        step(compilation);
        compilation->result.status = AMDIL_OK;
    }
    fesetenv(&hosts_rounding);
    freelocale(uselocale(hosts_locale));
    return compilation->result.status == AMDIL_OK;
}

void abandon(Compilation *compilation, AmdilStatus status) {
    compilation->result.status = status;
    longjmp(compilation->arena.on_failure, 1);
}

void log_error(Compilation *compilation, AmdilStatus status, const char *format, ...) {
    compilation->result.status = status;
    va_list args;
    va_start(args, format);
    fputs("error: ", compilation->log);
    vfprintf(compilation->log, format, args);
    fputc('\n', compilation->log);
    va_end(args);
}

void log_line(Compilation *compilation, const char *label, const char *text) {
    size_t length = strlen(text);
    fprintf(compilation->log, "%s%s%s", label, text,
            length && text[length - 1] == '\n' ? "" : "\n");
}

void set_output(Compilation *compilation, const void *data, size_t size) {
    compilation->result.data = arena_string(&compilation->arena, size ? data : "", size);
    compilation->result.size = size;
}

bool is_machine_code(const AmdilFile *input) {
    return input->language == AMDIL_LANGUAGE_ASSEMBLY || input->language == AMDIL_LANGUAGE_OBJECT;
}

static void check_files(Compilation *compilation, const AmdilFile *files, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (!files || !files[i].name || !*files[i].name || (!files[i].data && files[i].size))
            refuse(compilation, AMDIL_ERROR_JOB, "a file lacks its name or its data");
        if (files[i].size > AMDIL_MAX_INPUT_BYTES)
            refuse(compilation, AMDIL_ERROR_INPUT, "%s is larger than the limit of %d MiB",
                   files[i].name, AMDIL_MAX_INPUT_BYTES >> 20);
    }
}

void accept_job(Compilation *compilation) {
    const AmdilJob *job = compilation->job;
    if (!job || job->input_count == 0)
        refuse(compilation, AMDIL_ERROR_JOB, "no input");
    if (job->output > AMDIL_OUTPUT_PREPROCESSED)
        refuse(compilation, AMDIL_ERROR_JOB, "unknown kind of output %d", job->output);
    check_files(compilation, job->inputs, job->input_count);
    check_files(compilation, job->headers, job->header_count);
    for (const AmdilFile *input = job->inputs; input < job->inputs + job->input_count; input++) {
        if (input->language > AMDIL_LANGUAGE_SPIRV)
            refuse(compilation, AMDIL_ERROR_JOB, "%s has an unknown language", input->name);
        const char *encoding = wide_encoding(input->data, input->size);
        if (encoding && input->language != AMDIL_LANGUAGE_OBJECT &&
            input->language != AMDIL_LANGUAGE_SPIRV)
            refuse(compilation, AMDIL_ERROR_INPUT, "%s " WIDE_TEXT_ERROR, input->name, encoding);
        if (is_machine_code(input) && job->input_count > 1)
            refuse(compilation, AMDIL_ERROR_JOB, "%s is machine code, which cannot be linked",
                   input->name);
    }
    if (job->output == AMDIL_OUTPUT_PREPROCESSED &&
        (job->input_count > 1 || job->inputs->language != AMDIL_LANGUAGE_OPENCL_C))
        refuse(compilation, AMDIL_ERROR_JOB, "only one file of OpenCL C can be preprocessed");
    compilation->chip = job->cpu ? amdil_find_chip(job->cpu) : amdil_default_chip();
    if (!compilation->chip)
        refuse(compilation, AMDIL_ERROR_JOB, "unknown processor '%s'", job->cpu);
    parse_options(compilation);
}
