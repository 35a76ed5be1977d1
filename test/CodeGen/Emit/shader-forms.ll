; What AMD's manuals ask of shaders, and of the early chips that run only those.
; RUN: llc -march=amdil -mcpu=rv770 %s -o - | FileCheck %s --check-prefixes=CHECK,LATE
; RUN: llc -march=amdil -mcpu=r600 %s -o - | FileCheck %s --check-prefixes=CHECK,EARLY

; Every wavefront reaches EXPORT_DONE.
; CHECK-LABEL: export_in_branch:
; CHECK:       EXPORT T{{.*}}.XYZW
; CHECK-NEXT:  POP
; CHECK-NEXT:  EXPORT_DONE T{{[0-9]+}}.____
define amdgpu_ps void @export_in_branch(<4 x float> inreg %v) {
  %x = extractelement <4 x float> %v, i32 0
  %lit = fcmp ogt float %x, 0.0
  br i1 %lit, label %export, label %end
export:
  call void @llvm.r600.store.swizzle(<4 x float> %v, i32 0, i32 0)
  br label %end
end:
  ret void
}

; CHECK-LABEL: stream_of_two:
; CHECK:       MEM_STREAM0 T{{[0-9]+}}.XY {{.*}}ELEM_SIZE:1
define amdgpu_vs void @stream_of_two(<4 x float> inreg %id, <4 x float> inreg %v) {
  call void @llvm.r600.store.stream.output(<4 x float> %v, i32 4, i32 0, i32 3)
  ret void
}

; Before RV670, a shift's amount is kept below 32.
; CHECK-LABEL: rotate:
; EARLY-COUNT-2: AND_INT
; LATE-NOT:      AND_INT
; CHECK:         .end
define amdgpu_ps void @rotate(<4 x i32> inreg %v) {
  %x = extractelement <4 x i32> %v, i32 0
  %n = extractelement <4 x i32> %v, i32 1
  %r = call i32 @llvm.fshr.i32(i32 %x, i32 %x, i32 %n)
  %out = insertelement <4 x i32> poison, i32 %r, i32 0
  %floats = bitcast <4 x i32> %out to <4 x float>
  call void @llvm.r600.store.swizzle(<4 x float> %floats, i32 0, i32 0)
  ret void
}
