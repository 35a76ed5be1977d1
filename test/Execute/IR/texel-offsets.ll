; LD ignores its offset fields, so the offsets of txf go into the coordinates.
; RUN: for chip in rv770 cypress cayman; do \
; RUN:   llc -march=amdil -mcpu=$chip -filetype=obj %s -o %t.o && \
; RUN:   amdil-run --shader -g 1 --gpr 0=int:0,1,0,0 --texture 20=2x2:rgba:float:1..16 %t.o \
; RUN:     | FileCheck %s || exit 1; \
; RUN: done

; Texel (0, 1) moved by (1, -1) is texel (1, 0).
; CHECK: 5 6 7 8
define amdgpu_ps void @main(<4 x i32> inreg %place) {
  %bits = call <4 x i32> @llvm.r600.txf(<4 x i32> %place, i32 2, i32 -2, i32 0, i32 20, i32 0, i32 0, i32 0, i32 0, i32 0)
  %texel = bitcast <4 x i32> %bits to <4 x float>
  call void @llvm.r600.store.swizzle(<4 x float> %texel, i32 0, i32 0)
  ret void
}
