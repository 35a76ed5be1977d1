"""Prints a kernel that has all the images and samplers allowed, and uses the last of each."""

KINDS = [("read", 128, "image1d_t", "read_only"), ("write", 8, "image1d_t", "write_only"),
         ("sampler", 16, "sampler_t", "none")]
ARGUMENTS = [(f"i32 %{name}{i}", f'!"{type}"', f'!"{access}"')
             for name, count, type, access in KINDS for i in range(count)]
parameters, types, accesses = (", ".join(column) for column in zip(*ARGUMENTS))
WIDTH = "i32 @_Z15get_image_width14ocl_image1d_ro"
READ = "<4 x float> @_Z11read_imagef14ocl_image1d_ro11ocl_sampleri"
WRITE = "void @_Z12write_imagef14ocl_image1d_woiDv4_f"

print(f"""
define amdgpu_kernel void @highest({parameters})
    !kernel_arg_type !{{{types}}} !kernel_arg_access_qual !{{{accesses}}} {{
  %width = call {WIDTH}(i32 %read127)
  %texel = call {READ}(i32 %read127, i32 %sampler15, i32 %width)
  call {WRITE}(i32 %write7, i32 0, <4 x float> %texel)
  ret void
}}
declare {WIDTH}(i32)
declare {READ}(i32, i32, i32)
declare {WRITE}(i32, i32, <4 x float>)""")
