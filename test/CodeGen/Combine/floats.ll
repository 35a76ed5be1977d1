; Float arithmetic and modifiers. An instruction ends in its modifiers, flags, slot and swizzle.
; RUN: llc -march=amdil -mcpu=cypress -stop-after=amdil-combine %s -o - | FileCheck %s

; CHECK-LABEL: name: multiply_add{{$}}
; CHECK-NOT: MUL_IEEE
; CHECK: MULADD_IEEE
define amdgpu_kernel void @multiply_add(ptr addrspace(1) %out, float %a, float %b, float %c) {
  %p = fmul float %a, %b
  %r = fsub float %c, %p
  store float %r, ptr addrspace(1) %out
  ret void
}

; Three-source instructions cannot take an absolute value.
; CHECK-LABEL: name: absolute_addend{{$}}
; CHECK: MUL_IEEE
; CHECK: = ADD 
define amdgpu_kernel void @absolute_addend(ptr addrspace(1) %out, float %a, float %b, float %c) {
  %p = fmul float %a, %b
  %m = call float @llvm.fabs.f32(float %c)
  %r = fadd float %p, %m
  store float %r, ptr addrspace(1) %out
  ret void
}

; CHECK-LABEL: name: negated_source{{$}}
; CHECK-NOT: MOV
; CHECK: FLOOR {{.*}} /* modifiers: -src0 */, 0 /* flags */
define amdgpu_kernel void @negated_source(ptr addrspace(1) %out, float %a, float %b, float %c) {
  %n = fneg float %a
  %r = call float @llvm.floor.f32(float %n)
  store float %r, ptr addrspace(1) %out
  ret void
}

; CHECK-LABEL: name: halved{{$}}
; CHECK: = ADD {{.*}}, 0 /* modifiers */, 3 /* flags: HALF */
; CHECK-NOT: MUL_IEEE
define amdgpu_kernel void @halved(ptr addrspace(1) %out, float %a, float %b, float %c) {
  %s = fadd float %a, %b
  %r = fmul nsz float %s, 0.5
  store float %r, ptr addrspace(1) %out
  ret void
}

; The output modifier may lose the sign of a zero.
; CHECK-LABEL: name: halved_exactly{{$}}
; CHECK: MUL_IEEE
define amdgpu_kernel void @halved_exactly(ptr addrspace(1) %out, float %a, float %b, float %c) {
  %s = fadd float %a, %b
  %r = fmul float %s, 0.5
  store float %r, ptr addrspace(1) %out
  ret void
}

; CHECK-LABEL: name: tripled{{$}}
; CHECK: MUL_IEEE
define amdgpu_kernel void @tripled(ptr addrspace(1) %out, float %a, float %b, float %c) {
  %s = fadd float %a, %b
  %r = fmul float %s, 3.0
  store float %r, ptr addrspace(1) %out
  ret void
}

; CHECK-LABEL: name: clamped{{$}}
; CHECK: = ADD {{.*}}, 0 /* modifiers */, 4 /* flags: CLAMP */
; CHECK-NOT: _DX10
define amdgpu_kernel void @clamped(ptr addrspace(1) %out, float %a, float %b, float %c) {
  %s = fadd float %a, %b
  %x = call float @llvm.maxnum.f32(float %s, float 0.0)
  %r = call float @llvm.minnum.f32(float %x, float 1.0)
  store float %r, ptr addrspace(1) %out
  ret void
}

; CHECK-LABEL: name: clamped_nan_to_one{{$}}
; CHECK: MIN_DX10
; CHECK: MAX_DX10
define amdgpu_kernel void @clamped_nan_to_one(ptr addrspace(1) %out, float %a, float %b, float %c) {
  %x = call float @llvm.minnum.f32(float %a, float 1.0)
  %r = call float @llvm.maxnum.f32(float %x, float 0.0)
  store float %r, ptr addrspace(1) %out
  ret void
}

; It turns -0 into +0.
; CHECK-LABEL: name: plus_zero{{$}}
; CHECK: = ADD 
define amdgpu_kernel void @plus_zero(ptr addrspace(1) %out, float %a, float %b, float %c) {
  %r = fadd float %a, 0.0
  store float %r, ptr addrspace(1) %out
  ret void
}

; CHECK-LABEL: name: strict_sum{{$}}
; CHECK: [[X:%[0-9]+]]:gpr = ADD target-index
; CHECK: [[Y:%[0-9]+]]:gpr = ADD [[X]], target-index
; CHECK: = ADD [[Y]], target-index
define amdgpu_kernel void @strict_sum(ptr addrspace(1) %out, float %a, float %b, float %c, float %d) {
  %x = fadd float %a, %b
  %y = fadd float %x, %c
  %r = fadd float %y, %d
  store float %r, ptr addrspace(1) %out
  ret void
}

; CHECK-LABEL: name: relaxed_sum{{$}}
; CHECK: [[X:%[0-9]+]]:gpr = ADD target-index
; CHECK: [[Y:%[0-9]+]]:gpr = ADD target-index
; CHECK: = ADD [[X]], [[Y]],
define amdgpu_kernel void @relaxed_sum(ptr addrspace(1) %out, float %a, float %b, float %c, float %d) {
  %x = fadd fast float %a, %b
  %y = fadd fast float %x, %c
  %r = fadd fast float %y, %d
  store float %r, ptr addrspace(1) %out
  ret void
}

; A second chain starts once the first is long.
; CHECK-LABEL: name: relaxed_products{{$}}
; CHECK: MULADD_IEEE
; CHECK: = ADD 
define amdgpu_kernel void @relaxed_products(ptr addrspace(1) %out, float %a, float %b, float %c) {
  %s0 = fmul fast float %a, %b
  %s1 = call fast float @llvm.fmuladd.f32(float %c, float 3.5, float %s0)
  %s2 = call fast float @llvm.fmuladd.f32(float %c, float 4.5, float %s1)
  %s3 = call fast float @llvm.fmuladd.f32(float %c, float 5.5, float %s2)
  %s4 = call fast float @llvm.fmuladd.f32(float %c, float 6.5, float %s3)
  %s5 = call fast float @llvm.fmuladd.f32(float %c, float 7.5, float %s4)
  %r = call fast float @llvm.fmuladd.f32(float %c, float 8.5, float %s5)
  store float %r, ptr addrspace(1) %out
  ret void
}

; CHECK-LABEL: name: strict_products{{$}}
; CHECK: MULADD_IEEE
; CHECK-NOT: = ADD 
define amdgpu_kernel void @strict_products(ptr addrspace(1) %out, float %a, float %b, float %c) {
  %s0 = fmul float %a, %b
  %s1 = call float @llvm.fmuladd.f32(float %c, float 3.5, float %s0)
  %s2 = call float @llvm.fmuladd.f32(float %c, float 4.5, float %s1)
  %s3 = call float @llvm.fmuladd.f32(float %c, float 5.5, float %s2)
  %s4 = call float @llvm.fmuladd.f32(float %c, float 6.5, float %s3)
  %s5 = call float @llvm.fmuladd.f32(float %c, float 7.5, float %s4)
  %r = call float @llvm.fmuladd.f32(float %c, float 8.5, float %s5)
  store float %r, ptr addrspace(1) %out
  ret void
}

; CHECK-LABEL: name: second_byte{{$}}
; CHECK-NOT: BFE
; CHECK: UBYTE1_FLT
define amdgpu_kernel void @second_byte(ptr addrspace(1) %out, i32 %a, i32 %b, i32 %c) {
  %s = lshr i32 %a, 8
  %x = and i32 %s, 255
  %r = uitofp i32 %x to float
  store float %r, ptr addrspace(1) %out
  ret void
}

; CHECK-LABEL: name: nine_bits{{$}}
; CHECK: INT_TO_FLT
define amdgpu_kernel void @nine_bits(ptr addrspace(1) %out, i32 %a, i32 %b, i32 %c) {
  %x = and i32 %a, 511
  %r = uitofp i32 %x to float
  store float %r, ptr addrspace(1) %out
  ret void
}
