#include "Target/AMDIL/Allocate/homes.h"

#include "Target/AMDIL/MIR/alu.h"
#include "Target/AMDIL/MIR/words.h"
#include "Target/AMDIL/Registers/budget.h"

#include <stdlib.h>

enum { MAX_WEIGHED_DEPTH = 8 };

Demand measure_demand(Function *function) {
    Demand d = {function, .listing = list_function(function)};
    d.live = analyse_liveness(function, &d.listing, NULL);
    d.pressures = ARENA_NEW(&function->arena, uint32_t, d.listing.block_count);
    bool *is_live = ARENA_NEW(&function->arena, bool, d.listing.value_count);
    for (uint32_t block = 0; block < d.listing.block_count; block++) {
        d.pressures[block] = peak_pressure(&d.listing, &d.live, block, is_live, NULL);
        d.pressure = larger(d.pressure, d.pressures[block]);
    }
    return d;
}

/* A block reloads a homed value at most once, and spills it at most once. */
static void weigh_instr(Demand *d, const Instr *instr, uint32_t block) {
    uint64_t weight = d->block_weights[block];
    if (runs_in_fetch_clause(instr) || is_cf_write(instr->op))
        d->accesses += weight;
    FOR_EACH_USE(use, instr)
        if (is_value(*use) && !is_index(d->values[use->value].mentioned_in, block)) {
            d->values[use->value].mentioned_in = some_index(block);
            d->values[use->value].weight += weight;
        }
    FOR_EACH_DEF(def, instr) {
        if (!is_value(*def))
            continue;
        Usage *value = &d->values[def->value];
        if (instr->op != OP_IMPLICIT_DEF && !is_index(value->defined_in, block))
            value->weight += weight;
        value->mentioned_in = value->defined_in = some_index(block);
        value->recipe = !value->definitions++ && is_recipe(instr) ? instr : NULL;
    }
}

void weigh_values(Demand *d) {
    Arena *arena = &d->function->arena;
    const uint32_t *depths = loop_depths(d->function, &d->listing);
    d->values = ARENA_NEW(arena, Usage, d->listing.value_count);
    d->block_weights = ARENA_NEW(arena, uint64_t, d->listing.block_count);
    for (uint32_t block = 0; block < d->listing.block_count; block++) {
        /* As if each loop ran 8 times. */
        d->block_weights[block] = (uint64_t)1 << 3 * smaller(depths[block], MAX_WEIGHED_DEPTH);
        FOR_EACH_LINE(line, &d->listing, block)
            weigh_instr(d, &line->instr, block);
        FOR_EACH_ITEM(value, d->live.out[block])
            d->values[*value].crosses_blocks = true;
    }
}

typedef struct {
    uint32_t value;
    bool is_mentioned; /* By the block; the others only pass through. */
    uint64_t cost;
} Candidate;

typedef struct {
    const Demand *demand;
    Homes homes;
    MaybeIndex *mentioned_in; /* By value: the last block that was found to name it. */
    bool *is_live;
    VECTOR(Candidate) candidates;
} Chooser;

static int cheapest_first(const void *left, const void *right) {
    const Candidate *a = left, *b = right;
    if (a->is_mentioned != b->is_mentioned)
        return a->is_mentioned - b->is_mentioned;
    return a->cost != b->cost ? (a->cost > b->cost) - (a->cost < b->cost)
                              : (a->value > b->value) - (a->value < b->value);
}

static void mention(Chooser *c, Operand operand, uint32_t block) {
    if (!is_value(operand) || is_index(c->mentioned_in[operand.value], block))
        return;
    c->mentioned_in[operand.value] = some_index(block);
    if (c->homes.stays[operand.value])
        VECTOR_PUSH(&c->demand->function->arena, c->candidates,
                    (Candidate){operand.value, .is_mentioned = true});
}

/* Returns how many homed values pass through the block, and so take no register in it. */
static uint32_t list_candidates(Chooser *c, uint32_t block) {
    c->candidates.count = 0;
    FOR_EACH_LINE(line, &c->demand->listing, block) {
        FOR_EACH_DEF(def, &line->instr)
            mention(c, *def, block);
        FOR_EACH_USE(use, &line->instr)
            mention(c, *use, block);
    }
    uint32_t passing = 0;
    FOR_EACH_ITEM(value, c->demand->live.out[block]) {
        if (is_index(c->mentioned_in[*value], block))
            continue;
        if (c->homes.stays[*value])
            VECTOR_PUSH(&c->demand->function->arena, c->candidates, (Candidate){.value = *value});
        else
            passing++;
    }
    return passing;
}

/* A recipe costs nothing, as it is computed again and never stored. */
static void sort_candidates(Chooser *c) {
    FOR_EACH_ITEM(candidate, c->candidates) {
        const Usage *usage = &c->demand->values[candidate->value];
        candidate->cost = usage->recipe ? 0 : usage->weight;
    }
    qsort(c->candidates.items, c->candidates.count, sizeof(Candidate), cheapest_first);
}

static void home(Chooser *c, const Candidate *candidate) {
    c->homes.stays[candidate->value] = false;
    c->homes.accesses += candidate->cost;
}

static uint32_t staying_pressure(const Chooser *c, uint32_t block) {
    return peak_pressure(&c->demand->listing, &c->demand->live, block, c->is_live, c->homes.stays);
}

/* Homes values until those that stay in registers leave the block its WORKING_ROOM. */
static void home_values_for(Chooser *c, uint32_t block) {
    uint32_t budget = c->homes.budget, most_staying = budget - WORKING_ROOM;
    uint32_t pressure = c->demand->pressures[block] - list_candidates(c, block);
    if (c->candidates.count && (pressure > budget || staying_pressure(c, block) > most_staying)) {
        sort_candidates(c);
        const Candidate *next = c->candidates.items, *end = next + c->candidates.count;
        /* A value that only passes through is cheaper to home than the block's own are to evict. */
        for (; pressure > budget && next != end && !next->is_mentioned; pressure--)
            home(c, next++);
        for (uint32_t staying; (staying = staying_pressure(c, block)) > most_staying;)
            for (; staying > most_staying && next != end; staying--)
                home(c, next++);
    }
    /* The rest are evicted within the block: written once and read once, at least. */
    if (pressure > budget)
        c->homes.accesses += 2 * c->demand->block_weights[block] * (pressure - budget);
}

Homes choose_homes(const Demand *demand, uint32_t budget) {
    Arena *arena = &demand->function->arena;
    uint32_t count = demand->listing.value_count;
    Chooser c = {demand,
                 {budget, .stays = ARENA_NEW(arena, bool, count)},
                 ARENA_NEW(arena, MaybeIndex, count),
                 .is_live = ARENA_NEW(arena, bool, count)};
    for (uint32_t value = 0; value < count; value++)
        c.homes.stays[value] = demand->values[value].crosses_blocks;
    for (uint32_t block = 0; block < demand->listing.block_count; block++)
        if (demand->pressures[block] > budget - WORKING_ROOM)
            home_values_for(&c, block);
    return c.homes;
}
