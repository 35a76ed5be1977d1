/* Floating-point arithmetic, on Numbers of 32 or 64 bits. Conversions, signs and classes also take
 * halves. Floats have no denormals on this hardware; doubles and halves do. */
#ifndef AMDIL_SELECT_REAL_H
#define AMDIL_SELECT_REAL_H

#include "Target/AMDIL/Select/integer.h"

static inline uint32_t fraction_bits(uint32_t bits) {
    return bits == 64 ? 52 : bits == 32 ? 23 : 10;
}
static inline uint32_t exponent_bias(uint32_t bits) {
    return low_bits(bits - 2 - fraction_bits(bits));
}

/*===--- real.c: what takes a few instructions ---===*/

Number real_constant(Builder *b, uint32_t bits, double value);
/* `exponent` is that of a normal number. */
Number real_power_of_two(Builder *b, uint32_t bits, Operand exponent);
Operand exponent_field(Builder *b, Number x);

/* Only for passing straight to arithmetic, as with negated() and absolute_source(). */
Number as_negated(Builder *b, Number x);
Number as_absolute(Builder *b, Number x);
Number real_negate(Builder *b, Number x);
Number real_abs(Builder *b, Number x);
Number real_copy_sign(Builder *b, Number x, Number sign);

Number real_add(Builder *b, Number x, Number y);
Number real_subtract(Builder *b, Number x, Number y);
Number real_multiply(Builder *b, Number x, Number y);
/* Fused for doubles only. */
Number real_multiply_add(Builder *b, Number x, Number y, Number z);
Operand real_compare(Builder *b, LLVMRealPredicate predicate, Number x, Number y);
/* `classes` is llvm.is.fpclass's mask. */
Operand real_is_in_classes(Builder *b, Number x, uint32_t classes);

typedef struct {
    bool is_maximum, orders_zeros, keeps_nan;
} Extreme;

Number real_extreme(Builder *b, Number x, Number y, Extreme extreme);

typedef enum { ROUND_TO_EVEN, ROUND_AWAY, ROUND_TO_ZERO, ROUND_DOWN, ROUND_UP } Rounding;

Number real_round(Builder *b, Number x, Rounding rounding);
/* x * 2^exponent. */
Number real_scale(Builder *b, Number x, Operand exponent);

/*===--- exact.c: correctly rounded results, with integers for the last bits ---===*/

Number real_divide(Builder *b, Number x, Number y);
Number real_square_root(Builder *b, Number x);
Number real_fused_multiply_add(Builder *b, Number x, Number y, Number z);
Number real_remainder(Builder *b, Number x, Number y);
/* As frexp does. */
Number real_split(Builder *b, Number x, Operand *exponent);
Number double_to_half(Builder *b, Number x);

/*===--- convert.c ---===*/

Number real_resize(Builder *b, Number x, uint32_t bits);
Number int_to_real(Builder *b, Number x, uint32_t bits, bool is_signed);
/* What is out of range gives any value. */
Number real_to_int(Builder *b, Number x, uint32_t bits, bool is_signed);
Number real_to_int_saturating(Builder *b, Number x, uint32_t bits, bool is_signed);

#endif
