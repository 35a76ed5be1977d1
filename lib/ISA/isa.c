/* The public interface: each call runs in an arena of its own and copies its result out. */
#include "amdil/isa.h"

#include "ISA/Object/foreign.h"
#include "ISA/bytes.h"
#include "ISA/verify.h"

#include <stdlib.h>

typedef struct {
    Arena arena;
    const void *input;
    size_t size;
    AmdilIsaOptions options;
    AmdilObject object;
    AmdilBytes output;
} Job;

static const char out_of_memory[] = "error: out of memory";

static const char *name_file(Job *job, const char *error) {
    return arena_printf(&job->arena, "%s: error: %s", job->options.file_name, error);
}

static const char *read_object(Job *job) {
    const char *error = amdil_read_elf(&job->arena, job->input, job->size, &job->object);
    return error ? name_file(job, error) : NULL;
}

static const char *print_object(Job *job) {
    AmdilStyle style = {job->options.show_encoding, job->options.amd_syntax};
    job->output = amdil_print_object_as(&job->arena, &job->object, style);
    return NULL;
}

static const char *assemble(Job *job) {
    AmdilAssemblyOptions options = {.file_name = job->options.file_name, .chip = job->options.chip};
    const char *error =
        amdil_parse_object(&job->arena, job->input, job->size, options, &job->object);
    if (!error)
        job->output = amdil_write_elf(&job->arena, &job->object);
    return error;
}

static const char *disassemble(Job *job) {
    const char *error = read_object(job);
    return error ? error : print_object(job);
}

static const char *disassemble_code(Job *job) {
    const char *error =
        amdil_read_bare_code(&job->arena, job->options.chip, job->input, job->size, &job->object);
    return error ? name_file(job, error) : print_object(job);
}

static const char *verify(Job *job) {
    const char *error = read_object(job);
    for (uint32_t i = 0; !error && i < job->object.entries.count; i++) {
        AmdilProgram program;
        AmdilViolations found =
            amdil_verify_entry(&job->arena, &job->object, &job->object.entries.items[i], &program);
        for (uint32_t v = 0; v < found.count; v++) {
            const char *line =
                arena_printf(&job->arena, "%s: %s\n",
                             found.items[v].severity == AMDIL_LIMIT ? "limit" : "precaution",
                             found.items[v].message);
            append_bytes(&job->arena, &job->output, line, strlen(line));
        }
    }
    return error;
}

static AmdilIsaResult copy_result(const Job *job, const char *error) {
    if (error) {
        const char *copy = strdup(error);
        return (AmdilIsaResult){.error = copy ? copy : out_of_memory};
    }
    char *data = calloc((size_t)job->output.count + 1, 1);
    if (!data)
        return (AmdilIsaResult){.error = out_of_memory};
    if (job->output.count)
        memcpy(data, job->output.items, job->output.count);
    return (AmdilIsaResult){.data = data, .size = job->output.count};
}

static AmdilIsaResult run_guarded(Job *job, const char *(*work)(Job *)) {
    if (setjmp(job->arena.on_failure))
        return (AmdilIsaResult){.error = out_of_memory};
    return copy_result(job, work(job));
}

static AmdilIsaResult run(const char *(*work)(Job *), const void *input, size_t size,
                          AmdilIsaOptions options) {
    Job job = {.input = input, .size = size, .options = options};
    if (!options.file_name)
        job.options.file_name = "<input>";
    AmdilIsaResult result = run_guarded(&job, work);
    arena_free(&job.arena);
    return result;
}

AmdilIsaResult amdil_assemble(const char *text, size_t size, AmdilIsaOptions options) {
    return run(assemble, text, size, options);
}

AmdilIsaResult amdil_disassemble(const void *object, size_t size, AmdilIsaOptions options) {
    return run(disassemble, object, size, options);
}

AmdilIsaResult amdil_disassemble_code(const void *code, size_t size, AmdilIsaOptions options) {
    return run(disassemble_code, code, size, options);
}

AmdilIsaResult amdil_verify(const void *object, size_t size, AmdilIsaOptions options) {
    return run(verify, object, size, options);
}

void amdil_free_isa_result(AmdilIsaResult *result) {
    free(result->data);
    if (result->error != out_of_memory)
        free((char *)result->error);
    *result = (AmdilIsaResult){0};
}
