; Merged accesses, fetch offsets and dword indices. VFETCH ends in offset, bytes and flags.
; RUN: llc -march=amdil -mcpu=cypress -stop-after=amdil-combine %s -o - | FileCheck %s

; CHECK-LABEL: name: dword_index{{$}}
; CHECK-NOT: LSHL_INT
; CHECK: RAT
define amdgpu_kernel void @dword_index(ptr addrspace(1) %out, i32 %i) {
  %p = getelementptr inbounds i32, ptr addrspace(1) %out, i32 %i
  store i32 1, ptr addrspace(1) %p
  ret void
}

; CHECK-LABEL: name: index_that_may_wrap{{$}}
; CHECK: AND_INT {{.*}}, 1073741823 /* 0x3fffffff */,
; CHECK: RAT
define amdgpu_kernel void @index_that_may_wrap(ptr addrspace(1) %out, i32 %i) {
  %p = getelementptr i32, ptr addrspace(1) %out, i32 %i
  store i32 1, ptr addrspace(1) %p
  ret void
}

; CHECK-LABEL: name: neighbouring_loads{{$}}
; CHECK: VFETCH {{.*}}, 8 /* offset */, 12 /* bytes */, 0 /* flags */
; CHECK-NOT: VFETCH
define amdgpu_kernel void @neighbouring_loads(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %p = getelementptr inbounds i8, ptr addrspace(1) %in, i32 16
  %q = getelementptr inbounds i8, ptr addrspace(1) %in, i32 8
  %x = load i32, ptr addrspace(1) %p
  %y = load i32, ptr addrspace(1) %q
  %r = add i32 %x, %y
  store i32 %r, ptr addrspace(1) %out
  ret void
}

; CHECK-LABEL: name: loads_around_a_store{{$}}
; CHECK: VFETCH {{.*}}, 0 /* offset */, 4 /* bytes */, 2 /* flags: UNCACHED */
; CHECK: RAT
; CHECK: VFETCH {{.*}}, 4 /* offset */, 4 /* bytes */, 2 /* flags: UNCACHED */
define amdgpu_kernel void @loads_around_a_store(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %q = getelementptr inbounds i8, ptr addrspace(1) %in, i32 4
  %x = load i32, ptr addrspace(1) %in
  store i32 %x, ptr addrspace(1) %out
  %r = load i32, ptr addrspace(1) %q
  store i32 %r, ptr addrspace(1) %out
  ret void
}

; CHECK-LABEL: name: below_the_base{{$}}
; CHECK: [[BASE:%[0-9]+]]:gpr = ADD_INT {{.*}}, -64,
; CHECK: VFETCH [[BASE]], {{.*}}, 0 /* offset */, 4 /* bytes */, 0 /* flags */
; CHECK: VFETCH [[BASE]], {{.*}}, 128 /* offset */, 4 /* bytes */, 0 /* flags */
define amdgpu_kernel void @below_the_base(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %p = getelementptr inbounds i8, ptr addrspace(1) %in, i32 -64
  %q = getelementptr inbounds i8, ptr addrspace(1) %in, i32 64
  %x = load i32, ptr addrspace(1) %p
  %y = load i32, ptr addrspace(1) %q
  %r = add i32 %x, %y
  store i32 %r, ptr addrspace(1) %out
  ret void
}

; CHECK-LABEL: name: unused_components{{$}}
; CHECK: VFETCH {{.*}}, 8 /* offset */, 4 /* bytes */, 0 /* flags */
define amdgpu_kernel void @unused_components(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %v = load <4 x i32>, ptr addrspace(1) %in
  %r = extractelement <4 x i32> %v, i32 2
  store i32 %r, ptr addrspace(1) %out
  ret void
}

; CHECK-LABEL: name: neighbouring_stores{{$}}
; CHECK: RAT 1 /* x */, 2 /* y */, 3 /* z */, 4 /* w */, {{.*}}, 15 /* mask: xyzw */, 1 /* flags: CACHELESS */
; CHECK-NOT: RAT
define amdgpu_kernel void @neighbouring_stores(ptr addrspace(1) %out) {
  %p = getelementptr inbounds i8, ptr addrspace(1) %out, i32 4
  %q = getelementptr inbounds i8, ptr addrspace(1) %out, i32 8
  %s = getelementptr inbounds i8, ptr addrspace(1) %out, i32 12
  store i32 1, ptr addrspace(1) %out
  store i32 3, ptr addrspace(1) %q
  store i32 4, ptr addrspace(1) %s
  store i32 2, ptr addrspace(1) %p
  ret void
}

; CHECK-LABEL: name: stores_around_another{{$}}
; CHECK: RAT 1 /* x */, $noreg
; CHECK: RAT 5 /* x */, $noreg
; CHECK: RAT 2 /* x */, $noreg
define amdgpu_kernel void @stores_around_another(ptr addrspace(1) %out, ptr addrspace(1) %other) {
  %p = getelementptr inbounds i8, ptr addrspace(1) %out, i32 4
  store i32 1, ptr addrspace(1) %out
  store i32 5, ptr addrspace(1) %other
  store i32 2, ptr addrspace(1) %p
  ret void
}

; CHECK-LABEL: name: aligned_halves{{$}}
; CHECK: RAT 131073 /* x: 0x20001 */, $noreg
; CHECK-NOT: RAT
define amdgpu_kernel void @aligned_halves(ptr addrspace(1) %out) {
  %p = getelementptr inbounds i8, ptr addrspace(1) %out, i32 2
  store i16 1, ptr addrspace(1) %out
  store i16 2, ptr addrspace(1) %p
  ret void
}

; CHECK-LABEL: name: halves_at_any_address{{$}}
; CHECK-COUNT-2: RAT {{.*}} /* operation: MSKOR */, 0 /* id: POOL */, 15 /* mask: xyzw */, 0 /* flags */
define amdgpu_kernel void @halves_at_any_address(ptr addrspace(1) %out, i32 %i) {
  %p = getelementptr inbounds i16, ptr addrspace(1) %out, i32 %i
  %q = getelementptr inbounds i8, ptr addrspace(1) %p, i32 2
  store i16 1, ptr addrspace(1) %p
  store i16 2, ptr addrspace(1) %q
  ret void
}

; CHECK-LABEL: name: bytes_at_even_steps{{$}}
; CHECK: VFETCH {{.*}}, 0 /* offset */, 2 /* bytes */, 0 /* flags */
; CHECK-NOT: VFETCH
define amdgpu_kernel void @bytes_at_even_steps(ptr addrspace(1) %out, ptr addrspace(1) %in, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %sum = phi i8 [ 0, %entry ], [ %r, %loop ]
  %p = getelementptr inbounds i8, ptr addrspace(1) %in, i32 %i
  %q = getelementptr inbounds i8, ptr addrspace(1) %p, i32 1
  %x = load i8, ptr addrspace(1) %p
  %y = load i8, ptr addrspace(1) %q
  %both = xor i8 %x, %y
  %r = add i8 %sum, %both
  %next = add i32 %i, 2
  %again = icmp ult i32 %next, %n
  br i1 %again, label %loop, label %done
done:
  store i8 %r, ptr addrspace(1) %out
  ret void
}

; CHECK-LABEL: name: bytes_at_odd_steps{{$}}
; CHECK-COUNT-2: VFETCH {{.*}}, 1 /* bytes */, 0 /* flags */
define amdgpu_kernel void @bytes_at_odd_steps(ptr addrspace(1) %out, ptr addrspace(1) %in, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 1, %entry ], [ %next, %loop ]
  %sum = phi i8 [ 0, %entry ], [ %r, %loop ]
  %p = getelementptr inbounds i8, ptr addrspace(1) %in, i32 %i
  %q = getelementptr inbounds i8, ptr addrspace(1) %p, i32 1
  %x = load i8, ptr addrspace(1) %p
  %y = load i8, ptr addrspace(1) %q
  %both = xor i8 %x, %y
  %r = add i8 %sum, %both
  %next = add i32 %i, 2
  %again = icmp ult i32 %next, %n
  br i1 %again, label %loop, label %done
done:
  store i8 %r, ptr addrspace(1) %out
  ret void
}

; CHECK-LABEL: name: paired_local_reads{{$}}
; CHECK: gpr, %{{[0-9]+}}:gpr = LDS
; CHECK-NOT: = LDS
define amdgpu_kernel void @paired_local_reads(ptr addrspace(1) %out, ptr addrspace(3) %p, ptr addrspace(3) %q) {
  %x = load i32, ptr addrspace(3) %p
  %y = load i32, ptr addrspace(3) %q
  %r = add i32 %x, %y
  store i32 %r, ptr addrspace(1) %out
  ret void
}

; CHECK-LABEL: name: chained_local_reads{{$}}
; CHECK-COUNT-2: :gpr, $noreg = LDS
define amdgpu_kernel void @chained_local_reads(ptr addrspace(1) %out, ptr addrspace(3) %p) {
  %q = load ptr addrspace(3), ptr addrspace(3) %p
  %r = load i32, ptr addrspace(3) %q
  store i32 %r, ptr addrspace(1) %out
  ret void
}

; CHECK-LABEL: name: local_address_after_a_read{{$}}
; CHECK: gpr, %{{[0-9]+}}:gpr = LDS
; CHECK-NOT: = LDS
define amdgpu_kernel void @local_address_after_a_read(ptr addrspace(1) %out, ptr addrspace(3) %p, i32 %i, i32 %j) {
  %x = load i32, ptr addrspace(3) %p
  %k = mul i32 %i, %j
  %q = getelementptr i32, ptr addrspace(3) %p, i32 %k
  %y = load i32, ptr addrspace(3) %q
  %r = add i32 %x, %y
  store i32 %r, ptr addrspace(1) %out
  ret void
}

; CHECK-LABEL: name: sums_grouped_differently{{$}}
; CHECK: VFETCH {{.*}}, 8 /* bytes */
; CHECK-NOT: VFETCH
define amdgpu_kernel void @sums_grouped_differently(ptr addrspace(1) %out, ptr addrspace(1) %in, i32 %i, i32 %j) {
  %k = add i32 %i, %j
  %p = getelementptr i32, ptr addrspace(1) %in, i32 %k
  %row = getelementptr i32, ptr addrspace(1) %in, i32 %i
  %left = getelementptr i32, ptr addrspace(1) %row, i32 %j
  %q = getelementptr i8, ptr addrspace(1) %left, i32 4
  %x = load i32, ptr addrspace(1) %p
  %y = load i32, ptr addrspace(1) %q
  %r = add i32 %x, %y
  store i32 %r, ptr addrspace(1) %out
  ret void
}
