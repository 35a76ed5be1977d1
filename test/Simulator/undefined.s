; An undefined value may be copied and stored. It may not reach an address or a branch.
; RUN: %python %S/Inputs/try.py %s

; TRY: -x out:int:1 => arg0: 0xdeadbeef
.kernel stored
    ALU @index, KC0[CB0:0-32]
    MEM_RAT_CACHELESS STORE_RAW T3.X, T2.X
    CF_END
  ALU clause index:
    LSHR * T2.X, KC0[2].Y, 2
    ADD_INT * T2.X, PV.X, T0.X
    ADD_INT * T3.X, T3.Y, 1

; TRY: out:int:1 => error: undefined-address: ...
.kernel address
    MEM_RAT_CACHELESS STORE_RAW T3.X, T2.X
    CF_END

; TRY: => error: undefined-branch: ...
.kernel branch
    ALU_PUSH_BEFORE @test
    POP @end POP:1
end:
    CF_END
  ALU clause test:
    PRED_SETE_INT * ExecMask,PredicateBit, T2.X, 0

; Each lane is tracked on its own.
; TRY: -g 2
; TRY: -g 4 => error: undefined-branch: ... work-item (2, 0, 0)...
.kernel chosen
    ALU_PUSH_BEFORE @test
    POP @end POP:1
end:
    CF_END
  ALU clause test:
    SETE_INT * T3.X, T0.X, 2
    CNDE_INT * T3.X, PV.X, 1, T2.X
    PRED_SETE_INT * ExecMask,PredicateBit, PV.X, 0

; So is each bit.
; TRY: int:8
; TRY: int:9 => error: undefined-branch: ...
.kernel packed
    ALU_PUSH_BEFORE @test, KC0[CB0:0-32]
    POP @end POP:1
end:
    CF_END
  ALU clause test:
    BFI_INT * T3.X, 0xff00, T0.X, T2.X
    BFE_UINT * T3.X, PV.X, KC0[2].Y, 8
    PRED_SETE_INT * ExecMask,PredicateBit, PV.X, 0

; A comparison is defined if no value of the undefined bits can change it. Here they are the low
; eight, of a number from 0x100 to 0x1ff.
; TRY: int:255
; TRY: int:512
; TRY: int:256 => error: undefined-branch: ...
; TRY: int:511 => error: undefined-branch: ...
.kernel equal
    ALU_PUSH_BEFORE @test, KC0[CB0:0-32]
    POP @end POP:1
end:
    CF_END
  ALU clause test:
    BFI_INT * T3.X, 0xff, T2.X, 0x100
    PRED_SETE_INT * ExecMask,PredicateBit, PV.X, KC0[2].Y

; TRY: int:255
; TRY: int:511
; TRY: int:-1
; TRY: int:256 => error: undefined-branch: ...
; TRY: int:510 => error: undefined-branch: ...
.kernel above
    ALU_PUSH_BEFORE @test, KC0[CB0:0-32]
    POP @end POP:1
end:
    CF_END
  ALU clause test:
    BFI_INT * T3.X, 0xff, T2.X, 0x100
    PRED_SETGT_UINT * ExecMask,PredicateBit, PV.X, KC0[2].Y

; TRY: int:256
; TRY: int:512
; TRY: int:-1
; TRY: int:257 => error: undefined-branch: ...
; TRY: int:511 => error: undefined-branch: ...
.kernel at_least
    ALU_PUSH_BEFORE @test, KC0[CB0:0-32]
    POP @end POP:1
end:
    CF_END
  ALU clause test:
    BFI_INT * T3.X, 0xff, T2.X, 0x100
    PRED_SETGE_INT * ExecMask,PredicateBit, PV.X, KC0[2].Y

; TRY: int:511
; TRY: int:600
; TRY: int:510 => error: undefined-branch: ...
; TRY: int:-1 => error: undefined-branch: ...
.kernel maximum
    ALU_PUSH_BEFORE @test, KC0[CB0:0-32]
    POP @end POP:1
end:
    CF_END
  ALU clause test:
    BFI_INT * T3.X, 0xff, T2.X, 0x100
    MAX_INT * T3.X, PV.X, KC0[2].Y
    AND_INT * T3.X, PV.X, 1
    PRED_SETE_INT * ExecMask,PredicateBit, PV.X, 0

; TRY: int:2143289344
; TRY: int:2130706432 => error: undefined-branch: ...
.kernel unordered
    ALU_PUSH_BEFORE @test, KC0[CB0:0-32]
    POP @end POP:1
end:
    CF_END
  ALU clause test:
    BFI_INT * T3.X, 0xff, T2.X, 0x100
    PRED_SETGT * ExecMask,PredicateBit, T2.X, KC0[2].Y

; TRY: int:1
; TRY: int:2 => error: undefined-branch: ...
.kernel local
    .lds 1
    ALU_PUSH_BEFORE @test, KC0[CB0:0-32]
    POP @end POP:1
end:
    CF_END
  ALU clause test:
    LDS_BYTE_WRITE * 1, 1
    LDS_UBYTE_READ_RET * OQAP, KC0[2].Y
    MOV * T2.X, OQAP
    PRED_SETE_INT * ExecMask,PredicateBit, PV.X, 0

; TRY: --scratch 16 => error: undefined-address: ...
.kernel scratch
    TEX @fetch
    MEM_RAT_CACHELESS STORE_RAW T3.X, T2.X
    CF_END
  Fetch clause fetch:
    READ_SCRATCH T2.X, T0.X ELEM_SIZE:3 UNCACHED:1

; The constant buffer ends with the arguments.
; TRY: => error: undefined-address: ...
.kernel constant
    ALU @index, KC0[CB0:0-32]
    MEM_RAT_CACHELESS STORE_RAW T3.X, T2.X
    CF_END
  ALU clause index:
    MOV * T2.X, KC0[20].X

; Sources disagree about what PRED_SET writes.
; TRY: => error: undefined-address: ...
.kernel predicate_result
    ALU @index
    MEM_RAT_CACHELESS STORE_RAW T3.X, T2.X
    CF_END
  ALU clause index:
    PRED_SETE_INT * T2.X, 0, 0

; Undefined low bits spoil higher ones only if they could carry into them.
; TRY: -x out:int:1 int:0xfff00000 => arg0: 0x0010beef
; TRY: -x out:int:1 int:0xfff00001 => arg0: 0x0011beef
.kernel carry
    ALU @add, KC0[CB0:0-32]
    MEM_RAT_CACHELESS STORE_RAW T3.X, T2.X
    CF_END
  ALU clause add:
    LSHR * T2.X, KC0[2].Y, 2
    BFI_INT * T3.X, 0xffff, T3.Y, 0x200000
    ADD_INT * T3.X, PV.X, KC0[2].Z

; A factor's low zeros can shift the other's undefined bits out of the product.
; TRY: int:65536
; TRY: int:32768 => error: undefined-branch: ...
.kernel product
    ALU @test, KC0[CB0:0-32]
    CF_END
  ALU clause test:
    BFI_INT * T3.X, 0xffff, T0.X, T3.Y
    MULADD_UINT24 * T3.X, PV.X, KC0[2].Y, 1
    PRED_SETE_INT * Pred,PredicateBit, PV.X, 1

; An addend's undefined bits reach those above them only by a carry.
; TRY: -x out:int:1 int:65536 => arg0: 0x0003beef
; TRY: -x out:int:1 int:65537 => arg0: 0x0005beef
.kernel addend
    ALU @add, KC0[CB0:0-32]
    MEM_RAT_CACHELESS STORE_RAW T3.X, T2.X
    CF_END
  ALU clause add:
    LSHR * T2.X, KC0[2].Y, 2
    AND_INT * T3.X, T3.Y, 0xffff
    MULADD_UINT24 * T3.X, KC0[2].Z, 3, PV.X
