/* Tuples: values that must share a GPR, because a fetch or a write names only one. */
#ifndef AMDIL_REGISTERS_TUPLES_H
#define AMDIL_REGISTERS_TUPLES_H

#include "Target/AMDIL/MIR/listing.h"

/* Operands that one GPR field of an instruction stands for. */
typedef struct {
    Operand *operands;
    uint8_t count;
    bool is_written;
    bool has_fixed_channels; /* Operand i takes channel i; otherwise there is a swizzle. */
    bool selects_constants;  /* The swizzle can also give 0 and 1.0. */
} GprField;

/* Returns how many the instruction has. ALU instructions have none. */
uint32_t gpr_fields(Instr *instr, GprField fields[2]);

/* The swizzle that stands for an operand without a register, or AMDIL_SWIZZLE_MASKED. */
uint8_t constant_swizzle(Operand operand);

typedef struct {
    uint32_t members[4];
    uint8_t count;
    MaybeIndex input; /* The GPR, if the hardware chooses it. */
} Tuple;

typedef struct {
    VECTOR(Tuple) all;
    VECTOR(MaybeIndex) index; /* By value: its tuple's place in `all`. */
} Tuples;

/* Null for a value that stands alone. */
static inline Tuple *tuple_of(const Tuples *tuples, uint32_t value) {
    MaybeIndex index = value < tuples->index.capacity ? tuples->index.items[value] : NO_INDEX;
    return has_index(index) ? &tuples->all.items[index_in(index)] : NULL;
}

/* Adds a value, and those it shares a tuple with. Returns false if they do not fit one GPR. */
bool grow_tuple(const Tuples *tuples, Tuple *tuple, uint32_t value);
/* Replaces the tuples that its members were in. */
void record_tuple(Arena *arena, Tuples *tuples, Tuple tuple);

/* Only those that the inputs form. */
Tuples find_input_tuples(Function *function, const Listing *listing);
/* All of them, after amdil-gather. */
Tuples find_tuples(Function *function, const Listing *listing);

/* Each value's channel, or ANY_CHANNEL. */
uint8_t *read_channels(Function *function);

/* The channels, as a mask, that a value without one may still take. `channels` is by value. */
uint32_t free_channels(const Tuples *tuples, const uint8_t *channels, uint32_t value);

#endif
