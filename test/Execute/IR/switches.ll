; Switches that are tested in turn, searched by their own value, and searched by a number for each arm.
; RUN: %python %S/Inputs/operations.py %t cypress,cayman 128 %s

define void @body(ptr addrspace(1) %in, ptr addrspace(1) %out) {
entry:
  %out0 = getelementptr [32 x i8], ptr addrspace(1) %out, i32 0
  %out1 = getelementptr [32 x i8], ptr addrspace(1) %out, i32 1
  %out2 = getelementptr [32 x i8], ptr addrspace(1) %out, i32 2
  %out3 = getelementptr [32 x i8], ptr addrspace(1) %out, i32 3
  %out4 = getelementptr [32 x i8], ptr addrspace(1) %out, i32 4

  %long = load i64, ptr addrspace(1) %in
  %byte = trunc i64 %long to i8
  %small = srem i8 %byte, 8
  switch i8 %small, label %few.b [
    i8 1, label %few.a
    i8 2, label %few.a
    i8 3, label %few.a
    i8 -2, label %few.end
    i8 5, label %few.end
  ]
few.a:
  br label %few.end
few.b:
  br label %few.end
few.end:
  %few = phi i32 [1, %few.a], [2, %few.b], [9, %entry], [9, %entry]
  store i32 %few, ptr addrspace(1) %out0
  switch i8 %small, label %dense.d [
    i8 2, label %dense.a
    i8 3, label %dense.b
    i8 4, label %dense.b
    i8 5, label %dense.c
    i8 6, label %dense.end
  ]
dense.a:
  br label %dense.end
dense.b:
  br label %dense.end
dense.c:
  br label %dense.end
dense.d:
  br label %dense.end
dense.end:
  %dense = phi i32 [1, %dense.a], [2, %dense.b], [3, %dense.c], [4, %dense.d], [9, %few.end]
  store i32 %dense, ptr addrspace(1) %out1
  switch i8 %small, label %sparse.d [
    i8 -1, label %sparse.a
    i8 0, label %sparse.a
    i8 7, label %sparse.b
    i8 -5, label %sparse.c
    i8 3, label %sparse.end
    i8 4, label %sparse.b
  ]
sparse.a:
  br label %sparse.end
sparse.b:
  br label %sparse.end
sparse.c:
  br label %sparse.end
sparse.d:
  br label %sparse.end
sparse.end:
  %sparse = phi i32 [1, %sparse.a], [2, %sparse.b], [3, %sparse.c], [4, %sparse.d], [9, %dense.end]
  store i32 %sparse, ptr addrspace(1) %out2
  %ends = and i64 %long, u0x300000001
  switch i64 %ends, label %wide.d [
    i64 0, label %wide.a
    i64 1, label %wide.a
    i64 4294967296, label %wide.b
    i64 8589934593, label %wide.c
    i64 12884901888, label %wide.end
  ]
wide.a:
  br label %wide.end
wide.b:
  br label %wide.end
wide.c:
  br label %wide.end
wide.d:
  br label %wide.end
wide.end:
  %wide = phi i32 [1, %wide.a], [2, %wide.b], [3, %wide.c], [4, %wide.d], [9, %sparse.end]
  store i32 %wide, ptr addrspace(1) %out3
  %two = and i8 %byte, 3
  switch i8 %two, label %total.never [
    i8 0, label %total.a
    i8 1, label %total.b
    i8 2, label %total.c
    i8 3, label %total.end
  ]
total.a:
  br label %total.end
total.b:
  br label %total.end
total.c:
  br label %total.end
total.never:
  unreachable
total.end:
  %total = phi i32 [1, %total.a], [2, %total.b], [3, %total.c], [9, %wide.end]
  store i32 %total, ptr addrspace(1) %out4
  ret void
}
