; Vectors and aggregates of any shape, at any alignment, give the same bytes as on the host.
; RUN: %python %S/Inputs/operations.py %t cypress,cayman 128 %s

%packed = type <{ i8, i32, [3 x i16], i64 }>

define void @body(ptr addrspace(1) %in, ptr addrspace(1) %out) {
entry:
  %in1 = getelementptr i8, ptr addrspace(1) %in, i32 1
  %in32 = getelementptr i8, ptr addrspace(1) %in, i32 32
  %in67 = getelementptr i8, ptr addrspace(1) %in, i32 67
  %out0 = getelementptr [32 x i8], ptr addrspace(1) %out, i32 0
  %out1 = getelementptr [32 x i8], ptr addrspace(1) %out, i32 1
  %out2 = getelementptr [32 x i8], ptr addrspace(1) %out, i32 2
  %out3 = getelementptr [32 x i8], ptr addrspace(1) %out, i32 3
  %out4 = getelementptr [32 x i8], ptr addrspace(1) %out, i32 4
  %out5 = getelementptr [32 x i8], ptr addrspace(1) %out, i32 5
  %out6 = getelementptr [32 x i8], ptr addrspace(1) %out, i32 6
  %out7 = getelementptr [32 x i8], ptr addrspace(1) %out, i32 7
  %out8 = getelementptr [32 x i8], ptr addrspace(1) %out, i32 8
  %out9 = getelementptr [32 x i8], ptr addrspace(1) %out, i32 9
  %out10 = getelementptr [32 x i8], ptr addrspace(1) %out, i32 10
  %out11 = getelementptr [32 x i8], ptr addrspace(1) %out, i32 11
  %out12 = getelementptr [32 x i8], ptr addrspace(1) %out, i32 12
  %out13 = getelementptr [32 x i8], ptr addrspace(1) %out, i32 13
  %out14 = getelementptr [32 x i8], ptr addrspace(1) %out, i32 14
  %out15 = getelementptr [32 x i8], ptr addrspace(1) %out, i32 15

  %index = load i32, ptr addrspace(1) %in
  %bytes = load <13 x i8>, ptr addrspace(1) %in1, align 1
  %lane13 = urem i32 %index, 13
  %byte = extractelement <13 x i8> %bytes, i32 %lane13
  %spread = insertelement <13 x i8> %bytes, i8 7, i32 %lane13
  %sum = add <13 x i8> %spread, %bytes
  store i8 %byte, ptr addrspace(1) %out0
  store <13 x i8> %sum, ptr addrspace(1) %out1, align 4

  %longs = load <3 x i64>, ptr addrspace(1) %in32, align 8
  %lane3 = urem i32 %index, 3
  %long = extractelement <3 x i64> %longs, i32 %lane3
  %moved = insertelement <3 x i64> %longs, i64 %long, i32 1
  %shuffled = shufflevector <3 x i64> %moved, <3 x i64> %longs, <4 x i32> <i32 1, i32 5, i32 0, i32 4>
  store <4 x i64> %shuffled, ptr addrspace(1) %out2, align 2

  %shorts = bitcast <3 x i64> %longs to <12 x i16>
  %negative = icmp slt <12 x i16> %shorts, zeroinitializer
  %mask = bitcast <12 x i1> %negative to i12
  %wide_mask = zext i12 %mask to i32
  store i32 %wide_mask, ptr addrspace(1) %out3
  %halved = ashr <12 x i16> %shorts, splat (i16 1)
  %chosen = select <12 x i1> %negative, <12 x i16> %halved, <12 x i16> %shorts
  %whole = bitcast <12 x i16> %chosen to i192
  store i192 %whole, ptr addrspace(1) %out4, align 1
  %bits = bitcast i32 %index to <32 x i1>
  %extended = sext <32 x i1> %bits to <32 x i8>
  store <32 x i8> %extended, ptr addrspace(1) %out5, align 16

  %total = call i16 @llvm.vector.reduce.add(<12 x i16> %shorts)
  %product = call i8 @llvm.vector.reduce.mul(<13 x i8> %bytes)
  %least = call i64 @llvm.vector.reduce.smin(<3 x i64> %longs)
  %most = call i8 @llvm.vector.reduce.umax(<13 x i8> %bytes)
  %parity = call i1 @llvm.vector.reduce.xor(<12 x i1> %negative)
  %floats = sitofp <3 x i64> %longs to <3 x float>
  %ordered = call float @llvm.vector.reduce.fadd(float 1.0, <3 x float> %floats)
  %highest = call float @llvm.vector.reduce.fmax(<3 x float> %floats)
  store i16 %total, ptr addrspace(1) %out6
  store i8 %product, ptr addrspace(1) %out7
  store i64 %least, ptr addrspace(1) %out8
  store i8 %most, ptr addrspace(1) %out9
  store i1 %parity, ptr addrspace(1) %out10
  store float %ordered, ptr addrspace(1) %out11
  store float %highest, ptr addrspace(1) %out12

  %record = load %packed, ptr addrspace(1) %in67, align 1
  %member = extractvalue %packed %record, 2, 1
  %changed = insertvalue %packed %record, i16 %member, 2, 2
  %is_odd = trunc i32 %index to i1
  %either = select i1 %is_odd, %packed %changed, %packed <{ i8 1, i32 2, [3 x i16] [i16 3, i16 4, i16 5], i64 6 }>
  store %packed %either, ptr addrspace(1) %out13, align 4

  %pair = call {<12 x i16>, <12 x i1>} @llvm.sadd.with.overflow(<12 x i16> %shorts, <12 x i16> %halved)
  %overflows = extractvalue {<12 x i16>, <12 x i1>} %pair, 1
  %flags = zext <12 x i1> %overflows to <12 x i8>
  store <12 x i8> %flags, ptr addrspace(1) %out14, align 4

  %offsets = and <3 x i64> %longs, splat (i64 15)
  %pointers = getelementptr i32, ptr addrspace(1) %in, <3 x i64> %offsets
  %is_small = icmp ult <3 x i64> %offsets, splat (i64 8)
  %gathered = call <3 x i32> @llvm.masked.gather(<3 x ptr addrspace(1)> align 4 %pointers, <3 x i1> %is_small, <3 x i32> splat (i32 9))
  store <3 x i32> %gathered, ptr addrspace(1) %out15, align 4
  ret void
}
