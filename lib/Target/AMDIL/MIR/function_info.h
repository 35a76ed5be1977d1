/* What passes know about a function beyond its instructions. It is saved in .mir files. */
#ifndef AMDIL_MIR_FUNCTION_INFO_H
#define AMDIL_MIR_FUNCTION_INFO_H

#include "ISA/steps.h"
#include "amdil/kernel.h"

enum { ASSUMED_DWORDS = 64, STEP_WORDS = sizeof(AmdilStep) / sizeof(uint32_t) };

#define FUNCTION_INFO_FIELDS(NUMBER, ARRAY)                                                        \
    NUMBER(when)         /* AMDIL_WHEN_*; 0 in a kernel's first entry. */                          \
    NUMBER(wishes)       /* The conditions under which its code would be faster. */                \
    NUMBER(written_args) /* This and the next are AmdilFurtherEntry's. */                          \
    NUMBER(strides)                                                                                \
    NUMBER(repeats_an_access) /* A loop accesses the pool at an address that stays. */             \
    /* By dword of constant buffer 0: bits that a preamble finds clear, or is wished to. */        \
    ARRAY(assumed_zeros, ASSUMED_DWORDS)                                                           \
    NUMBER(reads_ids)   /* It is a kernel, and tells its work-items apart. */                      \
    NUMBER(step_dwords) /* How many results the steps have. */                                     \
    NUMBER(step_count)                                                                             \
    ARRAY(steps, (AMDIL_MAX_STEPS * STEP_WORDS))                                                   \
    NUMBER(needs)                /* AMDIL_NEEDS_* */                                               \
    NUMBER(has_generic_pointers) /* Address space 0 is not only private memory. */                 \
    NUMBER(local_bytes)                                                                            \
    NUMBER(scratch_bytes)                                                                          \
    NUMBER(constant_sampler_count)                                                                 \
    ARRAY(constant_samplers, AMDIL_MAX_SAMPLERS)                                                   \
    /* A bit for each read image: AMDIL_ARG_READ_AT_INT_DEPTH and its float twin. */               \
    ARRAY(read_at_int_depth, AMDIL_MAX_READ_IMAGES / 32)                                           \
    ARRAY(read_at_float_depth, AMDIL_MAX_READ_IMAGES / 32)                                         \
    /* With a smaller allowance, some pass before amdil-spill would have chosen otherwise. */      \
    NUMBER(gprs_counted_on)                                                                        \
    NUMBER(gpr_limit) /* At most what the size of a work-group allows. */                          \
    NUMBER(spill_count)                                                                            \
    NUMBER(gpr_count)                                                                              \
    NUMBER(failed_schedules) /* Those that did not fit the GPRs. */

typedef struct {
#define DECLARE_NUMBER(name) uint32_t name;
#define DECLARE_ARRAY(name, length) uint32_t name[length];
    FUNCTION_INFO_FIELDS(DECLARE_NUMBER, DECLARE_ARRAY)
#undef DECLARE_NUMBER
#undef DECLARE_ARRAY
} FunctionInfo;

#endif
