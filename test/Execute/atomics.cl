/*!
[config]
global_size: 160
local_size: 80
arg_out: 0 buffer uint[1920] host
arg_in: 1 buffer uint[320] random
arg_out: 1 buffer uint[320] host
arg_in: 2 buffer uint[320] random

[test]
kernel_name: global_results

[test]
kernel_name: local_results

[test]
kernel_name: global_shared

[test]
kernel_name: local_shared

[test]
kernel_name: tickets_and_retries
!*/

/* Results are checked on words that one lane owns; shared words get operations that commute. */

#define ARGUMENTS global uint *out, global uint *words, global const uint *in
#define BEGIN uint id = get_global_id(0), l = get_local_id(0), a = in[id], b = in[id + 160]
#define WITH_RESULTS(space, p)                                                                 \
    out += id * 12;                                                                            \
    *out++ = atomic_add(p, a), *out++ = atomic_sub(p, b), *out++ = atomic_inc(p);              \
    *out++ = atomic_min(p, a), *out++ = atomic_max((space int *)p, (int)b);                    \
    *out++ = atomic_dec(p), *out++ = atomic_or(p, a), *out++ = atomic_and(p, b);               \
    *out++ = atomic_xor(p, a), *out++ = atomic_xchg(p, id & 3);                                \
    if (a & 1)                                                                                 \
        *out++ = atomic_cmpxchg(p, b & 3, a);                                                  \
    *out = *p
#define SHARED(space, p)                                                                       \
    atomic_add(p + a % 4, b), atomic_sub(p + 4, a), atomic_inc(p + 5), atomic_dec(p + 6);      \
    atomic_min((space int *)p + 7, (int)a), atomic_max(p + 8, b), atomic_xor(p + 9, a);        \
    if (b % 64 == 0)                                                                           \
        atomic_and(p + 10, a), atomic_or(p + 11, a)

kernel void global_results(ARGUMENTS) {
    BEGIN;
    WITH_RESULTS(global, (words + id));
}

kernel void local_results(ARGUMENTS) {
    local uint own[80];
    BEGIN;
    own[l] = words[id];
    WITH_RESULTS(local, (own + l));
}

kernel void global_shared(ARGUMENTS) {
    BEGIN;
    SHARED(global, words);
}

kernel void local_shared(ARGUMENTS) {
    local uint shared[80];
    BEGIN;
    shared[l] = words[id];
    barrier(CLK_LOCAL_MEM_FENCE);
    SHARED(local, shared);
    barrier(CLK_LOCAL_MEM_FENCE);
    out[id] = shared[l];
}

kernel void tickets_and_retries(ARGUMENTS) {
    BEGIN;
    uint seen = 0, expected;
    out[(atomic_inc(words) & 0xff) + 8] = 1;
    do
        expected = seen;
    while ((seen = atomic_cmpxchg(words + 1, expected, expected + a)) != expected);
}
