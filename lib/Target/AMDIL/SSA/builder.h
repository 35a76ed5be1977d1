/* Emits instructions on 32-bit words. It applies identities.h as it goes, so that general rules
 * leave no junk, and it spells out the bit operations that R600 and R700 lack. */
#ifndef AMDIL_SSA_BUILDER_H
#define AMDIL_SSA_BUILDER_H

#include "Target/AMDIL/IR/queries.h"
#include "Target/AMDIL/SSA/known_bits.h"

typedef struct {
    Function *function;
    MirBlock *block;  /* Instructions are appended here, */
    MirInstr *before; /* or inserted here, if this is not null. */
    MirBlock *rest;   /* What followed `before`, once a branch has split its block. */
    LLVMValueRef at;  /* For source locations and messages. */
    uint32_t flags;   /* ALU_*, for each ALU instruction. */
    uint32_t word_count;
    KnownBits known;
} Builder;

#define IMM(bits) imm_operand(bits)
#define ALL_ONES 0xffffffffU

#define FAIL(b, ...) fail_at_ir((b)->function, (b)->at, __VA_ARGS__)

/* Only for passing straight to a float instruction of one or two sources. */
Operand absolute_source(Operand operand);

/* They start as NO_OPERAND, which stands for an undefined word and is read as zero. */
Operand *new_words(Builder *b, uint32_t count);

MirInstr *add_instr(Builder *b, const Instr *instr);
/* Gives the instruction its first `count` results. */
Operand *add_with_results(Builder *b, Instr instr, uint32_t count);

/* An ALU instruction of one slot: BUILD(b, ADD_INT, x, y). */
#define BUILD(b, op, ...) BUILD_OP(b, OP_##op, __VA_ARGS__)
#define BUILD_OP(b, op, ...) build_alu(b, op, (Operand[3]){__VA_ARGS__})
Operand build_alu(Builder *b, Opcode op, const Operand sources[3]);
/* Any ALU instruction, as it is. Fails if the chip lacks it. */
Operand *build_exactly(Builder *b, Opcode op, const Operand *sources);
/* The same result from simpler instructions, or NO_OPERAND. */
Operand build_substitute(Builder *b, Opcode op, const Operand sources[3]);

/* Any condition but zero is true. */
Operand word_choose(Builder *b, Operand condition, Operand if_true, Operand if_false);
Operand clamp_int(Builder *b, Operand value, Operand low, Operand high);
/* Fills the word from its low `bits`. */
Operand extend_word(Builder *b, Operand word, uint32_t bits, bool is_signed);
void note_extended(Builder *b, Operand word, uint32_t bits, bool is_signed);
bool is_extended(const Builder *b, Operand word, uint32_t bits, bool is_signed);
uint32_t in_register(Builder *b, Operand word);

/*===--- Control flow within one operation ---===*/

void build_jump(Builder *b, MirBlock *target);
void build_branch(Builder *b, Operand condition, MirBlock *taken, MirBlock *not_taken);

typedef struct {
    MirBlock *other; /* The way into the join that is not the current arm. */
    MirBlock *join;
} Conditional;

Conditional begin_if(Builder *b, Operand condition);
void begin_else(Builder *b, Conditional *conditional);
/* Returns the last block of the arm that it ends. */
MirBlock *end_if(Builder *b, const Conditional *conditional);

/* A loop that runs at least once. */
typedef struct {
    MirBlock *header;
    MirInstr **phis;
    uint32_t count;
} Repeat;

/* Replaces the first values of the variables by those of the current round. */
Repeat begin_repeat(Builder *b, Operand *variables, uint32_t count);
void end_repeat(Builder *b, const Repeat *repeat, const Operand *next, Operand again);

#endif
