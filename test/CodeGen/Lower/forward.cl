// A load of a dword that was accessed before is a select on the addresses of the stores between.
// RUN: amdil-cc -S %s -o - | FileCheck %s --implicit-check-not=WAIT_ACK --implicit-check-not=#168

// CHECK-LABEL: .kernel after_a_store{{$}}
// CHECK-COUNT-1: VTX_READ
// CHECK-NOT: VTX_READ
// CHECK: CNDE_INT
kernel void after_a_store(global int *y, int i, int j) {
    y[j] = y[i] + 1;
    y[0] = y[i] * 3;
}

// CHECK-LABEL: .kernel after_a_branch{{$}}
// CHECK-COUNT-1: VTX_READ
// CHECK-NOT: VTX_READ
kernel void after_a_branch(global int *y, int i, int j) {
    if (y[i] > 0)
        y[j] = 1;
    y[0] = y[i] * 3;
}

// CHECK-LABEL: .kernel after_a_byte{{$}}
// CHECK: WAIT_ACK
// CHECK-COUNT-2: #168
kernel void after_a_byte(global int *y, int i, int j) {
    ((global char *)y)[j] = y[i] + 1;
    y[0] = y[i] * 3;
}

// CHECK-LABEL: .kernel after_a_barrier{{$}}
// CHECK: WAIT_ACK
// CHECK-COUNT-2: #168
// CHECK-LABEL: .kernel after_a_barrier.when
// CHECK: WAIT_ACK
// CHECK-COUNT-2: #168
kernel void after_a_barrier(global int *y, int i) {
    y[get_local_id(0)] = y[i] + 1;
    barrier(CLK_GLOBAL_MEM_FENCE);
    y[0] = y[i] * 3;
}
