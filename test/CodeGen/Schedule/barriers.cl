// Work that need not come before a barrier shares the groups after it.
// RUN: amdil-cc -S %s -o - | FileCheck %s

// CHECK-LABEL: .kernel halving{{$}}
// CHECK:       ALU clause starting
// CHECK:       GROUP_BARRIER
// CHECK-NEXT:  ALU clause starting
// CHECK-NEXT:  LSHR
kernel void halving(local int *tree, uint offset, uint count) {
    uint id = get_local_id(0), width = 1;
    do {
        offset >>= 1;
        barrier(CLK_LOCAL_MEM_FENCE);
        if (id < width)
            tree[id * offset] = id;
    } while ((width *= 2) < count);
}
