"""A thin OpenCL host for the workloads, on whichever platform the environment names."""

import time
from pathlib import Path
from typing import Any

import numpy as np
import pyopencl as cl
from numpy.typing import NDArray

Array = NDArray[Any]
Size = int | tuple[int, ...]


def open_queue() -> Any:
    return cl.CommandQueue(cl.Context(cl.get_platforms()[0].get_devices()[:1]))


def build_program(queue: Any, source: Path, options: str, binary: Path | None = None) -> Any:
    """Builds from `binary` if that exists, and otherwise saves the result there."""
    if binary and binary.exists():
        return cl.Program(queue.context, [queue.device], [binary.read_bytes()]).build()
    program = cl.Program(queue.context, source.read_text()).build(options, cache_dir=False)
    if binary:
        binary.write_bytes(program.binaries[0])
    return program


class Device:
    """Runs one program's kernels on numpy arrays, in place, and adds up the time that they take."""

    def __init__(self, queue: Any, program: Any) -> None:
        self.queue = queue
        self.program = program
        self.seconds = 0.0

    def launch(self, name: str, grid: Size, group: Size, *arguments: Array | int | float) -> None:
        kernel = cl.Kernel(self.program, name)
        values = [self.upload(argument) for argument in arguments]
        kernel.set_args(*values)
        sizes = (size if isinstance(size, tuple) else (size,) for size in (grid, group))
        start = time.perf_counter()
        cl.enqueue_nd_range_kernel(self.queue, kernel, *sizes).wait()
        self.seconds += time.perf_counter() - start
        for argument, value in zip(arguments, values):
            if isinstance(argument, np.ndarray):
                cl.enqueue_copy(self.queue, argument, value)

    def upload(self, argument: Array | int | float) -> Any:
        if isinstance(argument, np.ndarray):
            return cl.Buffer(self.queue.context, cl.mem_flags.COPY_HOST_PTR, hostbuf=argument)
        return np.int32(argument) if isinstance(argument, int) else np.float32(argument)
