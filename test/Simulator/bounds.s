; Every access is checked against what is bound, on both sides of the edge.
; RUN: %python %S/Inputs/try.py %s

; TRY: -g 4 out:int:4 => arg0: 0 1 2 3
; TRY: -g 5 out:int:4
;   => error: global-bounds: 4 bytes at ... are at offset 16 of a buffer of 16, in work-item (4, 0, 0) at 1: MEM_RAT_CACHELESS...
; TRY: null => error: global-bounds: 4 bytes at 0x0 are in no buffer...
; TRY: in:int:1 => error: read-only: ...
.kernel store
    ALU @index, KC0[CB0:0-32]
    MEM_RAT_CACHELESS STORE_RAW T3.X, T2.X
    CF_END
  ALU clause index:
    LSHR * T2.X, KC0[2].Y, 2
    ADD_INT * T2.X, PV.X, T0.X
    MOV * T3.X, T0.X

; A dword may be read from a buffer that ends within it, and the rest is poison.
; TRY: out:int:1 in:int:5,6 int:4 => arg0: 6
; TRY: out:int:1 in:int:5,6 int:8 => error: global-bounds: ...
; TRY: out:int:1 in:int:5,6 int:-4 => error: global-bounds: ...
; TRY: out:int:1 in:int:5,6 int:2 => error: alignment: ...
; TRY: -x out:int:1 in:char:1,2,3 int:0 => arg0: 0xde030201
.kernel load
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

; TRY: int:4
; TRY: int:8 => error: local-bounds: ...
; TRY: int:2 => error: alignment: ...
; TRY: int:16 local:12
; TRY: int:0 local:32764 => error: lds-size: ...
.kernel local
    .lds 2
    ALU @write, KC0[CB0:0-32]
    CF_END
  ALU clause write:
    LDS_WRITE * KC0[2].Y, 1

; TRY: --scratch 48 int:1
; TRY: --scratch 48 int:2 => error: scratch-bounds: element 3...
; TRY: --scratch 96 int:3 => error: scratch-bounds: index 3...
.kernel scratch
    ALU @index, KC0[CB0:0-32]
    MEM_SCRATCH T0.X, T2.X ARRAY_BASE:1 ARRAY_SIZE:2
    CF_END
  ALU clause index:
    MOV * T2.X, KC0[2].Y

; TRY: int:1
; TRY: int:2 => error: gpr-bounds: writes GPR 4 of 4...
; TRY: int:-2 => error: gpr-bounds: reads GPR -1 of 4...
.kernel relative
    .gprs 4
    ALU @move, KC0[CB0:0-32]
    CF_END
  ALU clause move:
    MOVA_INT * AR.x, KC0[2].Y
    MOV * T2.Y, T(1 + AR.x).X
    MOV * T(2 + AR.x).X, 1

; TRY: -s -g 192 -l 192 => waves_per_simd: 3
; TRY: -g 193 -l 193 => error: gpr-pool: ...
.kernel many_gprs
    .gprs 63
    NOP
    CF_END

; TRY: => error: unbound: fetch resource 9...
.kernel unbound_buffer
    TEX @fetch
    CF_END
  Fetch clause fetch:
    VTX_READ_32 T3.X, T0.X, 0, #9

; TRY: => error: unbound: RAT 3...
.kernel unbound_rat
    MEM_RAT_CACHELESS STORE_RAW RAT(3) T0.X, T0.X
    CF_END

; TRY: => error: unbound: a kernel has nowhere to export to...
.kernel export
    EXPORT_DONE T0.XYZW
    CF_END

; TRY: => error: unsupported: this source is not simulated...
.kernel unmodelled
    ALU @odd
    CF_END
  ALU clause odd:
    MOV * T0.X, HW_ALU_ODD
