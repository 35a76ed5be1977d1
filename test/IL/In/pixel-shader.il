; A pixel shader runs once for each texel of its outputs, and samples as CAL does.
; RUN: amdil-cc %s -o %t.o
; RUN: amdil-run %t.o image:3x2:r:float:10..15 image:4x1:r:float:1..4 image:2x2:rgba:float:0..15 \
; RUN:   image:3x2:rgba:float image:3x2:rgba:float image:3x2:rgba:float:-1*24 | FileCheck %s
il_ps_2_0
dcl_input_position_interp(linear_noperspective) vWinCoord0.xy__
dcl_output_generic o0
dcl_output_generic o1
dcl_output_generic o2
dcl_resource_id(0)_type(2d,unnorm)_fmtx(float)_fmty(float)_fmtz(float)_fmtw(float)
dcl_resource_id(1)_type(2d)_fmtx(float)_fmty(float)_fmtz(float)_fmtw(float)
dcl_resource_id(5)_type(2d,unnorm)_fmtx(float)_fmty(float)_fmtz(float)_fmtw(float)
dcl_literal l0, 0.25, 1.0, 4, 0

; The pixel's centre, its texel, and the one to its right. The fifth pixel is discarded.
; CHECK: arg3: 0.5 0.5 10 11 1.5 0.5 11 12 2.5 0.5 12 12 0.5 1.5 13 14 0 0 0 0 2.5 1.5 15 15{{$}}
sample_resource(0)_sampler(0) r0, vWinCoord0.xy
sample_l_resource(0)_sampler(0)_aoffimmi(1.0, 0.0, 0.0) r1, vWinCoord0.xy, l0.w
mov o0.xy, vWinCoord0
mov o0.z, r0.x
mov o0.w, r1.x

; Normalised coordinates, a load that is zero outside the image, and the image's size.
; CHECK: arg4: 2 4 4 1 3 0 4 1 4 0 4 1 2 12 4 1 0 0 0 0 4 0 4 1{{$}}
mul r0, vWinCoord0.x, l0.x
sample_resource(1)_sampler(1)_aoffimmi(1.0, 0.0, 0.0) o1.x, r0.x0
ftoi r0, vWinCoord0
load_resource(5)_aoffimmi(1.0, 0.0, 0.0) r1, r0.xy
mov o1.y, r1.x
resinfo_resource(1) r1, l0.w
mov o1.zw, r1.xxxy

; CHECK: arg5: 9 13 5 1 9 13 5 1 9 13 5 1 9 13 5 1 -1 -1 -1 -1 9 13 5 1{{$}}
fetch4_resource(5)_sampler(2)_compselect(y) o2, l0.yy
ieq r0, vObjIndex0.x, l0.z
discard_logicalnz r0.x
end
