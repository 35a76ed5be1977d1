/* What a pass is given: one function, its module, and memory that lasts for the pass. */
#ifndef AMDIL_MIR_FUNCTION_H
#define AMDIL_MIR_FUNCTION_H

#include "Support/arena.h"
#include "Support/pointer_map.h"
#include "Target/AMDIL/MIR/Bridge/mir.h"
#include "Target/AMDIL/MIR/function_info.h"
#include "amdil/instructions.h"

typedef struct Module {
    LLVMModuleRef ir;
    struct LLVMOpaqueTargetMachine *machine;
    const AmdilChip *chip;
    bool prints_il;
    bool shows_encoding, uses_amd_syntax; /* In assembly. */
    bool verifies;      /* With AMDIL_VERIFY or -verify-machineinstrs, passes check their work. */
    bool sees_parts;    /* A kernel reads what differs between the parts of a launch. */
    bool shares_all;    /* With AMDIL_SHARE_ALL, for tests, no call that can stay is inlined. */
    bool inlines_large; /* With AMDIL_INLINE_LARGE, no kernel shares unasked within the limit. */
    bool failed;
    Arena arena; /* Lasts until the module is finished. */
    Arena spare; /* Lent to each pass in turn. */
    /* Null at first. These three only cache what the IR says, so a pass can run alone. */
    struct ModuleLayout *layout;
    struct KernelCache *kernels;
    PointerMap struct_sizes;
    struct Checkpoint *checkpoint; /* Null, or of the latest kernel that may need one. */
    struct Output *output;         /* What the last pass has gathered so far. */
    struct IlOutput *il;           /* Likewise for AMD IL. */
    const void *result;            /* The finished file. */
    size_t result_size;
} Module;

typedef struct Function {
    MirFunction *mir; /* Null in a pass over the module's IR. */
    LLVMValueRef ir;
    FunctionInfo *info;
    Module *module;
    const AmdilChip *chip;
    bool prints_il;
    Arena arena; /* Emptied after the pass. */
} Function;

/* Why a pass jumped out, as longjmp passes it. The first is the arena's own number. */
enum { PASS_OUT_OF_MEMORY = 1, PASS_REPORTED_ERROR };

/* These report an error that names the function, and leave the pass. No later pass runs on the
 * function, and no output is written. `at` may be null. */
__attribute__((noreturn, format(printf, 3, 4))) void fail(Function *function, MirInstr *at,
                                                          const char *format, ...);
__attribute__((noreturn, format(printf, 3, 4))) void fail_at_ir(Function *function, LLVMValueRef at,
                                                                const char *format, ...);

#define FOR_EACH_BLOCK(block, function)                                                            \
    for (MirBlock *block = mir_first_block((function)->mir); block; (block) = mir_next_block(block))

/* The body may erase `instr` and add instructions around it, which are not visited. */
#define FOR_EACH_INSTR(instr, block)                                                               \
    for (MirInstr *instr = mir_first(block), *instr##_next;                                        \
         (instr) && (instr##_next = mir_next(instr), true); (instr) = instr##_next)

static inline Operand new_value(Function *function) {
    return value_operand(mir_new_value(function->mir));
}

static inline Operand block_operand(MirBlock *block) {
    return (Operand){mir_block_number(block), OPERAND_BLOCK, false, false};
}

#endif
