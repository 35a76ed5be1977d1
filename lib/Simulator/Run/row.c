/* Operations on whole rows. */
#include "Simulator/machine.h"

Row *sim_new_rows(Arena *arena, size_t count) {
    char *memory = arena_alloc(arena, count + 1, sizeof(Row));
    return (Row *)(memory + -(uintptr_t)memory % alignof(Row));
}

VECTORIZED static void fill(uint32_t to[LANES], uint32_t value) {
    FOR_ALL_LANES(lane)
        to[lane] = value;
}

void sim_fill(Row *row, uint32_t value) {
    fill(row->lane, value);
    row->undefined = 0;
}

/* In halves, because a 64-bit mask would make the vectors' elements 64 bits wide too. */
ALU_INLINE void blend_half(uint32_t *to, const uint32_t *from, uint32_t lanes) {
#pragma omp simd
    for (unsigned lane = 0; lane < LANES / 2; lane++) {
        uint32_t take = -(lanes >> lane & 1);
        to[lane] = (from[lane] & take) | (to[lane] & ~take);
    }
}

VECTORIZED static void blend(uint32_t to[LANES], const uint32_t from[LANES], LaneMask lanes) {
    if (!~lanes) {
        FOR_ALL_LANES(lane)
            to[lane] = from[lane];
        return;
    }
    blend_half(to, from, (uint32_t)lanes);
    blend_half(to + LANES / 2, from + LANES / 2, (uint32_t)(lanes >> LANES / 2));
}

void sim_blend(uint32_t to[LANES], const uint32_t from[LANES], LaneMask lanes) {
    blend(to, from, lanes);
}

void sim_copy(Row *to, const Row *from, LaneMask lanes) {
    if (lanes && !(lanes & (lanes - 1))) {
        copy_lane(to, from, first_lane(lanes));
        return;
    }
    LaneMask partly = from->undefined & from->partly & lanes;
    blend(to->lane, from->lane, lanes);
    set_undefined(to, lanes, from->undefined);
    if (partly) {
        blend(to->unknown, from->unknown, partly);
        to->partly |= partly;
    }
}

VECTORIZED static LaneMask lanes_equal(const uint32_t values[LANES], uint32_t value) {
    uint32_t low = 0, high = 0;
    for (unsigned lane = 0; lane < LANES / 2; lane++) {
        low |= alu_mask(values[lane] == value) & 1U << lane;
        high |= alu_mask(values[lane + LANES / 2] == value) & 1U << lane;
    }
    return (LaneMask)high << LANES / 2 | low;
}

LaneMask sim_lanes_equal(const uint32_t values[LANES], uint32_t value) {
    return lanes_equal(values, value);
}

VECTORIZED static Spread measure(const uint32_t values[LANES]) {
    Spread spread = {UINT32_MAX, 0, 0};
    for (unsigned lane = 0; lane < LANES; lane++) {
        spread.lowest = alu_min_uint(spread.lowest, values[lane]);
        spread.highest = alu_max_uint(spread.highest, values[lane]);
        spread.any_bits |= values[lane];
    }
    return spread;
}

Spread sim_spread(uint32_t to[LANES], const uint32_t from[LANES], LaneMask lanes) {
    if (~lanes)
        fill(to, from[first_lane(lanes)]);
    blend(to, from, lanes);
    return measure(to);
}
