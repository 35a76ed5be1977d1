/*!
[config]
global_size: 256
local_size: 64
arg_out: 0 buffer uint[1024] host
arg_in: 1 buffer uint[512] random

[test]
kernel_name: escape

[test]
kernel_name: collatz

[test]
kernel_name: swapped

[test]
kernel_name: two_loops

[test]
kernel_name: unordered

[test]
kernel_name: local_pairs
!*/

/* Loops whose next trip starts early. Each also gives out values from the middle of its last. */
#pragma OPENCL FP_CONTRACT OFF

#define KERNEL(name) kernel void name(global uint4 *out, global const uint *in)
#define A in[get_global_id(0)]
#define B in[get_global_id(0) + 256]
#define RESULT out[get_global_id(0)]

KERNEL(escape) {
    float cx = (short)A * 0x1p-14f, cy = (short)B * 0x1p-15f, x = 0, y = 0, twice = 0;
    uint count = 0, limit = A >> 27;
    for (; count < limit && x * x + y * y <= 4; count++) {
        float next = x * x - y * y + cx;
        twice = 2 * x;
        y = twice * y + cy;
        x = next;
    }
    RESULT = (uint4)(count, as_uint(x), as_uint(y), as_uint(twice));
}

KERNEL(collatz) {
    uint n = A % 1000 + 1, steps = 0, highest = 0;
    do {
        n = n & 1 ? 3 * n + 1 : n >> 1;
        highest = max(highest, n);
        steps++;
    } while (((n * 5 + B) ^ steps) % 16 && n != 1);
    RESULT = (uint4)(n, steps, highest, 0);
}

/* A value goes from phi to phi, and one starts as a constant. */
KERNEL(swapped) {
    uint a = A, b = B, c = 7, old, trips = 0;
    do {
        old = a;
        uint mixed = ((a >> 3) ^ b) + c;
        a = b, b = c, c = mixed;
    } while ((((c ^ c >> 7) + ++trips) ^ old) & 7 && trips < 50);
    RESULT = (uint4)(a, b, c, old + trips);
}

KERNEL(two_loops) {
    uint a = A, b = B;
    do
        a = (a ^ a >> 5) * 9 + 1;
    while (((a >> 9) + (a >> 17) ^ a) & 3);
    do
        b = (b ^ a) * 5 + 3;
    while (((b >> 11) + (b >> 20) ^ b >> 3) & 3);
    RESULT = (uint4)(a, b, 0, 0);
}

/* A NaN must leave the loop. */
KERNEL(unordered) {
    float v = A & 3 ? (uchar)B * 0.01f : NAN;
    uint trips = 0;
    do
        v = v * v + 1.5f, trips++;
    while (v < 1000);
    RESULT = (uint4)(trips, v != v ? 0 : as_uint(v), 0, 0);
}

/* Writes that share an instruction, either way round, and tests that read the queues. */
KERNEL(local_pairs) {
    local uint cells[64 * 66];
    local uint *own = cells + get_local_id(0) * 66;
    own[63] = A, own[0] = B;
    own[1] = A >> 3, own[65] = B >> 3;
    own[2] = 1, own[A & 2] = 2, own[7] = 3;
    barrier(CLK_LOCAL_MEM_FENCE);
    local uint *other = cells + (get_local_id(0) ^ 1) * 66;
    RESULT = (uint4)(other[0], other[2], other[7], 0);
    if (other[63] > other[65])
        RESULT.w = other[1];
}
