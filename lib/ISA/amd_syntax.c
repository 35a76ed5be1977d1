/* The spellings and defaults of AMD's syntax, from its listings and from the tools that imitate
 * them: Multi2Sim's disassembler, and decaf's disassembler and latte-assembler. */
#include "ISA/amd_syntax.h"

#include "ISA/syntax.h"
#include "Support/text.h"

const char *const amdil_amd_export_targets[] = {"PIX", "POS", "PARAM", NULL};
const char *const amdil_amd_output_modifiers[] = {"*1", "*2", "*4", "/2", NULL};
const char *const amdil_amd_index_names[] = {"A0.x", "A0.y", "A0.z", "A0.w", "AL", NULL};
const char *const amdil_amd_mask_operations[] = {"DEACTIVATE", "BREAK", "CONTINUE", "KILL", NULL};
const char *const amdil_amd_number_formats[] = {"NORM", "INT", "SCALED", NULL};
const char *const amdil_amd_signs[] = {"UNSIGNED", "SIGNED", NULL};
const char *const amdil_amd_queue_names[] = {"QA", "QB", "QA.pop", "QB.pop", NULL};

static const char *const srf_modes[] = {"ZERO_CLAMP_MINUS_ONE", "NO_ZERO", NULL};
static const char *const swaps[] = {"NONE", "8IN16", "8IN32", NULL};
static const char *const conditions[] = {"ACTIVE", "FALSE", "BOOL", "NOT_BOOL", NULL};
static const char *const fetch_types[] = {"VERTEX_DATA", "INSTANCE_DATA", "NO_INDEX_OFFSET", NULL};

const AmdProperty amdil_amd_properties[] = {
    {"NO_BARRIER", "BARRIER", AMD_FLAG, .value = 0},
    {"VPM", "VALID_PIXEL_MODE", AMD_FLAG, .value = 1, .use = AMD_PRINTED_ON_WRITES},
    {"VALID_PIX", "VALID_PIXEL_MODE", AMD_FLAG, .value = 1},
    {"WHOLE_QUAD", "WHOLE_QUAD_MODE", AMD_FLAG, .value = 1},
    {"WHOLE_QUAD", "FETCH_WHOLE_QUAD", AMD_FLAG, .value = 1},
    {"WHOLE_QUAD_MODE", "FETCH_WHOLE_QUAD", AMD_FLAG, .value = 1},
    {"USES_WATERFALL", "ALT_CONST", AMD_FLAG, .value = 1, .use = AMD_ONLY_READ},
    {"PRED_SEL_OFF", "PRED_SEL", AMD_FLAG, .value = AMDIL_PREDICATE_ALWAYS},
    {"PRED_SEL_ZERO", "PRED_SEL", AMD_FLAG, .value = AMDIL_PREDICATE_IF_FALSE},
    {"PRED_SEL_ONE", "PRED_SEL", AMD_FLAG, .value = AMDIL_PREDICATE_IF_TRUE},
    {"CNT", "COUNT", AMD_NUMBER, .value = 1},
    {"POP_CNT", "POP_COUNT", AMD_NUMBER, .value = 0},
    {"BURSTCNT", "BURST_COUNT", AMD_NUMBER, .value = 0},
    {"BRSTCNT", "BURST_COUNT", AMD_NUMBER, .value = 0, .use = AMD_ONLY_READ},
    {"FAIL_JUMP_ADDR", "ADDR", AMD_NUMBER, .value = 0, .use = AMD_ONLY_READ},
    {"PASS_JUMP_ADDR", "ADDR", AMD_NUMBER, .value = 0, .use = AMD_ONLY_READ},
    {"MEGA", "MEGA_FETCH_COUNT", AMD_NUMBER, .value = 1},
    {"MINI", "MEGA_FETCH_COUNT", AMD_NUMBER, .value = 1},
    {"CND", "COND", AMD_CHOICE, .choices = conditions},
    {"FETCH_TYPE", "FETCH_TYPE", AMD_CHOICE, .choices = fetch_types},
    {"NUM_FORMAT", "NUM_FORMAT_ALL", AMD_CHOICE, .choices = amdil_amd_number_formats},
    {"FORMAT_COMP", "FORMAT_COMP_ALL", AMD_CHOICE, .choices = amdil_amd_signs},
    {"SRF_MODE", "SRF_MODE_ALL", AMD_CHOICE, .choices = srf_modes},
    {"ENDIAN_SWAP", "ENDIAN_SWAP", AMD_CHOICE, .choices = swaps},
    {"XOFFSET", "OFFSET_X", AMD_FRACTION, .value = 2},
    {"YOFFSET", "OFFSET_Y", AMD_FRACTION, .value = 2},
    {"ZOFFSET", "OFFSET_Z", AMD_FRACTION, .value = 2},
    {"LOD", "LOD_BIAS", AMD_FRACTION, .value = 8, .use = AMD_ONLY_READ},
    {0},
};

const char *amdil_amd_memory_suffix(AmdilFamily family, const AmdilCf *cf) {
    static const char *const writes[] = {"_WRITE", "_WRITE_IND", "_WRITE_ACK", "_WRITE_IND_ACK"};
    if (amdil_is_import(family, cf))
        return cf->type & AMDIL_WRITE_INDEXED ? "_READ_IND" : "_READ";
    return writes[cf->type];
}

AmdilFetch amdil_amd_implied_fetch(AmdilFetchOp op) {
    AmdilFetch fetch = {.op = op};
    AmdilFormat format = amdil_fetch_ops[op].format;
    if (format == AMDIL_FORMAT_FETCH_VERTEX || format == AMDIL_FORMAT_FETCH_SEMANTIC) {
        fetch.fetch_type = AMDIL_FETCH_TYPE_VERTEX;
        fetch.number_format = AMDIL_NUMBER_NORMALIZED;
        fetch.use_const_fields = true;
    }
    for (unsigned i = 0; i < 4; i++)
        fetch.normalized[i] = format == AMDIL_FORMAT_FETCH_TEXTURE;
    return fetch;
}

typedef struct {
    const char *spelling, *name;
} Mnemonic;

static const Mnemonic short_names[] = {
    {"EXP", "EXPORT"},
    {"EXP_DONE", "EXPORT_DONE"},
    {"LOOP_DX10", "LOOP_START_DX10"},
    {"LOOP_NO_AL", "LOOP_START_NO_AL"},
    {"ENDLOOP", "LOOP_END"},
    {"BREAK", "LOOP_BREAK"},
    {"CONTINUE", "LOOP_CONTINUE"},
    {"EMIT", "EMIT_VERTEX"},
    {"CUT", "CUT_VERTEX"},
    {"MUL_e", "MUL_IEEE"},
    {"MULADD_e", "MULADD_IEEE"},
    {"DOT4_e", "DOT4_IEEE"},
    {"SQRT_e", "SQRT_IEEE"},
    {"EXP_e", "EXP_IEEE"},
    {"LOG_e", "LOG_IEEE"},
    {"RCP_e", "RECIP_IEEE"},
    {"RSQ_e", "RECIPSQRT_IEEE"},
    {"LOG_sat", "LOG_CLAMPED"},
    {"RCP_UINT", "RECIP_UINT"},
    {"ASHR", "ASHR_INT"},
    {"LSHR", "LSHR_INT"},
    {"LSHL", "LSHL_INT"},
    {"F_TO_I", "FLT_TO_INT"},
    {"F_TO_U", "FLT_TO_UINT"},
    {"I_TO_F", "INT_TO_FLT"},
    {"U_TO_F", "UINT_TO_FLT"},
    {"F64_TO_F32", "FLT64_TO_FLT32"},
    {"F32_TO_F64", "FLT32_TO_FLT64"},
};

/* These are only read. */
static const Mnemonic decaf_names[] = {
    {"ALU_EXT", "ALU_EXTENDED"},
    {"FETCH", "VFETCH"},
    {"VTX_FETCH", "VFETCH"},
    {"VTX_SEMANTIC", "SEMFETCH"},
    {"GET_TEXTURE_INFO", "GET_TEXTURE_RESINFO"},
    {"GET_SAMPLE_INFO", "GET_NUMBER_OF_SAMPLES"},
    {"GET_COMP_TEX_LOD", "GET_LOD"},
};

/* strcasecmp depends on the host's locale. */
static bool equals_in_any_case(const char *upper, const char *spelling) {
    for (; *spelling; spelling++, upper++)
        if (*upper != to_upper(*spelling))
            return false;
    return !*upper;
}

/* PRED_SETNE_INT is PREDNE_INT, but PRED_SET_INV stays. */
static const char *replace_prefix(Arena *arena, const char *word, const char *from,
                                  const char *to) {
    if (!starts_with(word, from) || word[strlen(from)] == '_')
        return word;
    return arena_printf(arena, "%s%s", to, word + strlen(from));
}

const char *amdil_amd_mnemonic(Arena *arena, const char *name) {
    for (size_t i = 0; i < COUNT_OF(short_names); i++)
        if (strcmp(name, short_names[i].name) == 0)
            return short_names[i].spelling;
    return replace_prefix(arena, name, "PRED_SET", "PRED");
}

const char *amdil_unshorten_mnemonic(Arena *arena, const char *word) {
    for (size_t i = 0; i < COUNT_OF(short_names); i++)
        if (equals_in_any_case(word, short_names[i].spelling))
            return short_names[i].name;
    for (size_t i = 0; i < COUNT_OF(decaf_names); i++)
        if (strcmp(word, decaf_names[i].spelling) == 0)
            return decaf_names[i].name;
    return replace_prefix(arena, word, "PRED", "PRED_SET");
}

/* A move or a select passes on any bits. AMD's tools mean an integer there and the Wii U's a float,
 * so before Evergreen it can be either. */
bool amdil_amd_reads_integers(AmdilFamily family, AmdilAluOp op) {
    bool passes_bits = op == AMDIL_ALU_MOV || op == AMDIL_ALU_CNDE || op == AMDIL_ALU_CNDGT ||
                       op == AMDIL_ALU_CNDGE;
    return !(amdil_alu_ops[op].flags & AMDIL_ALU_HAS_FLOAT_SOURCES) ||
           (passes_bits && family >= AMDIL_FAMILY_EVERGREEN);
}

/* An operation that has a choice goes to slot t only if its channel's slot is taken. */
unsigned amdil_amd_masked_channel(AmdilFamily family, AmdilAluOp op, unsigned slot,
                                  const AmdilAlu *first) {
    if (slot != AMDIL_SLOT_T)
        return slot;
    return first && amdil_alu_ops[op].slots[family] != AMDIL_SLOTS_TRANS ? first->dst_channel : 0;
}
