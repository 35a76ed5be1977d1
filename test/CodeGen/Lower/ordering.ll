; Waits, acknowledgements (RAT flag 2) and uncached fetches, where they are needed and not elsewhere.
; RUN: llc -march=amdil -mcpu=cypress -stop-after=amdil-combine %s -o - | FileCheck %s

; CHECK-LABEL: name: load_then_store{{$}}
; CHECK: VFETCH {{.*}} /* resource: POOL */, {{.*}} 4 /* bytes */, 0 /* flags */
; CHECK-NOT: WAIT_ACK
; CHECK: RAT {{.*}}, 1 /* flags: CACHELESS */
define amdgpu_kernel void @load_then_store(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %r = load i32, ptr addrspace(1) %in
  store i32 %r, ptr addrspace(1) %out
  ret void
}

; CHECK-LABEL: name: store_then_load{{$}}
; CHECK: RAT {{.*}}, 3 /* flags: CACHELESS|ACKNOWLEDGED */
; CHECK: WAIT_ACK
; CHECK: VFETCH {{.*}} /* resource: POOL_UNCACHED */, {{.*}} 4 /* bytes */, 2 /* flags: UNCACHED */
; CHECK: RAT {{.*}}, 1 /* flags: CACHELESS */
define amdgpu_kernel void @store_then_load(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  store i32 1, ptr addrspace(1) %out
  %r = load i32, ptr addrspace(1) %in
  store i32 %r, ptr addrspace(1) %out
  ret void
}

; CHECK-LABEL: name: store_then_restricted_load{{$}}
; CHECK: RAT {{.*}}, 1 /* flags: CACHELESS */
; CHECK-NOT: WAIT_ACK
; CHECK: VFETCH {{.*}} /* resource: POOL */, {{.*}} 4 /* bytes */, 0 /* flags */
define amdgpu_kernel void @store_then_restricted_load(ptr addrspace(1) %out, ptr addrspace(1) noalias %in) {
  store i32 1, ptr addrspace(1) %out
  %r = load i32, ptr addrspace(1) %in
  store i32 %r, ptr addrspace(1) %in
  ret void
}

; CHECK-LABEL: name: store_then_load_beside_it{{$}}
; CHECK: VFETCH {{.*}} /* resource: POOL */, {{.*}} 4 /* bytes */, 0 /* flags */
; CHECK-NOT: WAIT_ACK
; CHECK: RETURN
define amdgpu_kernel void @store_then_load_beside_it(ptr addrspace(1) %out) {
  %far = getelementptr inbounds i8, ptr addrspace(1) %out, i32 64
  %near = getelementptr inbounds i8, ptr addrspace(1) %out, i32 32
  store i32 1, ptr addrspace(1) %far
  %r = load i32, ptr addrspace(1) %near
  store i32 %r, ptr addrspace(1) %out
  ret void
}

; CHECK-LABEL: name: round_a_loop{{$}}
; CHECK: PHI
; CHECK: WAIT_ACK
; CHECK: VFETCH {{.*}} /* resource: POOL_UNCACHED */, {{.*}} 4 /* bytes */, 2 /* flags: UNCACHED */
; CHECK: RAT {{.*}}, 3 /* flags: CACHELESS|ACKNOWLEDGED */
define amdgpu_kernel void @round_a_loop(ptr addrspace(1) %out, ptr addrspace(1) %in, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %from = getelementptr inbounds i32, ptr addrspace(1) %in, i32 %i
  %to = getelementptr inbounds i32, ptr addrspace(1) %out, i32 %i
  %x = load i32, ptr addrspace(1) %from
  store i32 %x, ptr addrspace(1) %to
  %next = add i32 %i, 1
  %again = icmp ult i32 %next, %n
  br i1 %again, label %loop, label %done
done:
  ret void
}

; CHECK-LABEL: name: round_a_loop_restricted{{$}}
; CHECK-NOT: WAIT_ACK
; CHECK: VFETCH {{.*}} /* resource: POOL */, {{.*}} 4 /* bytes */, 0 /* flags */
; CHECK: RAT {{.*}}, 1 /* flags: CACHELESS */
define amdgpu_kernel void @round_a_loop_restricted(ptr addrspace(1) %out, ptr addrspace(1) noalias %in, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %from = getelementptr inbounds i32, ptr addrspace(1) %in, i32 %i
  %to = getelementptr inbounds i32, ptr addrspace(1) %out, i32 %i
  %x = load i32, ptr addrspace(1) %from
  store i32 %x, ptr addrspace(1) %to
  %next = add i32 %i, 1
  %again = icmp ult i32 %next, %n
  br i1 %again, label %loop, label %done
done:
  ret void
}

; CHECK-LABEL: name: byte_then_dword{{$}}
; CHECK: RAT {{.*}} /* operation: MSKOR */, 0 /* id: POOL */, 15 /* mask: xyzw */, 0 /* flags */
; CHECK-NOT: WAIT_ACK
; CHECK: RAT {{.*}} /* operation: STORE_TYPED */, 0 /* id: POOL */, 15 /* mask: xyzw */, 0 /* flags */
define amdgpu_kernel void @byte_then_dword(ptr addrspace(1) %out, ptr addrspace(1) %other, i32 %r) {
  store i8 1, ptr addrspace(1) %other
  store i32 %r, ptr addrspace(1) %out
  ret void
}

; CHECK-LABEL: name: byte_and_other_dword{{$}}
; CHECK: RAT {{.*}} /* operation: MSKOR */
; CHECK: RAT {{.*}}, 1 /* flags: CACHELESS */
define amdgpu_kernel void @byte_and_other_dword(ptr addrspace(1) noalias %out, ptr addrspace(1) %other, i32 %r) {
  store i8 1, ptr addrspace(1) %other
  store i32 %r, ptr addrspace(1) %out
  ret void
}

; CHECK-LABEL: name: unused_exchange{{$}}
; CHECK: RAT {{.*}} /* operation: XCHG_RTN */
define amdgpu_kernel void @unused_exchange(ptr addrspace(1) %p) {
  %r = atomicrmw xchg ptr addrspace(1) %p, i32 1 monotonic
  ret void
}

; CHECK-LABEL: name: dword_then_dword{{$}}
; CHECK: RAT {{.*}}, 1 /* flags: CACHELESS */
; CHECK-NOT: WAIT_ACK
; CHECK: RAT {{.*}}, 1 /* flags: CACHELESS */
define amdgpu_kernel void @dword_then_dword(ptr addrspace(1) %out, ptr addrspace(1) %other, i32 %r) {
  store i32 1, ptr addrspace(1) %other
  store i32 %r, ptr addrspace(1) %out
  ret void
}

; CHECK-LABEL: name: volatile_load{{$}}
; CHECK-NOT: WAIT_ACK
; CHECK: VFETCH {{.*}} /* resource: POOL_UNCACHED */, {{.*}} 4 /* bytes */, 6 /* flags: UNCACHED|VOLATILE */
define amdgpu_kernel void @volatile_load(ptr addrspace(1) %out, ptr addrspace(1) noalias %in) {
  %r = load volatile i32, ptr addrspace(1) %in
  store i32 %r, ptr addrspace(1) %out
  ret void
}

; CHECK-LABEL: name: global_barrier{{$}}
; CHECK: RAT {{.*}}, 3 /* flags: CACHELESS|ACKNOWLEDGED */
; CHECK: WAIT_ACK
; CHECK: GROUP_BARRIER
; CHECK-NOT: WAIT_ACK
; CHECK: VFETCH {{.*}} /* resource: POOL_UNCACHED */, {{.*}} 4 /* bytes */, 2 /* flags: UNCACHED */
define amdgpu_kernel void @global_barrier(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  store i32 1, ptr addrspace(1) %out
  call void @_Z7barrierj(i32 2)
  %r = load i32, ptr addrspace(1) %in
  store i32 %r, ptr addrspace(1) %out
  ret void
}

; CHECK-LABEL: name: local_barrier{{$}}
; CHECK: RAT {{.*}}, 1 /* flags: CACHELESS */
; CHECK-NOT: WAIT_ACK
; CHECK: GROUP_BARRIER
define amdgpu_kernel void @local_barrier(ptr addrspace(1) %out, i32 %r) {
  store i32 1, ptr addrspace(1) %out
  call void @_Z7barrierj(i32 1)
  store i32 %r, ptr addrspace(1) %out
  ret void
}

; CHECK-LABEL: name: local_barrier_before_a_read{{$}}
; CHECK: RAT {{.*}}, 3 /* flags: CACHELESS|ACKNOWLEDGED */
; CHECK: WAIT_ACK
; CHECK: GROUP_BARRIER
; CHECK-NOT: WAIT_ACK
; CHECK: VFETCH {{.*}} /* resource: POOL_UNCACHED */, {{.*}} 4 /* bytes */, 2 /* flags: UNCACHED */
define amdgpu_kernel void @local_barrier_before_a_read(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  store i32 1, ptr addrspace(1) %out
  call void @_Z7barrierj(i32 1)
  %r = load i32, ptr addrspace(1) %in
  store i32 %r, ptr addrspace(1) %out
  ret void
}

; CHECK-LABEL: name: atomic_without_result{{$}}
; CHECK: RAT {{.*}} /* operation: ADD */, 0 /* id: POOL */, 15 /* mask: xyzw */, 0 /* flags */
; CHECK-NOT: WAIT_ACK
; CHECK: RETURN
define amdgpu_kernel void @atomic_without_result(ptr addrspace(1) %out) {
  %old = atomicrmw add ptr addrspace(1) %out, i32 1 monotonic
  ret void
}

; CHECK-LABEL: name: atomic_with_result{{$}}
; CHECK: MBCNT
; CHECK: RAT {{.*}} /* operation: ADD_RTN */, 0 /* id: POOL */, 15 /* mask: xyzw */, 2 /* flags: ACKNOWLEDGED */
; CHECK: WAIT_ACK
; CHECK: VFETCH {{.*}} /* resource: ATOMIC_RESULTS */, 0 /* offset */, 4 /* bytes */, 2 /* flags: UNCACHED */
; CHECK-NOT: WAIT_ACK
; CHECK: RAT {{.*}} /* operation: STORE_TYPED */
define amdgpu_kernel void @atomic_with_result(ptr addrspace(1) %out, ptr addrspace(1) %counter) {
  %r = atomicrmw add ptr addrspace(1) %counter, i32 1 monotonic
  store i32 %r, ptr addrspace(1) %out
  ret void
}

declare void @_Z7barrierj(i32)
