/* What amdil-card shares with every process under it, through a file that each maps. */
#ifndef AMDIL_CARD_SESSION_H
#define AMDIL_CARD_SESSION_H

#include <limits.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>

#define SESSION_VARIABLE "AMDIL_CARD_SESSION" /* Holds that file's path. */
#define NODE_PATH "/dev/dri/renderD128"

typedef struct {
    uint32_t board;     /* In amdil_boards. */
    uint32_t deviation; /* SimDeviation. */
    bool strict, lenient, warns;
    uint64_t step_limit;
    char dump_path[PATH_MAX]; /* Empty for no dump. */
    _Atomic uint64_t errors, dispatches, draws, cycles, broken_precautions;
} Session;

#endif
