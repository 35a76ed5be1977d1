; The graphics intrinsics export what upstream's code does, in every family and stage.
; Only a vertex shader exports these. Other stages take pixels or stream output.
; DEFINE: %{to_pixels} = s/60, i32 1)/1, i32 0)/; s/0, i32 2)$/0, i32 0)/
; DEFINE: %{to_streams} = s/swizzle\(.*\), i32 \(.\))/stream.output\1, i32 \2, i32 15)/
; DEFINE: %{cpu} =
; DEFINE: %{stage} =
; DEFINE: %{outputs} =
; DEFINE: %{inputs} = --shader -g 4 --gpr 0=float:0.125..2/0.125 --gpr 1=float:-7..8 \
; DEFINE:   --constants 1=float:0..63 --texture 20=2x2:rgba:float:1..16 --sampler 3=normalized,repeat
; DEFINE: %{compare} = sed 's/STAGE/%{stage}/; %{outputs}' %s > %t.ll && \
; DEFINE:   llc -march=amdil -mcpu=%{cpu} -filetype=obj %t.ll -o %t.o && \
; DEFINE:   %upstream-llc -march=r600 -mcpu=%{cpu} -filetype=obj %t.ll -o %t.upstream.o && \
; DEFINE:   amdil-run %{inputs} %t.o > %t.ours && \
; DEFINE:   amdil-run %{inputs} --upstream %t.upstream.o > %t.theirs && \
; DEFINE:   diff %t.ours %t.theirs && FileCheck %s < %t.ours

; REDEFINE: %{cpu} = r600
; REDEFINE: %{stage} = amdgpu_ps
; REDEFINE: %{outputs} = %{to_pixels}
; RUN: %{compare}
; REDEFINE: %{cpu} = rv770
; REDEFINE: %{stage} = amdgpu_vs
; REDEFINE: %{outputs} =
; RUN: %{compare}
; REDEFINE: %{cpu} = redwood
; REDEFINE: %{stage} = amdgpu_gs
; REDEFINE: %{outputs} = %{to_streams}
; RUN: %{compare}
; REDEFINE: %{cpu} = cypress
; REDEFINE: %{stage} = amdgpu_cs
; RUN: %{compare}
; REDEFINE: %{cpu} = cayman
; REDEFINE: %{stage} = amdgpu_ps
; REDEFINE: %{outputs} = %{to_pixels}
; RUN: %{compare}

; CHECK: -6.25

define STAGE void @main(<4 x float> inreg %position, <4 x float> inreg %normal) {
  %texel = call <4 x float> @llvm.r600.tex(<4 x float> %position, i32 0, i32 0, i32 0, i32 20, i32 3, i32 1, i32 1, i32 1, i32 1)
  %tint = load <4 x float>, ptr addrspace(9) getelementptr (<4 x float>, ptr addrspace(9) null, i32 2)
  %colour = fmul <4 x float> %texel, %tint
  %light = call float @llvm.r600.dot4(<4 x float> %position, <4 x float> %normal)
  %lit = insertelement <4 x float> %colour, float %light, i32 3
  %face = call <4 x float> @llvm.r600.cube(<4 x float> %normal)
  call void @llvm.r600.store.swizzle(<4 x float> %face, i32 60, i32 1)
  call void @llvm.r600.store.swizzle(<4 x float> %lit, i32 0, i32 2)
  ret void
}
