/* The spellings and defaults of AMD's syntax, from its listings and from decaf's latte-assembler.
 */
#include "ISA/amd_syntax.h"

const char *const amdil_amd_export_targets[] = {"PIX", "POS", "PARAM", NULL};
const char *const amdil_amd_output_modifiers[] = {"*1", "*2", "*4", "/2", NULL};
const char *const amdil_amd_write_suffixes[] = {"_WRITE", "_WRITE_IND", "_WRITE_ACK",
                                                "_WRITE_IND_ACK", NULL};

static const char *const conditions[] = {"ACTIVE", "FALSE", "BOOL", "NOT_BOOL", NULL};
static const char *const fetch_types[] = {"VERTEX_DATA", "INSTANCE_DATA", "NO_INDEX_OFFSET", NULL};

const AmdProperty amdil_amd_properties[] = {
    {"NO_BARRIER", "BARRIER", AMD_FLAG, .value = 0},
    {"VALID_PIX", "VALID_PIXEL_MODE", AMD_FLAG, .value = 1},
    {"VPM", "VALID_PIXEL_MODE", AMD_FLAG, .value = 1},
    {"WHOLE_QUAD", "WHOLE_QUAD_MODE", AMD_FLAG, .value = 1},
    {"WHOLE_QUAD", "FETCH_WHOLE_QUAD", AMD_FLAG, .value = 1},
    {"WHOLE_QUAD_MODE", "FETCH_WHOLE_QUAD", AMD_FLAG, .value = 1},
    {"USES_WATERFALL", "ALT_CONST", AMD_FLAG, .value = 1, .is_only_read = true},
    {"PRED_SEL_OFF", "PRED_SEL", AMD_FLAG, .value = AMDIL_PREDICATE_ALWAYS},
    {"PRED_SEL_ZERO", "PRED_SEL", AMD_FLAG, .value = AMDIL_PREDICATE_IF_FALSE},
    {"PRED_SEL_ONE", "PRED_SEL", AMD_FLAG, .value = AMDIL_PREDICATE_IF_TRUE},
    {"CNT", "COUNT", AMD_NUMBER, .value = 1},
    {"POP_CNT", "POP_COUNT", AMD_NUMBER, .value = 0},
    {"BURSTCNT", "BURST_COUNT", AMD_NUMBER, .value = 0},
    {"FAIL_JUMP_ADDR", "ADDR", AMD_NUMBER, .value = 0, .is_only_read = true},
    {"PASS_JUMP_ADDR", "ADDR", AMD_NUMBER, .value = 0, .is_only_read = true},
    {"MEGA", "MEGA_FETCH_COUNT", AMD_NUMBER, .value = 1},
    {"MINI", "MEGA_FETCH_COUNT", AMD_NUMBER, .value = 1},
    {"CND", "COND", AMD_CHOICE, .choices = conditions},
    {"FETCH_TYPE", "FETCH_TYPE", AMD_CHOICE, .choices = fetch_types},
    {"XOFFSET", "OFFSET_X", AMD_FRACTION, .value = 2},
    {"YOFFSET", "OFFSET_Y", AMD_FRACTION, .value = 2},
    {"ZOFFSET", "OFFSET_Z", AMD_FRACTION, .value = 2},
    {"LOD", "LOD_BIAS", AMD_FRACTION, .value = 8, .is_only_read = true},
    {0},
};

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
