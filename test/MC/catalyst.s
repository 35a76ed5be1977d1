; A kernel in Catalyst's ABI and containers: out[id] = in[id] + k + the local pointer.
; RUN: rm -rf %t && mkdir %t && cd %t
; DEFINE: %{text} = /usr/lib/llvm-22/bin/llvm-objcopy -O binary -j .text
; RUN: amdil-cc %s -o a.o && %{text} a.o code
; DEFINE: %{wrap} = %python %S/Inputs/wrap_catalyst.py < code ';memory:hwlocal:32' \
; DEFINE:   ';pointer:in:i32:1:1:0:uav:11:4' ';pointer:out:i32:1:1:16:uav:11:4' \
; DEFINE:   ';value:k:i32:1:1:32' ';pointer:l:i32:1:1:48:hl:1:4'
; RUN: %{wrap}
; DEFINE: %{launch} = -g 4 -l 2 in:int:1..4 out:int:4 int:100 local:8
; RUN: amdil-run k.bin %{launch} | grep -x 'arg1: 133 134 135 136'
; RUN: amdil-cc -S k.bin -o k.s && amdil-run k.s %{launch} | grep -x 'arg1: 133 134 135 136'
; RUN: amdil-run k.cal -k k %{launch} | grep -x 'arg1: 133 134 135 136'

; A CAL program's arguments are its constant buffers and raw UAVs, each with its own addresses.
; DEFINE: %{cal} = -g 4 -l 2 in:int:0*4,2,0*3 in:int:0*4,16,0*3,100,0*3,7,0*3 inout:int:1..4,0*4
; RUN: amdil-run plain.cal %{cal} | grep -x 'arg2: 1 2 3 4 108 109 110 111'
; RUN: amdil-run other.cal --cpu juniper %{cal} | grep -x 'arg2: 1 2 3 4 108 109 110 111'
; RUN: not amdil-run plain.cal -g 4 -l 2 in:int:0*8 in:int:0*16 null 2>&1 | grep 'needs a buffer'
; RUN: not amdil-cc -S other.cal 2>&1 | grep 'unknown machine 12; name its chip'
; RUN: llvm-objdump -d --mcpu=juniper other.cal | FileCheck %s

; The driver takes all three, on the simulator and on the virtual card.
; DEFINE: %{host} = %python %S/Inputs/launch_catalyst.py | FileCheck %s --check-prefix=DRIVER
; RUN: %{host}
; RUN: amdil-card --cpu cypress env AMDIL_DEVICE=radeon %{host}
; DRIVER:      k.bin 133 134 135 136
; DRIVER-NEXT: k.cal 133 134 135 136
; DRIVER-NEXT: plain.cal 1 2 3 4 108 109 110 111

; RUN: llvm-objdump -h k.bin | grep .rodata
; RUN: llvm-objdump -d k.bin | FileCheck %s
; RUN: llvm-objdump -d k.cal | FileCheck %s
; RUN: amdil-cc -S k.cal | FileCheck %s
; RUN: amdil-cc -S -bare-code -mcpu=cypress -x object code | FileCheck %s
; CHECK: ALU {{.*}}KC1[CB1:0-16]
; CHECK: MEM_RAT_CACHELESS STORE_RAW RAT(11)
; RUN: not amdil-cc -S -bare-code -x object code 2>&1 | grep 'bare code needs a chip'
; RUN: head -c 400 k.bin > cut.bin && not llvm-objdump -d cut.bin 2>&1 | grep 'cut short'

; A kernel that needs more than a launch binds has no description.
; RUN: %{wrap} ';image:i:2D:RO:0:1:64' && amdil-cc -S k.bin 2> log > k.s && not grep description k.s
; RUN: grep "warning: k.bin: 'k' cannot be launched: argument 4" log
; RUN: not amdil-run k.cal %{launch} 2>&1 | grep "'k' cannot be launched: argument 4"
; RUN: %{wrap} ';memory:datareqd' && not amdil-run k.bin 2>&1 | grep 'constant data'
; RUN: %{wrap} ';value:v:i32:1:1:8' && not amdil-run k.bin 2>&1 | grep 'starts a slot of cb1'
; RUN: sed 's/fc153/fc130/' %s | amdil-cc -x s - -o - | %{text} - code && %{wrap}
; RUN: not amdil-run k.bin %{launch} 2>&1 | grep 'nothing is bound for VFETCH .*#130'

; The resource for 16 bytes counts in those.
; RUN: sed 's/fc153/fc175/; s/R0.y, KC1.0..x, 2/R0.y, KC1[0].x, 4/' %s | amdil-cc -x s - -o - \
; RUN:   | %{text} - code && %{wrap}
; RUN: amdil-run k.bin -g 4 -l 2 in:int:0..15 out:int:4 int:100 local:8 | grep -x 'arg1: 132 136 140 144'

00 ALU: KCACHE0(CB0:0-15) KCACHE1(CB1:0-15)
    0  t: MULLO_INT ____, R1.x, KC0[1].x
    1  x: ADD_INT   R0.x, R0.x, PS0
       y: LSHR      R0.y, KC1[0].x, 2
       z: LSHR      R0.z, KC1[1].x, 2
    2  x: ADD_INT   R1.x, R0.x, R0.z
       y: ADD_INT   R0.y, R0.x, R0.y
       w: ADD_INT   R0.w, KC1[2].x, KC1[3].x
01 TEX:
    3  VFETCH R2.x___, R0.y, fc153 MEGA(4) FETCH_TYPE(NO_INDEX_OFFSET) RESERVED3(0xdeadfec)
02 ALU:
    4  x: ADD_INT   R2.x, R2.x, R0.w
03 MEM_RAT_CACHELESS_STORE_RAW: RAT(11)[R1].x___, R2, ARRAY_SIZE(4) MARK VPM
END_OF_PROGRAM
