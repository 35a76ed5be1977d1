; From Evergreen on a pixel shader interpolates its own inputs. The pixels lie at the three vertices,
; then between them. Mesa's spelling of the same shader must give the same.
; RUN: rm -rf %t && split-file %s %t
; DEFINE: %{run} = amdil-run --shader --gpr 0=float:0,0,0,0,1,0,0,0,0,1,0,0,0.5,0.25,0,0 \
; DEFINE:   --parameter 0=float:1,2,3,4,11,22,33,44,101,202,303,404 --parameter 5=float:5..16
; RUN: for chip in cedar cypress cayman; do for level in 0 2; do \
; RUN:   llc -march=amdil -mcpu=$chip -O$level -filetype=obj %t/inputs.ll -o %t/inputs.o && \
; RUN:   %{run} -k inputs %t/inputs.o | FileCheck %s && \
; RUN:   %{run} -k odd_weights %t/inputs.o | FileCheck %s --check-prefix=ODD || exit 1; done; done
; RUN: %{run} --cpu cayman %t/mesa.s | FileCheck %s

; CHECK:      item 0 pixel 0: 1 2 3 4
; CHECK-NEXT: item 0 pixel 1: 5 6 7 8
; CHECK-NEXT: item 1 pixel 0: 11 22 33 44
; CHECK-NEXT: item 1 pixel 1: 5 6 7 8
; CHECK-NEXT: item 2 pixel 0: 101 202 303 404
; CHECK-NEXT: item 2 pixel 1: 5 6 7 8
; CHECK-NEXT: item 3 pixel 0: 31 62 93 124
; ODD:        item 3 pixel 0: 6 33.5 112 10

; RUN: llc -march=amdil %t/inputs.ll -o - | FileCheck %s --check-prefix=CODE
; CODE:      INTERP_XY T[[#]].X, T0.Y, Param[0].X BS:VEC_210
; CODE-NEXT: INTERP_XY T[[#]].Y, T0.X, Param[0].Y BS:VEC_210
; CODE-NEXT: INTERP_XY T0.Z (MASKED), T0.Y, Param[0].Z BS:VEC_210
; CODE-NEXT: INTERP_XY * T0.W (MASKED), T0.X, Param[0].W BS:VEC_210
; RUN: llc -march=amdil %t/inputs.ll -o - | FileCheck %s --check-prefix=BINDS
; BINDS: shader stage:pixel input_gprs:1 interpolated:0x1 flat:0x20 colours:0x3
; BINDS: register 0x286cc, 0x6

; RUN: not llc -march=amdil -mcpu=rv770 %t/inputs.ll -o /dev/null 2>&1 | grep 'rv770 interpolates before'
; RUN: sed s/amdgpu_ps/amdgpu_vs/ %t/inputs.ll | not llc -march=amdil -o /dev/null 2>&1 \
; RUN:   | grep "only a pixel shader can call '__amdil_interpolate'"
; RUN: sed 's/(i32 5)/(i32 32)/' %t/inputs.ll | not llc -march=amdil -o /dev/null 2>&1 \
; RUN:   | grep 'must be a constant from 0 to 31'
; RUN: not amdil-run --shader --parameter 0=float:1..4 --cpu cayman %t/mesa.s 2>&1 | grep 'each of 3 vertices'

;--- inputs.ll
define amdgpu_ps void @inputs(<2 x float> inreg %weights) {
  %i = extractelement <2 x float> %weights, i32 0
  %j = extractelement <2 x float> %weights, i32 1
  %smooth = call <4 x float> @__amdil_interpolate(i32 0, float %i, float %j)
  %flat = call <4 x float> @__amdil_flat_input(i32 5)
  call void @llvm.r600.store.swizzle(<4 x float> %smooth, i32 0, i32 0)
  call void @llvm.r600.store.swizzle(<4 x float> %flat, i32 1, i32 0)
  ret void
}

; Weights that are constant, equal, negated or just computed, and results that change channels.
define amdgpu_ps void @odd_weights(<2 x float> inreg %weights) {
  %i = extractelement <2 x float> %weights, i32 0
  %j = extractelement <2 x float> %weights, i32 1
  %minus = fneg float %j
  %sum = fadd float %i, %j
  %a = call <4 x float> @__amdil_interpolate(i32 0, float 0.5, float 0.0)
  %b = call <4 x float> @__amdil_interpolate(i32 0, float %sum, float %j)
  %c = call <4 x float> @__amdil_interpolate(i32 0, float %i, float %i)
  %d = call <4 x float> @__amdil_interpolate(i32 5, float 1.0, float %minus)
  %ab = shufflevector <4 x float> %a, <4 x float> %b, <2 x i32> <i32 0, i32 4>
  %cd = shufflevector <4 x float> %c, <4 x float> %d, <2 x i32> <i32 1, i32 7>
  %all = shufflevector <2 x float> %ab, <2 x float> %cd, <4 x i32> <i32 0, i32 1, i32 2, i32 3>
  call void @llvm.r600.store.swizzle(<4 x float> %all, i32 0, i32 0)
  ret void
}

declare <4 x float> @__amdil_interpolate(i32, float, float)
declare <4 x float> @__amdil_flat_input(i32)

;--- mesa.s
.kernel inputs
    ALU @a
    EXPORT T1.XYZW
    EXPORT_DONE T2.XYZW ARRAY_BASE:1
    CF_END
  ALU clause a:
    INTERP_XY T1.X (MASKED), T0.Y, Param[0].X BS:VEC_210
    INTERP_XY T1.Y, T0.X, Param[0].Y BS:VEC_210
    INTERP_XY T1.Z (MASKED), T0.Y, Param[0].Z BS:VEC_210
    INTERP_XY * T1.W (MASKED), T0.X, Param[0].W BS:VEC_210
    INTERP_ZW T1.X (MASKED), T0.Y, Param[0].X BS:VEC_210
    INTERP_ZW T1.Y (MASKED), T0.X, Param[0].Y BS:VEC_210
    INTERP_ZW T1.Z (MASKED), T0.Y, Param[0].Z BS:VEC_210
    INTERP_ZW * T1.W, T0.X, Param[0].W BS:VEC_210
    INTERP_X T1.X, T0.Y, Param[0].X BS:VEC_210
    INTERP_X T1.Y (MASKED), T0.X, Param[0].Y BS:VEC_210
    INTERP_Z T1.Z, T0.Y, Param[0].Z BS:VEC_210
    INTERP_Z * T1.W (MASKED), T0.X, Param[0].W BS:VEC_210
    INTERP_LOAD_P0 T2.X, Param[5].X
    INTERP_LOAD_P0 T2.Y, Param[5].Y
    INTERP_LOAD_P0 T2.Z, Param[5].Z
    INTERP_LOAD_P0 * T2.W, Param[5].W
