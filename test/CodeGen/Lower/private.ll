; Where private arrays live.
; RUN: llc -march=amdil -mcpu=cypress -stop-after=amdil-combine %s -o - | FileCheck %s

; CHECK-LABEL: name: in_values{{$}}
; CHECK-NOT: ARRAY_
; CHECK: CNDE_INT
; CHECK-NOT: ARRAY_
define amdgpu_kernel void @in_values(ptr addrspace(1) %out, i32 %a, i32 %b, i32 %value) {
entry:
  %array = alloca [8 x i32], addrspace(5)
  %to = getelementptr inbounds i32, ptr addrspace(5) %array, i32 %a
  store i32 %value, ptr addrspace(5) %to
  %from = getelementptr inbounds i32, ptr addrspace(5) %array, i32 %b
  %r = load i32, ptr addrspace(5) %from
  store i32 %r, ptr addrspace(1) %out
  ret void
}

; CHECK-LABEL: name: in_registers{{$}}
; CHECK: ARRAY_WRITE
; CHECK-NOT: CNDE_INT
; CHECK: ARRAY_READ
define amdgpu_kernel void @in_registers(ptr addrspace(1) %out, i32 %a, i32 %b, i32 %value) {
entry:
  %array = alloca [9 x i32], addrspace(5)
  %to = getelementptr inbounds i32, ptr addrspace(5) %array, i32 %a
  store i32 %value, ptr addrspace(5) %to
  %from = getelementptr inbounds i32, ptr addrspace(5) %array, i32 %b
  %r = load i32, ptr addrspace(5) %from
  store i32 %r, ptr addrspace(1) %out
  ret void
}

; CHECK-LABEL: name: one_index_for_a_row{{$}}
; CHECK: ARRAY_WRITE [[INDEX:[^,]+]],
; CHECK-COUNT-3: ARRAY_WRITE [[INDEX]],
; CHECK-COUNT-4: ARRAY_READ
define amdgpu_kernel void @one_index_for_a_row(ptr addrspace(1) %out, i32 %a, i32 %b, <4 x i32> %value) {
entry:
  %array = alloca [10 x <4 x i32>], addrspace(5)
  %to = getelementptr inbounds <4 x i32>, ptr addrspace(5) %array, i32 %a
  store <4 x i32> %value, ptr addrspace(5) %to
  %from = getelementptr inbounds <4 x i32>, ptr addrspace(5) %array, i32 %b
  %r = load <4 x i32>, ptr addrspace(5) %from
  store <4 x i32> %r, ptr addrspace(1) %out
  ret void
}

; CHECK-LABEL: name: largest_in_registers{{$}}
; CHECK-NOT: SCRATCH
; CHECK: ARRAY_READ
define amdgpu_kernel void @largest_in_registers(ptr addrspace(1) %out, i32 %a, i32 %b, i32 %value) {
entry:
  %array = alloca [160 x i32], addrspace(5)
  %to = getelementptr inbounds i32, ptr addrspace(5) %array, i32 %a
  store i32 %value, ptr addrspace(5) %to
  %from = getelementptr inbounds i32, ptr addrspace(5) %array, i32 %b
  %r = load i32, ptr addrspace(5) %from
  store i32 %r, ptr addrspace(1) %out
  ret void
}

; CHECK-LABEL: name: in_scratch{{$}}
; CHECK: scratch_bytes: 2576
; CHECK: SCRATCH_WRITE
; CHECK: WAIT_ACK
; CHECK: SCRATCH_READ
define amdgpu_kernel void @in_scratch(ptr addrspace(1) %out, i32 %a, i32 %b, i32 %value) {
entry:
  %array = alloca [161 x i32], addrspace(5)
  %to = getelementptr inbounds i32, ptr addrspace(5) %array, i32 %a
  store i32 %value, ptr addrspace(5) %to
  %from = getelementptr inbounds i32, ptr addrspace(5) %array, i32 %b
  %r = load i32, ptr addrspace(5) %from
  store i32 %r, ptr addrspace(1) %out
  ret void
}
