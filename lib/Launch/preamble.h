/* Takes the steps of a further entry's preamble (docs/objects.md). */
#ifndef AMDIL_LAUNCH_PREAMBLE_H
#define AMDIL_LAUNCH_PREAMBLE_H

#include "Launch/code.h"

/* `constants` needs the grid, and the arguments that are values. */
bool amdil_can_run_preamble(const AmdilLaunch *launch, const void *constants,
                            const AmdilFurtherEntry *entry);

/* Needs the above to hold, and all the arguments. Returns how many bytes the steps reach. */
uint32_t amdil_compute_preamble(const AmdilLaunch *launch, void *constants,
                                const AmdilFurtherEntry *entry);

AmdilBinding amdil_window_binding(const AmdilLaunch *launch, const AmdilStep *bind);

#endif
