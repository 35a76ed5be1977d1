; SPIR's null is the same as a constant, as a cast, in a table and as zeroed memory, and no object
; lies there.
; RUN: llc -march=amdil -mcpu=cypress -filetype=obj %s -o %t.o
; RUN: amdil-run %t.o -k nulls out:int:8 in:int:0,0 | FileCheck %s

; CHECK: arg0: -1 -1 -1 0 -1 -1 -1 0

target triple = "spir-unknown-unknown"

@shared = addrspace(3) global i32 undef
@table = addrspace(2) constant { ptr addrspace(3), ptr } {
  ptr addrspace(3) addrspacecast (ptr addrspace(4) null to ptr addrspace(3)),
  ptr addrspacecast (ptr addrspace(4) null to ptr) }

define spir_kernel void @nulls(ptr addrspace(1) %out, ptr addrspace(1) %zeros) {
  %own = alloca i32
  %listed = load { ptr addrspace(3), ptr }, ptr addrspace(2) @table

  %local = load ptr addrspace(3), ptr addrspace(1) %zeros
  %listed_local = extractvalue { ptr addrspace(3), ptr } %listed, 0
  %locals = insertelement <4 x ptr addrspace(3)> <ptr addrspace(3) poison, ptr addrspace(3) null,
      ptr addrspace(3) addrspacecast (ptr addrspace(4) null to ptr addrspace(3)),
      ptr addrspace(3) @shared>, ptr addrspace(3) %listed_local, i32 0
  %one_local = insertelement <4 x ptr addrspace(3)> poison, ptr addrspace(3) %local, i32 0
  %all_local = shufflevector <4 x ptr addrspace(3)> %one_local, <4 x ptr addrspace(3)> poison, <4 x i32> zeroinitializer
  %same_local = icmp eq <4 x ptr addrspace(3)> %locals, %all_local

  %private = load ptr, ptr addrspace(1) %zeros
  %listed_private = extractvalue { ptr addrspace(3), ptr } %listed, 1
  %some = insertelement <4 x ptr> <ptr poison, ptr null,
      ptr addrspacecast (ptr addrspace(4) null to ptr), ptr poison>, ptr %listed_private, i32 0
  %privates = insertelement <4 x ptr> %some, ptr %own, i32 3
  %one_private = insertelement <4 x ptr> poison, ptr %private, i32 0
  %all_private = shufflevector <4 x ptr> %one_private, <4 x ptr> poison, <4 x i32> zeroinitializer
  %same_private = icmp eq <4 x ptr> %privates, %all_private

  %same = shufflevector <4 x i1> %same_local, <4 x i1> %same_private, <8 x i32> <i32 0, i32 1, i32 2, i32 3, i32 4, i32 5, i32 6, i32 7>
  %result = sext <8 x i1> %same to <8 x i32>
  store <8 x i32> %result, ptr addrspace(1) %out, align 4
  ret void
}
