#include "Target/AMDIL/MIR/liveness.h"

/* What a block does with a value. Each value's mentions form a list. */
typedef enum { DEFINES, READS_FIRST, PASSES_TO_PHI } Role;

typedef struct {
    uint32_t block;
    Role role;
    MaybeIndex next;
} Mention;

typedef struct {
    MaybeIndex first_mention;
    MaybeIndex defined_in, read_in; /* The last block that did so. */
    bool crosses;
} ValueState;

typedef struct {
    Arena *arena;
    const Listing *listing;
    const LivenessCeiling *ceiling;
    Liveness result;
    ValueState *values;
    VECTOR(Mention) mentions;
    MaybeIndex *defines; /* By block: the value being followed, if the block defines it. */
    VECTOR(uint32_t) work;
} Analysis;

bool set_contains(const ValueSet *set, uint32_t value) {
    uint32_t low = 0, high = set->count;
    while (low < high) {
        uint32_t middle = (low + high) / 2;
        if (set->items[middle] < value)
            low = middle + 1;
        else
            high = middle;
    }
    return low < set->count && set->items[low] == value;
}

static void mention(Analysis *a, uint32_t value, uint32_t block, Role role) {
    VECTOR_PUSH(a->arena, a->mentions, (Mention){block, role, a->values[value].first_mention});
    a->values[value].first_mention = LAST_INDEX(a->mentions);
    a->values[value].crosses |= role != DEFINES;
}

/* In a group, readers stand before the writers of what they read, so order alone is enough. */
static void scan_block(Analysis *a, uint32_t block) {
    FOR_EACH_LINE(line, a->listing, block) {
        if (line->instr.op == OP_PHI)
            for (uint32_t i = mir_phi_count(line->handle); i--;)
                mention(a, mir_phi_value(line->handle, i),
                        mir_block_number(mir_phi_block(line->handle, i)), PASSES_TO_PHI);
        FOR_EACH_USE(use, &line->instr) {
            ValueState *state = is_value(*use) ? &a->values[use->value] : NULL;
            if (state && !is_index(state->defined_in, block) && !is_index(state->read_in, block)) {
                state->read_in = some_index(block);
                mention(a, use->value, block, READS_FIRST);
            }
        }
        FOR_EACH_DEF(def, &line->instr)
            if (is_value(*def) && !is_index(a->values[def->value].defined_in, block)) {
                a->values[def->value].defined_in = some_index(block);
                mention(a, def->value, block, DEFINES);
            }
    }
}

/* Values are followed in rising order, so one that is in a set is its last. */
static bool add_to_set(Analysis *a, ValueSet *set, uint32_t value) {
    if (set->count && set->items[set->count - 1] == value)
        return false;
    VECTOR_PUSH(a->arena, *set, value);
    return true;
}

static void mark_live_in(Analysis *a, uint32_t value, uint32_t block) {
    if (add_to_set(a, &a->result.in[block], value))
        VECTOR_PUSH(a->arena, a->work, block);
}

static void mark_live_out(Analysis *a, uint32_t value, uint32_t block) {
    if (!add_to_set(a, &a->result.out[block], value) || is_index(a->defines[block], value))
        return;
    const LivenessCeiling *ceiling = a->ceiling;
    if (!ceiling || value >= ceiling->value_count || !ceiling->sets[block] ||
        set_contains(ceiling->sets[block], value))
        mark_live_in(a, value, block);
}

static const Mention *mention_at(const Analysis *a, MaybeIndex index) {
    return has_index(index) ? &a->mentions.items[index_in(index)] : NULL;
}

static void follow_value(Analysis *a, uint32_t value) {
    MaybeIndex first = a->values[value].first_mention;
    for (const Mention *m = mention_at(a, first); m; m = mention_at(a, m->next))
        if (m->role == DEFINES)
            a->defines[m->block] = some_index(value);
    for (const Mention *m = mention_at(a, first); m; m = mention_at(a, m->next)) {
        if (m->role == READS_FIRST)
            mark_live_in(a, value, m->block);
        else if (m->role == PASSES_TO_PHI)
            mark_live_out(a, value, m->block);
    }
    while (a->work.count) {
        MirBlock *block = a->listing->blocks[a->work.items[--a->work.count]];
        for (uint32_t i = mir_predecessor_count(block); i--;)
            mark_live_out(a, value, mir_block_number(mir_predecessor(block, i)));
    }
}

Liveness analyse_liveness(Function *function, const Listing *listing,
                          const LivenessCeiling *ceiling) {
    Analysis a = {.arena = &function->arena, .listing = listing, .ceiling = ceiling};
    a.result.in = ARENA_NEW(a.arena, ValueSet, listing->block_count);
    a.result.out = ARENA_NEW(a.arena, ValueSet, listing->block_count);
    if (listing->block_count == 1)
        return a.result;

    a.values = ARENA_NEW(a.arena, ValueState, listing->value_count);
    a.defines = ARENA_NEW(a.arena, MaybeIndex, listing->block_count);
    VECTOR_RESERVE(a.arena, a.mentions, listing->lines.count + listing->lines.count / 2);
    for (uint32_t block = 0; block < listing->block_count; block++)
        scan_block(&a, block);
    for (uint32_t value = 0; value < listing->value_count; value++)
        if (a.values[value].crosses)
            follow_value(&a, value);
    return a.result;
}
