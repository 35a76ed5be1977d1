"""Runs workloads on one OpenCL platform: `python3 -m bench.worker NAME:OPTIONS...`.

A platform reads its environment once, so each setting of it takes a process. This prints a line of
JSON for each workload. With BENCH_UPSTREAM_IR, our target alone compiles what upstream's optimiser
makes.
"""

import functools
import os
import struct
import subprocess
import sys
import zlib
from pathlib import Path
from typing import Any

import pyopencl as cl

from .commands import BIN
from .device import Device, build_program, open_queue
from .outcome import Outcome, add_launches
from .workloads import WORKLOADS
from .workloads.data import Data, WrongResult


def compile_upstream_ir(source: Path, level: str) -> bytes:
    """A program binary, as lib/OpenCL/binary.c stores one."""
    cpu = os.environ["AMDIL_CPU"]
    common = [f"-mcpu={cpu}", "-o", "-"]
    bitcode = subprocess.check_output([BIN / "amdil-cc", "-emit-r600", level, source, *common])
    code = subprocess.check_output(
        [BIN / "llc", "-march=amdil", "-filetype=obj", *common], input=bitcode
    )
    executable = cl.program_binary_type.EXECUTABLE
    header = struct.pack("<8sII16sII", b"AMDILCL", 1, executable, cpu.encode(), len(code), 0)
    return header + struct.pack("<I", zlib.crc32(header + bytes(4) + code)) + code


@functools.cache
def program_of(queue: Any, source: Path, level: str) -> Any:
    if "BENCH_UPSTREAM_IR" not in os.environ:
        return build_program(queue, source, level)
    return cl.Program(queue.context, [queue.device], [compile_upstream_ir(source, level)]).build()


def run_workload(queue: Any, name: str, level: str) -> Outcome:
    workload, stats = WORKLOADS[name], Path(os.environ["AMDIL_STATS"])
    stats.write_text("")
    try:
        device = Device(queue, program_of(queue, workload.source, level))
    except (cl.Error, subprocess.CalledProcessError):
        return Outcome(level, error="does not compile")
    try:
        workload.drive(device, Data())
    except WrongResult as error:
        return Outcome(level, error=str(error))
    except cl.Error:
        return Outcome(level, error="faults")
    return add_launches(stats, level, device.seconds)


def main() -> None:
    queue = open_queue()
    for request in sys.argv[1:]:
        print(run_workload(queue, *request.split(":")).to_json(), flush=True)


main()
