/* The fields of each format and the names of their values, for code that treats all fields alike.
 */
#ifndef AMDIL_ISA_FIELDS_H
#define AMDIL_ISA_FIELDS_H

#include "ISA/program.h"

/* Describes one member of an AmdilAlu, AmdilFetch or AmdilCf. */
typedef struct {
    const char *name;
    uint32_t mask; /* The bits that a value may have. */
    uint8_t offset, size;
    uint8_t flip; /* The hardware's value is the member XOR this. */
    bool is_signed;
} AmdilField;

typedef struct {
    const AmdilField *items;
    uint32_t count;
} AmdilFieldList;

extern const AmdilFieldList amdil_fields[AMDIL_FORMAT_COUNT][AMDIL_FAMILY_COUNT];

/* These three deal in the hardware's values. */
int64_t amdil_get_field(const AmdilField *field, const void *instruction);
void amdil_set_field(const AmdilField *field, void *instruction, int64_t value);
bool amdil_field_holds(const AmdilField *field, int64_t value);

/* Why packing refused an instruction. */
const char *amdil_explain_misfit(Arena *arena, const AmdilChip *chip, const AmdilOpInfo *info,
                                 const void *instruction);

typedef struct {
    const char *spelling;
    uint8_t families; /* Bit f is set if family f has it. */
} AmdilSourceInfo;

extern const AmdilSourceInfo amdil_sources[AMDIL_SRC_PS + 1];

/* Null where a value has no name. */
enum { AMDIL_NAMED_VALUES = 64 };
extern const char *const amdil_rat_op_names[AMDIL_NAMED_VALUES];
extern const char *const amdil_data_format_names[AMDIL_NAMED_VALUES];
/* Bit f is set if family f has the operation. */
extern const uint8_t amdil_rat_op_families[AMDIL_NAMED_VALUES];

#endif
