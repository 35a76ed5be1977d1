; Integer arithmetic, logic and bit fields.
; RUN: llc -march=amdil -mcpu=cypress -stop-after=amdil-combine %s -o - | FileCheck %s

; CHECK-LABEL: name: global_id{{$}}
; CHECK: MULADD_UINT24
; CHECK-NOT: MULLO
define amdgpu_kernel void @global_id(ptr addrspace(1) %out) {
  %id = call i32 @llvm.r600.read.tidig.x()
  %group = call i32 @llvm.r600.read.tgid.x()
  %size = call i32 @llvm.r600.read.local.size.x()
  %first = mul i32 %group, %size
  %r = add i32 %first, %id
  store i32 %r, ptr addrspace(1) %out
  ret void
}

; CHECK-LABEL: name: factor_of_25_bits{{$}}
; CHECK: MULLO_INT
define amdgpu_kernel void @factor_of_25_bits(ptr addrspace(1) %out, i32 %a, i32 %b, i32 %c) {
  %id = call i32 @llvm.r600.read.tidig.x()
  %x = and i32 %a, 33554431
  %r = mul i32 %x, %id
  store i32 %r, ptr addrspace(1) %out
  ret void
}

; Only 24 bits of the product are demanded.
; CHECK-LABEL: name: low_product{{$}}
; CHECK-NOT: MULLO
; CHECK: MUL_UINT24
define amdgpu_kernel void @low_product(ptr addrspace(1) %out, i32 %a, i32 %b, i32 %c) {
  %p = mul i32 %a, %b
  %r = and i32 %p, 16777215
  store i32 %r, ptr addrspace(1) %out
  ret void
}

; CHECK-LABEL: name: wide_product{{$}}
; CHECK: MULLO_INT
define amdgpu_kernel void @wide_product(ptr addrspace(1) %out, i32 %a, i32 %b, i32 %c) {
  %p = mul i32 %a, %b
  %r = and i32 %p, 33554431
  store i32 %r, ptr addrspace(1) %out
  ret void
}

; CHECK-LABEL: name: known_mask{{$}}
; CHECK-NOT: AND_INT
; CHECK: RAT
define amdgpu_kernel void @known_mask(ptr addrspace(1) %out) {
  %id = call i32 @llvm.r600.read.tidig.x()
  %r = and i32 %id, 255
  store i32 %r, ptr addrspace(1) %out
  ret void
}

; CHECK-LABEL: name: needed_mask{{$}}
; CHECK: AND_INT
define amdgpu_kernel void @needed_mask(ptr addrspace(1) %out) {
  %id = call i32 @llvm.r600.read.tidig.x()
  %r = and i32 %id, 127
  store i32 %r, ptr addrspace(1) %out
  ret void
}

; CHECK-LABEL: name: field{{$}}
; CHECK: BFE_UINT {{.*}}, 5, 7,
define amdgpu_kernel void @field(ptr addrspace(1) %out, i32 %a, i32 %b, i32 %c) {
  %s = lshr i32 %a, 5
  %r = and i32 %s, 127
  store i32 %r, ptr addrspace(1) %out
  ret void
}

; CHECK-LABEL: name: signed_field{{$}}
; CHECK: BFE_INT {{.*}}, 4, 12,
define amdgpu_kernel void @signed_field(ptr addrspace(1) %out, i32 %a, i32 %b, i32 %c) {
  %s = shl i32 %a, 16
  %r = ashr i32 %s, 20
  store i32 %r, ptr addrspace(1) %out
  ret void
}

; CHECK-LABEL: name: field_with_a_hole{{$}}
; CHECK-NOT: BFE
; CHECK: AND_INT
define amdgpu_kernel void @field_with_a_hole(ptr addrspace(1) %out, i32 %a, i32 %b, i32 %c) {
  %s = lshr i32 %a, 5
  %r = and i32 %s, 125
  store i32 %r, ptr addrspace(1) %out
  ret void
}

; CHECK-LABEL: name: choose_bits{{$}}
; CHECK-NOT: XOR_INT
; CHECK: BFI_INT
define amdgpu_kernel void @choose_bits(ptr addrspace(1) %out, i32 %a, i32 %b, i32 %c) {
  %d = xor i32 %b, %c
  %m = and i32 %d, %a
  %r = xor i32 %m, %c
  store i32 %r, ptr addrspace(1) %out
  ret void
}

; CHECK-LABEL: name: choose_bits_by_or{{$}}
; CHECK-NOT: AND_INT
; CHECK: BFI_INT
; CHECK-NOT: OR_INT
define amdgpu_kernel void @choose_bits_by_or(ptr addrspace(1) %out, i32 %a, i32 %b, i32 %c) {
  %n = xor i32 %a, -1
  %x = and i32 %a, %b
  %y = and i32 %n, %c
  %r = or i32 %x, %y
  store i32 %r, ptr addrspace(1) %out
  ret void
}

; CHECK-LABEL: name: overlapping_masks{{$}}
; CHECK-NOT: BFI_INT
; CHECK: = OR_INT
define amdgpu_kernel void @overlapping_masks(ptr addrspace(1) %out, i32 %a, i32 %b, i32 %c) {
  %x = and i32 %a, 511
  %y = and i32 %b, -256
  %r = or i32 %x, %y
  store i32 %r, ptr addrspace(1) %out
  ret void
}

; CHECK-LABEL: name: funnel{{$}}
; CHECK: BIT_ALIGN_INT {{.*}}, 25,
define amdgpu_kernel void @funnel(ptr addrspace(1) %out, i32 %a, i32 %b, i32 %c) {
  %x = shl i32 %a, 7
  %y = lshr i32 %b, 25
  %r = or i32 %x, %y
  store i32 %r, ptr addrspace(1) %out
  ret void
}

; CHECK-LABEL: name: funnel_with_a_gap{{$}}
; CHECK-NOT: BIT_ALIGN_INT
; CHECK: RAT
define amdgpu_kernel void @funnel_with_a_gap(ptr addrspace(1) %out, i32 %a, i32 %b, i32 %c) {
  %x = shl i32 %a, 7
  %y = lshr i32 %b, 26
  %r = or i32 %x, %y
  store i32 %r, ptr addrspace(1) %out
  ret void
}

; CHECK-LABEL: name: count_if{{$}}
; CHECK: [[HOLDS:%[0-9]+]]:gpr = SETGT_INT
; CHECK-NOT: AND_INT
; CHECK: SUB_INT {{.*}}, [[HOLDS]],
define amdgpu_kernel void @count_if(ptr addrspace(1) %out, i32 %a, i32 %b, i32 %c) {
  %t = icmp sgt i32 %a, %b
  %one = zext i1 %t to i32
  %r = add i32 %c, %one
  store i32 %r, ptr addrspace(1) %out
  ret void
}

; CHECK-LABEL: name: balanced_chain{{$}}
; CHECK: [[AB:%[0-9]+]]:gpr = XOR_INT target-index
; CHECK: [[CD:%[0-9]+]]:gpr = XOR_INT target-index
; CHECK: XOR_INT [[AB]], [[CD]],
define amdgpu_kernel void @balanced_chain(ptr addrspace(1) %out, i32 %a, i32 %b, i32 %c, i32 %d) {
  %x = xor i32 %a, %b
  %y = xor i32 %x, %c
  %r = xor i32 %y, %d
  store i32 %r, ptr addrspace(1) %out
  ret void
}

; CHECK-LABEL: name: shared{{$}}
; CHECK: MULLO_INT
; CHECK-NOT: MULLO_INT
; CHECK: RETURN
define amdgpu_kernel void @shared(ptr addrspace(1) %out, i32 %a, i32 %b, i32 %c) {
  %x = mul i32 %a, %b
  %y = mul i32 %b, %a
  %s = lshr i32 %y, 3
  %r = xor i32 %x, %s
  store i32 %r, ptr addrspace(1) %out
  ret void
}

; CHECK-LABEL: name: carry{{$}}
; CHECK-NOT: SETGT_UINT
; CHECK: ADDC_UINT
define amdgpu_kernel void @carry(ptr addrspace(1) %out, i32 %a, i32 %b, i32 %c) {
  %s = add i32 %a, %b
  %t = icmp ult i32 %s, %a
  %one = zext i1 %t to i32
  %r = add i32 %c, %one
  store i32 %r, ptr addrspace(1) %out
  ret void
}

; CHECK-LABEL: name: not_a_carry{{$}}
; CHECK-NOT: ADDC_UINT
; CHECK: SETGT_UINT
define amdgpu_kernel void @not_a_carry(ptr addrspace(1) %out, i32 %a, i32 %b, i32 %c) {
  %s = add i32 %a, %b
  %t = icmp ult i32 %s, %c
  %one = zext i1 %t to i32
  %r = add i32 %c, %one
  store i32 %r, ptr addrspace(1) %out
  ret void
}

; CHECK-LABEL: name: biased_byte{{$}}
; CHECK-NOT: MULLO
; CHECK: MULADD_UINT24 {{.*}}, 409, -52352,
define amdgpu_kernel void @biased_byte(ptr addrspace(1) %out, i32 %a, i32 %b, i32 %c) {
  %x = and i32 %a, 255
  %y = add i32 %x, -128
  %r = mul i32 %y, 409
  store i32 %r, ptr addrspace(1) %out
  ret void
}

; CHECK-LABEL: name: biased_dword{{$}}
; CHECK: MULLO_INT
define amdgpu_kernel void @biased_dword(ptr addrspace(1) %out, i32 %a, i32 %b, i32 %c) {
  %y = add i32 %a, -128
  %r = mul i32 %y, 409
  store i32 %r, ptr addrspace(1) %out
  ret void
}

; CHECK-LABEL: name: signed_fetch{{$}}
; CHECK: VFETCH {{.*}}, 1 /* bytes */, 1 /* flags: SIGNED */
; CHECK-NOT: BFE
define amdgpu_kernel void @signed_fetch(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %x = load i8, ptr addrspace(1) %in
  %r = sext i8 %x to i32
  store i32 %r, ptr addrspace(1) %out
  ret void
}

; CHECK-LABEL: name: signed_and_unsigned{{$}}
; CHECK: VFETCH {{.*}}, 1 /* bytes */, 0 /* flags */
; CHECK: BFE_INT
define amdgpu_kernel void @signed_and_unsigned(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %x = load i8, ptr addrspace(1) %in
  %s = sext i8 %x to i32
  %u = zext i8 %x to i32
  %r = add i32 %s, %u
  store i32 %r, ptr addrspace(1) %out
  ret void
}

; CHECK-LABEL: name: invariant_divisor{{$}}
; CHECK: RECIP
; CHECK: PHI
; CHECK-NOT: RECIP
; CHECK: RETURN
define amdgpu_kernel void @invariant_divisor(ptr addrspace(1) %out, i32 %a, i32 %b, i32 %c) {
entry:
  br label %loop
loop:
  %x = phi i32 [ %a, %entry ], [ %r, %loop ]
  %r = udiv i32 %x, %b
  %again = icmp ugt i32 %r, %c
  br i1 %again, label %loop, label %done
done:
  store i32 %r, ptr addrspace(1) %out
  ret void
}
