; Private memory has a stated limit.
; RUN: sed s/SIZE/65536/ %s | llc -march=amdil -mcpu=cypress -filetype=obj -o %t.o
; RUN: sed s/SIZE/65537/ %s | not llc -march=amdil -mcpu=cypress -o %t.s 2>&1 | FileCheck %s

; CHECK: error: {{.*}}large{{.*}}private memory takes more than the limit of 65536 bytes
define amdgpu_kernel void @large(ptr addrspace(1) %out, i32 %a, i32 %b) {
  %array = alloca [SIZE x i8], addrspace(5)
  %to = getelementptr inbounds i8, ptr addrspace(5) %array, i32 %a
  store i8 1, ptr addrspace(5) %to
  %from = getelementptr inbounds i8, ptr addrspace(5) %array, i32 %b
  %r = load i8, ptr addrspace(5) %from
  store i8 %r, ptr addrspace(1) %out
  ret void
}
