"""Builds a file, and launches the kernels that are named with two buffers."""

import sys
from pathlib import Path

import pyopencl as cl

context = cl.create_some_context(interactive=False)
queue = cl.CommandQueue(context)
program = cl.Program(context, Path(sys.argv[1]).read_text()).build(cache_dir=False)
buffers = [cl.Buffer(context, cl.mem_flags.COPY_HOST_PTR, hostbuf=bytes(4 << 20)) for _ in range(2)]
for name in sys.argv[2:]:
    cl.Kernel(program, name)(queue, (16384,), (64,), *buffers).wait()
