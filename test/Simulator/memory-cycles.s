; The memory model, on programs small enough to work out by hand. With the costs that some cases
; give, the chip moves one line a cycle, so each of its 8 channels takes 8 cycles over one.
; RUN: %python %S/Inputs/try.py %s

; Each work-item reads at its id times a stride, and again some bytes further on.
; Lanes share lines, and a second read of a piece hits.
; TRY: -s -g 64 in:int:0*4096 int:4 int:0 => memory_bytes: 256 | bound: latency
; TRY: -s -g 64 in:int:0*4096 int:0 int:0 => memory_bytes: 64
; TRY: -s -g 64 in:int:0*4096 int:64 int:4 => memory_bytes: 4096 | time_l2: 8
; Another piece asks L2 again. A small buffer is always in L1.
; TRY: -s -g 64 in:int:0*4096 int:64 int:16 => memory_bytes: 4096 | time_l2: 16
; TRY: -s -g 64 in:int:0*1024 int:64 int:16 => memory_bytes: 0 | time_l2: 0
; When 4,096 lines overflow an L2 of 1,024, three quarters of them come from memory twice.
; TRY: -s -g 4096 -l 64 in:int:0*65536 int:64 int:16 => memory_bytes: 262144
; TRY: -s -g 4096 -l 64 --cost bandwidth=68,efficiency=80,l2_bytes=65536 in:int:0*65536 int:64 int:16
;   => memory_bytes: 458752 | cycles: 7168 | least_cycles: 4096 | bound: bandwidth
; A stride of 2 KiB keeps to one channel. One of 32 KiB keeps to one bank too, at 31 cycles a row.
; TRY: -s -g 64 --cost bandwidth=68,efficiency=80 in:int:0*32768 int:2048 int:0
;   => time_bandwidth: 64 | time_channel_conflicts: 448
; TRY: -s -g 64 --cost bandwidth=68,efficiency=80 in:int:0*524288 int:32768 int:0
;   => cycles: 1984 | bound: channel_conflicts
; TRY: --cost channels=3 => error: the cost model cannot take...
.kernel one_clause
    ALU @locate, KC0[CB0:0-32]
    TEX @both
    CF_END
  ALU clause locate:
    MULADD_UINT24 * T2.X, T1.X, literal.x, T0.X
    64(8.968310e-44), 0(0.000000e+00)
    MULADD_UINT24 * T2.X, PV.X, KC0[2].Z, KC0[2].Y
    ADD_INT * T3.X, PV.X, KC0[2].W
  Fetch clause both:
    VTX_READ_32 T0.X, T2.X, 0, #1
    VTX_READ_32 T1.X, T3.X, 0, #1

; Alone on its SIMD a wavefront keeps 64 lines for its next clause, but eight wavefronts do not.
; TRY: -s -g 64 in:int:0*4096 int:64 int:0 => time_l2: 8
; TRY: -s -g 512 -l 64 --cost simds=1 in:int:0*8192 int:64 int:0 => time_l2: 128
.kernel two_clauses
    ALU @locate, KC0[CB0:0-32]
    TEX @first
    TEX @second
    CF_END
  ALU clause locate:
    MULADD_UINT24 * T2.X, T1.X, literal.x, T0.X
    64(8.968310e-44), 0(0.000000e+00)
    MULADD_UINT24 * T2.X, PV.X, KC0[2].Z, KC0[2].Y
    ADD_INT * T3.X, PV.X, KC0[2].W
  Fetch clause first:
    VTX_READ_32 T0.X, T2.X, 0, #1
  Fetch clause second:
    VTX_READ_32 T1.X, T3.X, 0, #1

; Uncached reads go to memory in every clause, even for a small buffer.
; TRY: -s -g 64 in:int:0*64 int:4 int:0 => memory_bytes: 512 | time_l2: 0
.kernel uncached
    ALU @locate, KC0[CB0:0-32]
    TEX @first
    TEX @second
    CF_END
  ALU clause locate:
    MULADD_UINT24 * T2.X, T1.X, literal.x, T0.X
    64(8.968310e-44), 0(0.000000e+00)
    MULADD_UINT24 * T2.X, PV.X, KC0[2].Z, KC0[2].Y
    ADD_INT * T3.X, PV.X, KC0[2].W
  Fetch clause first:
    VTX_READ_32 T0.X, T2.X, 0, #168
  Fetch clause second:
    VTX_READ_32 T1.X, T3.X, 0, #168

; A write sends whole lines. The path takes 36 cycles of one channel for each wavefront.
; TRY: -s -g 64 out:int:1024 int:64 => memory_bytes: 4096
; TRY: -s -g 10240 -l 64 out:int:10240 int:4 => memory_bytes: 40960 | cycles: 720 | bound: writes
.kernel store
    ALU @locate, KC0[CB0:0-32]
    MEM_RAT_CACHELESS STORE_RAW T0.X, T2.X
    CF_END
  ALU clause locate:
    MULADD_UINT24 * T2.X, T1.X, literal.x, T0.X
    64(8.968310e-44), 0(0.000000e+00)
    MULADD_UINT24 * T2.X, PV.X, KC0[2].Z, KC0[2].Y
    LSHR * T2.X, PV.X, 2

; An atomic also reads its lines, and takes the cached path. At one address, it has one channel.
; TRY: -s -g 10240 -l 64 out:int:10240 int:4 => memory_bytes: 81920 | cycles: 2160
; TRY: -s -g 10240 -l 64 out:int:1 int:0 => cycles: 17280
.kernel atomic
    ALU @locate, KC0[CB0:0-32]
    MEM_RAT ADD T0.XYZW, T2.X
    CF_END
  ALU clause locate:
    MULADD_UINT24 * T2.X, T1.X, literal.x, T0.X
    64(8.968310e-44), 0(0.000000e+00)
    MULADD_UINT24 * T2.X, PV.X, KC0[2].Z, KC0[2].Y
    LSHR * T2.X, PV.X, 2
