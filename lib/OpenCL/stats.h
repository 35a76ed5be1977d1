/* The files that AMDIL_STATS and AMDIL_PROFILE ask for (docs/opencl.md). */
#ifndef AMDIL_DRIVER_STATS_H
#define AMDIL_DRIVER_STATS_H

#include "Simulator/stats.h"

#include <stdbool.h>
#include <stddef.h>

/* Threads and processes can share the file. False, with errno set, on failure. */
bool write_whole(const char *path, bool replaces, const char *text, size_t size);
/* Likewise, for a line of JSON. */
bool append_stats(const char *path, const char *kernel, const SimStats *stats);

#endif
