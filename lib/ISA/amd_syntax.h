/* What the printer and the parser of AMD's syntax share (docs/assembly.md).
 *
 * As in our own syntax, the mnemonic and operands imply every field, and a property overrides one.
 * Any field is a property under its own name, as in ARRAY_SIZE(4), so no bit is lost. */
#ifndef AMDIL_ISA_AMD_SYNTAX_H
#define AMDIL_ISA_AMD_SYNTAX_H

#include "ISA/fields.h"

#define AMD_SLOT_LETTERS "xyzwt"
#define AMD_NO_DESTINATION "____"
#define AMD_END "END_OF_PROGRAM"

/* AMD's name for a field, or for one value of it. The printer takes the first that applies. */
typedef struct {
    const char *name, *field;
    enum { AMD_FLAG, AMD_NUMBER, AMD_CHOICE, AMD_FRACTION } form;
    /* A flag's value; what a number is more than its field; a fraction's steps in 1.0. */
    int value;
    const char *const *choices;
    enum { AMD_PRINTED, AMD_ONLY_READ, AMD_PRINTED_ON_WRITES } use;
} AmdProperty;

extern const AmdProperty amdil_amd_properties[]; /* Ends with a null name. */

/* Each list has one name for each value from zero up, and then null. */
extern const char *const amdil_amd_export_targets[];
extern const char *const amdil_amd_output_modifiers[];
extern const char *const amdil_amd_index_names[];
extern const char *const amdil_amd_mask_operations[]; /* Of Cayman's UPDATE_EXEC_MASK. */
extern const char *const amdil_amd_number_formats[];
extern const char *const amdil_amd_signs[];
/* From AMDIL_SRC_LDS_OQ_A up. */
extern const char *const amdil_amd_queue_names[];

/* The Wii U's tools keep to the manuals' names, so R700 is printed with those. */
static inline bool amdil_has_short_names(const AmdilChip *chip) {
    return chip->family != AMDIL_FAMILY_R700;
}

/* Whether the instruction says what the closing END_OF_PROGRAM otherwise would. */
static inline bool amdil_marks_end(const AmdilCf *cf) {
    return cf->end_of_program || cf->op == AMDIL_CF_END;
}

/* What follows MEM_SCRATCH and the like in a mnemonic, for the type of access. */
const char *amdil_amd_memory_suffix(AmdilFamily family, const AmdilCf *cf);

/* What a mnemonic alone implies. */
AmdilFetch amdil_amd_implied_fetch(AmdilFetchOp op);

/* The tools' short name for an operation, or the manuals' `name` where they have none. */
const char *amdil_amd_mnemonic(Arena *arena, const char *name);
/* The other way. Any other word is returned as it is. */
const char *amdil_unshorten_mnemonic(Arena *arena, const char *word);

/* Whether a source written as a whole number is an integer, and not a float. */
bool amdil_amd_reads_integers(AmdilFamily family, AmdilAluOp op);

/* The channel that a destination of ____ has in a slot. `first` leads the group, if another does.
 */
unsigned amdil_amd_masked_channel(AmdilFamily family, AmdilAluOp op, unsigned slot,
                                  const AmdilAlu *first);

#endif
