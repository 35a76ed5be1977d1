/* For each chip, the figures of a card that has it. The cycle model takes them for the chip's. */
#ifndef AMDIL_ISA_PRODUCT_H
#define AMDIL_ISA_PRODUCT_H

#include "amdil/instructions.h"

typedef struct {
    uint32_t clock_mhz;
    uint32_t bandwidth; /* Of its memory, in GB/s. */
    uint32_t channels, l2_bytes, lds_banks;
    uint32_t wavefronts; /* The most that it runs at once. */
} AmdilProduct;

extern const AmdilProduct amdil_products[AMDIL_CHIP_COUNT];

static inline const AmdilProduct *amdil_product(const AmdilChip *chip) {
    return &amdil_products[chip - amdil_chips];
}

#endif
