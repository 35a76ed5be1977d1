/* The entry points of libamdil, and the order of a compilation's stages. */
#include "Compiler/compilation.h"
#include "Compiler/harmless.h"
#include "Modules/Bridge/modules.h"
#include "Target/AMDIL/Bridge/unlisted_target.h"

#include <fenv.h>
#include <llvm-c/BitWriter.h>
#include <llvm-c/Core.h>
#include <locale.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

static const AmdilResult out_of_memory = {AMDIL_ERROR_MEMORY, .log = "error: out of memory\n"};

void abandon(Compilation *compilation, AmdilStatus status) {
    compilation->result.status = status;
    longjmp(compilation->arena.on_failure, 1);
}

void refuse(Compilation *compilation, AmdilStatus status, const char *format, ...) {
    va_list args;
    va_start(args, format);
    fputs("error: ", compilation->log);
    vfprintf(compilation->log, format, args);
    fputc('\n', compilation->log);
    va_end(args);
    abandon(compilation, status);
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

static void log_diagnostic(LLVMDiagnosticInfoRef info, void *opaque) {
    static const char *const labels[] = {[LLVMDSError] = "error: ",
                                         [LLVMDSWarning] = "warning: ",
                                         [LLVMDSRemark] = "remark: ",
                                         [LLVMDSNote] = "note: "};
    Compilation *compilation = opaque;
    LLVMDiagnosticSeverity severity = LLVMGetDiagInfoSeverity(info);
    compilation->llvm_failed |= severity == LLVMDSError;
    char *text = LLVMGetDiagInfoDescription(info);
    log_line(compilation, labels[severity], text);
    LLVMDisposeMessage(text);
}

static void start_llvm(Compilation *compilation) {
    compilation->context = LLVMContextCreate();
    amdil_filter_remarks(compilation->context, compilation->options.wants_remarks ? "amdil" : NULL);
    LLVMContextSetDiagnosticHandler(compilation->context, log_diagnostic, compilation);
    compilation->builder = LLVMCreateBuilderInContext(compilation->context);

    const char *features = compilation->job->output == AMDIL_OUTPUT_IL ? "+il" : "";
    compilation->machine = LLVMCreateTargetMachine(
        amdil_unlisted_target(), "amdil--", compilation->chip->name, features,
        (LLVMCodeGenOptLevel)compilation->options.level, LLVMRelocDefault, LLVMCodeModelDefault);
}

static void generate_code(Compilation *compilation, LLVMModuleRef module,
                          LLVMCodeGenFileType type) {
    isolate_if_large(compilation, module);
    char *message;
    if (LLVMTargetMachineEmitToMemoryBuffer(compilation->machine, module, type, &message,
                                            &compilation->output)) {
        log_line(compilation, "error: ", message);
        LLVMDisposeMessage(message);
        compilation->llvm_failed = true;
    }
}

static void write_output(Compilation *compilation, LLVMModuleRef module) {
    switch (compilation->job->output) {
    case AMDIL_OUTPUT_OBJECT: generate_code(compilation, module, LLVMObjectFile); break;
    case AMDIL_OUTPUT_ASSEMBLY:
    case AMDIL_OUTPUT_IL: generate_code(compilation, module, LLVMAssemblyFile); break;
    case AMDIL_OUTPUT_LLVM_TEXT: {
        char *text = LLVMPrintModuleToString(module);
        compilation->output = LLVMCreateMemoryBufferWithMemoryRangeCopy(text, strlen(text), "");
        LLVMDisposeMessage(text);
        break;
    }
    default: compilation->output = LLVMWriteBitcodeToMemoryBuffer(module);
    }
    if (compilation->llvm_failed)
        abandon(compilation, AMDIL_ERROR_INPUT);
    set_output(compilation, LLVMGetBufferStart(compilation->output),
               LLVMGetBufferSize(compilation->output));
}

static void compile_through_llvm(Compilation *compilation) {
    if (!may_be_harmless(compilation))
        isolate(compilation);
    start_llvm(compilation);
    LLVMModuleRef module = link_inputs(compilation);
    if (compilation->job->output == AMDIL_OUTPUT_R600_BITCODE) {
        optimize_for_upstream(compilation, module);
    } else if (compilation->job->output != AMDIL_OUTPUT_UNIT) {
        internalize(compilation, module);
        check_value_limits(compilation, module);
        optimize(compilation, module);
    }
    write_output(compilation, module);
}

static bool is_machine_code(const AmdilFile *input) {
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

static void check_job(Compilation *compilation) {
    const AmdilJob *job = compilation->job;
    if (!job || job->input_count == 0)
        refuse(compilation, AMDIL_ERROR_JOB, "no input");
    if (job->output > AMDIL_OUTPUT_R600_BITCODE)
        refuse(compilation, AMDIL_ERROR_JOB, "unknown kind of output %d", job->output);
    check_files(compilation, job->inputs, job->input_count);
    check_files(compilation, job->headers, job->header_count);
    for (const AmdilFile *input = job->inputs; input < job->inputs + job->input_count; input++) {
        if (input->language > AMDIL_LANGUAGE_OBJECT)
            refuse(compilation, AMDIL_ERROR_JOB, "%s has an unknown language", input->name);
        if (is_machine_code(input) && job->input_count > 1)
            refuse(compilation, AMDIL_ERROR_JOB, "%s is machine code, which cannot be linked",
                   input->name);
    }
    compilation->chip = amdil_find_chip(job->cpu ? job->cpu : DEFAULT_CPU);
    if (!compilation->chip)
        refuse(compilation, AMDIL_ERROR_JOB, "unknown processor '%s'", job->cpu);
}

static void dispose_of_llvm(Compilation *compilation) {
    LLVMDisposeMemoryBuffer(compilation->output);
    LLVMDisposeBuilder(compilation->builder);
    LLVMContextDispose(compilation->context);
    LLVMDisposeTargetMachine(compilation->machine);
}

void run_step(Compilation *compilation, Step *step) {
    compilation->result.status = AMDIL_ERROR_MEMORY; /* Which is what the arena's jump means. */
    if (setjmp(compilation->arena.on_failure) == 0) {
        step(compilation);
        compilation->result.status = AMDIL_OK;
    }
}

static void make_output(Compilation *compilation) {
    check_job(compilation);
    parse_options(compilation);
    if (is_machine_code(compilation->job->inputs))
        translate_machine_code(compilation, compilation->job->inputs);
    else
        compile_through_llvm(compilation);
}

static void *run_stages(void *opaque) {
    Compilation *compilation = opaque;
    /* The host's rounding mode and decimal point must not reach the output. */
    locale_t locale = newlocale(LC_ALL_MASK, "C", NULL);
    if (!locale)
        return NULL;
    uselocale(locale);
    fesetenv(FE_DFL_ENV);
    run_with_isolation(compilation, make_output, dispose_of_llvm);
    if (compilation->result.status == AMDIL_OK && compilation->job->output == AMDIL_OUTPUT_OBJECT)
        run_step(compilation, describe_kernels);
    freelocale(uselocale(LC_GLOBAL_LOCALE));
    return NULL;
}

/* clang and LLVM recurse as deeply as the program nests, and the caller's stack may be small. */
static void run_on_large_stack(Compilation *compilation) {
    pthread_attr_t attributes;
    pthread_t thread;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, COMPILER_STACK_BYTES);
    if (pthread_create(&thread, &attributes, run_stages, compilation) == 0)
        pthread_join(thread, NULL);
    pthread_attr_destroy(&attributes);
}

const AmdilResult *amdil_compile(const AmdilJob *job) {
    Compilation *compilation = calloc(1, sizeof *compilation);
    if (!compilation)
        return &out_of_memory;
    AmdilResult *result = &compilation->result;
    result->status = AMDIL_ERROR_MEMORY;
    compilation->job = job;
    compilation->log = open_memstream(&compilation->log_text, &compilation->log_size);
    if (compilation->log)
        run_on_large_stack(compilation);
    if (!compilation->log || fclose(compilation->log) || result->status == AMDIL_ERROR_MEMORY) {
        amdil_free_result(result);
        return &out_of_memory;
    }
    if (result->status != AMDIL_OK)
        *result = (AmdilResult){.status = result->status};
    result->log = compilation->log_text;
    return result;
}

void amdil_free_result(const AmdilResult *result) {
    if (!result || result == &out_of_memory)
        return;
    Compilation *compilation = (Compilation *)result;
    arena_free(&compilation->arena);
    free(compilation->log_text);
    free(compilation);
}

const char *amdil_version(void) {
    return AMDIL_VERSION;
}
