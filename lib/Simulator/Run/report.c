/* The text of faults, broken precautions and traces. */
#include "ISA/bytes.h"
#include "ISA/decode.h"
#include "Simulator/machine.h"

#include <stdio.h>

enum { PATH_BYTES = 100, SOURCE_BYTES = PATH_BYTES + 32 };

static uint32_t address_of(const AmdilCf *cf, uint32_t site) {
    return site == SITE_FLOW ? cf->position : amdil_member_address(cf, site);
}

static void describe(Arena *arena, const AmdilChip *chip, const AmdilCf *cf, uint32_t site,
                     char text[INSTRUCTION_BYTES]) {
    bool is_alu = amdil_cf_ops[cf->op].flags & AMDIL_CF_HAS_ALU_CLAUSE;
    snprintf(text, INSTRUCTION_BYTES, "%u: %s", address_of(cf, site),
             site == SITE_FLOW ? amdil_cf_text(arena, chip, cf)
             : is_alu          ? amdil_alu_text(arena, chip, &cf->alu[site])
                               : amdil_fetch_text(arena, chip, &cf->fetch[site]));
}

void sim_describe(const SimProgram *program, uint32_t flow, uint32_t site,
                  char text[INSTRUCTION_BYTES]) {
    Arena arena = {0};
    text[0] = 0;
    if (!setjmp(arena.on_failure))
        describe(&arena, program->chip, &program->code.items[flow], site, text);
    arena_free(&arena);
}

SimStatus sim_error(SimError *error, SimStatus status, const char *format, ...) {
    va_list args;
    va_start(args, format);
    vsnprintf(error->message, sizeof error->message, format, args);
    va_end(args);
    return error->status = status;
}

AmdilSourceLine sim_source_line(const Dispatch *dispatch, uint32_t flow, uint32_t site) {
    uint32_t address = address_of(&dispatch->program->code.items[flow], site);
    return amdil_find_line(dispatch->options.lines,
                           dispatch->options.entry_offset + address * SLOT_BYTES);
}

/* Prints "FILE:LINE, address ", or nothing. A long path loses its start. */
static void name_source_line(const Wave *wave, char text[SOURCE_BYTES]) {
    AmdilSourceLine source = sim_source_line(wave->dispatch, wave->flow, wave->site);
    text[0] = 0;
    if (!source.line)
        return;
    const char *file = amdil_file_of(wave->dispatch->options.lines, source);
    size_t length = strlen(file), cut = length > PATH_BYTES ? length - PATH_BYTES : 0;
    snprintf(text, SOURCE_BYTES, "%s%s:%u, address ", cut ? "..." : "", file + cut, source.line);
}

__attribute__((format(printf, 5, 0))) static void compose(char message[SIM_MESSAGE_BYTES],
                                                          const Wave *wave, LaneMask lanes,
                                                          const char *rule, const char *format,
                                                          va_list args) {
    char cause[160], source[SOURCE_BYTES], instruction[INSTRUCTION_BYTES];
    uint32_t id[3];
    vsnprintf(cause, sizeof cause, format, args);
    sim_describe(wave->dispatch->program, wave->flow, wave->site, instruction);
    name_source_line(wave, source);
    sim_global_id(wave, lanes ? first_lane(lanes) : 0, id);
    snprintf(message, SIM_MESSAGE_BYTES, "%s: %s, in work-item (%u, %u, %u) at %s%s", rule, cause,
             id[0], id[1], id[2], source, instruction);
}

static _Noreturn void leave_group(Worker *worker, SimStatus status) {
    worker->error.status = status;
    longjmp(worker->on_fault, 1);
}

void sim_abandon(Worker *worker, SimStatus status, const char *message) {
    leave_group(worker, sim_error(&worker->error, status, "%s", message));
}

void sim_fault(const Wave *wave, LaneMask lanes, const char *rule, const char *format, ...) {
    va_list args;
    va_start(args, format);
    compose(wave->worker->error.message, wave, lanes, rule, format, args);
    va_end(args);
    leave_group(wave->worker, SIM_FAULT);
}

void sim_fault_unless(bool is_tolerated, const Wave *wave, LaneMask lanes, const char *rule,
                      const char *format, ...) {
    Worker *worker = wave->worker;
    if (is_tolerated && worker->stats.broken_precautions++)
        return;
    va_list args;
    va_start(args, format);
    compose(is_tolerated ? worker->first_precaution : worker->error.message, wave, lanes, rule,
            format, args);
    va_end(args);
    if (!is_tolerated)
        leave_group(worker, SIM_FAULT);
    worker->precaution_group = worker->group;
}

void sim_trace(const Wave *wave, const Row *rows, unsigned count) {
    char instruction[INSTRUCTION_BYTES], line[SIM_MESSAGE_BYTES];
    unsigned lane = first_lane(wave->traced);
    bool is_flow = wave->site == SITE_FLOW;
    sim_describe(wave->dispatch->program, wave->flow, wave->site, instruction);
    int length = snprintf(line, sizeof line, "%s%s%s%s", is_flow ? "" : "    ", instruction,
                          wave->traced & wave->active ? "" : "  (inactive)", count ? "  =" : "");
    for (unsigned i = 0; i < count; i++) {
        uint32_t value = rows[i].lane[lane], unknown = unknown_bits(&rows[i], lane);
        char *end = line + length;
        size_t room = sizeof line - (size_t)length;
        if (!~unknown)
            length += snprintf(end, room, " undefined");
        else if (unknown)
            length += snprintf(end, room, " 0x%08x (undefined 0x%08x)", value & ~unknown, unknown);
        else if (isnormal(float_value(value)))
            length += snprintf(end, room, " 0x%08x (%g)", value, float_value(value));
        else
            length += snprintf(end, room, " 0x%08x (%d)", value, (int)value);
    }
    wave->dispatch->options.trace(wave->dispatch->options.trace_context, line);
}
