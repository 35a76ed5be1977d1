; Each kind of memory, and the order of a CAL program's arguments.
; RUN: amdil-cc %s -o %t.o
; RUN: amdil-run %t.o -g 4 in:int:10..25 in:int:100..131 out:int:16 inout:int:0*8 \
; RUN:   inout:uchar:200..215 inout:int:1..4 out:int:64 | FileCheck %s
; RUN: amdil-cc -emit-llvm -S %s -o - | FileCheck %s --check-prefix=NAMES
; NAMES: !{!"cb3", !"srv1", !"uav0", !"uav2", !"uav8", !"uav9", !"g"}
il_cs_2_0
dcl_num_thread_per_group 4
dcl_arena_uav_id(8)
dcl_struct_uav_id(2) 8
dcl_raw_uav_id(0)
dcl_uav_id(9)_type(buffer)_fmtx(uint)
dcl_struct_srv_id(1) 32
dcl_cb cb3[4]
dcl_lds_id(0) 64
dcl_struct_lds_id(1) 16, 4
dcl_lds_size_per_thread 4
dcl_lds_sharing_mode _wavefrontRel
dcl_indexed_temp_array x2[4]
dcl_literal l0, 3, 4, 16, 1
mov r0, vTidInGrpFlat.x
ixor r1, r0, l0.x          ; 3 - id
imul r2, r0, l0.yzyz       ; 4 id, 16 id
imul r3, r1, l0.yzyz

; CHECK: arg2: 22 0 24 25 18 0 20 21 14 0 16 17 10 0 12 13
uav_raw_store_id(0) mem.x_zw, r2.y, cb3[r1.x]

; CHECK: arg3: 0 105 0 113 0 121 0 129
mov r4.x, r0.x
mov r4.y, l0.z
srv_struct_load_id(1) r5._y, r4.xy
mov r4.y, l0.y
uav_struct_store_id(2) mem.x, r4.xy, r5.y

; CHECK: arg4: 200 201 202 200 204 205 206 204 208 209 210 208 212 213 214 212
uav_arena_load_id(8)_size(short) r5.w, r2.x
iadd r4.x, r2.x, l0.x
uav_arena_store_id(8)_size(byte) r4.x, r5.w

; CHECK: arg5: 1 4 9 16
uav_load_id(9) r5, r0.x
imul r5, r5, r5
uav_store_id(9) r0.x, r5

lds_store_id(0) r2.x, cb3[r0.x].y
lds_store_vec_id(1) mem, r0.x, l0.0, cb3[r0.x]
lds_write_vec mem.xy, cb3[r0.x].wz
iadd r4.x, r0.x, l0.z
inot r5, r0
lds_store_byte_id(0) r4.x, r5.x
fence_threads_lds

; CHECK: arg6: 23 -4 252 0 19 -3 253 0 15 -2 254 0 11 -1 255 0
lds_load_id(0) r6.x, r3.x
iadd r4.x, r1.x, l0.z
lds_load_byte_id(0) r6.y, r4.x
lds_load_ubyte_id(0) r6.z, r4.x
mov g[r0.x], r6
; CHECK-SAME: {{^}} 23 24 25 0 19 20 21 0 15 16 17 0 11 12 13 0
lds_load_vec_id(1) r6.xyz, r1.x, l0.y
mov g[r0.x + 4], r6
; CHECK-SAME: {{^}} 25 24 0 0 21 20 0 0 17 16 0 0 13 12 0 0
lds_read_vec r6.xy00, r1.x0
mov g[8 + r0.x], r6

; CHECK-SAME: {{^}} 10 0 12 13 14 15 16 17 18 19 20 21 22 23 24 25{{$}}
mov x2[0], cb3[0]
mov x2[1], cb3[1]
mov x2[2], cb3[2]
mov x2[3], cb3[3]
iand r4.x, r0.x, l0.y
mov x2[r4.x].y, r4.x
mov g[r0.x + 12], x2[r0.x]
end
