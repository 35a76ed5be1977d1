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
} CfWriter;

static Pending add(CfWriter *w, MirInstr *before, AmdilCfOp op, uint32_t target, uint32_t pops) {
    w->alu_clause = NULL;
    return (Pending){mir_insert(before, &(Instr){OP_CF, .cf = {op, target, pops}}), w->count++};
}

static void resolve(Pending pending, uint32_t target, uint32_t pop_count) {
    Instr instr;
    mir_read(pending.instr, &instr);
    instr.cf.target = target;
    instr.cf.pop_count = pop_count;
    mir_write(pending.instr, &instr);
}

static void change_clause(CfWriter *w, AmdilCfOp op) {
    Instr clause;
    mir_read(w->alu_clause, &clause);
    clause.clause.operation = op;
    mir_write(w->alu_clause, &clause);
    w->alu_clause = NULL;
}

static void open_if(CfWriter *w, MirInstr *branch) {
    w->depth.pushes++;
    if (amdil_push_needs_split(w->function->chip, w->depth))
        add(w, w->alu_clause, AMDIL_CF_PUSH, w->count, 0);
    else
        change_clause(w, AMDIL_CF_ALU_PUSH_BEFORE);
    VECTOR_PUSH(&w->function->arena, w->open, add(w, branch, AMDIL_CF_JUMP, 0, 0));
}

static void open_else(CfWriter *w, MirInstr *marker) {
    Pending *jump = &w->open.items[w->open.count - 1];
    resolve(*jump, w->count, 0);
    *jump = add(w, marker, AMDIL_CF_ELSE, 0, 0);
}

static void close_if(CfWriter *w, MirInstr *marker) {
    if (w->alu_clause)
        change_clause(w, AMDIL_CF_ALU_POP_AFTER);
    else
        add(w, marker, AMDIL_CF_POP, w->count + 1, 1);
    resolve(w->open.items[--w->open.count], w->count, 1);
    w->depth.pushes--;
}

static void open_loop(CfWriter *w, MirInstr *marker) {
    w->depth.loops++;
    VECTOR_PUSH(&w->function->arena, w->open, add(w, marker, AMDIL_CF_LOOP_START_DX10, 0, 0));
}

static void close_loop(CfWriter *w, MirInstr *marker) {
    Pending start = w->open.items[--w->open.count];
    while (w->exits.count && w->exits.items[w->exits.count - 1].number > start.number)
        resolve(w->exits.items[--w->exits.count], w->count, 0);
    add(w, marker, AMDIL_CF_LOOP_END, start.number + 1, 0);
    resolve(start, w->count, 0);
    w->depth.loops--;
}

static void add_exit(CfWriter *w, MirInstr *terminator, AmdilCfOp op) {
    VECTOR_PUSH(&w->function->arena, w->exits, add(w, terminator, op, 0, 0));
}

static bool ends_loop(MirBlock *block) {
    return mir_opcode(mir_first(mir_next_block(block))) == OP_ENDLOOP;
}

static void visit(CfWriter *w, MirBlock *block, MirInstr *instr) {
    Opcode op = mir_opcode(instr);
    /* R600 has no such instruction: its reads wait for the work-item's writes. */
    if (op == OP_WAIT_ACK && w->function->chip->family == AMDIL_FAMILY_R600) {
        mir_erase(instr);
        return;
    }
    switch (op) {
    case OP_ALU_CLAUSE:
        w->alu_clause = instr;
        w->count++;
        break;
    case OP_BRANCH:
        if (ends_loop(block))
            change_clause(w, AMDIL_CF_ALU_BREAK);
        else
            open_if(w, instr);
        break;
    case OP_ELSE: open_else(w, instr); break;
    case OP_ENDIF: close_if(w, instr); break;
    case OP_LOOP: open_loop(w, instr); break;
    case OP_ENDLOOP: close_loop(w, instr); break;
    case OP_BREAK: add_exit(w, instr, AMDIL_CF_LOOP_BREAK); break;
    case OP_CONTINUE: add_exit(w, instr, AMDIL_CF_LOOP_CONTINUE); break;
    default:
        if (op == OP_FETCH_CLAUSE || is_cf_write(op)) {
            w->alu_clause = NULL;
            w->count++;
        }
    }
    if (is_marker(op))
        mir_erase(instr);
}

void run_control_flow(Function *function) {
    CfWriter w = {.function = function};
    /* The driver's fetch shader is what loads a vertex's attributes, or a work-item's ids. */
    if (describe_kernel(function)->stage == STAGE_VERTEX || computes_as_vertex_shader(function))
        add(&w, mir_first(mir_first_block(function->mir)), AMDIL_CF_CALL_FS, 0, 0);
    FOR_EACH_BLOCK(block, function)
        FOR_EACH_INSTR(instr, block)
            visit(&w, block, instr);
}
