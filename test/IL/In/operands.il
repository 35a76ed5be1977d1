; Swizzles, masks, modifiers and the spellings of literals.
; RUN: amdil-cc %s -o %t.o
; RUN: amdil-run %t.o in:float:1,-2,3,-4,0.25,0.5,0.75,8 out:float:64 | FileCheck %s
il_cs_2_0
; A constant buffer may be longer than it is declared.
dcl_cb cb0[1]
dcl_literal l0, 9.0, 0x41100000, 9e0f, +1091567616
dcl_literal l1, 1, -1, 100, 0
mov r0, cb0[l1.w]
mov r1, cb0[1]

; CHECK: arg1: -4 3 -2 1
mov g[0], r0.wzyx
; The last lane of a short swizzle fills the rest.
; CHECK-SAME: {{^}} 3 0 1 1
mov g[1], r0.b01
; A letter in a mask is always its own lane.
; CHECK-SAME: {{^}} 9 -2 9 -4
mov r2, l0
mov r2.yw, r0
mov g[2], r2
; CHECK-SAME: {{^}} 9 -2 0 1
mov r2, l0
mov r2.y01, r0
mov g[3], r2
; CHECK-SAME: {{^}} 0 1 0 -4
mov g[4]._1_w, r0
; Sources are read before any lane is written.
; CHECK-SAME: {{^}} -2 3 -4 1
mov r2, r0
mov r2, r2.yzwx
mov g[5], r2
; A register starts at zero.
; CHECK-SAME: {{^}} 0 0 0 0
mov g[6], r77

; CHECK-SAME: {{^}} -1 2 3 -4
mov g[7], r0_neg(xw)_abs
; CHECK-SAME: {{^}} 0.75 0.5 0.25 -7
mov g[8], r1_invert
; CHECK-SAME: {{^}} -0.5 0 0.5 15
mov g[9], r1_bx2
; CHECK-SAME: {{^}} -1 0 1 1
mov g[10], r1_bias_sign
; CHECK-SAME: {{^}} 0.03125 0.0625 0.09375 8
mov g[11], r1_divcomp(w)
; CHECK-SAME: {{^}} 0.5 1 1 1
mov_x2_sat g[12], r1

; An integer's _neg is its two's complement.
; CHECK-SAME: {{^}} 99 98 103 104
ftoi r2, r0
iadd r2, l1.z, r2_neg(xw)
itof g[13], r2
; A double's sign is in lane y, and its result can go to zw.
; CHECK-SAME: {{^}} 5 -3 0 0
f2d r2.xy, r0.y
f2d r2.zw, r0.z
dadd r3.zw, r2.zw, r2.xy_neg(yw)
dmov r3.xy, r2.zw_abs_neg(y)
d2f g[14].x, r3.zw
d2f g[14].y, r3.xy

; Without _ieee, zero times infinity is zero.
; CHECK-SAME: {{^}} 0 {{-?}}nan 0 0{{$}}
sub r2, r0, r0  rcp_zeroop(infinity) r3, r2.x
mul g[15].x, r2.y, r3 /* a comment */
mul_ieee g[15].y, r2.y, r3 // another
end
