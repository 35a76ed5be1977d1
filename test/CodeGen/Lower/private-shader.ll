; Private arrays in a shader, on chips without bit-field instructions. R600 reads scratch by a
; CF instruction, and has no acknowledgements.
; RUN: sed s/SIZE/64/ %s | llc -march=amdil -mcpu=r600 -o - | FileCheck %s --check-prefix=SMALL
; RUN: sed s/SIZE/1024/ %s | llc -march=amdil -mcpu=rv770 -o - | FileCheck %s --check-prefix=LARGE
; RUN: sed s/SIZE/1024/ %s | llc -march=amdil -mcpu=r600 -o - | FileCheck %s --implicit-check-not=WAIT_ACK

; SMALL: MOVA_GPR_INT
; LARGE: MEM_SCRATCH
; CHECK: MEM_SCRATCH {{.*}} TYPE:3
; CHECK: MEM_SCRATCH
; CHECK-NOT: TYPE:
; CHECK: MEM_SCRATCH {{.*}} TYPE:3
define amdgpu_ps void @shade(<4 x float> inreg %input) {
  %array = alloca [SIZE x i8], addrspace(5)
  %bits = bitcast <4 x float> %input to <4 x i32>
  %a = extractelement <4 x i32> %bits, i32 0
  %b = extractelement <4 x i32> %bits, i32 1
  %to = getelementptr inbounds i8, ptr addrspace(5) %array, i32 %a
  store i8 1, ptr addrspace(5) %to
  %from = getelementptr inbounds i8, ptr addrspace(5) %array, i32 %b
  %byte = load i8, ptr addrspace(5) %from
  %red = sitofp i8 %byte to float
  %colour = insertelement <4 x float> %input, float %red, i32 0
  call void @llvm.r600.store.swizzle(<4 x float> %colour, i32 0, i32 0)
  ret void
}
