; Formats and strings go in the description, also when the optimiser has merged calls.
; RUN: llc -march=amdil -mcpu=cypress -filetype=obj %s -o %t.o
; RUN: amdil-run %t.o -g 2 -l 1 -j 1 | FileCheck %s --match-full-lines

; CHECK: even: 0 1,-2 0.5 -5000000000 always
; CHECK: odd: 1 1,-2 0.5 -5000000000 always

@format = private addrspace(4) constant [28 x i8] c"%s: %d %v2hhd %.1f %ld %s\0A\00\00"
@even = private addrspace(4) constant [5 x i8] c"even\00"
@odd = private addrspace(4) constant [4 x i8] c"odd\00"
@always = private addrspace(4) constant [7 x i8] c"always\00"

define amdgpu_kernel void @print() {
  %id = call i32 @llvm.r600.read.tgid.x()
  %is_odd = trunc i32 %id to i1
  %name = select i1 %is_odd, ptr addrspace(4) @odd, ptr addrspace(4) @even
  call i32 (ptr addrspace(4), ...) @printf(ptr addrspace(4) @format, ptr addrspace(4) %name, i32 %id, <2 x i8> <i8 1, i8 -2>, double 0.5, i64 -5000000000, ptr addrspace(4) @always)
  ret void
}

declare i32 @printf(ptr addrspace(4), ...)
