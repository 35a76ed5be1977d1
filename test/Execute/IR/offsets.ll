; Small constants that are added to integer coordinates go into the fetch, in half texels.
; RUN: llc -march=amdil -mcpu=cypress -stop-after=amdil-lower %s -o - | FileCheck %s
; RUN: llc -march=amdil -mcpu=cypress -filetype=obj %s -o %t.o
; RUN: amdil-run %t.o -g 3 out:float:12 image:10x2:r:float:0..19 | FileCheck %s --check-prefix=RESULT

; A TEX ends in its offsets: a signed byte for each axis.
; CHECK: TEX [[X:%[0-9]+]], [[Y:%[0-9]+]], {{.*}} /* offsets: x+7 y-1 */
; CHECK: TEX [[X]], [[Y]], {{.*}} /* offsets: x-8 y+1 */
; One that is too large stays a sum, and so does one that may wrap.
; CHECK: TEX {{.*}} /* offsets */
; CHECK: TEX {{.*}} /* offsets */
; RESULT: arg0: 7 10 8 1 8 10 19 12 19 10 19 13

define amdgpu_kernel void @stencil(ptr addrspace(1) %out, ptr addrspace(4) %image) !kernel_arg_type !{!"float4*", !"image2d_t"} {
  %x = call i32 @llvm.amdgcn.workitem.id.x()
  %group = call i32 @llvm.amdgcn.workgroup.id.x()
  %y = xor i32 %x, %group
  %right = add nsw i32 %x, 7
  %left = add nsw i32 %x, -8
  %up = add nsw i32 %y, -1
  %down = add nsw i32 %y, 1
  %far = add nsw i32 %x, 8
  %wrapping = add i32 %x, 1
  %a = call float @red(ptr addrspace(4) %image, i32 %right, i32 %up)
  %b = call float @red(ptr addrspace(4) %image, i32 %left, i32 %down)
  %c = call float @red(ptr addrspace(4) %image, i32 %far, i32 %y)
  %d = call float @red(ptr addrspace(4) %image, i32 %wrapping, i32 %y)
  %v0 = insertelement <4 x float> poison, float %a, i32 0
  %v1 = insertelement <4 x float> %v0, float %b, i32 1
  %v2 = insertelement <4 x float> %v1, float %c, i32 2
  %v3 = insertelement <4 x float> %v2, float %d, i32 3
  %slot = getelementptr <4 x float>, ptr addrspace(1) %out, i32 %x
  store <4 x float> %v3, ptr addrspace(1) %slot
  ret void
}

define float @red(ptr addrspace(4) %image, i32 %x, i32 %y) {
  %row = insertelement <2 x i32> poison, i32 %x, i32 0
  %at = insertelement <2 x i32> %row, i32 %y, i32 1
  %texel = call <4 x float> @_Z11read_imagef14ocl_image2d_ro11ocl_samplerDv2_i(ptr addrspace(4) %image, i32 18, <2 x i32> %at)
  %red = extractelement <4 x float> %texel, i32 0
  ret float %red
}

declare <4 x float> @_Z11read_imagef14ocl_image2d_ro11ocl_samplerDv2_i(ptr addrspace(4), i32, <2 x i32>)
