; Graphics stages on every family: our code exports what upstream's does, and that is right.

; RUN: rm -rf %t && mkdir %t && cd %t
; RUN: bash %S/Inputs/compare_shaders.sh %upstream-llc %s r600 r630 rs880 rv670 rv710 rv730 rv770 \
; RUN:   cedar cypress juniper redwood sumo barts caicos turks cayman
; RUN: FileCheck %s < r600.txt
; RUN: FileCheck %s < rv770.txt
; RUN: FileCheck %s < cypress.txt
; RUN: FileCheck %s < cayman.txt

; In item 0, a is (1, 2, 3, 4) and b is (0.25, 0.75, 0, 0.5). Each constant holds its dword's number,
; plus 100 in buffer 1. The texture is 2x2, and its channels count from 0.

; CHECK-LABEL: transform:
; CHECK-NEXT: item 0 position 60: 20 60 1020 1
; CHECK-NEXT: item 0 parameter 0: 4 3 0 1
define amdgpu_vs void @transform(<4 x float> inreg %zero, <4 x float> inreg %a, <4 x float> inreg %b) {
entry:
  %m0 = load <4 x float>, ptr addrspace(8) getelementptr (<4 x float>, ptr addrspace(8) null, i32 0)
  %m1 = load <4 x float>, ptr addrspace(8) getelementptr (<4 x float>, ptr addrspace(8) null, i32 1)
  %m2 = load <4 x float>, ptr addrspace(9) getelementptr (<4 x float>, ptr addrspace(9) null, i32 0)
  %d0 = call float @llvm.r600.dot4(<4 x float> %a, <4 x float> %m0)
  %d1 = call float @llvm.r600.dot4(<4 x float> %a, <4 x float> %m1)
  %d2 = call float @llvm.r600.dot4(<4 x float> %a, <4 x float> %m2)
  %position0 = insertelement <4 x float> poison, float %d0, i32 0
  %position1 = insertelement <4 x float> %position0, float %d1, i32 1
  %position2 = insertelement <4 x float> %position1, float %d2, i32 2
  %position = insertelement <4 x float> %position2, float 1.0, i32 3
  call void @llvm.r600.store.swizzle(<4 x float> %position, i32 60, i32 1)
  %swizzled = shufflevector <4 x float> %a, <4 x float> <float 0.0, float 1.0, float 0.0, float 0.0>, <4 x i32> <i32 3, i32 2, i32 4, i32 5>
  call void @llvm.r600.store.swizzle(<4 x float> %swizzled, i32 0, i32 2)
  ret void
}

; CHECK-LABEL: indexed_constant:
; CHECK-NEXT: item 0 position 60: 8 9 10 11
define amdgpu_vs void @indexed_constant(<4 x float> inreg %zero, <4 x float> inreg %a, <4 x float> inreg %b) {
entry:
  %y = extractelement <4 x float> %a, i32 1
  %index = fptosi float %y to i32
  %address = getelementptr <4 x float>, ptr addrspace(8) null, i32 %index
  %value = load <4 x float>, ptr addrspace(8) %address
  call void @llvm.r600.store.swizzle(<4 x float> %value, i32 60, i32 1)
  call void @llvm.r600.store.swizzle(<4 x float> %a, i32 0, i32 2)
  ret void
}

; CHECK-LABEL: stream:
; CHECK-NEXT: item 0 position 60: 1 2 3 4
; CHECK: item 0 stream1 8: 1.25 2.75 3 _
define amdgpu_vs void @stream(<4 x float> inreg %zero, <4 x float> inreg %a, <4 x float> inreg %b) {
entry:
  %sum = fadd <4 x float> %a, %b
  call void @llvm.r600.store.stream.output(<4 x float> %sum, i32 8, i32 1, i32 7)
  call void @llvm.r600.store.swizzle(<4 x float> %a, i32 60, i32 1)
  ret void
}

; CHECK-LABEL: arithmetic:
; CHECK-NEXT: item 0 pixel 0: 0.5 8 2 -3
define amdgpu_ps void @arithmetic(<4 x float> inreg %zero, <4 x float> inreg %a, <4 x float> inreg %b) {
entry:
  %ax = extractelement <4 x float> %a, i32 0
  %ay = extractelement <4 x float> %a, i32 1
  %az = extractelement <4 x float> %a, i32 2
  %aw = extractelement <4 x float> %a, i32 3
  %bx = extractelement <4 x float> %b, i32 0
  %by = extractelement <4 x float> %b, i32 1
  %bz = extractelement <4 x float> %b, i32 2
  %bw = extractelement <4 x float> %b, i32 3
  %root = call float @llvm.sqrt.f32(float %bx)
  %power = call afn float @llvm.exp2.f32(float %az)
  %logarithm = call afn float @llvm.log2.f32(float %aw)
  %i = fptosi float %az to i32
  %j = fptosi float %ax to i32
  %sum = add i32 %i, 3
  %product = mul i32 %i, %j
  %difference = sub i32 %product, %sum
  %whole = sitofp i32 %difference to float
  %colour0 = insertelement <4 x float> poison, float %root, i32 0
  %colour1 = insertelement <4 x float> %colour0, float %power, i32 1
  %colour2 = insertelement <4 x float> %colour1, float %logarithm, i32 2
  %colour = insertelement <4 x float> %colour2, float %whole, i32 3
  call void @llvm.r600.store.swizzle(<4 x float> %colour, i32 0, i32 0)
  ret void
}

; CHECK-LABEL: cube:
; CHECK-NEXT: item 0 pixel 0: -2 1 6 4
define amdgpu_ps void @cube(<4 x float> inreg %zero, <4 x float> inreg %a, <4 x float> inreg %b) {
entry:
  %face = call <4 x float> @llvm.r600.cube(<4 x float> %a)
  call void @llvm.r600.store.swizzle(<4 x float> %face, i32 0, i32 0)
  ret void
}

; CHECK-LABEL: textures:
; CHECK-NEXT: item 0 pixel 0: 8 9 10 11
; CHECK-NEXT: item 0 pixel 1: 12 13 14 15
; CHECK-NEXT: item 0 pixel 2: 1 1 1 1
; CHECK-NEXT: item 0 pixel 3: 12 13 14 15
define amdgpu_ps void @textures(<4 x float> inreg %zero, <4 x float> inreg %a, <4 x float> inreg %b) {
entry:
  %plain = call <4 x float> @llvm.r600.tex(<4 x float> %b, i32 0, i32 0, i32 0, i32 2, i32 1, i32 1, i32 1, i32 1, i32 1)
  %offset = call <4 x float> @llvm.r600.tex(<4 x float> %b, i32 2, i32 0, i32 0, i32 2, i32 1, i32 1, i32 1, i32 1, i32 1)
  %compared = call <4 x float> @llvm.r600.texc(<4 x float> %b, i32 0, i32 0, i32 0, i32 2, i32 1, i32 1, i32 1, i32 1, i32 1)
  %texels = call <4 x float> @llvm.r600.tex(<4 x float> %a, i32 0, i32 0, i32 0, i32 2, i32 1, i32 0, i32 0, i32 0, i32 0)
  call void @llvm.r600.store.swizzle(<4 x float> %plain, i32 0, i32 0)
  call void @llvm.r600.store.swizzle(<4 x float> %offset, i32 1, i32 0)
  call void @llvm.r600.store.swizzle(<4 x float> %compared, i32 2, i32 0)
  call void @llvm.r600.store.swizzle(<4 x float> %texels, i32 3, i32 0)
  ret void
}

; CHECK-LABEL: dependent_read:
; CHECK-NEXT: item 0 pixel 0: 12 13 14 15
define amdgpu_ps void @dependent_read(<4 x float> inreg %zero, <4 x float> inreg %a, <4 x float> inreg %b) {
entry:
  %first = call <4 x float> @llvm.r600.tex(<4 x float> %b, i32 0, i32 0, i32 0, i32 2, i32 1, i32 1, i32 1, i32 1, i32 1)
  %second = call <4 x float> @llvm.r600.tex(<4 x float> %first, i32 0, i32 0, i32 0, i32 2, i32 1, i32 1, i32 1, i32 1, i32 1)
  call void @llvm.r600.store.swizzle(<4 x float> %second, i32 0, i32 0)
  ret void
}

; CHECK-LABEL: discard:
; CHECK-NEXT: item 0 pixel 0: 1 2 3 4
; CHECK-NEXT: item 1 killed
; CHECK-NEXT: item 2 pixel 0: 5 3 -6 2
define amdgpu_ps void @discard(<4 x float> inreg %zero, <4 x float> inreg %a, <4 x float> inreg %b) {
entry:
  %x = extractelement <4 x float> %a, i32 0
  call void @llvm.r600.kill(float %x)
  call void @llvm.r600.store.swizzle(<4 x float> %a, i32 0, i32 0)
  ret void
}

; CHECK-LABEL: loop:
; CHECK-NEXT: item 0 pixel 0: 8.25 2 3 4
define amdgpu_ps void @loop(<4 x float> inreg %zero, <4 x float> inreg %a, <4 x float> inreg %b) {
entry:
  %ax = extractelement <4 x float> %a, i32 0
  %ay = extractelement <4 x float> %a, i32 1
  %az = extractelement <4 x float> %a, i32 2
  %aw = extractelement <4 x float> %a, i32 3
  %step = extractelement <4 x float> %b, i32 0
  br label %head
head:
  %count = phi float [ 0.0, %entry ], [ %next, %latch ]
  %value = phi float [ %ax, %entry ], [ %merged, %latch ]
  %large = fcmp ogt float %value, 3.0
  br i1 %large, label %add, label %double
add:
  %sum = fadd float %value, %step
  %other = fadd float %sum, %aw
  br label %latch
double:
  %twice = fmul float %value, 2.0
  br label %latch
latch:
  %merged = phi float [ %other, %add ], [ %twice, %double ]
  %next = fadd float %count, 1.0
  %again = fcmp olt float %next, %az
  br i1 %again, label %head, label %done
done:
  %colour = insertelement <4 x float> %a, float %merged, i32 0
  call void @llvm.r600.store.swizzle(<4 x float> %colour, i32 0, i32 0)
  ret void
}
