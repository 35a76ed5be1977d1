/* An ALU group: up to five instructions that issue together, and the literals that follow them. */
#ifndef AMDIL_ISA_GROUP_H
#define AMDIL_ISA_GROUP_H

#include "ISA/program.h"

typedef struct {
    uint32_t values[AMDIL_MAX_GROUP_LITERALS];
    uint32_t count;
} AmdilLiterals;

/* Gives each distinct literal value of `alu` a channel. False if they do not fit. */
bool amdil_place_literals(AmdilAlu *alu, AmdilLiterals *literals);

/* The 8-byte slots of literals that the hardware expects after a group. */
uint32_t amdil_literal_slots(const AmdilAlu *group, uint32_t length);

/* Sets each instruction's `slot` as the hardware would. */
void amdil_assign_slots(AmdilFamily family, AmdilAlu *group, uint32_t length);

enum { AMDIL_NO_QUEUE = -1, AMDIL_QUEUE_A, AMDIL_QUEUE_B };

/* The LDS queue that a source select reads. */
static inline int amdil_queue_of(unsigned select) {
    return select >= AMDIL_SRC_LDS_OQ_A && select <= AMDIL_SRC_LDS_OQ_B_POP
               ? (int)(select - AMDIL_SRC_LDS_OQ_A) % 2
               : AMDIL_NO_QUEUE;
}

static inline bool amdil_pops_queues(unsigned select) {
    return select == AMDIL_SRC_LDS_OQ_A_POP || select == AMDIL_SRC_LDS_OQ_B_POP;
}

typedef struct {
    uint32_t length; /* In instructions; on an error, those before the faulty one. */
    uint32_t slots;  /* With its literals. */
    const char *error;
} AmdilGroupExtent;

/* Decodes one group from at most `slots` slots, with its literal values and each `slot`. */
AmdilGroupExtent amdil_decode_group(AmdilFamily family, const uint8_t *code, uint32_t slots,
                                    AmdilAlu *group);

#endif
