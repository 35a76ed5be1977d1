; A pixel shader that samples, reduces, discards and exports.
define amdgpu_ps void @shade(<4 x float> inreg %at) {
  %texel = call <4 x float> @llvm.r600.tex(<4 x float> %at, i32 0, i32 0, i32 0, i32 1, i32 2,
                                           i32 1, i32 1, i32 0, i32 1)
  %dot = call float @llvm.r600.dot4(<4 x float> %texel, <4 x float> %at)
  call void @llvm.r600.kill(float %dot)
  call void @llvm.r600.store.stream.output(<4 x float> %texel, i32 0, i32 1, i32 3)
  call void @llvm.r600.store.swizzle(<4 x float> %texel, i32 0, i32 0)
  ret void
}
