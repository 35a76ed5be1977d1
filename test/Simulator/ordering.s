; Writes are asynchronous and caches go stale. These are precautions: upstream's code only gets a
; warning.
; RUN: %python %S/Inputs/try.py %s

; TRY: -g 4 out:int:4 => arg0: 10 12 14 16
.kernel in_order
    ALU @index, KC0[CB0:0-32]
    MEM_RAT STORE_RAW T3.X, T2.X TYPE:3 MARK:1
    WAIT_ACK
    TEX @fetch
    MEM_RAT ADD T1, T2.X
    CF_END
  ALU clause index:
    LSHR * T2.X, KC0[2].Y, 2
    ADD_INT * T2.X, PV.X, T0.X
    LSHL * T2.Y, PV.X, 2
    ADD_INT * T3.X, T0.X, 5
  Fetch clause fetch:
    VTX_READ_32 T1.X, T2.Y, 0, #168

; TRY: -g 4 out:int:4 => error: missing-ack: ...
; TRY: -s --upstream -g 4 out:int:4 => broken_precautions: 4 | warning: missing-ack: ...
.kernel no_wait
    ALU @index, KC0[CB0:0-32]
    MEM_RAT_CACHELESS STORE_RAW T3.X, T2.X TYPE:3 MARK:1
    TEX @fetch
    CF_END
  ALU clause index:
    LSHR * T2.X, KC0[2].Y, 2
    ADD_INT * T2.X, PV.X, T0.X
    LSHL * T2.Y, PV.X, 2
    ADD_INT * T3.X, T0.X, 5
  Fetch clause fetch:
    VTX_READ_32 T1.X, T2.Y, 0, #168

; TRY: -g 4 out:int:4 => error: missing-ack: ...
.kernel no_mark
    ALU @index, KC0[CB0:0-32]
    MEM_RAT_CACHELESS STORE_RAW T3.X, T2.X
    WAIT_ACK
    TEX @fetch
    CF_END
  ALU clause index:
    LSHR * T2.X, KC0[2].Y, 2
    ADD_INT * T2.X, PV.X, T0.X
    LSHL * T2.Y, PV.X, 2
    ADD_INT * T3.X, T0.X, 5
  Fetch clause fetch:
    VTX_READ_32 T1.X, T2.Y, 0, #168

; TRY: -g 4 out:int:4 => error: stale-cache: ...
.kernel cached
    ALU @index, KC0[CB0:0-32]
    MEM_RAT_CACHELESS STORE_RAW T3.X, T2.X TYPE:3 MARK:1
    WAIT_ACK
    TEX @fetch
    CF_END
  ALU clause index:
    LSHR * T2.X, KC0[2].Y, 2
    ADD_INT * T2.X, PV.X, T0.X
    LSHL * T2.Y, PV.X, 2
    ADD_INT * T3.X, T0.X, 5
  Fetch clause fetch:
    VTX_READ_32 T1.X, T2.Y, 0, #1

; TRY: -g 128 out:int:128 => arg0: 1 1 ... 1
.kernel wait_then_barrier
    ALU @index, KC0[CB0:0-32]
    MEM_RAT_CACHELESS STORE_RAW T3.X, T2.X TYPE:3 MARK:1
    WAIT_ACK
    ALU @barrier
    TEX @fetch
    CF_END
  ALU clause index:
    LSHR * T2.X, KC0[2].Y, 2
    ADD_INT * T2.X, PV.X, T0.X
    XOR_INT * T2.Y, PV.X, 64
    LSHL * T2.Y, PV.Y, 2
    MOV * T3.X, 1
  ALU clause barrier:
    GROUP_BARRIER *
  Fetch clause fetch:
    VTX_READ_32 T1.X, T2.Y, 0, #168

; A wavefront's wait does not cover another's writes.
; TRY: -g 128 out:int:128 => error: missing-ack: ...
.kernel barrier_then_wait
    ALU @index, KC0[CB0:0-32]
    MEM_RAT_CACHELESS STORE_RAW T3.X, T2.X TYPE:3 MARK:1
    ALU @barrier
    WAIT_ACK
    TEX @fetch
    CF_END
  ALU clause index:
    LSHR * T2.X, KC0[2].Y, 2
    ADD_INT * T2.X, PV.X, T0.X
    XOR_INT * T2.Y, PV.X, 64
    LSHL * T2.Y, PV.Y, 2
    MOV * T3.X, 1
  ALU clause barrier:
    GROUP_BARRIER *
  Fetch clause fetch:
    VTX_READ_32 T1.X, T2.Y, 0, #168

; TRY: -g 4 out:int:4 => error: write-path: ...
.kernel two_paths
    ALU @index, KC0[CB0:0-32]
    MEM_RAT_CACHELESS STORE_RAW T3.X, T2.X
    MEM_RAT ADD T3, T2.X
    CF_END
  ALU clause index:
    LSHR * T2.X, KC0[2].Y, 2
    ADD_INT * T2.X, PV.X, T0.X
    MOV * T3.X, 1

; TRY: -x inout:int:-1 int:0 => arg0: 0xffff12ff
; TRY: inout:int:-1 int:1 => error: unused-channel: ...
.kernel masked
    ALU @index, KC0[CB0:0-32]
    MEM_RAT MSKOR T3, T2.X
    CF_END
  ALU clause index:
    LSHR * T2.X, KC0[2].Y, 2
    ADD_INT * T2.X, PV.X, T0.X
    MOV T3.X, 0x1200
    MOV T3.Y, KC0[2].Z
    MOV T3.Z, 0
    MOV * T3.W, 0xff00

; TRY: --scratch 16 -g 4 out:int:4 => arg0: 0 1 2 3
.kernel scratch
    ALU @index, KC0[CB0:0-32]
    MEM_SCRATCH T0.X TYPE:2 MARK:1
    WAIT_ACK
    TEX @fetch
    MEM_RAT_CACHELESS STORE_RAW T3.X, T2.X
    CF_END
  ALU clause index:
    LSHR * T2.X, KC0[2].Y, 2
    ADD_INT * T2.X, PV.X, T0.X
  Fetch clause fetch:
    READ_SCRATCH T3.X, T0.X ELEM_SIZE:3 UNCACHED:1

; TRY: --scratch 16 => error: missing-ack: ...
.kernel scratch_no_wait
    MEM_SCRATCH T0.X TYPE:2 MARK:1
    TEX @fetch
    CF_END
  Fetch clause fetch:
    READ_SCRATCH T3.X, T0.X ELEM_SIZE:3 UNCACHED:1

; TRY: -g 70 out:int:70 inout:int:1 => arg0: 1 11 21 ... 681 691 | arg1: 701
.kernel atomic
    ALU @index, KC0[CB0:0-32]
    MEM_RAT ADD_RTN T3, T1.X TYPE:3 MARK:1
    WAIT_ACK
    TEX @fetch
    MEM_RAT_CACHELESS STORE_RAW T3.X, T2.X
    CF_END
  ALU clause index:
    LSHR * T1.X, KC0[2].Z, 2
    LSHR * T2.X, KC0[2].Y, 2
    ADD_INT * T2.X, PV.X, T0.X
    MBCNT_32LO_ACCUM_PREV_INT T3.X, -1
    MBCNT_32HI_INT T3.Y, -1
    MULADD_UINT24 * T3.Z, SE_ID, 256, HW_WAVE_ID
    MULADD_UINT24 * T3.Y, PV.Z, 64, PV.X
    MOV * T3.X, 10
  Fetch clause fetch:
    VTX_READ_32 T3.X, T3.Y, 0, #160

; TRY: -g 4 out:int:4 inout:int:1 => error: missing-ack: ...
.kernel atomic_no_wait
    ALU @index, KC0[CB0:0-32]
    MEM_RAT ADD_RTN T3, T1.X TYPE:3 MARK:1
    TEX @fetch
    CF_END
  ALU clause index:
    LSHR * T1.X, KC0[2].Z, 2
    LSHR * T2.X, KC0[2].Y, 2
    ADD_INT * T2.X, PV.X, T0.X
    MBCNT_32LO_ACCUM_PREV_INT T3.X, -1
    MBCNT_32HI_INT T3.Y, -1
    MULADD_UINT24 * T3.Z, SE_ID, 256, HW_WAVE_ID
    MULADD_UINT24 * T3.Y, PV.Z, 64, PV.X
    MOV * T3.X, 10
  Fetch clause fetch:
    VTX_READ_32 T3.X, T3.Y, 0, #160

; TRY: -g 4 out:int:4 => error: return-slot: ...
.kernel atomic_slot
    ALU @index, KC0[CB0:0-32]
    MEM_RAT ADD_RTN T0, T2.X TYPE:3 MARK:1
    CF_END
  ALU clause index:
    LSHR * T2.X, KC0[2].Y, 2
    ADD_INT * T2.X, PV.X, T0.X
