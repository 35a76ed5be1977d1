; Every access is checked against what is bound, on both sides of the edge.

; RUN: amdil-run %s -k store -g 4 out:int:4 2>&1 | FileCheck %s --check-prefix=STORE-1
; STORE-1: arg0: 0 1 2 3
; RUN: not amdil-run %s -k store -g 5 out:int:4 2>&1 | FileCheck %s --check-prefix=STORE-2
; STORE-2: error: global-bounds: 4 bytes at {{.*}} are at offset 16 of a buffer of 16, in work-item (4, 0, 0) at 1: MEM_RAT_CACHELESS
; RUN: not amdil-run %s -k store null 2>&1 | FileCheck %s --check-prefix=STORE-3
; STORE-3: error: global-bounds: 4 bytes at 0x0 are in no buffer
; RUN: not amdil-run %s -k store in:int:1 2>&1 | FileCheck %s --check-prefix=STORE-4
; STORE-4: error: read-only:
	.kernel store
	.gprs 4
store:
	ALU @index, KC0[CB0:0-32]
	MEM_RAT_CACHELESS STORE_RAW T3.X, T2.X
	CF_END
ALU clause index:
	LSHR * T2.X, KC0[2].Y, 2
	ADD_INT * T2.X, PV.X, T0.X
	MOV * T3.X, T0.X

; A dword may be read from a buffer that ends within it, and the rest is poison.
; RUN: amdil-run %s -k load out:int:1 in:int:5,6 int:4 2>&1 | FileCheck %s --check-prefix=LOAD-1
; LOAD-1: arg0: 6
; RUN: not amdil-run %s -k load out:int:1 in:int:5,6 int:8 2>&1 \
; RUN:   | FileCheck %s --check-prefix=LOAD-2
; LOAD-2: error: global-bounds:
; RUN: not amdil-run %s -k load out:int:1 in:int:5,6 int:-4 2>&1 \
; RUN:   | FileCheck %s --check-prefix=LOAD-3
; LOAD-3: error: global-bounds:
; RUN: not amdil-run %s -k load out:int:1 in:int:5,6 int:2 2>&1 \
; RUN:   | FileCheck %s --check-prefix=LOAD-4
; LOAD-4: error: alignment:
; RUN: amdil-run %s -k load -x out:int:1 in:char:1,2,3 int:0 2>&1 \
; RUN:   | FileCheck %s --check-prefix=LOAD-5
; LOAD-5: arg0: 0xde030201
	.kernel load
	.gprs 4
load:
	ALU @index, KC0[CB0:0-32]
	TEX @fetch
	MEM_RAT_CACHELESS STORE_RAW T3.X, T2.X
	CF_END
ALU clause index:
	LSHR * T2.X, KC0[2].Y, 2
	ADD_INT * T2.X, PV.X, T0.X
	ADD_INT * T3.X, KC0[2].Z, KC0[2].W
Fetch clause fetch:
	VTX_READ_32 T3.X, T3.X, 0, #1

; RUN: amdil-run %s -k local -s int:4 2>&1 | FileCheck %s --check-prefix=LOCAL-1
; LOCAL-1: cycles:
; RUN: not amdil-run %s -k local int:8 2>&1 | FileCheck %s --check-prefix=LOCAL-2
; LOCAL-2: error: local-bounds:
; RUN: not amdil-run %s -k local int:2 2>&1 | FileCheck %s --check-prefix=LOCAL-3
; LOCAL-3: error: alignment:
; RUN: amdil-run %s -k local -s int:16 local:12 2>&1 | FileCheck %s --check-prefix=LOCAL-4
; LOCAL-4: cycles:
; RUN: not amdil-run %s -k local int:0 local:32764 2>&1 | FileCheck %s --check-prefix=LOCAL-5
; LOCAL-5: error: lds-size:
	.kernel local
	.gprs 4
	.lds 2
local:
	ALU @write, KC0[CB0:0-32]
	CF_END
ALU clause write:
	LDS_WRITE * KC0[2].Y, 1

; RUN: amdil-run %s -k scratch -s --scratch 48 int:1 2>&1 | FileCheck %s --check-prefix=SCRATCH-1
; SCRATCH-1: cycles:
; RUN: not amdil-run %s -k scratch --scratch 48 int:2 2>&1 | FileCheck %s --check-prefix=SCRATCH-2
; SCRATCH-2: error: scratch-bounds: element 3
; RUN: not amdil-run %s -k scratch --scratch 96 int:3 2>&1 | FileCheck %s --check-prefix=SCRATCH-3
; SCRATCH-3: error: scratch-bounds: index 3
	.kernel scratch
	.gprs 4
scratch:
	ALU @index, KC0[CB0:0-32]
	MEM_SCRATCH T0.X, T2.X ARRAY_BASE:1 ARRAY_SIZE:2
	CF_END
ALU clause index:
	MOV * T2.X, KC0[2].Y

; RUN: amdil-run %s -k relative -s int:1 2>&1 | FileCheck %s --check-prefix=RELATIVE-1
; RELATIVE-1: cycles:
; RUN: not amdil-run %s -k relative int:2 2>&1 | FileCheck %s --check-prefix=RELATIVE-2
; RELATIVE-2: error: gpr-bounds: writes GPR 4 of 4
; RUN: not amdil-run %s -k relative int:-2 2>&1 | FileCheck %s --check-prefix=RELATIVE-3
; RELATIVE-3: error: gpr-bounds: reads GPR -1 of 4
	.kernel relative
	.gprs 4
relative:
	ALU @move, KC0[CB0:0-32]
	CF_END
ALU clause move:
	MOVA_INT * AR.x, KC0[2].Y
	MOV * T2.Y, T(1 + AR.x).X
	MOV * T(2 + AR.x).X, 1

; RUN: amdil-run %s -k many_gprs -s -g 192 -l 192 2>&1 | FileCheck %s --check-prefix=MANY-GPRS-1
; MANY-GPRS-1: waves_per_simd: 3
; RUN: not amdil-run %s -k many_gprs -g 193 -l 193 2>&1 | FileCheck %s --check-prefix=MANY-GPRS-2
; MANY-GPRS-2: error: gpr-pool:
	.kernel many_gprs
	.gprs 63
many_gprs:
	NOP
	CF_END

; RUN: not amdil-run %s -k unbound_buffer 2>&1 | FileCheck %s --check-prefix=UNBOUND-BUFFER
; UNBOUND-BUFFER: error: unbound: fetch resource 9
	.kernel unbound_buffer
	.gprs 4
unbound_buffer:
	TEX @fetch
	CF_END
Fetch clause fetch:
	VTX_READ_32 T3.X, T0.X, 0, #9

; RUN: not amdil-run %s -k unbound_rat 2>&1 | FileCheck %s --check-prefix=UNBOUND-RAT
; UNBOUND-RAT: error: unbound: RAT 3
	.kernel unbound_rat
	.gprs 4
unbound_rat:
	MEM_RAT_CACHELESS STORE_RAW RAT(3) T0.X, T0.X
	CF_END

; RUN: not amdil-run %s -k export 2>&1 | FileCheck %s --check-prefix=EXPORT
; EXPORT: error: unbound: a kernel has nowhere to export to
	.kernel export
	.gprs 4
export:
	EXPORT_DONE T0.XYZW
	CF_END

; RUN: not amdil-run %s -k unmodelled 2>&1 | FileCheck %s --check-prefix=UNMODELLED
; UNMODELLED: error: unsupported: this source is not simulated
	.kernel unmodelled
	.gprs 4
unmodelled:
	ALU @clock
	CF_END
ALU clause clock:
	MOV * T0.X, TIME_LO
