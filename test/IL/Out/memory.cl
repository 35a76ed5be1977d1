// Loads, stores, atomics and fences in each address space.
// RUN: amdil-cc -mattr=+il %s -o - | FileCheck %s

// CHECK-LABEL: __OpenCL_in_global_kernel
// CHECK:       dcl_raw_uav_id(11)
// CHECK-NEXT:  dcl_arena_uav_id(8)
// CHECK:       uav_raw_load_id(11) r1011.xyzw, r1010.x
// CHECK:       uav_raw_store_id(11) mem0.xy__, r1010.x, r1011
// CHECK:       uav_arena_load_id(8)_size(short) r1011.x___, r1010.x
// CHECK:       uav_arena_store_id(8)_size(byte) r1010.x, r1011.x
// CHECK:       uav_raw_load_id(11)_cached r1011.x___, r1010.x
// CHECK:       uav_raw_store_prec_id(11) mem0.x___, r1010.x, r1011
kernel void in_global(global int4 *a, global int2 *b, global short *c, global char *d,
                      constant int *e, volatile global int *f) {
    *b = a->xy * a->zw;
    *d = *c / 3;
    *f = *e;
}

// CHECK-LABEL: __OpenCL_in_local_kernel
// CHECK:       dcl_lds_id(1) 32768
// CHECK:       ;memory:hwlocal:64
// CHECK:       lds_store_id(1) r1010.x, r1011.x
// CHECK:       fence_threads_lds{{$}}
// CHECK:       lds_load_id(1) r1011.x___, r1010.x
// CHECK:       lds_store_byte_id(1) r1010.x, r1011.x
// CHECK:       fence_threads_lds_memory{{$}}
// CHECK:       lds_load_ushort_id(1) r1011.x___, r1010.x
// CHECK:       lds_store_vec_id(1) mem0.xyzw, r1010.x, l0.x, r1011
// CHECK:       fence_{{(lds_)?}}memory{{$}}
kernel void in_local(local char *a, local ushort *b, local int4 *c, int i) {
    local int own[16];
    own[get_local_id(0)] = i;
    barrier(CLK_LOCAL_MEM_FENCE);
    *a = own[i] / 3;
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    *c = *b;
    mem_fence(CLK_GLOBAL_MEM_FENCE);
}

// A dword is picked out of its element, or merged into it.
// CHECK-LABEL: __OpenCL_in_private_kernel
// CHECK:       dcl_indexed_temp_array x1[25]
// CHECK:       ;memory:hwprivate:400
// CHECK:       ushr r1010._y__, r1010.x, l0.y
// CHECK-NEXT:  iand [[LANE:r[0-9]+]], r1010.x, l0.w
// CHECK-NEXT:  ieq [[LANE]], [[LANE]], l0
// CHECK-NEXT:  cmov_logical x1[r1010.y], [[LANE]], r1011.x, x1[r1010.y]
// CHECK:       cmov_logical {{.*}}, x1[r1010.y].ywyw, x1[r1010.y].xzxz
kernel void in_private(global int *out, int n) {
    int items[100];
    for (int i = 0; i < n; i++)
        items[i] = out[i];
    *out = items[n / 2];
}

// CHECK-LABEL: func {{.*}} ; in_table
// CHECK:       cmov_logical {{.*}}, cb2[r1010.y].ywyw, cb2[r1010.y].xzxz
// CHECK:       bit_extract r1011.x___, l{{.*}}, r1010.z, r1011.x
constant uchar table[] = {3, 1, 4, 1, 5, 9, 2, 6, 5, 3, 5, 8, 9, 7, 9, 3, 2, 3, 8};
kernel void in_table(global int *out, int i) { *out = table[i]; }

// The expected value comes last for a UAV, and first for LDS.
// CHECK-LABEL: func {{.*}} ; atomics
// CHECK-DAG:   mov [[EXPECTED:r[0-9]+]].{{_*}}[[LANE:[xyzw]]]{{_*}}, cb1[2].x
// CHECK:       uav_add_id(11) r{{[^,]*}}, r{{[^,]*$}}
// CHECK:       uav_read_cmp_xchg_id(11) r1011.x___, {{[^,]*}}, {{[^,]*}}, [[EXPECTED]].[[LANE]]
// CHECK:       lds_read_cmp_xchg_resource(1) r1011.x___, {{[^,]*}}, [[EXPECTED]].[[LANE]],
// CHECK:       lds_umax_id(1)
kernel void atomics(global uint *a, local uint *b, uint expected, uint x) {
    atomic_add(a, x);
    atomic_max(b, atomic_cmpxchg(b, expected, atomic_cmpxchg(a, expected, x)));
}
