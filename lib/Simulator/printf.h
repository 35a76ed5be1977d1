/* Turns the records of the printf buffer (docs/abi.md) into text. */
#ifndef AMDIL_SIMULATOR_PRINTF_H
#define AMDIL_SIMULATOR_PRINTF_H

#include "Simulator/simulator.h"

/* The buffer starts with the bytes used and the capacity. */
enum { PRINTF_HEADER_BYTES = 8 };

/* Sets the result's output. The kernel wrote the buffer, so nothing in it is trusted. False if
 * memory ran out. */
bool sim_format_printf(const AmdilKernel *kernel, const uint32_t *buffer, uint32_t capacity,
                       SimResult *result);

#endif
