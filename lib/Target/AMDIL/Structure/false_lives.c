/* Each block gets a ceiling: the values that may matter to a lane that leaves it. Where a block has
 * no code, those are its predecessors'. So a value that no arm of an if has is declared dead once,
 * after the if, and not in every arm. */
#include "Target/AMDIL/Structure/false_lives.h"

TrueLives find_true_lives(Function *function) {
    Listing listing = list_function(function);
    return (TrueLives){listing, analyse_liveness(function, &listing, NULL)};
}

/* Takes the old block's IMPLICIT_DEFs away, as they are put back only where they are needed. */
static const ValueSet *ceiling_of_code(Arena *arena, const TrueLives *lives, uint32_t block,
                                       bool *is_dead) {
    const ValueSet *out = &lives->live.out[block];
    const Line *first = first_line(&lives->listing, block);
    bool has_dead = false;
    for (const Line *end = end_line(&lives->listing, block) - 1;
         end != first && end[-1].instr.op == OP_IMPLICIT_DEF; end--) {
        uint32_t value = end[-1].instr.defs[0].value;
        has_dead |= is_dead[value] = set_contains(out, value);
        mir_erase(end[-1].handle);
    }
    if (!has_dead)
        return out;
    ValueSet *set = ARENA_NEW(arena, ValueSet, 1);
    VECTOR_RESERVE(arena, *set, out->count);
    FOR_EACH_ITEM(value, *out) {
        if (!is_dead[*value])
            set->items[set->count++] = *value;
        is_dead[*value] = false;
    }
    return set;
}

/* Either may be null. */
static const ValueSet *united(Arena *arena, const ValueSet *a, const ValueSet *b) {
    if (!a || !b || (a->items == b->items && a->count == b->count))
        return a ? a : b;
    ValueSet *set = ARENA_NEW(arena, ValueSet, 1);
    VECTOR_RESERVE(arena, *set, a->count + b->count);
    for (uint32_t i = 0, j = 0; i < a->count || j < b->count;) {
        uint32_t in_a = i < a->count ? a->items[i] : UINT32_MAX;
        uint32_t in_b = j < b->count ? b->items[j] : UINT32_MAX;
        set->items[set->count++] = in_a < in_b ? in_a : in_b;
        i += in_a <= in_b;
        j += in_b <= in_a;
    }
    return set;
}

/* A loop's header has code, so every other block's predecessors come before it. */
static LivenessCeiling find_ceiling(Function *function, const TrueLives *lives, Endings endings) {
    Arena *arena = &function->arena;
    mir_renumber_blocks(function->mir);
    const ValueSet **sets = ARENA_NEW(arena, const ValueSet *, mir_block_limit(function->mir));
    bool *is_dead = ARENA_NEW(arena, bool, lives->listing.value_count);
    for (uint32_t i = endings.count; i--;) {
        uint32_t number = mir_block_number(endings.items[i].block);
        if (!sets[number])
            sets[number] = ceiling_of_code(arena, lives, endings.items[i].original, is_dead);
    }
    FOR_EACH_BLOCK(block, function) {
        const ValueSet **set = &sets[mir_block_number(block)];
        for (uint32_t i = *set ? 0 : mir_predecessor_count(block); i--;)
            *set = united(arena, *set, sets[mir_block_number(mir_predecessor(block, i))]);
    }
    return (LivenessCeiling){sets, lives->listing.value_count};
}

void cut_false_lives(Function *function, const TrueLives *lives, Endings endings) {
    LivenessCeiling ceiling = find_ceiling(function, lives, endings);
    Listing listing = list_function(function);
    Liveness after = analyse_liveness(function, &listing, &ceiling);
    for (uint32_t block = 0; block < listing.block_count; block++) {
        const Line *terminator = end_line(&listing, block) - 1;
        const ValueSet *set = ceiling.sets[block];
        uint32_t next = 0;
        FOR_EACH_ITEM(value, after.out[block]) {
            if (!set || *value >= ceiling.value_count)
                break;
            while (next < set->count && set->items[next] < *value)
                next++;
            if ((next == set->count || set->items[next] != *value) &&
                !reads_value(&terminator->instr, *value))
                mir_insert(terminator->handle,
                           &(Instr){OP_IMPLICIT_DEF, .defs = {value_operand(*value)}});
        }
    }
}
