/* Finds bank swizzles. A group reads its GPRs in three cycles, one GPR for each channel a cycle. */
#ifndef AMDIL_ISA_READ_PORTS_H
#define AMDIL_ISA_READ_PORTS_H

#include <stdbool.h>
#include <stdint.h>

typedef enum __attribute__((packed)) {
    AMDIL_READ_NOTHING,
    AMDIL_READ_GPR,
    AMDIL_READ_FORWARDED, /* PV or PS. */
    AMDIL_READ_CONSTANT,  /* Of any kind: kcache, literal or inline. */
    AMDIL_READ_QUEUE_A,   /* An LDS queue: A is read in cycle 0, and B in cycle 1. */
    AMDIL_READ_QUEUE_B,
} AmdilReadKind;

typedef struct {
    uint32_t gpr; /* Any number that is the same for the same GPR. */
    uint8_t channel;
    AmdilReadKind kind;
} AmdilRead;

typedef struct {
    AmdilRead sources[3];
    bool in_trans;
    bool is_given; /* The bank swizzle is not the solver's to change. */
    uint8_t bank_swizzle;
} AmdilReader;

/* Sets the bank swizzles of a group's instructions, or returns false and leaves them alone. */
bool amdil_solve_bank_swizzles(AmdilReader *readers, uint32_t count);

#endif
