/* The entry points of libamdil, which choose the process that a job runs in. */
#include "Client/remote.h"

#include <dlfcn.h>
#include <libgen.h>
#include <limits.h>
#include <pthread.h>
#include <stdlib.h>

static const AmdilResult out_of_memory = {AMDIL_ERROR_MEMORY, .log = "error: out of memory\n"};

static char worker_path[PATH_MAX], compiler_path[PATH_MAX];

/* They lie beside this library, whose own path may be relative to a folder that the host leaves. */
__attribute__((constructor)) static void find_own_files(void) {
    Dl_info library;
    char *path = dladdr(&out_of_memory, &library) ? realpath(library.dli_fname, NULL) : NULL;
    const char *folder = path ? dirname(path) : "/<unknown>";
    snprintf(worker_path, sizeof worker_path, "%s/amdil/amdil-worker", folder);
    snprintf(compiler_path, sizeof compiler_path, "%s/amdil/libamdil-compiler.so", folder);
    free(path);
}

static void compile_in_process(Compilation *compilation) {
    void *library = dlopen(compiler_path, RTLD_LAZY | RTLD_LOCAL);
    const Compiler *compiler = library ? dlsym(library, "amdil_compiler") : NULL;
    if (!compiler)
        log_error(compilation, AMDIL_ERROR_JOB, "cannot load the compiler: %s", dlerror());
    else if (check_identity(compilation, compiler_path, compiler->identity))
        compiler->compile_in_process(compilation);
    if (library)
        dlclose(library);
}

static void run_job(Compilation *compilation) {
    if (!run_step(compilation, accept_job))
        return;
    const Options *options = &compilation->options;
    if (is_machine_code(compilation->job->inputs) && options->isolation != ISOLATE_ALWAYS)
        run_step(compilation, translate_machine_code);
    else if (options->isolation == ISOLATE_NEVER)
        compile_in_process(compilation);
    else
        compile_in_worker(compilation, worker_path);
    if (compilation->result.status == AMDIL_OK && compilation->job->output == AMDIL_OUTPUT_OBJECT)
        run_step(compilation, describe_kernels);
    if (compilation->result.status == AMDIL_OK && options->wants_amd_syntax &&
        compilation->job->output == AMDIL_OUTPUT_ASSEMBLY)
        run_step(compilation, restate_in_amd_syntax);
}

const AmdilResult *amdil_compile(const AmdilJob *job) {
    Compilation *compilation = new_compilation(job);
    if (!compilation)
        return &out_of_memory;
    int cancellation; /* A thread that is cancelled half way would keep a lock or a worker. */
    pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &cancellation);
    run_job(compilation);
    pthread_setcancelstate(cancellation, NULL);

    AmdilResult *result = &compilation->result;
    bool has_log = fclose(compilation->log) == 0 && compilation->log_text;
    compilation->log = NULL;
    if (!has_log || result->status == AMDIL_ERROR_MEMORY) {
        free_compilation(compilation);
        return &out_of_memory;
    }
    if (result->status != AMDIL_OK)
        *result = (AmdilResult){.status = result->status};
    result->log = compilation->log_text;
    return result;
}

void amdil_free_result(const AmdilResult *result) {
    if (result && result != &out_of_memory)
        free_compilation((Compilation *)result);
}

const char *amdil_extensions(const char *cpu) {
    const AmdilChip *chip = cpu ? amdil_find_chip(cpu) : amdil_default_chip();
    return chip ? extensions(chip->has_fp64) : NULL;
}

const char *amdil_version(void) {
    return AMDIL_VERSION;
}
