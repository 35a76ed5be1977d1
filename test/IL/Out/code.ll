; Flow is structured, and arithmetic is scalar. llc prints it as amdil-cc does.
; RUN: llc -march=amdil -mattr=+il %s -o - | FileCheck %s
; RUN: not llc -march=amdil -mattr=+il -filetype=obj %s -o %t 2>&1 | FileCheck %s --check-prefix=OBJECT
; OBJECT: error: {{.*}}AMD IL is text

; CHECK-LABEL: func 1025 ; flow
; CHECK:       whileloop
; CHECK:         if_logical
; CHECK:           uav_raw_store
; CHECK:         else
; CHECK:           uav_raw_store
; CHECK:         endif
; CHECK:         if_logical
; CHECK:           break
; CHECK:       endloop
; CHECK-NEXT:  ret
define amdgpu_kernel void @flow(ptr addrspace(1) %a, ptr addrspace(1) %b, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  %odd = trunc i32 %i to i1
  br i1 %odd, label %then, label %else
then:
  store volatile i32 %i, ptr addrspace(1) %a
  br label %latch
else:
  store volatile i32 %n, ptr addrspace(1) %b
  br label %latch
latch:
  %next = add i32 %i, 1
  %done = icmp sge i32 %next, %n
  br i1 %done, label %exit, label %loop
exit:
  ret void
}

; CHECK-LABEL: func 1027 ; arithmetic
; CHECK:       iadd r{{.*}}, r{{.*}}, r{{.*}}_neg(xyzw)
; CHECK:       itof
; CHECK:       mul_ieee
; CHECK:       f2d r1011.xy__,
; CHECK:       mov [[A:r[0-9]+]].x___,
; CHECK-NEXT:  mov [[A]]._y__,
; CHECK:       dadd r1011.xy__, [[A]].xyxy, r{{[0-9]+}}.xyxy
define amdgpu_kernel void @arithmetic(ptr addrspace(1) %out, i32 %a, i32 %b, float %f, double %d) {
  %difference = sub i32 %a, %b
  %real = sitofp i32 %difference to float
  %product = fmul float %real, %f
  %wide = fpext float %product to double
  %sum = fadd double %wide, %d
  store double %sum, ptr addrspace(1) %out
  ret void
}
