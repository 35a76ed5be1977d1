; Khronos's SPIR 1.2 generator gives every local variable a zeroinitializer, and puts a program-scope
; `constant char *name`, or an array of them, in address space 0.
; DEFINE: %{run} = amdil-run %t.o -k swap -g 2 -l 2 inout:int:5,6 | grep -x 'arg0: 6 5' && \
; DEFINE:   amdil-run %t.o -k letters out:char:2 int:1 | grep -x 'arg0: 65 66'
; RUN: llc -march=amdil -filetype=obj %s -o %t.o && %{run}
; RUN: amdil-cc -O0 %s -o %t.o && %{run}
; RUN: amdil-cc %s -o %t.o && %{run}
; RUN: sed 's/^;written//' %s | not amdil-cc -x ir - -o %t.o 2>&1 | grep 'constant memory cannot be written'

target triple = "spir-unknown-unknown"

@swap.slots = internal addrspace(3) global [2 x i32] zeroinitializer, align 4
@a = private addrspace(2) constant [2 x i8] c"A\00"
@b = private addrspace(2) constant [2 x i8] c"B\00"
@name = global ptr addrspace(2) @a
@names = global [2 x ptr addrspace(2)] [ptr addrspace(2) @a, ptr addrspace(2) @b]

define spir_kernel void @swap(ptr addrspace(1) %p) {
  %i = call spir_func i32 @_Z12get_local_idj(i32 0)
  %at = getelementptr i32, ptr addrspace(1) %p, i32 %i
  %v = load i32, ptr addrspace(1) %at
  %mine = getelementptr i32, ptr addrspace(3) @swap.slots, i32 %i
  store i32 %v, ptr addrspace(3) %mine
  call spir_func void @_Z7barrierj(i32 1)
  %j = xor i32 %i, 1
  %other = getelementptr i32, ptr addrspace(3) @swap.slots, i32 %j
  %w = load i32, ptr addrspace(3) %other
  store i32 %w, ptr addrspace(1) %at
  ret void
}

define spir_kernel void @letters(ptr addrspace(1) %p, i32 %index) {
  %text = load ptr addrspace(2), ptr @name
  %first = load i8, ptr addrspace(2) %text
  store i8 %first, ptr addrspace(1) %p
  %entry = getelementptr ptr addrspace(2), ptr @names, i32 %index
  %chosen = load ptr addrspace(2), ptr %entry
  %second = load i8, ptr addrspace(2) %chosen
  %next = getelementptr i8, ptr addrspace(1) %p, i32 1
  store i8 %second, ptr addrspace(1) %next
;written store ptr addrspace(2) %chosen, ptr @name
  ret void
}

declare spir_func i32 @_Z12get_local_idj(i32)
declare spir_func void @_Z7barrierj(i32)
