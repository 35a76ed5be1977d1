; A kernel that needs what R600 and R700 lack is told the chip and the feature.
; RUN: not llc -march=amdil -mcpu=rv770 %s -o /dev/null 2>&1 | FileCheck %s
; RUN: not llc -march=amdil -mcpu=r600 %s -o /dev/null 2>&1 | FileCheck %s --check-prefix=R600

; R600: error: {{.*}}stores{{.*}}r600 does not support writes to global memory, which came with RV670
define amdgpu_kernel void @stores(ptr addrspace(1) %out) {
  store i32 0, ptr addrspace(1) %out
  ret void
}

; R600: error: {{.*}}generic_stores{{.*}}r600 does not support writes to global memory
define amdgpu_kernel void @generic_stores(ptr %out) {
  store i32 0, ptr %out
  ret void
}

; CHECK: error: {{.*}}stores_byte{{.*}}rv770 writes global memory only in aligned dwords, and this store is of a byte
define amdgpu_kernel void @stores_byte(ptr addrspace(1) %out) {
  store i8 0, ptr addrspace(1) %out
  ret void
}

; CHECK: error: {{.*}}stores_unaligned{{.*}}only in aligned dwords, and this store is of a short
define amdgpu_kernel void @stores_unaligned(ptr addrspace(1) %out, i32 %offset) {
  %to = getelementptr i8, ptr addrspace(1) %out, i32 %offset
  store i32 %offset, ptr addrspace(1) %to, align 2
  ret void
}

; CHECK: error: {{.*}}counts{{.*}}rv770 does not support atomic operations
define amdgpu_kernel void @counts(ptr addrspace(1) %out) {
  atomicrmw add ptr addrspace(1) %out, i32 1 monotonic
  ret void
}

; CHECK: error: {{.*}}shares{{.*}}rv770 does not support local memory
define amdgpu_kernel void @shares() {
  load i32, ptr addrspace(3) null
  ret void
}

; CHECK: error: {{.*}}waits{{.*}}rv770 does not support barriers
define amdgpu_kernel void @waits() {
  call void @llvm.r600.group.barrier()
  ret void
}

; CHECK: error: {{.*}}paints{{.*}}rv770 does not support image writes
define amdgpu_kernel void @paints() {
  call void @llvm.r600.rat.store.typed(<4 x i32> zeroinitializer, <4 x i32> zeroinitializer, i32 1)
  ret void
}

; CHECK: error: {{.*}}prints{{.*}}rv770 does not support printf
define amdgpu_kernel void @prints() {
  call i32 (ptr addrspace(4), ...) @printf(ptr addrspace(4) null)
  ret void
}

declare i32 @printf(ptr addrspace(4), ...)
