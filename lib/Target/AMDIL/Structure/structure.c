/* amdil-structure: lays the blocks out as nested ifs and loops.
 *
 * Needs a reducible CFG without phis. Leaves the blocks in the order in which a wavefront runs
 * them, marked with ELSE, ENDIF, LOOP and ENDLOOP and ended by one RETURN. A BRANCH opens an if,
 * unless it goes back to a header: then it ends the loop's body, and the lanes that fail it
 * leave. No value is live longer than it was, but those that wait for guards may share a name. */
#include "Target/AMDIL/MIR/Bridge/source.h"
#include "Target/AMDIL/MIR/branch.h"
#include "Target/AMDIL/Structure/false_lives.h"
#include "Target/AMDIL/Structure/guard_runs.h"
#include "Target/AMDIL/Structure/tree.h"
#include "Target/AMDIL/Structure/waiting_values.h"
#include "Target/AMDIL/passes.h"
#include "amdil/instructions.h"

typedef struct {
    MirBlock *header, *exit;
} Loop;

typedef struct {
    Function *function;
    MirBlock *last;    /* In the layout. */
    MirBlock *cursor;  /* Null where no lane arrives. */
    uint32_t open_ifs; /* In the innermost loop. */
    Operand selector;
    Endings endings;
} Layout;

static MirBlock *new_block(Layout *l) {
    return mir_add_block(l->function->mir, NULL);
}

static void add(Layout *l, Instr instr) {
    mir_append(l->cursor, &instr, NULL);
}

static void jump(Layout *l, Opcode op, MirBlock *target) {
    if (l->cursor)
        add(l, (Instr){op, .uses = {block_operand(target)}});
    l->cursor = NULL;
}

static void begin_block(Layout *l, MirBlock *block) {
    mir_move_block(block, l->last);
    l->cursor = l->last = block;
}

static void begin_marked_block(Layout *l, MirBlock *block, Opcode marker) {
    begin_block(l, block);
    add(l, (Instr){.op = marker});
}

static bool does_nothing(const Statement *statement, bool ends_body) {
    switch (statement->kind) {
    case STATEMENT_SELECT: return !statement->needed;
    case STATEMENT_CONTINUE: return ends_body;
    default: return false;
    }
}

static const Statement *skip_nothing(const Statement *statement, bool ends_body) {
    while (statement && does_nothing(statement, ends_body))
        statement = statement->next;
    return statement;
}

static bool breaks(const Sequence *arm) {
    return arm->last && arm->last->kind == STATEMENT_BREAK;
}

static bool only_breaks(const Sequence *arm) {
    return breaks(arm) && skip_nothing(arm->first, false) == arm->last;
}

/* The condition under which lanes take arm `side`. */
static Instr condition(Layout *l, const Statement *statement, int side) {
    Instr branch = {OP_BRANCH, .uses = {l->selector, imm_operand(statement->target)},
                    .branch.comparison = COMPARE_E_INT};
    if (statement->block)
        mir_read(mir_last(statement->block), &branch);
    if (statement->further_targets) {
        Operand offset = new_value(l->function);
        add(l, (Instr){OP_ADD_INT, .defs = {offset},
                       .uses = {l->selector, imm_operand(-statement->target)}});
        branch = (Instr){OP_BRANCH, .uses = {imm_operand(statement->further_targets), offset},
                         .branch.comparison = COMPARE_GE_UINT};
    }
    if (side && !invert_comparison(&branch)) {
        Operand holds = new_value(l->function);
        add(l, (Instr){comparisons[branch.branch.comparison].set, .defs = {holds},
                       .uses = {branch.uses[BRANCH_A], branch.uses[BRANCH_B]}});
        branch =
            (Instr){OP_BRANCH, .uses = {holds, imm_operand(0)}, .branch.comparison = COMPARE_E_INT};
    }
    return branch;
}

static void branch_on(Layout *l, const Statement *statement, int side, MirBlock *taken,
                      MirBlock *not_taken) {
    Instr branch = condition(l, statement, side);
    branch.uses[BRANCH_TAKEN] = block_operand(taken);
    branch.uses[BRANCH_NOT_TAKEN] = block_operand(not_taken);
    add(l, branch);
    if (statement->block)
        mir_copy_source_line(mir_last(l->cursor), mir_last(statement->block));
    l->cursor = NULL;
}

static void lay_out(Layout *l, const Statement *statement, const Loop *loop, bool ends_body);

/* The arm to run under the branch. If no lane falls out of it, the other needs no else. */
static int first_side(const Sequence *arms, bool ends_body) {
    if (!skip_nothing(arms[0].first, ends_body))
        return 1;
    if (breaks(&arms[0]) || breaks(&arms[1]))
        return !breaks(&arms[0]) || only_breaks(&arms[1]);
    return !ends_body && arms[0].falls_out && !arms[1].falls_out;
}

/* ALU_BREAK ends a loop's body in one CF instruction, where an if around a break takes four. */
static bool can_end_loop_with_branch(const Function *function) {
    const AmdilChip *chip = function->chip;
    return !function->prints_il && amdil_cf_ops[AMDIL_CF_ALU_BREAK].codes[chip->family] >= 0 &&
           !(chip->errata & AMDIL_ERRATUM_PUSH_AT_ENTRY_EDGE);
}

static bool has_opposite(const Statement *statement) {
    Instr branch = {0};
    if (statement->block)
        mir_read(mir_last(statement->block), &branch);
    return invert_comparison(&branch);
}

static void lay_out_if(Layout *l, const Statement *statement, const Loop *loop, bool ends_body) {
    int side = first_side(statement->arms, ends_body);
    const Sequence *first = &statement->arms[side], *second = &statement->arms[!side];
    bool has_second = skip_nothing(second->first, ends_body);
    if (!skip_nothing(first->first, ends_body))
        return;
    if (ends_body && !has_second && only_breaks(first) && !l->open_ifs &&
        can_end_loop_with_branch(l->function)) {
        branch_on(l, statement, !side, loop->header, loop->exit);
        return;
    }

    bool needs_else = has_second && (ends_body ? !breaks(first) : first->falls_out);
    /* The opposite test would add a group to each trip, so the break goes under an else. */
    if (side && !has_second && only_breaks(first) && !has_opposite(statement) &&
        !l->function->prints_il) {
        second = first;
        first = &statement->arms[side = 0];
        needs_else = true;
    }
    MirBlock *then = new_block(l), *join = new_block(l);
    MirBlock *otherwise = needs_else ? new_block(l) : join;
    branch_on(l, statement, side, then, otherwise);
    l->open_ifs++;
    begin_block(l, then);
    lay_out(l, first->first, loop, ends_body && (needs_else || !has_second));
    jump(l, OP_JUMP, join);
    if (needs_else) {
        begin_marked_block(l, otherwise, OP_ELSE);
        lay_out(l, second->first, loop, ends_body);
        jump(l, OP_JUMP, join);
    }
    l->open_ifs--;
    begin_marked_block(l, join, OP_ENDIF);
    if (!needs_else)
        lay_out(l, second->first, loop, ends_body);
}

static void lay_out_loop(Layout *l, const Statement *statement) {
    Loop loop = {new_block(l), new_block(l)};
    uint32_t outer_ifs = l->open_ifs;
    jump(l, OP_JUMP, loop.header);
    begin_marked_block(l, loop.header, OP_LOOP);
    l->open_ifs = 0;
    lay_out(l, statement->arms[0].first, &loop, true);
    l->open_ifs = outer_ifs;
    jump(l, OP_JUMP, loop.header);
    begin_marked_block(l, loop.exit, OP_ENDLOOP);
}

/* `ends_body`: nothing stands between the end of these statements and the loop's next trip. */
static void lay_out(Layout *l, const Statement *statement, const Loop *loop, bool ends_body) {
    for (; statement; statement = statement->next) {
        switch (statement->kind) {
        case STATEMENT_CODE:
            mir_move_body(statement->block, l->cursor);
            VECTOR_PUSH(&l->function->arena, l->endings,
                        (Ending){l->cursor, mir_block_number(statement->block)});
            break;
        case STATEMENT_SELECT:
            if (statement->needed)
                add(l, (Instr){OP_MOV, .defs = {l->selector},
                               .uses = {imm_operand(statement->target)}});
            break;
        case STATEMENT_IF:
            lay_out_if(l, statement, loop, ends_body && !skip_nothing(statement->next, true));
            break;
        case STATEMENT_LOOP: lay_out_loop(l, statement); break;
        case STATEMENT_BREAK: jump(l, OP_BREAK, loop->exit); break;
        case STATEMENT_CONTINUE:
            if (!ends_body)
                jump(l, OP_CONTINUE, loop->header);
            break;
        }
    }
}

void run_structure(Function *function) {
    mir_leave_ssa(function->mir);
    if (!mir_next_block(mir_first_block(function->mir)))
        return;
    mir_renumber_blocks(function->mir);
    uint32_t block_count = mir_block_limit(function->mir);
    Tree tree = build_tree(function);
    if (tree.awaited.count)
        merge_waiting_values(function, tree.awaited);

    Layout l = {.function = function};
    TrueLives lives = {0};
    if (tree.has_guards) {
        nest_runs_of_guards(&function->arena, &tree.body);
        lives = find_true_lives(function);
        l.selector = new_value(function);
    }
    l.cursor = l.last = new_block(&l);
    lay_out(&l, tree.body.first, NULL, false);
    add(&l, (Instr){.op = OP_RETURN});

    for (uint32_t block = 0; block < block_count; block++)
        mir_erase(mir_last(mir_block(function->mir, block)));
    for (uint32_t block = 0; block < block_count; block++)
        mir_erase_block(mir_block(function->mir, block));
    if (tree.has_guards)
        cut_false_lives(function, &lives, l.endings);
    mir_renumber_blocks(function->mir);
}
