/* What the IR says about a module's kernels and constant tables. It is worked out on first use and
 * cached in the Module, so any pass can ask for it, also when it runs alone. */
#ifndef AMDIL_ABI_KERNEL_H
#define AMDIL_ABI_KERNEL_H

#include "Support/pointer_map.h"
#include "Target/AMDIL/MIR/function.h"

typedef enum { STAGE_KERNEL, STAGE_VERTEX, STAGE_PIXEL, STAGE_GEOMETRY, STAGE_COMPUTE } Stage;

/* A global variable and its place in local memory or in the constant data. */
typedef struct {
    LLVMValueRef ir;
    const char *name;
    uint32_t address, size;
} Variable;

typedef struct {
    Stage stage;
    /* A shader has a name and no arguments. What passes find out is in FunctionInfo, not here. */
    AmdilKernel abi;
    uint32_t sampler_arg_count;
    uint32_t generic_sources;  /* See spaces.h. */
    PointerMap locals;         /* The Variable of each local variable; they take abi.local_bytes. */
    PointerMap string_indices; /* From a pointer that printf may be given, to a uint32_t. */
} Kernel;

/* The emitter places `data` at offset 0 of .text. */
typedef struct ModuleLayout {
    const uint8_t *data;
    uint32_t size;
    const Variable *tables; /* In order of address. */
    uint32_t table_count;
    PointerMap table_of; /* From a global variable to its Variable. */
    bool holds_pointers; /* Some table holds the address of a table. */
} ModuleLayout;

/* A constant pointer that cannot be traced says in its top bits what it points into. */
#define TAG_TEXT 0x80000000U
#define TAG_ARGUMENTS 0xc0000000U

Stage stage_of(LLVMValueRef function);
bool has_entry_convention(LLVMValueRef function);
/* From each function in !opencl.kernels to its node. */
PointerMap listed_kernels(Arena *arena, LLVMModuleRef module);

/* After amdil-prepare, every function with a body is a kernel or a shader. Both of these fail
 * `function` on what the ABI cannot express. */
const Kernel *describe_kernel(Function *function);
const ModuleLayout *module_layout(Function *function);

/* Before Evergreen no compute stage is documented, so a kernel runs as a vertex shader. */
static inline bool computes_as_vertex_shader(Function *function) {
    return function->chip->family < AMDIL_FAMILY_EVERGREEN &&
           describe_kernel(function)->stage == STAGE_KERNEL;
}

/* The description with all that FunctionInfo adds, in the module's arena. Its max_group_size is
 * the most that the attributes allow; the caller lowers it to what the GPRs allow. */
AmdilKernel finished_kernel(Function *function);

#endif
