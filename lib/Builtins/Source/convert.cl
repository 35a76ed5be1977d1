/* Saturating and directed conversions. libclc saturates a NaN to an undefined value, where OpenCL
 * asks for 0, rounds tiny doubles wrongly, and spends 40 instructions on a directed one. */
#include "builtin.h"

/* `end` is the power of two just above `largest`, which every floating type holds exactly. */
#define DEFINE_SATURATING(Integer, smallest, largest, end, Real)                                   \
    BUILTIN Integer convert_##Integer##_sat(Real x) {                                              \
        Real above = fmax(x, (Real)smallest);                                                      \
        Integer in_range = fmin(above, (Real)largest);                                             \
        bool is_exact = (Real)largest < end;                                                       \
        Integer bounded = is_exact ? in_range : x >= end ? largest : (Integer)above;               \
        return smallest != 0 && x != x ? 0 : bounded;                                              \
    }                                                                                              \
    BUILTIN Integer convert_##Integer##_sat_rtz(Real x) { return convert_##Integer##_sat(x); }     \
    BUILTIN Integer convert_##Integer##_sat_rte(Real x) {                                          \
        return convert_##Integer##_sat(rint(x));                                                   \
    }                                                                                              \
    BUILTIN Integer convert_##Integer##_sat_rtp(Real x) {                                          \
        return convert_##Integer##_sat(ceil(x));                                                   \
    }                                                                                              \
    BUILTIN Integer convert_##Integer##_sat_rtn(Real x) {                                          \
        return convert_##Integer##_sat(floor(x));                                                  \
    }

#define DEFINE_SATURATING_FROM(Real)                                                               \
    DEFINE_SATURATING(char, CHAR_MIN, CHAR_MAX, 0x1p7f, Real)                                      \
    DEFINE_SATURATING(uchar, 0, UCHAR_MAX, 0x1p8f, Real)                                           \
    DEFINE_SATURATING(short, SHRT_MIN, SHRT_MAX, 0x1p15f, Real)                                    \
    DEFINE_SATURATING(ushort, 0, USHRT_MAX, 0x1p16f, Real)                                         \
    DEFINE_SATURATING(int, INT_MIN, INT_MAX, 0x1p31f, Real)                                        \
    DEFINE_SATURATING(uint, 0, UINT_MAX, 0x1p32f, Real)                                            \
    DEFINE_SATURATING(long, LONG_MIN, LONG_MAX, 0x1p63f, Real)                                     \
    DEFINE_SATURATING(ulong, 0, ULONG_MAX, 0x1p64f, Real)

DEFINE_SATURATING_FROM(float)
DEFINE_SATURATING_FROM(double)

/* Clears the bits that do not fit, converts exactly, and steps away from zero if asked to. */
#define DEFINE_DIRECTED(Real, Bits, digits, Integer, Unsigned)                                     \
    static BUILTIN Real directed_##Real(Integer x, bool away) {                                    \
        Unsigned magnitude = abs(x);                                                               \
        Unsigned lost = magnitude & (~(Unsigned)0 >> digits >> clz(magnitude | 1));                \
        Real result = as_##Real(as_##Bits((Real)(magnitude - lost)) + (away & (lost != 0)));       \
        return x < 0 ? -result : result;                                                           \
    }                                                                                              \
    BUILTIN Real convert_##Real##_rtz(Integer x) { return directed_##Real(x, false); }             \
    BUILTIN Real convert_##Real##_rtp(Integer x) { return directed_##Real(x, x > 0); }             \
    BUILTIN Real convert_##Real##_rtn(Integer x) { return directed_##Real(x, x < 0); }

DEFINE_DIRECTED(float, uint, FLT_MANT_DIG, int, uint)
DEFINE_DIRECTED(float, uint, FLT_MANT_DIG, uint, uint)
DEFINE_DIRECTED(float, uint, FLT_MANT_DIG, long, ulong)
DEFINE_DIRECTED(float, uint, FLT_MANT_DIG, ulong, ulong)
DEFINE_DIRECTED(double, ulong, DBL_MANT_DIG, long, ulong)
DEFINE_DIRECTED(double, ulong, DBL_MANT_DIG, ulong, ulong)

/* Rounds to nearest and steps back if that went the wrong way. What was flushed stays zero, unless
 * it is above the largest denormal. */
static float narrow(double x, bool away) {
    float nearest = x;
    double error = fabs((double)nearest) - fabs(x);
    int step_away = nearest != 0 ? error < 0 : fabs(x) > 0x1.fffffcp-127 ? as_int(FLT_MIN) : 0;
    return as_float(as_int(nearest) + (away ? step_away : -(error > 0)));
}

BUILTIN float convert_float_rtz(double x) { return narrow(x, false); }
BUILTIN float convert_float_rtp(double x) { return narrow(x, x > 0); }
BUILTIN float convert_float_rtn(double x) { return narrow(x, x < 0); }
