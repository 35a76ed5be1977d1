; A 3D image that is only read at whole depths gives the same texels when bound as a 2D array, also
; beyond its ends. One that is read at other depths is marked so.
; RUN: llc -march=amdil -mcpu=cypress %s -o %t.s && FileCheck %s < %t.s
; RUN: amdil-run %t.s -k whole -g 6 out:float:6 image3d:1x1x3:r:float:10,20,30 sampler:clamp-to-edge | FileCheck %s --check-prefix=TEXELS
; RUN: sed 's/image:3d/image:2d_array/' %t.s > %t.array.s
; RUN: amdil-run %t.array.s -k whole -g 6 out:float:6 image2d_array:1x1x3:r:float:10,20,30 sampler:clamp-to-edge | FileCheck %s --check-prefix=TEXELS
; Under another addressing mode the depth is left alone.
; RUN: amdil-run %t.s -k whole -g 6 out:float:6 image3d:1x1x3:r:float:10,20,30 sampler:clamp | FileCheck %s --check-prefix=BORDER

; CHECK: .arg {{.*}}whole_depths{{.*}}flags:0x8
; CHECK: .arg {{.*}}any_depths{{.*}}flags:0x10
; TEXELS: arg0: 20 20 20 40 60 60
; BORDER: arg0: 10 10 20 40 60 30

define amdgpu_kernel void @whole(ptr addrspace(1) %out, ptr addrspace(4) %whole_depths, i32 %sampler) !kernel_arg_type !0 {
  %id = call i32 @llvm.r600.read.tidig.x()
  %z = sub i32 %id, 2
  %at = insertelement <4 x i32> zeroinitializer, i32 %z, i32 2
  %at_float = sitofp <4 x i32> %at to <4 x float>
  %a = call <4 x float> @_Z11read_imagef14ocl_image3d_ro11ocl_samplerDv4_i(ptr addrspace(4) %whole_depths, i32 18, <4 x i32> %at)
  %b = call <4 x float> @_Z11read_imagef14ocl_image3d_ro11ocl_samplerDv4_f(ptr addrspace(4) %whole_depths, i32 %sampler, <4 x float> %at_float)
  %sum = fadd <4 x float> %a, %b
  %red = extractelement <4 x float> %sum, i32 0
  %slot = getelementptr float, ptr addrspace(1) %out, i32 %id
  store float %red, ptr addrspace(1) %slot
  ret void
}

define amdgpu_kernel void @fractional(ptr addrspace(1) %out, ptr addrspace(4) %any_depths, i32 %sampler) !kernel_arg_type !0 {
  %texel = call <4 x float> @_Z11read_imagef14ocl_image3d_ro11ocl_samplerDv4_f(ptr addrspace(4) %any_depths, i32 %sampler, <4 x float> splat (float 0.75))
  store <4 x float> %texel, ptr addrspace(1) %out
  ret void
}

declare <4 x float> @_Z11read_imagef14ocl_image3d_ro11ocl_samplerDv4_i(ptr addrspace(4), i32, <4 x i32>)
declare <4 x float> @_Z11read_imagef14ocl_image3d_ro11ocl_samplerDv4_f(ptr addrspace(4), i32, <4 x float>)

!0 = !{!"float*", !"image3d_t", !"sampler_t"}
