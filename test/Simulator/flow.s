; Lane states, barriers and the rules about what a wavefront shares.

; RUN: amdil-run %s -k if_else -g 4 out:int:4 int:1 2>&1 | FileCheck %s --check-prefix=IF-ELSE-1
; IF-ELSE-1: arg0: 9 9 7 7
; RUN: amdil-run %s -k if_else -g 4 out:int:4 int:5 2>&1 | FileCheck %s --check-prefix=IF-ELSE-2
; IF-ELSE-2: arg0: 9 9 9 9
; RUN: amdil-run %s -k if_else -g 4 out:int:4 int:-1 2>&1 | FileCheck %s --check-prefix=IF-ELSE-3
; IF-ELSE-3: arg0: 7 7 7 7
	.kernel if_else
	.gprs 4
	.stack 1
if_else:
	ALU_PUSH_BEFORE @test, KC0[CB0:0-32]
	JUMP @else
	ALU @then
else:
	ELSE @end POP:1
	ALU_POP_AFTER @otherwise
end:
	MEM_RAT_CACHELESS STORE_RAW T3.X, T2.X
	CF_END
ALU clause test:
	LSHR * T2.X, KC0[2].Y, 2
	ADD_INT * T2.X, PV.X, T0.X
	PRED_SETGT_INT * ExecMask,PredicateBit, T0.X, KC0[2].Z
ALU clause then:
	MOV * T3.X, 7
ALU clause otherwise:
	MOV * T3.X, 9

; RUN: amdil-run %s -k odd_sums -g 8 out:int:8 2>&1 | FileCheck %s --check-prefix=ODD-SUMS
; ODD-SUMS: arg0: 0 1 1 4 4 9 9 16
	.kernel odd_sums
	.gprs 4
	.stack 2
odd_sums:
	ALU @start, KC0[CB0:0-32]
	LOOP_START_DX10 @done
top:
	ALU_BREAK @more
	ALU_CONTINUE @odd
	ALU @add
	END_LOOP @top
done:
	MEM_RAT_CACHELESS STORE_RAW T3.X, T2.X
	CF_END
ALU clause start:
	LSHR * T2.X, KC0[2].Y, 2
	ADD_INT * T2.X, PV.X, T0.X
	MOV T3.X, 0
	MOV * T3.Y, 0
ALU clause more:
	PRED_SETGT_INT * ExecMask,PredicateBit, T0.X, T3.Y
ALU clause odd:
	ADD_INT * T3.Y, T3.Y, 1
	AND_INT * T3.Z, PV.Y, 1
	PRED_SETNE_INT * ExecMask,PredicateBit, PV.Z, 0
ALU clause add:
	ADD_INT * T3.X, T3.X, T3.Y

; A group's reads precede its writes.
; RUN: amdil-run %s -k swap out:int:1 2>&1 | FileCheck %s --check-prefix=SWAP
; SWAP: arg0: 19
	.kernel swap
	.gprs 4
swap:
	ALU @moves, KC0[CB0:0-32]
	MEM_RAT_CACHELESS STORE_RAW T3.X, T2.X
	CF_END
ALU clause moves:
	LSHR * T2.X, KC0[2].Y, 2
	ADD_INT * T2.X, PV.X, T0.X
	MOV T3.X, 1
	MOV * T3.Y, 20
	MOV T3.X, T3.Y
	MOV * T3.Y, T3.X
	SUB_INT * T3.X, PV.X, T3.Y

; RUN: amdil-run %s -k barrier -s -g 128 int:128 2>&1 | FileCheck %s --check-prefix=BARRIER-1
; BARRIER-1: cycles:
; RUN: not amdil-run %s -k barrier -g 128 int:127 2>&1 | FileCheck %s --check-prefix=BARRIER-2
; BARRIER-2: error: divergent-barrier: a work-item is inactive
; RUN: not amdil-run %s -k barrier -g 128 int:64 2>&1 | FileCheck %s --check-prefix=BARRIER-3
; BARRIER-3: error: divergent-barrier: wavefront 1 has ended
	.kernel barrier
	.gprs 4
	.stack 1
barrier:
	ALU_PUSH_BEFORE @test, KC0[CB0:0-32]
	JUMP @end POP:1
	ALU_POP_AFTER @wait
end:
	CF_END
ALU clause test:
	PRED_SETGT_INT * ExecMask,PredicateBit, KC0[2].Y, T0.X
ALU clause wait:
	GROUP_BARRIER *

; RUN: amdil-run %s -k index -s -g 1 2>&1 | FileCheck %s --check-prefix=INDEX-1
; INDEX-1: cycles:
; RUN: not amdil-run %s -k index -g 2 2>&1 | FileCheck %s --check-prefix=INDEX-2
; INDEX-2: error: divergent-index:
	.kernel index
	.gprs 4
index:
	ALU @load
	CF_END
ALU clause load:
	MOVA_INT * AR.x, T0.X
	SET_CF_IDX0 *

; RUN: not amdil-run %s -k endless --step-limit 1000 2>&1 | FileCheck %s --check-prefix=ENDLESS
; ENDLESS: error: step-limit:
	.kernel endless
	.gprs 4
	.stack 1
endless:
	LOOP_START_DX10 @done
top:
	END_LOOP @top
done:
	CF_END

; Threads do not change which fault is reported.
; RUN: not amdil-run %s -k late_fault -j 8 -g 100000 -l 1 out:int:50000 2>&1 \
; RUN:   | FileCheck %s --check-prefix=LATE-FAULT
; LATE-FAULT: error: global-bounds: {{.*}} work-item (50000, 0, 0)
	.kernel late_fault
	.gprs 4
late_fault:
	ALU @index, KC0[CB0:0-32]
	MEM_RAT_CACHELESS STORE_RAW T3.X, T2.X
	CF_END
ALU clause index:
	LSHR * T2.X, KC0[2].Y, 2
	ADD_INT * T2.X, PV.X, T1.X
	MOV * T3.X, T1.X
