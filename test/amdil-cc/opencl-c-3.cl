// The functions that OpenCL C 3.0 requires beyond 1.2's.
// DEFINE: %{run} = amdil-run %t.o -g 4,2 -l 2,2 out:uint:8 inout:int:0,0,99,0,0,0,-1,0 \
// DEFINE:   inout:float:0 | FileCheck %s
// RUN: amdil-cc -Werror -cl-std=CL3.0 %s -o %t.o && %{run}
// RUN: amdil-cc -Werror -cl-std=CL3.0 -O0 -mcpu=cedar %s -o %t.o && %{run}
// RUN: not amdil-cc %s -o %t.o 2>&1 | grep 'error: the default is 1.2'
// CHECK: arg0: 420 421 420 421 422 423 422 423
// CHECK: arg1: 28 7 0 255 8 1 -256 12
// CHECK: arg2: 2.5

#if __OPENCL_C_VERSION__ != 300 || __OPENCL_VERSION__ != 300
#error the default is 1.2
#endif
#if defined(__opencl_c_generic_address_space) || defined(__opencl_c_atomic_order_seq_cst) ||       \
    !defined(__opencl_c_images) || defined(__opencl_c_fp64) != defined(cl_khr_fp64)
#error wrong features
#endif

#define RELAXED memory_order_relaxed, memory_scope_work_group

kernel void k(global uint *ids, global atomic_int *n, global atomic_float *real) {
    local atomic_uint count;
    int id = get_global_linear_id();
    if (get_local_linear_id() == 0)
        atomic_init(&count, 0);
    work_group_barrier(CLK_LOCAL_MEM_FENCE);
    atomic_fetch_add_explicit(&count, 1, RELAXED);
    atomic_work_item_fence(CLK_LOCAL_MEM_FENCE, memory_order_acq_rel, memory_scope_work_group);
    work_group_barrier(CLK_LOCAL_MEM_FENCE, memory_scope_work_group);
    ids[id] = 100 * atomic_load_explicit(&count, RELAXED) + 10 * get_enqueued_local_size(1) +
              get_local_linear_id();

    atomic_fetch_add_explicit(&n[0], id, RELAXED);
    atomic_fetch_max_explicit(&n[1], id, RELAXED);
    atomic_fetch_min_explicit(&n[2], id, RELAXED);
    atomic_fetch_or_explicit(&n[3], 1 << id, RELAXED);
    for (int seen = 0;
         !atomic_compare_exchange_weak_explicit(&n[4], &seen, seen + 1, memory_order_relaxed, RELAXED);)
        continue;
    if (!atomic_flag_test_and_set_explicit(&n[5], RELAXED))
        atomic_store_explicit(real, atomic_exchange_explicit(real, 1.0f, RELAXED) + 2.5f, RELAXED);
    atomic_fetch_xor_explicit(&n[6], 1 << id, RELAXED);
    atomic_fetch_sub_explicit(&n[7], -ctz(id % 4 ? 1 << id % 4 : 1), RELAXED);
}
