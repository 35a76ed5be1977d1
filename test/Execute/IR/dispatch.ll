; Images, samplers and constant pointers that differ between the lanes of a wavefront.
; RUN: llc -march=amdil -mcpu=cypress -filetype=obj %s -o %t.o
; DEFINE: %{arguments} = -g 6 out:float:6 image1d:4:r:float:1..4 image1d:4:r:float:11..14 image1d:4:r:float:21..24
; RUN: amdil-run %t.o -k chosen %{arguments} sampler:normalized,repeat | FileCheck %s --check-prefix=REPEAT
; RUN: amdil-run %t.o -k chosen %{arguments} sampler:clamp-to-edge,linear | FileCheck %s --check-prefix=LINEAR
; RUN: amdil-run %t.o -k stored %{arguments} sampler:normalized,repeat | FileCheck %s --check-prefix=STORED
; RUN: amdil-run %t.o -k written -g 4 image1d:2:r:float:0,0 image1d:2:r:float:0,0 | FileCheck %s --check-prefix=WRITTEN
; RUN: amdil-run %t.o -k constants -g 8 out:int:8 in:int:1,2 int:3,4 | FileCheck %s --check-prefix=CONSTANTS

; Lane i reads image i % 3 at 1.75, through the argument if i is odd and else at the nearest texel.
; REPEAT: arg0: 2 14 22 4 12 24
; LINEAR: arg0: 2 12.25 22 2.25 12 22.25
define amdgpu_kernel void @chosen(ptr addrspace(1) %out, ptr addrspace(4) %a, ptr addrspace(4) %b, ptr addrspace(4) %c, i32 %given) !kernel_arg_type !0 {
entry:
  %id = call i32 @llvm.r600.read.tidig.x()
  %which = urem i32 %id, 3
  switch i32 %which, label %read [i32 1, label %second  i32 2, label %third]
second:
  br label %read
third:
  br label %read
read:
  %image = phi ptr addrspace(4) [%a, %entry], [%b, %second], [%c, %third]
  %is_odd = trunc i32 %id to i1
  %sampler = select i1 %is_odd, i32 %given, i32 18
  call void @sample(ptr addrspace(1) %out, ptr addrspace(4) %image, i32 %sampler)
  ret void
}

; An image that comes out of memory may be any.
; STORED: arg0: 24 14 4 24 14 4
define amdgpu_kernel void @stored(ptr addrspace(1) %out, ptr addrspace(4) %a, ptr addrspace(4) %b, ptr addrspace(4) %c, i32 %sampler) !kernel_arg_type !0 {
  %images = alloca [3 x ptr addrspace(4)], addrspace(5)
  %second = getelementptr i32, ptr addrspace(5) %images, i32 1
  %third = getelementptr i32, ptr addrspace(5) %images, i32 2
  store ptr addrspace(4) %c, ptr addrspace(5) %images
  store ptr addrspace(4) %b, ptr addrspace(5) %second
  store ptr addrspace(4) %a, ptr addrspace(5) %third
  %id = call i32 @llvm.r600.read.tidig.x()
  %which = urem i32 %id, 3
  %slot = getelementptr i32, ptr addrspace(5) %images, i32 %which
  %image = load ptr addrspace(4), ptr addrspace(5) %slot
  call void @sample(ptr addrspace(1) %out, ptr addrspace(4) %image, i32 %sampler)
  ret void
}

define void @sample(ptr addrspace(1) %out, ptr addrspace(4) %image, i32 %sampler) {
  %texel = call <4 x float> @_Z11read_imagef14ocl_image1d_ro11ocl_samplerf(ptr addrspace(4) %image, i32 %sampler, float 1.75)
  %red = extractelement <4 x float> %texel, i32 0
  %id = call i32 @llvm.r600.read.tidig.x()
  %slot = getelementptr float, ptr addrspace(1) %out, i32 %id
  store float %red, ptr addrspace(1) %slot
  ret void
}

; WRITTEN: arg0: 0 2
; WRITTEN: arg1: 1 3
define amdgpu_kernel void @written(ptr addrspace(4) %even, ptr addrspace(4) %odd)
    !kernel_arg_type !{!"image1d_t", !"image1d_t"} !kernel_arg_access_qual !{!"write_only", !"write_only"} {
  %id = call i32 @llvm.r600.read.tidig.x()
  %is_odd = trunc i32 %id to i1
  %image = select i1 %is_odd, ptr addrspace(4) %odd, ptr addrspace(4) %even
  %x = lshr i32 %id, 1
  %red = uitofp i32 %id to float
  %colour = insertelement <4 x float> zeroinitializer, float %red, i32 0
  call void @_Z12write_imagef14ocl_image1d_woiDv4_f(ptr addrspace(4) %image, i32 %x, <4 x float> %colour)
  ret void
}

; A constant pointer may be into the pool, a struct argument, or a table that another one names.
; CONSTANTS: arg0: 1 2 3 4 5 6 7 8
@numbers = addrspace(4) constant [4 x i32] [i32 7, i32 8, i32 5, i32 6]
@index = addrspace(4) constant [2 x ptr addrspace(4)] [ptr addrspace(4) getelementptr (i32, ptr addrspace(4) @numbers, i32 2), ptr addrspace(4) @numbers]
define amdgpu_kernel void @constants(ptr addrspace(1) %out, ptr addrspace(4) %buffer, ptr addrspace(4) byref([2 x i32]) %struct) {
  %id = call i32 @llvm.r600.read.tidig.x()
  %pair = lshr i32 %id, 1
  %is_second = trunc i32 %pair to i1
  %row = zext i1 %is_second to i32
  %entry = getelementptr i32, ptr addrspace(4) @index, i32 %row
  %table = load ptr addrspace(4), ptr addrspace(4) %entry
  %argument = select i1 %is_second, ptr addrspace(4) %struct, ptr addrspace(4) %buffer
  %is_early = icmp ult i32 %id, 4
  %base = select i1 %is_early, ptr addrspace(4) %argument, ptr addrspace(4) %table
  %column = and i32 %id, 1
  %from = getelementptr i32, ptr addrspace(4) %base, i32 %column
  %number = load i32, ptr addrspace(4) %from
  %to = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %number, ptr addrspace(1) %to
  ret void
}

declare <4 x float> @_Z11read_imagef14ocl_image1d_ro11ocl_samplerf(ptr addrspace(4), i32, float)
declare void @_Z12write_imagef14ocl_image1d_woiDv4_f(ptr addrspace(4), i32, <4 x float>)

!0 = !{!"float*", !"image1d_t", !"image1d_t", !"image1d_t", !"sampler_t"}
