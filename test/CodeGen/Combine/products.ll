; Products and divisions, where Cayman has signed 24-bit products and Cypress does not.
; RUN: llc -march=amdil -mcpu=cypress -stop-after=amdil-combine %s -o - \
; RUN:   | FileCheck %s --check-prefixes=CHECK,EG
; RUN: llc -march=amdil -mcpu=cayman -stop-after=amdil-combine %s -o - \
; RUN:   | FileCheck %s --check-prefixes=CHECK,CM

; CHECK-LABEL: name: signed_factors{{$}}
; EG-COUNT-2: BFE_INT
; EG: MULLO_INT
; CM-NOT: BFE_INT
; CM: MUL_INT24
define amdgpu_kernel void @signed_factors(ptr addrspace(1) %out, i32 %a, i32 %b) {
  %a.up = shl i32 %a, 8
  %x = ashr i32 %a.up, 8
  %b.up = shl i32 %b, 8
  %y = ashr i32 %b.up, 8
  %r = mul i32 %x, %y
  store i32 %r, ptr addrspace(1) %out
  ret void
}

; The multiplier drops the top byte itself, but not a ninth bit.
; CHECK-LABEL: name: unsigned_factors{{$}}
; CHECK-NOT: 16777215
; CHECK: AND_INT {{.*}} 8388607
; CHECK-NOT: 16777215
; CHECK: MUL_UINT24
define amdgpu_kernel void @unsigned_factors(ptr addrspace(1) %out, i32 %a, i32 %b) {
  %x = and i32 %a, 16777215
  %y = and i32 %b, 8388607
  %r = mul i32 %x, %y
  store i32 %r, ptr addrspace(1) %out
  ret void
}

; CHECK-LABEL: name: scaled_extension{{$}}
; EG: BFE_INT
; EG: LSHL_INT
; CM-NOT: {{BFE|ASHR|LSHL}}
; CM: MULADD_INT24 {{.*}}, 4,
define amdgpu_kernel void @scaled_extension(ptr addrspace(1) %out, i32 %a, i32 %b) {
  %up = shl i32 %a, 8
  %x = ashr i32 %up, 6
  %r = add i32 %x, %b
  store i32 %r, ptr addrspace(1) %out
  ret void
}

; 25 bits are too many.
; CHECK-LABEL: name: scaled_long_extension{{$}}
; CHECK-NOT: INT24
define amdgpu_kernel void @scaled_long_extension(ptr addrspace(1) %out, i32 %a, i32 %b) {
  %up = shl i32 %a, 7
  %x = ashr i32 %up, 5
  %r = add i32 %x, %b
  store i32 %r, ptr addrspace(1) %out
  ret void
}

; CHECK-LABEL: name: negative_power{{$}}
; CHECK-NOT: MUL
; CHECK: LSHL_INT {{.*}}, 5,
; CHECK-NEXT: SUB_INT
; CHECK-NOT: {{MUL|ADD}}
define amdgpu_kernel void @negative_power(ptr addrspace(1) %out, i32 %a, i32 %b) {
  %x = shl i32 %a, 2
  %p = mul i32 %x, -8
  %r = add i32 %p, %b
  store i32 %r, ptr addrspace(1) %out
  ret void
}

; CHECK-LABEL: name: short_remainder{{$}}
; CHECK: MULHI_INT
; CHECK-NOT: MULLO
; CHECK: MULADD_UINT24
; CHECK-NEXT: BFE_INT {{.*}}, 0, 5,
define amdgpu_kernel void @short_remainder(ptr addrspace(1) %out, i32 %a) {
  %r = srem i32 %a, 11
  store i32 %r, ptr addrspace(1) %out
  ret void
}

; CHECK-LABEL: name: long_remainder{{$}}
; CHECK: MULLO_INT
; CHECK-NOT: BFE_INT
define amdgpu_kernel void @long_remainder(ptr addrspace(1) %out, i32 %a) {
  %r = srem i32 %a, 9000001
  store i32 %r, ptr addrspace(1) %out
  ret void
}

; A signed quotient needs one correction, and an unsigned one two.
; CHECK-LABEL: name: signed_quotient{{$}}
; CHECK-NOT: SETGE_UINT
; CHECK: CNDGE_INT
; CHECK-NOT: SETGE_UINT
define amdgpu_kernel void @signed_quotient(ptr addrspace(1) %out, i32 %a, i32 %b) {
  %r = sdiv i32 %a, %b
  store i32 %r, ptr addrspace(1) %out
  ret void
}

; CHECK-LABEL: name: unsigned_quotient{{$}}
; CHECK-COUNT-2: SETGE_UINT
define amdgpu_kernel void @unsigned_quotient(ptr addrspace(1) %out, i32 %a, i32 %b) {
  %x = lshr i32 %a, 1
  %r = udiv i32 %x, %b
  store i32 %r, ptr addrspace(1) %out
  ret void
}

; The select takes the scaled divisor, so the reciprocal waits for no product.
; CHECK-LABEL: name: float_quotient{{$}}
; CHECK-COUNT-2: CNDE_INT {{%[0-9]+}}, {{[^,]+}}, {{%[0-9]+}},
; CHECK: RECIP_IEEE
; CHECK-NOT: MULLO
define amdgpu_kernel void @float_quotient(ptr addrspace(1) %out, float %a, float %b) {
  %r = fdiv float %a, %b, !fpmath !{float 2.5}
  store float %r, ptr addrspace(1) %out
  ret void
}

; CHECK-LABEL: name: two_scales{{$}}
; CHECK: CNDE_INT
; CHECK-NEXT: MUL_IEEE
; CHECK-NOT: CNDE_INT
define amdgpu_kernel void @two_scales(ptr addrspace(1) %out, float %a, float %b) {
  %t = fcmp ogt float %a, %b
  %k = select i1 %t, float 3.0, float 5.0
  %r = fmul float %a, %k
  store float %r, ptr addrspace(1) %out
  ret void
}

; CHECK-LABEL: name: exact_root{{$}}
; CHECK-NOT: MULLO
; CHECK-COUNT-2: FMA
; CHECK-NOT: MULLO
define amdgpu_kernel void @exact_root(ptr addrspace(1) %out, float %a) {
  %r = call float @llvm.sqrt.f32(float %a)
  store float %r, ptr addrspace(1) %out
  ret void
}

; The row above shares the product. Eleven rows down would need one for the distance.
; CHECK-LABEL: name: neighbouring_rows{{$}}
; CHECK-COUNT-2: MULLO_INT
; CHECK-NOT:     MULLO_INT
; CHECK:         RETURN
define amdgpu_kernel void @neighbouring_rows(ptr addrspace(1) %out, i32 %a, i32 %width) {
  %y = xor i32 %a, 77
  %above = add i32 %y, -1
  %below = add i32 %y, 11
  %p = mul i32 %above, %width
  %q = mul i32 %y, %width
  %r = mul i32 %below, %width
  %pq = xor i32 %p, %q
  %all = xor i32 %pq, %r
  store i32 %all, ptr addrspace(1) %out
  ret void
}

; The late addend is added last.
; CHECK-LABEL: name: late_addend{{$}}
; CHECK-DAG: [[LATE:%[0-9]+]]:gpr = MULLO_INT
; CHECK-DAG: MULADD_UINT24
; CHECK:     ADD_INT {{.*}}[[LATE]],
define amdgpu_kernel void @late_addend(ptr addrspace(1) %out, i32 %a, i32 %b, i32 %c) {
  %x = and i32 %a, 255
  %once = xor i32 %b, 77
  %late = mul i32 %once, %b
  %product = mul i32 %x, 1000
  %sum = add i32 %product, %late
  %r = add i32 %sum, %c
  store i32 %r, ptr addrspace(1) %out
  ret void
}
