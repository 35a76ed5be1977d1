// A kernel with too many values for the largest work-group gets a second entry, unless it uses
// scratch anyway and the spills add little to its accesses of memory.
// RUN: amdil-cc -S %s -o - | grep -o '^[a-z_]*\(\.when1\)\?:' | FileCheck %s --match-full-lines

#define COUNT 64
#define EACH(i) _Pragma("unroll") for (uint i = 0; i < COUNT; i++)

static void work(global uint4 *data, bool uses_scratch, bool needs_all_in_loop) {
    uint table[512], sum = get_global_id(0);
    uint4 held[COUNT];
    EACH(i) held[i] = data[sum + i];
    for (uint x = 0; x < data->x; x++)
        for (uint y = 0; y < data->y; y++)
            for (uint z = 0; z < data->z; z++) {
                sum = sum * 3 + data[sum].w;
                if (uses_scratch)
                    sum += table[sum % 512]++;
                if (needs_all_in_loop)
                    EACH(i) held[i] = held[i] * sum + i;
            }
    EACH(i) data[sum + i] = held[i];
}

// CHECK:      cheap_spills:
// CHECK-NEXT: dear_spills:
// CHECK-NEXT: dear_spills.when1:
// CHECK-NEXT: no_scratch:
// CHECK-NEXT: no_scratch.when1:
kernel void cheap_spills(global uint4 *data) { work(data, true, false); }
kernel void dear_spills(global uint4 *data) { work(data, true, true); }
kernel void no_scratch(global uint4 *data) { work(data, false, false); }
