/* Reads each input of a job into a module, and links them. */
#include "Compiler/compilation.h"
#include "IL/il.h"
#include "Modules/Bridge/modules.h"
#include "Modules/ir.h"
#include "Target/AMDIL/ABI/attributes.h"
#include "Target/AMDIL/ABI/spaces.h"

#include <llvm-c/Linker.h>

static const char *target_layout(Compilation *compilation) {
    LLVMTargetDataRef data = LLVMCreateTargetDataLayout(compilation->machine);
    char *text = LLVMCopyStringRepOfTargetData(data), copy[256];
    snprintf(copy, sizeof copy, "%s", text);
    LLVMDisposeMessage(text);
    LLVMDisposeTargetData(data);
    return arena_printf(&compilation->arena, "%s", copy);
}

/* LLVM's parser recurses at each bracket, without a limit of its own. */
static void check_bracket_depth(Compilation *compilation, const AmdilFile *input) {
    const char *text = input->data;
    char closer = 0; /* Of the comment or string that is open. */
    unsigned depth = 0;
    for (size_t i = 0; i < input->size; i++) {
        char c = text[i];
        if (closer)
            closer = c == closer ? 0 : closer;
        else if (c == ';' || c == '"')
            closer = c == ';' ? '\n' : '"';
        else if (c == '(' || c == '[' || c == '{' || c == '<')
            depth++;
        else if (c == ')' || c == ']' || c == '}' || c == '>')
            depth -= depth > 0;
        if (depth > MAX_IR_BRACKET_DEPTH)
            refuse(compilation, AMDIL_ERROR_INPUT, "%s nests brackets more than %d deep",
                   input->name, MAX_IR_BRACKET_DEPTH);
    }
}

static bool wants_correct_rounding(const Compilation *compilation) {
    return has_string(compilation->options.for_clang, "-cl-fp32-correctly-rounded-divide-sqrt");
}

static LLVMModuleRef read_llvm(Compilation *compilation, const AmdilFile *input,
                               const char *layout) {
    if (!amdil_is_bitcode(input))
        check_bracket_depth(compilation, input);
    compilation->reading = input->name;
    LLVMModuleRef module = amdil_read_module(compilation->context, input, layout, compilation->log);
    compilation->reading = NULL;
    if (!module)
        abandon(compilation, AMDIL_ERROR_INPUT);
    if (!has_known_triple(module))
        refuse(compilation, AMDIL_ERROR_INPUT, "%s is for '%s', not for " KNOWN_TRIPLES,
               input->name, LLVMGetTarget(module));
    if (wants_correct_rounding(compilation))
        require_correct_rounding(module);
    return module;
}

/* The translator does so only for a variable that is decorated, and printf's formats need it. */
static void mark_constants(LLVMModuleRef module) {
    FOR_EACH_GLOBAL(global, module)
        if (named_space(global) == SPACE_CONSTANT)
            LLVMSetGlobalConstant(global, true);
}

/* SPIR-V leaves the accuracy of a division to the build's options. */
static LLVMModuleRef read_spirv(Compilation *compilation, const AmdilFile *input,
                                const char *layout) {
    AmdilFile spir = translate_spirv(compilation, input);
    LLVMModuleRef module = read_llvm(compilation, &spir, layout);
    mark_constants(module);
    if (!wants_correct_rounding(compilation))
        allow_opencl_error(module);
    return module;
}

static LLVMModuleRef read_il(Compilation *compilation, const AmdilFile *input) {
    IlError error;
    LLVMModuleRef module =
        amdil_il_read(compilation->context, input->data, input->size, compilation->chip, &error);
    if (module)
        return module;
    fprintf(compilation->log, "%s:%u:%u: error: %s\n", input->name, error.line, error.column,
            error.message);
    abandon(compilation, error.line ? AMDIL_ERROR_INPUT : AMDIL_ERROR_MEMORY);
}

/* The job names the processor. */
static void retarget(LLVMModuleRef module, const char *layout) {
    LLVMSetTarget(module, is_spir(module) ? "spir-unknown-unknown" : "r600-unknown-unknown");
    LLVMSetDataLayout(module, layout);
    set_target_attributes(module);
    FOR_EACH_FUNCTION(function, module) {
        remove_string_attribute(function, "target-cpu");
        remove_string_attribute(function, "target-features");
    }
}

static LLVMModuleRef read_input(Compilation *compilation, const AmdilFile *input,
                                const char *layout) {
    LLVMModuleRef module =
        input->language == AMDIL_LANGUAGE_OPENCL_C ? compile_opencl_c(compilation, input)
        : input->language == AMDIL_LANGUAGE_SPIRV  ? read_spirv(compilation, input, layout)
        : input->language == AMDIL_LANGUAGE_LLVM   ? read_llvm(compilation, input, layout)
                                                   : read_il(compilation, input);
    retarget(module, layout);
    return module;
}

LLVMModuleRef link_inputs(Compilation *compilation) {
    const AmdilJob *job = compilation->job;
    const char *layout = target_layout(compilation);
    LLVMModuleRef program = read_input(compilation, &job->inputs[0], layout);
    for (size_t i = 1; i < job->input_count; i++) {
        LLVMModuleRef module = read_input(compilation, &job->inputs[i], layout);
        if (is_spir(module) != is_spir(program))
            refuse(compilation, AMDIL_ERROR_INPUT,
                   "%s and %s cannot be linked: only one is SPIR or SPIR-V, whose address spaces "
                   "differ",
                   job->inputs[0].name, job->inputs[i].name);
        if (LLVMLinkModules2(program, module))
            abandon(compilation, AMDIL_ERROR_INPUT);
    }
    return program;
}
