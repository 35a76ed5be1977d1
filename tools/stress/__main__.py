"""`tools/dev stress`: any valid IR compiles or gets a clear error, never a crash or a hang."""

import argparse
import multiprocessing
import os
import re
import shlex
import subprocess
import sys
from collections import Counter

from execute.host import build_folder

LLVM_STRESS = "/usr/lib/llvm-22/bin/llvm-stress"
TIMEOUT_SECONDS = 30
CPUS = ("cypress", "cayman")  # Nearly every program has doubles.
WIDTHS = (16, 9, 16, 24, 16, 31, 16)  # What i16 becomes.
COMPILERS = (
    "llc -march=amdil -filetype=obj",
    "llc -march=amdil -filetype=obj -O0",
    "amdil-cc -O2 -in-process",
    "llc -march=amdil -mattr=+il",
)
COMPILED, REFUSED, FAILED = "compiled", "refused", "failed"


def programs(seed: int) -> dict[str, str]:
    """The seed's function as it comes, and as a kernel whose pointers are all global."""
    size = 50 + seed % 5 * 60
    text = subprocess.check_output([LLVM_STRESS, f"-seed={seed}", f"-size={size}"], text=True)
    text = re.sub(r"\bi16\b", f"i{WIDTHS[seed % len(WIDTHS)]}", text)
    moved = re.sub(r"alloca .*", "getelementptr i8, ptr %0, i32 256", text)
    moved = re.sub(r"\bptr\b", "ptr addrspace(1)", moved)
    return {"plain": text, "global": moved.replace("define void", "define amdgpu_kernel void")}


def judge(command: list[str]) -> tuple[str, str]:
    try:
        done = subprocess.run(command, capture_output=True, text=True, timeout=TIMEOUT_SECONDS,
                              env=os.environ | {"AMDIL_VERIFY": "1"})  # fmt: skip
    except subprocess.TimeoutExpired:
        return FAILED, "timed out"
    cause = re.search(r"error: in function \w+: (?!internal error)(.*)", done.stderr)
    if done.returncode == 1 and cause:
        return REFUSED, re.sub(r"\d+", "N", cause[1])
    return (FAILED, done.stderr.strip()[:200]) if done.returncode else (COMPILED, "")


def run_seed(seed: int) -> list[tuple[str, str]]:
    compiler, cpu = COMPILERS[seed // len(CPUS) % len(COMPILERS)], CPUS[seed % len(CPUS)]
    outcomes = []
    for name, text in programs(seed).items():
        path = build_folder() / "stress" / f"{seed}-{name}.ll"
        path.write_text(text)
        command = [*compiler.split(), f"-mcpu={cpu}", str(path), "-o", os.devnull]
        outcome, cause = judge(command)
        if outcome == FAILED:
            cause += f"\n    {shlex.join(command)}"
        else:
            path.unlink()
        outcomes.append((outcome, cause))
    return outcomes


def main() -> int:
    parser = argparse.ArgumentParser("tools/dev stress", description=__doc__)
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument("--count", type=int, default=2000, help="how many seeds")
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    options = parser.parse_args()
    (build_folder() / "stress").mkdir(exist_ok=True)
    with multiprocessing.Pool(options.jobs) as pool:
        by_seed = pool.map(run_seed, range(options.first, options.first + options.count))
    outcomes = [outcome for seed in by_seed for outcome in seed]
    for (outcome, cause), count in Counter(outcomes).most_common():
        if outcome != COMPILED:
            print(f"{count} {outcome}: {cause}")
    totals = Counter(outcome for outcome, _ in outcomes)
    print(", ".join(f"{totals[outcome]} {outcome}" for outcome in (COMPILED, REFUSED, FAILED)))
    return bool(totals[FAILED])


sys.exit(main())
