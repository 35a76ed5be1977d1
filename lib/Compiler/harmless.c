/* Decides what may be compiled in the caller's process: a short source in a subset of OpenCL C that
 * has no way to ask for much in few words. Whatever is not listed here is isolated. */
#include "Compiler/harmless.h"
#include "Modules/ir.h"
#include "Support/pointer_map.h"
#include "Target/AMDIL/Costs/costs.h"

bool may_be_harmless(const Compilation *compilation) {
    const AmdilJob *job = compilation->job;
    return compilation->options.isolation != ISOLATE_ALWAYS && job->input_count == 1 &&
           job->inputs->language == AMDIL_LANGUAGE_OPENCL_C &&
           job->output != AMDIL_OUTPUT_R600_BITCODE && !is_near_memory_cap(HARMLESS_MIB);
}

/* As clang names them. Not enum: given an enumerator for a sampler, clang 22 can crash. */
static const char harmless_words[] =
    " numeric_constant char_constant string_literal eof"
    " void bool char short int long half float double signed unsigned true false"
    " struct union typedef __attribute"
    " const volatile restrict static inline extern sizeof vec_step"
    " if else switch case default for while do break continue return"
    " __kernel __global __local __constant __private __read_only __write_only"
    " image1d_t image1d_array_t image1d_buffer_t image2d_t image2d_array_t image3d_t"
    " annot_pragma_opencl_extension annot_pragma_fp_contract ";

static const char harmless_attributes[] =
    " reqd_work_group_size work_group_size_hint vec_type_hint always_inline packed ";

static bool is_among(const char *words, const char *word) {
    size_t length = strlen(word);
    for (const char *at = words; (at = strstr(at, word)); at += length)
        if (at[-1] == ' ' && at[length] == ' ')
            return true;
    return false;
}

/* A designator, an attribute, a statement inside an expression, or `a ?: b`. */
static bool begins_extension(char previous, char punctuator) {
    switch (punctuator) {
    case '[': return previous == '{' || previous == ',' || previous == '[';
    case '{': return previous == '(';
    case ':': return previous == '?';
    default: return false;
    }
}

static bool is_kind(const ClangToken *token, const char *kind) {
    return strcmp(token->kind, kind) == 0;
}

static bool has_harmless_attributes(RecentTokens *recent, const ClangToken *token) {
    enum { AT_NAMES = 3 };
    uint32_t *depth = &recent->attribute_depth;
    if (is_kind(token, "__attribute"))
        return ++*depth == 1;
    if (*depth > 0 && is_kind(token, "l_paren"))
        ++*depth;
    else if (*depth > 0 && is_kind(token, "r_paren"))
        *depth = *depth > 2 ? *depth - 1 : 0;
    return *depth != AT_NAMES || token->punctuator ||
           (token->identifier && is_among(harmless_attributes, token->identifier));
}

/* clang 22 crashes on `as_int(dot)`. After a type or a star, such a name is a new variable's. */
static bool calls_its_builtins(RecentTokens *recent, const ClangToken *token) {
    bool lacks_call = recent->awaits_call && !is_kind(token, "l_paren");
    recent->awaits_call =
        token->names_builtin && recent->punctuator && !strchr("*.", recent->punctuator);
    return !lacks_call;
}

/* It also crashes on `(int4)(x)` if x is void, so nothing void may be within an expression. */
static bool has_no_void_value(RecentTokens *recent, const ClangToken *token) {
    bool may_be_cast = recent->follows_void && !token->identifier && !is_kind(token, "star");
    recent->follows_void = is_kind(token, "void");
    recent->in_typedef =
        (recent->in_typedef && !is_kind(token, "semi")) || is_kind(token, "typedef");
    bool is_operand = recent->punctuator && !strchr(";{}):", recent->punctuator);
    return !may_be_cast && !(recent->in_typedef && recent->follows_void) &&
           !(token->names_void_function && is_operand);
}

static bool is_in_subset(const RecentTokens *recent, const ClangToken *token) {
    if (token->punctuator)
        return !begins_extension(recent->punctuator, token->punctuator[0]);
    /* clang's own functions and types have such names. */
    return token->identifier ? !starts_with(token->identifier, "__")
                             : is_among(harmless_words, token->kind);
}

bool is_harmless_token(RecentTokens *recent, const ClangToken *token) {
    bool is_trusted = token->is_from_base_header;
    bool is_harmless = (has_harmless_attributes(recent, token) || is_trusted) &&
                       calls_its_builtins(recent, token) &&
                       (has_no_void_value(recent, token) || is_trusted) &&
                       (is_trusted || is_in_subset(recent, token));
    recent->punctuator = token->punctuator ? token->punctuator[0] : 0;
    return is_harmless;
}

/* In ALU slots, with every call inlined. It stops counting past the limit. */
static uint32_t inlined_cost(Arena *arena, PointerMap *costs, LLVMValueRef function) {
    uint32_t *cost = map_find(costs, function);
    if (cost)
        return *cost;
    cost = ARENA_NEW(arena, uint32_t, 1);
    map_set(arena, costs, function, cost);
    FOR_EACH_INSTRUCTION(instruction, function) {
        LLVMValueRef callee = LLVMIsACallInst(instruction) ? LLVMGetCalledValue(instruction) : NULL;
        bool is_inlined = LLVMIsAFunction(callee) && !LLVMIsDeclaration(callee);
        *cost += 1 + (is_inlined ? inlined_cost(arena, costs, callee)
                                 : amdil_instruction_cost(instruction));
        if (*cost > HARMLESS_SLOTS)
            return *cost = HARMLESS_SLOTS + 1;
    }
    return *cost;
}

void isolate_if_large(Compilation *compilation, LLVMModuleRef module) {
    if (needs_no_isolation(compilation))
        return;
    PointerMap costs = {0};
    uint64_t total = 0;
    FOR_EACH_FUNCTION(function, module)
        total += inlined_cost(&compilation->arena, &costs, function);
    if (total > HARMLESS_SLOTS)
        isolate(compilation);
}
