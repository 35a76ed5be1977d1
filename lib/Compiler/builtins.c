/* Links the functions of the embedded built-in library that a module calls, and no others.
 *
 * A call is matched by signature (Builtins/signature.h). If the library has the function only for
 * scalars, a call on vectors becomes one call for each element. */
#include "Builtins/archive.h"
#include "Builtins/signature.h"
#include "Compiler/compilation.h"
#include "Modules/ir.h"
#include "Support/embed.h"
#include "Target/AMDIL/ABI/attributes.h"
#include "Target/AMDIL/ABI/spaces.h"

#include <llvm-c/BitReader.h>
#include <llvm-c/DebugInfo.h>
#include <llvm-c/Linker.h>
#include <stdlib.h>

EMBED_FILE(amdil_builtin_archive, AMDIL_BUILTIN_ARCHIVE);

typedef struct {
    const ArchiveEntry *entry; /* Null if the library has nothing that fits. */
    bool is_per_element;
} Match;

typedef struct {
    LLVMValueRef call;
    Signature *signature;
    Match match;
} Call;

typedef VECTOR(Call) Calls;

static const char *key_of(const ArchiveEntry *entry) {
    return amdil_builtin_archive + entry->key_offset;
}

static int compare_key(const void *key, const void *entry) {
    return strcmp(key, key_of(entry));
}

static const ArchiveEntry *find_entry(const char *prefix, const Signature *signature) {
    const Archive *archive = (const Archive *)amdil_builtin_archive;
    SignatureKey key = signature_key(prefix, signature);
    return bsearch(key.text, archive->entries, archive->count, sizeof(ArchiveEntry), compare_key);
}

static Match find_match(const char *prefix, const Signature *signature) {
    const ArchiveEntry *entry = find_entry(prefix, signature);
    if (entry)
        return (Match){entry, false};
    Signature element = signature_of_element(signature);
    return (Match){find_entry(prefix, &element), true};
}

static bool allows_approximation(LLVMValueRef call) {
    return LLVMCanValueUseFastMathFlags(call) &&
           (LLVMGetFastMathFlags(call) & LLVMFastMathApproxFunc);
}

/* A generic pointer takes the overload for the memory that it was traced to. */
static Signature *signature_of_call(Compilation *compilation, LLVMModuleRef module,
                                    LLVMValueRef call, Signature *declared) {
    Signature *signature = declared;
    for (unsigned i = 0; i < declared->param_count && i < LLVMGetNumArgOperands(call); i++) {
        AddressSpace space = space_before_cast(module, LLVMGetOperand(call, i));
        if (space == SPACE_GENERIC || !declared->params[i].address_space)
            continue;
        signature = arena_copy(&compilation->arena, signature, sizeof *signature);
        signature->params[i].address_space = space;
    }
    return signature;
}

static Calls find_calls(Compilation *compilation, LLVMModuleRef module, LinkTime time) {
    Calls calls = {0};
    FOR_EACH_FUNCTION(function, module) {
        Signature parsed;
        if (!LLVMIsDeclaration(function) || !signature_parse(name_of(function), &parsed))
            continue;
        Signature *declared = arena_copy(&compilation->arena, &parsed, sizeof parsed);
        bool is_postponed = false;
        for (LLVMUseRef use = LLVMGetFirstUse(function); use; use = LLVMGetNextUse(use)) {
            LLVMValueRef call = LLVMGetUser(use);
            if (!is_call_of(call, function))
                continue;
            Signature *signature = signature_of_call(compilation, module, call, declared);
            Match strict = find_match("", signature);
            if (!strict.entry)
                continue;
            Match relaxed = find_match(RELAXED_PREFIX, signature);
            Match match = relaxed.entry && allows_approximation(call) ? relaxed : strict;
            if (is_correctly_rounded(call) && !allows_approximation(call))
                match = find_match(ROUNDED_PREFIX, &parsed);
            if (time == LINK_EARLY && match.entry->is_best_inlined_late)
                is_postponed = true;
            else
                VECTOR_PUSH(&compilation->arena, calls, (Call){call, signature, match});
        }
        if (is_postponed)
            declare_pure(function);
    }
    return calls;
}

static LLVMModuleRef open_entry(Compilation *compilation, const ArchiveEntry *entry) {
    LLVMMemoryBufferRef bitcode = LLVMCreateMemoryBufferWithMemoryRange(
        amdil_builtin_archive + entry->module_offset, entry->module_size, "", false);
    LLVMModuleRef module;
    if (LLVMGetBitcodeModuleInContext2(compilation->context, bitcode, &module))
        abandon(compilation, AMDIL_ERROR_INPUT);
    return module;
}

static void link_into(Compilation *compilation, LLVMModuleRef into, LLVMModuleRef module) {
    LLVMSetTarget(module, LLVMGetTarget(into));
    if (LLVMLinkModules2(into, module))
        abandon(compilation, AMDIL_ERROR_INPUT);
}

/* LLVM's linker walks the whole of its destination each time, so the functions are first gathered
 * in a module of their own. It takes a linkonce function only if the destination declares it. */
static LLVMModuleRef gather_functions(Compilation *compilation, Calls calls) {
    const Archive *archive = (const Archive *)amdil_builtin_archive;
    bool *is_needed = ARENA_NEW(&compilation->arena, bool, archive->count);
    for (uint32_t i = 0; i < calls.count; i++)
        is_needed[calls.items[i].match.entry - archive->entries] = true;

    LLVMModuleRef library = LLVMModuleCreateWithNameInContext("", compilation->context);
    LLVMSetTarget(library, "r600-unknown-unknown");
    for (uint32_t i = 0; i < archive->count;) {
        if (!is_needed[i]) {
            i++;
            continue;
        }
        uint32_t offset = archive->entries[i].module_offset;
        LLVMModuleRef overloads = open_entry(compilation, &archive->entries[i]);
        for (; i < archive->count && archive->entries[i].module_offset == offset; i++) {
            const char *key = key_of(&archive->entries[i]);
            if (is_needed[i])
                LLVMAddFunction(library, key,
                                LLVMGlobalGetValueType(LLVMGetNamedFunction(overloads, key)));
        }
        link_into(compilation, library, overloads);
    }
    return library;
}

static void answer_query(LLVMModuleRef library, const char *name, bool answer) {
    LLVMValueRef query = LLVMGetNamedFunction(library, name);
    for (LLVMUseRef use; query && (use = LLVMGetFirstUse(query));) {
        LLVMValueRef call = LLVMGetUser(use);
        LLVMReplaceAllUsesWith(call, LLVMConstInt(LLVMTypeOf(call), answer, false));
        LLVMInstructionEraseFromParent(call);
    }
}

static bool is_kind(LLVMTypeRef type, LLVMTypeKind kind) {
    return LLVMGetTypeKind(type) == kind;
}

static _Noreturn void refuse_type(Compilation *compilation, const Call *call) {
    refuse(compilation, AMDIL_ERROR_INPUT, "the built-in function %s is called with the wrong type",
           name_of(LLVMGetCalledValue(call->call)));
}

/* SPIR has its own address spaces, and its own type for events, whose values nothing reads. */
static LLVMValueRef adapt(Compilation *compilation, const Call *call, LLVMValueRef value,
                          LLVMTypeRef to) {
    LLVMTypeRef from = LLVMTypeOf(value);
    if (from == to)
        return value;
    if (is_kind(from, LLVMPointerTypeKind) && is_kind(to, LLVMPointerTypeKind))
        return LLVMBuildAddrSpaceCast(compilation->builder, value, to, "");
    if (is_kind(from, LLVMTargetExtTypeKind) || is_kind(to, LLVMTargetExtTypeKind))
        return LLVMGetUndef(to);
    refuse_type(compilation, call);
}

static LLVMValueRef lane_index(Compilation *compilation, unsigned lane) {
    return LLVMConstInt(LLVMInt32TypeInContext(compilation->context), lane, false);
}

static LLVMValueRef element_of_operand(Compilation *compilation, const Call *call, unsigned index,
                                       unsigned lane) {
    LLVMValueRef operand = LLVMGetOperand(call->call, index);
    LLVMTypeRef type = LLVMTypeOf(operand);
    const SignatureParam *param = &call->signature->params[index];
    if (is_kind(type, LLVMVectorTypeKind))
        return LLVMBuildExtractElement(compilation->builder, operand, lane_index(compilation, lane),
                                       "");
    if (!is_kind(type, LLVMPointerTypeKind))
        return operand;
    /* The second result of sincos, frexp and their like: doubles, floats or ints. */
    LLVMValueRef offset = lane_index(compilation, lane * (param->element == 'd' ? 8 : 4));
    return LLVMBuildInBoundsGEP2(compilation->builder, LLVMInt8TypeInContext(compilation->context),
                                 operand, &offset, 1, "");
}

static LLVMValueRef build_call(Compilation *compilation, const Call *call, LLVMValueRef callee,
                               unsigned lane, LLVMTypeRef result_type) {
    LLVMValueRef operands[SIGNATURE_MAX_PARAMS];
    unsigned count = LLVMCountParams(callee);
    if (count != LLVMGetNumArgOperands(call->call))
        refuse_type(compilation, call);
    for (unsigned i = 0; i < count; i++) {
        LLVMValueRef operand = call->match.is_per_element
                                   ? element_of_operand(compilation, call, i, lane)
                                   : LLVMGetOperand(call->call, i);
        operands[i] = adapt(compilation, call, operand, LLVMTypeOf(LLVMGetParam(callee, i)));
    }
    LLVMValueRef result = LLVMBuildCall2(compilation->builder, LLVMGlobalGetValueType(callee),
                                         callee, operands, count, "");
    return adapt(compilation, call, result, result_type);
}

static LLVMValueRef build_call_per_element(Compilation *compilation, const Call *call,
                                           LLVMValueRef callee) {
    LLVMTypeRef type = LLVMTypeOf(call->call);
    if (!is_kind(type, LLVMVectorTypeKind))
        refuse_type(compilation, call);
    LLVMValueRef vector = LLVMGetPoison(type);
    for (unsigned lane = 0; lane < LLVMGetVectorSize(type); lane++) {
        LLVMValueRef element =
            build_call(compilation, call, callee, lane, LLVMGetElementType(type));
        vector = LLVMBuildInsertElement(compilation->builder, vector, element,
                                        lane_index(compilation, lane), "");
    }
    return vector;
}

static void redirect(Compilation *compilation, const Call *call, LLVMValueRef callee) {
    LLVMPositionBuilderBefore(compilation->builder, call->call);
    LLVMSetCurrentDebugLocation2(compilation->builder, LLVMInstructionGetDebugLoc(call->call));
    LLVMReplaceAllUsesWith(call->call,
                           call->match.is_per_element
                               ? build_call_per_element(compilation, call, callee)
                               : build_call(compilation, call, callee, 0, LLVMTypeOf(call->call)));
    LLVMInstructionEraseFromParent(call->call);
}

bool link_builtins(Compilation *compilation, LLVMModuleRef module, LinkTime time) {
    Calls calls = find_calls(compilation, module, time);
    if (calls.count == 0)
        return false;
    LLVMModuleRef library = gather_functions(compilation, calls);
    answer_query(library, QUERY_HAS_INT24, compilation->chip->family == AMDIL_FAMILY_CAYMAN);
    for (const Call *call = calls.items; call < calls.items + calls.count; call++) {
        const char *key = key_of(call->match.entry);
        LLVMTypeRef type = LLVMGlobalGetValueType(LLVMGetNamedFunction(library, key));
        redirect(compilation, call, LLVMGetOrInsertFunction(module, key, strlen(key), type));
    }
    link_into(compilation, module, library);
    return true;
}
