/* Checks the outline of a SPIR-V module and sets its constants. Reading what the module means is
 * left to Khronos's translator. */
#ifndef AMDIL_SUPPORT_SPIRV_H
#define AMDIL_SUPPORT_SPIRV_H

#include "Support/pointer_map.h"

#include <stdbool.h>

enum {
    SPIRV_ID_BOUND_WORD = 3,
    SPIRV_HEADER_WORDS = 5,
};

/* Opcodes. */
enum {
    SPIRV_UNDEF = 1,
    SPIRV_EXT_INST_IMPORT = 11,
    SPIRV_EXT_INST = 12,
    SPIRV_MEMORY_MODEL = 14,
    SPIRV_TYPE_BOOL = 20,
    SPIRV_TYPE_INT = 21,
    SPIRV_TYPE_FLOAT = 22,
    SPIRV_TYPE_VECTOR = 23,
    SPIRV_TYPE_STRUCT = 30,
    SPIRV_TYPE_POINTER = 32,
    SPIRV_CONSTANT_FALSE = 42,
    SPIRV_CONSTANT = 43,
    SPIRV_CONSTANT_NULL = 46,
    SPIRV_SPEC_CONSTANT_TRUE = 48,
    SPIRV_SPEC_CONSTANT_FALSE = 49,
    SPIRV_SPEC_CONSTANT = 50,
    SPIRV_FUNCTION = 54,
    SPIRV_VARIABLE = 59,
    SPIRV_DECORATE = 71,
    SPIRV_COMPOSITE_CONSTRUCT = 80,
    SPIRV_COMPOSITE_INSERT = 82,
    SPIRV_CONVERT_PTR_TO_U = 117,
    SPIRV_BITCAST = 124,
    SPIRV_I_ADD = 128,
    SPIRV_I_SUB = 130,
    SPIRV_I_MUL = 132,
    SPIRV_I_ADD_CARRY = 149,
    SPIRV_I_SUB_BORROW = 150,
    SPIRV_U_MUL_EXTENDED = 151,
    SPIRV_S_MUL_EXTENDED = 152,
    SPIRV_SELECT = 169,
    SPIRV_I_EQUAL = 170,
    SPIRV_I_NOT_EQUAL = 171,
    SPIRV_U_LESS_THAN = 176,
    SPIRV_PHI = 245,
    SPIRV_LABEL = 248,
    SPIRV_SWITCH = 251,
    SPIRV_COPY_LOGICAL = 400,
    SPIRV_PTR_EQUAL = 401,
    SPIRV_PTR_NOT_EQUAL = 402,
    SPIRV_PTR_DIFF = 403,
    SPIRV_DECORATE_STRING = 5632,
    SPIRV_MEMBER_DECORATE_STRING = 5633,
};

enum { SPIRV_DECORATION_SPEC_ID = 1, SPIRV_DECORATION_ALIGNMENT = 44 };

typedef struct {
    uint32_t *words;
    size_t size; /* In bytes. */
} Spirv;

/* An instruction's first word holds both. */
static inline uint32_t spirv_opcode(const uint32_t *instruction) {
    return *instruction & 0xffff;
}
static inline uint32_t spirv_length(const uint32_t *instruction) {
    return *instruction >> 16;
}
static inline uint32_t spirv_first_word(uint32_t opcode, uint32_t length) {
    return length << 16 | opcode;
}

#define FOR_EACH_SPIRV_INSTRUCTION(at, module)                                                     \
    for (uint32_t *(at) = (module).words + SPIRV_HEADER_WORDS;                                     \
         (at) < (module).words + (module).size / 4; (at) += spirv_length(at))

/* Null, or why this is no module of kernels that we can take. All the rest needs this first. */
const char *check_spirv(Spirv module);

/* The instructions that declare types, labels, variables and specialization constants. */
PointerMap index_spirv(Arena *arena, Spirv module);
static inline uint32_t *spirv_declaration(const PointerMap *index, uint32_t id) {
    return map_find_number(index, id);
}

/* 1 for a boolean, and 0 for what is no scalar type of up to 64 bits. */
uint32_t spirv_scalar_bits(const PointerMap *index, uint32_t type);

/* Replaces the default value of each constant that has this SpecId. */
typedef enum { SPIRV_SPECIALIZED, SPIRV_NO_SUCH_CONSTANT, SPIRV_WRONG_SIZE } SpirvSpecialization;
SpirvSpecialization specialize_spirv(Arena *arena, Spirv module, uint32_t spec_id, size_t size,
                                     const void *value);

const char *spirv_translator(void); /* Its path. */
bool has_spirv_translator(void);

#endif
