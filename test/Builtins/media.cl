// Each of AMD's media functions against its definition in plain C, on 1,024 sets of operands. The
// result has a bit for each function that differs.
// DEFINE: %{check} = amdil-run %t.o -k compare -g 1024 inout:uint:0,0 | grep -x 'arg0: 0 1024'
// RUN: amdil-cc %s -o %t.o && %{check}
// RUN: amdil-cc -S %t.o | FileCheck %s
// RUN: amdil-cc -mcpu=cayman %s -o %t.o && %{check}

// CHECK-DAG: BIT_ALIGN_INT
// CHECK-DAG: BYTE_ALIGN_INT
// CHECK-DAG: LERP_UINT
// CHECK-DAG: SAD_ACCUM_UINT
// CHECK-DAG: SAD_ACCUM_HI_UINT
// CHECK-DAG: BFM_INT
// CHECK-DAG: UBYTE2_FLT

int byte(uint x, int i) { return x >> 8 * i & 0xff; }

uint differences(uint a, uint b, bool skips_zeros) {
    uint sum = 0;
    for (int i = 0; i < 4; i++)
        sum += skips_zeros && !byte(b, i) ? 0 : abs(byte(a, i) - byte(b, i));
    return sum;
}

ulong quad(ulong window, uint b, ulong sums, bool skips_zeros) {
    ulong result = 0;
    for (int i = 0; i < 4; i++)
        result |= ((sums >> 16 * i) + differences(window >> 8 * i, b, skips_zeros) & 0xffff) << 16 * i;
    return result;
}

uint averages(uint a, uint b, uint c) {
    uint result = 0;
    for (int i = 0; i < 4; i++)
        result |= (byte(a, i) + byte(b, i) + (byte(c, i) & 1)) / 2 << 8 * i;
    return result;
}

#define FIELD(x) (!width ? 0 : offset + width < 32 ? x << (32 - offset - width) >> (32 - width) : x >> offset)
#define MEDIAN(x, y, z) (x < y ? (y < z ? y : x < z ? z : x) : (x < z ? x : y < z ? z : y))

uint scramble(uint x) { return x *= 0x9e3779b1, x ^= x >> 15, x * 0x85ebca6b; }

kernel void compare(global uint *results) {
    uint id = get_global_id(0), a = scramble(id), b = scramble(a) & ~(0xff << id % 5 * 8), c = scramble(b);
    uint offset = b & 31, width = c & 31;
    int i = a, j = b, k = c;
    float x = i, y = j, z = k;
    ulong pair = upsample(a, b), sums = upsample(c, a);
    bool same[] = {
        amd_bitalign(a, b, c) == (uint)(pair >> (c & 31)),
        amd_bitalign((uint3)(0, 0, a), (uint3)b, (uint3)c).z == (uint)(pair >> (c & 31)),
        amd_bytealign(a, b, c) == (uint)(pair >> (c & 3) * 8),
        amd_lerp(a, b, c) == averages(a, b, c),
        amd_sad(a, b, c) == c + differences(a, b, false),
        amd_sadhi(a, b, c) == c + (differences(a, b, false) << 16),
        amd_sad4((uint4)(a, b, c, id), (uint4)(b, c, a, a), c) ==
            c + differences(a, b, false) + differences(b, c, false) + differences(c, a, false) +
                differences(id, a, false),
        amd_pack((float4)(amd_unpack0(a), amd_unpack1(a), amd_unpack2(a), amd_unpack3(a)) + 256.75f) == a,
        amd_unpack2((uint2)(a, b)).y == byte(b, 2),
        amd_msad(a, b, c) == c + differences(a, b, true),
        amd_qsad(pair, c, sums) == quad(pair, c, sums, false),
        amd_mqsad(sums, b, pair) == quad(sums, b, pair, true),
        amd_sadw(a, b, c) == c + abs((ushort)a - (ushort)b) + abs((int)(a >> 16) - (int)(b >> 16)),
        amd_sadd(a, b, c) == c + (a < b ? b - a : a - b),
        amd_bfm(c, b) == ((1u << width) - 1) << offset,
        amd_bfe(a, b, c) == FIELD(a),
        amd_bfe(i, b, c) == FIELD(i),
        amd_median3(a, b, c) == MEDIAN(a, b, c),
        amd_median3(i, j, k) == MEDIAN(i, j, k),
        amd_median3(x, y, z) == MEDIAN(x, y, z),
        (amd_min3(a, b, c) ^ amd_max3(a, b, c) ^ MEDIAN(a, b, c)) == (a ^ b ^ c),
        amd_min3(i, j, k) == min(i, min(j, k)) && amd_max3(i, j, k) == max(i, max(j, k)),
        amd_min3(x, y, z) == min(x, min(y, z)) && amd_max3(x, y, z) == max(x, max(y, z)),
    };
    uint wrong = 0;
    for (uint n = 0; n < sizeof same; n++)
        wrong |= !same[n] << n;
    atomic_or(&results[0], wrong);
    atomic_inc(&results[1]);
}
