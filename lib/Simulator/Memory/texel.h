/* Converts texels between memory and registers, with the format's layout worked out once. */
#ifndef AMDIL_SIMULATOR_TEXEL_H
#define AMDIL_SIMULATOR_TEXEL_H

#include "Simulator/simulator.h"

enum { CHANNEL_ZERO = 4, CHANNEL_ONE = 5 };

typedef struct {
    SimChannelType type;
    uint8_t bytes;         /* Of a texel; zero if there is no such format. */
    uint8_t channel_count; /* In memory. */
    uint8_t channel_of[4]; /* Where r, g, b and a come from: a channel, or CHANNEL_*. */
    bool is_integer;
    bool opaque_border; /* As OpenCL has it for orders without alpha. */
    uint32_t one;       /* 1 or 1.0. */
} TexelLayout;

TexelLayout sim_texel_layout(SimFormat format);
void sim_unpack(const TexelLayout *layout, const void *texel, uint32_t rgba[4]);
void sim_pack(const TexelLayout *layout, const uint32_t rgba[4], void *texel);

#endif
