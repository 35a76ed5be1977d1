/* Arithmetic on addresses, and on the bytes within a dword. */
#include "Target/AMDIL/Lower/lower.h"
#include "Target/AMDIL/SSA/uniform.h"

enum { MAX_DEPTH = 5 }; /* Of the expressions that are looked into. */

static Address split(Graph *graph, Operand operand, uint32_t depth) {
    operand = resolve(graph, operand);
    if (is_imm(operand))
        return (Address){imm_operand(0), operand.value};
    Address whole = {operand, 0};
    Expr e = depth < MAX_DEPTH ? as_sum(graph, operand) : NO_EXPR;
    bool is_scaled = (e.op == OP_LSHL_INT || e.op == OP_MULLO_INT) && is_imm(e.b);
    if (!is_scaled && e.op != OP_ADD_INT && e.op != OP_SUB_INT)
        return whole;

    Address a = split(graph, e.a, depth + 1);
    Address b = is_scaled ? (Address){e.b, 0} : split(graph, e.b, depth + 1);
    uint32_t offset = e.op == OP_ADD_INT     ? a.offset + b.offset
                      : e.op == OP_SUB_INT   ? a.offset - b.offset
                      : e.op == OP_MULLO_INT ? a.offset * e.b.value
                                             : a.offset << (e.b.value & 31);
    if (!offset)
        return whole;
    return (Address){emit_beside(graph, operand, binary(e.op, a.base, b.base)), offset};
}

Address split_address(Graph *graph, Operand address) {
    return split(graph, address, 0);
}

typedef struct {
    uint32_t shift;
    bool may_wrap; /* The result is right only in the bits that a shift would leave. */
} Scaling;

/* The operand shifted right with its sign, if that takes less than a shift of its own; or none.
 * A sum that is a valid address has not overflowed if one of its terms is not negative. */
static Operand cancel_shift(Graph *graph, Operand operand, Scaling *scaling, uint32_t depth) {
    uint32_t shift = scaling->shift;
    if (is_imm(operand))
        return emit_with_imm(graph, OP_ASHR_INT, operand, shift);
    Expr e = depth < MAX_DEPTH ? as_sum(graph, operand) : NO_EXPR;
    bool is_exact = e.flags & ALU_NO_SIGNED_WRAP;
    if (e.op == OP_LSHL_INT && is_imm(e.b) && e.b.value >= shift) {
        scaling->may_wrap |= !is_exact && bits_of(graph, e.a).sign_bits <= e.b.value;
        return emit_beside(graph, operand, with_imm(e.op, e.a, e.b.value - shift));
    }
    if (e.op == OP_MULLO_INT && is_imm(e.b) && trailing_zeros(e.b.value) >= shift) {
        scaling->may_wrap |=
            !is_exact && bits_of(graph, e.a).sign_bits + exactly(e.b.value).sign_bits < 34;
        return emit_beside(graph, operand, with_imm(e.op, e.a, (int32_t)e.b.value >> shift));
    }
    if (e.op != OP_ADD_INT ||
        larger(alignment_bits(graph, e.a), alignment_bits(graph, e.b)) < shift)
        return NO_OPERAND;

    Operand terms[2];
    for (uint32_t i = 0; i < 2; i++)
        terms[i] = cancel_shift(graph, e.sources[i], scaling, depth + 1);
    if (!is_given(terms[0]) && !is_given(terms[1]))
        return NO_OPERAND;
    scaling->may_wrap |=
        !is_exact && (depth || !(is_nonnegative(graph, e.a) || is_nonnegative(graph, e.b)));
    for (uint32_t i = 0; i < 2; i++)
        if (!is_given(terms[i]))
            terms[i] = emit_beside(graph, operand, with_imm(OP_ASHR_INT, e.sources[i], shift));
    return emit_beside(graph, operand, binary(OP_ADD_INT, terms[0], terms[1]));
}

static Operand regrouped(Graph *graph, Operand sum) {
    return emit_address(graph, (Address){sum, 0});
}

Address scale_address(Graph *graph, Operand address, uint32_t shift) {
    address = resolve(graph, address);
    Scaling scaling = {shift, false};
    bool is_shared = is_value(address) && value_of(graph, address)->users > 1;
    Operand scaled = cancel_shift(graph, address, &scaling, 0);
    if (!is_given(scaled) || (scaling.may_wrap && is_shared))
        return (Address){emit_with_imm(graph, OP_LSHR_INT, regrouped(graph, address), shift), 0};
    if (scaling.may_wrap)
        return (Address){emit_with_imm(graph, OP_AND_INT, regrouped(graph, scaled), ~0U >> shift),
                         0};
    return split_address(graph, scaled);
}

Operand emit_address(Graph *graph, Address address) {
    Parted base = part_uniform(graph, address.base);
    return emit_binary(graph, OP_ADD_INT, base.varying,
                       emit_with_imm(graph, OP_ADD_INT, base.uniform, address.offset));
}

bool are_disjoint_accesses(const Access *a, const Access *b) {
    uint32_t distance = b->address.offset - a->address.offset;
    return same_operand(a->address.base, b->address.base) && !a->is_volatile && !b->is_volatile &&
           distance >= a->bytes && -distance >= b->bytes;
}

Operand emit_extract(Graph *graph, Operand dword, Operand bit, uint32_t bytes, bool is_signed) {
    uint32_t width = bytes * 8;
    if (chip_has(graph, OP_BFE_UINT))
        return emit(graph,
                    ternary(is_signed ? OP_BFE_INT : OP_BFE_UINT, dword, bit, imm_operand(width)));
    Operand at_top =
        emit_with_imm(graph, OP_LSHL_INT, emit_binary(graph, OP_LSHR_INT, dword, bit), 32 - width);
    return emit_with_imm(graph, is_signed ? OP_ASHR_INT : OP_LSHR_INT, at_top, 32 - width);
}

Operand emit_insert(Graph *graph, Operand dword, Operand bit, uint32_t bytes, Operand value) {
    Operand mask = emit_binary(graph, OP_LSHL_INT, imm_operand(low_bits(bytes * 8)), bit);
    value = emit_binary(graph, OP_LSHL_INT, value, bit);
    if (chip_has(graph, OP_BFI_INT))
        return emit(graph, ternary(OP_BFI_INT, mask, value, dword));
    Operand kept = emit_binary(graph, OP_AND_INT, dword, emit(graph, unary(OP_NOT_INT, mask)));
    return emit_binary(graph, OP_OR_INT, kept, emit_binary(graph, OP_AND_INT, value, mask));
}

Operand emit_bit_offset(Graph *graph, Operand address) {
    return emit_with_imm(graph, OP_AND_INT, emit_with_imm(graph, OP_LSHL_INT, address, 3), 31);
}

Operand emit_pick(Graph *graph, const Operand *dwords, uint32_t count, Operand address) {
    if (count == 1)
        return dwords[0];
    uint32_t half = 1U << (31 - leading_zeros(count - 1));
    Operand is_high = emit_with_imm(graph, OP_AND_INT, address, half * 4);
    Operand low = emit_pick(graph, dwords, half, address);
    Operand high = emit_pick(graph, dwords + half, count - half, address);
    return emit(graph, ternary(OP_CNDE_INT, is_high, low, high));
}
