// The steps' kernels in assembly. Each is assembled alone, after the first section.
//
// $begin leaves the work-item's input in T1, that input's address in T0.W, its local id in T0.X and
// its output's index in T3.X. $end stores T2.X there. $store is a cacheless store, and $one ends a
// fetch of one dword, as the compiler spells them for the chip.

//--- $head
.kernel probe
    .arg "out", "uint*" kind:global
    .arg "in", "uint*" kind:global

//--- $begin
    ALU @locate, KC0[CB0:0-16]
    TEX @input

//--- $end
    $store T2.X, T3.X
    CF_END
  Fetch clause input:
    $input
  ALU clause locate:
    MULADD_UINT24 * T0.Y, T1.X, KC0[1].Z, T0.X
    MULADD_UINT24 * T0.W, T0.Y, $stride, KC0[2].Z
    LSHR * T3.X, KC0[2].Y, 2
    ADD_INT * T3.X, T3.X, T0.Y

//--- $nested
// T1.Z is the depth. A lane goes as deep as its input says, and one in 32 all the way. It takes
// that number from its word, and adds 1 on its way out of each level.
    AND_INT * T1.Y, T1.X, 0xffff
    MUL_UINT24 * T1.Y, T1.Y, T1.Z
    LSHR * T1.Y, T1.Y, 16
    AND_INT * T1.W, T0.X, 31
    CNDE_INT * T1.Y, T1.W, T1.Z, T1.Y
    SUB_INT * T2.X, T1.X, T1.Y
  ALU clause enter:
    ADD_INT * T1.Y, T1.Y, -1
    PRED_SETGE_INT * ExecMask,PredicateBit, T1.Y, 0
  ALU clause leave:
    ADD_INT * T2.X, T2.X, 1

//--- launch
    $begin
    ALU @copy
    $end
  ALU clause copy:
    OR_INT * T2.X, T1.X, 0

//--- dot
    $begin
    ALU @sum
    $end
  ALU clause sum:
    DOT4_IEEE T2.X, T1.X, 1.0
    DOT4_IEEE T2.Y (MASKED), T1.Y, 1.0
    DOT4_IEEE T2.Z (MASKED), T1.Z, 1.0
    DOT4_IEEE * T2.W (MASKED), T1.W, 1.0

//--- loop-trips
    $begin
    ALU @clear
    LOOP_START_DX10 @done
top:
    ALU_PUSH_BEFORE @count
    JUMP @next POP:1
    LOOP_BREAK @next
    POP @next POP:1
next:
    END_LOOP @top
done:
    $end
  ALU clause clear:
    MOV * T2.X, 0
  ALU clause count:
    ADD_INT * T2.X, T2.X, 1
    PRED_SETGE_INT * ExecMask,PredicateBit, T2.X, T1.X

//--- idle-push
    $begin
    ALU_PUSH_BEFORE @none
    PUSH @pushed
pushed:
    POP @inner POP:1
inner:
    ALU @one
    POP @outer POP:1
outer:
    ALU @two
    $end
  ALU clause none:
    MOV * T2.X, 0
    PRED_SETNE_INT * ExecMask,PredicateBit, T1.X, 0
  ALU clause one:
    ADD_INT * T2.X, T2.X, 1
  ALU clause two:
    ADD_INT * T2.X, T2.X, 2

//--- else-after
    $begin
    PUSH @pushed
pushed:
    ALU_ELSE_AFTER @odd
    ALU @one
    POP @popped POP:1
popped:
    ALU @two
    $end
  ALU clause odd:
    MOV T2.X, 0
    AND_INT * T2.Y, T0.X, 1
    PRED_SETNE_INT * ExecMask,PredicateBit, T2.Y, 0
  ALU clause one:
    ADD_INT * T2.X, T2.X, 1
  ALU clause two:
    ADD_INT * T2.X, T2.X, 2

//--- lds-pairs
    .lds 4096
    $begin
    ALU @pair
    $end
  ALU clause pair:
    LSHL * T2.Y, T0.X, 8
    ADD_INT * T2.Z, T2.Y, 252
    LDS_WRITE * T2.Z, 0
    LDS_WRITE_REL * T2.Y, T1.X, T1.Y IDX_OFFSET:63
    LDS_READ_RET * OQAP, T2.Z
    MOV * T2.X, OQAP

//--- lds-tests
// If the test left its value in the queue, the second read would give that again.
    .lds 128
    $begin
    ALU_PUSH_BEFORE @test
    ALU_POP_AFTER @one
    ALU @again
    $end
  ALU clause test:
    MOV T2.X, 0
    LSHL * T2.Y, T0.X, 3
    ADD_INT * T2.Z, T2.Y, 4
    LDS_WRITE * T2.Y, T1.X
    LDS_WRITE * T2.Z, T1.Y
    LDS_READ_RET * OQAP, T2.Y
    PRED_SETGT_INT * ExecMask,PredicateBit, OQAP, 0
  ALU clause one:
    MOV * T2.X, 1
  ALU clause again:
    LDS_READ_RET * OQAP, T2.Z
    ADD_INT * T2.X, T2.X, OQAP

//--- unread-input
// The group's id has no GPR. Each wavefront keeps a mark in its only one for a while, as others
// start. It then stores 1 in word 1 if the mark is whole, and otherwise in word 3.
    .gprs 1
    ALU @mark
    LOOP_START_DX10 @done
top:
    ALU_PUSH_BEFORE @count
    JUMP @next POP:1
    LOOP_BREAK @next
    POP @next POP:1
next:
    END_LOOP @top
done:
    ALU @judge, KC0[CB0:0-16]
    $store T0.XY, T0.X
    CF_END
  ALU clause mark:
    NOT_INT T0.Y, T0.X
    MOV * T0.W, 0
  ALU clause count:
    ADD_INT * T0.W, T0.W, 1
    PRED_SETGE_INT * ExecMask,PredicateBit, T0.W, 32
  ALU clause judge:
    XOR_INT * T0.Z, T0.X, T0.Y
    SETNE_INT * T0.Z, T0.Z, -1
    AND_INT * T0.Z, T0.Z, 2
    LSHR * T0.X, KC0[2].Y, 2
    ADD_INT T0.X, T0.X, T0.Z
    MOV * T0.Y, 1

//--- write-paths
    $begin
    ALU @second
    MEM_RAT STORE_TYPED RAT(0) T1.XYZW, T3 TYPE:3 MARK
    WAIT_ACK
    $end
  ALU clause second:
    MOV T2.X, T1.Y
    MOV T3.Y, 0
    MOV T3.Z, 0
    MOV * T3.W, 0

//--- stale-reads
// Reads a spare word through the cache, then writes T1.Y at T1.X bytes after it, and reads that.
    .description needs:0x20
    $begin
    ALU @places, KC0[CB0:0-16]
    TEX @cached
    $store T5.X, T6.X TYPE:3 MARK
    WAIT_ACK
    TEX @uncached
    $end
  Fetch clause cached:
    VTX_READ_32 T4.X, T4.Y, 0, #1 $one
  Fetch clause uncached:
    VTX_READ_32 T2.X, T4.Z, 0, #168 $one
  ALU clause places:
    ADD_INT * T4.Y, KC0[2].Y, 512
    ADD_INT * T4.Z, T4.Y, T1.X
    LSHR * T6.X, T4.Z, 2
    MOV * T5.X, T1.Y

//--- unaligned-fetch
    $begin
    ALU @place
    TEX @read
    $end
  Fetch clause read:
    VTX_READ_32 T2.X, T0.W, 0, #1 $one
  ALU clause place:
    ADD_INT * T0.W, T0.W, T1.Z

//--- fetch-wrap
    $begin
    TEX @read
    $end
  Fetch clause read:
    VTX_READ_32 T2.X, T1.X, 28, #3 $one

//--- filter
    .description needs:0x5
    .arg "image", "image2d_t" kind:image image:2d access:read
    .sampler 0x22 ; Linear, and clamped to the edge.
    $begin
    TEX @read
    $end
  Fetch clause read:
    TEX_SAMPLE_LZ T2.X, T1.XY00 RID:18 SID:0 CT:UUUU

//--- texel-offsets
    .description needs:0x5
    .arg "image", "image2d_t" kind:image image:2d access:read
    .sampler 0x12 ; Nearest, and clamped to the edge.
    $begin
    TEX @read
    $end
  Fetch clause read:
    TEX_SAMPLE_LZ T2.X, T1.XY00 RID:18 SID:0 CT:UUUU OFFSET_X:2 ; In halves of a texel.

//--- layers
    .description needs:0x5
    .arg "image", "image2d_array_t" kind:image image:2d_array access:read
    .sampler 0x12
    $begin
    TEX @read
    $end
  Fetch clause read:
    TEX_SAMPLE_LZ T2.X, T1.XYZ0 RID:18 SID:0 CT:UUUU

//--- select-one
    .description needs:0x1
    .arg "image", "image2d_t" kind:image image:2d access:read
    $begin
    TEX @read
    $end
  Fetch clause read:
    TEX_LD T2.1X, T1.XY00 RID:18 SID:0 CT:UUUU

//--- loads-outside
    .description needs:0x1
    .arg "image", "image1d_buffer_t" kind:image image:1d_buffer access:read
    $begin
    TEX @read
    $end
  Fetch clause read:
    VFETCH T2.X, T1.X, 0, #18 USE_CONST_FIELDS $four

//--- typed-store
// Stores T1.X in every channel of the texel (T1.Y, 0).
    .description needs:0x2
    .arg "image", "image2d_t" kind:image image:2d access:write
    $begin
    ALU @texel
    MEM_RAT STORE_TYPED RAT(1) T2.XYZW, T4
    $end
  ALU clause texel:
    MOV T2.X, T1.X
    MOV T2.Y, T1.X
    MOV T2.Z, T1.X
    MOV * T2.W, T1.X
    MOV T4.X, T1.Y
    MOV T4.Y, 0
    MOV T4.Z, 0
    MOV * T4.W, 0
