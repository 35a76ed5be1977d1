/* amdil-gather: gives every instruction operands that the hardware can name.
 *
 * Needs structured code without phis. Afterwards the operands of each fetch and write fit one GPR
 * (see tuples.h), with copies only where a value cannot be made in its place; any ALU instruction
 * fits a group of its own; LDS results are popped by MOVs; and a value whose channel is forced, or
 * that has several definitions, has its channel. */
#include "Target/AMDIL/Check/check.h"
#include "Target/AMDIL/MIR/alu.h"
#include "Target/AMDIL/Registers/tuples.h"
#include "Target/AMDIL/passes.h"

/* A scalar store wants its data and its index in channel x, so each takes a GPR of its own. Only
 * this many such values may be live at once; the others are copied at the last moment. */
enum { MAX_LONE_PINS = 6 };

typedef struct {
    uint32_t first_line, count;
} Definitions;

typedef struct {
    Function *function;
    Listing listing;
    Tuples tuples;
    /* After a schedule that did not fit: tie no long-lived value to a channel or another value. */
    bool always_copy;
    VECTOR(uint8_t) channels; /* By value. */
    Definitions *definitions; /* By value, for those of the listing. */
    uint32_t lone_pin_ends[MAX_LONE_PINS], lone_pin_count;
    uint32_t pinned_variables, pair_count;
} Gatherer;

static void pin(Gatherer *g, uint32_t value, uint32_t channel) {
    g->channels.items[value] = (uint8_t)channel;
    mir_set_channel(g->function->mir, value, channel);
}

static bool try_pin(Gatherer *g, uint32_t value, uint32_t channel) {
    if (g->channels.items[value] == ANY_CHANNEL &&
        free_channels(&g->tuples, g->channels.items, value) >> channel & 1)
        pin(g, value, channel);
    return g->channels.items[value] == channel;
}

static Operand fresh_value(Gatherer *g) {
    VECTOR_PUSH(&g->function->arena, g->channels, ANY_CHANNEL);
    return new_value(g->function);
}

static void copy_source(Gatherer *g, const Line *line, Operand *source) {
    Operand copy = fresh_value(g);
    mir_insert(line->handle, &(Instr){OP_MOV, .defs = {copy},
                                      .uses = {{.value = source->value, .kind = source->kind}}});
    source->value = copy.value;
    source->kind = OPERAND_VALUE;
}

static void copy_result(Gatherer *g, const Line *line, Operand *result) {
    Operand copy = fresh_value(g);
    mir_insert(mir_next(line->handle), &(Instr){OP_MOV, .defs = {*result}, .uses = {copy}});
    *result = copy;
}

/*===--- Fetches and writes ---===*/

static bool needs_register(const GprField *field, uint32_t i) {
    Operand operand = field->operands[i];
    return is_given(operand) &&
           !(field->selects_constants && constant_swizzle(operand) != AMDIL_SWIZZLE_MASKED);
}

/* The operands, as a mask, that can stay as they are if `tuple` is the field's GPR; -1 if the rest
 * would find no room in it. */
static int operands_in_place(const Gatherer *g, const GprField *field, const Tuple *tuple) {
    uint32_t kept = 0, taken = 0, size = tuple->count;
    for (uint32_t m = 0; m < tuple->count; m++) {
        uint32_t value = tuple->members[m], channel = g->channels.items[value];
        for (uint32_t i = 0; i < field->count; i++) {
            if (!is_value(field->operands[i]) || field->operands[i].value != value)
                continue;
            if (field->has_fixed_channels && channel == ANY_CHANNEL)
                channel = i;
            kept |= (uint32_t)(!field->has_fixed_channels || channel == i) << i;
        }
        if (taken >> channel & 1)
            return -1;
        taken |= (1U << channel) & 15;
    }
    for (uint32_t i = 0; i < field->count; i++)
        if (needs_register(field, i) && !(kept >> i & 1) &&
            (++size > 4 || (field->has_fixed_channels && taken >> i & 1)))
            return -1;
    return (int)kept;
}

/* The last MAX_LONE_PINS pins form a ring. A value may be pinned if it is defined after the oldest
 * of them was read, so that their lives do not overlap. */
static bool may_pin_alone(Gatherer *g, uint32_t value, uint32_t line) {
    if (g->channels.items[value] != ANY_CHANNEL)
        return true;
    uint32_t *oldest_end = &g->lone_pin_ends[g->lone_pin_count % MAX_LONE_PINS];
    const Definitions *definitions = &g->definitions[value];
    /* Several variables in channel x would make their loop longer than a copy after it does. */
    if (definitions->first_line < *oldest_end || (definitions->count > 1 && g->pinned_variables++))
        return false;
    *oldest_end = line;
    g->lone_pin_count++;
    return true;
}

/* Whether the value itself may be the operand. A copy costs a slot, but staying binds the value to
 * a channel or to its neighbours for all its life. */
static bool may_stay(Gatherer *g, const GprField *field, uint32_t value, uint32_t line) {
    uint32_t registers = 0;
    for (uint32_t i = 0; i < field->count; i++)
        registers += needs_register(field, i);
    if (registers == 1 && !field->has_fixed_channels)
        return true;
    if (g->always_copy)
        return field->is_written && g->definitions[value].count == 1;
    return registers > 1 || may_pin_alone(g, value, line);
}

/* Keeps as many operands in place as one GPR can hold, and copies the rest into it. */
static void gather_field(Gatherer *g, const Line *line, const GprField *field) {
    Tuple tuple = {0};
    int kept = 0;
    /* Values that share a GPR already go first, as they save the most copies. */
    for (uint32_t turn = 0; turn < 2U * field->count; turn++) {
        uint32_t i = turn % field->count, value = field->operands[i].value;
        if (!is_value(field->operands[i]) || kept >> i & 1 ||
            (turn < field->count) != (tuple_of(&g->tuples, value) != NULL))
            continue;
        Tuple grown = tuple;
        int now_kept =
            grow_tuple(&g->tuples, &grown, value) ? operands_in_place(g, field, &grown) : -1;
        if (now_kept >= 0 && now_kept >> i & 1 && may_stay(g, field, value, line->id)) {
            tuple = grown;
            kept = now_kept;
        }
    }

    for (uint32_t i = 0; i < field->count; i++) {
        Operand *operand = &field->operands[i];
        if (!needs_register(field, i))
            continue;
        if (!(kept >> i & 1)) {
            (field->is_written ? copy_result : copy_source)(g, line, operand);
            tuple.members[tuple.count++] = operand->value;
        }
        if (field->has_fixed_channels)
            pin(g, operand->value, i);
    }
    record_tuple(&g->function->arena, &g->tuples, tuple);
}

/*===--- ALU instructions ---===*/

/* With at most three reads from each channel, some bank swizzles always fit. */
static void spread_sources(Gatherer *g, Line *line) {
    uint32_t reads[4] = {0}, count = opcode_info[line->instr.op].use_count;
    for (uint32_t i = 0; i < count; i++) {
        Operand *source = &line->instr.uses[i];
        if (!is_value(*source))
            continue;
        /* Low words in x and z, high words in y and w, as doubles are made. */
        for (uint32_t turn = 0; turn < 4; turn++)
            if (reads[(i + turn) % 4] < 3)
                try_pin(g, source->value, (i + turn) % 4);
        if (g->channels.items[source->value] == ANY_CHANNEL ||
            reads[g->channels.items[source->value]] == 3) {
            uint32_t channel = 0;
            while (reads[channel] == 3)
                channel++;
            copy_source(g, line, source);
            pin(g, source->value, channel);
        }
        reads[g->channels.items[source->value]]++;
    }
}

/* An interpolation reads both its weights from GPRs in one cycle, so their channels must differ. */
static void separate_weights(Gatherer *g, Line *line) {
    uint32_t taken = ANY_CHANNEL;
    FOR_EACH_USE(weight, &line->instr) {
        uint32_t wanted = taken == 0;
        if (is_value(*weight))
            try_pin(g, weight->value, wanted);
        uint32_t channel = is_value(*weight) ? g->channels.items[weight->value] : ANY_CHANNEL;
        if (channel == ANY_CHANNEL || channel == taken) {
            copy_source(g, line, weight);
            pin(g, weight->value, channel = wanted);
        }
        taken = channel;
    }
}

/* A part writes the channel of its slot, so choosing the slots pins the results. Operations on
 * doubles that take two slots alternate between x-y and z-w, so that two can share a group. */
static void place_compound(Gatherer *g, Line *line) {
    Instr *instr = &line->instr;
    const OpcodeInfo *info = &opcode_info[instr->op];
    uint32_t first_slot = 0;
    if (info->part_count == 2 && alu_has(instr, AMDIL_ALU_IS_64_BIT)) {
        uint32_t channel = is_value(instr->defs[0]) ? g->channels.items[instr->defs[0].value] : 0;
        first_slot = channel == ANY_CHANNEL ? g->pair_count++ % 2 * 2 : channel & 2;
    }
    instr->alu.slot = first_slot;
    for (uint32_t i = 0; i < info->part_count; i++) {
        Operand *result = info->parts[i].result < 0 ? NULL : &instr->defs[info->parts[i].result];
        if (result && is_value(*result) && !try_pin(g, result->value, first_slot + i)) {
            copy_result(g, line, result);
            pin(g, result->value, first_slot + i);
        }
    }
    if (instr->op == OP_INTERP_XY || instr->op == OP_INTERP_ZW)
        separate_weights(g, line);
    if (info->use_count > 3)
        spread_sources(g, line);
}

/* A pop has to follow at once, so it must not wait for the readers of a variable. */
static void add_queue_pops(Gatherer *g, Line *line) {
    static const uint32_t fills[] = {AMDIL_ALU_FILLS_QUEUE_A, AMDIL_ALU_FILLS_QUEUE_B};
    if (is_queue_pop(&line[1].instr))
        return;
    MirInstr *after = mir_next(line->handle), *first_copy = after;
    for (uint32_t queue = 0; queue < 2; queue++) {
        Operand result = line->instr.defs[queue];
        line->instr.defs[queue] = NO_OPERAND;
        if (!alu_has(&line->instr, fills[queue]))
            continue;
        if (is_value(result) && g->definitions[result.value].count > 1) {
            Operand popped = fresh_value(g);
            first_copy =
                mir_insert(first_copy, &(Instr){OP_MOV, .defs = {result}, .uses = {popped}});
            result = popped;
        }
        mir_insert(first_copy,
                   &(Instr){OP_MOV, .defs = {result},
                            .uses = {register_operand(AMDIL_SRC_LDS_OQ_A_POP + queue, 0)}});
    }
}

/* An access follows its MOVA in the same clause, so it cannot wait for a lock. And an index that
 * folding has put outside the array must not name a register; it is wrong only if it runs. */
static bool array_needs_copy(const Instr *access, const Operand *source) {
    return source->kind == OPERAND_CONSTANT ||
           (source == &access->uses[ARRAY_INDEX] && is_imm(*source) &&
            source->value + access->array.offset >= access->array.length);
}

/* Returns whether it changed the line. */
static bool fit_alu(Gatherer *g, Line *line) {
    Instr *instr = &line->instr;
    bool changed = is_compound(instr) || instr->op == OP_LDS;
    ConstantPorts ports = {0};
    FOR_EACH_USE(use, instr)
        if (!is_value(*use) && (!reserve_constant(&ports, instr, *use) ||
                                (is_array_access(instr) && array_needs_copy(instr, use)))) {
            copy_source(g, line, use);
            changed = true;
        }
    if (is_compound(instr))
        place_compound(g, line);
    else if (instr->op == OP_LDS)
        add_queue_pops(g, line);
    return changed;
}

/*===--- The whole function ---===*/

/* Variables that one block defines get different channels, so that it can define them at once.
 * The deepest loops choose first. */
static void pin_variables(Gatherer *g) {
    uint32_t *depths = loop_depths(g->function, &g->listing), deepest = 0, turn = 0;
    for (uint32_t block = 0; block < g->listing.block_count; block++)
        deepest = depths[block] > deepest ? depths[block] : deepest;
    for (uint32_t depth = deepest + 1; depth--;)
        for (uint32_t block = 0; block < g->listing.block_count; block++) {
            if (depths[block] != depth)
                continue;
            FOR_EACH_LINE(line, &g->listing, block)
                FOR_EACH_DEF(def, &line->instr)
                    while (is_value(*def) && def->value < g->listing.value_count &&
                           g->definitions[def->value].count > 1 &&
                           g->channels.items[def->value] == ANY_CHANNEL)
                        try_pin(g, def->value, turn++ % 4);
        }
}

static bool is_free_to_move(const Gatherer *g, Operand result) {
    return !is_value(result) ||
           (g->channels.items[result.value] == ANY_CHANNEL && !tuple_of(&g->tuples, result.value));
}

static void pin_outside(Gatherer *g, uint32_t value, uint32_t avoided) {
    for (uint32_t channel = 4; channel--;)
        if (channel != avoided)
            try_pin(g, value, channel);
}

/* The two pops of a pair share a group, so their results need different channels. */
static void separate_pops(Gatherer *g, MirInstr *read) {
    Line pops[2] = {{.handle = mir_next(read)}, {.handle = mir_next(mir_next(read))}};
    for (uint32_t queue = 0; queue < 2; queue++)
        mir_read(pops[queue].handle, &pops[queue].instr);
    Operand first = pops[0].instr.defs[0], *second = &pops[1].instr.defs[0];
    if (is_free_to_move(g, first) || is_free_to_move(g, *second))
        return;
    pin_outside(g, first.value, g->channels.items[second->value]);
    pin_outside(g, first.value, ANY_CHANNEL);
    pin_outside(g, second->value, g->channels.items[first.value]);
    uint32_t channel = g->channels.items[second->value];
    if (channel == ANY_CHANNEL || channel == g->channels.items[first.value]) {
        copy_result(g, &pops[1], second);
        mir_write(pops[1].handle, &pops[1].instr);
    }
}

/* The results that nothing wants keep the rest of the GPR free. */
static void gather_import(Gatherer *g, Line *line, GprField index, GprField results) {
    index.has_fixed_channels = true;
    gather_field(g, line, &index);
    Tuple whole = {0};
    for (uint32_t i = 0; i < results.count; i++) {
        Operand *result = &results.operands[i];
        if (!is_value(*result))
            *result = fresh_value(g);
        else if (g->definitions[result->value].count > 1 || !is_free_to_move(g, *result))
            copy_result(g, line, result);
        pin(g, whole.members[whole.count++] = result->value, i);
    }
    record_tuple(&g->function->arena, &g->tuples, whole);
}

static void gather_line(Gatherer *g, Line *line) {
    GprField fields[2];
    uint32_t field_count = gpr_fields(&line->instr, fields);
    if (is_import(g->function->chip, line->instr.op))
        gather_import(g, line, fields[0], fields[1]);
    else
        for (uint32_t f = 0; f < field_count; f++)
            gather_field(g, line, &fields[f]);
    if (field_count || (runs_in_alu_clause(&line->instr) && fit_alu(g, line)))
        mir_write(line->handle, &line->instr);
}

static void gather(Function *function) {
    Gatherer g = {function, list_function(function),
                  .always_copy = function->info->failed_schedules};
    g.tuples = find_input_tuples(function, &g.listing);
    g.definitions = ARENA_NEW(&function->arena, Definitions, g.listing.value_count);
    VECTOR_RESERVE(&function->arena, g.channels, g.listing.value_count + 16);
    while (g.channels.count < g.listing.value_count) {
        if (g.always_copy)
            mir_set_channel(function->mir, g.channels.count, ANY_CHANNEL);
        g.channels.items[g.channels.count++] = ANY_CHANNEL;
    }
    FOR_EACH_ITEM(line, g.listing.lines) {
        FOR_EACH_DEF(def, &line->instr)
            if (is_value(*def) && !g.definitions[def->value].count++)
                g.definitions[def->value].first_line = line->id;
        if (line->instr.op == OP_INPUT && is_value(line->instr.defs[0]))
            pin(&g, line->instr.defs[0].value, line->instr.input.channel);
    }

    FOR_EACH_ITEM(line, g.listing.lines)
        gather_line(&g, line);
    if (g.listing.block_count > 1)
        pin_variables(&g);
    FOR_EACH_ITEM(line, g.listing.lines)
        if (line->instr.op == OP_LDS && alu_has(&line->instr, AMDIL_ALU_FILLS_QUEUE_B))
            separate_pops(&g, line->handle);
}

void run_gather(Function *function) {
    mir_leave_ssa(function->mir);
    run_checked(function, gather);
}
