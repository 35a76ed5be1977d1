/* OpenCL 1.2's image formats, the hardware's that match them, and OpenCL's rules for converting. */
#include "Simulator/Memory/texel.h"

#include "ISA/evaluate.h"

enum { ZERO = CHANNEL_ZERO, ONE = CHANNEL_ONE };

static const struct {
    uint8_t channel_count, channel_of[4];
    bool opaque_border;
} orders[] = {
#define ORDER(name) [SIM_ORDER_##name - SIM_ORDER_R]
    ORDER(R) = {1, {0, ZERO, ZERO, ONE}, true},   ORDER(A) = {1, {ZERO, ZERO, ZERO, 0}, false},
    ORDER(RG) = {2, {0, 1, ZERO, ONE}, true},     ORDER(RA) = {2, {0, ZERO, ZERO, 1}, false},
    ORDER(RGB) = {3, {2, 1, 0, ONE}, true},       ORDER(RGBA) = {4, {0, 1, 2, 3}, false},
    ORDER(BGRA) = {4, {2, 1, 0, 3}, false},       ORDER(ARGB) = {4, {1, 2, 3, 0}, false},
    ORDER(INTENSITY) = {1, {0, 0, 0, 0}, false},  ORDER(LUMINANCE) = {1, {0, 0, 0, ONE}, true},
    ORDER(RX) = {1, {0, ZERO, ZERO, ONE}, false}, ORDER(RGX) = {2, {0, 1, ZERO, ONE}, false},
    ORDER(RGBX) = {3, {2, 1, 0, ONE}, false},
#undef ORDER
};

/* Of a channel, or of a whole texel for the packed types. */
static unsigned element_bytes(SimChannelType type) {
    switch (type) {
    case SIM_TYPE_SNORM_INT8:
    case SIM_TYPE_UNORM_INT8:
    case SIM_TYPE_SIGNED_INT8:
    case SIM_TYPE_UNSIGNED_INT8: return 1;
    case SIM_TYPE_UNORM_INT_101010:
    case SIM_TYPE_SIGNED_INT32:
    case SIM_TYPE_UNSIGNED_INT32:
    case SIM_TYPE_FLOAT: return 4;
    default: return 2;
    }
}

static bool is_packed(SimChannelType type) {
    return type >= SIM_TYPE_UNORM_SHORT_565 && type <= SIM_TYPE_UNORM_INT_101010;
}

/* The first channel has the lowest bits. */
static unsigned packed_bits(SimChannelType type, unsigned channel) {
    if (type == SIM_TYPE_UNORM_INT_101010)
        return channel == 3 ? 2 : 10;
    return channel == 3 ? 1 : type == SIM_TYPE_UNORM_SHORT_565 && channel == 1 ? 6 : 5;
}

static bool is_integer(SimChannelType type) {
    return type >= SIM_TYPE_SIGNED_INT8 && type <= SIM_TYPE_UNSIGNED_INT32;
}

static bool exists(SimFormat format) {
    if (format.type < SIM_TYPE_SNORM_INT8 || format.type > SIM_TYPE_FLOAT)
        return false;
    switch (format.order) {
    case SIM_ORDER_RGB:
    case SIM_ORDER_RGBX: return is_packed(format.type);
    case SIM_ORDER_BGRA:
    case SIM_ORDER_ARGB: return element_bytes(format.type) == 1;
    case SIM_ORDER_INTENSITY:
    case SIM_ORDER_LUMINANCE: return !is_packed(format.type) && !is_integer(format.type);
    default:
        return format.order >= SIM_ORDER_R && format.order <= SIM_ORDER_RGBX &&
               !is_packed(format.type);
    }
}

static TexelLayout new_layout(SimChannelType type, unsigned count, const uint8_t channel_of[4],
                              bool opaque_border) {
    TexelLayout layout = {.type = type,
                          .bytes = element_bytes(type) * (is_packed(type) ? 1 : count),
                          .channel_count = count,
                          .is_integer = is_integer(type),
                          .opaque_border = opaque_border,
                          .one = is_integer(type) ? 1 : FLOAT_ONE};
    memcpy(layout.channel_of, channel_of, sizeof layout.channel_of);
    return layout;
}

TexelLayout sim_texel_layout(SimFormat format) {
    if (!exists(format))
        return (TexelLayout){0};
    unsigned order = format.order - SIM_ORDER_R;
    return new_layout(format.type, orders[order].channel_count, orders[order].channel_of,
                      orders[order].opaque_border);
}

TexelLayout sim_hardware_layout(AmdilDataFormat format, TexelNumber number,
                                const uint8_t select[4]) {
    enum { BYTES, SHORTS, DWORDS, HALVES, FLOATS, PACKED_565, PACKED_555, PACKED_101010 };
    static const struct {
        uint8_t count, channels;
    } formats[64] = {
        [AMDIL_DATA_8] = {1, BYTES},
        [AMDIL_DATA_8_8] = {2, BYTES},
        [AMDIL_DATA_8_8_8] = {3, BYTES},
        [AMDIL_DATA_8_8_8_8] = {4, BYTES},
        [AMDIL_DATA_5_6_5] = {3, PACKED_565},
        [AMDIL_DATA_1_5_5_5] = {4, PACKED_555},
        [AMDIL_DATA_2_10_10_10] = {4, PACKED_101010},
#define WIDE(count, of_16, of_32)                                                                  \
    [AMDIL_DATA_##of_16] = {count, SHORTS}, [AMDIL_DATA_##of_16##_FLOAT] = {count, HALVES},        \
    [AMDIL_DATA_##of_32] = {count, DWORDS}, [AMDIL_DATA_##of_32##_FLOAT] = {count, FLOATS}
        WIDE(1, 16, 32),
        WIDE(2, 16_16, 32_32),
        WIDE(3, 16_16_16, 32_32_32),
        WIDE(4, 16_16_16_16, 32_32_32_32),
#undef WIDE
    };
    static const uint16_t types[][TEXEL_FLOAT + 1] = {
        [BYTES] = {0, SIM_TYPE_UNORM_INT8, SIM_TYPE_SNORM_INT8, SIM_TYPE_UNSIGNED_INT8,
                   SIM_TYPE_SIGNED_INT8},
        [SHORTS] = {0, SIM_TYPE_UNORM_INT16, SIM_TYPE_SNORM_INT16, SIM_TYPE_UNSIGNED_INT16,
                    SIM_TYPE_SIGNED_INT16, SIM_TYPE_HALF_FLOAT},
        [DWORDS] = {[TEXEL_UINT] = SIM_TYPE_UNSIGNED_INT32, SIM_TYPE_SIGNED_INT32, SIM_TYPE_FLOAT},
        [HALVES] = {[TEXEL_FLOAT] = SIM_TYPE_HALF_FLOAT},
        [FLOATS] = {[TEXEL_FLOAT] = SIM_TYPE_FLOAT},
        [PACKED_565] = {[TEXEL_UNORM] = SIM_TYPE_UNORM_SHORT_565},
        [PACKED_555] = {[TEXEL_UNORM] = SIM_TYPE_UNORM_SHORT_555},
        [PACKED_101010] = {[TEXEL_UNORM] = SIM_TYPE_UNORM_INT_101010},
    };
    unsigned count = formats[format].count, channels = formats[format].channels;
    unsigned type =
        types[channels][channels == HALVES || channels == FLOATS ? TEXEL_FLOAT : number];
    return count && type ? new_layout(type, count, select, true) : (TexelLayout){0};
}

static uint32_t from_normalized(int32_t value, int32_t largest) {
    return float_bits(value < -largest ? -1.0F : (float)value / (float)largest);
}

static uint32_t to_normalized(uint32_t bits, float lowest, int32_t largest) {
    float value = float_value(bits);
    if (isnan(value))
        return 0;
    value = value < lowest ? lowest : value > 1 ? 1 : value;
    return (uint32_t)lrintf(value * (float)largest);
}

static uint32_t saturate_signed(uint32_t value, int32_t largest) {
    return alu_max_int(alu_min_int(value, (uint32_t)largest), (uint32_t)(-largest - 1));
}

static void unpack_packed(const TexelLayout *layout, const void *texel, uint32_t channels[4]) {
    uint32_t word = 0;
    memcpy(&word, texel, layout->bytes);
    for (unsigned channel = 0; channel < layout->channel_count; channel++) {
        unsigned bits = packed_bits(layout->type, channel);
        int32_t largest = (1 << bits) - 1;
        channels[channel] = from_normalized((int32_t)word & largest, largest);
        word >>= bits;
    }
}

static void pack_packed(const TexelLayout *layout, const uint32_t channels[4], void *texel) {
    uint32_t word = 0;
    for (unsigned channel = layout->channel_count; channel--;) {
        unsigned bits = packed_bits(layout->type, channel);
        word = word << bits | to_normalized(channels[channel], 0, (1 << bits) - 1);
    }
    memcpy(texel, &word, layout->bytes);
}

#define UNPACK(Stored, expression)                                                                 \
    for (unsigned i = 0; i < layout->channel_count; i++) {                                         \
        Stored value;                                                                              \
        memcpy(&value, (const char *)texel + i * sizeof value, sizeof value);                      \
        channels[i] = (uint32_t)(expression);                                                      \
    }                                                                                              \
    break

void sim_unpack(const TexelLayout *layout, const void *texel, uint32_t rgba[4]) {
    uint32_t channels[6] = {[CHANNEL_ONE] = layout->one};
    switch (layout->type) {
    case SIM_TYPE_SNORM_INT8: UNPACK(int8_t, from_normalized(value, INT8_MAX));
    case SIM_TYPE_SNORM_INT16: UNPACK(int16_t, from_normalized(value, INT16_MAX));
    case SIM_TYPE_UNORM_INT8: UNPACK(uint8_t, from_normalized(value, UINT8_MAX));
    case SIM_TYPE_UNORM_INT16: UNPACK(uint16_t, from_normalized(value, UINT16_MAX));
    case SIM_TYPE_SIGNED_INT8: UNPACK(int8_t, value);
    case SIM_TYPE_SIGNED_INT16: UNPACK(int16_t, value);
    case SIM_TYPE_UNSIGNED_INT8: UNPACK(uint8_t, value);
    case SIM_TYPE_UNSIGNED_INT16: UNPACK(uint16_t, value);
    case SIM_TYPE_HALF_FLOAT: UNPACK(uint16_t, alu_from_half(value));
    case SIM_TYPE_SIGNED_INT32:
    case SIM_TYPE_UNSIGNED_INT32:
    case SIM_TYPE_FLOAT: UNPACK(uint32_t, value);
    default: unpack_packed(layout, texel, channels);
    }
    for (unsigned i = 0; i < 4; i++)
        rgba[i] = channels[layout->channel_of[i]];
}

#define PACK(Stored, expression)                                                                   \
    for (unsigned i = 0; i < layout->channel_count; i++) {                                         \
        uint32_t value = channels[i];                                                              \
        Stored stored = (Stored)(expression);                                                      \
        memcpy((char *)texel + i * sizeof stored, &stored, sizeof stored);                         \
    }                                                                                              \
    break

void sim_pack(const TexelLayout *layout, const uint32_t rgba[4], void *texel) {
    uint32_t channels[6] = {0};
    /* Backwards, so that red is what a luminance or an intensity keeps. */
    for (unsigned i = 4; i--;)
        channels[layout->channel_of[i]] = rgba[i];
    switch (layout->type) {
    case SIM_TYPE_SNORM_INT8: PACK(uint8_t, to_normalized(value, -1, INT8_MAX));
    case SIM_TYPE_SNORM_INT16: PACK(uint16_t, to_normalized(value, -1, INT16_MAX));
    case SIM_TYPE_UNORM_INT8: PACK(uint8_t, to_normalized(value, 0, UINT8_MAX));
    case SIM_TYPE_UNORM_INT16: PACK(uint16_t, to_normalized(value, 0, UINT16_MAX));
    case SIM_TYPE_SIGNED_INT8: PACK(uint8_t, saturate_signed(value, INT8_MAX));
    case SIM_TYPE_SIGNED_INT16: PACK(uint16_t, saturate_signed(value, INT16_MAX));
    case SIM_TYPE_UNSIGNED_INT8: PACK(uint8_t, alu_min_uint(value, UINT8_MAX));
    case SIM_TYPE_UNSIGNED_INT16: PACK(uint16_t, alu_min_uint(value, UINT16_MAX));
    case SIM_TYPE_HALF_FLOAT: PACK(uint16_t, alu_to_half(value));
    case SIM_TYPE_SIGNED_INT32:
    case SIM_TYPE_UNSIGNED_INT32:
    case SIM_TYPE_FLOAT: PACK(uint32_t, value);
    default: pack_packed(layout, channels, texel);
    }
}

uint32_t amdil_sim_texel_bytes(SimFormat format) {
    return sim_texel_layout(format).bytes;
}

void amdil_sim_pack_texel(SimFormat format, const uint32_t rgba[4], void *texel) {
    TexelLayout layout = sim_texel_layout(format);
    if (layout.bytes)
        sim_pack(&layout, rgba, texel);
}

void amdil_sim_unpack_texel(SimFormat format, const void *texel, uint32_t rgba[4]) {
    TexelLayout layout = sim_texel_layout(format);
    if (layout.bytes)
        sim_unpack(&layout, texel, rgba);
}
