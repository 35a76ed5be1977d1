/* The control-flow stack: how deep it is at each instruction, and what that costs on each chip. */
#include "ISA/stack.h"

/* STACK_SIZE counts this many elements on every chip, whatever its entries hold. */
enum { ELEMENTS_PER_UNIT = 4 };
/* By AMD's manuals. Mesa makes do with one on Evergreen. */
enum { RESERVED_BY_PUSHES = 2 };

uint32_t amdil_levels_popped(const AmdilCf *cf) {
    switch (cf->op) {
    case AMDIL_CF_ALU_POP_AFTER: return 1;
    case AMDIL_CF_ALU_POP2_AFTER: return 2;
    case AMDIL_CF_POP:
    case AMDIL_CF_POP_WQM:
    case AMDIL_CF_POP_JUMP:
    case AMDIL_CF_POP_PUSH:
    case AMDIL_CF_POP_PUSH_ELSE: return cf->pop_count;
    default: return 0;
    }
}

static uint32_t levels_pushed(const AmdilCf *cf) {
    switch (cf->op) {
    case AMDIL_CF_ALU_PUSH_BEFORE:
    case AMDIL_CF_PUSH:
    case AMDIL_CF_PUSH_WQM:
    case AMDIL_CF_PUSH_ELSE:
    case AMDIL_CF_POP_PUSH:
    case AMDIL_CF_POP_PUSH_ELSE: return 1;
    default: return 0;
    }
}

const AmdilStackState *amdil_trace_stack(Arena *arena, const AmdilProgram *program) {
    AmdilStackState *states = ARENA_NEW(arena, AmdilStackState, (size_t)program->count + 1);
    AmdilStackState state = {.loop = AMDIL_NO_LOOP};
    for (uint32_t i = 0; i < program->count; i++) {
        const AmdilCf *cf = &program->items[i];
        states[i] = state;
        if (amdil_cf_ops[cf->op].flags & AMDIL_CF_STARTS_LOOP) {
            state.depth.loops++;
            state.loop = (int32_t)i;
            state.loop_pushes = 0;
        } else if (cf->op == AMDIL_CF_LOOP_END && state.loop != AMDIL_NO_LOOP) {
            state = states[state.loop];
        } else {
            uint32_t popped = amdil_levels_popped(cf);
            if (popped > state.loop_pushes)
                popped = state.loop_pushes;
            state.loop_pushes = state.loop_pushes - popped + levels_pushed(cf);
            state.depth.pushes = state.depth.pushes - popped + levels_pushed(cf);
        }
    }
    states[program->count] = state;
    return states;
}

static uint32_t safe_elements(const AmdilChip *chip, AmdilStackDepth depth) {
    uint32_t elements = (depth.loops * chip->stack_entry_size) + depth.pushes;
    if (depth.pushes)
        elements += chip->family < AMDIL_FAMILY_EVERGREEN ? 2 : 1;
    if (elements && chip->family == AMDIL_FAMILY_CAYMAN)
        elements += 2;
    return elements;
}

/* Some instructions hold more while they run than they leave. */
static uint32_t safe_elements_during(const AmdilChip *chip, AmdilCfOp op, AmdilStackDepth after) {
    switch (op) {
    case AMDIL_CF_CALL_FS: return safe_elements(chip, after) + ELEMENTS_PER_UNIT;
    case AMDIL_CF_ALU_ELSE_AFTER:
        return safe_elements(chip, after) + (chip->family >= AMDIL_FAMILY_EVERGREEN);
    case AMDIL_CF_ALU_BREAK:
    case AMDIL_CF_ALU_CONTINUE: after.pushes++; return safe_elements(chip, after);
    default: return safe_elements(chip, after);
    }
}

bool amdil_push_needs_split(const AmdilChip *chip, AmdilStackDepth depth) {
    if (chip->errata & AMDIL_ERRATUM_PUSH_IN_NESTED_LOOP)
        return depth.loops >= 2;
    return chip->errata & AMDIL_ERRATUM_PUSH_AT_ENTRY_EDGE &&
           safe_elements(chip, depth) % chip->stack_entry_size <= 1;
}

static void raise_to_fit(uint32_t *size, uint32_t elements) {
    uint32_t needed = (elements + ELEMENTS_PER_UNIT - 1) / ELEMENTS_PER_UNIT;
    if (needed > *size)
        *size = needed;
}

AmdilStackSizes amdil_stack_sizes(const AmdilChip *chip, const AmdilProgram *program,
                                  const AmdilStackState *states) {
    AmdilStackSizes sizes = {0};
    for (uint32_t i = 0; i < program->count; i++) {
        AmdilStackDepth depth = states[i + 1].depth;
        raise_to_fit(&sizes.bare, (depth.loops * ELEMENTS_PER_UNIT) + depth.pushes);
        raise_to_fit(&sizes.by_manual, (depth.loops * chip->stack_entry_size) + depth.pushes +
                                           (depth.pushes ? RESERVED_BY_PUSHES : 0));
        raise_to_fit(&sizes.safe, safe_elements_during(chip, program->items[i].op, depth));
    }
    return sizes;
}

uint32_t amdil_program_stack_size(Arena *arena, const AmdilChip *chip,
                                  const AmdilProgram *program) {
    AmdilStackSizes sizes = amdil_stack_sizes(chip, program, amdil_trace_stack(arena, program));
    return sizes.safe > sizes.by_manual ? sizes.safe : sizes.by_manual;
}
