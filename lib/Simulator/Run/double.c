/* Double-precision opcodes. The translator has gathered the halves from their slots. */
#include "Simulator/machine.h"

/* A denormal's bits survive only if `keep` is all ones. */
ALU_INLINE double flushed(uint64_t bits, uint64_t keep) {
    return double_value(bits & 0x7ffULL << 52 ? bits : bits & (keep | 1ULL << 63));
}

ALU_INLINE uint64_t joined(const uint32_t *high, const uint32_t *low, unsigned lane) {
    return (uint64_t)high[lane] << 32 | low[lane];
}

static double without_infinity(double value) {
    return isinf(value) ? copysign(DBL_MAX, value) : value;
}

/* It stays below 1, which the difference reaches for a tiny negative number. */
ALU_INLINE double fraction(double value) {
    double difference = value - floor(value);
    return difference == 1 ? 1 - DBL_EPSILON / 2 : difference;
}

#define EACH(statement)                                                                            \
    FOR_ALL_LANES(lane) {                                                                          \
        __attribute__((unused)) double a = flushed(joined(high[0], low[0], lane), keep),           \
                                       b = flushed(joined(high[1], low[1], lane), keep),           \
                                       c = flushed(joined(high[2], low[2], lane), keep);           \
        statement;                                                                                 \
    }                                                                                              \
    break
#define DOUBLE(expression)                                                                         \
    EACH(uint64_t bits = double_bits(flushed(double_bits(expression), keep));                      \
         results[0].lane[lane] = (uint32_t)bits; results[1].lane[lane] = (uint32_t)(bits >> 32))
#define WORD(expression) EACH(results[0].lane[lane] = (expression))

VECTORIZED static void compute(AmdilAluOp op, Row results[2], const uint32_t *const high[3],
                               const uint32_t *const low[3], uint64_t keep) {
    switch (op) {
    case AMDIL_ALU_ADD_64: DOUBLE(a + b);
    case AMDIL_ALU_MUL_64: DOUBLE(a * b);
    case AMDIL_ALU_FMA_64: DOUBLE(fma(a, b, c));
    case AMDIL_ALU_MIN_64: DOUBLE(a < b || isnan(b) ? a : b);
    case AMDIL_ALU_MAX_64: DOUBLE(a >= b || isnan(b) ? a : b);
    case AMDIL_ALU_FRACT_64: DOUBLE(fraction(a));
    case AMDIL_ALU_RECIP_64: DOUBLE(1 / a);
    case AMDIL_ALU_RECIP_CLAMPED_64: DOUBLE(without_infinity(1 / a));
    case AMDIL_ALU_RECIPSQRT_64: DOUBLE(1 / sqrt(a));
    case AMDIL_ALU_RECIPSQRT_CLAMPED_64: DOUBLE(without_infinity(1 / sqrt(a)));
    case AMDIL_ALU_SQRT_64: DOUBLE(sqrt(a));
    case AMDIL_ALU_FLT32_TO_FLT64: DOUBLE(alu_in(high[0][lane]));
    case AMDIL_ALU_FLT64_TO_FLT32: WORD(alu_out((float)a));
    case AMDIL_ALU_SETE_64: WORD(alu_mask(a == b));
    case AMDIL_ALU_SETNE_64: WORD(alu_mask(a != b));
    case AMDIL_ALU_SETGT_64: WORD(alu_mask(a > b));
    case AMDIL_ALU_SETGE_64: WORD(alu_mask(a >= b));
    default: break;
    }
}

void sim_run_double(Wave *wave, const Step *step, LaneMask lanes) {
    const uint32_t *high[3], *low[3];
    LaneMask undefined = 0;
    for (unsigned i = 0; i < 3; i++) {
        const Row *upper = source_row(wave, step->source[i]),
                  *lower = source_row(wave, step->low[i]);
        high[i] = upper->lane;
        low[i] = lower->lane;
        undefined |= upper->undefined | lower->undefined;
    }
    Row *results = &wave->rows[step->result];
    compute(step->op, results, high, low,
            wave->dispatch->state->keeps_double_denormals ? ~0ULL : 0);
    set_undefined(&results[0], lanes, undefined);
    set_undefined(&results[1], lanes, undefined);
}
