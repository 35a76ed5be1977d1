; The forms of other tools' listings give the bytes of the same program in ours, and each family is
; printed in its tools' spelling.
; RUN: rm -rf %t && split-file %s %t && cd %t
; DEFINE: %{same} = amdil-cc -mcpu=$chip $chip.s -o ours.o && amdil-cc -mcpu=$chip -x s $chip.isa -o - \
; DEFINE:   | cmp - ours.o && amdil-cc -S -masm=amd ours.o | FileCheck %s --check-prefix=$chip
; RUN: for chip in cypress cayman latte; do %{same} || exit 1; done

; Without a tool's banner, a setting is no comment.
; RUN: grep -v Disassembly cypress.isa | not amdil-cc -x s - 2>&1 | grep "1:1: error: unknown instr"

; What later families take for an acknowledged write is a read on R600.
; RUN: echo 'MEM_SCRATCH T0, T1.X TYPE:3 END_OF_PROGRAM' | amdil-cc -mcpu=r600 -x s - -S -masm=amd \
; RUN:   | grep -F '00 MEM_SCRATCH_READ_IND: VEC_PTR[0+R1.x], R0'

; cypress:      .gprs 9
; cypress-NEXT: .stack 2
; cypress-NEXT: .lds 16
; cypress:      00 LOOP_DX10 i0 FAIL_JUMP_ADDR(6)
; cypress-NEXT: 01 ALU_PUSH_BEFORE: ADDR(12) CNT(13)
; cypress-NEXT:  0 y: ADD_INT R1.y, R0.y, (0x00000034, 7.286752014e-44f).y
; cypress-NEXT:    z: MOV R1.z, (0x7F7FFFFF, 3.402823466e38f).x
; cypress-NEXT:    t: MOV ____, 1{{$}}
; cypress-NEXT:  1 x: LDS_READ_RET PS0{{$}}
; cypress-NEXT:  2 x: MOV R1.x, QA.pop{{$}}
; cypress-NEXT:    t: I_TO_F R1.w, R1.y{{$}}
; cypress-NEXT:  3 x: GROUP_BARRIER ____
; cypress-NEXT:  4 x: PREDGT ____, |R1.x|, 0.5 UPDATE_PRED
; cypress-NEXT:  5 x: MOVA_INT ____, R0.x
; cypress-NEXT:  6 x: CNDE R2.x, R1.w, -1, R3[A0.x].x (!p)
; cypress-NEXT:  7 x: MUL_e R2.x, R2.x, (0x40C00000, 6.0f).x
; cypress-NEXT: 02 JUMP POP_CNT(1) ADDR(5) VALID_PIX
; cypress-NEXT: 03 BREAK ADDR(5)
; cypress-NEXT: 04 POP (1) ADDR(5)
; cypress-NEXT: 05 ENDLOOP i0 PASS_JUMP_ADDR(1)
; cypress-NEXT: 06 TEX: ADDR(26) CNT(2)
; cypress-NEXT:  8 VFETCH R3.x___, R1.y, fc1 FORMAT(16) {{.*}}NUM_FORMAT(INT)
; cypress-NEXT:  9 SAMPLE R4, R1.xy0x, t0, s0 UNNORM(XYZW)
; cypress-NEXT: 07 MEM_RING_WRITE: DWORD_PTR[4], R3, ARRAY_SIZE(8) {{.*}}BURSTCNT(1)
; cypress-NEXT: 08 EMIT CNT(2)
; cypress-NEXT: 09 MEM_RAT_STORE_TYPED: RAT(1)[R1], R4, ARRAY_SIZE(4) VPM

; cayman: 0 x: PREDE_INT ____, R0.x, 0.0f UPDATE_EXEC_MASK(BREAK){{$}}

; latte:      00 ALU: ADDR(4) CNT(1) KCACHE0(CB1:0-31) KCACHE_MODE0(3)
; latte-NEXT:  0 x: MUL_IEEE R1.x, -|R0.x|, KC0[0].x PRED_SEL_ONE
; latte:       1 SEMFETCH SEM3, R0.x, fc160 FORMAT(16_16_16_16_FLOAT)
; latte-NEXT: 02 MEM_STREAM0_WRITE_IND: DWORD_PTR[4+R1.x].xy__, R0, ARRAY_SIZE(1)

;--- cypress.isa
ShaderType = IL_SHADER_COMPUTE
; --------  Disassembly --------------------
00 LOOP_DX10 i0 FAIL_JUMP_ADDR(6)
    01 ALU_PUSH_BEFORE: ADDR(12) CNT(13)
          0  y: ADD_INT     R1.y,  R0.y,  52
             z: MOV         R1.z,  (0x7F7FFFFF, 3.402823466e38f).x
             t: MOV         ____,  1
          1  x: LDS_READ_RET  PS,  R0.x,  R0.x
          2  x: MOV         R1.x,  QA.pop
             t: I_TO_F      R1.w,  R1.y
          3  x: GROUP_BARRIER
          4  x: PREDGT      __,  |R1.x|,  0.5      UPDATE_PRED
          5  x: MOVA_INT    ____,  R0.x
          6  x: CNDE        R2.x,  R1.w,  -1,  R3[A0.x].x  (!p)
          7  x: MUL_e       R2.x,  R2.x,  6.0f
    02 JUMP  POP_CNT(1) ADDR(5) VALID_PIX
    03 BREAK ADDR(5)
    04 POP (1) ADDR(5)
05 ENDLOOP i0 PASS_JUMP_ADDR(1)
06 TEX: ADDR(26) CNT(2)
      8  VFETCH R3.x___, R1.y, fc1  FORMAT(16) MEGA(3)
         ENDIAN_SWAP(8IN16) NUM_FORMAT(INT) FORMAT_COMP(SIGNED) SRF_MODE(NO_ZERO) FETCH_TYPE(NO_INDEX_OFFSET)
      9  SAMPLE R4, R1.xy0x, t0, s0  UNNORM(XYZW)
07 MEM_RING_WRITE: DWORD_PTR[4], R3, ARRAY_SIZE(8,4), ELEM_SIZE(3) BRSTCNT(1)
08 EMIT 1
09 MEM_RAT_STORE_TYPED: RAT(1+idx0)[R1], R4, ARRAY_SIZE(4) VPM
END_OF_PROGRAM
.unchecked
; ----------------- CS Data ------------------------
CodeLen                     = 240;Bytes
SQ_PGM_RESOURCES:NUM_GPRS   = 9
SQ_PGM_RESOURCES:STACK_SIZE = 2
SQ_LDS_ALLOC:SIZE           = 0x00000010
;--- cypress.s
.kernel main
    .gprs 9
    .stack 2
    .lds 16
    .unchecked
    LOOP_START_DX10 @6
    ALU_PUSH_BEFORE @a
    JUMP @5 POP:1 VALID_PIXEL_MODE
    LOOP_BREAK @5
    POP @5 POP:1
    END_LOOP @1
    TEX @f
    MEM_RING T3.XYZW ARRAY_BASE:4 ARRAY_SIZE:8 ELEM_SIZE:3 BURST_COUNT:1
    EMIT_VERTEX COUNT:1
    MEM_RAT STORE_TYPED RAT(1) T4.XYZW, T1, 1 RAT_INDEX_MODE:1 ARRAY_SIZE:4 VALID_PIXEL_MODE
    PAD
    PAD
  ALU clause a:
    ADD_INT T1.Y, T0.Y, literal.y
    MOV T1.Z, literal.x
    MOV * T0.Y (MASKED), 1
    0x7f7fffff, 52
    LDS_READ_RET * OQAP, PS
    MOV T1.X, OQAP
    INT_TO_FLT * T1.W, T1.Y
    GROUP_BARRIER *
    PRED_SETGT * Pred,PredicateBit, |T1.X|, 0.5
    MOVA_INT * AR.x, T0.X
    CNDE * T2.X, T1.W, -1, T(3 + AR.x).X Pred_sel_zero
    MUL_IEEE * T2.X, T2.X, 6.0
  Fetch clause f:
    VTX_READ_16 T3.X, T1.Y, 0, #1 ENDIAN_SWAP:1 FORMAT_COMP_ALL SRF_MODE_ALL
    TEX_SAMPLE T4.XYZW, T1.XY0X RID:0 SID:0 CT:UUUU

;--- cayman.isa
**
** Disassembly for '__kernel main'
**

00 LOOP_DX10 i0 FAIL_JUMP_ADDR(3) // x = 0 is no setting
01 ALU: ADDR(4)
      0  x: PREDE_INT   ____,  R0.x,  0.0f      UPDATE_EXEC_MASK(BREAK)
02 ENDLOOP i0 PASS_JUMP_ADDR(1)
03 END
;--- cayman.s
    LOOP_START_DX10 @3
    ALU @a
    END_LOOP @1
    CF_END
  ALU clause a:
    PRED_SETE_INT * ExecMask,PredicateBit, T0.X, 0 OMOD:1

;--- latte.isa
.kernel main
.unchecked
00 ALU: ADDR(4) CNT(1) KCACHE0(CB1:AL+0-AL+31)
  0   x: MUL_IEEE        R1.x, -/R0.x/, KC0[0].x PRED_SEL_ONE
01 VTX: ADDR(6) CNT(1)
  1      VTX_SEMANTIC    SEM[3].xyzw, R0.x, b160 FORMAT( 32 SCALED SIGNED 0) MINI(8) OFFSET(4)
02 MEM_STREAM0: WRITE(16 + R1), R0.xy__ ARRAY_SIZE(1)
END_OF_PROGRAM
;--- latte.s
.kernel main
    .unchecked
    ALU @a, KC0[CB1:0-32] KCACHE_MODE0:3
    VTX @f
    MEM_STREAM0 T0.XY, T1.X ARRAY_BASE:4 ARRAY_SIZE:1 END_OF_PROGRAM
    PAD
  ALU clause a:
    MUL_IEEE * T1.X, -|T0.X|, KC0[0].X Pred_sel_one
  Fetch clause f:
    SEMFETCH SEM3.XYZW, T0.X, 4, #160 DATA_FORMAT:32 NUM_FORMAT_ALL:2 FORMAT_COMP_ALL FETCH_TYPE:0 MEGA_FETCH:0 MEGA_FETCH_COUNT:7
