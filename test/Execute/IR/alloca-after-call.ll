; An alloca of the entry block stays there when a call before it is inlined.
; RUN: llc -march=amdil -mcpu=cypress -filetype=obj %s -o %t.o
; RUN: amdil-run %t.o -k fill out:int:1 int:3 | FileCheck %s

; CHECK: arg0: 23

define i32 @first_value(i32 %index) {
  %is_zero = icmp eq i32 %index, 0
  br i1 %is_zero, label %zero, label %other
zero:
  ret i32 10
other:
  ret i32 20
}

define amdgpu_kernel void @fill(ptr addrspace(1) %out, i32 %index) {
entry:
  %first = call i32 @first_value(i32 %index)
  %array = alloca [4 x i32], addrspace(5)
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %element = getelementptr i32, ptr addrspace(5) %array, i32 %i
  %value = add i32 %first, %i
  store i32 %value, ptr addrspace(5) %element
  %next = add i32 %i, 1
  %again = icmp ult i32 %next, 4
  br i1 %again, label %loop, label %done
done:
  %chosen = getelementptr i32, ptr addrspace(5) %array, i32 %index
  %result = load i32, ptr addrspace(5) %chosen
  store i32 %result, ptr addrspace(1) %out
  ret void
}
