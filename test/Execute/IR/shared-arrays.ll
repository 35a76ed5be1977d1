; Each inlined call has a 16 KB array, but only those that are live together need their own memory.
; RUN: llc -march=amdil -mcpu=cypress %s -o %t.s && FileCheck %s < %t.s
; RUN: amdil-run %t.s out:int:1 int:3 int:3 | FileCheck %s --check-prefix=RESULT

; CHECK: scratch_bytes:32768
; RESULT: arg0: 106

define i32 @through_array(i32 %value, i32 %to, i32 %from) {
  %array = alloca [4096 x i32], addrspace(5)
  %written = getelementptr i32, ptr addrspace(5) %array, i32 %to
  store i32 %value, ptr addrspace(5) %written
  %read = getelementptr i32, ptr addrspace(5) %array, i32 %from
  %again = load i32, ptr addrspace(5) %read
  %result = add i32 %again, 1
  ret i32 %result
}

define amdgpu_kernel void @calls(ptr addrspace(1) %out, i32 %to, i32 %from) {
  %own = alloca [4096 x i32], addrspace(5)
  %written = getelementptr i32, ptr addrspace(5) %own, i32 %to
  store i32 100, ptr addrspace(5) %written
  %a = call i32 @through_array(i32 1, i32 %to, i32 %from)
  %b = call i32 @through_array(i32 %a, i32 %to, i32 %from)
  %c = call i32 @through_array(i32 %b, i32 %to, i32 %from)
  %d = call i32 @through_array(i32 %c, i32 %to, i32 %from)
  %e = call i32 @through_array(i32 %d, i32 %to, i32 %from)
  %read = getelementptr i32, ptr addrspace(5) %own, i32 %from
  %kept = load i32, ptr addrspace(5) %read
  %sum = add i32 %kept, %e
  store i32 %sum, ptr addrspace(1) %out
  ret void
}
