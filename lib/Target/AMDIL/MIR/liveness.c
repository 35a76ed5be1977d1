/* Walks back from each use to the definitions, for a batch of values at a time. Neighbours tend to
 * be live in the same blocks, so a block is mostly visited once for all of a batch. */
#include "Target/AMDIL/MIR/liveness.h"

#include "Target/AMDIL/MIR/words.h"

typedef uint64_t Batch; /* A bit for each of the values being followed. */

enum { BATCH_SIZE = 64 };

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

/* A block's share of the batch in hand. */
typedef struct {
    Batch in, out;
    Batch pending;    /* Live in, but not yet out of its predecessors. */
    Batch stops;      /* Defined in the block, or above its ceiling. */
    MaybeIndex batch; /* The rest is stale unless this is the one in hand. */
    uint32_t next_in_ceiling;
    uint32_t first_predecessor; /* They end where the next block's begin. */
} BlockState;

/* What a batch adds to a block's sets. */
typedef struct {
    Batch in, out;
    uint32_t block, first;
} Share;

typedef struct {
    Arena *arena;
    const Listing *listing;
    const LivenessCeiling *ceiling;
    ValueState *values;
    VECTOR(Mention) mentions;
    VECTOR(uint32_t) crossing; /* The values that may be live between blocks, in rising order. */
    uint32_t first, end;       /* The batch in hand, within those. */
    BlockState *blocks;        /* And one more. */
    VECTOR(uint32_t) predecessors;
    VECTOR(uint32_t) reached, work;
    VECTOR(Share) shares;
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
    MirBlock *handle = a->listing->blocks[block];
    for (uint32_t i = mir_predecessor_count(handle); i--;)
        VECTOR_PUSH(a->arena, a->predecessors, mir_block_number(mir_predecessor(handle, i)));
    a->blocks[block + 1].first_predecessor = a->predecessors.count;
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

/* Batches come in rising order, so the search of a ceiling goes on where the last one ended. */
static Batch above_ceiling(const Analysis *a, uint32_t block) {
    const ValueSet *set = a->ceiling ? a->ceiling->sets[block] : NULL;
    uint32_t *next = &a->blocks[block].next_in_ceiling;
    Batch above = 0;
    for (uint32_t i = a->first; set && i < a->end; i++) {
        uint32_t value = a->crossing.items[i];
        while (*next < set->count && set->items[*next] < value)
            ++*next;
        if (value < a->ceiling->value_count && (*next == set->count || set->items[*next] != value))
            above |= (Batch)1 << (i - a->first);
    }
    return above;
}

static BlockState *reach(Analysis *a, uint32_t block) {
    BlockState *state = &a->blocks[block];
    if (!is_index(state->batch, a->first)) {
        state->batch = some_index(a->first);
        state->in = state->out = 0;
        state->stops = above_ceiling(a, block);
        VECTOR_PUSH(a->arena, a->reached, block);
    }
    return state;
}

static void mark_live_in(Analysis *a, uint32_t block, Batch values) {
    BlockState *state = reach(a, block);
    Batch added = values & ~state->in;
    if (added && !state->pending)
        VECTOR_PUSH(a->arena, a->work, block);
    state->in |= added;
    state->pending |= added;
}

static void mark_live_out(Analysis *a, uint32_t block, Batch values) {
    BlockState *state = reach(a, block);
    state->out |= values;
    mark_live_in(a, block, values & ~state->stops);
}

static const Mention *mention_at(const Analysis *a, MaybeIndex index) {
    return has_index(index) ? &a->mentions.items[index_in(index)] : NULL;
}

static void start_value(Analysis *a, uint32_t value, Batch bit) {
    MaybeIndex first = a->values[value].first_mention;
    for (const Mention *m = mention_at(a, first); m; m = mention_at(a, m->next))
        if (m->role == DEFINES)
            reach(a, m->block)->stops |= bit;
    for (const Mention *m = mention_at(a, first); m; m = mention_at(a, m->next)) {
        if (m->role == READS_FIRST)
            mark_live_in(a, m->block, bit);
        else if (m->role == PASSES_TO_PHI)
            mark_live_out(a, m->block, bit);
    }
}

static void follow_batch(Analysis *a) {
    a->reached.count = a->work.count = 0;
    for (uint32_t i = a->first; i < a->end; i++)
        start_value(a, a->crossing.items[i], (Batch)1 << (i - a->first));
    /* In a queue, values from several uses catch up with each other. */
    for (uint32_t next = 0; next < a->work.count; next++) {
        BlockState *state = &a->blocks[a->work.items[next]];
        Batch values = state->pending;
        state->pending = 0;
        for (uint32_t i = state[0].first_predecessor; i < state[1].first_predecessor; i++)
            mark_live_out(a, a->predecessors.items[i], values);
    }
    FOR_EACH_ITEM(block, a->reached)
        VECTOR_PUSH(a->arena, a->shares,
                    (Share){a->blocks[*block].in, a->blocks[*block].out, *block, a->first});
}

static void add_to_set(ValueSet *set, const uint32_t *values, Batch batch) {
    for (; batch; batch &= batch - 1)
        set->items[set->count++] = values[__builtin_ctzll(batch)];
}

/* What is live into a block is live out of its predecessors. So where the two sets are as large,
 * they are the same, and are stored once. */
static void fill_sets(const Analysis *a, Liveness result) {
    uint32_t count = a->listing->block_count;
    FOR_EACH_ITEM(share, a->shares) {
        result.in[share->block].capacity += __builtin_popcountll(share->in);
        result.out[share->block].capacity += __builtin_popcountll(share->out);
    }
    const ValueSet **twins = ARENA_NEW(a->arena, const ValueSet *, count);
    for (uint32_t block = 0; block < count; block++) {
        ValueSet *in = &result.in[block];
        in->items = ARENA_NEW(a->arena, uint32_t, in->capacity);
        const BlockState *state = &a->blocks[block];
        for (uint32_t i = state[0].first_predecessor; i < state[1].first_predecessor; i++)
            if (result.out[a->predecessors.items[i]].capacity == in->capacity)
                twins[a->predecessors.items[i]] = in;
    }
    for (uint32_t block = 0; block < count; block++)
        if (!twins[block])
            result.out[block].items = ARENA_NEW(a->arena, uint32_t, result.out[block].capacity);
    FOR_EACH_ITEM(share, a->shares) {
        const uint32_t *values = a->crossing.items + share->first;
        add_to_set(&result.in[share->block], values, share->in);
        add_to_set(&result.out[share->block], values, twins[share->block] ? 0 : share->out);
    }
    for (uint32_t block = 0; block < count; block++)
        if (twins[block])
            result.out[block] = *twins[block];
}

Liveness analyse_liveness(Function *function, const Listing *listing,
                          const LivenessCeiling *ceiling) {
    Analysis a = {.arena = &function->arena, .listing = listing, .ceiling = ceiling};
    Liveness result = {ARENA_NEW(a.arena, ValueSet, listing->block_count),
                       ARENA_NEW(a.arena, ValueSet, listing->block_count)};
    if (listing->block_count == 1)
        return result;

    a.values = ARENA_NEW(a.arena, ValueState, listing->value_count);
    a.blocks = ARENA_NEW(a.arena, BlockState, listing->block_count + 1);
    VECTOR_RESERVE(a.arena, a.mentions, listing->lines.count + listing->lines.count / 2);
    for (uint32_t block = 0; block < listing->block_count; block++)
        scan_block(&a, block);
    for (uint32_t value = 0; value < listing->value_count; value++)
        if (a.values[value].crosses)
            VECTOR_PUSH(a.arena, a.crossing, value);
    for (; a.end < a.crossing.count; a.first = a.end) {
        a.end = smaller(a.first + BATCH_SIZE, a.crossing.count);
        follow_batch(&a);
    }
    fill_sets(&a, result);
    return result;
}
