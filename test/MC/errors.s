; Each file has one fault, which the error names and points at.
; RUN: rm -rf %t && split-file %s %t
; RUN: test-isa-api assemble $(sed -n 's|^;--- |%t/|p' %s) | FileCheck %s

; CHECK:      rule.s:4:3: error: kcache-lock: the clause does not lock KC0[2]
; CHECK-NEXT: {{^  MOV \* T0.X, KC0\[2\].Z$}}
; CHECK-NEXT: {{^  \^$}}
; CHECK: unknown.s:1:1: error: unknown instruction 'FROB'
; CHECK: misplaced.s:1:1: error: MOV belongs in an ALU clause
; CHECK: family.s:2:1: error: rv770 has no MEM_RAT
; CHECK: chip.s:1:6: error: unknown chip 'tahiti'
; CHECK: label.s:1:6: error: there is no label 'nowhere'
; CHECK: twice.s:2:1: error: 'a' is defined twice
; CHECK: count.s:1:5: error: the clause's count is 0; it can be left out
; CHECK: empty.s:1:1: error: the clause is empty
; CHECK: open.s:2:1: error: the group has no end
; CHECK: gpr.s:2:8: error: a GPR number must be from 0 to 127
; CHECK: modifier.s:2:1: error: encoding: MULADD has three sources
; CHECK: literals.s:3:1: error: literal-count: the group has more than four literals
; CHECK: owed.s:2:1: error: the group is not followed by all its literals
; CHECK: number.s:1:7: error: a number must be from -2147483648 to 4294967295
; CHECK: field.s:1:5: error: NOP has no field MARK on cypress
; CHECK: value.s:1:12: error: POP_COUNT must be from 0 to 7
; CHECK: lock.s:1:17: error: kcache-lock: a lock is one or two whole lines
; CHECK: swizzled.s:1:23: error: a memory write cannot swizzle
; CHECK: string.s:2:9: error: the string has no end
; CHECK: outside.s:1:1: error: .gprs belongs after .kernel
; CHECK: argument.s:2:1: error: argument 0 of k has the wrong size for its kind
; CHECK: huge.s:1:1: error: the code and data exceed 64 MiB

;--- rule.s
ALU @a
CF_END
ALU clause a:
  MOV * T0.X, KC0[2].Z
;--- unknown.s
FROB
;--- misplaced.s
MOV * T0.X, 0
;--- family.s
.cpu rv770
MEM_RAT NOP T0.X, T0.X
;--- chip.s
.cpu tahiti
;--- label.s
JUMP @nowhere
;--- twice.s
a: NOP
a: CF_END
;--- count.s
ALU 3, @a
ALU clause a:
NOP *
;--- empty.s
ALU clause a:
ALU clause b:
;--- open.s
ALU clause a:
MOV T0.X, 0
;--- gpr.s
ALU clause a:
MOV * T128.X, 0
;--- modifier.s
ALU clause a:
MULADD * T0.X, |T0.X|, 0, 0
;--- literals.s
ALU clause a:
CNDE T0.X, 2, 3, 4
ADD * T0.Y, 5, 6
;--- owed.s
ALU clause a:
MOV * T0.X, literal.y
7
;--- number.s
.long 4294967296
;--- field.s
NOP MARK:1
;--- value.s
POP @1 POP:8
;--- lock.s
ALU @a, KC0[CB0:8-24]
;--- swizzled.s
MEM_RAT STORE_RAW T0.YX, T1.X
;--- string.s
.kernel k
.printf "%d
;--- outside.s
.gprs 4
;--- argument.s
.kernel k
.arg "a", "int*" kind:global size:8
CF_END
;--- huge.s
.fill 16777217, 0
