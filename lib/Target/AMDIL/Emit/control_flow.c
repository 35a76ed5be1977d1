/* amdil-control-flow: builds the CF program.
 *
 * Needs structured, scheduled code. Afterwards the CF instructions are the clause markers, the
 * writes and the CF pseudos, in order, with their targets; the markers of structure are gone, and
 * terminators only keep the CFG. Works round the chips' stack errata. */
#include "ISA/program.h"
#include "Target/AMDIL/ABI/kernel.h"
#include "Target/AMDIL/MIR/alu.h"
#include "Target/AMDIL/passes.h"

/* A CF instruction whose target is not known yet. */
typedef struct {
    MirInstr *instr;
    uint32_t number;
} Pending;

typedef struct {
    Function *function;
    uint32_t count;       /* Of CF instructions so far. */
    MirInstr *alu_clause; /* The last one, while it is plain and nothing follows or targets it. */
    AmdilStackDepth depth;
    VECTOR(Pending) open;  /* The JUMP or ELSE of each if, and the start of each loop. */
    VECTOR(Pending) exits; /* Breaks and continues of the open loops. */
} Builder;

static Pending add(Builder *b, MirInstr *before, AmdilCfOp op, uint32_t target, uint32_t pops) {
    b->alu_clause = NULL;
    return (Pending){mir_insert(before, &(Instr){OP_CF, .cf = {op, target, pops}}), b->count++};
}

static void resolve(Pending pending, uint32_t target, uint32_t pop_count) {
    Instr instr;
    mir_read(pending.instr, &instr);
    instr.cf.target = target;
    instr.cf.pop_count = pop_count;
    mir_write(pending.instr, &instr);
}

static void change_clause(Builder *b, AmdilCfOp op) {
    Instr clause;
    mir_read(b->alu_clause, &clause);
    clause.clause.operation = op;
    mir_write(b->alu_clause, &clause);
    b->alu_clause = NULL;
}

static void open_if(Builder *b, MirInstr *branch) {
    b->depth.pushes++;
    if (amdil_push_needs_split(b->function->chip, b->depth))
        add(b, b->alu_clause, AMDIL_CF_PUSH, b->count, 0);
    else
        change_clause(b, AMDIL_CF_ALU_PUSH_BEFORE);
    VECTOR_PUSH(&b->function->arena, b->open, add(b, branch, AMDIL_CF_JUMP, 0, 0));
}

static void open_else(Builder *b, MirInstr *marker) {
    Pending *jump = &b->open.items[b->open.count - 1];
    resolve(*jump, b->count, 0);
    *jump = add(b, marker, AMDIL_CF_ELSE, 0, 0);
}

static void close_if(Builder *b, MirInstr *marker) {
    if (b->alu_clause)
        change_clause(b, AMDIL_CF_ALU_POP_AFTER);
    else
        add(b, marker, AMDIL_CF_POP, b->count + 1, 1);
    resolve(b->open.items[--b->open.count], b->count, 1);
    b->depth.pushes--;
}

static void open_loop(Builder *b, MirInstr *marker) {
    b->depth.loops++;
    VECTOR_PUSH(&b->function->arena, b->open, add(b, marker, AMDIL_CF_LOOP_START_DX10, 0, 0));
}

static void close_loop(Builder *b, MirInstr *marker) {
    Pending start = b->open.items[--b->open.count];
    while (b->exits.count && b->exits.items[b->exits.count - 1].number > start.number)
        resolve(b->exits.items[--b->exits.count], b->count, 0);
    add(b, marker, AMDIL_CF_LOOP_END, start.number + 1, 0);
    resolve(start, b->count, 0);
    b->depth.loops--;
}

static void add_exit(Builder *b, MirInstr *terminator, AmdilCfOp op) {
    VECTOR_PUSH(&b->function->arena, b->exits, add(b, terminator, op, 0, 0));
}

static bool ends_loop(MirBlock *block) {
    return mir_opcode(mir_first(mir_next_block(block))) == OP_ENDLOOP;
}

static void visit(Builder *b, MirBlock *block, MirInstr *instr) {
    Opcode op = mir_opcode(instr);
    switch (op) {
    case OP_ALU_CLAUSE:
        b->alu_clause = instr;
        b->count++;
        break;
    case OP_BRANCH:
        if (ends_loop(block))
            change_clause(b, AMDIL_CF_ALU_BREAK);
        else
            open_if(b, instr);
        break;
    case OP_ELSE: open_else(b, instr); break;
    case OP_ENDIF: close_if(b, instr); break;
    case OP_LOOP: open_loop(b, instr); break;
    case OP_ENDLOOP: close_loop(b, instr); break;
    case OP_BREAK: add_exit(b, instr, AMDIL_CF_LOOP_BREAK); break;
    case OP_CONTINUE: add_exit(b, instr, AMDIL_CF_LOOP_CONTINUE); break;
    default:
        if (op == OP_FETCH_CLAUSE || is_cf_write(op)) {
            b->alu_clause = NULL;
            b->count++;
        }
    }
    if (is_marker(op))
        mir_erase(instr);
}

void run_control_flow(Function *function) {
    Builder b = {.function = function};
    /* The driver's fetch shader is what loads a vertex's attributes. */
    if (describe_kernel(function)->stage == STAGE_VERTEX)
        add(&b, mir_first(mir_first_block(function->mir)), AMDIL_CF_CALL_FS, 0, 0);
    FOR_EACH_BLOCK(block, function)
        FOR_EACH_INSTR(instr, block)
            visit(&b, block, instr);
}
