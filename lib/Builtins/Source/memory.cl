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
