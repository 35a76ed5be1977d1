; Arguments are aligned from byte 36 and take their store size; chars and shorts are not widened.
; RUN: llc -march=amdil -mcpu=cypress %s -o - | FileCheck %s
; RUN: llc -march=amdil -mcpu=cypress -filetype=obj %s -o %t.o
; RUN: amdil-run %t.o out:int:8 char:-1 char:2,3,4,5,6 short:-7 int3:8,9,10 long:11 local:16 | FileCheck %s --check-prefix=RESULT

; CHECK: .arg "out", {{.*}} offset:36 size:4
; CHECK: .arg "byte", {{.*}} offset:40 size:1
; CHECK: .arg "packed", {{.*}} offset:41 size:5
; CHECK: .arg "short", {{.*}} offset:46 size:2
; CHECK: .arg "three", {{.*}} offset:52 size:12
; CHECK: .arg "long", {{.*}} offset:68 size:8
; CHECK: .arg "shared", {{.*}} offset:76 size:4
; The local argument starts after the kernel's own 5 bytes, at its alignment.
; RESULT: arg0: -1 100992003 -7 10 11 16 1 0

@own = internal addrspace(3) global [5 x i8] poison

define amdgpu_kernel void @layout(ptr addrspace(1) %out, i8 %byte, ptr addrspace(4) byref(<{i8, i32}>) %packed, i16 %short, <3 x i32> %three, i64 %long, ptr addrspace(3) align 16 %shared) {
  %a = sext i8 %byte to i32
  %member = getelementptr i8, ptr addrspace(4) %packed, i32 1
  %b = load i32, ptr addrspace(4) %member, align 1
  %c = sext i16 %short to i32
  %d = extractelement <3 x i32> %three, i32 2
  %e = trunc i64 %long to i32
  %f = ptrtoint ptr addrspace(3) %shared to i32
  %g = call i32 @_Z12get_work_dimv()
  %h = ptrtoint ptr addrspace(3) @own to i32
  %v0 = insertelement <8 x i32> poison, i32 %a, i32 0
  %v1 = insertelement <8 x i32> %v0, i32 %b, i32 1
  %v2 = insertelement <8 x i32> %v1, i32 %c, i32 2
  %v3 = insertelement <8 x i32> %v2, i32 %d, i32 3
  %v4 = insertelement <8 x i32> %v3, i32 %e, i32 4
  %v5 = insertelement <8 x i32> %v4, i32 %f, i32 5
  %v6 = insertelement <8 x i32> %v5, i32 %g, i32 6
  %v7 = insertelement <8 x i32> %v6, i32 %h, i32 7
  store <8 x i32> %v7, ptr addrspace(1) %out
  ret void
}

declare i32 @_Z12get_work_dimv()
