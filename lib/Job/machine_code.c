/* Assembles, disassembles and describes objects, through lib/ISA alone. */
#include "ISA/Object/foreign.h"
#include "ISA/object.h"
#include "Job/job.h"

static const AmdilChip *named_chip(const Compilation *compilation) {
    return compilation->job->cpu ? compilation->chip : NULL;
}

static AmdilObject assemble(Compilation *compilation, const AmdilFile *input) {
    AmdilObject object = {0};
    AmdilAssemblyOptions options = {.file_name = input->name, .chip = named_chip(compilation)};
    const char *error =
        amdil_parse_object(&compilation->arena, input->data, input->size, options, &object);
    if (error) {
        log_line(compilation, "", error);
        abandon(compilation, AMDIL_ERROR_INPUT);
    }
    return object;
}

static AmdilObject read_object(Compilation *compilation, const AmdilFile *input) {
    AmdilObject object = {0};
    const char *error =
        amdil_is_from_catalyst(input->data, input->size)
            ? amdil_read_catalyst(&compilation->arena, named_chip(compilation), input->data,
                                  input->size, &object)
            : amdil_read_elf(&compilation->arena, input->data, input->size, &object);
    if (error)
        refuse(compilation, AMDIL_ERROR_INPUT, "%s: %s", input->name, error);
    if (compilation->job->cpu && object.chip != compilation->chip)
        refuse(compilation, AMDIL_ERROR_INPUT, "%s is for %s, not for %s", input->name,
               object.chip->name, compilation->chip->name);
    FOR_EACH_ITEM(entry, object.entries)
        if (entry->obstacle)
            log_line(compilation, "warning: ",
                     arena_printf(&compilation->arena, "%s: '%s' cannot be launched: %s",
                                  input->name, entry->name, entry->obstacle));
    return object;
}

static AmdilObject read_bare_code(Compilation *compilation, const AmdilFile *input) {
    AmdilObject object = {0};
    const char *error = amdil_read_bare_code(&compilation->arena, named_chip(compilation),
                                             input->data, input->size, &object);
    if (error)
        refuse(compilation, AMDIL_ERROR_INPUT, "%s: %s", input->name, error);
    return object;
}

void translate_machine_code(Compilation *compilation) {
    const AmdilFile *input = compilation->job->inputs;
    AmdilOutput output = compilation->job->output;
    if (output != AMDIL_OUTPUT_OBJECT && output != AMDIL_OUTPUT_ASSEMBLY)
        refuse(compilation, AMDIL_ERROR_JOB,
               "%s is machine code, which gives only an object or assembly", input->name);
    bool is_object = input->language == AMDIL_LANGUAGE_OBJECT;
    bool is_bare = is_object && compilation->options.has_bare_code;
    AmdilObject object = is_bare     ? read_bare_code(compilation, input)
                         : is_object ? read_object(compilation, input)
                                     : assemble(compilation, input);
    if (is_object && !is_bare && !amdil_is_from_catalyst(input->data, input->size) &&
        output == AMDIL_OUTPUT_OBJECT) {
        set_output(compilation, input->data, input->size);
        return;
    }
    AmdilBytes bytes = output == AMDIL_OUTPUT_OBJECT
                           ? amdil_write_elf(&compilation->arena, &object)
                           : amdil_print_object(&compilation->arena, &object);
    set_output(compilation, bytes.items, bytes.count);
}

void describe_kernels(Compilation *compilation) {
    AmdilResult *result = &compilation->result;
    AmdilFile output = {.name = "the output", .data = result->data, .size = result->size};
    AmdilObject object = read_object(compilation, &output);
    AmdilKernel *kernels = ARENA_NEW(&compilation->arena, AmdilKernel, object.entries.count);
    for (uint32_t i = 0; i < object.entries.count; i++)
        if (object.entries.items[i].description)
            kernels[result->kernel_count++] = *object.entries.items[i].description;
    result->kernels = kernels;
}

void restate_in_amd_syntax(Compilation *compilation) {
    AmdilResult *result = &compilation->result;
    AmdilFile output = {.name = "the output", .data = result->data, .size = result->size};
    AmdilObject object = assemble(compilation, &output);
    AmdilBytes text =
        amdil_print_object_as(&compilation->arena, &object, (AmdilStyle){.uses_amd_syntax = true});
    set_output(compilation, text.items, text.count);
}
