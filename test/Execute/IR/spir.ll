; 32-bit SPIR: its conventions, address spaces, integer samplers, byval structs and metadata.
; RUN: llc -march=amdil -mcpu=cypress %s -o - | FileCheck %s
; RUN: llc -march=amdil -mcpu=cypress -filetype=obj %s -o %t.o
; RUN: amdil-run %t.o -k spir out:int:4 char:2 int:10,20,30 image:2x1:rgba:signed_int32:1..8 local:4 | FileCheck %s --check-prefix=RESULT

; CHECK: reqd_work_group_size(1,1,1) work_group_size_hint(8,4,2) vec_type_hint(ushort8)
; CHECK: vec_type_hint(float)
; CHECK: vec_type_hint(long)
; RESULT: arg0: 31 300 5 0

target datalayout = "e-p:32:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024"
target triple = "spir-unknown-unknown"

%triple = type { [3 x i32] }
@table = addrspace(2) constant [3 x i32] [i32 100, i32 200, i32 300]
@sampler = addrspace(2) constant i32 18

define spir_func void @increment(ptr %counter) {
  %old = load i32, ptr %counter
  %new = add i32 %old, 1
  store i32 %new, ptr %counter
  ret void
}

define spir_kernel void @spir(ptr addrspace(1) %out, i8 %index, ptr byval(%triple) %values, ptr addrspace(1) %image, ptr addrspace(3) %shared) {
  %member = getelementptr i32, ptr %values, i8 %index
  call spir_func void @increment(ptr %member)
  %first = load i32, ptr %member
  %entry = getelementptr i32, ptr addrspace(2) @table, i8 %index
  %second = load i32, ptr addrspace(2) %entry
  %flags = load i32, ptr addrspace(2) @sampler
  %texel = call spir_func <4 x i32> @_Z11read_imagei11ocl_image2d11ocl_samplerDv2_i(ptr addrspace(1) %image, i32 %flags, <2 x i32> <i32 9, i32 0>)
  %is_null = icmp eq ptr addrspace(3) %shared, null
  %fourth = zext i1 %is_null to i32
  %shifted = shufflevector <4 x i32> %texel, <4 x i32> poison, <4 x i32> zeroinitializer
  %v0 = insertelement <4 x i32> %shifted, i32 %first, i32 0
  %v1 = insertelement <4 x i32> %v0, i32 %second, i32 1
  %v3 = insertelement <4 x i32> %v1, i32 %fourth, i32 3
  store <4 x i32> %v3, ptr addrspace(1) %out
  ret void
}

define void @listed() {
  ret void
}

define amdgpu_kernel void @attached() !vec_type_hint !{i64 poison, i32 1} {
  ret void
}

declare spir_func <4 x i32> @_Z11read_imagei11ocl_image2d11ocl_samplerDv2_i(ptr addrspace(1), i32, <2 x i32>)

!opencl.kernels = !{!0, !1}
!0 = !{ptr @spir, !2, !3, !4, !5, !6}
!1 = !{ptr @listed, !{!"vec_type_hint", float poison, i32 0}}
!2 = !{!"kernel_arg_access_qual", !"none", !"none", !"none", !"read_only", !"none"}
!3 = !{!"kernel_arg_type", !"int4*", !"char", !"triple", !"image2d_t", !"int*"}
!4 = !{!"reqd_work_group_size", i32 1, i32 1, i32 1}
!5 = !{!"work_group_size_hint", i32 8, i32 4, i32 2}
!6 = !{!"vec_type_hint", <8 x i16> poison, i32 0}
