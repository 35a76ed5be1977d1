; Arguments in space 0 that are unused or are images leave a pointer there private.
; RUN: llc -march=amdil -filetype=obj %s -o %t.o
; RUN: amdil-run %t.o out:int:1 null image:3x2:r:float int:4 | grep -x 'arg0: 3'

define amdgpu_kernel void @k(ptr addrspace(1) %out, ptr %unused, ptr %image, i32 %offset)
    !kernel_arg_type !{!"int*", !"int*", !"image2d_t", !"int"}
    !kernel_arg_access_qual !{!"none", !"none", !"read_only", !"none"} {
  %array = alloca [2 x i32], addrspace(0)
  %start = ptrtoint ptr %array to i32
  %address = add i32 %start, %offset
  %element = inttoptr i32 %address to ptr
  %width = call i32 @_Z15get_image_width14ocl_image2d_ro(ptr %image)
  store volatile i32 %width, ptr %element
  %result = load volatile i32, ptr %element
  store i32 %result, ptr addrspace(1) %out
  ret void
}

declare i32 @_Z15get_image_width14ocl_image2d_ro(ptr)
