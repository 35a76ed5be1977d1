; The texture intrinsics that upstream declares but cannot compile, so their results are given here.

; RUN: for cpu in r600 rv770 cypress cayman; do \
; RUN:   llc -march=amdil -mcpu=$cpu -filetype=obj %s -o %t.o && \
; RUN:   amdil-run --shader %t.o --gpr 1=float:0.25,0.75,0,0,0.75,0.25,5,2,1,2,3,4,0*4 \
; RUN:     --gpr 2=int:1,0*15 --texture 2=2x2:rgba:float:0..15 --sampler 1=clamp-to-edge \
; RUN:   | FileCheck %s || exit 1; done

; CHECK: item 0 pixel 0: 8 9 10 11
; CHECK-NEXT: item 0 pixel 1: 8 9 10 11
; CHECK-NEXT: item 0 pixel 2: 1 1 1 1
; CHECK-NEXT: item 0 pixel 3: 1 1 1 1
; CHECK-NEXT: item 0 pixel 4: 0.5 -0.5 5 2
; CHECK-NEXT: item 0 pixel 5: 0.75 1.25 3 4
; CHECK-NEXT: item 0 pixel 6: 4 5 6 7
; CHECK-NEXT: item 0 pixel 7: 2 2 1 1
; CHECK-NEXT: item 1 pixel 0: 4 5 6 7
; CHECK: item 1 pixel 2: 0 0 0 0
define amdgpu_ps void @sample(<4 x float> inreg %zero, <4 x float> inreg %a, <4 x float> inreg %b) {
  %texel = bitcast <4 x float> %b to <4 x i32>
  %txl = call <4 x float> @llvm.r600.txl(<4 x float> %a, i32 0, i32 0, i32 0, i32 2, i32 1, i32 1, i32 1, i32 1, i32 1)
  %txb = call <4 x float> @llvm.r600.txb(<4 x float> %a, i32 0, i32 0, i32 0, i32 2, i32 1, i32 1, i32 1, i32 1, i32 1)
  %txlc = call <4 x float> @llvm.r600.txlc(<4 x float> %a, i32 0, i32 0, i32 0, i32 2, i32 1, i32 1, i32 1, i32 1, i32 1)
  %txbc = call <4 x float> @llvm.r600.txbc(<4 x float> %a, i32 0, i32 0, i32 0, i32 2, i32 1, i32 1, i32 1, i32 1, i32 1)
  %ddx = call <4 x float> @llvm.r600.ddx(<4 x float> %a, i32 0, i32 0, i32 0, i32 2, i32 1, i32 1, i32 1, i32 1, i32 1)
  %ddy = call <4 x float> @llvm.r600.ddy(<4 x float> %a, i32 0, i32 0, i32 0, i32 2, i32 1, i32 1, i32 1, i32 1, i32 1)
  %loaded = call <4 x i32> @llvm.r600.txf(<4 x i32> %texel, i32 0, i32 0, i32 0, i32 2, i32 1, i32 0, i32 0, i32 0, i32 0)
  %txf = bitcast <4 x i32> %loaded to <4 x float>
  %size = call <4 x i32> @llvm.r600.txq(<4 x i32> zeroinitializer, i32 0, i32 0, i32 0, i32 2, i32 1, i32 0, i32 0, i32 0, i32 0)
  %txq = sitofp <4 x i32> %size to <4 x float>
  call void @llvm.r600.store.swizzle(<4 x float> %txl, i32 0, i32 0)
  call void @llvm.r600.store.swizzle(<4 x float> %txb, i32 1, i32 0)
  call void @llvm.r600.store.swizzle(<4 x float> %txlc, i32 2, i32 0)
  call void @llvm.r600.store.swizzle(<4 x float> %txbc, i32 3, i32 0)
  call void @llvm.r600.store.swizzle(<4 x float> %ddx, i32 4, i32 0)
  call void @llvm.r600.store.swizzle(<4 x float> %ddy, i32 5, i32 0)
  call void @llvm.r600.store.swizzle(<4 x float> %txf, i32 6, i32 0)
  call void @llvm.r600.store.swizzle(<4 x float> %txq, i32 7, i32 0)
  ret void
}
