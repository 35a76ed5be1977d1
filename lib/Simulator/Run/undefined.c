/* Which bits of a result are undefined. Valid code copies undefined values, packs defined bytes
 * beside undefined ones and selects between them, so the answer is exact to the bit wherever an
 * opcode only moves or masks bits. A comparison is defined if it comes out the same whatever the
 * undefined bits hold. */
#include "Simulator/machine.h"

typedef struct {
    uint32_t value, unknown;
} Bits;

static uint32_t evaluate(AmdilAluOp op, uint32_t a, uint32_t b, uint32_t c) {
    uint32_t result = 0;
    amdil_evaluate(op, a, b, c, &result);
    return result;
}

static uint32_t may_be_one(Bits bits) {
    return bits.value | bits.unknown;
}
static uint32_t may_be_zero(Bits bits) {
    return ~bits.value | bits.unknown;
}
static uint32_t least(Bits bits) {
    return ~may_be_zero(bits);
}

/* The ends of the range that an operand may be in. */
typedef struct {
    uint32_t low, high;
} Range;

static Range range_of(Bits bits, bool is_signed) {
    uint32_t sign = is_signed ? bits.unknown & 1U << 31 : 0;
    return (Range){least(bits) ^ sign, may_be_one(bits) ^ sign};
}

/* For an opcode that rises with one operand and falls with the other. */
static uint32_t order_unknown(AmdilAluOp op, Bits a, Bits b, bool is_signed) {
    Range x = range_of(a, is_signed), y = range_of(b, is_signed);
    return evaluate(op, x.low, y.high, 0) ^ evaluate(op, x.high, y.low, 0);
}

static uint32_t equality_unknown(Bits a, Bits b) {
    uint32_t unknown = a.unknown | b.unknown;
    return alu_mask(unknown && !((a.value ^ b.value) & ~unknown));
}

static bool is_surely_nan(Bits bits) {
    return isnan(float_value(least(bits)));
}

static uint32_t either_unknown(Bits a, Bits b) {
    return a.unknown | b.unknown | (a.value ^ b.value);
}

static uint32_t select_unknown(AmdilAluOp op, Bits a, Bits b, Bits c, uint32_t condition_unknown) {
    return condition_unknown ? either_unknown(b, c) : evaluate(op, a.value, b.unknown, c.unknown);
}

static uint32_t extreme_unknown(AmdilAluOp op, Bits a, Bits b, bool is_signed) {
    AmdilAluOp above = is_signed ? AMDIL_ALU_SETGE_INT : AMDIL_ALU_SETGE_UINT;
    if (order_unknown(above, a, b, is_signed)) {
        Bits first = a;
        a = b;
        b = first;
    }
    if (order_unknown(above, a, b, is_signed))
        return either_unknown(a, b);
    bool is_maximum = op == AMDIL_ALU_MAX_INT || op == AMDIL_ALU_MAX_UINT;
    return (evaluate(above, a.value, b.value, 0) != 0) == is_maximum ? a.unknown : b.unknown;
}

/* A carry is known if it is the same for the least and the greatest result. */
static uint32_t sum_unknown(Bits a, Bits b) {
    return a.unknown | b.unknown | ((least(a) + least(b)) ^ (may_be_one(a) + may_be_one(b)));
}

/* Carries only travel upwards. */
static uint32_t and_above(uint32_t unknown) {
    return unknown | -unknown;
}

/* Each factor's low zeros move the other's unknown bits up. */
static uint32_t product_unknown(Bits a, Bits b) {
    return and_above(a.unknown * may_be_one(b) | b.unknown * may_be_one(a));
}

static uint32_t result_unknown(AmdilAluOp op, Bits a, Bits b, Bits c) {
    static const Bits zero = {0, 0};
    uint32_t any = a.unknown | b.unknown | c.unknown;
    switch (op) {
    case AMDIL_ALU_MOV:
    case AMDIL_ALU_NOT_INT:
    case AMDIL_ALU_XOR_INT: return any;
    case AMDIL_ALU_AND_INT: return any & may_be_one(a) & may_be_one(b);
    case AMDIL_ALU_OR_INT: return any & may_be_zero(a) & may_be_zero(b);
    case AMDIL_ALU_BFI_INT:
        return (b.unknown & may_be_one(a)) | (c.unknown & may_be_zero(a)) |
               (a.unknown & (b.value ^ c.value));
    case AMDIL_ALU_LSHL_INT:
    case AMDIL_ALU_LSHR_INT:
    case AMDIL_ALU_ASHR_INT:
    case AMDIL_ALU_BFE_UINT:
    case AMDIL_ALU_BFE_INT:
    case AMDIL_ALU_BFREV_INT:
        return (b.unknown | c.unknown) & 31 ? ~0U : evaluate(op, a.unknown, b.value, c.value);
    case AMDIL_ALU_BIT_ALIGN_INT:
    case AMDIL_ALU_BYTE_ALIGN_INT:
        return c.unknown & 31 ? ~0U : evaluate(op, a.unknown, b.unknown, c.value);
    case AMDIL_ALU_CNDE:
    case AMDIL_ALU_CNDGT:
    case AMDIL_ALU_CNDGE: return select_unknown(op, a, b, c, a.unknown);
    case AMDIL_ALU_CNDE_INT: return select_unknown(op, a, b, c, equality_unknown(a, zero));
    case AMDIL_ALU_CNDGT_INT:
        return select_unknown(op, a, b, c, order_unknown(AMDIL_ALU_SETGT_INT, a, zero, true));
    case AMDIL_ALU_CNDGE_INT:
        return select_unknown(op, a, b, c, order_unknown(AMDIL_ALU_SETGE_INT, a, zero, true));
    case AMDIL_ALU_SETE_INT:
    case AMDIL_ALU_SETNE_INT: return equality_unknown(a, b);
    case AMDIL_ALU_SETGT_INT:
    case AMDIL_ALU_SETGE_INT: return order_unknown(op, a, b, true);
    case AMDIL_ALU_SETGT_UINT:
    case AMDIL_ALU_SETGE_UINT:
    case AMDIL_ALU_SUBB_UINT: return order_unknown(op, a, b, false);
    case AMDIL_ALU_SETE_DX10:
    case AMDIL_ALU_SETNE_DX10:
    case AMDIL_ALU_SETGT_DX10:
    case AMDIL_ALU_SETGE_DX10: return is_surely_nan(a) || is_surely_nan(b) ? 0 : alu_mask(any);
    case AMDIL_ALU_MIN_INT:
    case AMDIL_ALU_MAX_INT: return extreme_unknown(op, a, b, true);
    case AMDIL_ALU_MIN_UINT:
    case AMDIL_ALU_MAX_UINT: return extreme_unknown(op, a, b, false);
    case AMDIL_ALU_ADDC_UINT:
        return evaluate(op, least(a), least(b), 0) ^ evaluate(op, may_be_one(a), may_be_one(b), 0);
    case AMDIL_ALU_UBYTE0_FLT:
    case AMDIL_ALU_UBYTE1_FLT:
    case AMDIL_ALU_UBYTE2_FLT:
    case AMDIL_ALU_UBYTE3_FLT:
    case AMDIL_ALU_FLT16_TO_FLT32: return alu_mask(evaluate(op, a.unknown, 0, 0));
    case AMDIL_ALU_ADD_INT: return sum_unknown(a, b);
    case AMDIL_ALU_SUB_INT: return any | ((least(a) - may_be_one(b)) ^ (may_be_one(a) - least(b)));
    case AMDIL_ALU_MULLO_INT:
    case AMDIL_ALU_MULLO_UINT: return product_unknown(a, b);
    case AMDIL_ALU_MUL_UINT24:
    case AMDIL_ALU_MUL_INT24:
    case AMDIL_ALU_MULADD_UINT24:
    case AMDIL_ALU_MULADD_INT24:
        a.unknown = alu_uint24(a.unknown);
        b.unknown = alu_uint24(b.unknown);
        return sum_unknown((Bits){evaluate(op, a.value, b.value, 0), product_unknown(a, b)}, c);
    default: return alu_mask(any);
    }
}

static Bits bits_of(const Row *row, unsigned lane) {
    return (Bits){row->lane[lane], unknown_bits(row, lane)};
}

void sim_propagate_undefined(AmdilAluOp op, Row *result, const Row *a, const Row *b, const Row *c,
                             LaneMask lanes) {
    LaneMask affected = (a->undefined | b->undefined | c->undefined) & lanes;
    if (op == AMDIL_ALU_MOV && !(affected & a->partly)) {
        set_undefined(result, lanes, affected);
        return;
    }
    FOR_LANES_IN(lane, affected) {
        uint32_t unknown = result_unknown(op, bits_of(a, lane), bits_of(b, lane), bits_of(c, lane));
        set_unknown_bits(result, lane, unknown);
    }
    result->undefined &= ~(lanes & ~affected);
}
