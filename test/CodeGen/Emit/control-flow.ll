; RUN: llc -march=amdil -mcpu=cypress < %s | FileCheck %s --check-prefixes=CHECK,CYPRESS
; RUN: llc -march=amdil -mcpu=cayman < %s | FileCheck %s --check-prefixes=CHECK,CAYMAN
; RUN: llc -march=amdil -stop-after=amdil-structure < %s | FileCheck %s --check-prefix=MIR

; CHECK-LABEL: {{^}}if_else:
; CHECK:      ALU_PUSH_BEFORE
; CHECK-NEXT: JUMP @[[ELSE:[0-9]+]] POP:0
; CHECK:      [[ELSE]]: ELSE @[[END:[0-9]+]] POP:1
; CHECK:      POP @[[END]] POP:1
define amdgpu_kernel void @if_else(ptr addrspace(1) %a, ptr addrspace(1) %b) {
  %id = call i32 @llvm.r600.read.tidig.x()
  %low = icmp ult i32 %id, 5
  br i1 %low, label %then, label %else
then:
  store i32 1, ptr addrspace(1) %a
  br label %end
else:
  store i16 2, ptr addrspace(1) %b
  br label %end
end:
  ret void
}

; Cayman has no ALU_BREAK, and inside two loops its ALU_PUSH_BEFORE is faulty.
; CHECK-LABEL: {{^}}nested_loops:
; CHECK-COUNT-2: LOOP_START_DX10
; CYPRESS:       ALU_BREAK
; CYPRESS-NEXT:  END_LOOP
; CAYMAN:        {{^.?}}PUSH @
; CAYMAN-NEXT:   ALU {{[0-9]}}
; CAYMAN-NEXT:   JUMP
; CAYMAN-NEXT:   LOOP_BREAK
; CAYMAN:        END_LOOP
; CAYMAN-NEXT:   ALU_PUSH_BEFORE
define amdgpu_kernel void @nested_loops(ptr addrspace(1) %out, i32 %n) {
entry:
  br label %outer
outer:
  %i = phi i32 [0, %entry], [%i1, %next]
  br label %inner
inner:
  %j = phi i32 [0, %outer], [%j1, %inner]
  store i32 %j, ptr addrspace(1) %out
  %j1 = add i32 %j, 1
  %again = icmp ult i32 %j1, %i
  br i1 %again, label %inner, label %next, !llvm.loop !0
next:
  %i1 = add i32 %i, 1
  %more = icmp ult i32 %i1, %n
  br i1 %more, label %outer, label %end
end:
  ret void
}

; Two exits to one place need no selector: each is a break.
; MIR-LABEL: name: two_breaks
; MIR:       LOOP
; MIR:       BREAK
; MIR:       ENDLOOP
; MIR-NOT:   BRANCH
; MIR:       RETURN
define amdgpu_kernel void @two_breaks(ptr addrspace(1) %p, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [0, %entry], [%i1, %next]
  %at = getelementptr i32, ptr addrspace(1) %p, i32 %i
  %v = load i32, ptr addrspace(1) %at
  %found = icmp eq i32 %v, 7
  br i1 %found, label %end, label %next
next:
  store i32 0, ptr addrspace(1) %at
  %i1 = add i32 %i, 1
  %more = icmp ult i32 %i1, %n
  br i1 %more, label %loop, label %end
end:
  %result = phi i32 [%i, %loop], [-1, %next]
  store i32 %result, ptr addrspace(1) %p
  ret void
}

; A block that two branches share is placed once, under a guard, with its barrier.
; CHECK-LABEL: {{^}}shared_block:
; CHECK:     GROUP_BARRIER
; CHECK-NOT: GROUP_BARRIER
define amdgpu_kernel void @shared_block(ptr addrspace(1) %p, i1 %a) {
entry:
  br i1 %a, label %shared, label %test
test:
  %v = load i32, ptr addrspace(1) %p
  %b = icmp eq i32 %v, 0
  br i1 %b, label %shared, label %end
shared:
  call void @llvm.r600.group.barrier()
  br label %end
end:
  store i32 1, ptr addrspace(1) %p
  ret void
}

!0 = distinct !{!0, !{!"llvm.loop.unroll.disable"}}
