; Float arithmetic takes a denormal for zero, and a test of its bits does not, on every way in.
; DEFINE: %{run} = amdil-run %t.o inout:int:9,9 float:0x00000005 | grep -x 'arg0: 0 0'
; RUN: amdil-cc -O0 %s -o %t.o && %{run}
; RUN: amdil-cc %s -o %t.o && %{run}
; RUN: sed 's/^;spir //; s/amdgpu_kernel/spir_kernel/' %s | amdil-cc -x ir - -o %t.o && %{run}
; RUN: amdil-cc -O0 -mattr=+il %s -o %t.il && amdil-cc %t.il -o %t.o && %{run}
; RUN: llc -march=amdil -filetype=obj %s -o %t.o && %{run}

;spir target triple = "spir"

; Inlining may fold this product.
define float @scaled(float %x) "denormal-fp-math-f32"="ieee,ieee" {
  %product = fmul float %x, 0x4630000000000000
  ret float %product
}

define amdgpu_kernel void @k(ptr addrspace(1) %out, float %x) {
  %bits = bitcast float %x to i32
  %magnitude = and i32 %bits, 2147483647
  %has_no_bits = icmp eq i32 %magnitude, 0
  %first = zext i1 %has_no_bits to i32
  store i32 %first, ptr addrspace(1) %out
  %second = call float @scaled(float 0x36C4000000000000)
  %next = getelementptr i32, ptr addrspace(1) %out, i32 1
  store float %second, ptr addrspace(1) %next
  ret void
}
