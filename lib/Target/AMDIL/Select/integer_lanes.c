/* LLVM's integer instructions and intrinsics, on one lane. */
#include "Target/AMDIL/Select/lanes.h"

/* Only a full word that one instruction computes can keep the IR's promises. */
static Number with_wrap_flags(Builder *b, const Lane *lane,
                              Number operation(Builder *, Number, Number)) {
    if (lane->ir && lane->x.bits == 32)
        b->flags = LLVMGetNSW(lane->ir) ? ALU_NO_SIGNED_WRAP : 0;
    Number result = operation(b, lane->x, lane->y);
    b->flags = 0;
    return result;
}

/* The hardware reads five bits of an amount, and a larger amount than the width gives poison. */
static Operand amount_of(Builder *b, Number amount) {
    return amount.bits < 5 ? extend_word(b, amount.limbs[0], amount.bits, false) : amount.limbs[0];
}

static Number shift_left(Builder *b, Number x, Number amount) {
    return int_shift_left(b, x, amount_of(b, amount));
}

static uint32_t needed_bits(Selector *s, const Lane *lane, uint32_t operand, bool is_signed) {
    return lane->ir ? ir_significant_bits(s->layout, LLVMGetOperand(lane->ir, operand), is_signed)
                    : lane->x.bits;
}

static Number multiply(Selector *s, const Lane *lane) {
    Number x = lane->x, y = lane->y;
    if (x.bits > 32 && x.bits <= 64 && needed_bits(s, lane, 0, true) <= 32 &&
        needed_bits(s, lane, 1, true) <= 32 && (is_value(top_limb(x)) || is_value(top_limb(y))))
        return (Number){
            int_multiply_wide(s->b, (Number){x.limbs, 32}, (Number){y.limbs, 32}, true).limbs,
            x.bits};
    return with_wrap_flags(s->b, lane, int_multiply);
}

static Number divide(Selector *s, const Lane *lane) {
    Division division = {.is_signed = lane->op == LANE_SDIV || lane->op == LANE_SREM,
                         .wants_remainder = lane->op == LANE_UREM || lane->op == LANE_SREM,
                         .dividend_bits = needed_bits(s, lane, 0, false),
                         .divisor_bits = needed_bits(s, lane, 1, false)};
    division.is_signed &= larger(division.dividend_bits, division.divisor_bits) == lane->x.bits;
    if (division.is_signed) {
        division.dividend_bits = needed_bits(s, lane, 0, true);
        division.divisor_bits = needed_bits(s, lane, 1, true);
    }
    return int_divide(s->b, lane->x, lane->y, division);
}

/* A sum can join an address's offset, which a bitwise or cannot. */
static Number bitwise_or(Builder *b, const Lane *lane) {
    if (!lane->ir || lane->x.bits != 32 || !is_imm(lane->y.limbs[0]) ||
        !LLVMGetIsDisjoint(lane->ir))
        return int_logic(b, OP_OR_INT, lane->x, lane->y);
    b->flags = ALU_NO_SIGNED_WRAP;
    Number sum = int_add(b, lane->x, lane->y);
    b->flags = 0;
    return sum;
}

/* Local and private addresses start at zero and are small. Ordered as signed numbers, they let a
 * loop end by stepping below its array. A generic one may be private or large, so the sign of the
 * distance decides. */
static Number compare(Builder *b, const Lane *lane) {
    LLVMIntPredicate predicate = LLVMGetICmpPredicate(lane->ir);
    LLVMValueRef left = LLVMGetOperand(lane->ir, 0);
    Number x = lane->x, y = lane->y;
    if (predicate >= LLVMIntUGT && predicate <= LLVMIntULE &&
        kind_of(left) == LLVMPointerTypeKind) {
        AddressSpace space = space_of(left);
        if (space == SPACE_GENERIC) {
            x = int_subtract(b, x, y);
            y = int_constant(b, x.bits, 0);
        }
        if (space == SPACE_LOCAL || space == SPACE_PRIVATE || space == SPACE_GENERIC)
            predicate += LLVMIntSGT - LLVMIntUGT;
    }
    return int_filled(b, 1, int_compare(b, predicate, x, y));
}

static Number three_way_compare(Builder *b, const Lane *lane, LLVMIntPredicate less) {
    Operand order = BUILD(b, SUB_INT, int_compare(b, less, lane->x, lane->y),
                          int_compare(b, less, lane->y, lane->x));
    return int_resize(b, word_number(b, order), lane->result_bits, true);
}

static Number funnel_shift(Builder *b, const Lane *lane) {
    Number high = lane->x, low = lane->y;
    uint32_t bits = high.bits;
    if (bits == 32)
        return word_number(
            b, lane->op == LANE_FSHL
                   ? funnel_left(b, high.limbs[0], low.limbs[0], lane->z.limbs[0])
                   : BUILD(b, BIT_ALIGN_INT, high.limbs[0], low.limbs[0], lane->z.limbs[0]));
    Number wide = int_resize(b, lane->z, larger(bits, 32), false);
    Operand amount =
        int_divide(b, wide, int_constant(b, wide.bits, bits), (Division){false, true, bits, 16})
            .limbs[0];
    Number both = int_logic(b, OP_OR_INT, int_resize(b, low, 2 * bits, false),
                            int_shift_left(b, int_resize(b, high, 2 * bits, false), IMM(bits)));
    if (lane->op == LANE_FSHL)
        amount = BUILD(b, SUB_INT, IMM(bits), amount);
    return int_resize(b, int_shift_right(b, both, amount, false), bits, false);
}

/*===--- Overflow ---===*/

static Number add_signed(Builder *b, Number x, Number y, bool subtracts, Operand *overflows) {
    Number result = (subtracts ? int_subtract : int_add)(b, x, y);
    /* The result falls below x exactly if that is y's way, unless it has wrapped. */
    Operand should_fall =
        int_compare(b, subtracts ? LLVMIntSGT : LLVMIntSLT, y, int_constant(b, y.bits, 0));
    *overflows = BUILD(b, XOR_INT, should_fall, int_compare(b, LLVMIntSLT, result, x));
    return result;
}

static Number multiply_checked(Builder *b, Number x, Number y, bool is_signed, Operand *overflows) {
    Number whole = int_multiply_wide(b, x, y, is_signed), result = {whole.limbs, x.bits};
    *overflows = int_compare(b, LLVMIntNE, whole, int_resize(b, result, whole.bits, is_signed));
    return result;
}

static Number with_overflow(Builder *b, Lane *lane) {
    Number x = lane->x, y = lane->y, result;
    Operand overflows;
    if (lane->op == LANE_UADD_OVERFLOW) {
        result = int_add(b, x, y);
        overflows = int_compare(b, LLVMIntULT, result, x);
    } else if (lane->op == LANE_USUB_OVERFLOW) {
        result = int_subtract(b, x, y);
        overflows = int_compare(b, LLVMIntULT, x, y);
    } else if (lane->op == LANE_SADD_OVERFLOW || lane->op == LANE_SSUB_OVERFLOW) {
        result = add_signed(b, x, y, lane->op == LANE_SSUB_OVERFLOW, &overflows);
    } else {
        result = multiply_checked(b, x, y, lane->op == LANE_SMUL_OVERFLOW, &overflows);
    }
    lane->second = int_filled(b, 1, overflows);
    return result;
}

/* The largest or smallest number, on x's side of zero. */
static Number limit_towards(Builder *b, Number x, bool is_signed) {
    Number sign = int_filled(b, x.bits, is_signed ? int_sign(b, x) : IMM(0));
    return int_logic(b, OP_XOR_INT, sign, int_maximum(b, x.bits, is_signed));
}

static Number add_saturating(Builder *b, Number x, Number y, bool subtracts) {
    if (x.bits < 32) {
        Number exact =
            (subtracts ? int_subtract : int_add)(b, int_widen(b, x, true), int_widen(b, y, true));
        uint32_t largest = low_bits(x.bits - 1);
        return int_filled(b, x.bits, clamp_int(b, exact.limbs[0], IMM(~largest), IMM(largest)));
    }
    Operand overflows;
    Number result = add_signed(b, x, y, subtracts, &overflows);
    return int_choose(b, overflows, limit_towards(b, x, true), result);
}

static Number shift_saturating(Builder *b, Number x, Number amount, bool is_signed) {
    Number result = shift_left(b, x, amount);
    Number back = int_shift_right(b, result, amount_of(b, amount), is_signed);
    return int_choose(b, int_compare(b, LLVMIntEQ, back, x), result,
                      limit_towards(b, x, is_signed));
}

Number integer_lane(Selector *s, Lane *lane) {
    Builder *b = s->b;
    Number x = lane->x, y = lane->y;
    switch (lane->op) {
    case LANE_ADD: return with_wrap_flags(b, lane, int_add);
    case LANE_SUB: return with_wrap_flags(b, lane, int_subtract);
    case LANE_MUL: return multiply(s, lane);
    case LANE_UDIV:
    case LANE_SDIV:
    case LANE_UREM:
    case LANE_SREM: return divide(s, lane);
    case LANE_SHL: return with_wrap_flags(b, lane, shift_left);
    case LANE_LSHR:
    case LANE_ASHR: return int_shift_right(b, x, amount_of(b, y), lane->op == LANE_ASHR);
    case LANE_AND: return int_logic(b, OP_AND_INT, x, y);
    case LANE_PTRMASK: /* What it clears is an offset, so the pointer can still be traced. */
        y = int_subtract(b, int_logic(b, OP_AND_INT, x, y), x);
        return word_number(b, offset_pointer(b, x.limbs[0], y.limbs[0], 0));
    case LANE_OR: return bitwise_or(b, lane);
    case LANE_XOR: return int_logic(b, OP_XOR_INT, x, y);
    case LANE_ICMP: return compare(b, lane);
    case LANE_ZEXT:
    case LANE_SEXT: return int_resize(b, x, lane->result_bits, lane->op == LANE_SEXT);
    case LANE_SMIN: return int_extreme(b, LLVMIntSLT, x, y);
    case LANE_SMAX: return int_extreme(b, LLVMIntSGT, x, y);
    case LANE_UMIN: return int_extreme(b, LLVMIntULT, x, y);
    case LANE_UMAX: return int_extreme(b, LLVMIntUGT, x, y);
    case LANE_ABS: return int_abs(b, x);
    case LANE_SCMP: return three_way_compare(b, lane, LLVMIntSLT);
    case LANE_UCMP: return three_way_compare(b, lane, LLVMIntULT);
    case LANE_CTLZ: return int_from_word(b, x.bits, int_leading_zeros(b, x, y.limbs[0].value));
    case LANE_CTTZ: return int_from_word(b, x.bits, int_trailing_zeros(b, x, y.limbs[0].value));
    case LANE_CTPOP: return int_from_word(b, x.bits, int_count_ones(b, x));
    case LANE_BSWAP:
    case LANE_BITREVERSE: return int_reverse(b, x, lane->op == LANE_BSWAP);
    case LANE_FSHL:
    case LANE_FSHR: return funnel_shift(b, lane);
    case LANE_SADD_SAT:
    case LANE_SSUB_SAT: return add_saturating(b, x, y, lane->op == LANE_SSUB_SAT);
    case LANE_UADD_SAT: return int_add(b, int_extreme(b, LLVMIntULT, x, int_not(b, y)), y);
    case LANE_USUB_SAT: return int_subtract(b, int_extreme(b, LLVMIntUGT, x, y), y);
    case LANE_SSHL_SAT:
    case LANE_USHL_SAT: return shift_saturating(b, x, y, lane->op == LANE_SSHL_SAT);
    default: return with_overflow(b, lane);
    }
}
