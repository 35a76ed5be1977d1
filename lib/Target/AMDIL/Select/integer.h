/* Arithmetic on integers of any width. */
#ifndef AMDIL_SELECT_INTEGER_H
#define AMDIL_SELECT_INTEGER_H

#include "Target/AMDIL/SSA/builder.h"

/* The bits of a scalar, in 32-bit limbs from the lowest. What the top limb holds beyond them is
 * arbitrary, so only operations that would see it pay to clear it. Numbers share limbs, so those
 * are never changed. Both operands of an operation have the same width, as has its result. */
typedef struct {
    const Operand *limbs;
    uint32_t bits;
} Number;

static inline uint32_t limbs_for(uint32_t bits) {
    return (bits + 31) / 32;
}
static inline Operand top_limb(Number x) {
    return x.limbs[limbs_for(x.bits) - 1];
}

Number word_number(Builder *b, Operand word);
Number pair_number(Builder *b, Operand low, Operand high);
Number with_top_limb(Builder *b, Number x, Operand top);
/* Every limb is `word`. */
Number int_filled(Builder *b, uint32_t bits, Operand word);
Number int_constant(Builder *b, uint32_t bits, uint64_t value);
Number int_from_word(Builder *b, uint32_t bits, Operand word);
Number int_minimum(Builder *b, uint32_t bits, bool is_signed);
Number int_maximum(Builder *b, uint32_t bits, bool is_signed);
/* False unless it is a constant that fits 64 bits when zero-extended. */
bool int_value(Number x, uint64_t *value);

Number int_resize(Builder *b, Number x, uint32_t bits, bool is_signed);
/* To a whole number of limbs. */
Number int_widen(Builder *b, Number x, bool is_signed);

/* `op` is AND_INT, OR_INT or XOR_INT. */
Number int_logic(Builder *b, Opcode op, Number x, Number y);
Number int_not(Builder *b, Number x);
Number int_choose(Builder *b, Operand condition, Number if_true, Number if_false);
Operand int_compare(Builder *b, LLVMIntPredicate predicate, Number x, Number y);
/* All ones or zero. */
Operand int_sign(Builder *b, Number x);
/* Zero exactly if x is. */
Operand int_any(Builder *b, Number x);

Number int_add(Builder *b, Number x, Number y);
Number int_subtract(Builder *b, Number x, Number y);
Number int_negate_if(Builder *b, Operand condition, Number x);
Number int_abs(Builder *b, Number x);
/* The x for which `predicate`, a strict ordering, holds against y; or else y. */
Number int_extreme(Builder *b, LLVMIntPredicate predicate, Number x, Number y);
/* x - y if that is not negative, and else x, as unsigned numbers. */
Number int_reduce(Builder *b, Number x, Number y);
Number int_multiply(Builder *b, Number x, Number y);
/* Twice as wide as its operands. */
Number int_multiply_wide(Builder *b, Number x, Number y, bool is_signed);

/* `amount` is less than the width. */
Number int_shift_left(Builder *b, Number x, Operand amount);
Number int_shift_right(Builder *b, Number x, Operand amount, bool is_signed);
/* The high word of high:low << amount % 32. */
Operand funnel_left(Builder *b, Operand high, Operand low, Operand amount);

/* For zero they give the width, unless `nonzero` promises that x is not. */
Operand int_leading_zeros(Builder *b, Number x, bool nonzero);
Operand int_trailing_zeros(Builder *b, Number x, bool nonzero);
Operand int_count_ones(Builder *b, Number x);
Number int_reverse(Builder *b, Number x, bool by_bytes);

typedef struct {
    bool is_signed, wants_remainder;
    /* How many low bits each operand needs, its sign included. */
    uint32_t dividend_bits, divisor_bits;
} Division;

Number int_divide(Builder *b, Number x, Number y, Division division);

#endif
