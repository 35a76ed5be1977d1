/* A lane's selector changes only under a guard that it passes. So a lane whose selector is outside
 * the range of a run's targets passes none of them, and may skip the whole run. */
#include "Target/AMDIL/Structure/guard_runs.h"

#include "Target/AMDIL/MIR/words.h"

/* A test of a range takes an instruction more than a guard does, and a level of the stack. */
enum { SHORTEST_SPLIT_RUN = 12, RANGES_IN_A_RUN = 4 };

static bool is_lone_guard(const Statement *statement) {
    return statement && statement->kind == STATEMENT_IF && !statement->block &&
           !statement->arms[1].first;
}

/* `first` becomes the test of the range, so that what leads to it need not change. */
static void wrap(Arena *arena, Sequence *sequence, Statement *first, uint32_t count) {
    Statement *moved = arena_copy(arena, first, sizeof *first), *last = moved;
    uint32_t lowest = first->target, highest = first->target;
    while (--count) {
        last = last->next;
        lowest = smaller(lowest, last->target);
        highest = larger(highest, last->target);
    }
    *first = (Statement){STATEMENT_IF, .target = lowest, .further_targets = highest - lowest,
                         .arms = {{moved, last, true}, {.falls_out = true}}, .next = last->next};
    last->next = NULL;
    if (!first->next)
        sequence->last = first;
}

void nest_runs_of_guards(Arena *arena, Sequence *sequence) {
    uint32_t left = 0, ranges = 0; /* Of the run in hand. */
    for (Statement *statement = sequence->first; statement; statement = statement->next) {
        if (!left) {
            for (const Statement *guard = statement; is_lone_guard(guard); guard = guard->next)
                left++;
            ranges = left >= SHORTEST_SPLIT_RUN ? RANGES_IN_A_RUN : 0;
        }
        if (ranges) {
            uint32_t count = left / ranges--;
            wrap(arena, sequence, statement, count);
            left -= count;
        } else if (left) {
            left--;
        }
        nest_runs_of_guards(arena, &statement->arms[0]);
        nest_runs_of_guards(arena, &statement->arms[1]);
    }
}
