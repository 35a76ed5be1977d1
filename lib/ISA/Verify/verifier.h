/* The state that the parts of the verifier share. */
#ifndef AMDIL_ISA_VERIFIER_H
#define AMDIL_ISA_VERIFIER_H

#include "ISA/verify.h"

typedef enum {
    RULE_NONE,
#define LIMIT(id, name) RULE_##id,
#define PRECAUTION(id, name) RULE_##id,
#define ADVICE(id, name) RULE_##id,
#include "ISA/rules.def"
    RULE_COUNT
} Rule;

typedef struct {
    Arena *arena;
    const AmdilChip *chip;
    const char *entry_name;
    uint32_t gpr_count;
    uint32_t gprs_used;
    unsigned cf_indices; /* Bit m is set once index mode m has a value. */

    /* What is being checked: `alu` or `fetch` if one is set, or else `cf`. */
    const AmdilCf *cf;
    const AmdilAlu *alu;
    const AmdilFetch *fetch;

    AmdilViolation found[RULE_COUNT];
} Verifier;

static inline bool amdil_writes_gpr(const AmdilAlu *alu) {
    return !alu->masked && !(amdil_alu_ops[alu->op].flags & AMDIL_ALU_HAS_NO_RESULT);
}

/* Notes that the instruction being checked breaks `rule`. */
void amdil_report(Verifier *v, Rule rule, const char *format, ...)
    __attribute__((format(printf, 3, 4), cold));

/* For a GPR that outlives clauses. */
void amdil_check_gpr(Verifier *v, uint32_t gpr);
void amdil_check_cf_index(Verifier *v, unsigned index_mode);

/* Both check the clause of `v->cf`. */
void amdil_check_alu_clause(Verifier *v);
void amdil_check_fetch_clause(Verifier *v);
void amdil_check_control_flow(Verifier *v, const AmdilProgram *program, uint32_t stack_size);

/* Checks one group's slots and what can share it. */
void amdil_check_group_shape(Verifier *v, const AmdilAlu *group, uint32_t length);

typedef struct {
    Rule rule;
    const AmdilAlu *alu;
    const char *cause;
} PortFault;

/* Whether a select counts against the constants that slot t can read. */
bool amdil_is_constant(AmdilFamily family, unsigned select);

/* The first read of a GPR or an LDS queue that the bank swizzles leave without its port or cycle.
 */
PortFault amdil_find_gpr_port_fault(AmdilFamily family, const AmdilAlu *group, uint32_t length);
void amdil_check_read_ports(Verifier *v, const AmdilAlu *group, uint32_t length);

#endif
