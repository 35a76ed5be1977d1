/* Rules for comparisons, and for the selects and branches that use them. */
#include "Target/AMDIL/SSA/Rules/rules.h"

#include "ISA/evaluate.h"
#include "Target/AMDIL/MIR/branch.h"

Expr inverse_comparison(Expr e) {
    switch (e.op) {
    case OP_SETE_INT: return binary(OP_SETNE_INT, e.a, e.b);
    case OP_SETNE_INT: return binary(OP_SETE_INT, e.a, e.b);
    case OP_SETGT_INT: return binary(OP_SETGE_INT, e.b, e.a);
    case OP_SETGE_INT: return binary(OP_SETGT_INT, e.b, e.a);
    case OP_SETGT_UINT: return binary(OP_SETGE_UINT, e.b, e.a);
    case OP_SETGE_UINT: return binary(OP_SETGT_UINT, e.b, e.a);
    case OP_SETE_DX10: return binary(OP_SETNE_DX10, e.a, e.b);
    case OP_SETNE_DX10: return binary(OP_SETE_DX10, e.a, e.b);
    case OP_SETGT_DX10:
    case OP_SETGE_DX10:
        if (!(e.flags & ALU_NO_NANS))
            return NO_EXPR;
        return binary(e.op == OP_SETGT_DX10 ? OP_SETGE_DX10 : OP_SETGT_DX10, e.b, e.a);
    default: return NO_EXPR;
    }
}

/*===--- Choices between two immediates ---===*/

/* Reads the operand as a select whose arms are immediates, or gives NO_EXPR. */
static Expr as_choice(const Graph *graph, Operand operand) {
    if (is_boolean(graph, operand))
        return ternary(OP_CNDE_INT, operand, imm_operand(0), imm_operand(~0U));
    Expr e = expr_of(graph, operand);
    if (e.op == OP_AND_INT && is_imm(e.b) && is_boolean(graph, e.a))
        return ternary(OP_CNDE_INT, e.a, imm_operand(0), e.b);
    return is_select(e.op) && is_imm(e.b) && is_imm(e.c) ? e : NO_EXPR;
}

Expr choice_rule(Graph *graph, Expr e) {
    uint32_t count = opcode_info[e.op].use_count, variable = count;
    for (uint32_t i = 0; i < count; i++) {
        if (is_imm(e.sources[i]))
            continue;
        if (variable != count)
            return NO_EXPR;
        variable = i;
    }
    if (variable == count || !is_value(e.sources[variable]) || has_modifiers(e.sources[variable]))
        return NO_EXPR;
    Operand operand = e.sources[variable];
    /* These are how a choice on a boolean is written. */
    if (is_boolean(graph, operand) &&
        (e.op == OP_AND_INT || e.op == OP_OR_INT || e.op == OP_NOT_INT || e.op == OP_CNDE_INT))
        return NO_EXPR;
    Expr choice = as_choice(graph, operand);
    for (uint32_t arm = 1; is_expr(choice) && arm < 3; arm++) {
        e.sources[variable] = choice.sources[arm];
        choice.sources[arm] = emit(graph, e);
    }
    return choice;
}

/*===--- Comparisons ---===*/

static Expr simplify_equality(Graph *graph, Expr e) {
    Expr left = is_nearby(graph, e.a) ? expr_of(graph, e.a) : NO_EXPR;
    if (!is_imm(e.b))
        return NO_EXPR;
    if (!e.b.value && (left.op == OP_XOR_INT || left.op == OP_SUB_INT))
        return binary(e.op, left.a, left.b);
    if (!e.b.value && is_power_of_two(possible_ones(graph, e.a)) && e.op == OP_SETNE_INT &&
        left.op == OP_AND_INT && is_imm(left.b) && graph->fuses && chip_has(graph, OP_BFE_INT) &&
        value_of(graph, e.a)->users == 1)
        return ternary(OP_BFE_INT, left.a, imm_operand(alignment_bits(graph, e.a)), imm_operand(1));
    if (e.b.value && e.b.value == possible_ones(graph, e.a) && is_power_of_two(e.b.value))
        return inverse_comparison(with_imm(e.op, e.a, 0));
    return NO_EXPR;
}

/* id + 2 < width is id < width - 2. With terms below 2^29, and a bound that is clamped to just
 * beyond their sum, nothing wraps. */
static Expr move_terms_to_bound(Graph *graph, Expr e) {
    enum { SIGN_BITS = 3, LIMIT = (1 << 30) + 1 };
    uint32_t side = is_free(graph, e.a);
    if (graph->fuses || !is_free(graph, e.sources[!side]) || is_free(graph, e.sources[side]) ||
        graph->loops.depth[graph->cursor->rank])
        return NO_EXPR;
    Parted sum = part_uniform(graph, e.sources[side]);
    if (is_imm_of(sum.uniform, 0) || bits_of(graph, sum.varying).sign_bits < SIGN_BITS ||
        bits_of(graph, sum.uniform).sign_bits < SIGN_BITS)
        return NO_EXPR;
    Operand bound = emit_with_imm(graph, OP_MAX_INT, e.sources[!side], -LIMIT);
    bound = emit_with_imm(graph, OP_MIN_INT, bound, LIMIT);
    e.sources[side] = sum.varying;
    e.sources[!side] = emit_binary(graph, OP_SUB_INT, bound, sum.uniform);
    return e;
}

/* x >= 0 && x < n is one unsigned comparison with max(n, 0). An OR is read as its opposite. */
Expr fuse_range_test(Graph *graph, Expr e) {
    Expr low = absorbable_expr(graph, e.a), high = absorbable_expr(graph, e.b);
    if (e.op == OP_OR_INT) {
        low = inverse_comparison(low);
        high = inverse_comparison(high);
    }
    if (low.op != OP_SETGE_INT || !is_imm_of(low.b, 0) || high.op != OP_SETGT_INT ||
        !same_operand(high.b, low.a) || depth_of(graph, high.a) >= depth_of(graph, low.a))
        return NO_EXPR;
    Expr inside = binary(OP_SETGT_UINT, emit_with_imm(graph, OP_MAX_INT, high.a, 0), low.a);
    return e.op == OP_OR_INT ? inverse_comparison(inside) : inside;
}

/* Comparisons with zero are the ones that a select can make by itself. */
Expr comparison_rule(Graph *graph, Expr e) {
    switch (e.op) {
    case OP_SETGT_INT:
        if (is_imm_of(e.a, 1))
            return binary(OP_SETGE_INT, imm_operand(0), e.b);
        return is_imm_of(e.b, ~0U) ? with_imm(OP_SETGE_INT, e.a, 0) : move_terms_to_bound(graph, e);
    case OP_SETGE_INT:
        if (is_imm_of(e.a, ~0U))
            return binary(OP_SETGT_INT, imm_operand(0), e.b);
        return is_imm_of(e.b, 1) ? with_imm(OP_SETGT_INT, e.a, 0) : move_terms_to_bound(graph, e);
    case OP_SETGT_UINT:
        if (is_imm_of(e.a, 1))
            return with_imm(OP_SETE_INT, e.b, 0);
        return is_imm_of(e.b, 0) ? with_imm(OP_SETNE_INT, e.a, 0) : NO_EXPR;
    case OP_SETGE_UINT:
        if (is_imm_of(e.a, 0))
            return with_imm(OP_SETE_INT, e.b, 0);
        return is_imm_of(e.b, 1) ? with_imm(OP_SETNE_INT, e.a, 0) : NO_EXPR;
    default: return simplify_equality(graph, e);
    }
}

/*===--- Selects ---===*/

static bool is_float_zero(Operand operand) {
    return is_imm(operand) && !(operand.value & ~SIGN_BIT);
}

/* A select that makes the comparison itself, or NO_EXPR. */
static Expr select_on(Expr test, Operand if_true, Operand if_false) {
    bool against_zero = is_imm_of(test.b, 0);
    switch (test.op) {
    case OP_SETE_INT:
        return against_zero ? ternary(OP_CNDE_INT, test.a, if_true, if_false) : NO_EXPR;
    case OP_SETNE_INT:
        return against_zero ? ternary(OP_CNDE_INT, test.a, if_false, if_true) : NO_EXPR;
    case OP_SETGT_INT:
    case OP_SETGE_INT:
        if (is_imm_of(test.a, 0))
            return select_on(inverse_comparison(test), if_false, if_true);
        if (!against_zero)
            return NO_EXPR;
        return ternary(test.op == OP_SETGT_INT ? OP_CNDGT_INT : OP_CNDGE_INT, test.a, if_true,
                       if_false);
    case OP_ASHR_INT:
    case OP_LSHR_INT:
        return is_imm_of(test.b, 31) ? ternary(OP_CNDGE_INT, test.a, if_false, if_true) : NO_EXPR;
    case OP_SETE_DX10:
    case OP_SETNE_DX10:
    case OP_SETGT_DX10:
    case OP_SETGE_DX10: break;
    default: return NO_EXPR;
    }

    Operand tested = is_float_zero(test.b) ? test.a : negated(test.b);
    if (!is_float_zero(test.a) && !is_float_zero(test.b))
        return NO_EXPR;
    if (test.op == OP_SETE_DX10)
        return ternary(OP_CNDE, bare(tested), if_true, if_false);
    if (test.op == OP_SETNE_DX10)
        return ternary(OP_CNDE, bare(tested), if_false, if_true);
    if (tested.absolute)
        return NO_EXPR;
    return ternary(test.op == OP_SETGT_DX10 ? OP_CNDGT : OP_CNDGE, tested, if_true, if_false);
}

/* True if float arithmetic passes it on unchanged: it is not a denormal. */
static bool is_flushed(const Graph *graph, Operand operand) {
    if (is_imm(operand))
        return alu_flush(operand.value) == operand.value;
    if (!is_value(operand))
        return false;
    Opcode op = value_of(graph, operand)->node->instr.op;
    return is_plain_alu(op) && (alu_traits(op) & AMDIL_ALU_HAS_FLOAT_RESULT) && op != OP_MOV &&
           op != OP_CNDE && op != OP_CNDGT && op != OP_CNDGE;
}

static bool is_nonzero_number(Operand operand) {
    uint32_t magnitude = operand.value & ~SIGN_BIT;
    return is_imm(operand) && magnitude && magnitude <= FLOAT_EXPONENT;
}

/* A select between the two things compared is their minimum or maximum. */
static Expr select_extreme(const Graph *graph, Expr test, Operand if_true, Operand if_false) {
    bool is_maximum = same_operand(test.a, if_true) && same_operand(test.b, if_false);
    if (!is_maximum && !(same_operand(test.b, if_true) && same_operand(test.a, if_false)))
        return NO_EXPR;
    switch (test.op) {
    case OP_SETGT_INT:
    case OP_SETGE_INT: return binary(is_maximum ? OP_MAX_INT : OP_MIN_INT, test.a, test.b);
    case OP_SETGT_UINT:
    case OP_SETGE_UINT: return binary(is_maximum ? OP_MAX_UINT : OP_MIN_UINT, test.a, test.b);
    case OP_SETGT_DX10:
    case OP_SETGE_DX10:
        if (!is_flushed(graph, if_true) || !is_flushed(graph, if_false))
            return NO_EXPR;
        /* A NaN must lose, as it does in MAX_DX10, and two zeros must not meet. */
        if (is_nonzero_number(if_false))
            return binary(is_maximum ? OP_MAX_DX10 : OP_MIN_DX10, test.a, test.b);
        /* MAX is a >= b ? a : b, and MIN is a < b ? a : b (EG 242, 250). Only a tie between zeros
         * tells > from >=. */
        if (is_maximum != (test.op == OP_SETGE_DX10) && !is_nonzero_number(if_true))
            return NO_EXPR;
        return binary(is_maximum ? OP_MAX : OP_MIN, if_true, if_false);
    default: return NO_EXPR;
    }
}

static Expr select_on_boolean(Graph *graph, Operand condition, Operand if_true, Operand if_false) {
    Expr test = expr_of(graph, condition);
    if (test.op == OP_NOT_INT)
        return ternary(OP_CNDE_INT, test.a, if_true, if_false);
    if (is_imm_of(if_false, ~0U) && is_imm_of(if_true, 0))
        return unary(OP_NOT_INT, condition);
    if (is_imm_of(if_false, 0) && (is_imm(if_true) || is_boolean(graph, if_true)))
        return binary(OP_AND_INT, condition, if_true);
    if (is_imm_of(if_true, ~0U) && is_boolean(graph, if_false))
        return binary(OP_OR_INT, condition, if_false);
    Expr inverse = inverse_comparison(absorbable_expr(graph, condition));
    if (is_expr(inverse) && is_imm_of(if_true, 0) && is_boolean(graph, if_false))
        return binary(OP_AND_INT, emit(graph, inverse), if_false);
    if (is_expr(inverse) && is_imm_of(if_false, ~0U) && is_boolean(graph, if_true))
        return binary(OP_OR_INT, emit(graph, inverse), if_true);
    return NO_EXPR;
}

Expr select_rule(Graph *graph, Expr e) {
    for (uint32_t arm = 1; arm < 3; arm++) {
        Operand chosen = e.sources[arm];
        if (is_value(chosen) && value_of(graph, chosen)->node->instr.op == OP_IMPLICIT_DEF)
            return copy_of(e.sources[3 - arm]);
        Expr inner = expr_of(graph, chosen);
        if (inner.op == e.op && same_operand(inner.a, e.a)) {
            e.sources[arm] = inner.sources[arm];
            return e;
        }
    }
    if (e.op != OP_CNDE_INT)
        return NO_EXPR;

    Expr test = expr_of(graph, e.a), result = NO_EXPR;
    if (test.op == OP_AND_INT && is_imm(test.b) && is_boolean(graph, test.a))
        return ternary(OP_CNDE_INT, test.a, e.b, e.c);
    if (test.op == OP_AND_INT && is_imm_of(test.b, SIGN_BIT))
        return ternary(OP_CNDGE_INT, test.a, e.b, e.c);
    if (is_boolean(graph, e.a))
        result = select_on_boolean(graph, e.a, e.c, e.b);
    if (!is_expr(result))
        result = select_extreme(graph, test, e.c, e.b);
    return is_expr(result) ? result : select_on(test, e.c, e.b);
}

Expr fuse_masked_comparison(Graph *graph, Expr e) {
    Expr test = expr_of(graph, e.a);
    if (!is_nearby(graph, e.a) || !is_boolean(graph, e.a))
        return NO_EXPR;
    if (is_imm_of(e.b, FLOAT_ONE) && e.op == OP_AND_INT) {
        switch (test.op) {
        case OP_SETE_DX10: return binary(OP_SETE, test.a, test.b);
        case OP_SETNE_DX10: return binary(OP_SETNE_FLOAT, test.a, test.b);
        case OP_SETGT_DX10: return binary(OP_SETGT_FLOAT, test.a, test.b);
        case OP_SETGE_DX10: return binary(OP_SETGE_FLOAT, test.a, test.b);
        default: break;
        }
    }
    if (is_imm_of(e.b, 1) && e.op == OP_AND_INT && test.op == OP_SETGT_UINT &&
        chip_has(graph, OP_SUBB_UINT)) {
        Expr carry = as_carry(graph, test);
        return is_expr(carry) ? carry : binary(OP_SUBB_UINT, test.b, test.a);
    }
    if (depth_of(graph, e.a) <= depth_of(graph, e.b) && !is_absorbable(graph, e.a))
        return NO_EXPR;
    return e.op == OP_AND_INT ? select_on(test, e.b, imm_operand(0))
                              : select_on(test, imm_operand(~0U), e.b);
}

/*===--- Branches ---===*/

static bool find_comparison(Opcode op, Comparison *comparison) {
    for (*comparison = 0; *comparison < COUNT_OF(comparisons); ++*comparison)
        if (comparisons[*comparison].set == op)
            return true;
    return false;
}

static bool is_logic(Expr e) {
    return e.op == OP_AND_INT || e.op == OP_OR_INT;
}

/* The opposite of a comparison, or of the AND or OR of two, at no further cost; or NO_EXPR. */
static Expr inverse_condition(Graph *graph, Operand condition) {
    Expr e = absorbable_expr(graph, condition);
    if (!is_logic(e))
        return inverse_comparison(e);
    Expr a = inverse_comparison(absorbable_expr(graph, e.a));
    Expr b = inverse_comparison(absorbable_expr(graph, e.b));
    if (!is_expr(a) || !is_expr(b))
        return NO_EXPR;
    return binary(e.op == OP_AND_INT ? OP_OR_INT : OP_AND_INT, emit(graph, a), emit(graph, b));
}

/* As booleans are 0 or all ones, a & b is b > !a, and a | b is b >= !a. Unsigned, either operand
 * that decides is at the end of its range, so the other may be undefined. */
static Expr compare_booleans(Graph *graph, Expr logic) {
    Expr inverse = is_boolean(graph, logic.b) ? inverse_condition(graph, logic.a) : NO_EXPR;
    if (!is_expr(inverse))
        return NO_EXPR;
    return binary(logic.op == OP_AND_INT ? OP_SETGT_UINT : OP_SETGE_UINT, logic.b,
                  emit(graph, inverse));
}

/* Gives the value for one side of a comparison with which it never holds. */
static bool find_failing_value(Opcode op, uint32_t side, Operand *value) {
    switch (op) {
    case OP_SETGT_INT: *value = imm_operand(side ? INT32_MAX : SIGN_BIT); return true;
    case OP_SETGT_UINT: *value = imm_operand(side ? UINT32_MAX : 0); return true;
    case OP_SETE_DX10:
    case OP_SETGT_DX10:
    case OP_SETGE_DX10: *value = float_operand(NAN); return true;
    default: return false;
    }
}

/* In `late < bound && early`, the early condition can choose the bound meanwhile. For an OR this
 * gives the opposite of the whole. */
static Expr fold_into_bound(Graph *graph, Expr logic) {
    Expr test = absorbable_expr(graph, logic.a);
    bool is_or = logic.op == OP_OR_INT;
    if (is_or)
        test = test.op == OP_NOT_INT ? absorbable_expr(graph, test.a) : inverse_comparison(test);
    uint32_t side = depth_of(graph, test.b) < depth_of(graph, test.a);
    Operand bound = test.sources[side], failing;
    if (!find_failing_value(test.op, side, &failing) || has_modifiers(bound) ||
        !is_boolean(graph, logic.b) ||
        larger(depth_of(graph, bound), depth_of(graph, logic.b)) >=
            depth_of(graph, test.sources[!side]))
        return NO_EXPR;
    test.sources[side] = emit(
        graph, ternary(OP_CNDE_INT, logic.b, is_or ? bound : failing, is_or ? failing : bound));
    return test;
}

/* A comparison that holds exactly when `condition` is not zero, or is zero if *inverts changes. */
static Expr test_for(Graph *graph, Operand condition, bool *inverts) {
    Expr e = is_nearby(graph, condition) ? expr_of(graph, condition) : NO_EXPR;
    Comparison comparison;
    if (find_comparison(e.op, &comparison))
        return e;
    if (e.op == OP_XOR_INT && is_absorbable(graph, condition))
        return binary(OP_SETNE_INT, e.a, e.b);
    if (e.op == OP_NOT_INT && is_boolean(graph, e.a)) {
        *inverts = !*inverts;
        return test_for(graph, e.a, inverts);
    }
    /* Not before the conditions have been balanced. */
    if (is_logic(e) && graph->fuses && is_absorbable(graph, condition)) {
        Expr test = fold_into_bound(graph, later_first(graph, e));
        *inverts ^= is_expr(test) && e.op == OP_OR_INT;
        if (!is_expr(test))
            test = either_way(graph, e, compare_booleans);
        if (is_expr(test))
            return test;
    }
    return with_imm(OP_SETNE_INT, condition, 0);
}

void simplify_branch(Graph *graph, Node *node) {
    Instr branch = node->instr;
    Comparison comparison = branch.branch.comparison;
    if (comparison > COMPARE_E_INT || !is_imm_of(branch.uses[BRANCH_B], 0))
        return;
    bool inverts = comparison == COMPARE_E_INT;
    Expr test = test_for(graph, branch.uses[BRANCH_A], &inverts);
    if (same_operand(test.a, branch.uses[BRANCH_A]))
        return;
    find_comparison(test.op, &comparison);
    branch.branch.comparison = comparison;
    branch.uses[BRANCH_A] = test.a;
    branch.uses[BRANCH_B] = test.b;
    branch.uses[BRANCH_TAKEN] = branch_target(&node->instr, !inverts);
    branch.uses[BRANCH_NOT_TAKEN] = branch_target(&node->instr, inverts);
    set_instr(graph, node, &branch);
}
