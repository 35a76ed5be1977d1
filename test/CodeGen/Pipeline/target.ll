; RUN: llc -march=amdil -pass-remarks-analysis=amdil %s -o /dev/null 2>&1 | FileCheck %s
; CHECK: remark: {{.*}}k: groups=2 slots=2 slot_use_percent=25 gprs=2 spills=0 waves_per_simd=32

; -mcpu wins over the function's attribute, which wins over the default.
; RUN: llc -march=amdil < %s | FileCheck %s --check-prefix=CPU -DCPU=cayman
; RUN: llc -march=amdil -mcpu=cedar < %s | FileCheck %s --check-prefix=CPU -DCPU=cedar
; RUN: llc -march=amdil -mcpu=CEDAR %s -o /dev/null 2>&1 | count 0
; CPU: .cpu [[CPU]]

; RUN: rm -f %t.s && not llc -march=amdil -mcpu=tahiti %s -o %t.s 2>&1 | FileCheck %s --check-prefix=UNKNOWN
; RUN: not test -e %t.s
; UNKNOWN: error: unknown processor 'tahiti'

; RUN: not llc -march=amdil -mattr=+il -filetype=obj %s -o %t.o 2>&1 | FileCheck %s --check-prefix=IL
; IL: error: AMD IL is text: it has no object file

define amdgpu_kernel void @k(ptr addrspace(1) %out) "target-cpu"="cayman" {
  store i32 7, ptr addrspace(1) %out
  ret void
}
