"""Runs a kernel that reads its own writes on two sub-buffers, at several distances."""

import numpy as np
import pyopencl as cl

SOURCE = """
kernel void two_passes(global uint *y, global const uint *x, int n) {
    for (int i = 0; i < n; i++)
        y[i] = 3 * x[i];
    for (int i = 0; i < n; i++)
        y[i] += x[i];
}
"""
COUNT = 128

context = cl.create_some_context(interactive=False)
queue = cl.CommandQueue(context)
kernel = cl.Program(context, SOURCE).build(cache_dir=False).two_passes

for y, x in ((0, 128), (128, 0), (64, 0), (0, 64), (0, 0)):
    expected = np.arange(2 * COUNT, dtype=np.uint32)
    whole = cl.Buffer(context, cl.mem_flags.COPY_HOST_PTR, hostbuf=expected)
    parts = [whole.get_sub_region(4 * start, 4 * COUNT) for start in (y, x)]
    kernel(queue, (1,), (1,), *parts, np.int32(COUNT))
    for i in range(COUNT):
        expected[y + i] = 3 * expected[x + i]
    for i in range(COUNT):
        expected[y + i] += expected[x + i]
    result = np.empty_like(expected)
    cl.enqueue_copy(queue, result, whole)
    np.testing.assert_array_equal(result, expected)
