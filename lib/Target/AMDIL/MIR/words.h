/* Arithmetic on the 32-bit words that operands hold. */
#ifndef AMDIL_MIR_WORDS_H
#define AMDIL_MIR_WORDS_H

#include "Target/AMDIL/MIR/instr.h"

#define SIGN_BIT 0x80000000U

static inline uint32_t smaller(uint32_t a, uint32_t b) {
    return a < b ? a : b;
}
static inline uint32_t larger(uint32_t a, uint32_t b) {
    return a > b ? a : b;
}
static inline uint32_t low_bits(uint32_t count) {
    return count >= 32 ? ~0U : (1U << count) - 1;
}
static inline uint32_t leading_zeros(uint32_t word) {
    return word ? __builtin_clz(word) : 32;
}
static inline uint32_t trailing_zeros(uint32_t word) {
    return word ? __builtin_ctz(word) : 32;
}
static inline bool is_power_of_two(uint64_t number) {
    return number && !(number & (number - 1));
}

static inline bool is_imm_of(Operand operand, uint32_t bits) {
    return is_imm(operand) && operand.value == bits;
}

/* An undefined word is read as zero. */
static inline Operand or_zero(Operand word) {
    return is_given(word) ? word : imm_operand(0);
}

/* Only for passing straight to a float instruction. */
static inline Operand negated(Operand operand) {
    operand = or_zero(operand);
    if (is_imm(operand))
        return imm_operand(operand.value ^ SIGN_BIT);
    operand.negate = !operand.negate;
    return operand;
}

#endif
