/* What the files that turn one kernel of a parsed program into LLVM IR share. */
#ifndef AMDIL_IL_TRANSLATE_TRANSLATOR_H
#define AMDIL_IL_TRANSLATE_TRANSLATOR_H

#include "IL/Translate/builder.h"
#include "IL/program.h"

enum { IL_VECTOR_BYTES = 4 * IL_LANES };

/* Something that the program declares, and what it is bound to. */
typedef struct {
    IlMemory memory;
    uint32_t id;
    IlPosition at;
    uint32_t bytes;  /* Where the declaration gives a size. */
    uint32_t stride; /* Of a structured buffer. */
    AmdilImageType image_type;
    bool is_declared, is_unnormalized, is_read, is_written;
    /* A pointer, image or sampler. For flat memory, the integer that its addresses count from. */
    LLVMValueRef value;
    bool is_flat;
    bool is_sized; /* What is bound to it is no longer than `bytes`. */
} IlResource;

/* Where `break`, `continue` and `ret` go; null where they cannot. */
typedef struct {
    LLVMBasicBlockRef after, again, caller;
} IlTargets;

typedef VECTOR(LLVMBasicBlockRef) IlBlocks;

/* One lane of a register. Each function that needs it has an alloca for it. */
typedef struct {
    IlBlocks writers;
    IlBlocks readers;   /* The blocks that read it before they write it. */
    LLVMValueRef value; /* What it holds, as long as `block` is the current one. */
    LLVMBasicBlockRef block;
} IlVariable;

typedef VECTOR(IlVariable *) IlVariables;
typedef struct IlFunction IlFunction;

typedef struct {
    IlFunction *caller;
    LLVMBasicBlockRef block; /* Holds only the call, and that only once the callee has its type. */
} IlCall;

/* The kernel, or its copy of a `func`. */
struct IlFunction {
    const IlRoutine *routine; /* Null for the kernel. */
    LLVMValueRef ir;
    LLVMBasicBlockRef last; /* Where it returns. */
    PointerMap allocas;     /* By IlVariable. */
    VECTOR(IlCall) calls;   /* Of it. */
    IlVariables inputs, outputs;
    const IlVariable *may_write; /* For liveness.c. */
};

/* One expansion of a macro, which has registers of its own. Number 0 is for all other code. */
typedef struct {
    uint32_t number;
    LLVMBasicBlockRef start;
} IlFrame;

typedef struct {
    IlProgram *program;
    Arena *arena;
    const IlBuilder *b;
    const IlKernel *kernel; /* Null for a CAL program. */
    LLVMValueRef function;  /* The kernel's. */
    LLVMValueRef position;  /* A shader's input. */
    uint32_t group_size[3]; /* Zeros unless it is fixed. */
    IlPosition group_size_at;
    PointerMap resource_map;
    VECTOR(IlResource *) resources;

    VECTOR(IlFunction *) functions; /* The kernel is the first. */
    PointerMap function_of;         /* By IlRoutine. */
    IlFunction *current;
    PointerMap registers;
    IlVariables variables; /* But for those of macros. */
    IlFrame frame;
    uint32_t frame_count;
    VECTOR(struct IlBlock) blocks;
    IlTargets targets;
    LLVMBasicBlockRef exit; /* Where `discard` goes. */
} IlTranslator;

/* kernel.c. `kernel` is null for a CAL program. */
void il_translate_kernel(IlProgram *program, const IlBuilder *builder, const IlKernel *kernel);

/* declarations.c */
void il_gather_declarations(IlTranslator *t, IlRoutine *routine);
/* Finds the resource, or else adds it. */
IlResource *il_add_resource(IlTranslator *t, IlMemory memory, uint32_t id, IlPosition at);
/* Fails unless it is declared and bound. */
IlResource *il_resource(IlTranslator *t, IlMemory memory, uint32_t id, IlPosition at);
const char *il_resource_name(const IlTranslator *t, IlMemory memory, uint32_t id);

/* signature.c. Creates the function, with clang's metadata, and starts its code. */
void il_begin_kernel(IlTranslator *t, const IlKernel *kernel);

/* cal_abi.c and opencl_abi.c. Each begins the kernel and binds its resources. */
void il_bind_cal_program(IlTranslator *t);
void il_write_pixel_outputs(IlTranslator *t);
void il_bind_opencl_kernel(IlTranslator *t);

/* pixel_shader.c. Where a kernel cannot write images, a CAL pixel program is a real shader. */
bool il_makes_shader(const IlTranslator *t);
void il_bind_shader(IlTranslator *t);
void il_export_outputs(IlTranslator *t);
LLVMValueRef il_sample_in_shader(IlTranslator *t, const IlResource *image, LLVMValueRef sampler,
                                 bool is_normalized, LLVMValueRef coordinates);
_Noreturn void il_refuse_in_shader(const IlTranslator *t, IlPosition at, const char *what);

/* variables.c. Lanes are 32-bit integers or floats, whichever they were made as. */
LLVMValueRef il_alloca_of(IlTranslator *t, IlFunction *function, IlVariable *variable);
LLVMValueRef il_read_variable(IlTranslator *t, IlRegister kind, uint32_t number, unsigned lane);
void il_write_variable(IlTranslator *t, IlRegister kind, uint32_t number, unsigned lane,
                       LLVMValueRef value);

/* liveness.c. Gives each function its inputs and outputs. The kernel's inputs are the variables
 * that may be read unwritten. */
void il_find_passed_variables(IlTranslator *t);

/* registers.c. An operand, and what has been read of it so far. */
typedef struct {
    const IlOperand *operand;
    char type; /* Its letter in IlInstruction.operands. */
    LLVMValueRef vector, lanes[IL_LANES];
} IlSource;

IlSource il_source(const IlStatement *statement, unsigned operand);
/* After the swizzle and the modifiers. */
LLVMValueRef il_read_lane(IlTranslator *t, IlSource *source, unsigned lane);
LLVMValueRef il_read_int(IlTranslator *t, IlSource *source, unsigned lane);
/* Lanes x and y as one double or long. */
LLVMValueRef il_read_wide(IlTranslator *t, IlSource *source);
/* The lanes of a destination that take the result. */
unsigned il_result_lanes(const IlOperand *destination);
/* `results` is needed for those lanes only. */
void il_write(IlTranslator *t, const IlOperand *destination, const LLVMValueRef *results);
/* Sets `values` to what the destination's lanes get, and returns those that it does not keep. */
unsigned il_apply_mask(const IlTranslator *t, const IlOperand *destination,
                       const LLVMValueRef *results, LLVMValueRef *values);
void il_write_all(IlTranslator *t, const IlOperand *destination, LLVMValueRef result);
LLVMValueRef il_flat_local_id(const IlTranslator *t);

/* expressions.c. `pointer` is what an atomic instruction addresses. */
LLVMValueRef il_evaluate(IlTranslator *t, const IlStatement *statement, LLVMValueRef pointer);
void il_translate_arithmetic(IlTranslator *t, const IlStatement *statement);

/* flow.c */
void il_translate_body(IlTranslator *t, const IlRoutine *routine);
LLVMBasicBlockRef il_new_block(const IlTranslator *t);
/* Moves on to `block`, which the current one falls into unless it has ended. */
void il_enter_block(const IlTranslator *t, LLVMBasicBlockRef block);

/* functions.c. The first and the last enclose the kernel's own code. */
void il_begin_functions(IlTranslator *t);
void il_call_function(IlTranslator *t, const IlRoutine *routine);
void il_finish_functions(IlTranslator *t);

/* memory.c */
void il_store_lanes(IlTranslator *t, LLVMValueRef pointer, unsigned align, unsigned lanes,
                    const LLVMValueRef *values, bool is_volatile);

void il_translate_access(IlTranslator *t, const IlStatement *statement);
void il_translate_fence(IlTranslator *t, const IlStatement *statement);

/* images.c */
void il_translate_image_access(IlTranslator *t, const IlStatement *statement);
void il_write_texel(IlTranslator *t, const IlResource *image, const LLVMValueRef *coordinates,
                    const LLVMValueRef *texel);
/* An array's layers come after its last dimension. Null for an axis that the image lacks. */
LLVMValueRef il_image_size(IlTranslator *t, const IlResource *image, unsigned axis);
LLVMValueRef il_image_query(IlTranslator *t, const IlResource *image, const char *name);
LLVMValueRef il_constant_sampler(const IlTranslator *t, uint32_t flags);
const char *il_image_type_name(AmdilImageType type);

#endif
