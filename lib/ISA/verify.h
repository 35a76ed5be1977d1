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
    uint32_t count; /* How often the rule is broken; the rest describes the first time. */
} AmdilViolation;

/* One for each broken rule, the gravest first. */
typedef VECTOR(AmdilViolation) AmdilViolations;

/* Decodes an entry into `program` and checks it. Bytes that do not decode break the limit
 * "encoding", and leave `program` empty. */
AmdilViolations amdil_verify_entry(Arena *arena, const AmdilObject *object, const AmdilEntry *entry,
                                   AmdilProgram *program);

/* The GPRs that an entry's code names and the stack that it needs. Code that does not decode counts
 * as empty. */
AmdilResources amdil_needed_resources(Arena *arena, const AmdilObject *object,
                                      const AmdilEntry *entry);

#endif
