; Lane states, barriers and the rules about what a wavefront shares.
; RUN: %python %S/Inputs/try.py %s

; TRY: -g 4 out:int:4 int:1 => arg0: 9 9 7 7
; TRY: -g 4 out:int:4 int:5 => arg0: 9 9 9 9
; TRY: -g 4 out:int:4 int:-1 => arg0: 7 7 7 7
.kernel if_else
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

; TRY: -g 8 out:int:8 => arg0: 0 1 1 4 4 9 9 16
.kernel odd_sums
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
; TRY: out:int:1 => arg0: 19
.kernel swap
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

; TRY: -g 128 int:128
; TRY: -g 128 int:127 => error: divergent-barrier: a work-item is inactive...
; TRY: -g 128 int:64 => error: divergent-barrier: wavefront 1 has ended...
.kernel barrier
    ALU_PUSH_BEFORE @test, KC0[CB0:0-32]
    JUMP @end POP:1
    ALU_POP_AFTER @wait
end:
    CF_END
  ALU clause test:
    PRED_SETGT_INT * ExecMask,PredicateBit, KC0[2].Y, T0.X
  ALU clause wait:
    GROUP_BARRIER *

; TRY: -g 1
; TRY: -g 2 => error: divergent-index: ...
.kernel index
    ALU @load
    CF_END
  ALU clause load:
    MOVA_INT * AR.x, T0.X
    SET_CF_IDX0 *

; TRY: --step-limit 1000 => error: step-limit: ...
.kernel endless
    LOOP_START_DX10 @done
top:
    END_LOOP @top
done:
    CF_END

; Threads do not change which fault is reported.
; TRY: -j 8 -g 100000 -l 1 out:int:50000 => error: global-bounds: ... work-item (50000, 0, 0)...
.kernel late_fault
    ALU @index, KC0[CB0:0-32]
    MEM_RAT_CACHELESS STORE_RAW T3.X, T2.X
    CF_END
  ALU clause index:
    LSHR * T2.X, KC0[2].Y, 2
    ADD_INT * T2.X, PV.X, T1.X
    MOV * T3.X, T1.X

; Advice only draws a warning.
; TRY: -s => broken_precautions: 1 | warning: lone-barrier: ...
.kernel crowded_barrier
    ALU @wait
    CF_END
  ALU clause wait:
    GROUP_BARRIER
    MOV * T0.Y, 0
