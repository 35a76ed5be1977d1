; The cycle model, on programs small enough to work out by hand.

; One wavefront takes 40 + 5 x 8. With many, the SIMD is the limit, at 5 x 4 each.
; RUN: amdil-run %s -k chain -s -g 64 2>&1 | FileCheck %s --check-prefix=CHAIN-1
; CHAIN-1: cycles: 80{{$}}
; RUN: amdil-run %s -k chain -s -g 64 --cost clause_switch=0,alu_latency=10 2>&1 \
; RUN:   | FileCheck %s --check-prefix=CHAIN-2
; CHAIN-2: cycles: 50{{$}}
; RUN: amdil-run %s -k chain -s -g 6400 -l 64 --cost simds=1 2>&1 \
; RUN:   | FileCheck %s --check-prefix=CHAIN-3
; CHAIN-3: cycles: 2000{{$}}
; RUN: amdil-run %s -k chain -s -g 6400 -l 64 2>&1 | FileCheck %s --check-prefix=CHAIN-4
; CHAIN-4: cycles: 100{{$}}
; RUN: not amdil-run %s -k chain --cost lds_banks=3 2>&1 | FileCheck %s --check-prefix=CHAIN-5
; CHAIN-5: error: the cost model cannot take
	.kernel chain
	.gprs 4
chain:
	ALU @groups
	CF_END
ALU clause groups:
	ADD_INT * T0.X, T0.X, 1
	ADD_INT * T0.X, T0.X, 1
	ADD_INT * T0.X, T0.X, 1
	ADD_INT * T0.X, T0.X, 1
	ADD_INT * T0.X, T0.X, 1

; A fetch takes 40 + 16 + 450, which eight resident groups overlap, but two overlap less.
; RUN: amdil-run %s -k few_gprs -s -g 5120 -l 64 --cost simds=1 2>&1 \
; RUN:   | FileCheck %s --check-prefix=FEW-GPRS
; FEW-GPRS: cycles: 5060{{$}}
	.kernel few_gprs
	.gprs 4
few_gprs:
	TEX @fetch
	CF_END
Fetch clause fetch:
	VTX_READ_32 T0.X, T0.Y, 0, #3

; RUN: amdil-run %s -k many_gprs -s -g 5120 -l 64 --cost simds=1 2>&1 \
; RUN:   | FileCheck %s --check-prefix=MANY-GPRS
; MANY-GPRS: cycles: 20240{{$}}
	.kernel many_gprs
	.gprs 100
many_gprs:
	TEX @fetch
	CF_END
Fetch clause fetch:
	VTX_READ_32 T0.X, T0.Y, 0, #3

; With every lane in one bank, each half of the wavefront takes 31 more turns of 2 cycles.
; RUN: amdil-run %s -k banks -s -g 64 int:4 2>&1 | FileCheck %s --check-prefix=BANKS-1
; BANKS-1: cycles: 56{{$}}
; RUN: amdil-run %s -k banks -s -g 64 int:12 2>&1 | FileCheck %s --check-prefix=BANKS-2
; BANKS-2: cycles: 56{{$}}
; RUN: amdil-run %s -k banks -s -g 64 int:128 2>&1 | FileCheck %s --check-prefix=BANKS-3
; BANKS-3: cycles: 180{{$}}
	.kernel banks
	.gprs 4
	.lds 2048
banks:
	ALU @write, KC0[CB0:0-32]
	CF_END
ALU clause write:
	MUL_UINT24 * T0.X, T0.X, KC0[2].Y
	LDS_WRITE * PV.X, 1
