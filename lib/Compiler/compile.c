/* The order of a compilation's stages, and the entry point of libamdil-compiler.so. */
#include "Compiler/compilation.h"
#include "Modules/Bridge/modules.h"
#include "Target/AMDIL/ABI/spaces.h"
#include "Target/AMDIL/Bridge/unlisted_target.h"

#include <llvm-c/BitWriter.h>
#include <llvm-c/Core.h>
#include <pthread.h>
#include <string.h>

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
}

/* llc picks its target by the triple. SPIR's has to stay, as it says what the address spaces are.
 */
static void name_our_target(const Compilation *compilation, LLVMModuleRef module) {
    AmdilOutput output = compilation->job->output;
    if (!is_spir(module) && (output == AMDIL_OUTPUT_BITCODE || output == AMDIL_OUTPUT_LLVM_TEXT ||
                             output == AMDIL_OUTPUT_UNIT))
        LLVMSetTarget(module, "amdil-unknown-unknown");
}

bool can_drop_value_names(const Compilation *compilation) {
    AmdilOutput output = compilation->job->output;
    return output == AMDIL_OUTPUT_OBJECT || output == AMDIL_OUTPUT_ASSEMBLY ||
           output == AMDIL_OUTPUT_IL;
}

static void compile_inputs(Compilation *compilation) {
    LLVMModuleRef module = link_inputs(compilation);
    if (compilation->job->output == AMDIL_OUTPUT_R600_BITCODE) {
        optimize_for_upstream(compilation, module);
    } else if (compilation->job->output != AMDIL_OUTPUT_UNIT) {
        LLVMContextSetDiscardValueNames(compilation->context, can_drop_value_names(compilation));
        internalize(compilation, module);
        run_passes(compilation, module, "amdil-check-types");
        optimize(compilation, module);
    }
    name_our_target(compilation, module);
    write_output(compilation, module);
}

void compile_through_llvm(Compilation *compilation) {
    start_llvm(compilation);
    if (compilation->job->output == AMDIL_OUTPUT_PREPROCESSED)
        preprocess_opencl_c(compilation, compilation->job->inputs);
    else
        compile_inputs(compilation);
    set_output(compilation, LLVMGetBufferStart(compilation->output),
               LLVMGetBufferSize(compilation->output));
}

void dispose_of_llvm(Compilation *compilation) {
    LLVMDisposeMemoryBuffer(compilation->output);
    LLVMDisposeBuilder(compilation->builder);
    LLVMContextDispose(compilation->context);
    LLVMDisposeTargetMachine(compilation->machine);
}

bool run_on_large_stack(void *(*run)(void *), void *argument) {
    pthread_attr_t attributes;
    pthread_t thread;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, COMPILER_STACK_BYTES);
    bool has_run =
        pthread_create(&thread, &attributes, run, argument) == 0 && pthread_join(thread, NULL) == 0;
    pthread_attr_destroy(&attributes);
    return has_run;
}

static void *compile_and_dispose(void *compilation) {
    run_step(compilation, compile_through_llvm);
    dispose_of_llvm(compilation);
    return NULL;
}

static void compile_in_process(Compilation *compilation) {
    if (!run_on_large_stack(compile_and_dispose, compilation))
        compilation->result.status = AMDIL_ERROR_MEMORY;
}

AMDIL_API const Compiler amdil_compiler = {job_identity, compile_in_process, serve};
