; A textured vertex and pixel shader for the Wii U. docs/ir.md builds and runs them.

; GPR 1 is the position and GPR 2 the texture coordinates. C0 scales and C1 moves the position.
define amdgpu_vs void @vertex(<4 x float> %id, <4 x float> %position, <4 x float> %uv) #0 {
  %scale = load <4 x float>, ptr addrspace(8) null
  %move = load <4 x float>, ptr addrspace(8) getelementptr (<4 x float>, ptr addrspace(8) null, i32 1)
  %placed = call <4 x float> @llvm.fmuladd(<4 x float> %position, <4 x float> %scale, <4 x float> %move)
  call void @llvm.r600.store.swizzle(<4 x float> %placed, i32 60, i32 1)
  call void @llvm.r600.store.swizzle(<4 x float> %uv, i32 0, i32 2)
  ret void
}

; GPR 0 is parameter 0, interpolated. C0 tints texture 0.
define amdgpu_ps void @pixel(<4 x float> %uv) #0 {
  %texel = call <4 x float> @llvm.r600.tex(<4 x float> %uv, i32 0, i32 0, i32 0, i32 0, i32 0,
                                           i32 1, i32 1, i32 1, i32 1)
  %tint = load <4 x float>, ptr addrspace(8) null
  %colour = fmul <4 x float> %texel, %tint
  call void @llvm.r600.store.swizzle(<4 x float> %colour, i32 0, i32 0)
  ret void
}

attributes #0 = { "amdil-constant-file" }
