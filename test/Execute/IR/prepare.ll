; RUN: llc -march=amdil -mcpu=cypress -print-after=amdil-prepare -filetype=obj %s -o %t.o 2>&1 | FileCheck %s
; RUN: amdil-run %t.o -k irreducible -g 4 out:int:4 | FileCheck %s --check-prefix=RESULT

; Only entry points keep a body, and calls are inlined through aliases and noinline alike.
; CHECK-NOT: define {{.*}}@twice
; CHECK-LABEL: define amdgpu_kernel void @calls
; CHECK-NOT: {{call |alloca}}
; CHECK: ret void
@double = alias i32 (i32), ptr @twice
define i32 @twice(i32 %x) noinline optnone {
  %slot = alloca i32, addrspace(5)
  store i32 %x, ptr addrspace(5) %slot
  %again = load i32, ptr addrspace(5) %slot
  %sum = add i32 %again, %x
  ret i32 %sum
}

define amdgpu_kernel void @calls(ptr addrspace(1) %out, i32 %x) noinline optnone {
  %once = call i32 @twice(i32 %x)
  %result = call i32 @double(i32 %once)
  store i32 %result, ptr addrspace(1) %out
  ret void
}

; A loop with two entries gets one, even under optnone.
; CHECK-LABEL: define amdgpu_kernel void @irreducible
; CHECK: irr.guard:
; RESULT: arg0: 18 26 26 18
define amdgpu_kernel void @irreducible(ptr addrspace(1) %out) noinline optnone {
entry:
  %id = call i32 @llvm.r600.read.tidig.x()
  %is_odd = trunc i32 %id to i1
  switch i1 %is_odd, label %add [i1 true, label %double]
add:
  %a = phi i32 [%id, %entry], [%doubled, %double]
  %added = add i32 %a, 3
  br label %double
double:
  %b = phi i32 [%id, %entry], [%added, %add]
  %doubled = mul i32 %b, 2
  %again = icmp ult i32 %doubled, 12
  br i1 %again, label %add, label %exit
exit:
  %at = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %doubled, ptr addrspace(1) %at
  ret void
}
