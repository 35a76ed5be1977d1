; Before Evergreen a pixel program is a shader. It exports, and the second pixel is discarded.
; RUN: for chip in r600 rv670 rv770; do amdil-cc -mcpu=$chip %s -o %t.o \
; RUN:   && amdil-run --shader %t.o --gpr 0=float:1.5,0.5,0,0,0.5,0.5,0,0 --constants 1=float:10,1,0,0 \
; RUN:     --texture 18=2x1:rgba:float:0..7 --sampler 3=clamp-to-edge | FileCheck %s || exit 1; done
; CHECK:      item 0 pixel 0: 41 51 61 71
; CHECK-NEXT: item 0 pixel 1: 1.5 0.5 0 1
; CHECK-NEXT: item 1 killed

; RUN: sed 's/^mov o1/mov g[0]/' %s | not amdil-cc -mcpu=rv770 -x il - 2>&1 | grep 'cannot use g$'
; RUN: sed 's/^mov o1.*/mov o1, vObjIndex0/' %s | not amdil-cc -mcpu=rv770 -x il - 2>&1 | grep 'cannot use vObjIndex'
il_ps_2_0
dcl_input_position_interp(linear_noperspective) vWinCoord0.xy__
dcl_resource_id(2)_type(2d,unnorm)_fmtx(float)_fmty(float)_fmtz(float)_fmtw(float)
dcl_cb cb1[1]
dcl_output_generic o0
dcl_output_generic o1
sample_resource(2)_sampler(3) r0, vWinCoord0.xy
discard_logicalz r0.x
mad o0, r0, cb1[0].x, cb1[0].y
mov o1, vWinCoord0
end
