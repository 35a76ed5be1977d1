/* Checks an encoded program against every hardware rule that can be judged without running it. */
#ifndef AMDIL_ISA_VERIFY_H
#define AMDIL_ISA_VERIFY_H

#include "ISA/object.h"

#define AMDIL_WHOLE_ENTRY UINT32_MAX

/* Our compiler breaks no rule of any kind. */
typedef enum {
    AMDIL_LIMIT,      /* Of the hardware. */
    AMDIL_PRECAUTION, /* What Mesa or upstream keeps to, perhaps only from caution. */
    AMDIL_ADVICE,     /* The same, where the simulator only warns. */
} AmdilSeverity;

typedef struct {
    const char *rule; /* Such as "gpr-read-port"; docs/hardware-rules.md lists them. */
    const char *cause;
    const char *message; /* Names the rule, the cause and the instruction. */
    uint32_t address;    /* Of the instruction, in slots, or AMDIL_WHOLE_ENTRY. */
    AmdilSeverity severity;
    bool is_excused; /* The object is unmarked, and release 0.2.0 did not know the rule. */
    uint32_t count;  /* How often the rule is broken; the rest describes the first time. */
} AmdilViolation;

/* One for each broken rule, the gravest first. */
typedef VECTOR(AmdilViolation) AmdilViolations;

/* The gravest violation that is at least as grave as `mildest` and is not excused, or null. */
const AmdilViolation *amdil_first_refusal(AmdilViolations violations, AmdilSeverity mildest);

/* Decodes an entry into `program` and checks it. Bytes that do not decode break the limit
 * "encoding", and leave `program` empty. */
AmdilViolations amdil_verify_entry(Arena *arena, const AmdilObject *object, const AmdilEntry *entry,
                                   AmdilProgram *program);

/* The most work-items for which a SIMD has the GPRs, and the chip the stack. */
uint32_t amdil_items_that_fit(const AmdilChip *chip, AmdilResources resources);

/* The GPRs that an entry's code names and the stack that it needs. Code that does not decode counts
 * as empty. */
AmdilResources amdil_needed_resources(Arena *arena, const AmdilObject *object,
                                      const AmdilEntry *entry);

#endif
