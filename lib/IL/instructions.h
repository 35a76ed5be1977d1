/* AMD IL's instructions as C tables. td/ILFormats.td explains their fields. */
#ifndef AMDIL_IL_INSTRUCTIONS_H
#define AMDIL_IL_INSTRUCTIONS_H

/* IlOpcode (IL_*), IlControl (IL_CONTROL_*), IlWord and IL_MNEMONICS, from TableGen. */
#include "IL/opcodes.h"

#include <llvm-c/Core.h>
#include <stdbool.h>
#include <stdint.h>

enum { IL_LANES = 4, IL_EACH_LANE = IL_LANES, IL_MAX_SOURCES = 4, IL_MAX_WORDS = 6 };
enum { IL_MAX_CALL_DEPTH = 32 };

typedef enum {
    IL_NODE_SOURCE,
    IL_NODE_CONSTANT,
    /* Only in meanings. */
    IL_NODE_WIDE_CONSTANT,
    IL_NODE_OLD,
    IL_NODE_HAS_CONTROL,
    IL_NODE_HAS_WORD,
    IL_NODE_SAME,
    IL_NODE_SELECT,
    IL_NODE_BINARY,
    IL_NODE_INTEGER_TEST,
    IL_NODE_REAL_TEST,
    IL_NODE_CAST,
    IL_NODE_CALL,
    IL_NODE_ATOMIC,
    IL_NODE_COMPARE_AND_SWAP,
    IL_NODE_UPDATE,
    /* Only in the printer's expansions. */
    IL_NODE_INSTRUCTION,
    IL_NODE_GATHER,
    IL_NODE_NEGATE,
} IlNodeKind;

/* A node of an expression. Its operands are indices in the same array. */
typedef struct {
    IlNodeKind kind;
    IlControl control;
    uint64_t value; /* Bits, a source's index, a word, or LLVM's code for the operation. */
    const char *name, *types;
    char result;
    uint8_t lane, count;
    uint16_t operands[IL_MAX_SOURCES];
} IlNode;

typedef enum {
    IL_FORM_REFUSED,
    IL_FORM_SECTION,
    IL_FORM_DECLARATION,
    IL_FORM_ARITHMETIC,
    IL_FORM_BLOCK,
    IL_FORM_IF,
    IL_FORM_BREAK,
    IL_FORM_CONTINUE,
    IL_FORM_CALL,
    IL_FORM_MACRO,
    IL_FORM_RETURN,
    IL_FORM_DISCARD,
    IL_FORM_FENCE,
    IL_FORM_LOAD,
    IL_FORM_STORE,
    IL_FORM_ATOMIC,
    IL_FORM_SAMPLE,
    IL_FORM_GATHER,
    IL_FORM_TEXEL_LOAD,
    IL_FORM_TEXEL_STORE,
    IL_FORM_QUERY,
} IlForm;

/* What a program can declare, each numbered on its own. Those up to IL_MEMORY_OUTPUT are a CAL
 * program's arguments, in this order. */
typedef enum {
    IL_MEMORY_NONE,
    IL_MEMORY_CONSTANTS,
    IL_MEMORY_RESOURCE,
    IL_MEMORY_SRV,
    IL_MEMORY_UAV,
    IL_MEMORY_GLOBAL,
    IL_MEMORY_OUTPUT,
    IL_MEMORY_LDS,
    IL_MEMORY_OWNED_LDS,
    IL_MEMORY_ARRAY,
    IL_MEMORY_SAMPLER,
} IlMemory;

typedef struct {
    const char *name, *operands, *refusal;
    uint64_t controls; /* A bit for each that it may have. */
    IlForm form;
    IlMemory memory;
    uint8_t bytes;
    bool is_signed, has_offset_operand;
    uint8_t meaning_count;
    uint16_t meaning[IL_LANES]; /* In il_meanings. */
} IlInstruction;

typedef enum {
    IL_ARGUMENT_NONE,
    IL_ARGUMENT_NUMBER,
    IL_ARGUMENT_WORD,
    IL_ARGUMENT_OFFSETS,
    IL_ARGUMENT_IGNORED,
} IlControlArgument;

typedef struct {
    const char *name;
    IlControlArgument argument;
    const char *words[IL_MAX_WORDS + 1];
} IlControlInfo;

/* In the order of their mnemonics. */
extern const IlInstruction il_instructions[IL_OPCODE_COUNT];
extern const IlControlInfo il_controls[IL_CONTROL_COUNT];
extern const IlNode il_meanings[];

#endif
