; What clang seldom or never writes gives the host's results too.
; RUN: %python %S/Inputs/operations.py %t cypress,cayman 128 %s

@addresses = private addrspace(4) constant [2 x i32] [i32 ptrtoint (ptr addrspace(4) inttoptr (i32 5 to ptr addrspace(4)) to i32), i32 9]

define internal void @put(ptr addrspace(1) %out, i32 %slot, i32 %value) alwaysinline {
  %to = getelementptr [32 x i8], ptr addrspace(1) %out, i32 %slot
  store i32 %value, ptr addrspace(1) %to
  ret void
}

define internal void @put_float(ptr addrspace(1) %out, i32 %slot, float %value) alwaysinline {
  %bits = bitcast float %value to i32
  call void @put(ptr addrspace(1) %out, i32 %slot, i32 %bits)
  ret void
}

define internal void @atomics(ptr addrspace(1) %out, i32 %a, i32 %b, float %x, float %y) alwaysinline {
  %p0 = getelementptr [32 x i8], ptr addrspace(1) %out, i32 0
  %p1 = getelementptr i32, ptr addrspace(1) %p0, i32 1
  %p2 = getelementptr i32, ptr addrspace(1) %p0, i32 2
  %p3 = getelementptr i32, ptr addrspace(1) %p0, i32 3
  %p4 = getelementptr i32, ptr addrspace(1) %p0, i32 4
  %p5 = getelementptr i32, ptr addrspace(1) %p0, i32 5
  %p6 = getelementptr i32, ptr addrspace(1) %p0, i32 6
  %one = insertelement <8 x float> poison, float %x, i32 0
  %all = shufflevector <8 x float> %one, <8 x float> poison, <8 x i32> zeroinitializer
  store <8 x float> %all, ptr addrspace(1) %p0, align 4
  fence seq_cst
  atomicrmw usub_sat ptr addrspace(1) %p0, i32 %b monotonic
  atomicrmw fsub ptr addrspace(1) %p1, float %y monotonic
  atomicrmw fmin ptr addrspace(1) %p2, float %y monotonic
  atomicrmw fmax ptr addrspace(1) %p3, float %y monotonic
  atomicrmw fminimum ptr addrspace(1) %p4, float %y monotonic
  atomicrmw fmaximum ptr addrspace(1) %p5, float %y monotonic
  atomicrmw xchg ptr addrspace(1) %p6, i32 %b monotonic

  %own = alloca [2 x i32], addrspace(5)
  %pair = insertvalue [2 x i32] [i32 7, i32 poison], i32 %a, 1
  store [2 x i32] %pair, ptr addrspace(5) %own
  %which = and i32 %b, 1
  %word = getelementptr i32, ptr addrspace(5) %own, i32 %which
  %old = atomicrmw add ptr addrspace(5) %word, i32 %b monotonic
  %swap = cmpxchg ptr addrspace(5) %own, i32 7, i32 %old monotonic monotonic
  %byte = trunc i32 %a to i8
  atomicrmw xchg ptr addrspace(5) %word, i8 %byte monotonic
  %both = load <2 x i32>, ptr addrspace(5) %own, align 4
  %sum = call i32 @llvm.vector.reduce.add(<2 x i32> %both)
  call void @put(ptr addrspace(1) %out, i32 1, i32 %sum)
  ret void
}

define internal void @floats(ptr addrspace(1) %out, i32 %a, float %x, float %y) alwaysinline {
  %wide = uitofp i32 %a to double
  %narrow = fptrunc double %wide to float
  call void @put_float(ptr addrspace(1) %out, i32 2, float %narrow)
  %canonical = call float @llvm.canonicalize(float %x)
  call void @put_float(ptr addrspace(1) %out, i32 3, float %canonical)
  %product = fmul float %x, %y
  %negated = fneg float %product
  call void @put_float(ptr addrspace(1) %out, i32 4, float %negated)
  %t0 = fcmp nnan ult float %x, %y
  %t1 = fcmp nnan one float %x, %y
  %t2 = fcmp nnan ord float %x, %y
  %t3 = fcmp nnan ogt float %y, 3.0
  %n3 = xor i1 %t3, true
  %s0 = select i1 %t0, i32 1, i32 0
  %s1 = select i1 %t1, i32 %s0, i32 2
  %s2 = select i1 %t2, i32 %s1, i32 3
  %s3 = sext i1 %n3 to i32
  call void @put(ptr addrspace(1) %out, i32 5, i32 %s2)
  call void @put(ptr addrspace(1) %out, i32 6, i32 %s3)
  ret void
}

define internal void @pointers(ptr addrspace(1) %in, ptr addrspace(1) %out, i32 %a) alwaysinline {
  %offset = and i32 %a, 48
  %odd = or i32 %offset, 4
  %at = getelementptr i8, ptr addrspace(1) %in, i32 %odd
  %word = load i32, ptr addrspace(1) %at, !invariant.load !{}
  %expected = call i32 @llvm.expect(i32 %word, i32 0)
  call void asm sideeffect "", "~{memory}"()
  call void @put(ptr addrspace(1) %out, i32 7, i32 %expected)
  %size = call i32 @llvm.objectsize.i32(ptr addrspace(1) %at, i1 false, i1 true, i1 false)
  call void @put(ptr addrspace(1) %out, i32 8, i32 %size)
  %which = and i32 %a, 1
  %entry = getelementptr i32, ptr addrspace(4) @addresses, i32 %which
  %number = load i32, ptr addrspace(4) %entry
  call void @put(ptr addrspace(1) %out, i32 9, i32 %number)

  %own = alloca [64 x i32], align 16, addrspace(5)
  call void @llvm.memcpy(ptr addrspace(5) %own, ptr addrspace(1) %in, i32 128, i1 false)
  %index = and i32 %a, 63
  %unaligned = getelementptr i8, ptr addrspace(5) %own, i32 %index
  %bytes = load <3 x i32>, ptr addrspace(1) %at, align 4
  store <3 x i32> %bytes, ptr addrspace(5) %unaligned, align 1
  %near = getelementptr i8, ptr addrspace(5) %own, i32 %offset
  %read = load <8 x i32>, ptr addrspace(5) %near, align 16
  %sum = call i32 @llvm.vector.reduce.add(<8 x i32> %read)
  call void @put(ptr addrspace(1) %out, i32 10, i32 %sum)
  ret void
}

define internal void @switches(ptr addrspace(1) %out, i32 %a) alwaysinline {
  %low = and i32 %a, 3
  %extended = zext i32 %low to i128
  %wide = shl i128 %extended, 100
  switch i128 %wide, label %constant [i128 1267650600228229401496703205376, label %one
                                      i128 0, label %two]
constant:
  switch i32 5, label %done [i32 4, label %one
                             i32 5, label %three
                             i32 9, label %two]
one:
  call void @put(ptr addrspace(1) %out, i32 11, i32 1)
  br label %done
two:
  call void @put(ptr addrspace(1) %out, i32 12, i32 2)
  br label %done
three:
  call void @put(ptr addrspace(1) %out, i32 13, i32 3)
  br label %done
done:
  ret void
}

; A sum takes slots x and y, or z and w, and a product only the first two. Each variable gets both.
define internal void @doubles(ptr addrspace(1) %out, i32 %a, i32 %b) alwaysinline {
entry:
  %x = sitofp i32 %a to double
  %y = sitofp i32 %b to double
  %u = fadd double %x, %y
  %v = fsub double %x, %y
  %w = fadd double %u, 3.0
  %z = fadd double %v, 5.0
  br label %loop
loop:
  %first = phi double [%u, %entry], [%first.next, %loop]
  %second = phi double [%v, %entry], [%second.next, %loop]
  %third = phi double [%w, %entry], [%third.next, %loop]
  %count = phi i32 [%a, %entry], [%count.next, %loop]
  %first.next = call double @llvm.fma(double %first, double %first, double %first)
  %second.next = call double @llvm.fma(double %second, double %z, double %second)
  %third.next = fmul double %third, 1.5
  %count.next = add i32 %count, 1
  %left = and i32 %count.next, 3
  %more = icmp ne i32 %left, 0
  br i1 %more, label %loop, label %done
done:
  %to0 = getelementptr [32 x i8], ptr addrspace(1) %out, i32 14
  %to1 = getelementptr [32 x i8], ptr addrspace(1) %out, i32 15
  %to2 = getelementptr [32 x i8], ptr addrspace(1) %out, i32 16
  store double %first.next, ptr addrspace(1) %to0
  store double %second.next, ptr addrspace(1) %to1
  store double %third.next, ptr addrspace(1) %to2
  ret void
}

define void @body(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %words = load <2 x i32>, ptr addrspace(1) %in
  %a = extractelement <2 x i32> %words, i32 0
  %b = extractelement <2 x i32> %words, i32 1
  %small = ashr <2 x i32> %words, splat (i32 29)
  %odd = or <2 x i32> %small, splat (i32 1)
  %numbers = sitofp <2 x i32> %odd to <2 x float>
  %x = extractelement <2 x float> %numbers, i32 0
  %y = extractelement <2 x float> %numbers, i32 1
  call void @atomics(ptr addrspace(1) %out, i32 %a, i32 %b, float %x, float %y)
  call void @floats(ptr addrspace(1) %out, i32 %a, float %x, float %y)
  call void @pointers(ptr addrspace(1) %in, ptr addrspace(1) %out, i32 %a)
  call void @switches(ptr addrspace(1) %out, i32 %a)
  call void @doubles(ptr addrspace(1) %out, i32 %a, i32 %b)
  ret void
}
