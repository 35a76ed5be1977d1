; RUN: llc -march=amdil -mcpu=cypress < %s | FileCheck %s --check-prefixes=CHECK,VLIW5
; RUN: llc -march=amdil -mcpu=cayman < %s | FileCheck %s --check-prefixes=CHECK,VLIW4

; Four results in their own channels and the index in t: one group, and no copy.
; CHECK-LABEL: {{^}}fills_every_slot:
; CHECK:      STORE_{{RAW|DWORD}} [[DATA:T[0-9]+]]
; CHECK:      ALU clause
; VLIW5-NEXT: XOR_INT [[DATA]].X
; VLIW5-NEXT: XOR_INT [[DATA]].Y
; VLIW5-NEXT: XOR_INT [[DATA]].Z
; VLIW5-NEXT: XOR_INT [[DATA]].W
; VLIW5-NEXT: LSHR * T{{[0-9]+}}.X
; VLIW4:      XOR_INT * [[DATA]].W
; CHECK-NOT:  MOV
define amdgpu_kernel void @fills_every_slot(ptr addrspace(1) %out) {
  %id = call i32 @llvm.r600.read.tidig.x()
  %one = insertelement <4 x i32> poison, i32 %id, i32 0
  %all = shufflevector <4 x i32> %one, <4 x i32> poison, <4 x i32> zeroinitializer
  %v = xor <4 x i32> %all, <i32 1, i32 2, i32 4, i32 8>
  store <4 x i32> %v, ptr addrspace(1) %out
  ret void
}

; A result that only the next group reads is never written, and one that a later group of the clause
; reads takes a clause temporary.
; CHECK-LABEL: {{^}}forwards:
; CHECK:      FRACT {{.*}}[[KEPT:T12[4-7]\.[XYZW]]], KC0
; CHECK:      FLOOR * T0.[[C:[XYZW]]] (MASKED), PV.
; CHECK-NEXT: MAX_DX10 * T{{[0-9]+}}.X, {{(PV\.[XYZW], T12.\..|T12.\.., PV\.[XYZW])}}
define amdgpu_kernel void @forwards(ptr addrspace(1) %out, float %x) {
  %a = call float @__amdil_fract(float %x)
  %b = call float @llvm.floor.f32(float %a)
  %c = call float @llvm.maxnum.f32(float %b, float %a)
  store float %c, ptr addrspace(1) %out
  ret void
}

; Cayman has no slot t: a multiply takes all four.
; CHECK-LABEL: {{^}}multiplies:
; VLIW5:         MULLO_INT *
; VLIW5-NOT:     MULLO_INT
; VLIW4-COUNT-4: MULLO_INT
define amdgpu_kernel void @multiplies(ptr addrspace(1) %out, i32 %a, i32 %b) {
  %p = mul i32 %a, %b
  store i32 %p, ptr addrspace(1) %out
  ret void
}

; Three loads that arithmetic separates in the source wait for memory once.
; CHECK-LABEL: {{^}}batches_fetches:
; CHECK:      TEX 2 @
; CHECK-NOT:  TEX {{[0-9]+}} @
; CHECK:      .end
define amdgpu_kernel void @batches_fetches(ptr addrspace(1) %out, ptr addrspace(1) %in, i32 %i, i32 %j) {
  %a = load float, ptr addrspace(1) %in
  %a2 = fmul float %a, %a
  %at.b = getelementptr float, ptr addrspace(1) %in, i32 %i
  %b = load float, ptr addrspace(1) %at.b
  %ab = fmul float %a2, %b
  %at.c = getelementptr float, ptr addrspace(1) %in, i32 %j
  %c = load float, ptr addrspace(1) %at.c
  %abc = fmul float %ab, %c
  store float %abc, ptr addrspace(1) %out
  ret void
}

; A fetch writes the channels that a store wants.
; CHECK-LABEL: {{^}}copies_without_moves:
; CHECK:      STORE_{{RAW|DWORD}} [[DATA:T[0-9]+]]
; CHECK:      VTX_READ_128 [[DATA]].WZYX
define amdgpu_kernel void @copies_without_moves(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %v = load <4 x i32>, ptr addrspace(1) %in
  %r = shufflevector <4 x i32> %v, <4 x i32> poison, <4 x i32> <i32 3, i32 2, i32 1, i32 0>
  store <4 x i32> %r, ptr addrspace(1) %out
  ret void
}

declare float @__amdil_fract(float)
