"""Runs kernels that a card would survive, twice each, and one from a binary of release 0.2.0."""

import sys

import numpy as np
import pyopencl as cl

SOURCE = """
kernel void garbage(global int *out, int n) {
    local int a[4];
    a[0] = 7;
    for (int i = 0; i < 3 && a[n] != 7; i++)
        atomic_inc(out + 1);
    out[0] = 1;
}
kernel void past_gprs(global int *out, int n) {
    int a[12];
    for (int i = 0; i < 12; i++)
        a[i] = out[i & 7];
    a[200 * n] = 5;
    out[0] = a[n] + 1;
}
kernel void past_scratch(global int *out, int n) {
    int a[1000];
    for (int i = 0; i < 1000; i++)
        a[i] = n;
    out[0] = a[n];
    out[1] = a[5000 * n];
}
kernel void past_buffer(global int *out, int n) { out[1000 * n] = 1; }
"""

context = cl.create_some_context(interactive=False)
queue = cl.CommandQueue(context)


def run(kernel, items, values):
    data = np.array(values, np.int32)
    buffer = cl.Buffer(context, cl.mem_flags.COPY_HOST_PTR, hostbuf=data)
    try:
        kernel(queue, (items,), (items,), buffer, np.int32(1)).wait()
        cl.enqueue_copy(queue, data, buffer)
        print(kernel.function_name, data[0], flush=True)
    except cl.Error:
        print(kernel.function_name, "fails", flush=True)


for kernel in cl.Program(context, SOURCE).build(cache_dir=False).all_kernels():
    for _ in range(2):
        run(kernel, 1, [0] * 8)
with open(sys.argv[1], "rb") as stored:
    old = cl.Program(context, context.devices, [stored.read()]).build().paired_read
for _ in range(2):
    run(old, 2, range(1, 9))
