; A kernel with a table, local memory, a barrier, a loop and byte stores.
@shared = addrspace(3) global [64 x i32] poison
@table = addrspace(4) constant [4 x i32] [i32 1, i32 5, i32 9, i32 77]

define amdgpu_kernel void @scale(ptr addrspace(1) %bytes, i32 %n) {
entry:
  %id = call i32 @llvm.r600.read.tidig.x()
  %mine = getelementptr i32, ptr addrspace(3) @shared, i32 %id
  store i32 %n, ptr addrspace(3) %mine
  call void @llvm.r600.group.barrier()
  %first = load i32, ptr addrspace(3) @shared
  %entry.at = getelementptr i32, ptr addrspace(4) @table, i32 %first
  %count = load i32, ptr addrspace(4) %entry.at
  br label %loop
loop:
  %i = phi i32 [0, %entry], [%next, %loop]
  %at = getelementptr i8, ptr addrspace(1) %bytes, i32 %i
  %byte = load i8, ptr addrspace(1) %at
  %value = uitofp i8 %byte to float
  %scaled = fmul float %value, 3.5
  %rounded = fadd float %scaled, 0.5
  %result = fptosi float %rounded to i8
  store i8 %result, ptr addrspace(1) %at
  %next = add i32 %i, 1
  %more = icmp slt i32 %next, %count
  br i1 %more, label %loop, label %done
done:
  ret void
}
