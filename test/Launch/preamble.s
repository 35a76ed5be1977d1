; A preamble computes constants and binds buffers, and a step that fails leaves the first entry.
; RUN: amdil-cc %s -o %t.o
; RUN: amdil-run %t.o out:int:1 in:int:5,7 int:20 | grep -x 'arg0: 68'
; RUN: amdil-run %t.o out:int:1 in:int:5,7 int:256 | grep -x 'arg0: 1'
; RUN: amdil-run %t.o out:int:1 in:int:5 int:20 | grep -x 'arg0: 1'
; RUN: amdil-run %t.o out:int:1 null int:20 | grep -x 'arg0: 1'
; RUN: amdil-run %t.o out:int:4 alias:0+4 int:20 | grep -x 'arg0: 1 0 0 0'

; So does a step that names what does not exist.
; RUN: sed 's/^ *.step ADD_INT CB0.5./.step ADD_INT CB0[4000]/' %s > %t.s
; RUN: amdil-run %t.s out:int:1 in:int:5,7 int:20 | grep -x 'arg0: 1'
; RUN: sed 's/^ *.step BIND 1, 1/.step BIND 1, 3/' %s > %t.s
; RUN: amdil-run %t.s out:int:1 in:int:5,7 int:20 | grep -x 'arg0: 1'
; RUN: sed 's/^ *.step BIND 1/.step BIND 16/' %s > %t.s
; RUN: amdil-run %t.s out:int:1 in:int:5,7 int:20 | grep -x 'arg0: 1'

; SIZE gives a buffer's bytes, and fails without a buffer.
; RUN: sed 's/^ *.step MULLO_INT.*/.step SIZE CB0[5].Y, 1/' %s > %t.s
; RUN: amdil-run %t.s out:int:1 in:int:5,7,9 int:20 | grep -x 'arg0: 20'
; RUN: sed 's/^ *.step MULLO_INT.*/.step SIZE CB0[5].Y, 2/' %s > %t.s
; RUN: amdil-run %t.s out:int:1 in:int:5,7 int:20 | grep -x 'arg0: 1'

; RUN: amdil-cc -S %t.o -o %t.s && amdil-cc %t.s -o %t.again.o && cmp %t.o %t.again.o
; RUN: sed 's/^ *.step ADD_INT/.step KILLE/' %s | not llvm-mc -triple=amdil 2>&1 \
; RUN:   | grep 'expected an operation that a preamble can have'

.kernel k
    .arg "out", "int*" kind:global
    .arg "table", "int*" kind:constant
    .arg "n", "int" kind:value size:4
    ALU @a, KC0[CB0:0-16]
    MEM_RAT_CACHELESS STORE_RAW T1.X, T0.X, 1
  ALU clause a:
    LSHR * T0.X, KC0[2].Y, 2
    MOV * T1.X, 1

.kernel prepared
    .further when:8 max_group_size:256
    .step REQUIRE_CLEAR CB0[2].W, 0xffffff00
    .step BIND 1, 1, 8
    .step MULLO_INT CB0[5].Y, CB0[2].W, 3
    .step ADD_INT CB0[5].X, CB0[5].Y, 1
    ALU @a, KC0[CB0:0-16], KC1[CB1:0-16]
    MEM_RAT_CACHELESS STORE_RAW T1.X, T0.X, 1
  ALU clause a:
    LSHR * T0.X, KC0[2].Y, 2
    ADD_INT * T1.X, KC0[5].X, KC1[0].Y
