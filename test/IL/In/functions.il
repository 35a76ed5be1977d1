; Functions share all registers. Each becomes one LLVM function, with the lanes that pass its ends.
; DEFINE: %{run} = amdil-run %t.o -g 2 out:uint:12 | FileCheck %s
; RUN: for level in 0 2; do for all in 0 1; do \
; RUN:   env AMDIL_SHARE_ALL=$all amdil-cc -O$level %s -o %t.o && %{run} || exit 1; done; done
; RUN: amdil-cc -emit-unit %s -o - | llvm-dis | grep '^define internal' | FileCheck %s --check-prefix=IR
; CHECK: arg0: 3 9 0 7 2 0 3 7 1 8 2 0

; IR:      void @func.5(ptr addrspace(1) %0, i32 %1, i32 %2, i32 %3)
; IR-NEXT: <2 x i32> @func.1(ptr addrspace(1) %0, i32 %1)
; IR-NEXT: i32 @func.3(ptr addrspace(1) %0, i32 %1, i32 %2)
; IR-NEXT: <2 x i32> @func.2(ptr addrspace(1) %0, i32 %1)
; IR-NEXT: i32 @func.4(ptr addrspace(1) %0)
; IR-NOT:  define

il_cs_2_0
dcl_raw_uav_id(0)
dcl_literal l0, 1, 4, 7, 9
dcl_literal l1, 24, 0, 0, 0
call 5 ; Takes r9.x, r2.x and r7.x, and gives nothing.
endmain

func 5
imad r8.x, vAbsTid.x, l1.x, r9.x
call 1
call 1
call 1
call 3
mov r1.x, l0.w
call 2 ; Writes r1.x only for work-item 1.
call 3
mov r1.x, vAbsTid.x
call 3
iadd r1.x, r1.x, l0.z
call 3
mov r1.x, r6.x ; Written two calls down.
call 3
mov r1.x, r7.x ; Never written.
call 3
ret
endfunc

; Counts its own calls in r2.x, which nothing else names.
func 1
iadd r2.x, r2.x, l0.x
mov r1.x, r2.x
ret
endfunc

func 2
call 4
if_logicalz vAbsTid.x
  ret_dyn
endif
mov r1.x, l0.z
ret
endfunc

func 3
uav_raw_store_id(0) mem.x, r8.x, r1.x
iadd r8.x, r8.x, l0.y
ret
endfunc

func 4
iadd r6.x, l0.x, l0.x
ret
endfunc
end
