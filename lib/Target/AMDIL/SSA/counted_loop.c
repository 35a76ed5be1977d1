#include "Target/AMDIL/SSA/counted_loop.h"

#include "ISA/evaluate.h"
#include "Target/AMDIL/MIR/branch.h"
#include "Target/AMDIL/SSA/Rules/rules.h"

LoopValue *loop_value(const CountedLoop *loop, Operand operand) {
    if (!is_value(operand) || operand.value >= loop->index.capacity)
        return NULL;
    MaybeIndex index = loop->index.items[operand.value];
    return has_index(index) ? &loop->values.items[index_in(index)] : NULL;
}

Motion motion_of(const CountedLoop *loop, Operand operand) {
    const LoopValue *value = loop_value(loop, operand);
    return value ? value->motion : INVARIANT;
}

Operand step_of(const CountedLoop *loop, Operand operand) {
    return motion_of(loop, operand) == INVARIANT ? imm_operand(0) : loop_value(loop, operand)->step;
}

Operand phi_source_from(MirInstr *phi, MirBlock *from) {
    return value_operand(mir_phi_value(phi, phi_entry(phi, from)));
}

bool is_in_loop(const CountedLoop *loop, MirBlock *block) {
    FOR_EACH_ITEM(own, loop->blocks)
        if (*own == block)
            return true;
    return false;
}

static Expr definition_of(const CountedLoop *loop, Operand value) {
    Instr instr;
    mir_read(mir_definition(loop->function->mir, value.value), &instr);
    return is_plain_alu(instr.op) ? instr_expr(&instr) : NO_EXPR;
}

/*===--- Motion ---===*/

static bool is_invariant(const CountedLoop *loop, const Instr *instr) {
    FOR_EACH_USE(use, instr)
        if (motion_of(loop, *use) != INVARIANT)
            return false;
    return only_computes(instr->op) || instr->op == OP_CBLOAD;
}

static void list_values(CountedLoop *loop) {
    Arena *arena = &loop->function->arena;
    FOR_EACH_ITEM(old, loop->values)
        loop->index.items[old->value] = NO_INDEX;
    loop->values.count = 0;
    VECTOR_RESERVE(arena, loop->index, mir_value_count(loop->function->mir));
    FOR_EACH_ITEM(block, loop->blocks) {
        bool runs_every_trip =
            dominates(loop->cfg, rank_of(loop->cfg, *block), rank_of(loop->cfg, loop->latch));
        FOR_EACH_INSTR(handle, *block) {
            Instr instr;
            mir_read(handle, &instr);
            Motion motion = is_invariant(loop, &instr) ? INVARIANT : IRREGULAR;
            FOR_EACH_DEF(def, &instr)
                if (is_value(*def)) {
                    VECTOR_PUSH(arena, loop->values,
                                (LoopValue){def->value, motion, runs_every_trip, NO_OPERAND});
                    loop->index.items[def->value] = LAST_INDEX(loop->values);
                }
        }
    }
}

/* The step of a header's phi, or NO_EXPR if it is not linear. */
static Expr step_of_phi(const CountedLoop *loop, MirInstr *phi, Operand result) {
    Expr next = definition_of(loop, phi_source_from(phi, loop->latch));
    if (next.op == OP_ADD_INT && same_operand(next.b, result))
        next = commuted(next);
    if ((next.op != OP_ADD_INT && next.op != OP_SUB_INT) || !same_operand(next.a, result) ||
        motion_of(loop, next.b) != INVARIANT)
        return NO_EXPR;
    return binary(next.op, imm_operand(0), next.b);
}

static Expr step_of_result(const CountedLoop *loop, const Instr *instr) {
    Expr e = instr_expr(instr);
    if (motion_of(loop, e.a) == IRREGULAR || motion_of(loop, e.b) == IRREGULAR)
        return NO_EXPR;
    if (e.op == OP_ADD_INT || e.op == OP_SUB_INT)
        return binary(e.op, step_of(loop, e.a), step_of(loop, e.b));
    if (e.op == OP_MULLO_INT && motion_of(loop, e.a) == INVARIANT)
        e = commuted(e);
    if ((e.op != OP_MULLO_INT && e.op != OP_LSHL_INT) || motion_of(loop, e.b) != INVARIANT)
        return NO_EXPR;
    return binary(e.op, step_of(loop, e.a), e.b);
}

/* A step that is no immediate is computed before `place`, or without one left out. */
static void find_steps(CountedLoop *loop, MirInstr *place) {
    FOR_EACH_ITEM(value, loop->values) {
        if (value->motion == INVARIANT)
            continue;
        MirInstr *handle = mir_definition(loop->function->mir, value->value);
        Instr instr;
        mir_read(handle, &instr);
        Expr step = instr.op == OP_PHI && mir_parent(handle) == loop->header
                        ? step_of_phi(loop, handle, instr.defs[0])
                        : step_of_result(loop, &instr);
        if (!is_expr(step))
            continue;
        value->motion = LINEAR;
        uint32_t folded;
        if (is_imm(step.a) && is_imm(step.b) &&
            amdil_evaluate(opcode_info[step.op].parts[0].alu, step.a.value, step.b.value, 0,
                           &folded))
            value->step = imm_operand(folded);
        else if (place)
            value->step = insert_expr(loop->function, place, step);
    }
}

void prepare_steps(CountedLoop *loop) {
    MirInstr *place = mir_last(loop->entry);
    FOR_EACH_ITEM(value, loop->values) {
        MirInstr *handle = mir_definition(loop->function->mir, value->value);
        if (value->motion == INVARIANT && mir_parent(handle) != loop->entry)
            mir_move(handle, loop->entry, place);
    }
    find_steps(loop, place);
}

/*===--- Shape ---===*/

/* One way in, and one way out, from the only block that goes back. */
static bool find_ends(CountedLoop *loop) {
    loop->header = loop->blocks.items[0];
    loop->latch = loop->blocks.items[loop->blocks.count - 1];
    Instr branch;
    if (mir_predecessor_count(loop->header) != 2 || !read_branch(loop->latch, &branch) ||
        !is_value(branch.uses[BRANCH_A]) || !is_successor(loop->latch, loop->header))
        return false;
    FOR_EACH_ITEM(block, loop->blocks)
        for (uint32_t i = *block == loop->latch ? 0 : mir_successor_count(*block); i--;)
            if (!is_in_loop(loop, mir_successor(*block, i)))
                return false;
    loop->entry = mir_predecessor(loop->header, mir_predecessor(loop->header, 0) == loop->latch);
    loop->exit = mir_successor(loop->latch, mir_successor(loop->latch, 0) == loop->header);
    loop->condition = branch.uses[BRANCH_A];
    loop->repeats_if_true = same_operand(branch_target(&branch, true), block_operand(loop->header));
    return true;
}

static bool is_integer_order(Opcode op) {
    return op == OP_SETNE_INT || op == OP_SETGT_INT || op == OP_SETGE_INT || op == OP_SETGT_UINT ||
           op == OP_SETGE_UINT;
}

bool describe_loop(CountedLoop *loop) {
    if (!find_ends(loop))
        return false;
    loop->test = definition_of(loop, loop->condition);
    if (!loop->repeats_if_true)
        loop->test = inverse_comparison(loop->test);
    if (!is_integer_order(loop->test.op))
        return false;
    list_values(loop);
    find_steps(loop, NULL);
    Motion a = motion_of(loop, loop->test.a), b = motion_of(loop, loop->test.b);
    return (a == LINEAR && b == INVARIANT) || (a == INVARIANT && b == LINEAR);
}
