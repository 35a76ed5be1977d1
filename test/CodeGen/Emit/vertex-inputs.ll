; Only the driver's fetch shader loads a vertex's attributes, so a vertex shader calls it first. The
; call takes a stack entry, and cannot end the program.
; RUN: llc -march=amdil -mcpu=r600 %s -o - | FileCheck %s
; RUN: llc -march=amdil -mcpu=cypress %s -o - | FileCheck %s
; RUN: llc -march=amdil -mcpu=cayman %s -o - | FileCheck %s

; CHECK-LABEL: .kernel copy
; CHECK:       .config {{0x2886[08]}}, 0x102
; CHECK-NOT:   {{ALU|EXPORT}}
; CHECK:       CALL_FS
; CHECK-NEXT:  EXPORT
define amdgpu_vs void @copy(<4 x float> inreg %id, <4 x float> inreg %position) {
  call void @llvm.r600.store.swizzle(<4 x float> %position, i32 60, i32 1)
  ret void
}

; CHECK-LABEL: .kernel halve
; CHECK:       CALL_FS
; CHECK:       LOOP_START_DX10
define amdgpu_vs void @halve(<4 x float> inreg %id, <4 x float> inreg %position) {
entry:
  br label %loop
loop:
  %before = phi <4 x float> [ %position, %entry ], [ %after, %loop ]
  %after = fmul <4 x float> %before, splat (float 0.5)
  %x = extractelement <4 x float> %after, i32 0
  %again = fcmp ogt float %x, 1.0
  br i1 %again, label %loop, label %done
done:
  call void @llvm.r600.store.swizzle(<4 x float> %after, i32 60, i32 1)
  ret void
}

; CHECK-LABEL: .kernel empty
; CHECK:       CALL_FS{{ *$}}
; CHECK-NEXT:  {{CF_END|NOP}}
define amdgpu_vs void @empty() {
  ret void
}

; CHECK-LABEL: .kernel pixel
; CHECK-NOT:   CALL_FS
define amdgpu_ps void @pixel(<4 x float> inreg %colour) {
  call void @llvm.r600.store.swizzle(<4 x float> %colour, i32 0, i32 0)
  ret void
}
