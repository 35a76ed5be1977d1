; Short arms of ALU work become selects. Global accesses and long arms keep their branch.
; RUN: llc -march=amdil -mcpu=cypress -stop-after=amdil-if-convert %s -o - | FileCheck %s

; CHECK-LABEL: name: triangle{{$}}
; CHECK-NOT: BRANCH
; CHECK: CNDE_INT
; CHECK-NOT: PHI
define amdgpu_kernel void @triangle(ptr addrspace(1) %out, i32 %a, i32 %b, i32 %c) {
entry:
  %t = icmp sgt i32 %a, %b
  br i1 %t, label %then, label %done
then:
  %x = mul i32 %a, %c
  br label %done
done:
  %r = phi i32 [ %x, %then ], [ %c, %entry ]
  store i32 %r, ptr addrspace(1) %out
  ret void
}

; CHECK-LABEL: name: guarded_load{{$}}
; CHECK: BRANCH
; CHECK: LOAD
define amdgpu_kernel void @guarded_load(ptr addrspace(1) %out, i32 %a, i32 %b, i32 %c) {
entry:
  %t = icmp sgt i32 %a, %b
  br i1 %t, label %then, label %done
then:
  %x = load i32, ptr addrspace(1) %out
  br label %done
done:
  %r = phi i32 [ %x, %then ], [ %c, %entry ]
  store i32 %r, ptr addrspace(1) %out
  ret void
}

; CHECK-LABEL: name: long_arm{{$}}
; CHECK: BRANCH
; CHECK: PHI
define amdgpu_kernel void @long_arm(ptr addrspace(1) %out, i32 %a, i32 %b, i32 %c) {
entry:
  %t = icmp sgt i32 %a, %b
  br i1 %t, label %then, label %done
then:
  %wide = sext i32 %a to i64
  %other = sext i32 %c to i64
  %big = mul i64 %wide, 12345678901
  %divisor = mul i64 %other, 98765432101
  %q = sdiv i64 %big, %divisor
  %x = trunc i64 %q to i32
  br label %done
done:
  %r = phi i32 [ %x, %then ], [ %c, %entry ]
  store i32 %r, ptr addrspace(1) %out
  ret void
}

; CHECK-LABEL: name: diamond{{$}}
; CHECK-NOT: BRANCH
; CHECK: CNDE_INT
; CHECK-NOT: PHI
define amdgpu_kernel void @diamond(ptr addrspace(1) %out, i32 %a, i32 %b, i32 %c) {
  %t = icmp sgt i32 %a, %b
  br i1 %t, label %then, label %else
then:
  %x = add i32 %a, %c
  br label %done
else:
  %y = sub i32 %b, %c
  br label %done
done:
  %r = phi i32 [ %x, %then ], [ %y, %else ]
  store i32 %r, ptr addrspace(1) %out
  ret void
}

; CHECK-LABEL: name: short_circuit{{$}}
; CHECK: BRANCH
; CHECK-NOT: BRANCH
; CHECK: RETURN
define amdgpu_kernel void @short_circuit(ptr addrspace(1) %out, i32 %a, i32 %b, i32 %c) {
  %first = icmp sgt i32 %a, %b
  br i1 %first, label %second, label %done
second:
  %p = mul i32 %a, %c
  %t = icmp sgt i32 %p, %b
  br i1 %t, label %then, label %done
then:
  store i32 1, ptr addrspace(1) %out
  br label %done
done:
  ret void
}

; Lanes that fail the test read address 0, which is in bounds.
; CHECK-LABEL: name: guarded_local_read{{$}}
; CHECK-NOT: BRANCH
; CHECK: [[AT:%[0-9]+]]:gpr = CNDE_INT %{{[0-9]+}}, 0, %
; CHECK-NEXT: LOAD [[AT]]
@tile = internal addrspace(3) global [64 x i32] poison
define amdgpu_kernel void @guarded_local_read(ptr addrspace(1) %out, i32 %i) {
entry:
  %t = icmp ult i32 %i, 64
  br i1 %t, label %then, label %done
then:
  %at = getelementptr i32, ptr addrspace(3) @tile, i32 %i
  %x = load i32, ptr addrspace(3) %at
  br label %done
done:
  %r = phi i32 [ %x, %then ], [ 0, %entry ]
  store i32 %r, ptr addrspace(1) %out
  ret void
}
