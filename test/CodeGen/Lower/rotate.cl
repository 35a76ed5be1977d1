// The first load of a search shares a fetch with its neighbour before the loop.
// RUN: amdil-cc -S %s -o - | FileCheck %s --implicit-check-not=VTX_READ_64

// The inner loop still has no wait.
// CHECK-LABEL:   .kernel insertion{{$}}
// CHECK-COUNT-2: LOOP_START
// CHECK-NOT:     WAIT_ACK
// CHECK:         END_LOOP
// CHECK:         VTX_READ_64
kernel void insertion(global int *list, int length) {
    for (int i = 1; i < length; i++) {
        int key = list[i], j = i;
        for (; j > 0 && list[j - 1] > key; j--)
            list[j] = list[j - 1];
        list[j] = key;
    }
}

// The two counters drift apart.
// CHECK-LABEL: .kernel drifting{{$}}
kernel void drifting(global int *list, int length) {
    for (int i = 1; i < length; i++) {
        int key = list[2 * i - 1], j = i;
        for (; j > 0 && list[j - 1] > key; j--)
            list[j] = list[j - 1];
        list[j] = key;
    }
}
