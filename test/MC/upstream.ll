; Upstream's objects are the outside check on our encodings. They go to text and back unchanged,
; with nothing raw and no hardware limit broken, and we spell their instructions as upstream does.
; RUN: rm -rf %t && split-file %s %t
; DEFINE: %{check} = %upstream-llc -march=r600 -mcpu=$chip $source -filetype=obj -o %t/up.o \
; DEFINE:   && test-isa-api disassemble %t/up.o > %t/$chip.s \
; DEFINE:   && not grep -E 'raw|unchecked' %t/$chip.s \
; DEFINE:   && test-isa-api assemble %t/$chip.s > %t/ours.o \
; DEFINE:   && llvm-readelf -x .text -x .AMDGPU.config %t/up.o > %t/up.hex \
; DEFINE:   && llvm-readelf -x .text -x .AMDGPU.config %t/ours.o | diff - %t/up.hex \
; DEFINE:   && %upstream-llc -march=r600 -mcpu=$chip $source -o - | FileCheck %s --check-prefix=$prefix \
; DEFINE:   && FileCheck %s --check-prefix=$prefix < %t/$chip.s
; RUN: source=%t/shader.ll prefix=SHADER; for chip in r600 rv770 cypress cayman; do %{check} || exit 1; done
; RUN: source=%t/kernel.ll prefix=KERNEL; for chip in cedar cayman; do %{check} || exit 1; done

; SHADER:     TEX 0 @6
; SHADER:     TEX_SAMPLE T1.XYZW, T0.XYZW RID:1 SID:2 CT:NNUN
; SHADER:     DOT4 * T{{.}}.W (MASKED), T1.W, T0.W
; SHADER:     KILLGT * T{{.\..}} (MASKED), 0.0, PV.X

; KERNEL:     LOOP_START_DX10 @
; KERNEL:     MEM_RAT MSKOR T
; KERNEL:     LOOP_BREAK @
; KERNEL:     END_LOOP @
; KERNEL:     VTX_READ_32 T{{.}}.X, T{{.}}.X, 0, #2
; KERNEL:     LDS_WRITE * T{{.\..}}, T
; KERNEL:     LDS_READ_RET * OQAP, T
; KERNEL:     MULADD_IEEE * T{{.\..}}, {{.*}}, literal.x, 0.5
; KERNEL-NEXT: 1080033280(3.500000e+00), 0(0.000000e+00)

;--- shader.ll
define amdgpu_ps void @shade(<4 x float> inreg %at) {
  %texel = call <4 x float> @llvm.r600.tex(<4 x float> %at, i32 0, i32 0, i32 0, i32 1, i32 2,
                                           i32 1, i32 1, i32 0, i32 1)
  %dot = call float @llvm.r600.dot4(<4 x float> %texel, <4 x float> %at)
  call void @llvm.r600.kill(float %dot)
  call void @llvm.r600.store.stream.output(<4 x float> %texel, i32 0, i32 1, i32 3)
  call void @llvm.r600.store.swizzle(<4 x float> %texel, i32 0, i32 0)
  ret void
}

;--- kernel.ll
@shared = addrspace(3) global [64 x i32] poison
@table = addrspace(4) constant [4 x i32] [i32 1, i32 5, i32 9, i32 77]

define amdgpu_kernel void @scale(ptr addrspace(1) %bytes, i32 %n) {
entry:
  %id = call i32 @llvm.r600.read.tidig.x()
  %mine = getelementptr i32, ptr addrspace(3) @shared, i32 %id
  store i32 %n, ptr addrspace(3) %mine
  call void @llvm.r600.group.barrier()
  %first = load i32, ptr addrspace(3) @shared
  %entry.at = getelementptr i32, ptr addrspace(4) @table, i32 %first
  %count = load i32, ptr addrspace(4) %entry.at
  br label %loop
loop:
  %i = phi i32 [0, %entry], [%next, %loop]
  %at = getelementptr i8, ptr addrspace(1) %bytes, i32 %i
  %byte = load i8, ptr addrspace(1) %at
  %value = uitofp i8 %byte to float
  %scaled = fmul float %value, 3.5
  %rounded = fadd float %scaled, 0.5
  %result = fptosi float %rounded to i8
  store i8 %result, ptr addrspace(1) %at
  %next = add i32 %i, 1
  %more = icmp slt i32 %next, %count
  br i1 %more, label %loop, label %done
done:
  ret void
}
