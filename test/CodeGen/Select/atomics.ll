; Only what the hardware lacks is a loop, and only an ordering beyond monotonic is fenced.
; RUN: llc -march=amdil -stop-after=amdil-isel %s -o - | FileCheck %s

; An ATOMIC ends in its space, its operation (1 compares, 2 adds, 3 subtracts) and its origin.
; CHECK-NOT: {{FENCE|BRANCH}}
; CHECK: $noreg = ATOMIC %0, 1 /* value */, $noreg, 1 /* space: GLOBAL */, 2 /* operation: ADD */
; CHECK-NEXT: FENCE 3 /* spaces: LOCAL|GLOBAL */
; CHECK-NEXT: :gpr = ATOMIC %0, 1 /* value */, $noreg, 1 /* space: GLOBAL */, 3 /* operation: SUB */
; CHECK-NOT: FENCE
; CHECK: PHI
; CHECK: ATOMIC %0, {{.*}}, 1 /* space: GLOBAL */, 1 /* operation: COMPARE_EXCHANGE */
; CHECK: BRANCH
; CHECK: FENCE 3 /* spaces: LOCAL|GLOBAL */
define amdgpu_kernel void @counters(ptr addrspace(1) %counter) {
  atomicrmw uinc_wrap ptr addrspace(1) %counter, i32 -1 monotonic
  %old = atomicrmw udec_wrap ptr addrspace(1) %counter, i32 -1 release
  atomicrmw uinc_wrap ptr addrspace(1) %counter, i32 %old acquire
  ret void
}
