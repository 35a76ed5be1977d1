; The buffers and strides of a launch choose its entry. Each entry stores its own number.
; RUN: amdil-cc %s -o %t.o
; RUN: amdil-run %t.o out:int:1 in:int:0 in:int:0 int:1 | grep -x 'arg0: 3'
; RUN: amdil-run %t.o out:int:1 in:int:0 in:int:0 int:8388607 | grep -x 'arg0: 3'
; RUN: amdil-run %t.o out:int:1 in:int:0 null int:1 | grep -x 'arg0: 3'
; RUN: amdil-run %t.o out:int:1 in:int:0 in:int:0 int:0 | grep -x 'arg0: 2'
; RUN: amdil-run %t.o out:int:1 in:int:0 in:int:0 int:-1 | grep -x 'arg0: 2'
; RUN: amdil-run %t.o out:int:1 in:int:0 in:int:0 int:8388608 | grep -x 'arg0: 2'

; RUN: amdil-run %t.o --first-entry out:int:1 in:int:0 in:int:0 int:1 | grep -x 'arg0: 1'

; Buffers that are only read may be the same.
; RUN: amdil-run %t.o out:int:1 in:int:0 alias:1 int:1 | grep -x 'arg0: 3'
; RUN: amdil-run %t.o out:int:1 in:int:0 alias:0 int:1 | grep -x 'arg0: 1'
; RUN: amdil-run %t.o out:int:2 alias:0+4 in:int:0 int:1 | grep -x 'arg0: 1 0'

.kernel k
    .arg "out", "int*" kind:global
    .arg "a", "int*" kind:global
    .arg "b", "int*" kind:constant
    .arg "stride", "int" kind:value size:4
    ALU @a, KC0[CB0:0-16]
    MEM_RAT_CACHELESS STORE_RAW T1.X, T0.X, 1
  ALU clause a:
    LSHR * T0.X, KC0[2].Y, 2
    MOV * T1.X, 1

.kernel distinct
    .further when:2 max_group_size:256 written_args:1
    ALU @a, KC0[CB0:0-16]
    MEM_RAT_CACHELESS STORE_RAW T1.X, T0.X, 1
  ALU clause a:
    LSHR * T0.X, KC0[2].Y, 2
    MOV * T1.X, 2

.kernel strided
    .further when:6 max_group_size:256 written_args:1 strides:0x1000
    ALU @a, KC0[CB0:0-16]
    MEM_RAT_CACHELESS STORE_RAW T1.X, T0.X, 1
  ALU clause a:
    LSHR * T0.X, KC0[2].Y, 2
    MOV * T1.X, 3
