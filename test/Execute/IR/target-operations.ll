; What docs/ir.md promises and a host cannot compute.
; RUN: llc -march=amdil -filetype=obj %s -o %t.o
; RUN: amdil-run %t.o -k grid -g 4 --offset 7 out:int:4 | FileCheck %s -check-prefix=GRID
; RUN: amdil-run %t.o -k generic out:int:2 int:1 | FileCheck %s -check-prefix=GENERIC
; RUN: amdil-run %t.o -k masked out:int:1 in:int:0..15 int:7 | FileCheck %s -check-prefix=MASKED
; RUN: amdil-run %t.o -k reals out:int:5 float:0.5 long:4294967297 | FileCheck %s -check-prefix=REALS
; RUN: amdil-run %t.o -k samplers out:int:1 sampler:clamp sampler:none | FileCheck %s -check-prefix=SAMPLERS
; RUN: amdil-run --shader %t.o -k narrow --gpr 0=int:21,0,0,0 --constants 1=char:0..31,-1*32 \
; RUN:   | FileCheck %s -check-prefix=NARROW

; The number of dimensions, then the offsets.
; GRID: arg0: 1 7 0 0{{$}}
define amdgpu_kernel void @grid(ptr addrspace(1) %out) {
  %id = call i32 @llvm.r600.read.tidig.x()
  %words = call ptr addrspace(7) @llvm.r600.implicitarg.ptr()
  %from = getelementptr i32, ptr addrspace(7) %words, i32 %id
  %word = load i32, ptr addrspace(7) %from
  %to = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %word, ptr addrspace(1) %to
  ret void
}

@shared = internal addrspace(3) global [2 x i32] poison

; GENERIC: arg0: 0 42{{$}}
define amdgpu_kernel void @generic(ptr addrspace(1) %out, i32 %index) {
  %local = addrspacecast ptr addrspace(3) @shared to ptr
  %cell = getelementptr i32, ptr %local, i32 %index
  store i32 42, ptr %cell
  %value = load volatile i32, ptr addrspace(3) getelementptr (i32, ptr addrspace(3) @shared, i32 1)
  %global = addrspacecast ptr addrspace(1) %out to ptr
  %to = getelementptr i32, ptr %global, i32 %index
  store i32 %value, ptr %to
  ret void
}

; MASKED: arg0: 4{{$}}
define amdgpu_kernel void @masked(ptr addrspace(1) %out, ptr addrspace(1) %in, i32 %index) {
  %at = getelementptr i32, ptr addrspace(1) %in, i32 %index
  %aligned = call ptr addrspace(1) @llvm.ptrmask(ptr addrspace(1) %at, i32 -16)
  %value = load i32, ptr addrspace(1) %aligned
  store i32 %value, ptr addrspace(1) %out
  ret void
}

; In thousandths: sin, cos, exp10 and the reciprocal root of 0.5, and 0.5 times 2^(2^32 + 1).
; REALS: arg0: 479 877 3162 1414 2147483647{{$}}
define amdgpu_kernel void @reals(ptr addrspace(1) %out, float %x, i64 %exponent) {
  %pair = call {float, float} @llvm.sincos(float %x)
  %r0 = extractvalue {float, float} %pair, 0
  %r1 = extractvalue {float, float} %pair, 1
  %r2 = call float @llvm.exp10(float %x)
  %r3 = call float @llvm.r600.recipsqrt.clamped(float %x)
  %r4 = call float @llvm.ldexp(float %x, i64 %exponent)
  %v0 = insertelement <5 x float> poison, float %r0, i32 0
  %v1 = insertelement <5 x float> %v0, float %r1, i32 1
  %v2 = insertelement <5 x float> %v1, float %r2, i32 2
  %v3 = insertelement <5 x float> %v2, float %r3, i32 3
  %v4 = insertelement <5 x float> %v3, float %r4, i32 4
  %scaled = fmul <5 x float> %v4, splat (float 1000.0)
  %whole = call <5 x i32> @llvm.fptosi.sat(<5 x float> %scaled)
  store <5 x i32> %whole, ptr addrspace(1) %out, align 4
  ret void
}

; SAMPLERS: arg0: 1{{$}}
define amdgpu_kernel void @samplers(ptr addrspace(1) %out, i32 %first, i32 %second)
    !kernel_arg_type !{!"int*", !"sampler_t", !"sampler_t"} {
  %number = call i32 @llvm.OpenCL.sampler.get.resource.id(i32 %second)
  store i32 %number, ptr addrspace(1) %out
  ret void
}

; NARROW: item 0 pixel 0: 21 -1 _ _{{$}}
define amdgpu_ps void @narrow(<4 x i32> inreg %input) {
  %index = extractelement <4 x i32> %input, i32 0
  %at = getelementptr i8, ptr addrspace(9) null, i32 %index
  %byte = load i8, ptr addrspace(9) %at
  %twice = getelementptr i16, ptr addrspace(9) null, i32 %index
  %short = load i16, ptr addrspace(9) %twice
  %x = uitofp i8 %byte to float
  %y = sitofp i16 %short to float
  %v0 = insertelement <4 x float> poison, float %x, i32 0
  %v1 = insertelement <4 x float> %v0, float %y, i32 1
  call void @llvm.r600.store.swizzle(<4 x float> %v1, i32 0, i32 0)
  ret void
}

declare i32 @llvm.OpenCL.sampler.get.resource.id(i32)
