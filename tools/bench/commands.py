"""Where the tools are, and how to run and time them."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

ROOT = Path(__file__).resolve().parents[2]
BUILD = ROOT / "build"
BIN = BUILD / "bin"
WORK = BUILD / "bench"
LLVM = Path("/usr/lib/llvm-22/bin")

Command = Sequence[str | Path]
Item = TypeVar("Item")
Result = TypeVar("Result")


@dataclass(frozen=True)
class Run:
    """A finished command."""

    status: int
    output: str
    errors: str
    cpu_seconds: float
    wall_seconds: float

    def checked(self) -> "Run":
        if self.status != 0:
            sys.exit(f"bench: a command ended with status {self.status}\n{self.errors}")
        return self

    def first_error(self) -> str:
        lines = [line for line in self.errors.splitlines() if "error" in line.lower()]
        return lines[0][:200] if lines else f"status {self.status}"


def run(command: Command, environment: Mapping[str, str] | None = None) -> Run:
    with tempfile.TemporaryFile() as output, tempfile.TemporaryFile() as errors:
        start = time.perf_counter()
        process = subprocess.Popen(
            command, stdout=output, stderr=errors, env={**os.environ, **(environment or {})}
        )
        _, status, usage = os.wait4(process.pid, 0)
        wall_seconds = time.perf_counter() - start
        process.returncode = os.waitstatus_to_exitcode(status)
        output.seek(0)
        errors.seek(0)
        return Run(
            process.returncode,
            output.read().decode(errors="replace"),
            errors.read().decode(errors="replace"),
            usage.ru_utime + usage.ru_stime,
            wall_seconds,
        )


def run_limited(command: Command) -> Run:
    """Runs a compiler that may crash, or loop while its output grows."""
    limits = ["prlimit", "--cpu=30", f"--as={2 << 30}", f"--fsize={64 << 20}", "--core=0"]
    return run([*limits, *command], {"LLVM_DISABLE_SYMBOLIZATION": "1"})


def for_each(
    title: str, work: Callable[[Item], Result], items: Sequence[Item], jobs: int
) -> list[Result]:
    """Maps `work` over the items on `jobs` threads, and shows progress."""
    results = []
    on_terminal = sys.stderr.isatty()
    with ThreadPoolExecutor(jobs) as pool:
        for done, result in enumerate(pool.map(work, items), 1):
            results.append(result)
            last = done == len(items)
            if on_terminal or last or done % 100 == 0:
                end = "\r" if on_terminal and not last else "\n"
                print(f"{title}: {done}/{len(items)}", end=end, file=sys.stderr, flush=True)
    return results
