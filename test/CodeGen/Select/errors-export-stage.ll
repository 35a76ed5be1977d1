; An export must be of a type that the shader's stage has.
; RUN: not llc -march=amdil %s -o /dev/null 2>&1 | FileCheck %s

; CHECK: error: {{.*}}vertex{{.*}}only a pixel shader can export a pixel
define amdgpu_vs void @vertex(<4 x float> inreg %v) {
  call void @llvm.r600.store.swizzle(<4 x float> %v, i32 0, i32 0)
  ret void
}

; CHECK: error: {{.*}}pixel{{.*}}only a vertex shader can export a position
define amdgpu_ps void @pixel(<4 x float> inreg %v) {
  call void @llvm.r600.store.swizzle(<4 x float> %v, i32 60, i32 1)
  ret void
}

; CHECK: error: {{.*}}geometry{{.*}}only a vertex shader can export a parameter
define amdgpu_gs void @geometry(<4 x float> inreg %v) {
  call void @llvm.r600.store.swizzle(<4 x float> %v, i32 0, i32 2)
  ret void
}

; CHECK: error: {{.*}}compute{{.*}}only a pixel shader can export a pixel
define amdgpu_kernel void @compute(<4 x float> %v) {
  call void @llvm.r600.store.swizzle(<4 x float> %v, i32 0, i32 0)
  ret void
}
