; Each kernel breaks one rule once, or stays just inside it. No other report may appear.
; `.clause NAME` is short for a kernel that is one ALU clause.
; RUN: rm -rf %t && split-file %s %t
; RUN: for chip in cypress cayman cedar redwood rv770 r600 rs880; do \
; RUN:   sed -E -e 's/^\.clause (.*)/.kernel \1\nALU @a, KC0[CB0:0-16]\nCF_END\nALU clause a:/' \
; RUN:     -e 's/^\.kernel \w+/&\n.unchecked/' %t/$chip.s \
; RUN:     | llvm-mc -triple=amdil -mcpu=$chip -filetype=obj -o %t/$chip.o \
; RUN:     && test-isa-api verify %t/$chip.o; \
; RUN: done | FileCheck %s --implicit-check-not=limit: --implicit-check-not=precaution:

; Every rule is broken here and described in the manual.
; RUN: for rule in $(grep -o '"[a-z-]*"' %root/lib/ISA/rules.def | tr -d '"'); do \
; RUN:   grep -q "^; CHECK: [a-z]*: $rule: " %s && grep -q "^| .$rule. |" %root/docs/hardware-rules.md \
; RUN:     || exit 1; \
; RUN: done

;--- cypress.s
; CHECK: limit: encoding: the CF program has no end{{.*}}, in no_end
.kernel no_end
    NOP

; CHECK: limit: encoding: undefined ALU opcode{{.*}}, in bad_opcode
.clause bad_opcode
    .raw 0x80000000, 0x00007f80

; CHECK: limit: slot-order: slot x comes after slot y{{.*}}, in backwards
.clause backwards
    MOV T0.Y, 0
    MOV * T0.X, 0

; CHECK: limit: slot-kind: BCNT_INT cannot run in slot t{{.*}}, in vector_in_trans
.clause vector_in_trans
    MOV T0.X, 0
    BCNT_INT * T1.X, T0.X

; CHECK: limit: slot-kind: LDS_WRITE cannot run in slot y{{.*}}, in lds_in_y
.clause lds_in_y
    LDS_WRITE * T0.X, 0 DST_CHAN:1

.clause five_slots
    MOV T0.X, 0
    MOV T0.Y, 0
    MOV T0.Z, 0
    MOV T0.W, 0
    MOV * T1.X, 0

; CHECK: limit: slot-set: DOT4 must fill slots x, y, z and w{{.*}}, in short_dot
.clause short_dot
    DOT4 * T0.X, T0.X, T1.X

; CHECK: limit: slot-set: ADD_64 must fill slots x and y, or z and w{{.*}}, in split_pair
.clause split_pair
    ADD_64 T0.Y, 0, 0
    ADD_64 * T0.Z, 0, 0

.clause root_in_trans
    SQRT_64 * T0.X, T1.Y, T1.X

; CHECK: limit: double-root: cypress runs SQRT_64 once, in slot t{{.*}}, in root_in_three
.clause root_in_three
    SQRT_64 T0.X, T1.Y, T1.X
    SQRT_64 T0.Y, T1.Y, T1.X
    SQRT_64 * T0.Z (MASKED), T1.Y, T1.X

; CHECK: limit: exclusive-op: {{.*}}, in kill_and_predicate
.clause kill_and_predicate
    KILLE T0.X (MASKED), 0, 0
    PRED_SETE * T0.Y (MASKED), 0, 0

; CHECK: limit: reserved-value: cypress has no source 200{{.*}}, in bad_select
.clause bad_select
    MOV * T0.X, SEL[200].X

.clause three_gprs_in_x
    ADD T0.X, T1.X, T2.X
    MOV * T0.Y, T3.X

; CHECK: limit: gpr-read-port: {{.*}}, in four_gprs_in_x
.clause four_gprs_in_x
    ADD T0.X, T1.X, T2.X
    ADD * T0.Y, T3.X, T4.X

; CHECK: limit: gpr-read-port: {{.*}}, in wrong_swizzle
.clause wrong_swizzle
    MOV T0.X, T1.X BS:VEC_012
    MOV * T0.Y, T2.X BS:VEC_021

.clause two_pairs
    ADD T0.X, KC0[0].X, KC0[0].Y
    ADD * T0.Y, KC0[1].Z, KC0[1].W

; CHECK: limit: constant-read-port: {{.*}}, in three_pairs
.clause three_pairs
    ADD T0.X, KC0[0].X, KC0[0].Z
    MOV * T0.Y, KC0[1].X

; CHECK: limit: trans-constants: slot t reads three{{.*}}, in trans_three_constants
.clause trans_three_constants
    MOV T0.X, 0
    CNDE * T1.X, 0, 1, 7

; CHECK: limit: trans-constants: slot t reads a register{{.*}}, in trans_early_gpr
.clause trans_early_gpr
    MULLO_INT * T0.X, 7, T1.X BS:SCL_210
    MOV T0.X, 0
    CNDE * T1.X, T0.X, 1, 7 BS:SCL_122

; CHECK: limit: previous-result: no previous group leaves a result in slot x{{.*}}, in first_group_pv
.clause first_group_pv
    MOV * T0.X, PV.X

; CHECK: limit: previous-result: no previous group leaves a result in slot t{{.*}}, in empty_ps
.clause empty_ps
    MOV * T0.X, 0
    MOV * T0.X, PS

.clause last_locked
    MOV * T0.X, KC0[15].W

; CHECK: limit: kcache-lock: the clause does not lock KC0[16]{{.*}}, in first_unlocked
.clause first_unlocked
    MOV * T0.X, KC0[16].X

.clause temporary_kept
    MOV * T124.X, 0
    MOV * T0.X, T124.X

; CHECK: limit: clause-temporary: no earlier group of the clause writes T124.Y{{.*}}, in temporary_lost
.clause temporary_lost
    MOV * T124.X, 0
    MOV * T0.X, T124.Y

; CHECK: limit: clause-temporary: T127 exists only inside{{.*}}, in temporary_stored
.kernel temporary_stored
    MEM_RAT_CACHELESS STORE_RAW T127.X, T0.X
    CF_END

.kernel last_gpr
    .gprs 4
    ALU @a
    CF_END
  ALU clause a:
    MOV * T3.X, 0

; CHECK: limit: gpr-count: T4 is beyond the 4 GPRs{{.*}}, in beyond_gprs
.kernel beyond_gprs
    .gprs 4
    ALU @a
    CF_END
  ALU clause a:
    MOV * T4.X, 0

.kernel full_simd
    .gprs 62
    .description max_group_size:256
    CF_END

; CHECK: limit: gpr-count: a group of 256 work-items with 63 GPRs{{.*}}, in overfull_simd
.kernel overfull_simd
    .gprs 63
    .description max_group_size:256
    CF_END

; CHECK: limit: address-register: no earlier group of the clause loads AR{{.*}}, in no_mova
.clause no_mova
    MOV * T0.X, T(0 + AR.x).X

; CHECK: limit: address-register: AR is used in the group that loads it{{.*}}, in beside_mova
.clause beside_mova
    MOVA_INT * AR.x, 0
    MOVA_INT AR.x, 1
    MOV * T(0 + AR.x).Y, 0
    NOP *

.kernel index_set
    ALU @a
    TEX @f
    CF_END
  Fetch clause f:
    TEX_LD T0.X, T0.XYZW RESOURCE_INDEX_MODE:2
  ALU clause a:
    MOVA_INT * AR.x, 0
    SET_CF_IDX1 *

; CHECK: limit: cf-index: no earlier clause sets CF_IDX1{{.*}}, in index_unset
.kernel index_unset
    TEX @f
    CF_END
  Fetch clause f:
    TEX_LD T0.X, T0.XYZW RESOURCE_INDEX_MODE:2

; CHECK: limit: predicate: no earlier group of the clause sets{{.*}}, in no_predicate
.clause no_predicate
    MOV * T0.X, 0 Pred_sel_one

.clause popped
    LDS_READ_RET * OQAP, T0.X
    MOV * T0.X, OQAP

; CHECK: limit: lds-queue: the clause leaves results{{.*}}, in not_popped
.clause not_popped
    LDS_READ_RET * OQAP, T0.X
    MOV * T0.X, OQA

.clause second_dropped
    LDS_READ2_RET * OQAP, T0.X, T0.Y
    MOV * T0.X, OQAP

; CHECK: limit: lds-pop: LDS queue B is empty, as every pop advances both{{.*}}, in popped_apart
.clause popped_apart
    LDS_READ2_RET * OQAP, T0.X, T0.Y
    MOV * T0.X, OQAP
    MOV * T0.Y, OQBP

; CHECK: limit: lds-pop: {{.*}} with and without a pop, in half_popped
.clause half_popped
    LDS_READ2_RET * OQAP, T0.X, T0.Y
    MOV T0.X, OQAP
    MOV * T0.Y, OQB

; CHECK: limit: lds-queue: LDS queue A is empty{{.*}}, in popped_early
.clause popped_early
    MOV * T0.X, OQAP

.kernel all_lds
    .lds 8192
    CF_END

; CHECK: limit: lds-size: 8193 dwords{{.*}}, in too_much_lds
.kernel too_much_lds
    .lds 8193
    CF_END

; CHECK: limit: fetch-clause: a VTX clause cannot run it{{.*}}, in texture_in_vtx
.kernel texture_in_vtx
    VTX @f
    CF_END
  Fetch clause f:
    TEX_LD T0.X, T0.XYZW

.kernel other_channel
    TEX @f
    CF_END
  Fetch clause f:
    VTX_READ_32 T0.X, T0.X, 0, #1
    VTX_READ_32 T1.X, T0.Y, 0, #1

; CHECK: limit: fetch-dependence: T0.X is a result of the same clause{{.*}}, in chained
.kernel chained
    TEX @f
    CF_END
  Fetch clause f:
    VTX_READ_32 T0.X, T0.X, 0, #1
    VTX_READ_32 T1.X, T0.X, 0, #1

; CHECK: limit: load-offset: {{.*}}, in load_with_offset
.kernel load_with_offset
    TEX @f
    CF_END
  Fetch clause f:
    TEX_LD T0.X, T0.XYZW OFFSET_X:-2

; CHECK: limit: rat-operation: cypress has no RAT operation 22{{.*}}, in byte_store
.kernel byte_store
    MEM_RAT STORE_BYTE T0.X, T1.X
    CF_END

; CHECK: limit: program-end: {{.*}}, in ends_on_pop
; CHECK: precaution: flow-form: the target is not the next instruction, in ends_on_pop
.kernel ends_on_pop
    PUSH @1
    POP @1 POP:1 END_OF_PROGRAM

; CHECK: limit: program-end: {{.*}}, in ends_on_fetch_shader
.kernel ends_on_fetch_shader
    CALL_FS END_OF_PROGRAM

.kernel loop
    LOOP_START_DX10 @3
    LOOP_BREAK @2
    END_LOOP @1
    CF_END

; CHECK: limit: loop-shape: the target is not the loop's end{{.*}}, in break_past_end
.kernel break_past_end
    LOOP_START_DX10 @3
    LOOP_BREAK @3
    END_LOOP @1
    CF_END

; CHECK: limit: loop-shape: the target is not just after the loop's end{{.*}}, in start_at_end
.kernel start_at_end
    LOOP_START_DX10 @1
    END_LOOP @1
    CF_END

; CHECK: limit: stack-balance: it pops 0 of 1 open pushes{{.*}}, in jump_keeps_push
.kernel jump_keeps_push
    PUSH @1
    JUMP @3 POP:0
    POP @3 POP:1
    CF_END

; CHECK: limit: stack-balance: it pops 1 of 0 open pushes{{.*}}, in pop_of_nothing
.kernel pop_of_nothing
    POP @1 POP:1
    CF_END

; CHECK: limit: stack-size: the stack size is 0, and the program needs 1{{.*}}, in no_stack
.kernel no_stack
    .stack 0
    PUSH @1
    POP @2 POP:1
    CF_END

; CHECK: precaution: stack-margin: the stack size is 1, and the program needs 2{{.*}}, in no_margin
.kernel no_margin
    .stack 1
    PUSH @1
    PUSH @2
    PUSH @3
    PUSH @4
    POP @5 POP:4
    CF_END

; CHECK: precaution: stack-margin: the stack size is 0, and the program needs 1{{.*}}, in no_room_for_call
.kernel no_room_for_call
    .stack 0
    CALL_FS
    CF_END

; CHECK: precaution: stack-margin: the stack size is 1, and the program needs 2{{.*}}, in no_room_for_break
.kernel no_room_for_break
    .stack 1
    LOOP_START_DX10 @3
    ALU_BREAK @a
    END_LOOP @1
    CF_END
  ALU clause a:
    NOP *

.kernel third_push_is_safe
    PUSH @1
    PUSH @2
    ALU_PUSH_BEFORE @a
    POP @4 POP:3
    CF_END
  ALU clause a:
    NOP *

; CHECK: precaution: forwarding: a result is forwarded between different predicates{{.*}}, in across_predicates
.clause across_predicates
    PRED_SETE_INT * Pred,PredicateBit, T0.X, 0
    MOV * T0.X, 0 Pred_sel_one
    MOV * T0.X, PV.X

; CHECK: precaution: barrier-clause: {{.*}}, in predicate_then_barrier
.clause predicate_then_barrier
    PRED_SETE_INT * Pred,PredicateBit, T0.X, 0
    GROUP_BARRIER *

; CHECK: precaution: mova-last: {{.*}}, in ends_on_mova
.clause ends_on_mova
    MOVA_INT * AR.x, 0

; CHECK: precaution: lds-group: slot t is used{{.*}}, in trans_beside_lds
.clause trans_beside_lds
    LDS_WRITE T0.X, 0
    SIN * T0.X, 0

; CHECK: precaution: lds-group: slot t is used beside a pop{{.*}}, in trans_beside_pop
.clause trans_beside_pop
    LDS_READ_RET OQAP, T0.X
    SIN * T0.X, 0
    MOV T0.X, OQAP
    SIN * T0.Y, 0

; CHECK: precaution: lds-group: the group has both{{.*}}, in read_beside_pop
.clause read_beside_pop
    LDS_READ_RET * OQAP, T0.X
    LDS_READ_RET OQAP, T0.X
    MOV * T0.Y, OQAP
    MOV * T0.Y, OQAP

; CHECK: precaution: lds-cycle: queue B is not read in cycle 1{{.*}}, in early_pop
.clause early_pop
    LDS_READ2_RET * OQAP, T0.X, T0.Y
    MOV * T0.X, OQBP BS:VEC_012

; CHECK: precaution: lds-cycle: queue A is not read in cycle 0{{.*}}, in late_pop
.clause late_pop
    LDS_READ_RET * OQAP, T0.X
    MOV * T0.X, OQAP BS:VEC_120

.clause conversion_in_trans
    MOV T0.X, 0
    FLT_TO_INT * T1.X, 0

; CHECK: precaution: operand-form: an integer source{{.*}}, in negated_integer
.clause negated_integer
    ADD_INT * T0.X, -T0.X, 1

; CHECK: precaution: operand-form: an integer result{{.*}}, in scaled_integer
.clause scaled_integer
    ADD_INT * T0.X * 2.0, T0.X, 1

; CHECK: precaution: operand-form: a clause temporary is indexed{{.*}}, in indexed_temporary
.clause indexed_temporary
    MOVA_INT * AR.x, 0
    MOV * T(124 + AR.x).X, 0

; CHECK: precaution: operand-form: a locked constant is indexed{{.*}}, in indexed_constant
.clause indexed_constant
    MOVA_INT * AR.x, 0
    MOV * T0.X, KC0[2 + AR.x].X

; CHECK: precaution: operand-form: the group sets a second index{{.*}}, in two_indices
.clause two_indices
    MOVA_INT * AR.x, 0
    SET_CF_IDX0
    SET_CF_IDX1 *

; CHECK: precaution: operand-form: the slots of a reduction{{.*}}, in half_clamped
.clause half_clamped
    DOT4_SAT T0.X, 0, 0
    DOT4 T0.Y (MASKED), 0, 0
    DOT4 T0.Z (MASKED), 0, 0
    DOT4 * T0.W (MASKED), 0, 0

; CHECK: precaution: operand-form: there are only 176 resources and 18{{.*}}, in last_sampler
.kernel last_sampler
    TEX @f
    CF_END
  Fetch clause f:
    TEX_SAMPLE T0.X, T0.XYZW RID:175 SID:17
    TEX_SAMPLE T1.X, T1.XYZW RID:175 SID:18

; CHECK: limit: export-base: a parameter's base is 0 to 31{{.*}}, in burst_too_far
.kernel burst_too_far
    EXPORT_DONE T0.XYZW TYPE:2 ARRAY_BASE:31 BURST_COUNT:1 END_OF_PROGRAM

; CHECK: precaution: export-done: {{.*}}, in done_in_branch
.kernel done_in_branch
    PUSH @1
    EXPORT_DONE T0.XYZW
    POP @3 POP:1
    CF_END

; CHECK: precaution: fetch-cache: scratch is read through the cache{{.*}}, in cached_scratch
.kernel cached_scratch
    TEX @f
    CF_END
  Fetch clause f:
    READ_SCRATCH T0.XYZW, T0.X

; CHECK: precaution: store-form: the channels stored are not{{.*}}, in three_dwords
.kernel three_dwords
    MEM_RAT_CACHELESS STORE_RAW T0.XYZ, T1.X
    CF_END

; CHECK: precaution: store-form: the channels of a typed store{{.*}}, in two_channels
.kernel two_channels
    MEM_RAT STORE_TYPED RAT(1) T0.XY, T1
    CF_END

; CHECK: precaution: flow-form: only LOOP_START_DX10{{.*}}, in counted_loop
.kernel counted_loop
    LOOP_START @2
    END_LOOP @1
    CF_END

; CHECK: precaution: cf-barrier: {{.*}}, in no_barrier
.kernel no_barrier
    ALU @a BARRIER:0
    CF_END
  ALU clause a:
    NOP *

; CHECK: precaution: reserved-bits: {{.*}}, in reserved
.kernel reserved
    NOP RESERVED1:0x10000
    CF_END

.clause product_of_doubles
    MUL_64 T0.X, T1.Y, T2.Y
    MUL_64 T0.Y, T1.Y, T2.Y
    MUL_64 T0.Z (MASKED), T1.Y, T2.Y
    MUL_64 * T0.W (MASKED), T1.X, T2.X

; CHECK: precaution: repeated-sources: slots y and z have different{{.*}}, in low_words_in_z
.clause low_words_in_z
    MUL_64 T0.X, T1.Y, T2.Y
    MUL_64 T0.Y, T1.Y, T2.Y
    MUL_64 T0.Z (MASKED), T1.X, T2.X
    MUL_64 * T0.W (MASKED), T1.X, T2.X

.clause ends_on_kill
    KILLGT T0.X (MASKED), 0, T0.X
    MOV * T0.Y, 0

; CHECK: precaution: kill-last: {{.*}}, in group_after_kill
.clause group_after_kill
    KILLGT * T0.X (MASKED), 0, T0.X
    MOV * T0.Y, 0

.clause ends_on_barrier
    MOV * T0.Y, 0
    GROUP_BARRIER *

; CHECK: precaution: lone-barrier: the clause keeps a temporary{{.*}}, in barrier_between_groups
.clause barrier_between_groups
    MOV * T127.Y, 0
    GROUP_BARRIER *
    MOV * T0.Y, T127.Y

; CHECK: precaution: lone-barrier: a barrier shares its group{{.*}}, in beside_barrier
.clause beside_barrier
    GROUP_BARRIER
    MOV * T0.Y, 0

; CHECK: precaution: lone-barrier: {{.*}} clause with a relative operand, in indexed_then_barrier
.clause indexed_then_barrier
    MOVA_INT * AR.x, 0
    MOV * T0.X, T(0 + AR.x).X
    GROUP_BARRIER *

; CHECK: precaution: lone-barrier: {{.*}} clause with a kill, in barrier_then_kill
.clause barrier_then_kill
    GROUP_BARRIER *
    KILLGT * T0.X (MASKED), 0, T0.X

; CHECK: precaution: lds-swizzle: {{.*}}, in late_address
.clause late_address
    LDS_WRITE * T0.X, T1.X BS:VEC_102

;--- cayman.s
; CHECK: limit: slot-kind: DOT cannot run in slot w{{.*}}, in chain_in_w
.clause chain_in_w
    DOT * T0.W, T0.X, T0.Y

; CHECK: limit: slot-kind: ADD_PREV cannot run in slot z{{.*}}, in previous_in_z
.clause previous_in_z
    ADD_PREV * T0.Z, T0.X

; CHECK: limit: slot-kind: STORE_FLAGS cannot run in slot x{{.*}}, in flags_in_x
.clause flags_in_x
    STORE_FLAGS * T0.X, T0.X

; CHECK: limit: program-end: no chip implements it{{.*}}, in done_and_end
.kernel done_and_end
    EXPORT_DONE_END T0.XYZW

.kernel only_on_cayman
    ALU_REACTIVATE_BEFORE @a
    CF_END
  ALU clause a:
    MOV T0.X, LDS_BASE_ADDR
    MOV T0.Y, LDS_SIZE
    MOV T0.Z, CLAUSE_GLOBAL
    FLT32_TO_FLT16_RTZ * T0.W, T0.X

; CHECK: limit: interpolation: the bank swizzle is not VEC_210{{.*}}, in early_weights
.clause early_weights
    INTERP_X T1.X, T0.Y, Param[0].X
    INTERP_X * T1.Y (MASKED), T0.X, Param[0].Y

; CHECK: limit: interpolation: slot y has no result{{.*}}, in unmasked_helper
.clause unmasked_helper
    INTERP_X T1.X, T0.Y, Param[0].X BS:VEC_210
    INTERP_X * T1.Y, T0.X, Param[0].Y BS:VEC_210

; CHECK: limit: interpolation: its slots name different parameters{{.*}}, in two_parameters
.clause two_parameters
    INTERP_X T1.X, T0.Y, Param[0].X BS:VEC_210
    INTERP_X * T1.Y (MASKED), T0.X, Param[1].Y BS:VEC_210

; CHECK: limit: interpolation: it is in the wrong pair of slots{{.*}}, in z_in_x
.clause z_in_x
    INTERP_Z T1.X, T0.Y, Param[0].X BS:VEC_210
    INTERP_Z * T1.Y (MASKED), T0.X, Param[0].Y BS:VEC_210

; CHECK: limit: interpolation: the last source is not a parameter{{.*}}, in flat_gpr
.clause flat_gpr
    INTERP_LOAD_P0 * T1.X, T0.X

; CHECK: limit: rat-reserved: cayman has no RAT operation 17{{.*}}, in masked_store
.kernel masked_store
    MEM_RAT MSKOR T0, T1.X
    CF_END

; CHECK: precaution: repeated-sources: slots z and w have different{{.*}}, in two_products
.clause two_products
    MULLO_INT T0.X, T1.X, 7
    MULLO_INT T0.Y (MASKED), T1.X, 7
    MULLO_INT T0.Z (MASKED), T1.X, 7
    MULLO_INT * T0.W, T1.X, 9

; CHECK: limit: slot-kind: slot x is taken, and cayman has no slot t{{.*}}, in no_trans
.clause no_trans
    MOV T0.X, 0
    MOV * T1.X, 0

.clause replicated
    SIN T0.X, 0
    SIN T0.Y (MASKED), 0
    SIN * T0.Z (MASKED), 0

; CHECK: limit: slot-set: SIN must fill slots x, y and z{{.*}}, in not_replicated
.clause not_replicated
    SIN * T0.X, 0

.kernel one_loop
    LOOP_START_DX10 @4
    ALU_PUSH_BEFORE @a
    POP @3 POP:1
    END_LOOP @1
    CF_END
  ALU clause a:
    NOP *

; CHECK: limit: push-erratum: on cayman it fails with 2 loops and 1 pushes{{.*}}, in two_loops
.kernel two_loops
    LOOP_START_DX10 @6
    LOOP_START_DX10 @5
    ALU_PUSH_BEFORE @a
    POP @4 POP:1
    END_LOOP @2
    END_LOOP @1
    CF_END
  ALU clause a:
    NOP *

;--- cedar.s
.kernel full_stack
    .stack 32
    .description max_group_size:256
    CF_END

; CHECK: limit: stack-capacity: a group of 256 work-items with a stack size of 33{{.*}}, in overfull_stack
.kernel overfull_stack
    .stack 33
    .description max_group_size:256
    CF_END

; CHECK: limit: chip-feature: cedar has no FMA{{.*}}, in no_fma
.clause no_fma
    FMA * T0.X, 0, 0, 0

; CHECK: precaution: fetch-cache: cedar has no vertex cache{{.*}}, in no_vertex_cache
.kernel no_vertex_cache
    VTX @f
    CF_END
  Fetch clause f:
    VTX_READ_32 T0.X, T0.X, 0, #1

.kernel wider_entries
    PUSH @1
    PUSH @2
    ALU_PUSH_BEFORE @a
    POP @4 POP:3
    CF_END
  ALU clause a:
    NOP *

;--- redwood.s
; CHECK: limit: push-erratum: on redwood it fails with 0 loops and 4 pushes{{.*}}, in fourth_push
.kernel fourth_push
    PUSH @1
    PUSH @2
    PUSH @3
    ALU_PUSH_BEFORE @a
    POP @5 POP:4
    CF_END
  ALU clause a:
    NOP *

; CHECK: precaution: stack-margin: on redwood it may fail with 0 loops and 3 pushes{{.*}}, in third_push
.kernel third_push
    PUSH @1
    PUSH @2
    ALU_PUSH_BEFORE @a
    POP @4 POP:3
    CF_END
  ALU clause a:
    NOP *

;--- rv770.s
; CHECK: precaution: scratch-clause: {{.*}}, in scratch_and_buffer
.kernel scratch_and_buffer
    VTX @f
    CF_END
  Fetch clause f:
    READ_SCRATCH T1.XYZW, T0.X UNCACHED
    VTX_READ_32 T2.X, T0.X, 0, #1

.clause muladd_in_trans
    MOV T0.X, 0
    MULADD * T1.X, T0.X, T0.Y, T0.Z

; CHECK: precaution: relative-erratum: rv770 needs a NOP group{{.*}}, in read_after_relative
.clause read_after_relative
    MOVA_INT * AR.x, 0
    MOV * T(0 + AR.x).X, 0
    MOV * T0.Y, T1.X

.clause with_nop
    MOVA_INT * AR.x, 0
    MOV * T(0 + AR.x).X, 0
    NOP *
    MOV * T0.Y, T1.X

;--- r600.s
; CHECK: limit: chip-feature: r600 has no MEM_EXPORT{{.*}}, in scatters
.kernel scatters
    MEM_EXPORT T1.X, T0.X
    CF_END

; CHECK: precaution: store-form: a read has no channel in its mask{{.*}}, in reads_nothing
.kernel reads_nothing
    MEM_SCRATCH T1.____, T0.X TYPE:3 ELEM_SIZE:3
    CF_END

.clause four_elements
    ADD T0.X, KC0[0].X, KC0[1].X
    ADD * T0.Y, KC0[2].X, KC0[3].X

.clause gpr_mova
    MOVA_GPR_INT * AR.x, 0 INDEX_MODE:4
    MOV * T0.X, T(0 + AR.x).X

; CHECK: precaution: mova-form: its INDEX_MODE is not 4{{.*}}, in gpr_mova_without_mode
.clause gpr_mova_without_mode
    MOVA_GPR_INT * AR.x, 0
    MOV * T0.X, T(0 + AR.x).X

; CHECK: precaution: relative-erratum: r600 indexes GPRs only through MOVA_GPR_INT{{.*}}, in plain_mova
; CHECK: precaution: mova-form: its clause lacks USES_WATERFALL{{.*}}, in plain_mova
.clause plain_mova
    MOVA_INT * AR.x, 0
    MOV * T0.X, T(0 + AR.x).X

;--- rs880.s
.kernel waterfall
    ALU @a USES_WATERFALL
    CF_END
  ALU clause a:
    MOVA_INT * AR.x, 0
    MOV * T0.X, T(0 + AR.x).X
