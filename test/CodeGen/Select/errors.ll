; What the target cannot compile gets an error that names the function and the construct, exit
; status 1 and no output file.
; RUN: rm -f %t.s
; RUN: not llc -march=amdil -mcpu=cedar %s -o %t.s 2>&1 | FileCheck %s
; RUN: not test -e %t.s

@zeroed = addrspace(3) global i32 0
@large = addrspace(3) global [32769 x i8] poison
@elsewhere = external addrspace(4) constant i32
@counter = addrspace(1) global i32 0
@misplaced = addrspace(1) constant i32 1
@format = addrspace(4) constant [3 x i8] c"%d\00"

; CHECK: error: {{.*}}initialised_local{{.*}}the local variable 'zeroed' has an initializer
define amdgpu_kernel void @initialised_local() {
  store i32 1, ptr addrspace(3) @zeroed
  ret void
}

; CHECK: error: {{.*}}large_local{{.*}}needs 32772 bytes of local memory; cedar has 32768
define amdgpu_kernel void @large_local() {
  store i8 1, ptr addrspace(3) @large
  ret void
}

; CHECK: error: {{.*}}large_group{{.*}}reqd_work_group_size(16,17,1): a work-group has 1 to 256 work-items
define amdgpu_kernel void @large_group() !reqd_work_group_size !{i32 16, i32 17, i32 1} {
  ret void
}

; CHECK: error: {{.*}}read_write{{.*}}argument 0: a read_write image2d_t is not supported
define amdgpu_kernel void @read_write(ptr addrspace(1) %image) !kernel_arg_access_qual !{!"read_write"} !kernel_arg_type !{!"image2d_t"} {
  ret void
}

; CHECK: error: {{.*}}depth_image{{.*}}argument 0: a read_only image2d_depth_t is not supported
define amdgpu_kernel void @depth_image(ptr addrspace(1) %image) !kernel_arg_access_qual !{!"read_only"} !kernel_arg_type !{!"image2d_depth_t"} {
  ret void
}

; CHECK: error: {{.*}}scalable{{.*}}the type <vscale x 4 x i32> has no fixed size
define amdgpu_kernel void @scalable(<vscale x 4 x i32> %v) {
  ret void
}

; CHECK: error: {{.*}}vast{{.*}}is larger than the address space
define amdgpu_kernel void @vast() {
  getelementptr [4294967296 x i8], ptr null, i32 1
  ret void
}

; CHECK: error: {{.*}}returns{{.*}}a kernel or shader cannot return a value
define amdgpu_ps float @returns() {
  ret float 0.0
}

; CHECK: error: {{.*}}narrow_input{{.*}}a shader's input must be 1 to 4 values of 32 bits, not i8
define amdgpu_vs void @narrow_input(i8 %x) {
  add i8 %x, 1
  ret void
}

; CHECK: error: {{.*}}shader_id{{.*}}a graphics stage has no work-item ids
define amdgpu_ps void @shader_id() {
  call i32 @llvm.r600.read.tidig.x()
  ret void
}

; CHECK: error: {{.*}}doubles{{.*}}cedar has no double-precision arithmetic
define amdgpu_kernel void @doubles(double %x) {
  fadd double %x, %x
  ret void
}

; CHECK: error: {{.*}}no_fma{{.*}}cedar has no FMA instruction
define amdgpu_kernel void @no_fma(float %x) {
  call float @__amdil_fma(float %x, float %x, float %x)
  ret void
}

; CHECK: error: {{.*}}double_sine{{.*}}'llvm.sin.f64' needs the built-in library
define amdgpu_kernel void @double_sine(double %x) {
  call double @llvm.sin(double %x)
  ret void
}

; CHECK: error: {{.*}}quadruple{{.*}}the type fp128 is not supported
define amdgpu_kernel void @quadruple(fp128 %x) {
  fneg fp128 %x
  ret void
}

; CHECK: error: {{.*}}undefined_function{{.*}}the function 'missing' is not defined
define amdgpu_kernel void @undefined_function() {
  call void @missing()
  ret void
}

; CHECK: error: {{.*}}impure_instruction{{.*}}the function '__amdil_killgt' is not defined
define amdgpu_kernel void @impure_instruction() {
  call float @__amdil_killgt(float 0.0, float 1.0)
  ret void
}

; CHECK: error: {{.*}}intrinsic{{.*}}the intrinsic 'llvm.readcyclecounter' is not supported
define amdgpu_kernel void @intrinsic() {
  call i64 @llvm.readcyclecounter()
  ret void
}

; CHECK: error: {{.*}}wrong_type{{.*}}'_Z12get_local_idj' is called with the wrong type: i32 ()
define amdgpu_kernel void @wrong_type() {
  call i32 @_Z12get_local_idj()
  ret void
}

; CHECK: error: {{.*}}variable_operand{{.*}}operand 2 of 'llvm.r600.store.swizzle' must be a constant from 0 to 8191
define amdgpu_vs void @variable_operand(i32 %x) {
  call void @llvm.r600.store.swizzle(<4 x float> zeroinitializer, i32 %x, i32 0)
  ret void
}

; CHECK: error: {{.*}}indirect_call{{.*}}a call through a pointer is not supported
define amdgpu_kernel void @indirect_call(ptr %f) {
  call void %f()
  ret void
}

; CHECK: error: {{.*}}assembly{{.*}}inline assembly is not supported
define amdgpu_kernel void @assembly() {
  call void asm "NOP", ""()
  ret void
}

; CHECK: error: {{.*}}function_address{{.*}}the address of a function or block is not supported
define amdgpu_kernel void @function_address(ptr addrspace(1) %out) {
  store ptr @missing, ptr addrspace(1) %out
  ret void
}

; CHECK: error: {{.*}}variadic{{.*}}va_arg is not supported
define amdgpu_kernel void @variadic(ptr %list) {
  va_arg ptr %list, i32
  ret void
}

; CHECK: error: {{.*}}undefined_variable{{.*}}the variable 'elsewhere' is not defined
define amdgpu_kernel void @undefined_variable() {
  load i32, ptr addrspace(4) @elsewhere
  ret void
}

; CHECK: error: {{.*}}global_variable{{.*}}the program-scope variable 'counter' is neither constant nor local
define amdgpu_kernel void @global_variable() {
  load i32, ptr addrspace(1) @counter
  ret void
}

; CHECK: error: {{.*}}variable_alloca{{.*}}an alloca of variable size is not supported
define amdgpu_kernel void @variable_alloca(i32 %n) {
  %p = alloca i32, i32 %n, addrspace(5)
  store volatile i32 0, ptr addrspace(5) %p
  ret void
}

; CHECK: error: {{.*}}alloca_in_loop{{.*}}an alloca in a loop must not reach a phi or memory
define amdgpu_kernel void @alloca_in_loop(i1 %again) {
  br label %loop
loop:
  %previous = phi ptr addrspace(5) [ null, %0 ], [ %slot, %loop ]
  %slot = alloca i32, addrspace(5)
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

; CHECK: error: {{.*}}local_alloca{{.*}}an alloca must be in private memory
define amdgpu_kernel void @local_alloca() {
  %p = alloca i32, addrspace(3)
  store volatile i32 0, ptr addrspace(3) %p
  ret void
}

; CHECK: error: {{.*}}large_alloca{{.*}}private variables take more than 16777216 bytes
define amdgpu_kernel void @large_alloca() {
  %p = alloca i32, i32 4194305, addrspace(5)
  store volatile i32 0, ptr addrspace(5) %p
  ret void
}

; CHECK: error: {{.*}}generic_atomic{{.*}}an atomic operation on private memory must name address space 5
define amdgpu_kernel void @generic_atomic() {
  %p = alloca i32
  atomicrmw add ptr %p, i32 1 monotonic
  ret void
}

; CHECK: error: {{.*}}strange_space{{.*}}address space 99 is not supported
define amdgpu_kernel void @strange_space() {
  load i32, ptr addrspace(99) null
  ret void
}

; CHECK: error: {{.*}}constant_store{{.*}}constant memory cannot be written
define amdgpu_kernel void @constant_store(ptr addrspace(4) %p) {
  store i32 0, ptr addrspace(4) %p
  ret void
}

; CHECK: error: {{.*}}disguised_store{{.*}}constant memory cannot be written
define amdgpu_kernel void @disguised_store() {
  store i32 0, ptr addrspace(1) @misplaced
  ret void
}

; CHECK: error: {{.*}}lost_constant{{.*}}a constant outside the constant address space has its address taken
define amdgpu_kernel void @lost_constant(ptr addrspace(1) %out) {
  store ptr addrspace(1) @misplaced, ptr addrspace(1) %out
  ret void
}

; CHECK: error: {{.*}}lost_pointer{{.*}}cannot tell which memory a pointer in address space 0 points into
define amdgpu_kernel void @lost_pointer(ptr %p) {
  %q = load ptr, ptr %p
  store i32 0, ptr %q
  ret void
}

; CHECK: error: {{.*}}long_atomic{{.*}}the hardware has no atomic operations on i64
define amdgpu_kernel void @long_atomic(ptr addrspace(1) %p) {
  atomicrmw add ptr addrspace(1) %p, i64 1 monotonic
  ret void
}

; CHECK: error: {{.*}}long_atomic_load{{.*}}an atomic access must be aligned and of at most 32 bits
define amdgpu_kernel void @long_atomic_load(ptr addrspace(1) %p) {
  load atomic i64, ptr addrspace(1) %p monotonic, align 8
  ret void
}

; CHECK: error: {{.*}}variable_format{{.*}}the format of printf must be a constant string
define amdgpu_kernel void @variable_format() {
  call i32 (ptr addrspace(4), ...) @printf(ptr addrspace(4) null)
  ret void
}

; CHECK: error: {{.*}}long_print{{.*}}printf cannot print a value of type i128
define amdgpu_kernel void @long_print() {
  call i32 (ptr addrspace(4), ...) @printf(ptr addrspace(4) @format, i128 1)
  ret void
}

; CHECK: error: {{.*}}plain_pointer{{.*}}an image is not a kernel argument whose metadata gives it that type and access
define amdgpu_kernel void @plain_pointer(ptr addrspace(1) %image) {
  call <4 x float> @_Z11read_imagef14ocl_image2d_ro11ocl_samplerDv2_f(ptr addrspace(1) %image, i32 18, <2 x float> zeroinitializer)
  ret void
}

; CHECK: error: {{.*}}read_of_written{{.*}}an image is not a kernel argument whose metadata
define amdgpu_kernel void @read_of_written(ptr addrspace(1) %image) !kernel_arg_access_qual !{!"write_only"} !kernel_arg_type !{!"image2d_t"} {
  call <4 x float> @_Z11read_imagef14ocl_image2d_ro11ocl_samplerDv2_f(ptr addrspace(1) %image, i32 18, <2 x float> zeroinitializer)
  ret void
}

; CHECK: error: {{.*}}plain_integer{{.*}}a sampler is neither a constant nor a kernel argument of type sampler_t
define amdgpu_kernel void @plain_integer(ptr addrspace(1) %image, i32 %flags) !kernel_arg_access_qual !{!"read_only"} !kernel_arg_type !{!"image2d_t"} {
  call <4 x float> @_Z11read_imagef14ocl_image2d_ro11ocl_samplerDv2_f(ptr addrspace(1) %image, i32 %flags, <2 x float> zeroinitializer)
  ret void
}

; CHECK: error: {{.*}}strange_flags{{.*}}0x40 is not a sampler's flags
define amdgpu_kernel void @strange_flags(ptr addrspace(1) %image) !kernel_arg_access_qual !{!"read_only"} !kernel_arg_type !{!"image2d_t"} {
  call <4 x float> @_Z11read_imagef14ocl_image2d_ro11ocl_samplerDv2_f(ptr addrspace(1) %image, i32 64, <2 x float> zeroinitializer)
  ret void
}

; CHECK: error: {{.*}}multisample{{.*}}the image type of '_Z11read_imagef19ocl_image2d_msaa_roDv2_i' is not supported
define amdgpu_kernel void @multisample() {
  call <4 x float> @_Z11read_imagef19ocl_image2d_msaa_roDv2_i(ptr addrspace(1) null, <2 x i32> zeroinitializer)
  ret void
}

declare void @missing()
declare i32 @_Z12get_local_idj()
declare i32 @printf(ptr addrspace(4), ...)
declare float @__amdil_fma(float, float, float)
declare float @__amdil_killgt(float, float)
declare <4 x float> @_Z11read_imagef14ocl_image2d_ro11ocl_samplerDv2_f(ptr addrspace(1), i32, <2 x float>)
declare <4 x float> @_Z11read_imagef19ocl_image2d_msaa_roDv2_i(ptr addrspace(1), <2 x i32>)
