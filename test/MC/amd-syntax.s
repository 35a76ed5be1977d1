; AMD's syntax gives the bytes of the same program in ours, however the text is saved.
; RUN: rm -rf %t && split-file %s %t && cd %t
; RUN: amdil-cc ours.s && amdil-cc theirs.s && cmp ours.o theirs.o
; RUN: { printf '\xef\xbb\xbf'; tr A-Z a-z < theirs.s | sed 's/$/\r/'; } > saved.s
; RUN: amdil-cc saved.s && cmp ours.o saved.o
; RUN: sed 's/ /\xc2\xa0/g' theirs.s | amdil-cc -x s - -o - | cmp ours.o -
; RUN: sed 's/ /\xc2\xa0/g' ours.s | amdil-cc -x s - -o - | cmp ours.o -

; latte-assembler spends a literal on each float, unless CNT shows that the text is AMD's.
; RUN: amdil-cc -mcpu=latte -S -masm=amd latte.psh -o - | FileCheck %s
; CHECK:      .config 0x28850, 0x2
; CHECK-NEXT: .config 0x2880c, 0x40
; CHECK-NEXT: ; shader stage:pixel input_gprs:2 colours:0x2 writes_depth:1 kills:1 samplers:0x8 constant_file:8
; CHECK-NEXT: ; resource 2
; CHECK:      ; register 0x28854, 0x5
; CHECK-NEXT: ; register 0x2823c, 0xf0
; CHECK-NEXT: ; register 0x2880c, 0x41
; CHECK-NEXT: ; register 0x286cc, 0x2
; CHECK:      00 TEX: ADDR(48) CNT(1) VALID_PIX
; CHECK-NEXT:  0 SAMPLE R0, R1.xy0x, t2, s3 DENORM(X) XOFFSET(-0.5)
; CHECK-NEXT: 01 ALU: ADDR(32) CNT(3)
; CHECK-NEXT:  1 x: MUL_IEEE*2 R0.x, -|C7.x|, (0x3F800000, 1.0f).x
; CHECK-NEXT:    y: MOV R0.y, (0x3F800000, 1.0f).y CLAMP
; CHECK-NEXT: 02 ALU: ADDR(35) CNT(1)
; CHECK-NEXT:  2 x: KILLGT ____, R0.x, 1.0f
; CHECK-NEXT: 03 EXP: PIX1, R0.xy01
; CHECK-NEXT: 04 EXP_DONE: PIX61, R0.x___
; CHECK-NEXT: END_OF_PROGRAM

; The note holds the same: version, name, stage, and so on to the lists.
; RUN: amdil-cc -mcpu=latte latte.psh && od -An -v -tx1 latte.o | tr -d ' \n' | sed -E 's/(..)000000/<\1>/g' \
; RUN:   | grep -F '6d61696e<01><00><02><00><00><00><00><02><01><01><08><00><08><01><02><05>50880200<02>'

; RUN: while read -r line; do tr '|' '\n' <<< "$line" | not amdil-cc -x s - -o - 2>&1; done < wrong \
; RUN:   | FileCheck %s --check-prefix=ERROR
; ERROR: 2:1: error: this is CF instruction 1
; ERROR: 1:9: error: the clause has CNT(1)
; ERROR: error: the clause at ADDR(0) overlaps other code
; ERROR: error: this may be a float or an integer
; ERROR: error: cypress has no constant file
; ERROR: error: export-base: a position's base is 60 to 63
; ERROR: error: the branch needs a target
; ERROR: error: the name needs an operation
; ERROR: error: the address must be a multiple of 16
; ERROR: error: the code and data exceed 64 MiB

;--- wrong
00 NOP|02 NOP
00 ALU: CNT(2)|0 x: NOP ____
00 ALU: ADDR(0)|0 x: NOP ____
.cpu latte|00 ALU:|0 x: MOV R0.x, 1
00 ALU:|0 x: MOV R0.x, C0.x
00 EXP_DONE: POS4, R0
00 JUMP
00 MEM_RAT: RAT(1)[R1], R0
00 MEM_SCRATCH: WRITE(8), R0
00 TEX: ADDR(16000000)|0 SAMPLE R0, R0, t0, s0
;--- latte.psh
00 TEX: VALID_PIX
    0  SAMPLE R0, R1.xy0x, t2, s3 DENORM(X) XOFFSET(-0.5)
01 ALU:
    1  x: MUL_e*2 R0.x, -|C7|.x, 1.0f
       y: MOV R0.y, 1.0f CLAMP
02 ALU: CNT(1)
    2  x: KILLGT ____, R0.x, 1.0f
03 EXP: PIX1, R0.xy01
04 EXP_DONE: PIX61, R0.x___
END_OF_PROGRAM

;--- theirs.s
00 LOOP_DX10 i0 FAIL_JUMP_ADDR(6)
01 WAIT_ACK: Outstanding_acks <= 0
02 TEX: ADDR(8) CNT(1)
    0  VFETCH R2.x___, R0.y, fc156 MEGA(4)
       FETCH_TYPE(NO_INDEX_OFFSET)
03 MEM_RAT_CACHELESS_STORE_RAW_ACK: RAT(1)[R1].x___, R2, ARRAY_SIZE(4) MARK VPM
04 ALU_BREAK: ADDR(10) CNT(4) KCACHE0(CB1:16-31)
    1  x: MULADD_e T0.x, KC0[1].z, (0x40C00000, 6.0f).y, (0x41880000, 17.0f).x
       y: ADD_INT R0.y, -1, R0.y
    2  x: PREDNE_INT ____, PV1.y, 0.0f UPDATE_EXEC_MASK UPDATE_PRED
05 ENDLOOP i0 PASS_JUMP_ADDR(1)
06 NOP NO_BARRIER
END_OF_PROGRAM

;--- ours.s
    LOOP_START_DX10 @6
    WAIT_ACK
    TEX @f
    MEM_RAT_CACHELESS STORE_RAW RAT(1) T2.X, T1.X TYPE:3 ARRAY_SIZE:4 MARK VALID_PIXEL_MODE
    ALU_BREAK @a, KC0[CB1:16-32]
    END_LOOP @1
    CF_END BARRIER:0
  Fetch clause f:
    VFETCH T2.X, T0.Y, 0, #156 MEGA_FETCH_COUNT:3 USE_CONST_FIELDS NUM_FORMAT_ALL:0
  ALU clause a:
    MULADD_IEEE T127.X, KC0[1].Z, literal.y, literal.x
    ADD_INT * T0.Y, -1, T0.Y
    17.0, 6.0
    PRED_SETNE_INT * ExecMask,Pred,PredicateBit, PV.Y, 0
