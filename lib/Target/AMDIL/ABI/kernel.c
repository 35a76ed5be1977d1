/* Describes a kernel: its arguments, its local variables and its strings for printf. */
#include "Target/AMDIL/ABI/kernel.h"
#include "Target/AMDIL/ABI/signature.h"
#include "Target/AMDIL/ABI/spaces.h"
#include "Target/AMDIL/IR/queries.h"

#include <string.h>

typedef struct {
    VECTOR(LLVMValueRef) locals;
    Kernel kernel;
    bool is_described;
} CachedKernel;

typedef struct KernelCache {
    PointerMap listings;
    PointerMap kernels; /* From a function to its CachedKernel. */
} KernelCache;

Stage stage_of(LLVMValueRef function) {
    switch (LLVMGetFunctionCallConv(function)) {
    case LLVMAMDGPUVSCallConv: return STAGE_VERTEX;
    case LLVMAMDGPUPSCallConv: return STAGE_PIXEL;
    case LLVMAMDGPUGSCallConv: return STAGE_GEOMETRY;
    case LLVMAMDGPUCSCallConv: return STAGE_COMPUTE;
    default: return STAGE_KERNEL;
    }
}

bool has_entry_convention(LLVMValueRef function) {
    uint32_t convention = LLVMGetFunctionCallConv(function);
    return convention == LLVMAMDGPUKERNELCallConv || convention == LLVMSPIRKERNELCallConv ||
           stage_of(function) != STAGE_KERNEL;
}

PointerMap listed_kernels(Arena *arena, LLVMModuleRef module) {
    PointerMap listings = {0};
    LLVMMetadataRef node;
    for (uint32_t i = 0; (node = ir_named_node(module, "opencl.kernels", i)); i++)
        if (ir_node_value(node, 0))
            map_set(arena, &listings, ir_node_value(node, 0), node);
    return listings;
}

static CachedKernel *cached_kernel(Module *module, LLVMValueRef function) {
    CachedKernel *cached = map_find(&module->kernels->kernels, function);
    if (!cached) {
        cached = ARENA_NEW(&module->arena, CachedKernel, 1);
        map_set(&module->arena, &module->kernels->kernels, function, cached);
    }
    return cached;
}

/* Gives a local variable to each function that uses it, directly or through constants. */
static void share_out_local(Function *function, LLVMValueRef variable) {
    Module *module = function->module;
    PointerMap seen = {0};
    VECTOR(LLVMValueRef) work = {0};
    VECTOR_PUSH(&function->arena, work, variable);
    while (work.count) {
        for (LLVMUseRef use = LLVMGetFirstUse(work.items[--work.count]); use;
             use = LLVMGetNextUse(use)) {
            LLVMValueRef user = LLVMGetUser(use);
            if (LLVMIsAInstruction(user))
                user = LLVMGetBasicBlockParent(LLVMGetInstructionParent(user));
            if (map_find(&seen, user))
                continue;
            map_set(&function->arena, &seen, user, user);
            if (LLVMIsAFunction(user)) {
                CachedKernel *cached = cached_kernel(module, user);
                VECTOR_PUSH(&module->arena, cached->locals, variable);
            } else {
                VECTOR_PUSH(&function->arena, work, user);
            }
        }
    }
}

static void start_cache(Function *function) {
    Module *module = function->module;
    module->kernels = ARENA_NEW(&module->arena, KernelCache, 1);
    module->kernels->listings = listed_kernels(&module->arena, module->ir);
    for (LLVMValueRef global = LLVMGetFirstGlobal(module->ir); global;
         global = LLVMGetNextGlobal(global))
        if (space_of(global) == SPACE_LOCAL)
            share_out_local(function, global);
}

static bool is_local_pointer(LLVMValueRef value) {
    return kind_of(value) == LLVMPointerTypeKind && space_of(value) == SPACE_LOCAL;
}

static bool is_null_or_its_cast(LLVMValueRef value) {
    bool is_cast = LLVMIsAConstantExpr(value) && LLVMGetConstOpcode(value) == LLVMAddrSpaceCast;
    return LLVMIsAConstantPointerNull(is_cast ? LLVMGetOperand(value, 0) : value);
}

/* SPIR's local null is zero, so nothing may lie there in a kernel that names or loads one. */
static bool may_meet_null_at_zero(LLVMValueRef kernel) {
    if (LLVMGetFunctionCallConv(kernel) != LLVMSPIRKERNELCallConv)
        return false;
    FOR_EACH_INSTRUCTION(instruction, kernel) {
        if (LLVMIsALoadInst(instruction) && is_local_pointer(instruction))
            return true;
        for (int i = 0; i < LLVMGetNumOperands(instruction); i++) {
            LLVMValueRef operand = LLVMGetOperand(instruction, i);
            if (is_null_or_its_cast(operand) && is_local_pointer(operand))
                return true;
        }
    }
    return false;
}

/* SPIR 1.2 writes zeroinitializer for a local variable, which still starts undefined. */
static bool has_initial_value(LLVMValueRef local) {
    LLVMValueRef initializer = LLVMGetInitializer(local);
    return initializer && !LLVMIsUndef(initializer) &&
           !(LLVMIsNull(initializer) && is_spir(LLVMGetGlobalParent(local)));
}

/* Local arguments follow the variables, so the total keeps their alignment. */
static void lay_out_locals(Function *function, CachedKernel *cached) {
    Arena *arena = &function->module->arena;
    Kernel *kernel = &cached->kernel;
    /* A generic null is zero too. */
    uint64_t bytes =
        may_meet_null_at_zero(function->ir) || kernel->generic_sources & 1U << SPACE_LOCAL;
    for (uint32_t i = 0; i < cached->locals.count; i++) {
        LLVMValueRef ir = cached->locals.items[i];
        if (has_initial_value(ir))
            fail_at_ir(function, NULL, "the local variable '%s' has an initializer", name_of(ir));
        Variable *variable = ARENA_NEW(arena, Variable, 1);
        uint32_t size = size_in_memory(function, NULL, LLVMGlobalGetValueType(ir));
        bytes =
            round_up(bytes, larger(4, LLVMPreferredAlignmentOfGlobal(data_layout(function), ir)));
        *variable = (Variable){ir, name_of(ir), bytes, size};
        map_set(arena, &kernel->locals, ir, variable);
        bytes += larger(size, 1);
    }
    bytes = round_up(bytes, 4);
    for (uint32_t i = 0; i < kernel->abi.arg_count; i++)
        if (kernel->abi.args[i].kind == AMDIL_ARG_LOCAL)
            bytes = round_up(bytes, kernel->abi.args[i].alignment);
    if (bytes > function->chip->lds_bytes)
        fail_at_ir(function, NULL, "the kernel needs %llu bytes of local memory; %s has %u",
                   (unsigned long long)bytes, function->chip->name, function->chip->lds_bytes);
    kernel->abi.local_bytes = bytes;
}

typedef VECTOR(const char *) Strings;

static bool add_string(Function *function, Kernel *kernel, Strings *strings, LLVMValueRef pointer) {
    Arena *arena = &function->module->arena;
    size_t length;
    const char *text = ir_constant_string(pointer, &length);
    if (text && !map_find(&kernel->string_indices, pointer)) {
        map_set(arena, &kernel->string_indices, pointer,
                arena_copy(arena, &strings->count, sizeof strings->count));
        VECTOR_PUSH(arena, *strings, arena_string(arena, text, length));
    }
    return text;
}

/* A constant pointer that is only known at run time may be any string among the tables. */
static void collect_printf_strings(Function *function, Kernel *kernel) {
    Strings strings = {0};
    LLVMMetadataRef given = ir_attached_node(function->ir, "amdil.printf_strings");
    for (uint32_t i = 0; i < ir_node_size(given); i++) {
        size_t length;
        const char *text = ir_node_string(given, i, &length);
        Arena *arena = &function->module->arena;
        VECTOR_PUSH(arena, strings, length ? arena_string(arena, text, length) : "");
    }
    bool has_unknown_string = false;
    FOR_EACH_INSTRUCTION(call, function->ir) {
        uint32_t count = calls_printf(call) ? LLVMGetNumArgOperands(call) : 0;
        for (uint32_t i = 0; i < count; i++) {
            LLVMValueRef operand = LLVMGetOperand(call, i);
            if (kind_of(operand) == LLVMPointerTypeKind &&
                !add_string(function, kernel, &strings, operand))
                has_unknown_string |= space_of(operand) == SPACE_CONSTANT;
        }
    }
    const ModuleLayout *layout = has_unknown_string ? module_layout(function) : NULL;
    for (uint32_t i = 0; layout && i < layout->table_count; i++)
        add_string(function, kernel, &strings, layout->tables[i].ir);
    kernel->abi.printf_strings = strings.items;
    kernel->abi.printf_string_count = strings.count;
}

const Kernel *describe_kernel(Function *function) {
    Module *module = function->module;
    if (!module->kernels)
        start_cache(function);
    CachedKernel *cached = cached_kernel(module, function->ir);
    Kernel *kernel = &cached->kernel;
    if (cached->is_described)
        return kernel;

    kernel->stage = stage_of(function->ir);
    kernel->abi.name = name_of(function->ir);
    kernel->abi.attributes = "";
    kernel->abi.max_group_size = AMDIL_MAX_GROUP_SIZE;
    kernel->abi.grid_offset = AMDIL_CB_ARGUMENTS;
    if (!*kernel->abi.name)
        fail_at_ir(function, NULL, "a kernel or shader must have a name");
    if (kernel->stage == STAGE_KERNEL)
        describe_signature(function, map_find(&module->kernels->listings, function->ir), kernel);
    kernel->generic_sources = generic_sources(function->ir);
    lay_out_locals(function, cached);
    if (LLVMGetNamedFunction(module->ir, "printf") ||
        LLVMGetNamedFunction(module->ir, "__amdil_printf_buffer"))
        collect_printf_strings(function, kernel);
    cached->is_described = true;
    return kernel;
}

AmdilKernel finished_kernel(Function *function) {
    Arena *arena = &function->module->arena;
    const FunctionInfo *info = function->info;
    AmdilKernel abi = describe_kernel(function)->abi;
    AmdilArg *args = ARENA_NEW(arena, AmdilArg, abi.arg_count);
    for (uint32_t i = 0; i < abi.arg_count; i++) {
        args[i] = abi.args[i];
        if (args[i].access != AMDIL_ACCESS_READ)
            continue;
        if (has_bit(info->read_at_int_depth, args[i].resource_id))
            args[i].flags |= AMDIL_ARG_READ_AT_INT_DEPTH;
        if (has_bit(info->read_at_float_depth, args[i].resource_id))
            args[i].flags |= AMDIL_ARG_READ_AT_FLOAT_DEPTH;
    }
    abi.args = args;
    abi.constant_samplers =
        arena_copy(arena, info->constant_samplers, sizeof info->constant_samplers);
    abi.constant_sampler_count = info->constant_sampler_count;
    abi.local_bytes = info->local_bytes;
    abi.scratch_bytes = info->scratch_bytes;
    abi.needs = info->needs;
    return abi;
}
