/* The text of faults, broken precautions and traces. */
#include "Simulator/machine.h"

#include <stdio.h>

/* Literals follow their group, in pairs. */
uint32_t sim_alu_address(const AmdilCf *cf, uint32_t site) {
    uint32_t address = cf->address + site, pairs = 0;
    for (const AmdilAlu *alu = cf->alu; alu < cf->alu + site; alu++) {
        for (unsigned i = 0; i < amdil_alu_ops[alu->op].source_count; i++)
            if (alu->src[i].select == AMDIL_SRC_LITERAL)
                pairs = alu_max_uint(pairs, alu->src[i].channel / 2U + 1);
        if (alu->last) {
            address += pairs;
            pairs = 0;
        }
    }
    return address;
}

static void describe(Arena *arena, const AmdilChip *chip, const AmdilCf *cf, uint32_t site,
                     char text[INSTRUCTION_BYTES]) {
    if (site == SITE_FLOW)
        snprintf(text, INSTRUCTION_BYTES, "%u: %s", cf->position, amdil_cf_text(arena, chip, cf));
    else if (amdil_cf_ops[cf->op].flags & AMDIL_CF_HAS_ALU_CLAUSE)
        snprintf(text, INSTRUCTION_BYTES, "%u: %s", sim_alu_address(cf, site),
                 amdil_alu_text(arena, chip, &cf->alu[site]));
    else
        snprintf(text, INSTRUCTION_BYTES, "%u: %s", cf->address + 2 * site,
                 amdil_fetch_text(arena, chip, &cf->fetch[site]));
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

__attribute__((format(printf, 5, 0))) static void compose(char message[SIM_MESSAGE_BYTES],
                                                          const Wave *wave, LaneMask lanes,
                                                          const char *rule, const char *format,
                                                          va_list args) {
    char cause[160], instruction[INSTRUCTION_BYTES];
    uint32_t id[3];
    vsnprintf(cause, sizeof cause, format, args);
    sim_describe(wave->dispatch->program, wave->flow, wave->site, instruction);
    sim_global_id(wave, lanes ? first_lane(lanes) : 0, id);
    snprintf(message, SIM_MESSAGE_BYTES, "%s: %s, in work-item (%u, %u, %u) at %s", rule, cause,
             id[0], id[1], id[2], instruction);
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
