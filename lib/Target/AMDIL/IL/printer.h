/* What the files of amdil-print-il share: the text so far, and the names of values. */
#ifndef AMDIL_IL_PRINTER_H
#define AMDIL_IL_PRINTER_H

#include "IL/instructions.h"
#include "ISA/catalyst.h"
#include "Support/pointer_map.h"
#include "Target/AMDIL/MIR/function.h"

/* Fixed registers. These are the ones that AMD's compiler uses for the same things. */
#define ADDRESS "r1010"
#define DATA "r1011"
#define LOCAL_ID "r1022"
#define GROUP_ID "r1023"
#define LANE_OFFSETS "l0" /* 0, 4, 8, 12 */

typedef struct {
    Arena *arena;
    VECTOR(char) chars;
} IlText;

__attribute__((format(printf, 2, 3))) void il_print(IlText *text, const char *format, ...);
void il_append(IlText *text, const char *chars, size_t count);

/* What the functions printed so far leave for the module. */
typedef struct IlOutput {
    IlText functions;
    uint32_t kernel_count, label_count, literal_count;
    const uint8_t *data; /* Null unless a kernel reads the constant tables. */
    uint32_t data_bytes;
} IlOutput;

/* One lane of a register, as a source and as a destination. */
typedef struct {
    const char *source, *destination;
    uint32_t part; /* The one in which a value has this name. */
} IlName;

typedef struct {
    Function *function;
    AmdilKernel abi;
    IlOutput *output;
    uint32_t first_label; /* That of the kernel's body, which those of its functions follow. */

    /* Of the part in hand, which is the kernel's body or a function. */
    uint32_t part; /* Counts from 1, but is 0 in a kernel without functions. */
    IlText body;
    uint32_t depth; /* Of ifs and loops. */

    IlName *names;         /* By value. */
    VECTOR(IlName) passed; /* By word of the arguments or the result of a call. */
    uint32_t named_count, temporary_count;
    VECTOR(uint32_t) literals; /* Four to a register. */
    PointerMap literal_names;

    /* What the body needs declared. */
    uint32_t private_bytes;
    bool uses_raw_uav, uses_arena_uav, uses_lds, uses_data;
} IlPrinter;

const char *il_mnemonic(IlOpcode opcode);
/* Adds an instruction to the body. `format` continues from the mnemonic. */
__attribute__((format(printf, 3, 4))) void il_line(IlPrinter *p, IlOpcode opcode,
                                                   const char *format, ...);
void il_bare_line(IlPrinter *p, IlOpcode opcode);
void il_indent(IlPrinter *p);

const char *il_literal(IlPrinter *p, uint32_t bits);
/* With its modifiers. An operand that is not given reads as zero. */
const char *il_source_name(IlPrinter *p, Operand operand);
const char *il_destination_name(IlPrinter *p, Operand operand);
/* Whether the part in hand has named it so far. */
bool il_is_named(const IlPrinter *p, Operand operand);
const IlName *il_passed_name(IlPrinter *p, uint32_t index);
/* A register that is free until the next machine instruction. */
const char *il_temporary(IlPrinter *p);
/* The mask of one lane, and that of the first `count`. */
const char *il_lane_mask(uint32_t lane);
const char *il_first_lanes(uint32_t count);

/* Moves the operands that are given to, or from, the lanes of a register. */
void il_gather(IlPrinter *p, const char *name, const Operand *operands, uint32_t count);
void il_scatter(IlPrinter *p, const char *name, const Operand *operands, uint32_t count);

/* These return false for an instruction that is not theirs, or that IL cannot express. */
bool il_print_arithmetic(IlPrinter *p, const Instr *instr);
bool il_print_access(IlPrinter *p, const Instr *instr);

void il_print_declarations(IlPrinter *p, IlText *text);
void il_print_metadata(IlPrinter *p, IlText *text, uint32_t function_count);
/* Escapes what could end a line or a field. */
const char *il_field(Arena *arena, const char *text);

#endif
