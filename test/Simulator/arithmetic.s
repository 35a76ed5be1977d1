; The edges of floating point, which upstream's kernels do not reach.
; RUN: %python %S/Inputs/try.py %s

; Denormals are flushed, as results and as sources. Only the legacy product of zero is always zero.
; TRY: out:float:2 float:1e-30,1e-10 => arg0: 0 0
; TRY: out:float:2 float:1e-40,1e30 => arg0: 0 0
; TRY: out:float:2 float:0,inf => arg0: nan 0
.kernel multiply
    ALU @compute, KC0[CB0:0-32]
    MEM_RAT_CACHELESS STORE_RAW T3.XY, T2.X, 1
  ALU clause compute:
    LSHR * T2.X, KC0[2].Y, 2
    MUL_IEEE T3.X, KC0[2].Z, KC0[2].W
    MUL * T3.Y, KC0[2].Z, KC0[2].W

; TRY: out:float:2 float:4097,-16785408 => arg0: 0 1
.kernel two_roundings_and_one
    ALU @compute, KC0[CB0:0-32]
    MEM_RAT_CACHELESS STORE_RAW T3.XY, T2.X, 1
  ALU clause compute:
    LSHR * T2.X, KC0[2].Y, 2
    MULADD_IEEE T3.X, KC0[2].Z, KC0[2].Z, KC0[2].W
    FMA * T3.Y, KC0[2].Z, KC0[2].Z, KC0[2].W

; Each slot of a chained dot product adds to the next one's result, and keeps its own.
; TRY: out:float:4 float:2,3 => arg0: 19 15 6 0
; TRY: out:float:4 float:0,inf => arg0: nan nan nan 0
.kernel chained_dot
    ALU @compute, KC0[CB0:0-32]
    MEM_RAT_CACHELESS STORE_RAW T3.XYZW, T2.X, 1
  ALU clause compute:
    LSHR T2.X, KC0[2].Y, 2
    MOV * T3.W, 0
    DOT_IEEE T3.X, KC0[2].Z, KC0[2].Z
    DOT_IEEE T3.Y, KC0[2].W, KC0[2].W
    MUL_IEEE * T3.Z, KC0[2].Z, KC0[2].W

; The DX10 forms drop a NaN and put -0 below +0. The plain ones choose by one comparison.
; TRY: out:float:4 float:-0.0,0 => arg0: 0 -0 -0 0
; TRY: out:float:4 float:0,-0.0 => arg0: 0 -0 0 -0
; TRY: out:float:4 float:nan,2 => arg0: 2 2 2 2
; TRY: out:float:4 float:2,nan => arg0: 2 2 nan nan
; TRY: out:float:4 float:3,3 => arg0: 3 3 3 3
.kernel extremes
    ALU @compute, KC0[CB0:0-32]
    MEM_RAT_CACHELESS STORE_RAW T3, T2.X, 1
  ALU clause compute:
    LSHR * T2.X, KC0[2].Y, 2
    MAX_DX10 T3.X, KC0[2].Z, KC0[2].W
    MIN_DX10 T3.Y, KC0[2].Z, KC0[2].W
    MAX T3.Z, KC0[2].Z, KC0[2].W
    MIN * T3.W, KC0[2].Z, KC0[2].W

; Modifiers change only their own slot's result, also beside the same operation without them.
; TRY: out:float:2 float:-1,2 => arg0: 0.5 1
; TRY: out:float:2 float:1,9 => arg0: 1 8
; TRY: out:float:2 float:nan,0 => arg0: 0 nan
.kernel modifiers
    ALU @compute, KC0[CB0:0-32]
    MEM_RAT_CACHELESS STORE_RAW T3.XY, T2.X, 1
  ALU clause compute:
    LSHR * T2.X, KC0[2].Y, 2
    ADD_SAT T3.X / 2.0, -|KC0[2].Z|, KC0[2].W
    ADD * T3.Y, -|KC0[2].Z|, KC0[2].W

; TRY: out:int:1 float:-3 => arg0: -3
; TRY: out:int:1 float:3e9 => arg0: -1294967296
; TRY: out:int:1 float:-0x1.8p32 => arg0: -2147483648
; TRY: out:int:1 float:0x1.000002p33 => arg0: 1024
; TRY: out:int:1 float:1e30 => arg0: 0
; TRY: out:int:1 float:inf => arg0: 2147483647
; TRY: out:int:1 float:2.5 => error: conversion-rounding: ...
.kernel convert
    ALU @compute, KC0[CB0:0-32]
    MEM_RAT_CACHELESS STORE_RAW T3.X, T2.X, 1
  ALU clause compute:
    LSHR * T2.X, KC0[2].Y, 2
    FLT_TO_INT * T3.X, KC0[2].Z

; TRY: out:float:2 float:-0.25,3 => arg0: -1 0.33333334
; TRY: --rough out:float:2 float:0,3 => arg0: 0.0008 0.3333333
; TRY: out:float:2 float:0.75,3 => error: angle-range: ...
.kernel sine_and_reciprocal
    ALU @compute, KC0[CB0:0-32]
    MEM_RAT_CACHELESS STORE_RAW T3.XY, T2.X, 1
  ALU clause compute:
    LSHR * T2.X, KC0[2].Y, 2
    SIN * T3.X, KC0[2].Z
    RECIP_IEEE * T3.Y, KC0[2].W

; TRY: out:double:1 double:0.3,0.1 => arg0: 0.19999999999999998
; TRY: out:double:1 double:3e-308,2.9e-308 => arg0: 0
.kernel doubles
    ALU @compute, KC0[CB0:0-32]
    MEM_RAT_CACHELESS STORE_RAW T3.XY, T2.X, 1
  ALU clause compute:
    LSHR * T2.X, KC0[2].Y, 2
    MOV T1.X, KC0[2].W
    MOV * T1.Y, KC0[3].X
    MOV T1.Z, KC0[3].Y
    MOV * T1.W, KC0[3].Z
    ADD_64 T3.X, T1.Y, -T1.W
    ADD_64 * T3.Y, T1.X, T1.Z

; The hardware clamps the double, not its low word.
; TRY: => error: unsupported: clamping or scaling a double ...
.kernel clamped_double
    ALU @compute
    CF_END
  ALU clause compute:
    ADD_64_SAT T0.X, 0, 0
    ADD_64 * T0.Y, 0, 0
