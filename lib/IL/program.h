/* A parsed IL program. */
#ifndef AMDIL_IL_PROGRAM_H
#define AMDIL_IL_PROGRAM_H

#include "IL/il.h"
#include "IL/instructions.h"
#include "ISA/catalyst_metadata.h"
#include "Support/pointer_map.h"
#include "amdil/kernel.h"

/* docs/limits.md states these. */
enum {
    IL_MAX_TEXT_BYTES = 32 << 20,
    IL_MAX_BLOCK_DEPTH = 1024,
    IL_MAX_GROWTH = 1 << 18, /* Instructions that macros and the kernels' copies may add. */
    IL_MAX_PASSED = 1 << 21, /* Values that go into and out of functions, at all calls together. */
    IL_MAX_MACRO_OPERANDS = 255,
};

typedef TextPosition IlPosition;
typedef CatalystKernel IlKernel;
typedef CatalystArgument IlArgument;
typedef CatalystSampler IlSampler;

typedef enum __attribute__((packed)) {
    IL_NUMBER, /* No register: a label, a size or the bits of a literal. */
    IL_TEMPORARY,
    IL_MACRO_INPUT,
    IL_MACRO_OUTPUT,
    IL_OUTPUT,
    IL_ARRAY,
    IL_GLOBAL,
    IL_MASK_ONLY,
    /* The rest cannot be written. */
    IL_LITERAL,
    IL_CONSTANTS,
    IL_POSITION,
    IL_OBJECT_INDEX,
    IL_GLOBAL_ID,
    IL_GLOBAL_ID_FLAT,
    IL_LOCAL_ID,
    IL_LOCAL_ID_FLAT,
    IL_GROUP_ID,
    IL_GROUP_ID_FLAT,
    IL_DISCARDED, /* Not in the text: tells a function's caller that it discarded the pixel. */
} IlRegister;

/* What a lane of a swizzle or mask can be, beyond 0 to 3 for x to w. */
enum { IL_LANE_ZERO = IL_LANES, IL_LANE_ONE, IL_LANE_KEEP };

/* Source modifiers, in the order in which they apply. */
enum { IL_INVERT = 1, IL_BIAS = 2, IL_DOUBLE = 4, IL_SIGN = 8, IL_DIVIDE = 16, IL_ABSOLUTE = 32 };

typedef struct IlOperand {
    IlPosition at;
    IlRegister kind;
    uint8_t lanes[IL_LANES];
    uint8_t modifiers, divisor_lane, negated_lanes;
    uint32_t number;
    uint32_t element;              /* The constant part of what stands in brackets. */
    const struct IlOperand *index; /* The register there, if any. */
    const struct IlOperand *bits;  /* A literal's four numbers. */
} IlOperand;

typedef struct {
    IlPosition at;
    IlOpcode opcode;
    uint16_t operand_count, output_count; /* Outputs are only counted for mcall. */
    const IlOperand *operands;
    uint64_t controls;
    uint32_t values[IL_VALUED_CONTROLS];
    uint32_t label;        /* Of the function or macro that it calls or opens. */
    int8_t half_texels[3]; /* Of _aoffimmi. */
} IlStatement;

/* The main program, a function or a macro. */
typedef struct {
    IlPosition at;
    VECTOR(IlStatement *) statements;
    uint32_t label;
    uint32_t input_count, output_count;
    bool is_kernel; /* The metadata names it as a kernel's entry. */
    /* What checking the calls finds: its length with macros expanded, and how deep they go. */
    enum { IL_UNCHECKED, IL_CHECKING, IL_CHECKED } state;
    uint64_t length;
    uint32_t depth;
    /* Whether its declarations have been gathered, and for which kernel last. */
    bool is_gathered;
    const IlKernel *gathered_for;
} IlRoutine;

/* The contents of a constant buffer, from ;#DATASTART. */
typedef struct {
    uint8_t *bytes;
    uint32_t size;
    LLVMValueRef variable;
} IlData;

typedef struct {
    Arena arena; /* Its `on_failure` is also where il_fail goes. */
    IlError *error;
    const AmdilChip *chip;
    bool is_pixel_shader;
    bool is_opencl; /* It has Catalyst's metadata; otherwise it is a CAL program. */
    IlRoutine main;
    PointerMap functions, macros, data; /* By label, by label and by constant buffer. */
    uint64_t length;                    /* Of all routines together. */
    uint64_t translated, passed;        /* Instructions and values so far, in all kernels. */
    VECTOR(IlKernel *) kernels;
} IlProgram;

__attribute__((noreturn, format(printf, 3, 4))) void il_fail(IlProgram *program, IlPosition at,
                                                             const char *format, ...);

void il_parse(IlProgram *program, const char *text, size_t size);

/* Refuses calls of what is not defined, recursion, and expansions beyond the limits. */
void il_check_calls(IlProgram *program);

/* Each kernel has its own copy of the functions that it calls. Fails once those add too much. */
void il_count_translation(IlProgram *program, const IlRoutine *routine);

void il_check_lds_size(IlProgram *program, IlPosition at, uint64_t bytes);

/* Null for a statement that calls nothing. */
IlRoutine *il_callee(IlProgram *program, const IlStatement *statement);
IlRoutine *il_kernel_entry(IlProgram *program, const IlKernel *kernel);

static inline const IlInstruction *il_instruction(const IlStatement *statement) {
    return &il_instructions[statement->opcode];
}

static inline bool il_has(const IlStatement *statement, IlControl control) {
    return statement->controls >> control & 1;
}

/* Either control can give it. */
static inline uint32_t il_id(const IlStatement *statement) {
    return statement
        ->values[il_has(statement, IL_CONTROL_ID) ? IL_CONTROL_ID : IL_CONTROL_RESOURCE];
}

#endif
