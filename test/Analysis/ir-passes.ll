; A driver's own optimiser gets the effects of the target's functions, and its passes by name.
; RUN: opt -mtriple=amdil -passes=amdil-attributes -S %s | FileCheck %s --check-prefix=EFFECTS
; RUN: opt -mtriple=amdil -passes='default<O2>' -S %s | FileCheck %s --check-prefix=O2
; RUN: opt -mtriple=amdil -passes=amdil-inline -S %s | FileCheck %s --check-prefix=INLINE
; RUN: opt -mtriple=amdil -passes='print<uniformity>' -disable-output %s 2>&1 \
; RUN:   | FileCheck %s --check-prefix=VARIES
; RUN: sed 's/i64/i4097/' %s | not opt -mtriple=amdil -passes=amdil-check-types -disable-output 2>&1 \
; RUN:   | grep 'in function twice: the type i4097 has more than 4096 bits'

; EFFECTS: declare range(i32 0, 256) i32 @_Z12get_local_idj(i32) [[COMPUTES:#[0-9]+]]
; EFFECTS: declare void @_Z7barrierj(i32) [[SYNCHRONIZES:#[0-9]+]]
; EFFECTS: declare i32 @get_local_identity(){{$}}
; EFFECTS-DAG: attributes [[COMPUTES]] = { nounwind speculatable willreturn memory(none) }
; EFFECTS-DAG: attributes [[SYNCHRONIZES]] = { convergent }

; O2: call {{.*}}@_Z12get_local_idj
; O2-NOT: call {{.*}}@_Z12get_local_idj
; O2-COUNT-2: call void @_Z7barrierj
; O2-NOT: call {{.*}}@_Z12get_local_idj

; INLINE-LABEL: void @twice
; INLINE-NOT: @id
; INLINE: ret void

; VARIES-LABEL: function 'twice'
; VARIES: DIVERGENT: %item =
; VARIES-NOT: DIVERGENT: %group =
define amdgpu_kernel void @twice(ptr addrspace(1) %out, i64 %wide) {
  %item = call i32 @llvm.amdgcn.workitem.id.x()
  %group = call i32 @llvm.amdgcn.workgroup.id.x()
  %first = call i32 @id()
  call void @_Z7barrierj(i32 1)
  call void @_Z7barrierj(i32 1)
  %second = call i32 @id()
  %other = call i32 @get_local_identity()
  store volatile i32 %first, ptr addrspace(1) %out
  store volatile i32 %second, ptr addrspace(1) %out
  store volatile i64 %wide, ptr addrspace(1) %out
  ret void
}

define internal i32 @id() {
  %id = call i32 @_Z12get_local_idj(i32 0)
  ret i32 %id
}

declare i32 @_Z12get_local_idj(i32)
declare void @_Z7barrierj(i32)
declare i32 @get_local_identity()
