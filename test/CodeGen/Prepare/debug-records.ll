; A record whose variable has no place left must not reach LLVM's inliner.
; RUN: llc -march=amdil %s -o - | FileCheck %s
; CHECK: MEM_RAT

define void @helper(ptr addrspace(1) %out) !dbg !3 {
  #dbg_assign(!{}, !4, !DIExpression(), !6, !{}, !DIExpression(), !5)
  store i32 1, ptr addrspace(1) %out, !dbg !5
  ret void
}

define amdgpu_kernel void @kernel(ptr addrspace(1) %out) {
  call void @helper(ptr addrspace(1) %out)
  ret void
}

!llvm.module.flags = !{!0}
!llvm.dbg.cu = !{!1}
!0 = !{i32 2, !"Debug Info Version", i32 3}
!1 = distinct !DICompileUnit(language: DW_LANG_OpenCL, file: !2, emissionKind: FullDebug)
!2 = !DIFile(filename: "k.cl", directory: "")
!3 = distinct !DISubprogram(name: "helper", type: !DISubroutineType(types: !{}), unit: !1, spFlags: DISPFlagDefinition)
!4 = !DILocalVariable(name: "gone", scope: !3)
!5 = !DILocation(line: 1, scope: !3)
!6 = distinct !DIAssignID()
