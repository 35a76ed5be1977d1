; R600 and R700 lack Evergreen's bit operations, and must get the same results without them.
; DEFINE: %{inputs} = --shader -g 64 --gpr 0=uint:0*4,0xffffffff*4,1..8,random*240 --constants 0=uint:100..131 -x
; RUN: llc -march=amdil -mcpu=cypress -filetype=obj %s -o %t.o && amdil-run %{inputs} %t.o > %t.evergreen
; RUN: llc -march=amdil -mcpu=r600 -filetype=obj %s -o %t.o && amdil-run %{inputs} %t.o | diff %t.evergreen -
; RUN: llc -march=amdil -mcpu=rv710 -filetype=obj %s -o %t.o && amdil-run %{inputs} %t.o | diff %t.evergreen -
; RUN: FileCheck %s < %t.evergreen

; Of zero: no bit set, and 32 zeros from either end.
; CHECK: 0x00000000 0x00000020 0x00000020 0x00000000

define amdgpu_vs void @main(<4 x i32> inreg %in) {
  %x = extractelement <4 x i32> %in, i32 0
  %y = extractelement <4 x i32> %in, i32 1
  %ones = call i32 @llvm.ctpop(i32 %x)
  %leading = call i32 @llvm.ctlz(i32 %x, i1 false)
  %trailing = call i32 @llvm.cttz(i32 %x, i1 false)
  %reversed = call i32 @llvm.bitreverse(i32 %x)
  call void @export(i32 0, i32 %ones, i32 %leading, i32 %trailing, i32 %reversed)

  %swapped = call i32 @llvm.bswap(i32 %x)
  %funnel = call i32 @llvm.fshl(i32 %x, i32 %swapped, i32 %y)
  %short = trunc i32 %y to i16
  %seventh = udiv i16 %short, 7
  %signed = sdiv i16 %short, -5
  %narrow = add i16 %seventh, %signed
  %wide = sext i16 %narrow to i32
  %index = and i32 %y, 7
  %row = getelementptr <4 x i32>, ptr addrspace(8) null, i32 %index
  %constants = load <4 x i32>, ptr addrspace(8) %row
  %constant = extractelement <4 x i32> %constants, i32 2
  call void @export(i32 1, i32 %swapped, i32 %funnel, i32 %wide, i32 %constant)

  %longs = bitcast <4 x i32> %in to <2 x i64>
  %a = extractelement <2 x i64> %longs, i32 0
  %b = extractelement <2 x i64> %longs, i32 1
  %amount = and i64 %a, 63
  %shifted = lshr i64 %b, %amount
  %divisor = or i64 %shifted, 1
  %quotient = udiv i64 %a, %divisor
  %sum = add i64 %a, %b
  %q = bitcast i64 %quotient to <2 x i32>
  %s = bitcast i64 %sum to <2 x i32>
  %both = shufflevector <2 x i32> %q, <2 x i32> %s, <4 x i32> <i32 0, i32 1, i32 2, i32 3>
  %bits = bitcast <4 x i32> %both to <4 x float>
  call void @llvm.r600.store.swizzle(<4 x float> %bits, i32 60, i32 1)
  ret void
}

define void @export(i32 %base, i32 %x, i32 %y, i32 %z, i32 %w) {
  %v0 = insertelement <4 x i32> poison, i32 %x, i32 0
  %v1 = insertelement <4 x i32> %v0, i32 %y, i32 1
  %v2 = insertelement <4 x i32> %v1, i32 %z, i32 2
  %v3 = insertelement <4 x i32> %v2, i32 %w, i32 3
  %bits = bitcast <4 x i32> %v3 to <4 x float>
  call void @llvm.r600.store.swizzle(<4 x float> %bits, i32 %base, i32 2)
  ret void
}
