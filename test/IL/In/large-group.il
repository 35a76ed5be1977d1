; Each of 512 work-items reads what its mirror image wrote to LDS. The text ends as CAL++'s do.
; RUN: for chip in cypress cedar cayman; do amdil-cc -mcpu=$chip %s -o %t.o \
; RUN:   && amdil-run %t.o --global 512 out:int:512 | FileCheck %s || exit 1; done
; CHECK: arg0: 511 510 509 {{.*}} 257 256 255 254 {{.*}} 2 1 0{{$}}
il_cs_2_0
dcl_num_thread_per_group 512
dcl_raw_uav_id(0)
dcl_lds_id(1) 2048
dcl_literal l0, 2, 2044, 0, 0
ishl r0.x, vTidInGrp.x, l0.x
lds_store_id(1) r0.x, vTidInGrp.x
fence_threads_lds
ixor r1.x, r0.x, l0.y
lds_load_id(1) r2.x, r1.x
uav_raw_store_id(0) mem.x, r0.x, r2.x
end
end
