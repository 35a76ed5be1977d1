; Four work-items, with the values 3, -2, 5 and 8, update words that start at 6.
; RUN: amdil-cc %s -o %t.o && amdil-run %t.o -g 4 in:int:3,-2,5,8 inout:int:6*14 out:int:64 \
; RUN:   | FileCheck %s
il_cs_2_0
dcl_num_thread_per_group 4
dcl_raw_srv_id(0)
dcl_raw_uav_id(0)
dcl_lds_id(0) 64
dcl_literal l0, 0, 4, 8, 12
dcl_literal l1, 16, 20, 24, 28
dcl_literal l2, 32, 36, 40, 44
dcl_literal l3, 48, 52, 6, 77
imul r0, vTidInGrp.x, l0.y
srv_raw_load_id(0) r1.x, r0.x

; CHECK: arg1: 20 -8 0 -1 -10 -2 8 3 -2 3 2 77
uav_add_id(0) l0.x, r1.x
uav_sub_id(0) l0.y, r1.x
uav_and_id(0) l0.z, r1.x
uav_or_id(0) l0.w, r1.x
uav_xor_id(0) l1.x, r1.x
uav_min_id(0) l1.y, r1.x
uav_max_id(0) l1.z, r1.x
uav_umin_id(0) l1.w, r1.x
uav_umax_id(0) l2.x, r1.x
uav_uinc_id(0) l2.y, l3.z
uav_udec_id(0) l2.z, l3.w
uav_cmp_id(0) l2.w, l3.w, l3.z

; The rest is one work-item's, to show the old values and the order of operands.
; CHECK-SAME: {{^}} 71 3{{$}}
if_logicalz r0.x
  ; CHECK: arg2: 6 6 77 0
  uav_read_rsub_id(0) g[0].x, l3.x, l3.w
  uav_read_cmp_xchg_id(0) g[0].y, l3.y, l3.w, l3.z
  uav_read_xchg_id(0) g[0].z, l3.y, r1.x

  ; CHECK-SAME: {{^}} 6 77 -74 0 3 4 9 0
  lds_store_id(0) l0.y, l3.z
  lds_read_cmp_xchg_resource(0) g[1].x, l0.y, l3.z, l3.w
  lds_read_rsub_resource(0) g[1].y, l0.y, r1.x
  lds_read_xchg_resource(0) g[1].z, l0.y, r1.x
  lds_read_inc_resource(0) g[2].x, l0.y, l3.z
  lds_read_add_resource(0) g[2].y, l0.y, l3.z
  lds_dec_id(0) l0.y, l3.w
  lds_read_mskor_resource(0) g[2].z, l0.y, l0.w, l1.x
  ; CHECK-SAME: {{^}} 17 0
  lds_load_id(0) g[3].x, l0.y
endif
end
