; RV670 and R700 have the global buffer, in a compute program or in a pixel program without outputs.
; RUN: sed -e 's/^il_cs/il_ps/; /^dcl_num/d; s/vAbsTidFlat/vObjIndex0/' %s > %t.il
; RUN: for chip in rv670 rv710 rv770; do for source in %s %t.il; do amdil-cc -mcpu=$chip $source -o %t.o \
; RUN:   && amdil-run %t.o -g 2 inout:int:0..15 | FileCheck %s || exit 1; done; done
; CHECK: arg0: 0 1 4 3 8 5 12 7 3 4 1 0 7 12 5 8
il_cs_2_0
dcl_num_thread_per_group 2
dcl_literal l0, 2, 0, 0, 0
mov r0.x, vAbsTidFlat.x
mov r1, g[r0.x]
iadd g[r0.x].x_z_, r1, r1
ishr r0.y, r1.x, l0.x
mov g[r0.x+2], g[r0.y].wzyx
end
