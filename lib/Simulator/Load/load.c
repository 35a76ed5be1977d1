/* Finds an entry in an object, has lib/ISA verify it, and translates it. */
#include "ISA/catalyst.h"
#include "ISA/verify.h"
#include "Simulator/Load/translate.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static SimStatus verify(SimProgram *program, const AmdilObject *object, const AmdilEntry *entry,
                        SimError *error) {
    AmdilViolations violations = amdil_verify_entry(&program->arena, object, entry, &program->code);
    const AmdilViolation *refusal =
        amdil_first_refusal(violations, program->upstream ? AMDIL_LIMIT : AMDIL_PRECAUTION);
    if (refusal)
        return sim_error(error, SIM_FAULT, "%s", refusal->message);
    if (violations.count)
        snprintf(program->first_precaution, SIM_MESSAGE_BYTES, "%s", violations.items[0].message);
    FOR_EACH_ITEM(violation, violations) {
        program->broken_precautions += violation->count;
        program->pops_apart |= strcmp(violation->rule, "lds-pop") == 0;
    }
    return SIM_OK;
}

static SimStatus load_entry(SimProgram *program, const AmdilObject *object, const AmdilEntry *entry,
                            SimError *error) {
    if (setjmp(program->arena.on_failure))
        return sim_error(error, SIM_OUT_OF_MEMORY, "out of memory");
    AmdilResources resources = amdil_entry_resources(entry);
    program->chip = object->chip;
    program->entry_offset = entry->offset;
    program->is_unmarked = object->is_unmarked;
    program->text = (SimBytes){object->text.items, object->text.count};
    program->gprs = resources.gpr_count;
    program->stack_size = resources.stack_size;
    if (verify(program, object, entry, error))
        return error->status;
    program->local_bytes = 4 * resources.lds_dwords;
    return sim_translate(&(Translator){.program = program, .error = error});
}

static SimStatus load_entries(SimProgram *program, const AmdilObject *object,
                              const AmdilEntry *entry, SimError *error) {
    while (!load_entry(program, object, entry, error)) {
        entry = amdil_next_entry(object, entry);
        if (!entry)
            break;
        program->further = calloc(1, sizeof *program);
        if (!program->further)
            return sim_error(error, SIM_OUT_OF_MEMORY, "out of memory");
        program->further->upstream = program->upstream;
        program = program->further;
    }
    return error->status;
}

static SimStatus load_object(SimProgram *program, const void *bytes, size_t size, const char *name,
                             SimError *error) {
    if (setjmp(program->arena.on_failure))
        return sim_error(error, SIM_OUT_OF_MEMORY, "out of memory");
    AmdilObject object = {0};
    const char *problem = amdil_read_elf(&program->arena, bytes, size, &object);
    if (!problem && program->upstream)
        problem = amdil_apply_relocations(&program->arena, &object);
    if (problem)
        return sim_error(error, SIM_INVALID, "%s", problem);
    const AmdilEntry *entry = amdil_find_entry(&object, name);
    if (!entry)
        return sim_error(error, SIM_INVALID, "the object has nothing called '%s'", name);
    /* Precautions bind our compiler, and not AMD's. */
    program->upstream |= entry->description && entry->description->needs & CATALYST_NEEDS_ITS_ABI;
    return load_entries(program, &object, entry, error);
}

static SimStatus load_code(SimProgram *program, const AmdilChip *chip, SimBytes code,
                           AmdilResources resources, bool is_unmarked, SimError *error) {
    AmdilConfigWord config[AMDIL_KERNEL_CONFIG_WORDS];
    amdil_kernel_config(resources, config);
    AmdilObject object = {.chip = chip,
                          .text = {(uint8_t *)code.data, code.size, code.size},
                          .is_unmarked = is_unmarked};
    AmdilEntry entry = {.name = "the program",
                        .size = code.size,
                        .config = config,
                        .config_count = AMDIL_KERNEL_CONFIG_WORDS};
    SimStatus status = load_entry(program, &object, &entry, error);
    program->text = (SimBytes){0}; /* It is the caller's. */
    return status;
}

static SimProgram *new_program(bool upstream, SimError *error) {
    *error = (SimError){0};
    SimProgram *program = calloc(1, sizeof *program);
    if (program)
        program->upstream = upstream;
    else
        sim_error(error, SIM_OUT_OF_MEMORY, "out of memory");
    return program;
}

SimProgram *amdil_sim_load(const void *object, size_t size, const char *name, bool upstream,
                           SimError *error) {
    SimProgram *program = new_program(upstream, error);
    if (program && !load_object(program, object, size, name, error))
        return program;
    amdil_sim_unload(program);
    return NULL;
}

SimProgram *amdil_sim_load_code(const AmdilChip *chip, SimBytes code, uint32_t gprs,
                                uint32_t stack_size, bool strict, bool is_unmarked,
                                SimError *error) {
    SimProgram *program = new_program(!strict, error);
    if (program &&
        !load_code(program, chip, code, (AmdilResources){gprs, stack_size, 0}, is_unmarked, error))
        return program;
    amdil_sim_unload(program);
    return NULL;
}

const SimUsage *amdil_sim_usage(const SimProgram *program) {
    return &program->usage;
}

void amdil_sim_unload(SimProgram *program) {
    while (program) {
        SimProgram *further = program->further;
        arena_free(&program->arena);
        free(program);
        program = further;
    }
}
