; What the target tells `opt`.
; RUN: opt -mtriple=amdil -passes='print<uniformity>' -disable-output %s 2>&1 \
; RUN:   | FileCheck %s --check-prefix=DIVERGENCE
; RUN: opt -mtriple=amdil -passes='print<cost-model>' -disable-output %s 2>&1 \
; RUN:   | FileCheck %s --check-prefix=COST
; RUN: opt -mtriple=amdil -passes=gvn -S %s | FileCheck %s --check-prefix=ALIAS
; RUN: opt -mtriple=amdil -passes=loop-unroll -S %s | FileCheck %s --check-prefix=UNROLL

; DIVERGENCE-LABEL: function 'divergence'
; DIVERGENCE-NOT: DIVERGENT: {{.*}}%{{n|group}}{{( =|$)}}
; DIVERGENCE: DIVERGENT: %item =
; DIVERGENCE-NOT: DIVERGENT: %uniform
; DIVERGENCE: DIVERGENT: %varying =
define amdgpu_kernel void @divergence(i32 %n) {
  %group = call i32 @_Z12get_group_idj(i32 0)
  %item = call i32 @_Z12get_local_idj(i32 0)
  %uniform = add i32 %group, %n
  %varying = add i32 %item, %n
  ret void
}

; COST-LABEL: function 'costs'
; COST: cost of 4 {{.*}} fadd <4 x float>
; COST: cost of 0 {{.*}} extractelement
; COST: cost of 16 {{.*}} udiv
define amdgpu_kernel void @costs(<4 x float> %v, i32 %n) {
  %sum = fadd <4 x float> %v, %v
  %first = extractelement <4 x float> %sum, i32 0
  %quotient = udiv i32 100, %n
  ret void
}

; ALIAS-LABEL: @address_spaces(
; ALIAS: store i32 1, ptr addrspace(3) %local
; ALIAS-NOT: load
; ALIAS: store i32 1, ptr addrspace(1) %other
; ALIAS: load i32, ptr addrspace(1) %global
define amdgpu_kernel void @address_spaces(ptr addrspace(1) %global, ptr addrspace(1) %other,
                                          ptr addrspace(3) %local) {
  store i32 1, ptr addrspace(1) %global
  store i32 1, ptr addrspace(3) %local
  %known = load i32, ptr addrspace(1) %global
  store i32 %known, ptr addrspace(1) %other
  store i32 2, ptr addrspace(1) %other
  %unknown = load i32, ptr addrspace(1) %global
  store i32 %unknown, ptr addrspace(3) %local
  ret void
}

; UNROLL-LABEL: @known_trip_count(
; UNROLL: %value.7 = load
define amdgpu_kernel void @known_trip_count(ptr addrspace(1) %p) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %sum = phi float [ 0.0, %entry ], [ %total, %loop ]
  %address = getelementptr float, ptr addrspace(1) %p, i32 %i
  %value = load float, ptr addrspace(1) %address
  %total = fadd float %sum, %value
  %next = add i32 %i, 1
  %done = icmp eq i32 %next, 4096
  br i1 %done, label %exit, label %loop
exit:
  store float %total, ptr addrspace(1) %p
  ret void
}

; This one is left to amdil-unroll.
; UNROLL-LABEL: @unknown_trip_count(
; UNROLL: = load
; UNROLL-NOT: = load
define amdgpu_kernel void @unknown_trip_count(ptr addrspace(1) %p, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %sum = phi float [ 0.0, %entry ], [ %total, %loop ]
  %address = getelementptr float, ptr addrspace(1) %p, i32 %i
  %value = load float, ptr addrspace(1) %address
  %total = fadd float %sum, %value
  %next = add i32 %i, 1
  %done = icmp eq i32 %next, %n
  br i1 %done, label %exit, label %loop
exit:
  store float %total, ptr addrspace(1) %p
  ret void
}

declare i32 @_Z12get_group_idj(i32)
declare i32 @_Z12get_local_idj(i32)
