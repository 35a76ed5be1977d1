/* The spellings and defaults that the printer and the parser share.
 *
 * An instruction is a mnemonic, operands, and attributes of the form FIELD:value. The mnemonic and
 * operands imply a value for every field, and an attribute overrides one, so no bit is lost. */
#ifndef AMDIL_ISA_SYNTAX_H
#define AMDIL_ISA_SYNTAX_H

#include "ISA/program.h"

#define SWIZZLE_LETTERS "XYZW01?_"
#define DATA_FORMAT_PREFIX "FMT_"

/* Each list has one name for each value from zero up, and then null. */
extern const char *const amdil_index_names[];
extern const char *const amdil_output_modifier_names[];
extern const char *const amdil_vector_swizzle_names[];
extern const char *const amdil_trans_swizzle_names[];
extern const char *const amdil_mova_destination_names[];

/* VTX_READ_<bits> is a VFETCH of that many bits of integers. */
typedef struct {
    const char *spelling;
    uint8_t data_format, bytes;
} AmdilBufferRead;

extern const AmdilBufferRead amdil_buffer_reads[]; /* Ends with a null spelling. */
const AmdilBufferRead *amdil_find_buffer_read(const char *spelling);

/* What a mnemonic alone implies. */
AmdilAlu amdil_implied_alu(AmdilAluOp op);
AmdilFetch amdil_implied_buffer_read(AmdilFamily family, const AmdilBufferRead *read);
AmdilCf amdil_implied_cf(AmdilCfOp op);

bool amdil_alu_has_destination(AmdilAluOp op);
/* How many source swizzles are written after a fetch's source GPR. */
unsigned amdil_source_swizzle_count(AmdilFetchOp op);

/* Whether a name needs no quotes. */
bool amdil_is_plain_name(const char *name);

static inline bool is_digit(char c) {
    return c >= '0' && c <= '9';
}
static inline char to_upper(char c) {
    return (char)(c >= 'a' && c <= 'z' ? c - 'a' + 'A' : c);
}
static inline bool is_word_character(char c) {
    return is_digit(c) || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_';
}
static inline bool is_name_character(char c) {
    return is_word_character(c) || c == '.' || c == '$';
}

#endif
