"""Times calls within a process: `python3 -m bench.calls libamdil|opencl TINY.cl LARGE.cl`.

Prints, as JSON, the seconds that each call takes on the two inputs. TINY.cl is the saxpy workload.
"""

import ctypes
import json
import sys
import timeit
from collections.abc import Callable
from pathlib import Path

import numpy as np

from .commands import BUILD
from .device import Device, build_program, open_queue


class File(ctypes.Structure):
    _fields_ = [("name", ctypes.c_char_p), ("data", ctypes.c_char_p), ("size", ctypes.c_size_t),
                ("language", ctypes.c_int)]  # fmt: skip


class Job(ctypes.Structure):
    """AmdilJob, with the fields that keep their defaults as one array."""

    _fields_ = [("inputs", ctypes.POINTER(File)), ("input_count", ctypes.c_size_t),
                ("defaults", ctypes.c_size_t * 7)]  # fmt: skip


def best_seconds(call: Callable[[], object], runs: int) -> float:
    return min(timeit.repeat(call, number=1, repeat=runs))


def time_library(tiny: Path, large: Path) -> dict[str, list[float | None]]:
    library = ctypes.CDLL(str(BUILD / "lib/libamdil.so"))
    library.amdil_compile.restype = ctypes.POINTER(ctypes.c_int)

    def compile_file(source: Path) -> None:
        text = source.read_bytes()
        file = File(bytes(source), text, len(text))
        result = library.amdil_compile(ctypes.byref(Job(ctypes.pointer(file), 1)))
        if result.contents.value != 0:
            sys.exit(f"libamdil did not compile {source}")
        library.amdil_free_result(result)

    seconds = [best_seconds(lambda: compile_file(source), 3) for source in (tiny, large)]
    return {"`amdil_compile`, from source": [*seconds]}


def time_opencl(tiny: Path, large: Path) -> dict[str, list[float | None]]:
    queue = open_queue()

    def launch_seconds(program: object, items: int) -> float:
        device, (x, y) = Device(queue, program), np.ones((2, items), np.float32)
        device.launch("saxpy", items, 64, y, x, 2.0, items)
        return device.seconds

    def build(source: Path) -> object:
        return build_program(queue, source, f'-w -I "{source.parent}"')

    program = build(tiny)
    return {
        "`clBuildProgram`": [best_seconds(lambda: build(path), 2) for path in (tiny, large)],
        "`clBuildProgram` and a first launch": [
            best_seconds(lambda: launch_seconds(build(tiny), 64), 3), None
        ],
        "A launch of 64 and of a million work-items": [
            min(launch_seconds(program, items) for _ in range(5)) for items in (64, 1 << 20)
        ],
    }  # fmt: skip


interface = time_library if sys.argv[1] == "libamdil" else time_opencl
print(json.dumps(interface(Path(sys.argv[2]), Path(sys.argv[3]))))
