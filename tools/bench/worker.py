"""Runs workloads on one OpenCL platform: `python3 -m bench.worker NAME:OPTIONS...`.

A platform reads its environment once, so each setting of it takes a process. This prints a line of
JSON for each workload. With BENCH_BINARIES it keeps program binaries in that folder.
"""

import json
import os
import sys
import zlib
from pathlib import Path
from typing import Any

import pyopencl as cl

from .device import Device, build_program, open_queue
from .workloads import WORKLOADS
from .workloads.data import Data, WrongResult


def total_cycles() -> int:
    """Of all launches so far; 0 on a platform other than ours."""
    stats = Path(os.environ["AMDIL_STATS"]).read_text()
    return sum(json.loads(line)["cycles"] for line in stats.splitlines())


def run_workload(queue: Any, name: str, options: str) -> dict[str, object]:
    folder = os.environ.get("BENCH_BINARIES")
    source = Path(__file__).parent / "workloads" / f"{name}.cl"
    before = total_cycles()
    try:
        key = f"{name}{options}-{zlib.crc32(source.read_bytes()):08x}"
        binary = Path(folder, key) if folder else None
        device = Device(queue, build_program(queue, source, options, binary))
        WORKLOADS[name](device, Data())
    except WrongResult as error:
        return {"error": str(error)}
    except cl.Error as error:
        return {"error": "does not compile" if "clBuildProgram" in str(error) else "faults"}
    return {"cycles": total_cycles() - before, "seconds": device.seconds}


def main() -> None:
    queue = open_queue()
    for request in sys.argv[1:]:
        print(json.dumps(run_workload(queue, *request.split(":"))), flush=True)


main()
