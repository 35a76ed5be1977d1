; R700's scatter buffer and address register.
; RUN: %python %S/Inputs/try.py %s

; TRY: --cpu rv770 -g 2 out:int:4 => arg0: 5 6 5 6
.kernel read_back
    ALU @index, KC0[CB0:0-32]
    MEM_EXPORT T3.X, T2.X TYPE:3
    WAIT_ACK
    VTX @fetch
    MEM_EXPORT T1.X, T2.X ARRAY_BASE:2
    CF_END
  ALU clause index:
    LSHR * T2.X, KC0[2].Y, 2
    ADD_INT * T2.X, PV.X, T0.X
    ADD_INT * T3.X, T0.X, 5
  Fetch clause fetch:
    READ_MEM T1.X, T2.X DATA_FORMAT:FMT_32 UNCACHED:1 INDEXED:1

; TRY: --cpu rv770 -g 2 out:int:2 => error: missing-ack: ...
.kernel no_wait
    ALU @index, KC0[CB0:0-32]
    MEM_EXPORT T0.X, T2.X TYPE:3
    VTX @fetch
    CF_END
  ALU clause index:
    LSHR * T2.X, KC0[2].Y, 2
    ADD_INT * T2.X, PV.X, T0.X
  Fetch clause fetch:
    READ_MEM T1.X, T2.X DATA_FORMAT:FMT_32 UNCACHED:1 INDEXED:1

; TRY: --cpu rv770 -g 2 out:int:2 => error: stale-cache: ...
.kernel cached
    ALU @index, KC0[CB0:0-32]
    MEM_EXPORT T0.X, T2.X TYPE:3
    WAIT_ACK
    VTX @fetch
    CF_END
  ALU clause index:
    LSHR * T2.X, KC0[2].Y, 2
    ADD_INT * T2.X, PV.X, T0.X
  Fetch clause fetch:
    READ_MEM T1.X, T2.X DATA_FORMAT:FMT_32 INDEXED:1

; Only a MOVA in slot x loads AR.x.
; TRY: --cpu rv770 out:int:1 => arg0: 11
.kernel other_address
    ALU @a, KC0[CB0:0-32]
    MEM_EXPORT T4.X, T1.X
    CF_END
  ALU clause a:
    MOV * T2.X, 11
    MOV * T3.X, 22
    MOVA_INT T0.X, 0
    MOVA_INT * T0.Y, 1
    MOV * T4.X, T(2 + AR.x).X
    LSHR * T1.X, KC0[2].Y, 2
