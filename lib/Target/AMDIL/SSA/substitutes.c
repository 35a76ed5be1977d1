/* Evergreen's bit operations, for R600 and R700. */
#include "Target/AMDIL/SSA/builder.h"

static Operand shifted_and_masked(Builder *b, Operand x, uint32_t shift, uint32_t mask) {
    return BUILD(b, AND_INT, BUILD(b, LSHR_INT, x, IMM(shift)), IMM(mask));
}

/* Sets the low half of each field of twice `width` bits. */
static uint32_t alternating_mask(uint32_t width) {
    return ALL_ONES / ((1U << width) + 1);
}

static Operand count_bits(Builder *b, Operand x) {
    for (uint32_t width = 1; width < 8; width *= 2)
        x = BUILD(b, ADD_INT, shifted_and_masked(b, x, 0, alternating_mask(width)),
                  shifted_and_masked(b, x, width, alternating_mask(width)));
    return BUILD(b, LSHR_INT, BUILD(b, MULLO_INT, x, IMM(0x01010101)), IMM(24));
}

static Operand reverse_bits(Builder *b, Operand x) {
    for (uint32_t width = 1; width < 32; width *= 2) {
        Operand low = shifted_and_masked(b, x, 0, alternating_mask(width));
        x = BUILD(b, OR_INT, BUILD(b, LSHL_INT, low, IMM(width)),
                  shifted_and_masked(b, x, width, alternating_mask(width)));
    }
    return x;
}

static Operand first_high_bit(Builder *b, Operand x) {
    Operand smeared = x;
    for (uint32_t shift = 1; shift < 32; shift *= 2)
        smeared = BUILD(b, OR_INT, smeared, BUILD(b, LSHR_INT, smeared, IMM(shift)));
    return word_choose(b, x, count_bits(b, BUILD(b, NOT_INT, smeared)), IMM(ALL_ONES));
}

static Operand first_low_bit(Builder *b, Operand x) {
    Operand below = BUILD(b, AND_INT, BUILD(b, NOT_INT, x), BUILD(b, SUB_INT, x, IMM(1)));
    return word_choose(b, x, count_bits(b, below), IMM(ALL_ONES));
}

static Operand extract_field(Builder *b, Opcode shift, Operand x, Operand offset, Operand width) {
    Operand above = BUILD(b, SUB_INT, IMM(32), width);
    Operand raised = BUILD(b, LSHL_INT, BUILD_OP(b, shift, x, offset), above);
    return word_choose(b, BUILD(b, AND_INT, width, IMM(31)), BUILD_OP(b, shift, raised, above),
                       IMM(0));
}

static Operand align_bits(Builder *b, Operand high, Operand low, Operand amount) {
    /* Two shifts, as one cannot move a word by 32. */
    Operand raised = is_imm(amount) ? BUILD(b, LSHL_INT, high, IMM(-amount.value % 32))
                                    : BUILD(b, LSHL_INT, BUILD(b, LSHL_INT, high, IMM(1)),
                                            BUILD(b, NOT_INT, amount));
    return BUILD(b, OR_INT, raised, BUILD(b, LSHR_INT, low, amount));
}

Operand build_substitute(Builder *b, Opcode op, const Operand sources[3]) {
    Operand x = sources[0], y = sources[1], z = sources[2];
    switch (op) {
    case OP_ADDC_UINT: return BUILD(b, SUBB_UINT, BUILD(b, NOT_INT, y), x);
    case OP_SUBB_UINT: return BUILD(b, AND_INT, BUILD(b, SETGT_UINT, y, x), IMM(1));
    case OP_MUL_UINT24:
        return BUILD(b, MULLO_INT, extend_word(b, x, 24, false), extend_word(b, y, 24, false));
    case OP_BFE_UINT: return extract_field(b, OP_LSHR_INT, x, y, z);
    case OP_BFE_INT: return extract_field(b, OP_ASHR_INT, x, y, z);
    case OP_BFI_INT:
        return BUILD(b, OR_INT, BUILD(b, AND_INT, x, y),
                     BUILD(b, AND_INT, BUILD(b, NOT_INT, x), z));
    case OP_BIT_ALIGN_INT: return align_bits(b, x, y, z);
    case OP_BCNT_INT: return count_bits(b, x);
    case OP_BFREV_INT: return reverse_bits(b, x);
    case OP_FFBH_UINT: return first_high_bit(b, x);
    case OP_FFBL_INT: return first_low_bit(b, x);
    default: return NO_OPERAND;
    }
}
