; A further entry is neither a global symbol nor part of .AMDGPU.config, and survives storage.
; RUN: rm -rf %t && split-file %s %t && cd %t
; RUN: amdil-cc two.s -o two.o && amdil-cc -S two.o -o text.s && FileCheck %s < text.s
; RUN: amdil-cc text.s -o again.o && cmp two.o again.o
; CHECK:      .kernel k.large
; CHECK-NEXT: .gprs 2
; CHECK:      .further when:0x1 max_group_size:128 scratch_bytes:16 needs:0x8
; CHECK:      .kernel other

; RUN: llvm-readelf --symbols --sections two.o | FileCheck %s --check-prefix=ELF
; ELF: .AMDGPU.config PROGBITS {{[0-9a-f]+ [0-9a-f]+}} 000030
; ELF: NOTYPE LOCAL {{.*}} k.large
; ELF: FUNC GLOBAL {{.*}} k{{$}}

; The size of the work-group chooses the entry, and one that is asked for by an unknown condition is
; never taken.
; RUN: amdil-run two.o -k k -g 64 -l 64 out:int:1 | grep -x 'arg0: 1'
; RUN: amdil-run two.o -k k -g 65 -l 65 out:int:1 | grep -x 'arg0: 2'
; RUN: not amdil-run two.o -k k -g 129 -l 129 out:int:1 2>&1 | grep 'at most 128 items'
; RUN: sed 's/when:1/when:0x80000001/' two.s > unknown.s
; RUN: not amdil-run unknown.s -k k -g 65 -l 65 out:int:1 2>&1 | grep 'at most 64 items'

; RUN: printf '.kernel k\n.further when:1\nCF_END' | not llvm-mc -triple=amdil 2>&1 \
; RUN:   | grep '2:1: error: k is a further entry, so'
; RUN: sed 's/scratch_bytes:16/scratch_bytes:4/' two.s | not llvm-mc -triple=amdil 2>&1 \
; RUN:   | grep 'k.large has scratch_bytes that are not a multiple of 16'

;--- two.s
.kernel k
    .gprs 100
    .description max_group_size:64
    .arg "out", "int*" kind:global
    ALU @a, KC0[CB0:0-16]
    MEM_RAT_CACHELESS STORE_RAW T1.X, T0.X, 1
  ALU clause a:
    LSHR * T0.X, KC0[2].Y, 2
    MOV * T1.X, 1

.kernel k.large
    .further when:1 max_group_size:128 scratch_bytes:16 needs:8
    ALU @a, KC0[CB0:0-16]
    MEM_RAT_CACHELESS STORE_RAW T1.X, T0.X, 1
  ALU clause a:
    LSHR * T0.X, KC0[2].Y, 2
    MOV * T1.X, 2

.kernel other
    CF_END
