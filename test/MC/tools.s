; llvm-mc and llvm-objdump, in each of their modes.
; RUN: llvm-mc -triple=amdil -mcpu=juniper -show-encoding %s | FileCheck %s
; RUN: llvm-mc -triple=amdil -mcpu=juniper -filetype=obj %s -o %t.o
; RUN: llvm-readelf --file-header --symbols --notes %t.o | FileCheck %s --check-prefix=ELF
; RUN: llvm-objdump --triple=amdil -d %t.o | FileCheck %s --check-prefix=DUMP
; RUN: llvm-objcopy -O binary -j .text %t.o - | tail -c +257 | od -An -v -tu1 \
; RUN:   | llvm-mc -triple=amdil -mcpu=juniper -disassemble -show-encoding | FileCheck %s

; AMD's syntax, by either of LLVM's options.
; RUN: llvm-mc -triple=amdil -mcpu=juniper --output-asm-variant=1 -show-encoding %s \
; RUN:   | FileCheck %s --check-prefixes=AMD,AMD-BYTES
; RUN: llvm-objcopy -O binary -j .text %t.o - | tail -c +257 | od -An -v -tu1 \
; RUN:   | llvm-mc -triple=amdil -mcpu=juniper -disassemble -M amd | FileCheck %s --check-prefix=AMD
; RUN: llvm-objdump -d -M amd %t.o | FileCheck %s --check-prefix=AMD-DUMP
; AMD:       00 TEX: ADDR(4) CNT(1)
; AMD-NEXT:   0 VFETCH R1.x___, R0.x, fc2 FORMAT(32)
; AMD:          t: LSHR R2.x, KC0[2].y, (0x00000002, 2.802596929e-45f).y
; AMD-BYTES-SAME: ; encoding: [{{.*}},0x00,0x00,0x60,0x40,0x02,0x00,0x00,0x00]
; AMD:       END_OF_PROGRAM
; AMD-DUMP:      100: 04 00 00 00 00 00 40 80 00 TEX: ADDR(4) CNT(1)
; AMD-DUMP:      110: {{.*}} 02 MEM_RAT_CACHELESS_STORE_RAW: RAT(0)[R2].x___, R3 END_OF_PROGRAM
; AMD-DUMP:      130: {{.*}} 1 x: MUL_e R3.x, R1.x, (0x40600000, 3.5f).x
; AMD-DUMP:      148: {{.*}} 1080033280(3.500000e+00), 2(2.802597e-45)

; The way that a file is saved changes nothing.
; DEFINE: %{same} = llvm-mc -triple=amdil -mcpu=juniper -filetype=obj | cmp - %t.o
; RUN: (printf '\357\273\277'; sed 's/$/\r/' %s) | %{same}
; RUN: tr '\n' '\r' < %s | %{same}
; RUN: tr ' ' '\t' < %s | %{same}
; RUN: tr A-Z a-z < %s | %{same}
; RUN: head -c -1 %s | %{same}

; RUN: echo '.cpu cedar' | not llvm-mc -triple=amdil -mcpu=cayman 2>&1 \
; RUN:   | FileCheck %s --check-prefix=MISMATCH
; MISMATCH: 1:6: error: the text is for cedar, but cayman was asked for

; CHECK:      .gprs 4
; CHECK:      TEX 0 @4 ; encoding: [0x04,0x00,0x00,0x00,0x00,0x00,0x40,0x80]
; CHECK-NEXT: ALU 3, @6, KC0[CB0:0-16], KC1[] ; encoding: [0x06,0x00,0x00,0x40,0x00,0x00,0x0c,0xa0]
; CHECK-NEXT: MEM_RAT_CACHELESS STORE_RAW T3.X, T2.X, 1
; CHECK-NEXT: PAD
; CHECK-NEXT: Fetch clause starting at 4:
; CHECK-NEXT:   VTX_READ_32 T1.X, T0.X, 0, #2
; CHECK-NEXT: ALU clause starting at 6:
; CHECK-NEXT:   MUL_IEEE T3.X, T1.X, literal.x BS:VEC_{{[12]}}
; CHECK-NEXT:   ADD_INT T2.Y, T0.X, literal.y
; CHECK-NEXT:   LSHR * T2.X, KC0[2].Y, literal.y
; CHECK-NEXT: 1080033280(3.500000e+00), 2(2.802597e-45) ; encoding: [0x00,0x00,0x60,0x40,0x02,

; ELF: Class: ELF32
; ELF: Machine: EM_AMDGPU
; ELF: Flags: 0xa, juniper
; ELF: 00000000 8 OBJECT LOCAL DEFAULT 2 table
; ELF: 00000100 80 FUNC GLOBAL DEFAULT 2 scale
; ELF: AMDIL

; DUMP:      00000100 <scale>:
; DUMP-NEXT: 100: 04 00 00 00 00 00 40 80 TEX 0 @4
; DUMP:      120: {{.*}} VTX_READ_32 T1.X, T0.X, 0, #2 ; Fetch clause starting at 4
; DUMP:      148: {{.*}} 1080033280(3.500000e+00), 2(2.802597e-45)

.object table
    .long 1.5, -2
.kernel scale
    .arg "out", "float*" kind:global
    TEX @load
    ALU @compute, KC0[CB0:0-16]
    MEM_RAT_CACHELESS STORE_RAW T3.X, T2.X, 1
  Fetch clause load:
    VTX_READ_32 T1.X, T0.X, 0, #2
  ALU clause compute:
    MUL_IEEE T3.X, T1.X, 3.5
    ADD_INT T2.Y, T0.X, 2
    LSHR * T2.X, KC0[2].Y, 2
