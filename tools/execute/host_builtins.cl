/* The built-in functions that the tests use, for the host, written from the OpenCL 1.2
 * specification and sharing nothing with the product. Most are macros, which cost nothing unused.
 */
#include <opencl-c-base.h>

#define OVERLOADED static inline __attribute__((overloadable))
#define TYPE_OF(x) __typeof_unqual__(x)

/* ---- Work-items ---- */

typedef struct {
    uint work_dim, global_size[3], local_size[3], global_offset[3], group_id[3], local_id[3];
} HostPosition;
const HostPosition *host_position(void);
void host_barrier(void);

#define POSITION(field, axis, beyond)                                                              \
    ({                                                                                             \
        uint axis_ = (axis);                                                                       \
        axis_ < 3 ? host_position()->field[axis_] : beyond;                                        \
    })
#define get_work_dim() (host_position()->work_dim)
#define get_global_size(axis) POSITION(global_size, axis, 1u)
#define get_local_size(axis) POSITION(local_size, axis, 1u)
#define get_global_offset(axis) POSITION(global_offset, axis, 0u)
#define get_group_id(axis) POSITION(group_id, axis, 0u)
#define get_local_id(axis) POSITION(local_id, axis, 0u)
#define get_num_groups(axis) (get_global_size(axis) / get_local_size(axis))
static inline uint get_global_id(uint axis) {
    return get_group_id(axis) * get_local_size(axis) + get_local_id(axis) + get_global_offset(axis);
}
#define barrier(flags) host_barrier()
#define mem_fence(flags)
#define read_mem_fence(flags)
#define write_mem_fence(flags)

/* ---- Arithmetic. A function's operands must have one type, and abs keeps that type. ---- */

#define min __builtin_elementwise_min
#define max __builtin_elementwise_max
#define clamp(x, low, high) min(max(x, low), high)
#define abs(x)                                                                                     \
    ({                                                                                             \
        TYPE_OF(x) abs_ = (x);                                                                     \
        max(abs_, (TYPE_OF(x))(abs_ < (TYPE_OF(x))0 ? -abs_ : abs_));                              \
    })
#define add_sat __builtin_elementwise_add_sat
#define sub_sat __builtin_elementwise_sub_sat
#define popcount __builtin_elementwise_popcount
#define bitselect(a, b, c) ((TYPE_OF(a))(((a) & ~(c)) | ((b) & (c))))
#define select(a, b, c) ((c) ? (b) : (a))
#define mul24(a, b) ((a) * (b))
#define mad24(a, b, c) ((a) * (b) + (c))
#define fmin __builtin_elementwise_minnum
#define fmax __builtin_elementwise_maxnum
#define fabs __builtin_elementwise_abs
#define floor __builtin_elementwise_floor
#define ceil __builtin_elementwise_ceil
#define trunc __builtin_elementwise_trunc
#define rint __builtin_elementwise_rint
#define round __builtin_elementwise_round
#define copysign __builtin_elementwise_copysign
#define fma __builtin_elementwise_fma
#define sqrt __builtin_elementwise_sqrt

/* Scalars only. Wide holds any product of two T. */
#define INTEGER_FUNCTIONS(T, Unsigned, Wide, bits)                                                 \
    OVERLOADED T mul_hi(T a, T b) {                                                                \
        return (Wide)a * b >> bits;                                                                \
    }                                                                                              \
    OVERLOADED T hadd(T a, T b) {                                                                  \
        return ((Wide)a + b) >> 1;                                                                 \
    }                                                                                              \
    OVERLOADED T rhadd(T a, T b) {                                                                 \
        return ((Wide)a + b + 1) >> 1;                                                             \
    }                                                                                              \
    OVERLOADED Unsigned abs_diff(T a, T b) {                                                       \
        return a > b ? (Wide)a - b : (Wide)b - a;                                                  \
    }                                                                                              \
    OVERLOADED T clz(T a) {                                                                        \
        return __builtin_clzg((Unsigned)a, bits);                                                  \
    }                                                                                              \
    OVERLOADED T rotate(T a, T n) {                                                                \
        return __builtin_rotateleft##bits(a, n);                                                   \
    }
INTEGER_FUNCTIONS(char, uchar, int, 8)
INTEGER_FUNCTIONS(uchar, uchar, int, 8)
INTEGER_FUNCTIONS(short, ushort, long, 16)
INTEGER_FUNCTIONS(ushort, ushort, long, 16)
INTEGER_FUNCTIONS(int, uint, long, 32)
INTEGER_FUNCTIONS(uint, uint, ulong, 32)
INTEGER_FUNCTIONS(long, ulong, __int128, 64)
INTEGER_FUNCTIONS(ulong, ulong, unsigned __int128, 64)

/* ---- Memory. Work-items run one at a time, so every operation is atomic. ---- */

#define VECTOR(p, n) TYPE_OF(*(p)) __attribute__((ext_vector_type(n)))
#define VLOAD(n, index, p)                                                                         \
    ({                                                                                             \
        VECTOR(p, n) loaded_;                                                                      \
        __builtin_memcpy(&loaded_, (p) + (index) * n, n * sizeof *(p));                            \
        loaded_;                                                                                   \
    })
#define VSTORE(n, value, index, p)                                                                 \
    ({                                                                                             \
        VECTOR(p, n) stored_ = (value);                                                            \
        (void)__builtin_memcpy((p) + (index) * n, &stored_, n * sizeof *(p));                      \
    })
#define vload2(...) VLOAD(2, __VA_ARGS__)
#define vload3(...) VLOAD(3, __VA_ARGS__)
#define vload4(...) VLOAD(4, __VA_ARGS__)
#define vload8(...) VLOAD(8, __VA_ARGS__)
#define vload16(...) VLOAD(16, __VA_ARGS__)
#define vstore2(...) VSTORE(2, __VA_ARGS__)
#define vstore3(...) VSTORE(3, __VA_ARGS__)
#define vstore4(...) VSTORE(4, __VA_ARGS__)
#define vstore8(...) VSTORE(8, __VA_ARGS__)
#define vstore16(...) VSTORE(16, __VA_ARGS__)
#define vload_half(index, p) __builtin_load_halff((p) + (index))
#define vstore_half(value, index, p) __builtin_store_halff(value, (p) + (index))

#define ATOMIC(p, value, result)                                                                   \
    ({                                                                                             \
        __typeof__(*(p)) *at_ = (p);                                                               \
        TYPE_OF(*(p)) operand = (value), old = *at_;                                               \
        *at_ = (result);                                                                           \
        old;                                                                                       \
    })
#define atomic_add(p, value) ATOMIC(p, value, old + operand)
#define atomic_sub(p, value) ATOMIC(p, value, old - operand)
#define atomic_inc(p) atomic_add(p, 1)
#define atomic_dec(p) atomic_sub(p, 1)
#define atomic_min(p, value) ATOMIC(p, value, min(old, operand))
#define atomic_max(p, value) ATOMIC(p, value, max(old, operand))
#define atomic_and(p, value) ATOMIC(p, value, old &operand)
#define atomic_or(p, value) ATOMIC(p, value, old | operand)
#define atomic_xor(p, value) ATOMIC(p, value, old ^ operand)
#define atomic_xchg(p, value) ATOMIC(p, value, operand)
#define atomic_cmpxchg(p, comparand, value) ATOMIC(p, value, old == (comparand) ? operand : old)

#define event_t int
#define STRIDED_COPY(to, from, count, to_stride, from_stride)                                      \
    ({                                                                                             \
        if (get_local_id(0) + get_local_id(1) + get_local_id(2) == 0)                              \
            for (uint i_ = 0; i_ < (count); i_++)                                                  \
                (to)[i_ * (to_stride)] = (from)[i_ * (from_stride)];                               \
        0;                                                                                         \
    })
OVERLOADED bool is_local(const local void *p) {
    return true;
}
OVERLOADED bool is_local(const global void *p) {
    return false;
}
#define async_work_group_copy(to, from, count, event) STRIDED_COPY(to, from, count, 1, 1)
#define async_work_group_strided_copy(to, from, count, stride, event)                              \
    STRIDED_COPY(to, from, count, is_local(to) ? 1 : (stride), is_local(to) ? (stride) : 1)
#define wait_group_events(count, events) host_barrier()

/* ---- Images, all RGBA with 32 bits a channel. An array's layers are its depth. ---- */

typedef struct {
    int4 size;
    uint4 texels[];
} HostImage;

/* Where to read. Only the first `dimensions` axes are addressed and filtered. */
typedef struct {
    global HostImage *image;
    int dimensions;
    float4 at;
} HostPlace;

static inline global uint4 *host_texel(global HostImage *image, int4 at) {
    return &image->texels[(at.z * image->size.y + at.y) * image->size.x + at.x];
}

static inline float host_unnormalise(uint sampler, float s, int size) {
    if ((sampler & 0xe) == CLK_ADDRESS_REPEAT)
        s -= floor(s);
    else if ((sampler & 0xe) == CLK_ADDRESS_MIRRORED_REPEAT)
        s = fabs(s - 2 * rint(s / 2));
    return sampler & CLK_NORMALIZED_COORDS_TRUE ? s * size : s;
}

static inline uint4 host_fetch(HostPlace place, uint sampler, int4 at) {
    for (int axis = 0; axis < 3; axis++) {
        int size = place.image->size[axis], mode = axis < place.dimensions ? sampler & 0xe : 0;
        if (mode == CLK_ADDRESS_CLAMP && (at[axis] < 0 || at[axis] >= size))
            return 0;
        at[axis] =
            mode == CLK_ADDRESS_REPEAT ? (at[axis] + size) % size : clamp(at[axis], 0, size - 1);
    }
    return *host_texel(place.image, at);
}

static inline uint4 host_sample(HostPlace place, uint sampler) {
    float4 u = rint(place.at);
    for (int axis = 0; axis < place.dimensions; axis++)
        u[axis] = host_unnormalise(sampler, place.at[axis], place.image->size[axis]) -
                  (sampler & CLK_FILTER_LINEAR ? 0.5f : 0);
    int4 low = __builtin_convertvector(floor(u), int4);
    if (!(sampler & CLK_FILTER_LINEAR))
        return host_fetch(place, sampler, low);
    float4 fraction = u - floor(u), sum = 0;
    for (int corner = 0; corner < 1 << place.dimensions; corner++) {
        int4 step = (int4)corner >> (int4)(0, 1, 2, 3) & 1;
        float4 weight = step != 0 ? fraction : 1 - fraction;
        sum += weight.x * weight.y * weight.z * as_float4(host_fetch(place, sampler, low + step));
    }
    return as_uint4(sum);
}

/* Each image type is a pointer to a struct of its own, which picks the meaning of coordinates. */
#define IMAGE_TYPE(name, dimensions, Int, Float, ...)                                              \
    typedef global struct name *name;                                                              \
    OVERLOADED HostPlace host_place(name image, Int c) {                                           \
        int4 at = (int4)(__VA_ARGS__);                                                             \
        return (HostPlace){(global HostImage *)image, dimensions,                                  \
                           __builtin_convertvector(at, float4)};                                   \
    }                                                                                              \
    OVERLOADED HostPlace host_place(name image, Float c) {                                         \
        return (HostPlace){(global HostImage *)image, dimensions, (float4)(__VA_ARGS__)};          \
    }
#define image1d_t HostImage1d
#define image1d_buffer_t HostImage1d
#define image1d_array_t HostImage1dArray
#define image2d_t HostImage2d
#define image2d_array_t HostImage2dArray
#define image3d_t HostImage3d
#define sampler_t uint
#define read_only
#define write_only
IMAGE_TYPE(HostImage1d, 1, int, float, c, 0, 0, 0)
IMAGE_TYPE(HostImage1dArray, 1, int2, float2, c.x, 0, c.y, 0)
IMAGE_TYPE(HostImage2d, 2, int2, float2, c, 0, 0)
IMAGE_TYPE(HostImage2dArray, 2, int4, float4, c.xyz, 0)
IMAGE_TYPE(HostImage3d, 3, int4, float4, c.xyz, 0)

#define READ_WITH_SAMPLER(image, sampler, at) host_sample(host_place(image, at), sampler)
#define READ_WITHOUT_SAMPLER(image, at) READ_WITH_SAMPLER(image, CLK_FILTER_NEAREST, at)
#define FOURTH(a, b, c, d, ...) d
#define READ_IMAGE(...) FOURTH(__VA_ARGS__, READ_WITH_SAMPLER, READ_WITHOUT_SAMPLER, )(__VA_ARGS__)
#define read_imagef(...) as_float4(READ_IMAGE(__VA_ARGS__))
#define read_imagei(...) as_int4(READ_IMAGE(__VA_ARGS__))
#define read_imageui(...) READ_IMAGE(__VA_ARGS__)

static inline void host_write(HostPlace place, uint4 texel) {
    *host_texel(place.image, __builtin_convertvector(place.at, int4)) = texel;
}
#define write_imagef(image, at, texel) host_write(host_place(image, at), as_uint4(texel))
#define write_imagei write_imagef
#define write_imageui write_imagef

#define get_image_width(image) (((global HostImage *)(image))->size.x)
#define get_image_height(image) (((global HostImage *)(image))->size.y)
#define get_image_depth(image) (((global HostImage *)(image))->size.z)
#define get_image_array_size get_image_depth
OVERLOADED int2 get_image_dim(image2d_t image) {
    return ((global HostImage *)image)->size.xy;
}
OVERLOADED int4 get_image_dim(image3d_t image) {
    return ((global HostImage *)image)->size;
}
