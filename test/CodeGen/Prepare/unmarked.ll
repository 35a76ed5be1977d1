; Where nothing is marked as a kernel, the uncalled functions are, unless the module is OpenCL's.
; RUN: llc -march=amdil %s -o - | FileCheck %s --implicit-check-not=callee
; RUN: (cat %s; echo '!opencl.ocl.version = !{!0}  !0 = !{i32 1, i32 2}') | llc -march=amdil | not grep call

; CHECK: {{^}}caller:
define void @caller(ptr addrspace(1) %out) {
  call void @callee(ptr addrspace(1) %out)
  ret void
}

define void @callee(ptr addrspace(1) %out) {
  store i32 1, ptr addrspace(1) %out
  ret void
}
