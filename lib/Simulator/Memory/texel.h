/* Converts texels between memory and registers, with the format's layout worked out once. */
#ifndef AMDIL_SIMULATOR_TEXEL_H
#define AMDIL_SIMULATOR_TEXEL_H

#include "Simulator/simulator.h"

enum { CHANNEL_ZERO = AMDIL_SWIZZLE_ZERO, CHANNEL_ONE = AMDIL_SWIZZLE_ONE };

/* What a channel's bits mean to the hardware. No layout has the first. */
typedef enum {
    TEXEL_SCALED,
    TEXEL_UNORM,
    TEXEL_SNORM,
    TEXEL_UINT,
    TEXEL_SINT,
    TEXEL_FLOAT
} TexelNumber;

typedef struct {
    SimChannelType type;
    uint8_t bytes;         /* Of a texel; zero if there is no such format. */
    uint8_t channel_count; /* In memory. */
    uint8_t channel_of[4]; /* Where r, g, b and a come from: a channel, or CHANNEL_*. */
    bool is_integer;
    bool
        opaque_border; /* An alpha that it lacks is 1 there too, as in all but the padded orders. */
    uint32_t one;      /* 1 or 1.0. */
} TexelLayout;

TexelLayout sim_texel_layout(SimFormat format);
/* A format of floats ignores `number`. `select` is a resource's DST_SEL. */
TexelLayout sim_hardware_layout(AmdilDataFormat format, TexelNumber number,
                                const uint8_t select[4]);
void sim_unpack(const TexelLayout *layout, const void *texel, uint32_t rgba[4]);
void sim_pack(const TexelLayout *layout, const uint32_t rgba[4], void *texel);

#endif
