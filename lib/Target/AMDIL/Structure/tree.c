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

/* With fewer blocks waiting for their guards at once, their values take little room. */
enum { MANY_WAITING = 8 };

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
} Inflow;

typedef VECTOR(Inflow) OpenEdges; /* By rising target. */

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
    bool *is_awaited;
    bool unwinding;
    Tree tree;
} Nester;

static Statement *append(Nester *n, Sequence *sequence, StatementKind kind, uint32_t target) {
    Statement *statement = ARENA_NEW(&n->function->arena, Statement, 1);
    statement->kind = kind;
    statement->target = target;
    *(sequence->last ? &sequence->last->next : &sequence->first) = statement;
    return sequence->last = statement;
}

static void add_inflow(Nester *n, OpenEdges *open, Inflow inflow) {
    uint32_t index = open->count;
    while (index && open->items[index - 1].target > inflow.target)
        index--;
    if (index && open->items[index - 1].target == inflow.target) {
        Inflow *known = &open->items[index - 1];
        known->count += inflow.count;
        if (inflow.unselected) {
            inflow.last_unselected->next = known->unselected;
            if (!known->unselected)
                known->last_unselected = inflow.last_unselected;
            known->unselected = inflow.unselected;
        }
        return;
    }
    VECTOR_PUSH(&n->function->arena, *open, inflow);
    for (uint32_t i = open->count - 1; i > index; i--)
        open->items[i] = open->items[i - 1];
    open->items[index] = inflow;
}

static Inflow take_inflow(OpenEdges *open, uint32_t index) {
    Inflow inflow = open->items[index];
    for (open->count--; index < open->count; index++)
        open->items[index] = open->items[index + 1];
    return inflow;
}

static void open_edge(Nester *n, OpenEdges *open, Sequence *sequence, uint32_t target,
                      Statement *early_select) {
    Edge *edge = ARENA_NEW(&n->function->arena, Edge, 1);
    edge->select = append(n, sequence, STATEMENT_SELECT, target);
    edge->early_select = early_select;
    add_inflow(n, open, (Inflow){target, 1, edge, edge});
}

static void select_targets(Nester *n, OpenEdges *open) {
    n->tree.has_guards = true;
    FOR_EACH_ITEM(inflow, *open) {
        n->is_awaited[inflow->target] |= open->count >= MANY_WAITING;
        for (Edge *edge = inflow->unselected; edge; edge = edge->next) {
            Statement *early = edge->early_select;
            Statement *select = early && !early->needed ? early : edge->select;
            select->target = inflow->target;
            select->needed = true;
        }
        inflow->unselected = inflow->last_unselected = NULL;
    }
}

static bool is_header(const Nester *n, uint32_t rank) {
    return rank < n->cfg.count && n->loops.innermost[rank] == rank;
}

/* The loop in whose body an edge arrives; an edge to a header arrives outside its loop. */
static uint32_t loop_around(const Nester *n, uint32_t rank) {
    if (rank == n->cfg.count)
        return UNREACHED;
    return is_header(n, rank) ? n->loops.parent[rank] : n->loops.innermost[rank];
}

static bool leaves_body(const Nester *n, const Scope *scope, uint32_t target) {
    return loop_around(n, target) != scope->header;
}

static bool is_exit(const Nester *n, const Scope *scope, uint32_t target) {
    return target != scope->header && leaves_body(n, scope, target);
}

static bool is_ready(const Nester *n, const Scope *scope, const Inflow *inflow) {
    return leaves_body(n, scope, inflow->target) ||
           (inflow->target != n->cfg.count && inflow->count == n->forward_edges[inflow->target]);
}

static void append_code(Nester *n, Sequence *sequence, uint32_t rank) {
    append(n, sequence, STATEMENT_CODE, rank)->block = n->cfg.blocks[rank];
}

/* Typically the copies for the phis where several exits of a loop meet. */
static bool is_exit_tail(const Nester *n, const Scope *scope, uint32_t rank) {
    if (!is_exit(n, scope, rank) || n->exit_edges[scope->header] < 2 || rank == n->cfg.count ||
        n->forward_edges[rank] != 1 || is_header(n, rank) ||
        n->successors[rank][0] != n->successors[rank][1])
        return false;
    uint32_t length = 0;
    for (MirInstr *instr = mir_first(n->cfg.blocks[rank]); mir_next(instr); instr = mir_next(instr))
        if (has_effects(mir_opcode(instr)) || opcode_info[mir_opcode(instr)].flags & OPCODE_READS ||
            ++length > MAX_EXIT_TAIL)
            return false;
    return true;
}

static void check_nesting(const Nester *n, uint32_t depth) {
    if (depth > MAX_NESTING)
        fail(n->function, NULL, NESTING_ERROR);
}

static void walk(Nester *n, Scope scope, Sequence *sequence, OpenEdges *open);

static void walk_arm(Nester *n, Scope scope, Sequence *arm, OpenEdges inner, OpenEdges *open) {
    check_nesting(n, ++scope.depth);
    n->unwinding |= scope.chained_ifs > MAX_CHAINED_IFS;
    walk(n, scope, arm, &inner);
    FOR_EACH_ITEM(inflow, inner)
        add_inflow(n, open, *inflow);
}

static OpenEdges only(Nester *n, Inflow inflow) {
    OpenEdges open = {0};
    add_inflow(n, &open, inflow);
    return open;
}

static void place_branch(Nester *n, Scope scope, Sequence *sequence, uint32_t rank,
                         OpenEdges *open) {
    Statement *early_select = append(n, sequence, STATEMENT_SELECT, 0);
    Statement *branch = append(n, sequence, STATEMENT_IF, 0);
    branch->block = n->cfg.blocks[rank];
    scope.chained_ifs += !n->has_join[rank];
    bool breaks = false;
    OpenEdges edges[2] = {0};
    uint32_t targets[2];
    for (int side = 0; side < 2; side++) {
        targets[side] = n->successors[rank][side];
        if (is_exit_tail(n, &scope, targets[side])) {
            append_code(n, &branch->arms[side], targets[side]);
            targets[side] = n->successors[targets[side]][0];
        }
        breaks |= is_exit(n, &scope, targets[side]);
    }
    for (int side = 0; side < 2; side++) {
        /* What follows a conditional break needs no arm of its own. */
        if (breaks && !is_exit(n, &scope, targets[side])) {
            branch->arms[side].falls_out = true;
            open_edge(n, open, sequence, targets[side], NULL);
            continue;
        }
        open_edge(n, &edges[side], &branch->arms[side], targets[side], early_select);
        walk_arm(n, scope, &branch->arms[side], edges[side], open);
    }
}

static void place_block(Nester *n, Scope scope, Sequence *sequence, uint32_t rank,
                        OpenEdges *open) {
    append_code(n, sequence, rank);
    if (n->successors[rank][0] == n->successors[rank][1])
        open_edge(n, open, sequence, n->successors[rank][0], NULL);
    else
        place_branch(n, scope, sequence, rank, open);
}

/* Walks a loop's body or the function's, going on each time that the ifs in it have been closed. */
static void walk_body(Nester *n, Scope scope, Sequence *body, OpenEdges *open) {
    do {
        check_nesting(n, open->count);
        n->unwinding = false;
        walk(n, scope, body, open);
    } while (n->unwinding);
}

static void place_loop(Nester *n, Scope outer, Sequence *sequence, uint32_t header,
                       OpenEdges *open) {
    check_nesting(n, ++outer.depth);
    Sequence *body = &append(n, sequence, STATEMENT_LOOP, header)->arms[0];
    Scope scope = {header, 0, outer.depth, open};
    OpenEdges inner = {0};
    place_block(n, scope, body, header, &inner);
    walk_body(n, scope, body, &inner);
}

/* Every active lane has taken one of these edges. */
static void place(Nester *n, Scope scope, Sequence *sequence, Inflow inflow, OpenEdges *open) {
    if (inflow.target == scope.header) {
        append(n, sequence, STATEMENT_CONTINUE, 0);
    } else if (leaves_body(n, &scope, inflow.target)) {
        append(n, sequence, STATEMENT_BREAK, 0);
        add_inflow(n, scope.exits, inflow);
    } else if (is_header(n, inflow.target)) {
        place_loop(n, scope, sequence, inflow.target, open);
    } else if (mir_opcode(mir_first(n->cfg.blocks[inflow.target])) == OP_IL_FUNC) {
        /* A function is printed from one arm, so none of it may be left for a guard outside. */
        scope.chained_ifs = 0;
        place_block(n, scope, sequence, inflow.target, open);
        walk_body(n, scope, sequence, open);
    } else {
        place_block(n, scope, sequence, inflow.target, open);
    }
}

/* Exits come first, since they take lanes away and never open an edge; the next trip comes last,
 * since it then needs no guard. */
static uint32_t choose_inflow(const Nester *n, const Scope *scope, const OpenEdges *open) {
    uint32_t chosen = UNREACHED;
    for (uint32_t i = 0; i < open->count; i++) {
        if (is_exit(n, scope, open->items[i].target))
            return i;
        if (is_ready(n, scope, &open->items[i]) &&
            (chosen == UNREACHED || open->items[chosen].target == scope->header))
            chosen = i;
    }
    return chosen;
}

static void place_guarded(Nester *n, Scope scope, Sequence *sequence, uint32_t index,
                          OpenEdges *open) {
    select_targets(n, open);
    Inflow inflow = take_inflow(open, index);
    Statement *guard = append(n, sequence, STATEMENT_IF, inflow.target);
    guard->arms[1].falls_out = true;
    if (open->count == 1 && !leaves_body(n, &scope, inflow.target) &&
        is_ready(n, &scope, &open->items[0])) {
        Inflow other = take_inflow(open, 0);
        walk_arm(n, scope, &guard->arms[0], only(n, inflow), open);
        walk_arm(n, scope, &guard->arms[1], only(n, other), open);
    } else {
        walk_arm(n, scope, &guard->arms[0], only(n, inflow), open);
    }
}

static void walk(Nester *n, Scope scope, Sequence *sequence, OpenEdges *open) {
    while (open->count) {
        uint32_t index = choose_inflow(n, &scope, open);
        if (index == UNREACHED)
            break;
        bool jumps_away = open->count == 1 && leaves_body(n, &scope, open->items[0].target);
        if (n->unwinding && !jumps_away)
            break;
        if (open->count == 1)
            place(n, scope, sequence, take_inflow(open, 0), open);
        else
            place_guarded(n, scope, sequence, index, open);
    }
    sequence->falls_out = open->count;
}

/* Later blocks come first, so that a chain of empty blocks is passed in one step. */
static void find_successors(Nester *n) {
    uint32_t count = n->cfg.count;
    uint32_t *arrival = ARENA_NEW(&n->function->arena, uint32_t, count);
    for (uint32_t rank = count; rank--;) {
        MirBlock *block = n->cfg.blocks[rank];
        Instr terminator;
        mir_read(mir_last(block), &terminator);
        uint32_t found = 0;
        n->successors[rank][0] = count;
        FOR_EACH_USE(use, &terminator)
            if (use->kind == OPERAND_BLOCK) {
                uint32_t target = n->cfg.rank[use->value];
                n->successors[rank][found++] = target > rank ? arrival[target] : target;
            }
        if (found < 2)
            n->successors[rank][1] = n->successors[rank][0];
        bool is_empty = mir_first(block) == mir_last(block) && rank && !is_header(n, rank) &&
                        n->successors[rank][0] == n->successors[rank][1];
        arrival[rank] = is_empty ? n->successors[rank][0] : rank;
    }

    for (uint32_t rank = 0; rank < count; rank++) {
        uint32_t sides = n->successors[rank][0] == n->successors[rank][1] ? 1 : 2;
        Scope scope = {.header = n->loops.innermost[rank]};
        for (uint32_t side = 0; side < sides && arrival[rank] == rank; side++) {
            uint32_t target = n->successors[rank][side];
            if (target > rank && ++n->forward_edges[target] == 2 && target < count)
                n->has_join[n->cfg.dominator[target]] = true;
            if (is_exit(n, &scope, target))
                n->exit_edges[scope.header]++;
        }
    }
}

Tree build_tree(Function *function) {
    Nester n = {.function = function, .cfg = analyse_cfg(function)};
    n.loops = find_loops(function, &n.cfg);
    n.successors = arena_alloc(&function->arena, n.cfg.count, sizeof *n.successors);
    n.forward_edges = ARENA_NEW(&function->arena, uint32_t, n.cfg.count + 1);
    n.exit_edges = ARENA_NEW(&function->arena, uint32_t, n.cfg.count);
    n.has_join = ARENA_NEW(&function->arena, bool, n.cfg.count);
    n.is_awaited = ARENA_NEW(&function->arena, bool, n.cfg.count + 1);
    find_successors(&n);

    Scope scope = {.header = UNREACHED};
    OpenEdges open = {0};
    place_block(&n, scope, &n.tree.body, 0, &open);
    walk_body(&n, scope, &n.tree.body, &open);
    for (uint32_t rank = 0; rank < n.cfg.count; rank++)
        if (n.is_awaited[rank])
            VECTOR_PUSH(&function->arena, n.tree.awaited, n.cfg.blocks[rank]);
    return n.tree;
}
