; RV670 reads by a CF instruction, which needs no wait, and which spoils the rest of its GPR.
; RUN: %python %S/Inputs/try.py %s

; TRY: --cpu rv670 -g 2 out:int:4 => arg0: 0 -559038737 1 -559038737
; TRY: --cpu rv670 -g 2 out:int:2 => error: global-bounds: ...
.kernel read_back
    ALU @index, KC0[CB0:0-32]
    MEM_EXPORT T0.X, T2.X
    MEM_EXPORT T1.X, T2.X TYPE:3
    MEM_EXPORT T1.XY, T2.X ELEM_SIZE:1
    CF_END
  ALU clause index:
    LSHR * T2.X, KC0[2].Y, 2
    ADD_INT * T2.X, PS, T0.X
    ADD_INT * T2.X, PV.X, T0.X
    MOV * T1.Y, 7
