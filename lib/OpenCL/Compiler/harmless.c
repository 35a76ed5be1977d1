/* Decides what may be compiled in the caller's process: a short source in a subset of OpenCL C that
 * has no way to ask for much in few words. Whatever is not listed here is isolated. */
#include "OpenCL/Compiler/compilation.h"
#include "OpenCL/Compiler/ir.h"
#include "Support/pointer_map.h"
#include "Target/AMDIL/Costs/costs.h"

bool may_be_harmless(const AmdilJob *job) {
    return job->input_count == 1 && job->inputs->language == AMDIL_LANGUAGE_OPENCL_C &&
           job->output != AMDIL_OUTPUT_R600_BITCODE && !is_near_memory_cap();
}

/* As clang names them. */
static const char harmless_words[] =
    " numeric_constant char_constant string_literal eof"
    " void bool char short int long half float double signed unsigned true false"
    " enum struct union typedef __attribute"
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

/* Says whether the token comes where an attribute's name does. */
static bool follow_attribute(uint32_t *depth, const ClangToken *token, char punctuator) {
    enum { AT_NAMES = 3 };
    if (*depth == 0)
        *depth = strcmp(token->kind, "__attribute") == 0;
    else if (punctuator == '(')
        ++*depth;
    else if (punctuator == ')' && --*depth == 1)
        *depth = 0;
    return *depth == AT_NAMES && !punctuator;
}

bool is_harmless_token(RecentTokens *recent, const ClangToken *token) {
    char previous = recent->punctuator;
    recent->punctuator = token->punctuator ? token->punctuator[0] : 0;
    bool names_attribute = follow_attribute(&recent->attribute_depth, token, recent->punctuator);
    if (token->is_from_base_header)
        return true;
    if (recent->attribute_depth > 1 && strcmp(token->kind, "__attribute") == 0)
        return false;
    if (names_attribute)
        return token->identifier && is_among(harmless_attributes, token->identifier);
    if (token->punctuator)
        return !begins_extension(previous, recent->punctuator);
    /* clang's own functions and types have such names. */
    return token->identifier ? !starts_with(token->identifier, "__")
                             : is_among(harmless_words, token->kind);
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
