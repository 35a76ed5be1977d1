/* Nests a reducible CFG. The walk carries the open edges: those that the active lanes have taken,
 * and whose targets are not placed yet. A block is placed once all its forward edges are open.
 * If other edges are open too, it goes under a guard, and only then do those edges set a selector.
 */
#include "Target/AMDIL/Structure/tree.h"

#include "Target/AMDIL/MIR/branch.h"
#include "Target/AMDIL/MIR/cfg.h"

/* Past this many open ifs that will all end together, as in a chain of early exits, the walk
 * closes them and goes on under guards, to spare the hardware's stack. */
enum { MAX_CHAINED_IFS = 32 };

/* More ifs and loops than the stack holds. Ifs that each have a join are not closed early, because
 * a join that waits for its guard keeps values live through all the others. */
enum { MAX_NESTING = 1024 };

/* The longest block that is worth running inside a loop, on the way out, to save a guard. */
enum { MAX_EXIT_TAIL = 12 };

typedef struct Edge {
    Statement *select;
    /* A place before the edge's branch. Only one of its two edges can use it. */
    Statement *early_select;
    struct Edge *next;
} Edge;

/* The open edges to one block. Blocks are named by rank, and the function's end by their count. */
typedef struct {
    uint32_t target, count;
    Edge *unselected, *last_unselected;
} Bundle;

typedef VECTOR(Bundle) OpenEdges; /* By rising target. */

typedef struct {
    uint32_t header; /* UNREACHED outside every loop. */
    uint32_t chained_ifs, depth;
    OpenEdges *exits;
} Scope;

typedef struct {
    Function *function;
    Cfg cfg;
    Loops loops;
    uint32_t (*successors)[2]; /* Past empty blocks; the same twice if there is no choice. */
    uint32_t *forward_edges;
    bool *has_join;       /* It is the immediate dominator of a block where edges meet. */
    uint32_t *exit_edges; /* By header. */
    bool unwinding, has_guards;
} Builder;

static Statement *append(Builder *b, Sequence *sequence, StatementKind kind, uint32_t target) {
    Statement *statement = ARENA_NEW(&b->function->arena, Statement, 1);
    statement->kind = kind;
    statement->target = target;
    *(sequence->last ? &sequence->last->next : &sequence->first) = statement;
    return sequence->last = statement;
}

static void add_bundle(Builder *b, OpenEdges *open, Bundle bundle) {
    uint32_t index = open->count;
    while (index && open->items[index - 1].target > bundle.target)
        index--;
    if (index && open->items[index - 1].target == bundle.target) {
        Bundle *known = &open->items[index - 1];
        known->count += bundle.count;
        if (bundle.unselected) {
            bundle.last_unselected->next = known->unselected;
            if (!known->unselected)
                known->last_unselected = bundle.last_unselected;
            known->unselected = bundle.unselected;
        }
        return;
    }
    VECTOR_PUSH(&b->function->arena, *open, bundle);
    for (uint32_t i = open->count - 1; i > index; i--)
        open->items[i] = open->items[i - 1];
    open->items[index] = bundle;
}

static Bundle take_bundle(OpenEdges *open, uint32_t index) {
    Bundle bundle = open->items[index];
    for (open->count--; index < open->count; index++)
        open->items[index] = open->items[index + 1];
    return bundle;
}

static void open_edge(Builder *b, OpenEdges *open, Sequence *sequence, uint32_t target,
                      Statement *early_select) {
    Edge *edge = ARENA_NEW(&b->function->arena, Edge, 1);
    edge->select = append(b, sequence, STATEMENT_SELECT, target);
    edge->early_select = early_select;
    add_bundle(b, open, (Bundle){target, 1, edge, edge});
}

static void select_targets(Builder *b, OpenEdges *open) {
    b->has_guards = true;
    FOR_EACH_ITEM(bundle, *open) {
        for (Edge *edge = bundle->unselected; edge; edge = edge->next) {
            Statement *early = edge->early_select;
            Statement *select = early && !early->needed ? early : edge->select;
            select->target = bundle->target;
            select->needed = true;
        }
        bundle->unselected = bundle->last_unselected = NULL;
    }
}

static bool is_header(const Builder *b, uint32_t rank) {
    return rank < b->cfg.count && b->loops.innermost[rank] == rank;
}

/* The loop in whose body an edge arrives; an edge to a header arrives outside its loop. */
static uint32_t loop_around(const Builder *b, uint32_t rank) {
    if (rank == b->cfg.count)
        return UNREACHED;
    return is_header(b, rank) ? b->loops.parent[rank] : b->loops.innermost[rank];
}

static bool leaves_body(const Builder *b, const Scope *scope, uint32_t target) {
    return loop_around(b, target) != scope->header;
}

static bool is_exit(const Builder *b, const Scope *scope, uint32_t target) {
    return target != scope->header && leaves_body(b, scope, target);
}

static bool is_ready(const Builder *b, const Scope *scope, const Bundle *bundle) {
    return leaves_body(b, scope, bundle->target) ||
           (bundle->target != b->cfg.count && bundle->count == b->forward_edges[bundle->target]);
}

static void append_code(Builder *b, Sequence *sequence, uint32_t rank) {
    append(b, sequence, STATEMENT_CODE, rank)->block = b->cfg.blocks[rank];
}

/* Typically the copies for the phis where several exits of a loop meet. */
static bool is_exit_tail(const Builder *b, const Scope *scope, uint32_t rank) {
    if (!is_exit(b, scope, rank) || b->exit_edges[scope->header] < 2 || rank == b->cfg.count ||
        b->forward_edges[rank] != 1 || is_header(b, rank) ||
        b->successors[rank][0] != b->successors[rank][1])
        return false;
    uint32_t length = 0;
    for (MirInstr *instr = mir_first(b->cfg.blocks[rank]); mir_next(instr); instr = mir_next(instr))
        if (has_effects(mir_opcode(instr)) || opcode_info[mir_opcode(instr)].flags & OPCODE_READS ||
            ++length > MAX_EXIT_TAIL)
            return false;
    return true;
}

static void check_nesting(const Builder *b, uint32_t depth) {
    if (depth > MAX_NESTING)
        fail(b->function, NULL, NESTING_ERROR);
}

static void walk(Builder *b, Scope scope, Sequence *sequence, OpenEdges *open);

static void walk_arm(Builder *b, Scope scope, Sequence *arm, OpenEdges inner, OpenEdges *open) {
    check_nesting(b, ++scope.depth);
    b->unwinding |= scope.chained_ifs > MAX_CHAINED_IFS;
    walk(b, scope, arm, &inner);
    FOR_EACH_ITEM(bundle, inner)
        add_bundle(b, open, *bundle);
}

static OpenEdges only(Builder *b, Bundle bundle) {
    OpenEdges open = {0};
    add_bundle(b, &open, bundle);
    return open;
}

static void place_branch(Builder *b, Scope scope, Sequence *sequence, uint32_t rank,
                         OpenEdges *open) {
    Statement *early_select = append(b, sequence, STATEMENT_SELECT, 0);
    Statement *branch = append(b, sequence, STATEMENT_IF, 0);
    branch->block = b->cfg.blocks[rank];
    scope.chained_ifs += !b->has_join[rank];
    bool breaks = false;
    OpenEdges edges[2] = {0};
    uint32_t targets[2];
    for (int side = 0; side < 2; side++) {
        targets[side] = b->successors[rank][side];
        if (is_exit_tail(b, &scope, targets[side])) {
            append_code(b, &branch->arms[side], targets[side]);
            targets[side] = b->successors[targets[side]][0];
        }
        breaks |= is_exit(b, &scope, targets[side]);
    }
    for (int side = 0; side < 2; side++) {
        /* What follows a conditional break needs no arm of its own. */
        if (breaks && !is_exit(b, &scope, targets[side])) {
            branch->arms[side].falls_out = true;
            open_edge(b, open, sequence, targets[side], NULL);
            continue;
        }
        open_edge(b, &edges[side], &branch->arms[side], targets[side], early_select);
        walk_arm(b, scope, &branch->arms[side], edges[side], open);
    }
}

static void place_block(Builder *b, Scope scope, Sequence *sequence, uint32_t rank,
                        OpenEdges *open) {
    append_code(b, sequence, rank);
    if (b->successors[rank][0] == b->successors[rank][1])
        open_edge(b, open, sequence, b->successors[rank][0], NULL);
    else
        place_branch(b, scope, sequence, rank, open);
}

/* Walks a loop's body or the function's, going on each time that the ifs in it have been closed. */
static void walk_body(Builder *b, Scope scope, Sequence *body, OpenEdges *open) {
    do {
        check_nesting(b, open->count);
        b->unwinding = false;
        walk(b, scope, body, open);
    } while (b->unwinding);
}

static void place_loop(Builder *b, Scope outer, Sequence *sequence, uint32_t header,
                       OpenEdges *open) {
    check_nesting(b, ++outer.depth);
    Sequence *body = &append(b, sequence, STATEMENT_LOOP, header)->arms[0];
    Scope scope = {header, 0, outer.depth, open};
    OpenEdges inner = {0};
    place_block(b, scope, body, header, &inner);
    walk_body(b, scope, body, &inner);
}

/* Every active lane has taken an edge of the bundle. */
static void place(Builder *b, Scope scope, Sequence *sequence, Bundle bundle, OpenEdges *open) {
    if (bundle.target == scope.header) {
        append(b, sequence, STATEMENT_CONTINUE, 0);
    } else if (leaves_body(b, &scope, bundle.target)) {
        append(b, sequence, STATEMENT_BREAK, 0);
        add_bundle(b, scope.exits, bundle);
    } else if (is_header(b, bundle.target)) {
        place_loop(b, scope, sequence, bundle.target, open);
    } else {
        place_block(b, scope, sequence, bundle.target, open);
    }
}

/* Exits come first, since they take lanes away and never open an edge; the next trip comes last,
 * since it then needs no guard. */
static uint32_t choose_bundle(const Builder *b, const Scope *scope, const OpenEdges *open) {
    uint32_t chosen = UNREACHED;
    for (uint32_t i = 0; i < open->count; i++) {
        if (is_exit(b, scope, open->items[i].target))
            return i;
        if (is_ready(b, scope, &open->items[i]) &&
            (chosen == UNREACHED || open->items[chosen].target == scope->header))
            chosen = i;
    }
    return chosen;
}

static void place_guarded(Builder *b, Scope scope, Sequence *sequence, uint32_t index,
                          OpenEdges *open) {
    select_targets(b, open);
    Bundle bundle = take_bundle(open, index);
    Statement *guard = append(b, sequence, STATEMENT_IF, bundle.target);
    guard->arms[1].falls_out = true;
    if (open->count == 1 && !leaves_body(b, &scope, bundle.target) &&
        is_ready(b, &scope, &open->items[0])) {
        Bundle other = take_bundle(open, 0);
        walk_arm(b, scope, &guard->arms[0], only(b, bundle), open);
        walk_arm(b, scope, &guard->arms[1], only(b, other), open);
    } else {
        walk_arm(b, scope, &guard->arms[0], only(b, bundle), open);
    }
}

static void walk(Builder *b, Scope scope, Sequence *sequence, OpenEdges *open) {
    while (open->count) {
        uint32_t index = choose_bundle(b, &scope, open);
        if (index == UNREACHED)
            break;
        bool jumps_away = open->count == 1 && leaves_body(b, &scope, open->items[0].target);
        if (b->unwinding && !jumps_away)
            break;
        if (open->count == 1)
            place(b, scope, sequence, take_bundle(open, 0), open);
        else
            place_guarded(b, scope, sequence, index, open);
    }
    sequence->falls_out = open->count;
}

/* Later blocks come first, so that a chain of empty blocks is passed in one step. */
static void find_successors(Builder *b) {
    uint32_t count = b->cfg.count;
    uint32_t *arrival = ARENA_NEW(&b->function->arena, uint32_t, count);
    for (uint32_t rank = count; rank--;) {
        MirBlock *block = b->cfg.blocks[rank];
        Instr terminator;
        mir_read(mir_last(block), &terminator);
        uint32_t found = 0;
        b->successors[rank][0] = count;
        FOR_EACH_USE(use, &terminator)
            if (use->kind == OPERAND_BLOCK) {
                uint32_t target = b->cfg.rank[use->value];
                b->successors[rank][found++] = target > rank ? arrival[target] : target;
            }
        if (found < 2)
            b->successors[rank][1] = b->successors[rank][0];
        bool is_empty = mir_first(block) == mir_last(block) && rank && !is_header(b, rank) &&
                        b->successors[rank][0] == b->successors[rank][1];
        arrival[rank] = is_empty ? b->successors[rank][0] : rank;
    }

    for (uint32_t rank = 0; rank < count; rank++) {
        uint32_t sides = b->successors[rank][0] == b->successors[rank][1] ? 1 : 2;
        Scope scope = {.header = b->loops.innermost[rank]};
        for (uint32_t side = 0; side < sides && arrival[rank] == rank; side++) {
            uint32_t target = b->successors[rank][side];
            if (target > rank && ++b->forward_edges[target] == 2 && target < count)
                b->has_join[b->cfg.dominator[target]] = true;
            if (is_exit(b, &scope, target))
                b->exit_edges[scope.header]++;
        }
    }
}

Sequence build_tree(Function *function, bool *has_guards) {
    Builder b = {.function = function, .cfg = analyse_cfg(function)};
    b.loops = find_loops(function, &b.cfg);
    b.successors = arena_alloc(&function->arena, b.cfg.count, sizeof *b.successors);
    b.forward_edges = ARENA_NEW(&function->arena, uint32_t, b.cfg.count + 1);
    b.exit_edges = ARENA_NEW(&function->arena, uint32_t, b.cfg.count);
    b.has_join = ARENA_NEW(&function->arena, bool, b.cfg.count);
    find_successors(&b);

    Sequence body = {0};
    Scope scope = {.header = UNREACHED};
    OpenEdges open = {0};
    place_block(&b, scope, &body, 0, &open);
    walk_body(&b, scope, &body, &open);
    *has_guards = b.has_guards;
    return body;
}
