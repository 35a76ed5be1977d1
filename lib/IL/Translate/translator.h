/* What the files that turn one kernel of a parsed program into LLVM IR share. Macros are
 * expanded as they are met. So are calls, unless there are too many: see functions.c. */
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

typedef struct {
    IlProgram *program;
    Arena *arena;
    const IlBuilder *b;
    const IlKernel *kernel; /* Null for a CAL program. */
    LLVMValueRef function;
    uint32_t group_size[3]; /* Zeros unless it is fixed. */
    IlPosition group_size_at;
    PointerMap resource_map;
    VECTOR(IlResource *) resources;

    PointerMap registers;
    /* If functions are kept: the array that holds every register, and how many words that is. */
    LLVMValueRef register_file;
    uint32_t register_words;
    PointerMap functions;        /* From an IlRoutine to its LLVM function. */
    uint32_t frame, frame_count; /* Each expansion of a macro has registers of its own. */
    /* A scope is a run of statements that is entered only at its top. */
    uint32_t scope;
    VECTOR(bool) scope_is_open;
    VECTOR(struct IlBlock) blocks;
    IlTargets targets;
    LLVMBasicBlockRef exit; /* Skips a pixel shader's outputs. */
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
static inline bool il_makes_shader(const IlTranslator *t) {
    return !t->kernel && t->program->is_pixel_shader && !t->program->writes_images;
}
void il_bind_shader(IlTranslator *t);
void il_export_outputs(IlTranslator *t);
LLVMValueRef il_sample_in_shader(IlTranslator *t, const IlResource *image, LLVMValueRef sampler,
                                 bool is_normalized, LLVMValueRef coordinates);
_Noreturn void il_refuse_in_shader(const IlTranslator *t, IlPosition at, const char *what);

/* registers.c. Lanes are 32-bit integers or floats, whichever they were made as. */
LLVMValueRef il_read_variable(IlTranslator *t, IlRegister kind, uint32_t number, unsigned lane);
void il_write_variable(IlTranslator *t, IlRegister kind, uint32_t number, unsigned lane,
                       LLVMValueRef value);

/* An operand, and what has been read of it so far. */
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
void il_translate_call(IlTranslator *t, const IlRoutine *routine);
LLVMBasicBlockRef il_new_block(const IlTranslator *t);
/* Moves on to `block`, which the current one falls into unless it has ended. */
void il_enter_block(const IlTranslator *t, LLVMBasicBlockRef block);

/* functions.c. The first and last enclose the kernel's code, if functions are kept. */
void il_begin_register_file(IlTranslator *t);
void il_call_function(IlTranslator *t, const IlRoutine *routine);
void il_end_register_file(IlTranslator *t);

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
