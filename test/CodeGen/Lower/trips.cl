// Loads are told apart from the stores of earlier trips, in the first entry where that needs nothing
// of the launch, and otherwise in a further one.
// RUN: amdil-cc -S %s -o - | FileCheck %s --implicit-check-not=WAIT_ACK --implicit-check-not=#168 \
// RUN:   --implicit-check-not=.further
#define ROLLED _Pragma("unroll 1")

// CHECK-LABEL: .kernel in_place{{$}}
kernel void in_place(global int *y, int n) {
    for (int i = 0; i < n; i++)
        y[i] *= 3;
}

// CHECK-LABEL: .kernel downward{{$}}
kernel void downward(global int *y, int n) {
    for (int i = n; i > 0; i--)
        y[i] += y[i - 1];
}

// CHECK-LABEL: .kernel recurrence{{$}}
kernel void recurrence(global int *y, int n) {
    ROLLED for (int i = 1; i < n; i++) y[i] += y[i - 1];
}

// CHECK-LABEL: .kernel two_trips_back{{$}}
// CHECK: LOOP_START
// CHECK: WAIT_ACK
// CHECK-COUNT-1: #168
kernel void two_trips_back(global int *y, int n) {
    ROLLED for (int i = 2; i < n; i++) y[i] = 3 * y[i - 2];
}

// CHECK-LABEL: .kernel second_pass{{$}}
// CHECK: END_LOOP
// CHECK: WAIT_ACK
// CHECK: LOOP_START
// CHECK: #168
kernel void second_pass(global int *y, int n) {
    ROLLED for (int i = 0; i < n; i++) y[i] = i;
    ROLLED for (int i = 0; i < n; i++) y[i] *= 3;
}

// The index may wrap round, as nothing shows that each of its values is a valid one.
// CHECK-LABEL: .kernel may_wrap{{$}}
// CHECK: WAIT_ACK
// CHECK: #168
kernel void may_wrap(global int *y, uint n) {
    ROLLED for (uint i = 0, trip = 0; trip < n; trip++, i += 0x100000) if (i < 4) y[i] *= 3;
}

// The global size is dword 3.
// CHECK-LABEL: .kernel grid_stride{{$}}
// CHECK: WAIT_ACK
// CHECK: #168
// CHECK: .further when:0xc {{.*}} strides:0x8
kernel void grid_stride(global int *y, int n) {
    ROLLED for (int i = get_global_id(0); i < n; i += get_global_size(0)) y[i] *= 3;
}

// The first entry has a copy of the loop for ranges that do not overlap.
// CHECK-LABEL: .kernel two_buffers{{$}}
// CHECK: END_LOOP
// CHECK: ELSE
// CHECK: WAIT_ACK
// CHECK-COUNT-2: #168
// CHECK: .further when:0x6 max_group_size:256 written_args:0x2{{$}}
kernel void two_buffers(global const int *x, global int *y, int n) {
    ROLLED for (int i = 0; i < n; i++) y[i] = 3 * x[i];
}

// CHECK-LABEL: .kernel accumulate{{$}}
// CHECK-COUNT-2: WAIT_ACK
// CHECK-COUNT-2: #168
// CHECK: .further
// CHECK: LOOP_START
// CHECK-NOT: MEM_RAT
// CHECK: END_LOOP
// CHECK: MEM_RAT
kernel void accumulate(global const int *x, global int *y, int n) {
    *y = 0;
    ROLLED for (int i = 0; i < n; i++) *y += x[i];
}

// A barrier, here or in another kernel, leaves `restrict` its meaning.
// CHECK-LABEL: .kernel with_barrier{{$}}
kernel void with_barrier(global const int *restrict x, global int *restrict y, int n) {
    barrier(CLK_LOCAL_MEM_FENCE);
    ROLLED for (int i = 0; i < n; i++) y[i] = 3 * x[i];
}

// Between distinct buffers, the barrier has no write to wait for.
// CHECK-LABEL: .kernel two_results{{$}}
// CHECK:       WAIT_ACK
// CHECK-LABEL: .kernel two_results.when
// CHECK:       .further
kernel void two_results(global int *first, global int *second) {
    *first = 1;
    barrier(CLK_GLOBAL_MEM_FENCE);
    *second = 2;
}
