; The cycle model, on programs small enough to work out by hand.
; RUN: %python %S/Inputs/try.py %s

; One wavefront takes 40 + 5 x 8. With many, the SIMD is the limit, at 5 x 4 each.
; TRY: -s -g 64 => cycles: 80 | bound: latency
; TRY: -s -g 64 --cost clause_switch=0,alu_latency=10 => cycles: 50
; TRY: -s -g 6400 -l 64 --cost simds=1 => cycles: 2000 | bound: alu
; TRY: -s -g 6400 -l 64 => cycles: 100
; TRY: --cost lds_banks=3 => error: the cost model cannot take...
.kernel chain
    ALU @groups
    CF_END
  ALU clause groups:
    ADD_INT * T0.X, T0.X, 1
    ADD_INT * T0.X, T0.X, 1
    ADD_INT * T0.X, T0.X, 1
    ADD_INT * T0.X, T0.X, 1
    ADD_INT * T0.X, T0.X, 1

; A fetch takes 40 + 16 + 450, which eight resident groups overlap, but two overlap less.
; TRY: -s -g 5120 -l 64 --cost simds=1 => cycles: 5060 | occupancy_limit: groups
.kernel few_gprs
    TEX @fetch
    CF_END
  Fetch clause fetch:
    VTX_READ_32 T0.X, T0.Y, 0, #3

; TRY: -s -g 5120 -l 64 --cost simds=1 => cycles: 20240 | bound: occupancy | occupancy_limit: gprs
.kernel many_gprs
    .gprs 100
    TEX @fetch
    CF_END
  Fetch clause fetch:
    VTX_READ_32 T0.X, T0.Y, 0, #3

; With every lane in one bank, each half of the wavefront takes 31 more turns of 2 cycles.
; TRY: -s -g 64 int:4 => cycles: 56
; TRY: -s -g 64 int:12 => cycles: 56
; TRY: -s -g 64 int:128 => cycles: 180
; TRY: -s -g 10240 -l 64 int:128 => time_alu: 64 | time_lds_conflicts: 992 | bound: lds_conflicts
.kernel banks
    .lds 2048
    ALU @write, KC0[CB0:0-32]
    CF_END
  ALU clause write:
    MUL_UINT24 * T0.X, T0.X, KC0[2].Y
    LDS_WRITE * PV.X, 1
