/* The lines of JSON that AMDIL_STATS asks for (docs/opencl.md). */
#ifndef AMDIL_DRIVER_STATS_H
#define AMDIL_DRIVER_STATS_H

#include "Simulator/stats.h"

#include <stdbool.h>

/* Threads and processes can share the file. False, with errno set, on failure. */
bool append_stats(const char *path, const char *kernel, const SimStats *stats);

#endif
