; The short forms that a person writes assemble, break no rule, and print in full.
; RUN: rm -rf %t && split-file %s %t && cd %t
; RUN: for name in loop operands shader; do \
; RUN:   amdil-cc $name.s && test-isa-api verify $name.o | count 0 && amdil-cc -S $name.o || exit; \
; RUN: done | FileCheck %s

;--- loop.s
; CHECK:      .stack 2
; CHECK:      LOOP_START_DX10 @6
; CHECK-NEXT: 1: ALU_PUSH_BEFORE 1, @9,
; CHECK:      5: END_LOOP @1
; CHECK-NEXT: 6: MEM_RAT ADD_RTN T0.X, T1.X TYPE:3 MARK:1
; CHECK:      PRED_SETGE_INT * ExecMask,PredicateBit (MASKED), 0.0, PV.X
.cpu cayman
.kernel count_down
    LOOP_START_DX10 @done
top:
    ALU_PUSH_BEFORE @test
    JUMP @next POP:1
    LOOP_BREAK @next
    POP @next POP:1
next:
    END_LOOP @top
done:
    MEM_RAT ADD_RTN T0.X, T1.X TYPE:3 MARK
    WAIT_ACK
    CF_END
  ALU clause test:
    ADD_INT * T0.X, T0.X, -1
    PRED_SETGE_INT * ExecMask,PredicateBit, 0, PV.X

;--- operands.s
; CHECK:      MUL_IEEE_SAT T2.X * 2.0, -|T0.X|, KC0[2].Z
; CHECK-NEXT: MULADD_IEEE * T2.Y, T1.X, literal.x, 0.5 BS:
; CHECK-NEXT: (3.500000e+00)
; CHECK:      PRED_SETGT * Pred,PredicateBit (MASKED), T(4 + AR.x).X, -1.0
; CHECK-NEXT: MOV * T3.W, literal.x Pred_sel_one
; CHECK-NEXT: (inf)
; CHECK-NEXT: LDS_ADD_RET * OQAP, T0.Y, 1
.kernel operands
    .gprs 8
    .lds 64
    ALU @a, KC0[CB0:0-16]
    CF_END
  ALU clause a:
    MUL_IEEE_SAT T2.X * 2.0, -|T0.X|, KC0[2].Z
    MULADD_IEEE * T2.Y, T1.X, literal.x, 0.5
    3.5
    MOVA_INT * AR.x, T0.X
    PRED_SETGT * Pred,PredicateBit, T(4 + AR.x).X, -1.0
    MOV * T3.W, 0x7f800000 Pred_sel_one
    LDS_ADD_RET * OQAP, T0.Y, 1
    MOV * T3.X, OQAP

;--- shader.s
; CHECK: .long 0x3e800000, 0x3f000000, 0x3e800000
; CHECK: shader stage:pixel input_gprs:1 colours:0x1
; CHECK: EXPORT_DONE T0.XYZ1 END_OF_PROGRAM:1
.cpu rv770
.object weights
    .long 0.25, 0.5, 0.25
.kernel pass_colour
    .config 0x28850, 1                   ; A pixel shader with one GPR.
    EXPORT_DONE T0.XYZ1 END_OF_PROGRAM
