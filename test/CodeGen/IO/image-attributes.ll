; An image's hidden attributes follow it in constant buffer 0, and fold into their users. All three
; spellings of the queries reach them: clang's, libclc's and Clover's.
; RUN: llc -march=amdil -mcpu=juniper %s -o - | FileCheck %s
; RUN: llc -march=amdil -mcpu=cayman %s -o - | FileCheck %s

; The first image is at dword 9, so its width is dword 10.
; CHECK-LABEL: {{^}}clang_width:
; CHECK: MEM_RAT_CACHELESS STORE_{{RAW|DWORD}} [[VALUE:T[0-9]+\.X]]
; CHECK: MOV{{[ *]*}}[[VALUE]], KC0[2].Z
define amdgpu_kernel void @clang_width(ptr addrspace(4) %image, ptr addrspace(1) %out) !kernel_arg_type !0 {
  %width = call i32 @_Z15get_image_width14ocl_image3d_ro(ptr addrspace(4) %image)
  store i32 %width, ptr addrspace(1) %out
  ret void
}

; CHECK-LABEL: {{^}}libclc_volume:
; CHECK-NOT: MOV
; CHECK: MUL_UINT24 {{.*}}KC0[2].W, KC0[3].X
define amdgpu_kernel void @libclc_volume(ptr addrspace(4) %image, ptr addrspace(1) %out) !kernel_arg_type !0 {
  %size = call [3 x i32] @llvm.OpenCL.image.get.size.3d(ptr addrspace(4) %image)
  %height = extractvalue [3 x i32] %size, 1
  %depth = extractvalue [3 x i32] %size, 2
  %area = mul i32 %height, %depth
  store i32 %area, ptr addrspace(1) %out
  ret void
}

; CHECK-LABEL: {{^}}clover_format:
; CHECK-NOT: MOV
; CHECK: SUB_INT {{.*}}KC0[3].Y, KC0[3].Z
define amdgpu_kernel void @clover_format(ptr addrspace(4) %image, ptr addrspace(1) %out) !kernel_arg_type !0 {
  %type = call i32 @llvm.opencl.image.get.channel_data_type(ptr addrspace(4) %image)
  %order = call i32 @llvm.opencl.image.get.channel_order(ptr addrspace(4) %image)
  %difference = sub i32 %type, %order
  store i32 %difference, ptr addrspace(1) %out
  ret void
}

; Six dwords for the first image and one for each sampler put the array at dword 17. Its layers
; are counted in its height.
; CHECK-LABEL: {{^}}later_arguments:
; CHECK: ADD_INT {{.*}}KC0[4].W, literal
; CHECK: {{[[:space:]]}}11(
define amdgpu_kernel void @later_arguments(ptr addrspace(4) %first, i32 %sampler0, i32 %sampler1, ptr addrspace(4) %array, ptr addrspace(1) %out)
    !kernel_arg_type !{!"image3d_t", !"sampler_t", !"sampler_t", !"image1d_array_t", !"int*"} {
  %layers = call i32 @_Z20get_image_array_size20ocl_image1d_array_ro(ptr addrspace(4) %array)
  %image_id = call i32 @llvm.OpenCL.image.get.resource.id.2d(ptr addrspace(4) %array)
  %sampler_id = call i32 @llvm.OpenCL.sampler.get.resource.id(i32 %sampler1)
  %tens = mul i32 %image_id, 10
  %ids = add i32 %tens, %sampler_id
  %sum = add i32 %layers, %ids
  store i32 %sum, ptr addrspace(1) %out
  ret void
}

declare i32 @_Z15get_image_width14ocl_image3d_ro(ptr addrspace(4))
declare i32 @_Z20get_image_array_size20ocl_image1d_array_ro(ptr addrspace(4))
declare [3 x i32] @llvm.OpenCL.image.get.size.3d(ptr addrspace(4))
declare i32 @llvm.OpenCL.image.get.resource.id.2d(ptr addrspace(4))
declare i32 @llvm.OpenCL.sampler.get.resource.id(i32)
declare i32 @llvm.opencl.image.get.channel_data_type(ptr addrspace(4))
declare i32 @llvm.opencl.image.get.channel_order(ptr addrspace(4))

!0 = !{!"image3d_t", !"int*"}
