"""A thin OpenCL host for the workloads, on whichever platform the environment names."""

import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import pyopencl as cl
from numpy.typing import NDArray

Array = NDArray[Any]
Size = int | tuple[int, ...]


@dataclass(frozen=True)
class Image:
    texels: Array  # By row, column and channel: floats, or bytes that stand for 0 to 1.


def narrowed(argument: object) -> object:
    """Python's own numbers become 32 bits wide."""
    if type(argument) is int:
        return np.int32(argument)
    return np.float32(argument) if type(argument) is float else argument


def open_queue() -> Any:
    return cl.CommandQueue(cl.Context(cl.get_platforms()[0].get_devices()[:1]))


def build_program(queue: Any, source: Path, options: str) -> Any:
    return cl.Program(queue.context, source.read_text()).build(options, cache_dir=False)


class Device:
    """Runs one program's kernels on numpy arrays, in place, and adds up the time that they take."""

    def __init__(self, queue: Any, program: Any) -> None:
        self.queue = queue
        self.program = program
        self.seconds = 0.0

    def launch(self, name: str, grid: Size, group: Size, *arguments: object) -> None:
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
            elif isinstance(argument, Image):
                cl.enqueue_copy(self.queue, argument.texels, value, origin=(0, 0),
                                region=value.shape)  # fmt: skip

    def sampler(self) -> Any:
        return cl.Sampler(
            self.queue.context, False, cl.addressing_mode.CLAMP_TO_EDGE, cl.filter_mode.NEAREST
        )

    def upload(self, argument: object) -> Any:
        context, flags = self.queue.context, cl.mem_flags.COPY_HOST_PTR
        if isinstance(argument, np.ndarray):
            return cl.Buffer(context, flags, hostbuf=argument)
        if isinstance(argument, Image):
            height, width, channels = argument.texels.shape
            order = cl.channel_order.RGBA if channels == 4 else cl.channel_order.R
            is_bytes = argument.texels.dtype == np.uint8
            kind = cl.channel_type.UNORM_INT8 if is_bytes else cl.channel_type.FLOAT
            return cl.Image(context, flags, cl.ImageFormat(order, kind), (width, height),
                            hostbuf=argument.texels)  # fmt: skip
        return narrowed(argument)
