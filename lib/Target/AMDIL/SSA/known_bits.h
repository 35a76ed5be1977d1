/* What is known about the bits of each value. The builder and the graph each keep such a table. */
#ifndef AMDIL_SSA_KNOWN_BITS_H
#define AMDIL_SSA_KNOWN_BITS_H

#include "Target/AMDIL/ABI/kernel.h"
#include "Target/AMDIL/MIR/words.h"

typedef struct {
    uint32_t zeros, ones;
    uint32_t sign_bits; /* How many of the top bits are equal: 32 for a boolean. */
} Bits;

#define UNKNOWN_BITS ((Bits){0, 0, 1})

/* A zeroed one knows nothing. */
typedef struct {
    VECTOR(Bits) of_value;
    /* If given, these bound what constant buffer 0 holds. */
    const Kernel *kernel;
    const AmdilChip *chip;
    const uint32_t *assumed_zeros; /* FunctionInfo's, in an entry with a preamble. */
    Operand group_ids[3];          /* Of a kernel that reads them. */
} KnownBits;

static inline Bits exactly(uint32_t word) {
    return (Bits){~word, word, leading_zeros(word & SIGN_BIT ? ~word : word)};
}

Bits constant_bits(const KnownBits *known, Operand constant);

static inline Bits known_bits(const KnownBits *known, Operand operand) {
    if (has_modifiers(operand))
        return (Bits){operand.negate ? 0 : SIGN_BIT, 0, 1};
    if (!is_value(operand))
        return is_imm(operand) ? exactly(operand.value) : constant_bits(known, operand);
    bool is_noted =
        operand.value < known->of_value.capacity && known->of_value.items[operand.value].sign_bits;
    return is_noted ? known->of_value.items[operand.value] : UNKNOWN_BITS;
}

static inline void note_bits(Arena *arena, KnownBits *known, Operand value, Bits bits) {
    VECTOR_RESERVE(arena, known->of_value, value.value + 1);
    known->of_value.items[value.value] = bits;
}

/* Of a plain ALU operation without output modifiers. */
Bits alu_bits(const KnownBits *known, Opcode op, const Operand *sources);
/* The same as `bits`, and also that the word is filled from its low `width` bits. */
Bits with_extension(Bits bits, uint32_t width, bool is_signed);

#endif
