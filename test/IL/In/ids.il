; The id registers, in work-item (2, 3) of a grid of 4 x 4 in groups of 2 x 2.
; RUN: amdil-cc %s -o %t.o && amdil-run %t.o -g 4,4 out:int:12 | FileCheck %s
; CHECK: arg0: 2 3 0 14 0 1 0 2 1 1 0 3{{$}}
il_cs_2_0
dcl_num_thread_per_group 2, 2
dcl_literal l0, 14, 0, 0, 0
ieq r0, vaTid0.x, l0.x
if_logicalnz r0.x
  mov g[0].xyz, vAbsTid
  mov g[0].w, vAbsTidFlat.x
  mov g[1].xyz, vTidInGrp0
  mov g[1].w, vTidInGrpFlat.x
  mov g[2].xyz, vThreadGrpId
  mov g[2].w, vThreadGrpIdFlat.x
endif
end
