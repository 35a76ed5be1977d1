/* Where an export can go. */
#ifndef AMDIL_ISA_EXPORTS_H
#define AMDIL_ISA_EXPORTS_H

#include "amdil/instructions.h"

#include <stddef.h>

enum {
    AMDIL_COLOUR_TARGETS = 8,
    AMDIL_FIRST_FOG_BASE = 16, /* R600's colour targets once more, with fog. */
    AMDIL_DEPTH_BASE = 61,
    AMDIL_FIRST_POSITION_BASE = 60,
    AMDIL_POSITIONS = 4,
};

/* Null if an export of this type can have the base. Otherwise says which it can have. */
static inline const char *amdil_export_fault(AmdilFamily family, unsigned type, uint32_t base) {
    bool has_fog = family == AMDIL_FAMILY_R600;
    switch (type) {
    case AMDIL_EXPORT_PIXEL:
        if (base < AMDIL_COLOUR_TARGETS || base == AMDIL_DEPTH_BASE ||
            (has_fog && base - AMDIL_FIRST_FOG_BASE < AMDIL_COLOUR_TARGETS))
            return NULL;
        return has_fog ? "a pixel's base is 0 to 7, 16 to 23 with fog, or 61 for depth"
                       : "a pixel's base is 0 to 7, or 61 for depth";
    case AMDIL_EXPORT_POSITION:
        return base - AMDIL_FIRST_POSITION_BASE < AMDIL_POSITIONS ? NULL
                                                                  : "a position's base is 60 to 63";
    case AMDIL_EXPORT_PARAMETER:
        return base < AMDIL_PARAMETER_COUNT ? NULL : "a parameter's base is 0 to 31";
    default: return "an export's type is 0 to 2";
    }
}

#endif
