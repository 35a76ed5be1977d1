/* The state of instruction selection, and the parts of it that its files share. */
#ifndef AMDIL_SELECT_SELECTOR_H
#define AMDIL_SELECT_SELECTOR_H

#include "Target/AMDIL/ABI/kernel.h"
#include "Target/AMDIL/Select/real.h"

/* An IR value is the limbs of its scalars, one after another. An i1 is all ones or zero. */
typedef struct {
    const Operand *items;
    uint32_t count;
} Words;

#define NO_WORDS ((Words){0})

typedef struct Block Block;

typedef struct {
    Builder *b;
    Function *function;
    const Kernel *kernel;
    LLVMTargetDataRef layout;
    PointerMap values;  /* To the first of their words. */
    PointerMap blocks;  /* To a Block. */
    PointerMap callees; /* To a Builtin. */
    Block *current;
    MirBlock *entry;
    MirInstr *last_hoisted;
    Operand inputs[2][3];
    uint32_t private_bytes;
    uint32_t constant_depth;
    bool has_loops, may_branch_on_anything;
} Selector;

/*===--- values.c ---===*/

/* Of a type that is no vector or aggregate. Both fail on a type that cannot be held. */
uint32_t scalar_bits(Selector *s, LLVMTypeRef type);
uint32_t word_count(Selector *s, LLVMTypeRef type);

Words words_of(Selector *s, LLVMValueRef value);
Words one_word(Selector *s, Operand word);
/* A scalar stands for the same in every lane. */
Number lane_of(Selector *s, LLVMValueRef value, uint32_t lane);
/* An integer's low 32 bits, extended if it has fewer. */
Operand word_of(Selector *s, LLVMValueRef value, uint32_t lane, bool is_signed);

/* Emits an instruction that has one result and no source at the top of the entry block. */
Operand hoist(Selector *s, Instr instr);
Operand constant_word(Selector *s, uint32_t bank, uint32_t offset);
Words select_alloca(Selector *s, LLVMValueRef alloca);

/*===--- bits.c ---===*/

/* Bits of a value's image in memory, held at the bottom of a word. */
typedef struct {
    Operand word;
    int64_t position;
    uint32_t bits;
} Field;

/* In order of position. */
typedef VECTOR(Field) Fields;

/* Gives each field of `to` its word from the fields of `from` that it overlaps. */
void regroup(Builder *b, Fields from, Fields to);
Fields value_to_fields(Selector *s, LLVMTypeRef type, Words words);
Words fields_to_value(Selector *s, Fields fields, LLVMTypeRef type);

/*===--- isel.c, control.c, vectors.c, memory.c and atomics.c ---===*/

/* Takes an instruction or a constant expression. */
Words select_operation(Selector *s, LLVMValueRef ir, LLVMOpcode opcode);

void select_blocks(Selector *s);
void select_instruction(Selector *s, LLVMValueRef instruction);

Words select_extract_element(Selector *s, LLVMValueRef ir);
Words select_insert_element(Selector *s, LLVMValueRef ir);
Words select_shuffle(Selector *s, LLVMValueRef ir);
Words select_extract_value(Selector *s, LLVMValueRef ir);
Words select_insert_value(Selector *s, LLVMValueRef ir);

Operand offset_pointer(Builder *b, Operand base, Operand offset, uint32_t flags);
/* The pointer's space, once it is known that the chip can access that. */
AddressSpace accessed_space(Selector *s, LLVMValueRef pointer, bool writes);
void require_evergreen(Selector *s, const char *feature);
Words select_address(Selector *s, LLVMValueRef gep);
Words select_load(Selector *s, LLVMValueRef load);
Words select_store(Selector *s, LLVMValueRef store);

void fence_before(Selector *s, LLVMAtomicOrdering ordering);
void fence_after(Selector *s, LLVMAtomicOrdering ordering);
Words select_atomic(Selector *s, LLVMValueRef ir, LLVMOpcode opcode);

#endif
