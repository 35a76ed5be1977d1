; RV670 and R700 write the pool by MEM_EXPORT, at an index in dwords, and three dwords take two. Their
; kernels are vertex shaders. R700 reads back by a fetch after a wait, and RV670 by a CF instruction.
; RUN: llc -march=amdil -mcpu=rv770 %s -o - | FileCheck %s --check-prefixes=CHECK,R700
; RUN: llc -march=amdil -mcpu=rv670 %s -o - | FileCheck %s --check-prefixes=CHECK,RV670

; CHECK-LABEL: {{^}}read_back:
; CHECK-NEXT:  CALL_FS
; CHECK-NEXT:  ALU
; R700-NEXT:   MEM_EXPORT T[[#]].XY, T[[#]].X TYPE:3 ELEM_SIZE:1
; R700-NEXT:   MEM_EXPORT T[[#]].X, T[[#]].X TYPE:3
; R700-NEXT:   WAIT_ACK
; R700-NEXT:   VTX 0
; RV670-NEXT:  MEM_EXPORT T[[#]].XY, T[[#]].X ELEM_SIZE:1
; RV670-NEXT:  MEM_EXPORT T[[#]].X, T[[#]].X{{$}}
; RV670-NEXT:  MEM_EXPORT T[[#]].XYZW, T[[#]].X TYPE:3 ELEM_SIZE:3
; CHECK:       EXPORT_DONE T0.____ TYPE:1 ARRAY_BASE:60
; CHECK-NEXT:  EXPORT_DONE T0.____ END_OF_PROGRAM:1 TYPE:2
; R700:        READ_MEM {{.*}} ELEM_SIZE:3 UNCACHED:1 INDEXED:1
define amdgpu_kernel void @read_back(ptr addrspace(1) %p, <3 x i32> %v, i32 %i) {
  store <3 x i32> %v, ptr addrspace(1) %p, align 4
  %from = getelementptr i32, ptr addrspace(1) %p, i32 %i
  %found = load <4 x i32>, ptr addrspace(1) %from, align 4
  store <4 x i32> %found, ptr addrspace(1) %p, align 4
  ret void
}
