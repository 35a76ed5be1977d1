; The edges of floating point, which upstream's kernels do not reach.

; Denormals are flushed, as results and as sources.
; RUN: amdil-run %s -k multiply out:float:1 float:1e-30,1e-10 2>&1 \
; RUN:   | FileCheck %s --check-prefix=MULTIPLY-1
; MULTIPLY-1: arg0: 0{{$}}
; RUN: amdil-run %s -k multiply out:float:1 float:1e-40,1e30 2>&1 \
; RUN:   | FileCheck %s --check-prefix=MULTIPLY-2
; MULTIPLY-2: arg0: 0{{$}}
; RUN: amdil-run %s -k multiply out:float:1 float:0,inf 2>&1 \
; RUN:   | FileCheck %s --check-prefix=MULTIPLY-3
; MULTIPLY-3: arg0: nan
	.kernel multiply
	.gprs 4
multiply:
	ALU @compute, KC0[CB0:0-32]
	MEM_RAT_CACHELESS STORE_RAW T3.X, T2.X
	CF_END
ALU clause compute:
	LSHR * T2.X, KC0[2].Y, 2
	MUL_IEEE * T3.X, KC0[2].Z, KC0[2].W

; RUN: amdil-run %s -k legacy out:float:1 float:0,inf 2>&1 | FileCheck %s --check-prefix=LEGACY
; LEGACY: arg0: 0{{$}}
	.kernel legacy
	.gprs 4
legacy:
	ALU @compute, KC0[CB0:0-32]
	MEM_RAT_CACHELESS STORE_RAW T3.X, T2.X
	CF_END
ALU clause compute:
	LSHR * T2.X, KC0[2].Y, 2
	MUL * T3.X, KC0[2].Z, KC0[2].W

; A clamp changes only its own slot's result, also beside the same operation without one.
; RUN: amdil-run %s -k clamp_beside_copy out:float:2 float:7 2>&1 | FileCheck %s --check-prefix=BESIDE
; BESIDE: arg0: 1 7{{$}}
	.kernel clamp_beside_copy
	.gprs 4
clamp_beside_copy:
	ALU @compute, KC0[CB0:0-32]
	MEM_RAT_CACHELESS STORE_RAW T3.XY, T2.X
	CF_END
ALU clause compute:
	LSHR * T2.X, KC0[2].Y, 2
	MOV_SAT T3.X, KC0[2].Z
	MOV * T3.Y, KC0[2].Z

; RUN: amdil-run %s -k two_roundings out:float:1 float:4097,-16785408 2>&1 \
; RUN:   | FileCheck %s --check-prefix=TWO-ROUNDINGS
; TWO-ROUNDINGS: arg0: 0{{$}}
	.kernel two_roundings
	.gprs 4
two_roundings:
	ALU @compute, KC0[CB0:0-32]
	MEM_RAT_CACHELESS STORE_RAW T3.X, T2.X
	CF_END
ALU clause compute:
	LSHR * T2.X, KC0[2].Y, 2
	MULADD_IEEE * T3.X, KC0[2].Z, KC0[2].Z, KC0[2].W

; RUN: amdil-run %s -k one_rounding out:float:1 float:4097,-16785408 2>&1 \
; RUN:   | FileCheck %s --check-prefix=ONE-ROUNDING
; ONE-ROUNDING: arg0: 1{{$}}
	.kernel one_rounding
	.gprs 4
one_rounding:
	ALU @compute, KC0[CB0:0-32]
	MEM_RAT_CACHELESS STORE_RAW T3.X, T2.X
	CF_END
ALU clause compute:
	LSHR * T2.X, KC0[2].Y, 2
	FMA * T3.X, KC0[2].Z, KC0[2].Z, KC0[2].W

; RUN: amdil-run %s -k modifiers out:float:1 float:-1,2 2>&1 \
; RUN:   | FileCheck %s --check-prefix=MODIFIERS-1
; MODIFIERS-1: arg0: 0.5{{$}}
; RUN: amdil-run %s -k modifiers out:float:1 float:1,9 2>&1 \
; RUN:   | FileCheck %s --check-prefix=MODIFIERS-2
; MODIFIERS-2: arg0: 1{{$}}
; RUN: amdil-run %s -k modifiers out:float:1 float:nan,0 2>&1 \
; RUN:   | FileCheck %s --check-prefix=MODIFIERS-3
; MODIFIERS-3: arg0: 0{{$}}
	.kernel modifiers
	.gprs 4
modifiers:
	ALU @compute, KC0[CB0:0-32]
	MEM_RAT_CACHELESS STORE_RAW T3.X, T2.X
	CF_END
ALU clause compute:
	LSHR * T2.X, KC0[2].Y, 2
	ADD_SAT * T3.X / 2.0, -|KC0[2].Z|, KC0[2].W

; RUN: amdil-run %s -k convert out:int:1 float:-3 2>&1 | FileCheck %s --check-prefix=CONVERT-1
; CONVERT-1: arg0: -3
; RUN: amdil-run %s -k convert out:int:1 float:3e9 2>&1 | FileCheck %s --check-prefix=CONVERT-2
; CONVERT-2: arg0: 2147483647
; RUN: not amdil-run %s -k convert out:int:1 float:2.5 2>&1 | FileCheck %s --check-prefix=CONVERT-3
; CONVERT-3: error: conversion-rounding:
	.kernel convert
	.gprs 4
convert:
	ALU @compute, KC0[CB0:0-32]
	MEM_RAT_CACHELESS STORE_RAW T3.X, T2.X
	CF_END
ALU clause compute:
	LSHR * T2.X, KC0[2].Y, 2
	FLT_TO_INT * T3.X, KC0[2].Z

; RUN: amdil-run %s -k sine out:float:1 float:-0.25 2>&1 | FileCheck %s --check-prefix=SINE-1
; SINE-1: arg0: -1{{$}}
; RUN: not amdil-run %s -k sine out:float:1 float:0.75 2>&1 | FileCheck %s --check-prefix=SINE-2
; SINE-2: error: angle-range:
	.kernel sine
	.gprs 4
sine:
	ALU @compute, KC0[CB0:0-32]
	MEM_RAT_CACHELESS STORE_RAW T3.X, T2.X
	CF_END
ALU clause compute:
	LSHR * T2.X, KC0[2].Y, 2
	SIN * T3.X, KC0[2].Z

; RUN: amdil-run %s -k reciprocal out:float:1 float:3 2>&1 \
; RUN:   | FileCheck %s --check-prefix=RECIPROCAL-1
; RECIPROCAL-1: arg0: 0.33333334
; RUN: amdil-run %s -k reciprocal --rough out:float:1 float:3 2>&1 \
; RUN:   | FileCheck %s --check-prefix=RECIPROCAL-2
; RECIPROCAL-2: arg0: 0.3333333{{$}}
	.kernel reciprocal
	.gprs 4
reciprocal:
	ALU @compute, KC0[CB0:0-32]
	MEM_RAT_CACHELESS STORE_RAW T3.X, T2.X
	CF_END
ALU clause compute:
	LSHR * T2.X, KC0[2].Y, 2
	RECIP_IEEE * T3.X, KC0[2].Z

; RUN: amdil-run %s -k doubles out:double:1 double:0.3,0.1 2>&1 \
; RUN:   | FileCheck %s --check-prefix=DOUBLES-1
; DOUBLES-1: arg0: 0.19999999999999998
; RUN: amdil-run %s -k doubles out:double:1 double:3e-308,2.9e-308 2>&1 \
; RUN:   | FileCheck %s --check-prefix=DOUBLES-2
; DOUBLES-2: arg0: 0{{$}}
	.kernel doubles
	.gprs 4
doubles:
	ALU @compute, KC0[CB0:0-32]
	MEM_RAT_CACHELESS STORE_RAW T3.XY, T2.X
	CF_END
ALU clause compute:
	LSHR * T2.X, KC0[2].Y, 2
	MOV T1.X, KC0[2].W
	MOV * T1.Y, KC0[3].X
	MOV T1.Z, KC0[3].Y
	MOV * T1.W, KC0[3].Z
	NOP *
	ADD_64 T3.X, T1.Y, -T1.W
	ADD_64 * T3.Y, T1.X, T1.Z
