/* The memory functions for doubles, which libclc has only with a 64-bit size_t. */
#include "builtin.h"

/* libclc's orders local memory alone, though a copy may also write global memory. */
BUILTIN void wait_group_events(int count, event_t *events) {
    (void)count, (void)events;
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
}

/* To memory, a double is a ulong. */
#define DEFINE_LOAD(n, space)                                                                      \
    BUILTIN double##n vload##n(size_t offset, const space double *from) {                          \
        return as_double##n(vload##n(offset, (const space ulong *)from));                          \
    }

#define DEFINE_STORE(n, space)                                                                     \
    BUILTIN void vstore##n(double##n data, size_t offset, space double *to) {                      \
        vstore##n(as_ulong##n(data), offset, (space ulong *)to);                                   \
    }

#define DEFINE_LOADS_AND_STORES(n)                                                                 \
    DEFINE_LOAD(n, private)                                                                        \
    DEFINE_LOAD(n, local)                                                                          \
    DEFINE_LOAD(n, global)                                                                         \
    DEFINE_LOAD(n, constant)                                                                       \
    DEFINE_STORE(n, private)                                                                       \
    DEFINE_STORE(n, local)                                                                         \
    DEFINE_STORE(n, global)

FOR_EACH_VECTOR_WIDTH(DEFINE_LOADS_AND_STORES)

#define DEFINE_COPY(n, to_space, from_space)                                                       \
    BUILTIN event_t async_work_group_strided_copy(to_space double##n *to,                          \
                                                  const from_space double##n *from, size_t count,  \
                                                  size_t stride, event_t event) {                  \
        return async_work_group_strided_copy(                                                      \
            (to_space ulong##n *)to, (const from_space ulong##n *)from, count, stride, event);     \
    }                                                                                              \
    BUILTIN event_t async_work_group_copy(to_space double##n *to,                                  \
                                          const from_space double##n *from, size_t count,          \
                                          event_t event) {                                         \
        return async_work_group_strided_copy(to, from, count, 1, event);                           \
    }

#define DEFINE_COPIES(n)                                                                           \
    DEFINE_COPY(n, local, global)                                                                  \
    DEFINE_COPY(n, global, local)                                                                  \
    BUILTIN void prefetch(const global double##n *from, size_t count) { (void)from, (void)count; }

DEFINE_COPIES()
FOR_EACH_VECTOR_WIDTH(DEFINE_COPIES)

/* Truncates, and sets the last bit if that lost anything. Rounding the result to a half then gives
 * what rounding the double would. The range kept is far wider than a half's. */
static BUILTIN float round_to_odd(double x) {
    ulong bits = as_ulong(x);
    uint high = (bits >> 32) & ~SIGN_BIT;
    uint exponent = clamp(high >> 20, 1023u - 64, 1023u + 64) - (1023 - 127);
    uint magnitude = exponent << 23 | ((uint)(bits >> 29) & 0x7fffff) | ((uint)bits << 3 != 0);
    float special = x;
    return high >= 0x7ff00000 || bits << 1 == 0
               ? special
               : flip_sign(as_float(magnitude), (bits >> 32) & SIGN_BIT);
}

#define DEFINE_ROUND_TO_ODD(n)                                                                     \
    static BUILTIN float##n round_to_odd(double##n x) {                                            \
        float##n result = 0;                                                                       \
        _Pragma("unroll") for (int i = 0; i < n; i++) result[i] = round_to_odd(x[i]);              \
        return result;                                                                             \
    }

FOR_EACH_VECTOR_WIDTH(DEFINE_ROUND_TO_ODD)

#define DEFINE_HALF_STORE(name, n, space)                                                          \
    BUILTIN void name(double##n data, size_t offset, space half *to) {                             \
        name(round_to_odd(data), offset, to);                                                      \
    }

#define DEFINE_HALF_STORE_TO_EACH_SPACE(name, n)                                                   \
    DEFINE_HALF_STORE(name, n, private)                                                            \
    DEFINE_HALF_STORE(name, n, local)                                                              \
    DEFINE_HALF_STORE(name, n, global)

#define DEFINE_HALF_STORE_IN_EACH_MODE(name, n)                                                    \
    DEFINE_HALF_STORE_TO_EACH_SPACE(name, n)                                                       \
    DEFINE_HALF_STORE_TO_EACH_SPACE(name##_rte, n)                                                 \
    DEFINE_HALF_STORE_TO_EACH_SPACE(name##_rtz, n)                                                 \
    DEFINE_HALF_STORE_TO_EACH_SPACE(name##_rtp, n)                                                 \
    DEFINE_HALF_STORE_TO_EACH_SPACE(name##_rtn, n)

#define DEFINE_HALF_STORES(n)                                                                      \
    DEFINE_HALF_STORE_IN_EACH_MODE(vstore_half##n, n)                                              \
    DEFINE_HALF_STORE_IN_EACH_MODE(vstorea_half##n, n)

DEFINE_HALF_STORE_IN_EACH_MODE(vstore_half, )
FOR_EACH_VECTOR_WIDTH(DEFINE_HALF_STORES)
