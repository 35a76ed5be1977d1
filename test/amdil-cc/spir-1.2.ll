; SPIR as it was written in its day: typed pointers, kernels listed in metadata, and `const` mangled
; before the address space.
; RUN: amdil-cc %s -o %t.o
; RUN: amdil-run %t.o out:float:2 in:float:0,0,-2,0.25 | grep -x 'arg0: -1 0.25'

target datalayout = "e-p:32:32:32-i64:64:64-v64:64:64"
target triple = "spir-unknown-unknown"

define spir_kernel void @bound(<2 x float> addrspace(1)* %out, float addrspace(2)* %in) {
  %pair = call spir_func <2 x float> @_Z6vload2jPKU3AS2f(i32 1, float addrspace(2)* %in)
  %bounded = call spir_func <2 x float> @_Z5clampDv2_fff(<2 x float> %pair, float -1.0, float 1.0)
  store <2 x float> %bounded, <2 x float> addrspace(1)* %out
  ret void
}

declare spir_func <2 x float> @_Z6vload2jPKU3AS2f(i32, float addrspace(2)*)
declare spir_func <2 x float> @_Z5clampDv2_fff(<2 x float>, float, float)

!opencl.kernels = !{!0}
!0 = !{void (<2 x float> addrspace(1)*, float addrspace(2)*)* @bound}
