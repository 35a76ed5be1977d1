/*!
[config]
global_size: 160
local_size: 80
arg_out: 0 buffer uint[160] host
arg_in: 1 buffer uint[320] random

[test]
kernel_name: divergent

[test]
kernel_name: in_loops

[test]
kernel_name: after_ragged_loop

[test]
kernel_name: diamond

[test]
kernel_name: by_value

[test]
kernel_name: every_memory

[test]
kernel_name: barriers

[test]
kernel_name: many_live_values

[test]
kernel_name: unwritten_argument

[test]
kernel_name: lock
arg_in: 2 buffer uint[2] 0 0
arg_out: 2 buffer uint[2] 0 480

[test]
kernel_name: images
arg_in: 2 image uint4 random image_type 2d image_width 4 image_height 3
arg_in: 3 image uint4 random image_type 2d image_width 5 image_height 2
arg_in: 4 sampler normalized_coords 0 addressing_mode CLAMP filter_mode NEAREST

[test]
kernel_name: written_images
arg_out: 2 image uint4 host image_type 2d image_width 16 image_height 10
arg_out: 3 image uint4 host image_type 2d image_width 10 image_height 16
!*/

/* Functions that exist once in their kernel. */

#define SHARED __attribute__((noinline))
#define ID get_global_id(0)

SHARED uint mix_bits(uint x) {
    if (x % 5 == 0)
        return x / 5;
    for (uint i = 0; i < (x & 3) + 1; i++) {
        x = (x ^ x >> 7) * 0x9e3779b1;
        if (x % 7 == 0)
            return x + i;
    }
    return ~x;
}

kernel void divergent(global uint *out, global const uint *in) {
    uint x = in[ID], y = in[ID + 160];
    if (x & 1)
        y += mix_bits(x);
    if (y & 2) {
        out[ID] = mix_bits(y) - x;
        return;
    }
    out[ID] = x & 4 ? mix_bits(x + y) ^ y : mix_bits(mix_bits(y)) + x;
}

kernel void in_loops(global uint *out, global const uint *in) {
    uint sum = in[ID];
    for (uint i = 0; i < in[ID + 160] % 4; i++) {
        for (uint j = 0; j < sum % 3 + 1 && j < 4; j++) {
            if (sum & 8)
                continue;
            sum = mix_bits(sum + j);
            if (sum % 11 == 0)
                break;
        }
        sum += i;
    }
    while (sum % 4)
        sum = mix_bits(sum) + 1 >> 1;
    out[ID] = sum;
}

/* Lanes leave the first loop at different times, and must still meet at the barrier. */
kernel void after_ragged_loop(global uint *out, global const uint *in) {
    local uint row[80];
    uint x = in[ID], lane = get_local_id(0);
    do
        x = mix_bits(x) / 2;
    while (x % 3);
    row[lane] = x;
    barrier(CLK_LOCAL_MEM_FENCE);
    out[ID] = mix_bits(row[79 - lane]);
}

SHARED uint left(uint x, uint y) { return x & 16 ? mix_bits(x) + y : y - mix_bits(y) * x; }
SHARED uint right(uint x) { return left(x, mix_bits(x)) ^ (x & 32 ? left(3, x) : x); }

kernel void diamond(global uint *out, global const uint *in) {
    uint x = in[ID];
    out[ID] = right(x) + (x & 1 ? left(x, 9) : right(~x)) * mix_bits(x + 1);
}

typedef struct {
    uchar tag;
    ulong wide;
    short3 small;
    float4 real;
    uint list[5];
} Record;

SHARED Record turn(Record r, ushort2 step, bool flips) {
    r.list[r.tag % 5] += step.x;
    r.small = r.small.yzx ^ (short)step.y;
    r.real = flips ? -r.real.wzyx : r.real * 2;
    r.wide = r.wide * 0x100000001b3 + r.tag++;
    return r;
}

kernel void by_value(global uint *out, global const uint *in) {
    uint x = in[ID];
    Record a = {x, (ulong)x << 20, (short3)(x, 2, 3), (float4)(x & 255, 1, 2, 3), {1, 2, 3, 4, x}};
    Record b = turn(a, (ushort2)(x, x >> 16), x & 1);
    Record c = x & 2 ? turn(b, (ushort2)(7, 9), false) : turn(a, (ushort2)(1, x), true);
    out[ID] = a.list[x % 5] + b.list[x % 5] * 3 + c.list[b.tag % 5] * 5 + (c.wide >> 17) +
              c.small.x * b.small.z + (int)(c.real.x + b.real.w);
}

constant uint primes[] = {2, 3, 5, 7};

SHARED void gather(global uint *to, global const uint *g, local uint *l, constant uint *c, uint *p) {
    *to += g[*p & 1] * c[*p & 3] + *l;
    *l += p[1];
    p[0] = *to;
}

kernel void every_memory(global uint *out, constant uint *table) {
    local uint first[80], second[80];
    uint lane = get_local_id(0), a[2] = {table[ID], 1}, b[3] = {lane, 2, 3};
    first[lane] = lane;
    second[lane] = 1;
    out[ID] = 1;
    global const uint *own = out + (ID & ~1);
    a[0] = a[0] & ~1 | (lane & 1);
    gather(out + ID, own, first + lane, primes, a);
    b[0] = a[0] & ~1 | (lane & 1);
    gather(out + ID, own, second + lane, table + ID, b);
    out[ID] += a[0] + b[0] * 3 + first[lane] * 5 + second[lane] * 7;
}

SHARED uint rotate_row(local uint *row, uint x, uint distance) {
    uint lane = get_local_id(0);
    row[lane] = x & 1 ? mix_bits(x) : x;
    barrier(CLK_LOCAL_MEM_FENCE);
    x = row[(lane + distance) % 80];
    barrier(CLK_LOCAL_MEM_FENCE);
    return x;
}

/* Lanes make different numbers of calls between one barrier and the next. */
kernel void barriers(global uint *out, global const uint *in) {
    local uint row[80];
    uint x = rotate_row(row, in[ID], 1);
    for (uint i = 0; i < 2 + get_group_id(0); i++) {
        for (uint j = x % 3; j; j--)
            x = mix_bits(x);
        x = rotate_row(row, x, 17 * i + 5);
        out[ID] = x;
        barrier(CLK_GLOBAL_MEM_FENCE);
        x += out[get_group_id(0) * 80 + 79 - get_local_id(0)];
        barrier(CLK_GLOBAL_MEM_FENCE);
    }
    out[ID] = x;
}

/* More than the registers hold waits for each call. */
kernel void many_live_values(global uint *out, global const uint *in) {
    uint16 v[32], sum = 0;
    uint x = mix_bits(in[ID]);
#pragma unroll
    for (uint i = 0; i < 32; i++)
        v[i] = vload16(0, in + (x >> i % 24) % 256);
    out[ID] = x = mix_bits(x + v[3].s5);
#pragma unroll
    for (uint i = 0; i < 32; i++)
        sum = (sum ^ v[i]) * (x | 1);
    uint4 four = sum.lo.lo + sum.lo.hi + sum.hi.lo + sum.hi.hi;
    out[ID] = mix_bits(four.x + four.y + four.z + four.w);
}

SHARED uint first_or_second(bool first, uint a, uint b) { return first ? a + 1 : mix_bits(b); }

kernel void unwritten_argument(global uint *out, global const uint *in) {
    uint never;
    out[ID] = first_or_second(true, in[ID], never) + first_or_second(false, never, in[ID + 1]);
}

SHARED bool try_lock(volatile global uint *state) { return !atomic_cmpxchg(state, 0, 1); }

SHARED void add_and_unlock(volatile global uint *state, uint amount) {
    state[1] += amount;
    mem_fence(CLK_GLOBAL_MEM_FENCE);
    atomic_xchg(state, 0);
}

/* A lane can spin in the second loop while another holds the lock, and is in a call, in the first.
 */
kernel void lock(global uint *out, global const uint *in, volatile global uint *state) {
    for (bool done = false; !done;)
        if ((done = try_lock(state)))
            add_and_unlock(state, 1);
    for (bool done = false; !done;)
        if ((done = !atomic_cmpxchg(state, 0, 1))) {
            state[1]++;
            mem_fence(CLK_GLOBAL_MEM_FENCE);
            atomic_xchg(state, 0);
        }
    for (bool done = false; !done;)
        if ((done = try_lock(state)))
            add_and_unlock(state, 1);
    out[ID] = in[ID];
}

SHARED uint texel(read_only image2d_t image, sampler_t sampler, int2 at) {
    return read_imageui(image, sampler, at).y + get_image_width(image);
}

kernel void images(global uint *out, global const uint *in, read_only image2d_t a,
                   read_only image2d_t b, sampler_t given) {
    const sampler_t edge = CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;
    int2 at = (int2)(in[ID] % 7, in[ID + 160] % 5) - 1;
    out[ID] = texel(a, given, at) + 3 * (ID & 1 ? texel(b, edge, at) : texel(a, edge, at.yx)) +
              5 * texel(b, given, at);
}

SHARED uint paint(write_only image2d_t image, uint x) {
    uint width = get_image_width(image);
    write_imageui(image, (int2)(ID % width, ID / width), (uint4)(x, ~x, width, 0));
    return x * width;
}

kernel void written_images(global uint *out, global const uint *in, write_only image2d_t a,
                           write_only image2d_t b) {
    uint x = in[ID];
    out[ID] = x & 1 ? paint(a, paint(b, x)) : paint(b, paint(a, x) + 1);
}
