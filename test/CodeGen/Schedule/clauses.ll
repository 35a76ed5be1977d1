; What may share a clause or a group. The compiler verifies its output, so a broken rule fails llc.
; RUN: rm -rf %t && split-file %s %t
; RUN: llc -march=amdil -mcpu=cypress < %t/kill.ll | FileCheck %s --check-prefixes=KILL,LATE
; RUN: llc -march=amdil -mcpu=rv770 < %t/kill.ll | FileCheck %s --check-prefixes=KILL,LATE
; RUN: llc -march=amdil -mcpu=r600 < %t/kill.ll | FileCheck %s --check-prefixes=KILL,GPR
; RUN: llc -march=amdil -mcpu=rv670 < %t/kill.ll | FileCheck %s --check-prefixes=KILL,WATERFALL
; RUN: llc -march=amdil -mcpu=rs880 < %t/kill.ll | FileCheck %s --check-prefixes=KILL,WATERFALL
; RUN: llc -march=amdil -mcpu=cypress < %t/barrier.ll | FileCheck %s --check-prefix=BARRIER
; RUN: llc -march=amdil -mcpu=cypress < %t/write.ll | FileCheck %s --check-prefix=WRITE

;--- kill.ll
; The kill is ready together with a load of AR, which needs another group after it.
; WATERFALL:     ALU {{.*}} USES_WATERFALL
; WATERFALL-DAG: MOVA_INT
; LATE-DAG:      MOVA_INT
; GPR-DAG:       MOVA_GPR_INT {{.*}} INDEX_MODE:4
; KILL-DAG:      KILLGT
define amdgpu_ps void @kill_beside_index(<4 x float> inreg %zero, <4 x float> inreg %in) {
  %array = alloca [16 x float], addrspace(5)
  %bits = bitcast <4 x float> %in to <4 x i32>
  %i = extractelement <4 x i32> %bits, i32 0
  %j = extractelement <4 x i32> %bits, i32 1
  %alpha = extractelement <4 x float> %in, i32 3
  %to = getelementptr inbounds [16 x float], ptr addrspace(5) %array, i32 0, i32 %i
  %from = getelementptr inbounds [16 x float], ptr addrspace(5) %array, i32 0, i32 %j
  store float %alpha, ptr addrspace(5) %to
  %sum = fadd float %alpha, 3.0
  call void @llvm.r600.kill(float %alpha)
  %red = load float, ptr addrspace(5) %from
  call void @llvm.r600.kill(float %sum)
  %colour = insertelement <4 x float> %in, float %red, i32 0
  call void @llvm.r600.store.swizzle(<4 x float> %colour, i32 0, i32 0)
  ret void
}

;--- barrier.ll
; BARRIER:      MOVA_INT
; BARRIER:      ALU clause
; BARRIER-NOT:  AR.x
; BARRIER:      GROUP_BARRIER *
define amdgpu_kernel void @barrier_after_index(ptr addrspace(1) %out, ptr addrspace(3) %shared, i32 %j) {
  %array = alloca [16 x i32], addrspace(5)
  %i = call i32 @llvm.r600.read.tidig.x()
  %to = getelementptr inbounds [16 x i32], ptr addrspace(5) %array, i32 0, i32 %i
  %from = getelementptr inbounds [16 x i32], ptr addrspace(5) %array, i32 0, i32 %j
  store i32 %i, ptr addrspace(5) %to
  %mine = load i32, ptr addrspace(5) %from
  store i32 %mine, ptr addrspace(3) %shared
  call void @llvm.r600.group.barrier()
  %quotient = udiv i32 %i, %j
  store i32 %quotient, ptr addrspace(1) %out
  ret void
}

;--- write.ll
; WRITE: STORE_TYPED {{.*}} VALID_PIXEL_MODE
define amdgpu_ps void @pixel(<4 x i32> inreg %v) {
  call void @llvm.r600.rat.store.typed(<4 x i32> %v, <4 x i32> %v, i32 1)
  ret void
}

; WRITE:     STORE_TYPED
; WRITE-NOT: VALID_PIXEL_MODE
define amdgpu_cs void @compute(<4 x i32> inreg %v) {
  call void @llvm.r600.rat.store.typed(<4 x i32> %v, <4 x i32> %v, i32 1)
  ret void
}
