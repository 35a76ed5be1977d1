; An undefined value may be copied and stored. It may not reach an address or a branch.

; RUN: amdil-run %s -k stored -x out:int:1 2>&1 | FileCheck %s --check-prefix=STORED
; STORED: arg0: 0xdeadbeef
	.kernel stored
	.gprs 4
stored:
	ALU @index, KC0[CB0:0-32]
	MEM_RAT_CACHELESS STORE_RAW T3.X, T2.X
	CF_END
ALU clause index:
	LSHR * T2.X, KC0[2].Y, 2
	ADD_INT * T2.X, PV.X, T0.X
	ADD_INT * T3.X, T3.Y, 1

; RUN: not amdil-run %s -k address out:int:1 2>&1 | FileCheck %s --check-prefix=ADDRESS
; ADDRESS: error: undefined-address:
	.kernel address
	.gprs 4
address:
	MEM_RAT_CACHELESS STORE_RAW T3.X, T2.X
	CF_END

; RUN: not amdil-run %s -k branch 2>&1 | FileCheck %s --check-prefix=BRANCH
; BRANCH: error: undefined-branch:
	.kernel branch
	.gprs 4
	.stack 1
branch:
	ALU_PUSH_BEFORE @test
	POP @end POP:1
end:
	CF_END
ALU clause test:
	PRED_SETE_INT * ExecMask,PredicateBit, T2.X, 0

; Each lane is tracked on its own.
; RUN: amdil-run %s -k chosen -s -g 2 2>&1 | FileCheck %s --check-prefix=CHOSEN-1
; CHOSEN-1: cycles:
; RUN: not amdil-run %s -k chosen -g 4 2>&1 | FileCheck %s --check-prefix=CHOSEN-2
; CHOSEN-2: error: undefined-branch: {{.*}} work-item (2, 0, 0)
	.kernel chosen
	.gprs 4
	.stack 1
chosen:
	ALU_PUSH_BEFORE @test
	POP @end POP:1
end:
	CF_END
ALU clause test:
	SETE_INT * T3.X, T0.X, 2
	CNDE_INT * T3.X, PV.X, 1, T2.X
	PRED_SETE_INT * ExecMask,PredicateBit, PV.X, 0

; So is each bit.
; RUN: amdil-run %s -k packed -s int:8 2>&1 | FileCheck %s --check-prefix=PACKED-1
; PACKED-1: cycles:
; RUN: not amdil-run %s -k packed int:9 2>&1 | FileCheck %s --check-prefix=PACKED-2
; PACKED-2: error: undefined-branch:
	.kernel packed
	.gprs 4
	.stack 1
packed:
	ALU_PUSH_BEFORE @test, KC0[CB0:0-32]
	POP @end POP:1
end:
	CF_END
ALU clause test:
	BFI_INT * T3.X, 0xff00, T0.X, T2.X
	BFE_UINT * T3.X, PV.X, KC0[2].Y, 8
	PRED_SETE_INT * ExecMask,PredicateBit, PV.X, 0

; RUN: amdil-run %s -k local -s int:1 2>&1 | FileCheck %s --check-prefix=LOCAL-1
; LOCAL-1: cycles:
; RUN: not amdil-run %s -k local int:2 2>&1 | FileCheck %s --check-prefix=LOCAL-2
; LOCAL-2: error: undefined-branch:
	.kernel local
	.gprs 4
	.stack 1
	.lds 1
local:
	ALU_PUSH_BEFORE @test, KC0[CB0:0-32]
	POP @end POP:1
end:
	CF_END
ALU clause test:
	LDS_BYTE_WRITE * 1, 1
	LDS_UBYTE_READ_RET * OQAP, KC0[2].Y
	MOV * T2.X, OQAP
	PRED_SETE_INT * ExecMask,PredicateBit, PV.X, 0

; RUN: not amdil-run %s -k scratch --scratch 16 2>&1 | FileCheck %s --check-prefix=SCRATCH
; SCRATCH: error: undefined-address:
	.kernel scratch
	.gprs 4
scratch:
	TEX @fetch
	MEM_RAT_CACHELESS STORE_RAW T3.X, T2.X
	CF_END
Fetch clause fetch:
	READ_SCRATCH T2.X, T0.X ELEM_SIZE:3 UNCACHED:1

; The constant buffer ends with the arguments.
; RUN: not amdil-run %s -k constant 2>&1 | FileCheck %s --check-prefix=CONSTANT
; CONSTANT: error: undefined-address:
	.kernel constant
	.gprs 4
constant:
	ALU @index, KC0[CB0:0-32]
	MEM_RAT_CACHELESS STORE_RAW T3.X, T2.X
	CF_END
ALU clause index:
	MOV * T2.X, KC0[20].X

; Sources disagree about what PRED_SET writes.
; RUN: not amdil-run %s -k predicate_result 2>&1 | FileCheck %s --check-prefix=PREDICATE-RESULT
; PREDICATE-RESULT: error: undefined-address:
	.kernel predicate_result
	.gprs 4
predicate_result:
	ALU @index
	MEM_RAT_CACHELESS STORE_RAW T3.X, T2.X
	CF_END
ALU clause index:
	PRED_SETE_INT * T2.X, 0, 0

; Undefined low bits spoil higher ones only if they could carry into them.
; RUN: amdil-run %s -k carry -x out:int:1 int:0xfff00000 | FileCheck %s --check-prefix=CARRY-1
; CARRY-1: arg0: 0x0010beef
; RUN: amdil-run %s -k carry -x out:int:1 int:0xfff00001 | FileCheck %s --check-prefix=CARRY-2
; CARRY-2: arg0: 0x0011beef
	.kernel carry
	.gprs 4
carry:
	ALU @add, KC0[CB0:0-32]
	MEM_RAT_CACHELESS STORE_RAW T3.X, T2.X
	CF_END
ALU clause add:
	LSHR * T2.X, KC0[2].Y, 2
	BFI_INT * T3.X, 0xffff, T3.Y, 0x200000
	ADD_INT * T3.X, PV.X, KC0[2].Z

; A factor's low zeros can shift the other's undefined bits out of the product.
; RUN: amdil-run %s -k product -s int:65536 | FileCheck %s --check-prefix=PRODUCT-1
; PRODUCT-1: cycles:
; RUN: not amdil-run %s -k product int:32768 2>&1 | FileCheck %s --check-prefix=PRODUCT-2
; PRODUCT-2: error: undefined-branch:
	.kernel product
	.gprs 4
product:
	ALU @test, KC0[CB0:0-32]
	CF_END
ALU clause test:
	BFI_INT * T3.X, 0xffff, T0.X, T3.Y
	MULADD_UINT24 * T3.X, PV.X, KC0[2].Y, 1
	PRED_SETE_INT * Pred,PredicateBit, PV.X, 0
