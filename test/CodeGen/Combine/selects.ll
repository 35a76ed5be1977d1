; Comparisons in selects and branches.
; RUN: llc -march=amdil -mcpu=cypress -stop-after=amdil-combine %s -o - | FileCheck %s

; CHECK-LABEL: name: if_negative{{$}}
; CHECK-NOT: SETG
; CHECK: CNDGE_INT
define amdgpu_kernel void @if_negative(ptr addrspace(1) %out, i32 %a, i32 %b, i32 %c) {
  %t = icmp slt i32 %a, 0
  %r = select i1 %t, i32 %b, i32 %c
  store i32 %r, ptr addrspace(1) %out
  ret void
}

; CHECK-LABEL: name: if_above_two{{$}}
; CHECK: SETGT_INT
; CHECK: CNDE_INT
define amdgpu_kernel void @if_above_two(ptr addrspace(1) %out, i32 %a, i32 %b, i32 %c) {
  %t = icmp sgt i32 %a, 2
  %r = select i1 %t, i32 %b, i32 %c
  store i32 %r, ptr addrspace(1) %out
  ret void
}

; CHECK-LABEL: name: if_positive_float{{$}}
; CHECK-NOT: SETG
; CHECK: CNDGT 
define amdgpu_kernel void @if_positive_float(ptr addrspace(1) %out, float %a, float %b, float %c) {
  %t = fcmp ogt float %a, 0.0
  %r = select i1 %t, float %b, float %c
  store float %r, ptr addrspace(1) %out
  ret void
}

; CHECK-LABEL: name: larger_product{{$}}
; CHECK: MAX_DX10
; CHECK-NOT: CND
define amdgpu_kernel void @larger_product(ptr addrspace(1) %out, float %a, float %b, float %c) {
  %p = fmul float %a, %b
  %t = fcmp ogt float %p, 2.0
  %r = select i1 %t, float %p, float 2.0
  store float %r, ptr addrspace(1) %out
  ret void
}

; The argument may be a denormal, which a select keeps.
; CHECK-LABEL: name: larger_argument{{$}}
; CHECK-NOT: MAX_DX10
; CHECK: CNDE_INT
define amdgpu_kernel void @larger_argument(ptr addrspace(1) %out, float %a, float %b, float %c) {
  %t = fcmp olt float %a, 2.0
  %r = select i1 %t, float %a, float 2.0
  store float %r, ptr addrspace(1) %out
  ret void
}

; CHECK-LABEL: name: one_or_zero{{$}}
; CHECK: SETGT_FLOAT
; CHECK-NOT: AND_INT
define amdgpu_kernel void @one_or_zero(ptr addrspace(1) %out, float %a, float %b, float %c) {
  %t = fcmp ogt float %a, %b
  %r = uitofp i1 %t to float
  store float %r, ptr addrspace(1) %out
  ret void
}

; The main result passes one select, not two.
; CHECK-LABEL: name: special_cases{{$}}
; CHECK: [[MAIN:%[0-9]+]]:gpr = MULHI_UINT
; CHECK: [[RESULT:%[0-9]+]]:gpr = CNDE_INT {{.*}}[[MAIN]],
; CHECK: RAT [[RESULT]],
define amdgpu_kernel void @special_cases(ptr addrspace(1) %out, i32 %a, i32 %b, i32 %c) {
  %x = mul i32 %a, %b
  %y = mul i32 %x, %x
  %wide = zext i32 %y to i64
  %square = mul i64 %wide, %wide
  %high = lshr i64 %square, 32
  %main = trunc i64 %high to i32
  %first = icmp eq i32 %a, 7
  %inner = select i1 %first, i32 1, i32 %main
  %second = icmp eq i32 %b, 9
  %r = select i1 %second, i32 2, i32 %inner
  store i32 %r, ptr addrspace(1) %out
  ret void
}

; CHECK-LABEL: name: early_condition{{$}}
; CHECK: [[BOUND:%[0-9]+]]:gpr = CND{{.*}}2147483647
; CHECK: BRANCH {{.*}}, [[BOUND]],
define amdgpu_kernel void @early_condition(ptr addrspace(1) %out, i32 %a, i32 %b, i32 %c) {
  %x = mul i32 %a, %b
  %late = mul i32 %x, %x
  %above = icmp sgt i32 %late, %c
  %early = icmp ult i32 %a, %b
  %t = and i1 %above, %early
  br i1 %t, label %then, label %done
then:
  store i32 1, ptr addrspace(1) %out
  br label %done
done:
  ret void
}

; CHECK-LABEL: name: both_in_range{{$}}
; CHECK-DAG: SETGE_INT
; CHECK-DAG: SETGT_INT
; CHECK-NOT: AND_INT
; CHECK: BRANCH {{.*}} /* comparison: GT_UINT */
define amdgpu_kernel void @both_in_range(ptr addrspace(1) %out, i32 %a, i32 %b, i32 %c) {
  %x = icmp slt i32 %a, %b
  %y = icmp slt i32 %b, %c
  %t = and i1 %x, %y
  br i1 %t, label %then, label %done
then:
  store i32 1, ptr addrspace(1) %out
  br label %done
done:
  ret void
}

; CHECK-LABEL: name: always_in_range{{$}}
; CHECK-NOT: BRANCH
; CHECK: RAT
; CHECK-NOT: JUMP
; CHECK: RETURN
define amdgpu_kernel void @always_in_range(ptr addrspace(1) %out) {
  %id = call i32 @llvm.r600.read.tidig.x()
  %t = icmp ult i32 %id, 256
  br i1 %t, label %then, label %done
then:
  store i32 1, ptr addrspace(1) %out
  br label %done
done:
  ret void
}

; CHECK-LABEL: name: tests_differ{{$}}
; CHECK-NOT: XOR_INT
; CHECK: BRANCH %{{[0-9]+}}, %{{[0-9]+}},
define amdgpu_kernel void @tests_differ(ptr addrspace(1) %out, i32 %a, i32 %b, i32 %c) {
  %x = icmp slt i32 %a, %b
  %y = icmp slt i32 %b, %c
  %t = xor i1 %x, %y
  br i1 %t, label %then, label %done
then:
  store i32 1, ptr addrspace(1) %out
  br label %done
done:
  ret void
}

; CHECK-LABEL: name: in_range{{$}}
; CHECK:     MAX_INT
; CHECK-NOT: SETG{{.}}_INT
; CHECK:     SETGT_UINT
define amdgpu_kernel void @in_range(ptr addrspace(1) %out, i32 %a, i32 %n) {
  %x = mul i32 %a, %a
  %low = icmp sge i32 %x, 0
  %high = icmp slt i32 %x, %n
  %t = and i1 %low, %high
  %r = sext i1 %t to i32
  store i32 %r, ptr addrspace(1) %out
  ret void
}

; CHECK-LABEL: name: in_range_from_five{{$}}
; CHECK-NOT: MAX_INT
; CHECK:     AND_INT
define amdgpu_kernel void @in_range_from_five(ptr addrspace(1) %out, i32 %a, i32 %n) {
  %x = mul i32 %a, %a
  %low = icmp sge i32 %x, 5
  %high = icmp slt i32 %x, %n
  %t = and i1 %low, %high
  %r = sext i1 %t to i32
  store i32 %r, ptr addrspace(1) %out
  ret void
}

; CHECK-LABEL: name: lesser_product{{$}}
; CHECK-NOT: SETG
; CHECK:     = MIN %
define amdgpu_kernel void @lesser_product(ptr addrspace(1) %out, float %a, float %b) {
  %x = fmul float %a, %a
  %y = fmul float %a, %b
  %t = fcmp olt float %x, %y
  %r = select i1 %t, float %x, float %y
  store float %r, ptr addrspace(1) %out
  ret void
}

; MAX would take the other of two zeros.
; CHECK-LABEL: name: greater_product{{$}}
; CHECK: SETGT_DX10
; CHECK: CNDE_INT
define amdgpu_kernel void @greater_product(ptr addrspace(1) %out, float %a, float %b) {
  %x = fmul float %a, %a
  %y = fmul float %a, %b
  %t = fcmp ogt float %x, %y
  %r = select i1 %t, float %x, float %y
  store float %r, ptr addrspace(1) %out
  ret void
}
