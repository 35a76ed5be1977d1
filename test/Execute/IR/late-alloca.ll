; A front end may make a slot of fixed size where it needs it: after a loop, in one, or in a callee.
; DEFINE: %{run} = amdil-run %t.o out:int:3 int:4 | grep -x 'arg0: 12 6 104'
; RUN: llc -march=amdil -filetype=obj %s -o %t.o && %{run}
; RUN: amdil-cc -O0 %s -o %t.o && %{run}
; RUN: amdil-cc %s -o %t.o && %{run}

define void @put(ptr addrspace(5) %slot, i32 %value) {
  store i32 %value, ptr addrspace(5) %slot
  ret void
}

define i32 @through_array(i32 %index) {
  br label %late
late:
  %array = alloca [8 x i32], addrspace(5)
  %element = getelementptr i32, ptr addrspace(5) %array, i32 %index
  %value = add i32 %index, 101
  call void @put(ptr addrspace(5) %element, i32 %value)
  %result = load volatile i32, ptr addrspace(5) %element
  ret i32 %result
}

define amdgpu_kernel void @late(ptr addrspace(1) %out, i32 %n) {
entry:
  br label %count
count:
  %i = phi i32 [ 0, %entry ], [ %next, %count ]
  %sum = phi i32 [ 0, %entry ], [ %more, %count ]
  %term = alloca i32, addrspace(5)
  call void @put(ptr addrspace(5) %term, i32 %i)
  %read = load i32, ptr addrspace(5) %term
  %more = add i32 %sum, %read
  %third = call i32 @through_array(i32 %i)
  %next = add i32 %i, 1
  %again = icmp ult i32 %next, %n
  br i1 %again, label %count, label %after
after:
  %slot = alloca i32, addrspace(5)
  store i32 %more, ptr addrspace(5) %slot
  %back = load i32, ptr addrspace(5) %slot
  %twice = shl i32 %back, 1
  %first = insertelement <3 x i32> poison, i32 %twice, i32 0
  %second = insertelement <3 x i32> %first, i32 %more, i32 1
  %all = insertelement <3 x i32> %second, i32 %third, i32 2
  store <3 x i32> %all, ptr addrspace(1) %out
  ret void
}
