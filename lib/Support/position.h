/* A place in a text. */
#ifndef AMDIL_SUPPORT_POSITION_H
#define AMDIL_SUPPORT_POSITION_H

#include <stdint.h>

/* Both count from 1. */
typedef struct {
    uint32_t line, column;
} TextPosition;

#endif
