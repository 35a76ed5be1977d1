; Division and square root cost what their accuracy demands, and no more.
; RUN: llc -march=amdil -mcpu=cypress -stop-after=amdil-isel %s -o - | FileCheck %s
; RUN: llc -march=amdil -mcpu=cypress -filetype=obj %s -o %t.o
; RUN: amdil-run %t.o -k opencl out:float:1 float:0x7f000000 float:0x7e800001 | FileCheck %s --check-prefix=HUGE
; RUN: amdil-run %t.o -k native out:float:9 float:8 | FileCheck %s --check-prefix=NATIVE

; CHECK-LABEL: name: opencl
; CHECK: SETGT_DX10
; CHECK: RECIP_IEEE
; CHECK-NEXT: MULADD
; CHECK-NEXT: MULADD_IEEE
; CHECK-NEXT: MUL_IEEE
; CHECK-NEXT: STORE
; HUGE: arg0: 1.99999
define amdgpu_kernel void @opencl(ptr addrspace(1) %out, float %a, float %b) {
  %r = fdiv float %a, %b, !fpmath !0
  store float %r, ptr addrspace(1) %out
  ret void
}

; CHECK-LABEL: name: quick
; CHECK-NOT: SETGT_DX10
; CHECK: RECIP_IEEE
; CHECK-NEXT: SQRT_IEEE
; CHECK-NEXT: RECIP_IEEE
; CHECK-NEXT: MULADD
; CHECK-NEXT: MULADD_IEEE
; CHECK-NEXT: MUL_IEEE
; CHECK-NEXT: RECIP_IEEE
; CHECK-NEXT: MUL_IEEE
; CHECK-NEXT: MUL_IEEE
; CHECK-NEXT: STORE
define amdgpu_kernel void @quick(ptr addrspace(1) %out, float %a) {
  %inverse = fdiv float 1.0, %a, !fpmath !0
  %root = call float @llvm.sqrt(float %inverse), !fpmath !0
  %by_root = fdiv float %a, %root, !fpmath !0
  %relaxed = fdiv arcp float %a, %by_root
  %by_constant = fdiv float %relaxed, 3.0, !fpmath !0
  store float %by_constant, ptr addrspace(1) %out
  ret void
}

; NATIVE: arg0: 0.9893{{[0-9]*}} -0.145{{[0-9]*}} -6.799{{[0-9]*}} 2980.9{{[0-9]*}} 256 2.079{{[0-9]*}} 0.903{{[0-9]*}} 64 0.001953125
define amdgpu_kernel void @native(ptr addrspace(1) %out, float %x) {
  %sin = call float @llvm.sin(float %x)
  %cos = call float @llvm.cos(float %x)
  %tan = call float @llvm.tan(float %x)
  %exp = call float @llvm.exp(float %x)
  %exp2 = call float @__amdil_exp_ieee(float %x)
  %log = call float @llvm.log(float %x)
  %log10 = call float @llvm.log10(float %x)
  %pow = call float @llvm.pow(float %x, float 2.0)
  %powi = call float @llvm.powi(float %x, i32 -3)
  %v0 = insertelement <9 x float> poison, float %sin, i32 0
  %v1 = insertelement <9 x float> %v0, float %cos, i32 1
  %v2 = insertelement <9 x float> %v1, float %tan, i32 2
  %v3 = insertelement <9 x float> %v2, float %exp, i32 3
  %v4 = insertelement <9 x float> %v3, float %exp2, i32 4
  %v5 = insertelement <9 x float> %v4, float %log, i32 5
  %v6 = insertelement <9 x float> %v5, float %log10, i32 6
  %v7 = insertelement <9 x float> %v6, float %pow, i32 7
  %v8 = insertelement <9 x float> %v7, float %powi, i32 8
  store <9 x float> %v8, ptr addrspace(1) %out, align 4
  ret void
}

declare float @__amdil_exp_ieee(float)

!0 = !{float 2.5}
