/* amdil-prepare: leaves a module whose only bodies are kernels and shaders, with no call of a
 * defined function, no access through SPIR's generic space, and reducible control flow. LLVM's
 * passes cost more than selecting a small function does, so each runs only on a function that is
 * seen to need it. */
#include "Target/AMDIL/ABI/attributes.h"
#include "Target/AMDIL/ABI/il_functions.h"
#include "Target/AMDIL/ABI/kernel.h"
#include "Target/AMDIL/ABI/spaces.h"
#include "Target/AMDIL/IR/Bridge/cycles.h"
#include "Target/AMDIL/IR/queries.h"
#include "Target/AMDIL/Prepare/Calls/by_value.h"
#include "Target/AMDIL/Prepare/Calls/inline.h"
#include "Target/AMDIL/Prepare/Calls/share.h"
#include "Target/AMDIL/Prepare/generic_pointers.h"
#include "Target/AMDIL/Prepare/lift_allocas.h"
#include "Target/AMDIL/Prepare/share_allocas.h"
#include "Target/AMDIL/passes.h"

#include <string.h>

/* Promoting one alloca can free the alloca whose address it held. */
enum { SROA_ROUNDS = 4 };
/* Copies of one function often compute the same, as for the sine and cosine of one angle. */
enum { REPEATS_WORTH_CSE = 100 };

/* A byval argument may be written, but constant buffer 0 cannot be. */
static bool copy_byval_arguments(Function *function) {
    bool copied = false;
    for (LLVMValueRef arg = LLVMGetFirstParam(function->ir); arg; arg = LLVMGetNextParam(arg)) {
        IrParameter parameter = ir_parameter(arg);
        if (!parameter.is_byval || !LLVMGetFirstUse(arg))
            continue;
        LLVMContextRef context = LLVMGetModuleContext(function->module->ir);
        LLVMValueRef size = LLVMConstInt(LLVMInt32TypeInContext(context),
                                         size_in_memory(function, NULL, parameter.pointee), false);
        LLVMBuilderRef builder =
            builder_before(LLVMGetFirstInstruction(LLVMGetEntryBasicBlock(function->ir)));
        LLVMValueRef copy = LLVMBuildAlloca(builder, parameter.pointee, "");
        uint32_t alignment = LLVMABIAlignmentOfType(data_layout(function), parameter.pointee);
        LLVMSetAlignment(copy, larger(alignment, parameter.alignment));
        LLVMReplaceAllUsesWith(arg, LLVMBuildPointerCast(builder, copy, LLVMTypeOf(arg), ""));
        LLVMBuildMemCpy(builder, copy, alignment, arg, alignment, size);
        LLVMDisposeBuilder(builder);
        copied = true;
    }
    return copied;
}

/* Whether all that uses the pointer is accesses at constant offsets, looking `depth` GEPs deep. */
static bool is_accessed_in_place(LLVMValueRef pointer, uint32_t depth) {
    for (LLVMUseRef use = LLVMGetFirstUse(pointer); use; use = LLVMGetNextUse(use)) {
        LLVMValueRef user = LLVMGetUser(use);
        switch (LLVMGetInstructionOpcode(user)) {
        case LLVMLoad:
        case LLVMStore:
            if (LLVMGetVolatile(user) ||
                (LLVMIsAStoreInst(user) && LLVMGetOperand(user, 0) == pointer))
                return false;
            break;
        case LLVMCall:
            if (!LLVMIsAIntrinsicInst(user))
                return false;
            break;
        case LLVMGetElementPtr:
            for (int i = 1; i < LLVMGetNumOperands(user); i++)
                if (!LLVMIsConstant(LLVMGetOperand(user, i)))
                    return false;
            __attribute__((fallthrough));
        case LLVMBitCast:
        case LLVMAddrSpaceCast:
            if (!depth || !is_accessed_in_place(user, depth - 1))
                return false;
            break;
        default: return false;
        }
    }
    return true;
}

static bool has_promotable_alloca(LLVMValueRef function) {
    enum { GEP_DEPTH = 8 };
    for (LLVMValueRef instruction = LLVMGetFirstInstruction(LLVMGetEntryBasicBlock(function));
         instruction; instruction = LLVMGetNextInstruction(instruction))
        if (LLVMIsAAllocaInst(instruction) && is_accessed_in_place(instruction, GEP_DEPTH))
            return true;
    return false;
}

/* fix-irreducible aborts on anything but branches. */
static void check_terminators(Function *function) {
    for (LLVMBasicBlockRef block = LLVMGetFirstBasicBlock(function->ir); block;
         block = LLVMGetNextBasicBlock(block)) {
        LLVMValueRef terminator = LLVMGetBasicBlockTerminator(block);
        switch (LLVMGetInstructionOpcode(terminator)) {
        case LLVMBr:
        case LLVMSwitch:
        case LLVMRet:
        case LLVMUnreachable: break;
        case LLVMIndirectBr:
        case LLVMCallBr: fail_at_ir(function, terminator, "indirect branches are not supported");
        default: fail_at_ir(function, terminator, "exceptions are not supported");
        }
    }
}

static void promote_variables(Function *function, bool has_new_alloca) {
    LLVMValueRef repeated_alloca = lift_allocas(&function->arena, function->ir);
    for (uint32_t round = 0; round < SROA_ROUNDS; round++) {
        if (!has_new_alloca && !has_promotable_alloca(function->ir))
            break;
        run_llvm_passes(function, "sroa");
        has_new_alloca = false;
        if (repeated_alloca)
            repeated_alloca = lift_allocas(&function->arena, function->ir);
    }
}

static void expose_values(Function *function, const Routine *routine, bool has_masked_accesses) {
    function->ir = routine->ir;
    check_terminators(function);
    check_spir_has_triple(function);
    if (has_masked_accesses)
        run_llvm_passes(function, "scalarize-masked-mem-intrin");
    promote_variables(function, routine->is_entry && copy_byval_arguments(function));
}

static void simplify(Function *function, const Routine *routine) {
    function->ir = routine->ir;
    if (routine->repeated >= REPEATS_WORTH_CSE)
        run_llvm_passes(function, "early-cse");
    if (LLVMCountBasicBlocks(function->ir) <= 2 || ir_is_reducible(function->ir))
        return;
    /* LLVM 22's fix-irreducible drops a phi's source where one entry of a cycle branches to
     * another, so those entries are left without phis. */
    run_llvm_passes(function, "unreachableblockelim,lower-switch");
    ir_demote_phis_of_irreducible_cycles(function->ir);
    run_llvm_passes(function, "fix-irreducible,mem2reg");
}

/* Adds to `helpers` the functions that it makes. */
static void prepare_entries(Function *function, IrValues entries, IrValues *helpers,
                            bool has_masked_accesses) {
    Routines routines = inline_calls(function, entries);
    FOR_EACH_ITEM(routine, routines)
        expose_values(function, *routine, has_masked_accesses);
    trace_generic_pointers(function, routines);
    bool shares = routines.count > entries.count;
    Routines with_copies =
        shares ? pass_variables_by_value(function, routines, helpers) : (Routines){0};
    FOR_EACH_ITEM(routine, with_copies) {
        function->ir = (*routine)->ir;
        promote_variables(function, true);
    }
    FOR_EACH_ITEM(routine, routines)
        simplify(function, *routine);
    if (shares)
        share_functions(function, entries);
    FOR_EACH_ITEM(entry, entries) {
        function->ir = *entry;
        if (il_function_count(*entry))
            continue;
        /* A variable that was handed to shared functions may now be accessed in place. */
        if (shares)
            promote_variables(function, false);
        share_allocas(function);
    }
}

static bool is_external(LLVMValueRef function) {
    return LLVMGetLinkage(function) == LLVMExternalLinkage;
}

/* Hand-written IR may mark nothing as a kernel, as LLVM's R600 target takes any function for one.
 */
static void promote_helpers(Function *function, IrValues *entries, IrValues *helpers) {
    IrValues rest = {0};
    FOR_EACH_ITEM(ir, *helpers) {
        LLVMTypeRef result = LLVMGetReturnType(LLVMGlobalGetValueType(*ir));
        bool is_entry = is_external(*ir) && !LLVMGetFirstUse(*ir) &&
                        LLVMGetTypeKind(result) == LLVMVoidTypeKind;
        VECTOR_PUSH(&function->arena, *(is_entry ? entries : &rest), *ir);
    }
    *helpers = rest;
    FOR_EACH_ITEM(ir, rest) {
        function->ir = *ir;
        if (!entries->count && is_external(*ir))
            fail_at_ir(function, NULL,
                       "the module has no kernel or shader, and this cannot be one, as it is "
                       "called or returns a value");
    }
}

void run_prepare(Function *function) {
    LLVMModuleRef module = function->module->ir;
    Arena *arena = &function->arena;
    if (!has_known_triple(module))
        fail_at_ir(function, NULL, "the module is for '%s', not for " KNOWN_TRIPLES,
                   LLVMGetTarget(module));
    set_target_attributes(module);
    PointerMap listed = listed_kernels(arena, module);
    IrValues entries = {0}, helpers = {0};
    bool has_masked_accesses = false;
    for (LLVMValueRef ir = LLVMGetFirstFunction(module); ir; ir = LLVMGetNextFunction(ir)) {
        if (LLVMIsDeclaration(ir))
            has_masked_accesses |=
                strncmp(name_of(ir), "llvm.masked.", strlen("llvm.masked.")) == 0;
        else if (has_entry_convention(ir) || map_find(&listed, ir))
            VECTOR_PUSH(arena, entries, ir);
        else
            VECTOR_PUSH(arena, helpers, ir);
    }

    if (!entries.count && !ir_named_node(module, "opencl.ocl.version", 0))
        promote_helpers(function, &entries, &helpers);

    prepare_entries(function, entries, &helpers, has_masked_accesses);
    /* One whose address is taken stays as a declaration, which selection refuses. */
    FOR_EACH_ITEM(helper, helpers)
        ir_delete_body(*helper);
    FOR_EACH_ITEM(helper, helpers)
        if (!LLVMGetFirstUse(*helper))
            LLVMDeleteFunction(*helper);
}
