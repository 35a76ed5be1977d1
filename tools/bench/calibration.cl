/* Kernels that do what published benchmarks do (docs/cycle-model.md). T is a type of WIDTH floats
 * or doubles. */

float add_elements(T value) {
    union {
        T whole;
        ELEMENT parts[WIDTH];
    } split = {value};
    ELEMENT sum = split.parts[0];
#pragma unroll
    for (int i = 1; i < WIDTH; i++)
        sum += split.parts[i];
    return sum;
}

/* ---- clpeak's ---- */

/* 2,048 multiply-adds, in one chain for each element. */
kernel void multiply_add(global T *out, global const T *in) {
    T a = in[0], b = (T)get_local_id(0);
#pragma unroll
    for (int i = 0; i < 1024 / WIDTH; i++) {
        a = mad(b, a, b);
        b = mad(a, b, a);
    }
    ((global float *)out)[get_global_id(0)] = add_elements(b);
}

/* Each group reads a block of its own, in 16 rows. */
kernel void read_block(global float *out, global const T *in) {
    in += get_group_id(0) * get_local_size(0) * 16 + get_local_id(0);
    T sum = 0;
#pragma unroll
    for (int row = 0; row < 16; row++)
        sum += in[row * get_local_size(0)];
    out[get_global_id(0)] = add_elements(sum);
}

/* ---- AMD's ---- */

/* AMD's compiler read these buffers uncached, as we read what is volatile. */
void copy_element(global T *out, volatile global const T *in, int index) {
    out[index] = in[index];
}

kernel void copy(global T *out, global const T *in) {
    copy_element(out, in, get_global_id(1) * get_global_size(0) + get_global_id(0));
}

kernel void copy_unaligned(global T *out, global const T *in) {
    copy_element(out, in, get_global_id(0) + 1);
}

kernel void copy_rotated(global T *out, global const T *in) {
    int id = get_global_id(0);
    copy_element(out, in, (id & ~15) | ((id - 1) & 15));
}

kernel void copy_shuffled(global T *out, global const T *in) {
    int id = get_global_id(0);
    copy_element(out, in, id & 1 ? id : id ^ 62);
}

/* Both the load and the store take the path of atomics. */
kernel void copy_cached_path(global int *out, global int *in) {
    atomic_xchg(&out[get_global_id(0)], atomic_or(&in[get_global_id(0)], 0));
}

/* ---- SHOC's ---- */

/* Each trip makes 16 accesses, `step` apart, in an array whose size is a power of two. */
#define SWEEP(first, step, size, access)                                                           \
    for (int trip = 0, base = first; trip < trips; trip++, base += 16 * step)                      \
        _Pragma("unroll") for (int i = 0; i < 16; i++) {                                           \
            int at = (base + i * step) & (size - 1);                                               \
            access;                                                                                \
        }

kernel void read_global(global float *out, global const float *in, int trips, int size, int spacing,
                        int step) {
    float sum = 0;
    SWEEP(get_global_id(0) * spacing, step, size, sum += in[at])
    out[get_global_id(0)] = sum;
}

kernel void write_global(global float *out, global const float *in, int trips, int size,
                         int spacing, int step) {
    SWEEP(get_global_id(0) * spacing, step, size, out[at] = get_global_id(0))
}

kernel void read_local(global float *out, global const float *in, int trips) {
    local float block[4096];
    for (int i = get_local_id(0); i < 4096; i += get_local_size(0))
        block[i] = i;
    barrier(CLK_LOCAL_MEM_FENCE);
    float sum = 0;
    SWEEP(get_local_id(0), 1, 4096, sum += block[at])
    out[get_global_id(0)] = sum;
}

kernel void write_local(global float *out, global const float *in, int trips) {
    local float block[4096];
    SWEEP(get_local_id(0), 1, 4096, block[at] = get_global_id(0))
    barrier(CLK_LOCAL_MEM_FENCE);
    out[get_global_id(0)] = block[get_local_id(0)];
}

/* Each coordinate follows a linear congruence. */
kernel void read_image(global float *out, read_only image2d_t in, int trips) {
    int2 at = (int2)(get_global_id(0), get_global_id(1)), last = get_image_dim(in) - 1;
    float sum = 0;
    for (int trip = 0; trip < trips; trip++, at = (at * (int2)(3, 5) + (int2)(29, 11)) & last)
        sum += read_imagef(in, at).x;
    out[get_global_id(0) * get_global_size(1) + get_global_id(1)] = sum;
}

kernel void reduce(global float *out, global const float *in, int size) {
    local float sums[256];
    int lane = get_local_id(0);
    float sum = 0;
    for (int i = get_group_id(0) * 512 + lane; i < size; i += 2 * get_global_size(0))
        sum += in[i] + in[i + 256];
    sums[lane] = sum;
    for (int rest = 128; rest; rest /= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (lane < rest)
            sums[lane] += sums[lane + rest];
    }
    if (!lane)
        out[get_group_id(0)] = sums[0];
}
