; A buffer image is fetched by its index, so there is nothing that could apply a sampler.
; RUN: not llc -march=amdil %s -o /dev/null 2>&1 | FileCheck %s

; CHECK: error: {{.*}}sampled{{.*}}an image1d_buffer_t cannot be read through a sampler
define amdgpu_kernel void @sampled(ptr addrspace(4) %image, i32 %at, ptr addrspace(1) %out)
    !kernel_arg_type !{!"image1d_buffer_t", !"int", !"float4*"} {
  %texel = call <4 x float> @_Z11read_imagef21ocl_image1d_buffer_ro11ocl_sampleri(ptr addrspace(4) %image, i32 18, i32 %at)
  store <4 x float> %texel, ptr addrspace(1) %out
  ret void
}

declare <4 x float> @_Z11read_imagef21ocl_image1d_buffer_ro11ocl_sampleri(ptr addrspace(4), i32, i32)
