; Ifs, loops, switches, functions and macros, with each work-item on a path of its own.
; RUN: amdil-cc %s -o %t.o && amdil-run %t.o -g 6 out:int:48 | FileCheck %s
; RUN: amdil-cc -O0 -mcpu=cayman %s -o %t.o && amdil-run %t.o -g 6 out:int:48 | FileCheck %s

; A macro's registers and literals are its own.
mdef(1)_out(2)_in(1)
dcl_literal l0, 10, 0, 0, 0
imul r0, in0, l0.x
mov out0, r0
iadd out1, r0, in0
mend
mdef(2)_out(1)_in(2)
mcall(1) (r0, r1), (in0)
iadd out0, r1, in1
mend

il_cs_2_0
dcl_literal l0, 0, 1, 2, 3
dcl_literal l1, 100, 2.5, 4, 0
dcl_raw_uav_id(0)
mov r0, vAbsTid.x
itof r9, r0

; CHECK: arg0: 100 100 100 2 3 3
ifc_relop(lt) r9.x, l1.y
  mov r1, l1.x
else
  iand r1, r0, l1.z
  if_logicalz r1.x
    mov r1, l0.z
  else
    mov r1, l0.w
  endif
endif
call 1

; The sum of the odd numbers up to the id.
; CHECK-SAME: {{^}} 0 1 1 4 4 9
mov r1, l0.x
mov r2, l0.x
whileloop
  ige r3, r2, r0
  break_logicalnz r3.x
  iadd r2, r2, l0.y
  iand r3, r2, l0.y
  continue_logicalz r3.x
  iadd r1, r1, r2
endloop
call 1

; Cases fall through, and the default need not be last.
; CHECK-SAME: {{^}} 3 2 103 3 103 0
mov r1, l0.x
switch r0.x
case 0
  iadd r1, r1, l0.y
case 1
  iadd r1, r1, l0.z
  break
default
  iadd r1, r1, l1.x
case 3
  iadd r1, r1, l0.w
case 5
endswitch
call 1

; A break in a switch leaves the switch; a continue goes to the loop around it.
; CHECK-SAME: {{^}} 2 2 2 3 3 3
mov r1, l0.x
mov r2, r2.0
whileloop
  breakc_relop(gt) r2.x, l1.y
  mov r3, r2
  add r2, r2, r2.1
  switch l0.x
  case 0
    continuec_relop(eq) r3.x, r9.x
    break
  endswitch
  iadd r1, r1, l0.y
endloop
call 1

; CHECK-SAME: {{^}} 100 1 3 2 2 2
mov r1, l1.x
call_logicalnz r0.x, 2
call 1

; CHECK-SAME: {{^}} 100 111 122 133 144 155
mcall(2) (r1.x), (r0, l1.x)
call 1
; CHECK-SAME: {{^}} 0 1 2 3 4 5
mov r1, r0
call 1

; CHECK-SAME: {{^}} 0 101 0 103 0 105{{$}}
iand r2, r0, l0.y
ret_logicalz r2.x
iadd r1, r0, l1.x
call 1
endmain

; Stores r1.x in the next row, which r8.x counts.
func 1
dcl_literal l2, 24, 4, 0, 0
imad r7.x, r0.x, l2.y, r8.x
uav_raw_store_id(0) mem.x, r7.x, r1.x
iadd r8.x, r8.x, l2.x
ret
endfunc

func 2
mov r1, l0.y
ieq r2, r0, l0.y
ret_logicalnz r2.x
whileloop
  iadd r1, r1, l0.y
  ine r2, r0, r1
  if_logicalnz r2.x
    ret_dyn
  endif
endloop
endfunc
end
