/* Parses single instructions in AMD's syntax. amd_program.c places them. */
#ifndef AMDIL_ISA_AMD_PARSER_H
#define AMDIL_ISA_AMD_PARSER_H

#include "ISA/Assemble/parser.h"
#include "ISA/lines.h"

/* How a source was written, where that leaves its encoding open. */
typedef struct {
    bool has_channel;
    bool is_bare_float; /* As in 1.0f, which may have an inline constant. */
} AmdSourceForm;

typedef struct {
    ParsedAlu parsed; /* Each float but zero is still a literal. */
    AmdSourceForm forms[3];
    const char *at;
    AmdilSourceLine source;
} AmdAlu;

typedef struct {
    AmdilCf cf;
    const char *address_at, *count_at; /* Null unless ADDR or CNT is given. */
} AmdCf;

/* Each starts after the line's number. An ALU instruction starts at its slot. */
AmdAlu amdil_parse_amd_alu(Parser *p, const AmdilAlu *first_of_group); /* Null for that one. */
AmdilFetch amdil_parse_amd_fetch(Parser *p);
AmdCf amdil_parse_amd_cf(Parser *p);

bool amdil_at_amd_slot(Parser *p);
bool amdil_at_amd_fetch(Parser *p);

/*===--- amd_common.c ---===*/

/* A mnemonic, with AMD's short names replaced by those of the manuals. */
const char *amdil_scan_amd_mnemonic(Parser *p);

/* R3, or a clause temporary from T0, which is R127. */
bool amdil_at_amd_gpr(Parser *p);
unsigned amdil_parse_amd_gpr(Parser *p);
/* Outside the ALU: also R3[AL] and R[AL + 3]. */
unsigned amdil_parse_amd_loop_gpr(Parser *p, bool *is_relative);
/* An optional swizzle. Without one it is xyzw, and a short one leaves the rest as they are. */
void amdil_parse_amd_swizzle(Parser *p, uint8_t *swizzle, unsigned count);

/* Whether a property comes next, on this line or at the start of the next. */
bool amdil_more_amd_properties(Parser *p);
/* Takes one, and returns the name of the field that it sets. */
const char *amdil_parse_amd_property(Parser *p, const AmdilOpInfo *info, void *instruction);

#endif
