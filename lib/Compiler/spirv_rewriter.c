#include "Compiler/spirv_rewriter.h"

#include <string.h>

typedef VECTOR(uint32_t) Words;

/* A function may need a new type, which has to be declared before the first function. */
typedef struct {
    Arena *arena;
    PointerMap index;
    Words declarations, functions, *current;
    uint32_t bool_type, uint_type, half_type, opencl_functions; /* 0 until they are declared. */
    uint32_t block;                                             /* The label of the present one. */
    PointerMap switch_edges;                                    /* Gives Edges. */
} Rewriter;

/* Those from one block to another. */
typedef struct {
    uint32_t count;
    const uint32_t *last_phi; /* That has listed them. */
} Edges;

static void append_to(Rewriter *rewriter, Words *words, uint32_t opcode, const uint32_t *operands,
                      uint32_t count) {
    VECTOR_PUSH(rewriter->arena, *words, spirv_first_word(opcode, 1 + count));
    for (uint32_t i = 0; i < count; i++)
        VECTOR_PUSH(rewriter->arena, *words, operands[i]);
}

#define OPERANDS(...) (uint32_t[]){__VA_ARGS__}, COUNT_OF(((uint32_t[]){__VA_ARGS__}))
#define APPEND(rewriter, opcode, ...)                                                              \
    append_to(rewriter, (rewriter)->current, opcode, OPERANDS(__VA_ARGS__))
#define DECLARE(rewriter, opcode, ...)                                                             \
    append_to(rewriter, &(rewriter)->declarations, opcode, OPERANDS(__VA_ARGS__))

static uint32_t new_id(Rewriter *rewriter) {
    return rewriter->declarations.items[SPIRV_ID_BOUND_WORD]++;
}

/* Its element type is word 2, and its length word 3. Null for any other type. */
static const uint32_t *vector_type(const Rewriter *rewriter, uint32_t type) {
    const uint32_t *at = spirv_declaration(&rewriter->index, type);
    return at && *at == spirv_first_word(SPIRV_TYPE_VECTOR, 4) ? at : NULL;
}

static void append_number(Rewriter *rewriter, Words *words, uint32_t type, uint32_t id,
                          uint32_t value) {
    bool is_wide = spirv_scalar_bits(&rewriter->index, type) > 32;
    append_to(rewriter, words, SPIRV_CONSTANT, (uint32_t[]){type, id, value, 0}, is_wide ? 4 : 3);
}

static void append_composite(Rewriter *rewriter, uint32_t type, uint32_t id, const uint32_t *parts,
                             uint32_t count) {
    uint32_t partial = new_id(rewriter);
    APPEND(rewriter, SPIRV_UNDEF, type, partial);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t result = i + 1 < count ? new_id(rewriter) : id;
        APPEND(rewriter, SPIRV_COMPOSITE_INSERT, type, result, parts[i], partial, i);
        partial = result;
    }
}

/* As the integer 1 or 0. */
static void append_is_below(Rewriter *rewriter, uint32_t type, uint32_t id, uint32_t a,
                            uint32_t b) {
    if (!rewriter->bool_type) {
        rewriter->bool_type = new_id(rewriter);
        DECLARE(rewriter, SPIRV_TYPE_BOOL, rewriter->bool_type);
    }
    uint32_t is_below = new_id(rewriter), one = new_id(rewriter), zero = new_id(rewriter);
    append_number(rewriter, &rewriter->declarations, type, one, 1);
    append_number(rewriter, &rewriter->declarations, type, zero, 0);
    APPEND(rewriter, SPIRV_U_LESS_THAN, rewriter->bool_type, is_below, a, b);
    APPEND(rewriter, SPIRV_SELECT, type, id, is_below, one, zero);
}

static uintptr_t edge(uint32_t from, uint32_t to) {
    return (uintptr_t)from << 32 | to;
}

/* A switch has a selector, a default label, and then a value and a label for each case. */
static void count_edges(Rewriter *rewriter, const uint32_t *at) {
    const uint32_t *label =
        spirv_length(at) > 4 ? spirv_declaration(&rewriter->index, at[4]) : NULL;
    uint32_t value_words = label && spirv_opcode(label) == SPIRV_LABEL ? 1 : 2;
    for (uint32_t i = 2; i < spirv_length(at); i += value_words + 1) {
        uintptr_t key = edge(rewriter->block, at[i]);
        Edges *edges = map_find_number(&rewriter->switch_edges, key);
        if (!edges) {
            edges = ARENA_NEW(rewriter->arena, Edges, 1);
            map_set_number(rewriter->arena, &rewriter->switch_edges, key, edges);
        }
        edges->count++;
    }
}

/* Notes what the instruction declares, and where it is. */
static void follow(Rewriter *rewriter, const uint32_t *at) {
    static const char opencl_name[12] = "OpenCL.std";
    if (*at == spirv_first_word(SPIRV_TYPE_BOOL, 2))
        rewriter->bool_type = at[1];
    if (*at == spirv_first_word(SPIRV_TYPE_INT, 4) && at[2] == 32)
        rewriter->uint_type = at[1];
    if (*at == spirv_first_word(SPIRV_TYPE_FLOAT, 3) && at[2] == 16)
        rewriter->half_type = at[1];
    if (*at == spirv_first_word(SPIRV_EXT_INST_IMPORT, 5) &&
        memcmp(at + 2, opencl_name, sizeof opencl_name) == 0)
        rewriter->opencl_functions = at[1];
    if (*at == spirv_first_word(SPIRV_LABEL, 2))
        rewriter->block = at[1];
}

/* The rest of these say whether they have replaced the instruction. */

/* The translator takes OpConstantNull of no scalar. */
static bool spell_out_zero(Rewriter *rewriter, const uint32_t *at) {
    uint32_t bits = spirv_length(at) == 3 ? spirv_scalar_bits(&rewriter->index, at[1]) : 0;
    if (bits == 1)
        APPEND(rewriter, SPIRV_CONSTANT_FALSE, at[1], at[2]);
    else if (bits)
        append_number(rewriter, rewriter->current, at[1], at[2], 0);
    return bits;
}

/* It takes OpCompositeConstruct only of constants. A vector that is made of vectors stays. */
static bool insert_one_by_one(Rewriter *rewriter, const uint32_t *at) {
    if (spirv_length(at) < 4)
        return false;
    uint32_t count = spirv_length(at) - 3;
    const uint32_t *vector = vector_type(rewriter, at[1]);
    if (vector && vector[3] != count)
        return false;
    append_composite(rewriter, at[1], at[2], at + 3, count);
    return true;
}

/* It lacks the arithmetic that gives a low and a high part. That on vectors stays. */
static bool compute_parts(Rewriter *rewriter, const uint32_t *at, uint32_t low_opcode) {
    enum { S_MUL_HI = 160, U_MUL_HI = 203 };
    const uint32_t *pair =
        spirv_length(at) == 5 ? spirv_declaration(&rewriter->index, at[1]) : NULL;
    if (!pair || *pair != spirv_first_word(SPIRV_TYPE_STRUCT, 4) ||
        !spirv_scalar_bits(&rewriter->index, pair[2]) ||
        (low_opcode == SPIRV_I_MUL && !rewriter->opencl_functions))
        return false;
    uint32_t type = pair[2], a = at[3], b = at[4], low = new_id(rewriter), high = new_id(rewriter);
    APPEND(rewriter, low_opcode, type, low, a, b);
    if (low_opcode == SPIRV_I_MUL)
        APPEND(rewriter, SPIRV_EXT_INST, type, high, rewriter->opencl_functions,
               spirv_opcode(at) == SPIRV_S_MUL_EXTENDED ? S_MUL_HI : U_MUL_HI, a, b);
    else
        append_is_below(rewriter, type, high, low_opcode == SPIRV_I_ADD ? low : a, b);
    append_composite(rewriter, at[1], at[2], (uint32_t[]){low, high}, 2);
    return true;
}

/* A phi names a block once, and the translator needs it once for each case that comes from it. */
static bool repeat_predecessors(Rewriter *rewriter, const uint32_t *at) {
    if (spirv_length(at) < 3)
        return false;
    Words *words = rewriter->current;
    uint32_t start = words->count;
    APPEND(rewriter, SPIRV_PHI, at[1], at[2]);
    for (uint32_t i = 3; i + 1 < spirv_length(at); i += 2) {
        Edges *edges = map_find_number(&rewriter->switch_edges, edge(at[i + 1], rewriter->block));
        uint32_t copies = !edges ? 1 : edges->last_phi == at ? 0 : edges->count;
        if (edges)
            edges->last_phi = at;
        if (words->count - start + 2 * copies > UINT16_MAX) {
            words->count = start;
            return false;
        }
        while (copies--) {
            VECTOR_PUSH(rewriter->arena, *words, at[i]);
            VECTOR_PUSH(rewriter->arena, *words, at[i + 1]);
        }
    }
    words->items[start] = spirv_first_word(SPIRV_PHI, words->count - start);
    return true;
}

/* It lacks the comparisons of pointers that came with version 1.4. */
static bool compare_addresses(Rewriter *rewriter, const uint32_t *at, uint32_t comparison) {
    if (spirv_length(at) != 5)
        return false;
    if (!rewriter->uint_type) {
        rewriter->uint_type = new_id(rewriter);
        DECLARE(rewriter, SPIRV_TYPE_INT, rewriter->uint_type, 32, 0);
    }
    uint32_t left = new_id(rewriter), right = new_id(rewriter);
    APPEND(rewriter, SPIRV_CONVERT_PTR_TO_U, rewriter->uint_type, left, at[3]);
    APPEND(rewriter, SPIRV_CONVERT_PTR_TO_U, rewriter->uint_type, right, at[4]);
    APPEND(rewriter, comparison, at[1], at[2], left, right);
    return true;
}

/* clang 22 writes an alignment of 128 as -128. */
static bool repair_alignment(Rewriter *rewriter, const uint32_t *at) {
    if (spirv_length(at) != 4 || at[2] != SPIRV_DECORATION_ALIGNMENT)
        return false;
    APPEND(rewriter, SPIRV_DECORATE, at[1], at[2], at[3] & -at[3]);
    return true;
}

/* clang 22 gives a vector load the address of a whole array, where it needs that of an element. */
static bool cast_loaded_variable(Rewriter *rewriter, const uint32_t *at) {
    enum { TYPE = 1, FUNCTION = 4, POINTER = 6 };
    enum { VLOADN = 171, VLOAD_HALF = 173, VLOAD_HALFN = 174, VLOADA_HALFN = 179 };
    if (spirv_length(at) <= POINTER)
        return false;
    const uint32_t *variable = spirv_declaration(&rewriter->index, at[POINTER]);
    const uint32_t *vector = vector_type(rewriter, at[TYPE]);
    bool loads_halves =
        at[FUNCTION] == VLOAD_HALF || at[FUNCTION] == VLOAD_HALFN || at[FUNCTION] == VLOADA_HALFN;
    if (!variable || spirv_opcode(variable) != SPIRV_VARIABLE ||
        !(loads_halves || (at[FUNCTION] == VLOADN && vector)))
        return false;
    if (loads_halves && !rewriter->half_type) {
        rewriter->half_type = new_id(rewriter);
        DECLARE(rewriter, SPIRV_TYPE_FLOAT, rewriter->half_type, 16);
    }
    uint32_t element = loads_halves ? rewriter->half_type : vector[2];
    uint32_t type = new_id(rewriter), pointer = new_id(rewriter), storage_class = variable[3];
    DECLARE(rewriter, SPIRV_TYPE_POINTER, type, storage_class, element);
    APPEND(rewriter, SPIRV_BITCAST, type, pointer, at[POINTER]);
    Words *words = rewriter->current;
    uint32_t start = words->count;
    append_to(rewriter, words, SPIRV_EXT_INST, at + 1, spirv_length(at) - 1);
    words->items[start + POINTER] = pointer;
    return true;
}

static bool replace(Rewriter *rewriter, const uint32_t *at) {
    switch (spirv_opcode(at)) {
    case SPIRV_CONSTANT_NULL: return spell_out_zero(rewriter, at);
    case SPIRV_COMPOSITE_CONSTRUCT: return insert_one_by_one(rewriter, at);
    case SPIRV_I_ADD_CARRY: return compute_parts(rewriter, at, SPIRV_I_ADD);
    case SPIRV_I_SUB_BORROW: return compute_parts(rewriter, at, SPIRV_I_SUB);
    case SPIRV_U_MUL_EXTENDED:
    case SPIRV_S_MUL_EXTENDED: return compute_parts(rewriter, at, SPIRV_I_MUL);
    case SPIRV_PHI: return repeat_predecessors(rewriter, at);
    case SPIRV_PTR_EQUAL: return compare_addresses(rewriter, at, SPIRV_I_EQUAL);
    case SPIRV_PTR_NOT_EQUAL: return compare_addresses(rewriter, at, SPIRV_I_NOT_EQUAL);
    case SPIRV_DECORATE: return repair_alignment(rewriter, at);
    case SPIRV_EXT_INST: return cast_loaded_variable(rewriter, at);
    /* The translator lacks these too. They only attach notes, and are dropped. */
    case SPIRV_DECORATE_STRING:
    case SPIRV_MEMBER_DECORATE_STRING: return true;
    default: return false;
    }
}

Spirv rewrite_for_translator(Arena *arena, Spirv module) {
    Rewriter rewriter = {.arena = arena, .index = index_spirv(arena, module)};
    Words *whole = rewriter.current = &rewriter.declarations;
    for (uint32_t i = 0; i < SPIRV_HEADER_WORDS; i++)
        VECTOR_PUSH(arena, *whole, module.words[i]);
    FOR_EACH_SPIRV_INSTRUCTION(at, module) {
        follow(&rewriter, at);
        if (spirv_opcode(at) == SPIRV_SWITCH)
            count_edges(&rewriter, at);
    }
    FOR_EACH_SPIRV_INSTRUCTION(at, module) {
        follow(&rewriter, at);
        if (spirv_opcode(at) == SPIRV_FUNCTION)
            rewriter.current = &rewriter.functions;
        if (!replace(&rewriter, at))
            append_to(&rewriter, rewriter.current, spirv_opcode(at), at + 1, spirv_length(at) - 1);
    }
    FOR_EACH_ITEM(word, rewriter.functions)
        VECTOR_PUSH(arena, *whole, *word);
    return (Spirv){whole->items, whole->count * sizeof(uint32_t)};
}
