// The steps' kernels in OpenCL C. Each is built alone, after the first section. Unless it is timed
// or has cases, it must end with `out` equal to `in`. Words of `out` past those are spare.

//--- $head
#define BUFFERS global uint *restrict out, const global uint *restrict in
#define ID get_global_id(0)
#define ITEMS get_global_size(0)

//--- grid
kernel void probe(BUFFERS) {
    uint from = 0, to = 0;
    for (int axis = 2; axis >= 0; axis--) {
        from = from * get_global_size(axis) + get_global_id(axis);
        to = (to * get_num_groups(axis) + get_group_id(axis)) * get_local_size(axis) +
             get_local_id(axis);
    }
    out[to] = in[from];
}

//--- constants
#define FOUR(n) n, n + 1, n + 2, n + 3
#define SIXTEEN(n) FOUR(n), FOUR(n + 4), FOUR(n + 8), FOUR(n + 12)
constant uint table[] = {SIXTEEN(48), SIXTEEN(32), SIXTEEN(16), SIXTEEN(0)};
kernel void probe(BUFFERS) { out[ID] = in[ID] & ~63 | table[in[ID] & 63 ^ 48]; }

//--- registers
kernel void probe(BUFFERS) {
    uint word = in[ID], array[32];
    for (uint i = 0; i < 32; i++)
        array[(word + i) % 32] = word + i;
    out[ID] = array[word >> 27] - ((word >> 27) - word) % 32;
}

//--- branches
kernel void probe(BUFFERS) {
    uint word = in[ID], copy = 0;
    for (uint rest = word; rest; rest &= rest - 1) {
        uint bit = 1;
        while (!(rest & bit))
            bit <<= 1;
        if (bit & 0x5555aaaa)
            out[ID] = copy |= bit;
        else if (bit > 0xff)
            out[ID] = copy += bit;
        else
            out[ID] = copy ^= bit;
    }
}

//--- local-memory
kernel void probe(BUFFERS) {
    local uint shared[32][256];
    uint own = get_local_id(0), word = in[ID];
    for (uint i = 0; i < 32; i++)
        shared[i][own] = word + i;
    barrier(CLK_LOCAL_MEM_FENCE);
    out[ID ^ 255] = shared[word % 32][own ^ 255] - word % 32;
}

//--- local-atomics
kernel void probe(BUFFERS) {
    local uint tickets;
    tickets = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    uint i = ID - get_local_id(0) + atomic_inc(&tickets) % 256;
    out[i] = in[i];
}

//--- quads
kernel void probe(BUFFERS) {
    uint rows = get_global_size(1), i = (get_global_id(2) * rows + get_global_id(1)) * ITEMS + ID;
    for (uint n = 0; n < 4; n++, i += get_global_size(2) * rows * ITEMS) {
        uint at = i ^ n / 3; // The last quarter is out of order, so each lane stores its own.
        ((global uchar *)out)[at] = ((const global uchar *)in)[at];
    }
}

//--- wide-stores
kernel void probe(BUFFERS) {
    if (ID < ITEMS / 4)
        ((global uint4 *)out)[ID] = ((const global uint4 *)in)[ID];
}

//--- narrow-stores
kernel void probe(BUFFERS) {
    ((global uchar *)out)[4 * ID] = in[ID];
    ((global uchar *)out)[4 * (ID ^ 1) + 1] = in[ID ^ 1] >> 8;
    ((global ushort *)out)[2 * (ID ^ 256) + 1] = in[ID ^ 256] >> 16;
}

//--- atomics
kernel void probe(BUFFERS) {
    atomic_add(&out[ID], in[ID] & 0xff);
    atomic_or(&out[ID ^ 1], in[ID ^ 1] & 0xff00);
    atomic_xor(&out[ID ^ 256], in[ID ^ 256] & 0xffff0000);
}

//--- write-order
kernel void probe(BUFFERS) {
    uint word = in[ID];
#pragma unroll
    for (int i = 15; i >= 0; i--)
        ((volatile global uint *)out)[ID] = word + i;
}

//--- cached-write-order
kernel void probe(BUFFERS) {
    uint word = in[ID];
#pragma unroll
    for (int i = 7; i >= 0; i--) {
        ((volatile global uint *)out)[ID] = (word + i) & 0xffffff | ~word & 0xff000000;
        ((volatile global uchar *)out)[4 * ID + 3] = (word >> 24) + i;
    }
}

//--- batch
// Three launches bring each word back to its place, and its bytes to theirs.
kernel void probe(BUFFERS) {
    uint other = ID & ~0x700 | ID << 1 & 0x600 | ID >> 2 & 0x100;
    out[ID] = as_uint(as_uchar4(in[other]).yzxw);
}

//--- image-reads
kernel void probe(BUFFERS, read_only image2d_t image) {
    const sampler_t sampler = CLK_NORMALIZED_COORDS_TRUE | CLK_ADDRESS_REPEAT | CLK_FILTER_NEAREST;
    float2 at = (float2)(ID % 64 + 64.5f, ID / 64 + 0.5f) / (float2)(64, 32);
    out[ID] = as_uint(convert_uchar4_rte(255 * read_imagef(image, sampler, at)));
}

//--- image-writes
kernel void probe(BUFFERS, write_only image2d_t image) {
    write_imagef(image, (int2)(ID % 64, ID / 64), convert_float4(as_uchar4(in[ID])) / 255);
}

//--- volume-reads
kernel void probe(BUFFERS, read_only image3d_t image) {
    uint4 texel = read_imageui(image, (int4)(ID % 16, ID / 16 % 16, ID / 256, 0));
    out[ID] = texel.x | texel.y << 16;
}

//--- volume-writes
#pragma OPENCL EXTENSION cl_khr_3d_image_writes : enable
kernel void probe(BUFFERS, write_only image3d_t image) {
    write_imageui(image, (int4)(ID % 16, ID / 16 % 16, ID / 256, 0),
                  (uint4)(in[ID] & 0xffff, in[ID] >> 16, 0, 0));
}

//--- eighth-image
#define IMAGE write_only image2d_t
#define WRITE(image, n) \
    if (ID / 256 == n) write_imageui(image, (int2)(ID % 16, ID / 16 % 16), in[ID])
kernel void probe(BUFFERS, IMAGE a, IMAGE b, IMAGE c, IMAGE d, IMAGE e, IMAGE f, IMAGE g, IMAGE h) {
    WRITE(a, 0); WRITE(b, 1); WRITE(c, 2); WRITE(d, 3);
    WRITE(e, 4); WRITE(f, 5); WRITE(g, 6); WRITE(h, 7);
}

//--- read-back
kernel void probe(BUFFERS) {
    out[ITEMS + ID] = ~in[ID];
    barrier(CLK_GLOBAL_MEM_FENCE);
    out[ID ^ 255] = ~out[ITEMS + (ID ^ 255)];
}

//--- atomic-results
kernel void probe(BUFFERS) {
    uint ticket = atomic_inc(&out[ITEMS]) % ITEMS;
    out[ticket] = in[ticket];
}

//--- printf
kernel void probe(BUFFERS) {
    if (ID == 1)
        printf("%x %.1f %s", in[ID], 1.5f, "text");
}

//--- scratch
// The array is too large for the GPRs.
kernel void probe(BUFFERS) {
    uint word = in[ID], array[512], wrong = 0;
    for (uint i = 0; i < 512; i++)
        array[i] = word + i;
    for (uint i = word % 64; i < 512; i += 64)
        wrong |= array[i] - i ^ word;
    out[ID] = word ^ wrong;
}

//--- acks
// The last write is the first to be read.
kernel void probe(BUFFERS) {
    uint word = in[ID], wrong = 0;
    for (uint i = 1; i <= 256; i++)
        out[i * ITEMS + ID] = word + i;
    for (uint i = 256; i; i--)
        wrong |= out[i * ITEMS + ID] - i ^ word;
    out[ID] = word ^ wrong;
}

//--- time-copy
kernel void probe(BUFFERS) { ((global uint4 *)out)[ID] = ((const global uint4 *)in)[ID]; }

//--- time-arithmetic
kernel void probe(BUFFERS) {
    float4 x = ID + (float4)(0, 1, 2, 3), factor = 1.0f / ITEMS;
#pragma unroll 64
    for (int i = 0; i < 1024; i++)
        x = mad(x, factor, 1.0f);
    out[ID] = x.x + x.y + x.z + x.w;
}

//--- time-latency
kernel void probe(BUFFERS) {
    uint at = 0;
    for (int i = 0; i < 1024; i++)
        at = in[at] % 256;
    out[ID] = at;
}

//--- time-atomics
kernel void probe(BUFFERS) { atomic_inc(&out[ID]); }
