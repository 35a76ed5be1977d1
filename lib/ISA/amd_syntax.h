/* What the printer and the parser of AMD's syntax share (docs/assembly.md).
 *
 * As in our own syntax, the mnemonic and operands imply every field, and a property overrides one.
 * Any field is a property under its own name, as in ARRAY_SIZE(4), so no bit is lost. */
#ifndef AMDIL_ISA_AMD_SYNTAX_H
#define AMDIL_ISA_AMD_SYNTAX_H

#include "ISA/fields.h"
#include "ISA/object.h"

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
    bool is_only_read;
} AmdProperty;

extern const AmdProperty amdil_amd_properties[]; /* Ends with a null name. */

/* Each list has one name for each value from zero up, and then null. */
extern const char *const amdil_amd_export_targets[];
extern const char *const amdil_amd_output_modifiers[];
extern const char *const amdil_amd_write_suffixes[];

/* Whether the instruction says what the closing END_OF_PROGRAM otherwise would. */
static inline bool amdil_marks_end(const AmdilCf *cf) {
    return cf->end_of_program || cf->op == AMDIL_CF_END;
}

/* What a mnemonic alone implies. */
AmdilFetch amdil_amd_implied_fetch(AmdilFetchOp op);

/* As amdil_print_object. An entry for which AMD's syntax has no spelling is printed in ours. */
AmdilBytes amdil_print_object_as_amd(Arena *arena, const AmdilObject *object);

#endif
