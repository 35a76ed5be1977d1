/*!
[config]
global_size: 1
local_size: 1
arg_in: 0 buffer uint[40] random
arg_out: 0 buffer uint[40] host

[test]
kernel_name: upward
arg_in: 1 int 0
arg_in: 2 int 19
arg_in: 3 int 19

[test]
kernel_name: upward
arg_in: 1 int 19
arg_in: 2 int 0
arg_in: 3 int 19

[test]
kernel_name: upward
arg_in: 1 int 0
arg_in: 2 int 18
arg_in: 3 int 19

[test]
kernel_name: upward
arg_in: 1 int 18
arg_in: 2 int 0
arg_in: 3 int 19

[test]
kernel_name: upward
arg_in: 1 int 3
arg_in: 2 int 3
arg_in: 3 int 19

[test]
kernel_name: upward
arg_in: 1 int 0
arg_in: 2 int 1
arg_in: 3 int 1

[test]
kernel_name: upward
arg_in: 1 int 0
arg_in: 2 int 8
arg_in: 3 int 8

[test]
kernel_name: upward
arg_in: 1 int 0
arg_in: 2 int 7
arg_in: 3 int 8

[test]
kernel_name: downward
arg_in: 1 int 0
arg_in: 2 int 19
arg_in: 3 int 19

[test]
kernel_name: downward
arg_in: 1 int 19
arg_in: 2 int 0
arg_in: 3 int 19

[test]
kernel_name: downward
arg_in: 1 int 0
arg_in: 2 int 18
arg_in: 3 int 19

[test]
kernel_name: downward
arg_in: 1 int 18
arg_in: 2 int 0
arg_in: 3 int 19
!*/

/* Two rows of one buffer that touch, overlap by one element, or are the same. */

kernel void upward(global uint *a, int from, int to, int n) {
    for (int i = 0; i < n; i++)
        a[to + i] -= 3 * a[from + i];
}

kernel void downward(global uint *a, int from, int to, int n) {
    for (int i = n - 1; i >= 0; i--)
        a[to + i] -= 3 * a[from + i];
}
