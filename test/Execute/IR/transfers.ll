; memcpy, memmove and memset, unrolled and as loops, and atomics that need compare-and-swap.
; RUN: %python %S/Inputs/operations.py %t cypress,cayman 128 %s

define void @body(ptr addrspace(1) %in, ptr addrspace(1) %out) {
entry:
  %in5 = getelementptr i8, ptr addrspace(1) %in, i32 5
  %in32 = getelementptr i8, ptr addrspace(1) %in, i32 32
  %out0 = getelementptr [32 x i8], ptr addrspace(1) %out, i32 0
  %out1 = getelementptr [32 x i8], ptr addrspace(1) %out, i32 1
  %out3 = getelementptr [32 x i8], ptr addrspace(1) %out, i32 3
  %out4 = getelementptr [32 x i8], ptr addrspace(1) %out, i32 4
  %out5 = getelementptr [32 x i8], ptr addrspace(1) %out, i32 5
  %out6 = getelementptr [32 x i8], ptr addrspace(1) %out, i32 6
  %out7 = getelementptr [32 x i8], ptr addrspace(1) %out, i32 7
  %out26 = getelementptr [32 x i8], ptr addrspace(1) %out, i32 26
  %out27 = getelementptr [32 x i8], ptr addrspace(1) %out, i32 27
  %out28 = getelementptr [32 x i8], ptr addrspace(1) %out, i32 28
  %out29 = getelementptr [32 x i8], ptr addrspace(1) %out, i32 29
  %out30 = getelementptr [32 x i8], ptr addrspace(1) %out, i32 30
  %out31 = getelementptr [32 x i8], ptr addrspace(1) %out, i32 31

  %random = load i32, ptr addrspace(1) %in
  %byte = trunc i32 %random to i8
  %length = and i32 %random, 31
  %words = and i32 %random, 28
  call void @llvm.memcpy(ptr addrspace(1) align 4 %out0, ptr addrspace(1) align 4 %in, i32 23, i1 false)
  call void @llvm.memcpy(ptr addrspace(1) align 4 %out1, ptr addrspace(1) align 1 %in5, i32 61, i1 false)
  call void @llvm.memcpy(ptr addrspace(1) align 1 %out3, ptr addrspace(1) align 1 %in5, i32 %length, i1 false)
  call void @llvm.memcpy(ptr addrspace(1) align 4 %out4, ptr addrspace(1) align 4 %in, i32 %words, i1 false)
  call void @llvm.memset(ptr addrspace(1) align 4 %out5, i8 %byte, i32 27, i1 false)
  call void @llvm.memset(ptr addrspace(1) align 1 %out6, i8 %byte, i32 %length, i1 false)

  %array = alloca [600 x i8], align 4
  call void @llvm.memset(ptr align 4 %array, i8 %byte, i32 599, i1 false)
  call void @llvm.memcpy(ptr align 4 %array, ptr addrspace(1) align 4 %in, i32 128, i1 false)
  %from = getelementptr i8, ptr %array, i32 %words
  %to = getelementptr i8, ptr %array, i32 16
  call void @llvm.memmove(ptr align 4 %to, ptr align 4 %from, i32 104, i1 false)
  call void @llvm.memmove(ptr align 4 %from, ptr align 4 %to, i32 22, i1 false)
  call void @llvm.memmove(ptr align 4 %from, ptr align 4 %to, i32 %length, i1 false)
  call void @llvm.memcpy(ptr addrspace(1) align 4 %out7, ptr align 4 %array, i32 599, i1 false)

  call void @llvm.memcpy(ptr addrspace(1) align 4 %out26, ptr addrspace(1) align 4 %in32, i32 32, i1 false)
  %short = trunc i32 %random to i16
  %lane = and i32 %random, 3
  %some_byte = getelementptr i8, ptr addrspace(1) %out26, i32 %lane
  %old_byte = atomicrmw max ptr addrspace(1) %some_byte, i8 %byte monotonic
  %fourth = getelementptr i16, ptr addrspace(1) %out26, i32 3
  %old_short = atomicrmw nand ptr addrspace(1) %fourth, i16 %short seq_cst
  %swap = cmpxchg ptr addrspace(1) %some_byte, i8 %old_byte, i8 5 monotonic monotonic
  %swapped = extractvalue {i8, i1} %swap, 1
  %third = getelementptr i32, ptr addrspace(1) %out26, i32 2
  %a = atomicrmw uinc_wrap ptr addrspace(1) %third, i32 %random monotonic
  %b = atomicrmw udec_wrap ptr addrspace(1) %third, i32 %length monotonic
  %c = atomicrmw usub_cond ptr addrspace(1) %third, i32 %words monotonic
  %number = sitofp i16 %short to float
  %d = atomicrmw fadd ptr addrspace(1) %out27, float %number monotonic
  store i8 %old_byte, ptr addrspace(1) %out28
  store i16 %old_short, ptr addrspace(1) %out29
  store i1 %swapped, ptr addrspace(1) %out30
  store i32 %c, ptr addrspace(1) %out31
  ret void
}
