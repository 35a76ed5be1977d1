/* Parses single instructions. The assembler places them. */
#ifndef AMDIL_ISA_PARSER_H
#define AMDIL_ISA_PARSER_H

#include "ISA/Assemble/scanner.h"
#include "ISA/fields.h"
#include "ISA/names.h"
#include "ISA/program.h"

typedef struct {
    Scanner scanner;
    const AmdilChip *chip;
    AmdilNames alu_ops, fetch_ops, cf_ops; /* By name and by spelling. */
} Parser;

void amdil_index_mnemonics(Parser *p);

/* The operation that `word` names in `ops`, one of the parser's three tables. */
unsigned amdil_find_mnemonic(Parser *p, const AmdilNames *ops, const char *word, const char *at);

/* Null if the operation has no field of that name on this chip. */
const AmdilField *amdil_find_field(const Parser *p, const AmdilOpInfo *info, const char *name);
/* A name such as 32_32_FLOAT. */
unsigned amdil_parse_data_format(Scanner *s);

/* Takes one FIELD:value. A FIELD alone means 1. */
void amdil_parse_attribute(Parser *p, const AmdilOpInfo *info, void *instruction);
/* Skips a comma, and says whether more is left on the line. */
bool amdil_more_attributes(Parser *p);

/* T and a number. */
unsigned amdil_parse_gpr(Parser *p);
/* A dot and `min` to `max` swizzle letters. Returns how many. */
unsigned amdil_parse_swizzle(Parser *p, uint8_t *swizzle, unsigned min, unsigned max);
/* A dot and X, Y, Z or W. */
unsigned amdil_parse_channel(Parser *p);

/* An optional dot and the channels that a memory write stores, as a mask. */
unsigned amdil_parse_write_mask(Parser *p);
/* CB1:16-48 locks the constants from 16 to 47 of buffer 1. AMD writes the last one: 16-47. */
AmdilKcacheLock amdil_parse_locked_range(Scanner *s, bool names_last);

enum { AMDIL_MAX_SELECT = 511 };

/* AR.x or AL, which all the relative operands of an instruction share. */
void amdil_parse_index_name(Parser *p, const char *const *names, AmdilAlu *alu);
/* A source with a name of its own, such as OQAP. Returns its select. */
unsigned amdil_parse_source_name(Parser *p);

typedef struct {
    AmdilAlu alu;
    unsigned literal_values; /* Sources written as a value, rather than as literal.x. */
    bool has_bank_swizzle;
} ParsedAlu;

typedef struct {
    AmdilCf cf;
    const char *label, *label_at; /* After the @, if there is one. */
    const char *count_at;         /* If a clause's count is given. */
} ParsedCf;

ParsedAlu amdil_parse_alu(Parser *p);
AmdilFetch amdil_parse_fetch(Parser *p);
ParsedCf amdil_parse_cf(Parser *p);

#endif
