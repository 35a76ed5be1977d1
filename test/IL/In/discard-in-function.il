; A discard two calls down ends the whole program, in a kernel and in a shader.
; RUN: for all in 0 1; do env AMDIL_SHARE_ALL=$all amdil-cc %s -o %t.o && \
; RUN:   amdil-run %t.o image:3x1:r:float:9,9,9 | grep -x 'arg0: 2 9 10' || exit 1; done
; RUN: amdil-cc -mcpu=rv770 %s -o %t.o
; RUN: amdil-run --shader %t.o --gpr 0=float:0.5,0.5,0,0,1.5,0.5,0,0 | FileCheck %s
; CHECK:      item 0 pixel 0: 2 2 2 2
; CHECK-NEXT: item 1 killed
il_ps_2_0
dcl_input_position_interp(linear_noperspective) vWinCoord0.xy__
dcl_output_generic o0
dcl_literal l0, 1.5, 0, 0, 0
call 1
add o0, o0, o0
endmain
func 1
call 2
add o0, r0.x, r0.x
ret
endfunc
func 2
mov r0.x, vWinCoord0.x
eq r1.x, r0.x, l0.x
discard_logicalnz r1.x
ret
endfunc
end
