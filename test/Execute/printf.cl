/*!
[config]
global_size: 2
arg_out: 0 buffer int[2] 0 0
arg_in: 1 buffer int[2] -7 300

[test]
kernel_name: print
!*/

// RUN: FileCheck --match-full-lines %s < %t.output
// CHECK: lane 0: -7 fffffff9 -1.75 even 100% -30064771072 -7,1
// CHECK-NEXT: lane 1: 300 12c 75.00 odd 100% 1288490188800 300,1

kernel void print(global int *out, global const int *in) {
    int id = get_global_id(0), x = in[id];
    out[id] = printf("lane %d: %d %x %.2f %s 100%% %ld %v2hld\n", id, x, x, x / 4.0f,
                     id ? "odd" : "even", x * 0x100000000L, (int2)(x, 1));
}
