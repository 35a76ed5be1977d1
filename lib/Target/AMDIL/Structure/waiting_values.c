/* Each value takes the first name that no other has in any block in which it is live. */
#include "Target/AMDIL/Structure/waiting_values.h"

#include "Target/AMDIL/MIR/liveness.h"

enum { MAX_NAMES = 512 }; /* As many as the GPRs have channels. */

typedef struct {
    uint64_t words[MAX_NAMES / 64];
} Names;

typedef struct {
    uint32_t value;
    VECTOR(uint32_t) blocks; /* Those that it is live into or defined in. */
} Waiter;

typedef struct {
    Arena *arena;
    VECTOR(Waiter) all;
    MaybeIndex *index; /* By value. */
} Waiters;

static void add_waiter(Waiters *waiters, uint32_t value) {
    if (has_index(waiters->index[value]))
        return;
    VECTOR_PUSH(waiters->arena, waiters->all, (Waiter){.value = value});
    waiters->index[value] = LAST_INDEX(waiters->all);
}

static void note_block(Waiters *waiters, uint32_t value, uint32_t block) {
    if (has_index(waiters->index[value]))
        VECTOR_PUSH(waiters->arena, waiters->all.items[index_in(waiters->index[value])].blocks,
                    block);
}

static Waiters find_waiters(Function *function, Blocks awaited) {
    Listing listing = list_function(function);
    Liveness live = analyse_liveness(function, &listing, NULL);
    Waiters waiters = {&function->arena,
                       .index = ARENA_NEW(&function->arena, MaybeIndex, listing.value_count)};
    FOR_EACH_ITEM(block, awaited)
        FOR_EACH_ITEM(value, live.in[mir_block_number(*block)])
            add_waiter(&waiters, *value);
    /* An input is tied to its GPR, which a variable cannot be. It is left without blocks. */
    FOR_EACH_LINE(line, &listing, 0)
        if (line->instr.op == OP_INPUT && is_value(line->instr.defs[0]))
            waiters.index[line->instr.defs[0].value] = NO_INDEX;
    for (uint32_t block = 0; block < listing.block_count; block++) {
        FOR_EACH_ITEM(value, live.in[block])
            note_block(&waiters, *value, block);
        FOR_EACH_LINE(line, &listing, block)
            FOR_EACH_DEF(def, &line->instr)
                if (is_value(*def))
                    note_block(&waiters, def->value, block);
    }
    return waiters;
}

/* `taken` is by block. Returns MAX_NAMES if none is free. */
static uint32_t take_name(Names *taken, const Waiter *waiter) {
    for (uint32_t word = 0; word < COUNT_OF(taken->words); word++) {
        uint64_t free = UINT64_MAX;
        FOR_EACH_ITEM(block, waiter->blocks)
            free &= ~taken[*block].words[word];
        if (!free)
            continue;
        FOR_EACH_ITEM(block, waiter->blocks)
            taken[*block].words[word] |= free & -free;
        return 64 * word + __builtin_ctzll(free);
    }
    return MAX_NAMES;
}

void merge_waiting_values(Function *function, Blocks awaited) {
    Waiters waiters = find_waiters(function, awaited);
    Names *taken = ARENA_NEW(&function->arena, Names, mir_block_limit(function->mir));
    MaybeIndex first_with[MAX_NAMES] = {0};
    FOR_EACH_ITEM(waiter, waiters.all) {
        uint32_t name = waiter->blocks.count ? take_name(taken, waiter) : MAX_NAMES;
        if (name == MAX_NAMES)
            continue;
        if (has_index(first_with[name]))
            mir_rename_value(function->mir, waiter->value, index_in(first_with[name]));
        else
            first_with[name] = some_index(waiter->value);
    }
}
