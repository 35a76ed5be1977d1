/* cl_amd_media_ops and cl_amd_media_ops2. */
#include "builtin.h"

#define INSTRUCTION(Result, name, ...) __attribute__((const)) Result __amdil_##name(__VA_ARGS__)

#define DEFINE_TERNARY(Type, name, mnemonic)                                                       \
    INSTRUCTION(Type, mnemonic, Type, uint, uint);                                                 \
    BUILTIN Type name(Type a, uint b, uint c) { return __amdil_##mnemonic(a, b, c); }

DEFINE_TERNARY(uint, amd_bytealign, byte_align_int)
DEFINE_TERNARY(uint, amd_lerp, lerp_uint)
DEFINE_TERNARY(uint, amd_sad, sad_accum_uint)
DEFINE_TERNARY(uint, amd_sadhi, sad_accum_hi_uint)
DEFINE_TERNARY(uint, amd_bfe, bfe_uint)
DEFINE_TERNARY(int, amd_bfe, bfe_int)

INSTRUCTION(uint, bfm_int, uint, uint);
BUILTIN uint amd_bfm(uint width, uint offset) { return __amdil_bfm_int(width, offset); }

/* The optimiser understands these forms, and the target makes each one instruction. */
BUILTIN uint amd_bitalign(uint high, uint low, uint bits) {
    return __builtin_elementwise_fshr(high, low, bits);
}
BUILTIN float amd_unpack0(uint bytes) { return bytes & 0xff; }
BUILTIN float amd_unpack1(uint bytes) { return bytes >> 8 & 0xff; }
BUILTIN float amd_unpack2(uint bytes) { return bytes >> 16 & 0xff; }
BUILTIN float amd_unpack3(uint bytes) { return bytes >> 24; }

INSTRUCTION(uint, flt_to_uint, float);
static uint low_byte(float x) { return __amdil_flt_to_uint(trunc(x)) & 0xff; }
BUILTIN uint amd_pack(float4 v) {
    return low_byte(v.x) | low_byte(v.y) << 8 | low_byte(v.z) << 16 | low_byte(v.w) << 24;
}

BUILTIN uint amd_sad4(uint4 a, uint4 b, uint sum) {
    return amd_sad(a.w, b.w, amd_sad(a.z, b.z, amd_sad(a.y, b.y, amd_sad(a.x, b.x, sum))));
}

/* Clearing a byte of `a` where that of `b` is zero takes it out of the sum. */
BUILTIN uint amd_msad(uint a, uint b, uint sum) {
    uint is_set = (((b & 0x7f7f7f7f) + 0x7f7f7f7f) | b) & 0x80808080;
    return amd_sad(a & (is_set | (is_set - (is_set >> 7))), b, sum);
}

BUILTIN uint amd_sadd(uint a, uint b, uint sum) { return sum + abs_diff(a, b); }

BUILTIN uint amd_sadw(uint a, uint b, uint sum) {
    return amd_sadd(a >> 16, b >> 16, amd_sadd(a & 0xffff, b & 0xffff, sum));
}

#define DEFINE_QUAD(name, one)                                                                     \
    BUILTIN ulong name(ulong window, uint b, ulong sums) {                                         \
        ushort4 sum = as_ushort4(sums);                                                            \
        return as_ulong((ushort4)(one((uint)window, b, (uint)sum.x),                               \
                                  one((uint)(window >> 8), b, (uint)sum.y),                        \
                                  one((uint)(window >> 16), b, (uint)sum.z),                       \
                                  one((uint)(window >> 24), b, (uint)sum.w)));                     \
    }

DEFINE_QUAD(amd_qsad, amd_sad)
DEFINE_QUAD(amd_mqsad, amd_msad)

#define DEFINE_ORDER(Type, least, most)                                                            \
    BUILTIN Type amd_min3(Type a, Type b, Type c) { return least(least(a, b), c); }                \
    BUILTIN Type amd_max3(Type a, Type b, Type c) { return most(most(a, b), c); }                  \
    BUILTIN Type amd_median3(Type a, Type b, Type c) {                                             \
        return most(least(a, b), least(most(a, b), c));                                            \
    }

DEFINE_ORDER(int, min, max)
DEFINE_ORDER(uint, min, max)
DEFINE_ORDER(float, fmin, fmax)
