"""Wall time of every way into the product, on a tiny input and a large one."""

import json
import sys
from pathlib import Path

from .commands import BIN, WORK, Command, run
from .corpus import DARKTABLE
from .cycles import OUR_PLATFORM
from .tables import milliseconds, table

SOURCES = (Path(__file__).parent / "workloads/saxpy.cl", DARKTABLE / "basic.cl")
POCL = {"OCL_ICD_VENDORS": "/etc/OpenCL/vendors/pocl.icd", "POCL_KERNEL_CACHE": "0"}
RUNS = 3

Seconds = dict[str, list[float | None]]


def commands(source: Path) -> dict[str, Command]:
    """In an order in which each makes what later ones read."""
    bitcode, text, code, il, spare = (
        WORK / f"interface.{suffix}" for suffix in ("bc", "s", "o", "il", "out")
    )
    run([BIN / "amdil-cc", "-emit-llvm", source, "-o", bitcode]).checked()
    llc = [BIN / "llc", "-march=amdil", bitcode]
    return {
        "`amdil-cc`, from source": [BIN / "amdil-cc", source, "-o", spare],
        "`llc`, to an object": [*map(str, llc), "-filetype=obj", "-o", code],
        "`llc`, to assembly": [*map(str, llc), "-o", text],
        "`llc`, to AMD IL": [*map(str, llc), "-mattr=+il", "-o", il],
        "`amdil-cc`, from AMD IL": [BIN / "amdil-cc", il, "-o", spare],
        "`llvm-mc`": [BIN / "llvm-mc", "-triple=amdil", "-filetype=obj", text, "-o", spare],
        "`llvm-objdump -d`": [BIN / "llvm-objdump", "-d", code],
    }


def time_calls(interface: str, environment: dict[str, str]) -> Seconds:
    done = run([sys.executable, "-m", "bench.calls", interface, *SOURCES], environment).checked()
    return dict(json.loads(done.output))


def measure() -> Seconds:
    result: Seconds = {}
    for source in SOURCES:
        for name, command in commands(source).items():
            seconds = min(run(command).checked().wall_seconds for _ in range(RUNS))
            result.setdefault(name, []).append(seconds)
    result |= time_calls("libamdil", {})
    ours, pocl = time_calls("opencl", OUR_PLATFORM), time_calls("opencl", POCL)
    return result | {name: ours[name] + pocl[name] for name in ours}


def report(seconds: Seconds) -> str:
    rows = [[name, *map(milliseconds, [*row, None, None][:4])] for name, row in seconds.items()]
    return table(["Interface", "Tiny", "Large", "PoCL, tiny", "PoCL, large"], rows)
