// The program around the kernels: declarations, pooled literals, metadata and constant data.
// RUN: amdil-cc -mattr=+il -cl-kernel-arg-info %s -o - | FileCheck %s --match-full-lines

// CHECK:      il_cs_2_0
// CHECK-NEXT: dcl_cb cb0[15]
// CHECK-NEXT: dcl_literal l0, 0, 4, 8, 12
// CHECK-NEXT: ;$$$$$$$$$$
// CHECK-NEXT: endmain

typedef struct {
    short a;
    long b[2];
} Record;

// CHECK-NEXT: func 1024 ; __OpenCL_arguments_kernel
// CHECK-NEXT: dcl_num_thread_per_group 8, 4, 1
// CHECK:      dcl_cb cb1[11]
// CHECK:      mov r1022.xyz0, vTidInGrp.xyzz
// CHECK-NEXT: iadd r1023.xyz0, vThreadGrpId.xyzz, cb0[7].xyzz
// CHECK-NEXT: call 1025 ; arguments
// CHECK-NEXT: ret
// CHECK-NEXT: endfunc
// CHECK-NEXT: ;ARGSTART:__OpenCL_arguments_kernel
// CHECK-NEXT: ;version:3:1:104
// CHECK-NEXT: ;device:cypress
// CHECK-NEXT: ;uniqueid:1024
// CHECK-NEXT: ;memory:hwprivate:0
// CHECK-NEXT: ;memory:hwregion:0
// CHECK-NEXT: ;memory:hwlocal:0
// CHECK-NEXT: ;cws:8:4:1
// CHECK-NEXT: ;pointer:out:i32:1:1:0:uav:11:4:RW:1:0
// CHECK-NEXT: ;pointer:in:float:1:1:16:c:11:16:RO:0:1
// CHECK-NEXT: ;constarg:1:in
// CHECK-NEXT: ;pointer:shared:i16:1:1:32:hl:1:2:RW:0:0
// CHECK-NEXT: ;value:c:i8:1:1:48
// CHECK-NEXT: ;value:v:float:8:1:64
// CHECK-NEXT: ;value:record:struct:24:1:96
// CHECK-NEXT: ;image:image:2DA:WO:0:1:128
// CHECK-NEXT: ;value:sampler:i32:1:1:160
// CHECK-NEXT: ;sampler:sampler:0:0:0
// CHECK-NEXT: ;function:1:1025
// CHECK-NEXT: ;uavid:11
// CHECK-NEXT: ;privateid:1
// CHECK-NEXT: ;reflection:0:int*
// CHECK:      ;reflection:5:Record
// CHECK:      ;ARGEND:__OpenCL_arguments_kernel
// CHECK-NEXT: ;amdil:attributes:reqd_work_group_size(8,4,1) vec_type_hint(uint4)
// CHECK-NEXT: ;amdil:align:5:8
// CHECK-NEXT: func 1025 ; arguments
// CHECK:      ret
// CHECK-NEXT: endfunc
kernel __attribute__((reqd_work_group_size(8, 4, 1), vec_type_hint(uint4))) void
arguments(volatile global int *out, constant float4 *restrict in, local ushort *shared, char c,
          float8 v, Record record, write_only image2d_array_t image, sampler_t sampler) {}

// A constant is pooled once, four to a literal.
// CHECK:      func 1026 ; __OpenCL_literals_kernel
// CHECK-NEXT: dcl_max_thread_per_group 256
// CHECK:      dcl_literal l1, 0x12345678, 0x0000004D, 0x00000000, 0x00000000
// CHECK-NOT:  dcl_literal {{.*}}
// CHECK:      ixor {{.*}}, l1.x
// CHECK:      imul {{.*}}, l1.y
// CHECK:      iadd {{.*}}, l1.x
kernel void literals(global uint *out, uint x) { *out = (x ^ 0x12345678) * 77 + 0x12345678; }

// A format stays one field of one line.
// CHECK: ;amdil:printf:a\3Ab\3B\5C%d\0Aend\20
kernel void text(int x) { printf("a:b;\\%d\nend ", x); }

// CHECK:      dcl_cb cb2[{{[0-9]+}}]
// CHECK:      ;memory:datareqd
// CHECK:      ;#DATASTART:2:{{[0-9]+}}
// CHECK:      ;#i32:{{.*}}:a:bb:ccc{{.*}}
// CHECK:      ;#DATAEND:2
// CHECK-NEXT: end
constant int table[3] = {0xa, 0xbb, 0xccc};
kernel void data(global int *out, int i) { *out = table[i]; }
