/* The spellings and defaults of assembly, which follow upstream's R600 target where it has one. */
#include "ISA/syntax.h"

#include <string.h>

const char *const amdil_index_names[] = {"AR.x", "AR.y", "AR.z", "AR.w", "AL", NULL};
const char *const amdil_output_modifier_names[] = {"* 1.0", "* 2.0", "* 4.0", "/ 2.0", NULL};
const char *const amdil_vector_swizzle_names[] = {"VEC_012", "VEC_021", "VEC_120", "VEC_102",
                                                  "VEC_201", "VEC_210", NULL};
const char *const amdil_trans_swizzle_names[] = {"SCL_210", "SCL_122", "SCL_212", "SCL_221", NULL};
const char *const amdil_mova_destination_names[] = {"AR.x", "CF_PC", "CF_IDX0", "CF_IDX1", NULL};

const AmdilBufferRead amdil_buffer_reads[] = {
    {"VTX_READ_8", AMDIL_DATA_8, 1},
    {"VTX_READ_16", AMDIL_DATA_16, 2},
    {"VTX_READ_32", AMDIL_DATA_32, 4},
    {"VTX_READ_64", AMDIL_DATA_32_32, 8},
    {"VTX_READ_96", AMDIL_DATA_32_32_32, 12},
    {"VTX_READ_128", AMDIL_DATA_32_32_32_32, 16},
    {0},
};

bool amdil_alu_has_destination(AmdilAluOp op) {
    unsigned flags = amdil_alu_ops[op].flags;
    return !(flags & AMDIL_ALU_HAS_NO_RESULT) || flags & AMDIL_ALU_IS_MOVA;
}

AmdilAlu amdil_implied_alu(AmdilAluOp op) {
    bool masked =
        !amdil_alu_has_destination(op) && amdil_alu_ops[op].format != AMDIL_FORMAT_ALU_LDS;
    return (AmdilAlu){.op = op, .masked = masked};
}

AmdilFetch amdil_implied_buffer_read(AmdilFamily family, const AmdilBufferRead *read) {
    return (AmdilFetch){.op = AMDIL_FETCH_OP_VFETCH,
                        .data_format = read->data_format,
                        .mega_fetch_count = family == AMDIL_FAMILY_CAYMAN ? 0 : read->bytes};
}

AmdilCf amdil_implied_cf(AmdilCfOp op) {
    AmdilCf cf = {.op = op};
    if (amdil_cf_ops[op].format == AMDIL_FORMAT_CF_RAT)
        cf.type = AMDIL_WRITE_INDEXED;
    if (amdil_cf_ops[op].format == AMDIL_FORMAT_CF_EXPORT || op == AMDIL_CF_MEM_SCRATCH)
        cf.element_size = 3;
    return cf;
}

unsigned amdil_source_swizzle_count(AmdilFetchOp op) {
    switch (amdil_fetch_ops[op].format) {
    case AMDIL_FORMAT_FETCH_TEXTURE: return 4;
    case AMDIL_FORMAT_FETCH_GDS: return 3;
    default: return 1;
    }
}

bool amdil_is_plain_name(const char *name) {
    if (!*name || is_digit(*name))
        return false;
    while (is_name_character(*name))
        name++;
    return !*name;
}

const AmdilBufferRead *amdil_find_buffer_read(const char *spelling) {
    for (const AmdilBufferRead *read = amdil_buffer_reads; read->spelling; read++)
        if (strcmp(read->spelling, spelling) == 0)
            return read;
    return NULL;
}
