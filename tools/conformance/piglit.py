"""Finds piglit's OpenCL tests, and runs one."""

import re
import subprocess
import time
from dataclasses import dataclass
from pathlib import Path

PASS = "pass"
OUTCOMES = (PASS, "skip", "build-error", "fail", "crash", "timeout")

# These tests' own kernels run a little past their buffers, so they get the padding that the driver
# allows by default. All others run with exact bounds, to catch an access that we made too wide.
OVERRUNNERS = re.compile(
    "program/(bswap|clz-optimizations|constant-load|pyrit-wpa-psk"
    "|vload/vload(_half)?-.*-(local|private))"
)
# This one branches on memory that it never wrote, which the driver allows by default. All others
# run strictly.
LENIENT = "driver/unused-garbage"


@dataclass(frozen=True)
class Test:
    name: str
    command: list[str]


@dataclass(frozen=True)
class Result:
    test: Test
    outcome: str
    output: str
    seconds: float


def find_tests(piglit: Path, ours: Path) -> list[Test]:
    """Names are GROUP/REST. piglit's groups are api, standalone, build and program; hard-case and
    driver are in our own test folder."""
    tests = [
        Test("api/" + program.name.removeprefix("cl-").removeprefix("api-"), [str(program)])
        for pattern in ("cl-api-*", "cl-custom-*")
        for program in piglit.glob("bin/" + pattern)
    ]
    tester = piglit / "bin/cl-program-tester"
    tests += [
        Test("standalone/" + program.name.removeprefix("cl-program-"), [str(program)])
        for program in piglit.glob("bin/cl-program-*")
        if program != tester
    ]
    for group, folder in (
        ("build", piglit / "tests/cl/program/build"),
        ("program", piglit / "tests/cl/program/execute"),
        ("program", piglit / "generated_tests/cl"),
        ("hard-case", ours / "Execute/hard-cases"),
        ("driver", ours / "OpenCL/Inputs/programs"),
    ):
        tests += [
            Test(f"{group}/{path.relative_to(folder).with_suffix('')}", [str(tester), str(path)])
            for path in folder.rglob("*")
            if path.suffix in (".cl", ".program_test")
        ]
    return sorted(tests, key=lambda test: test.name)


def classify(status: int, output: str) -> str:
    if "Could not make SPIR-V" in output:
        return "build-error"
    verdicts = re.findall(r'^PIGLIT: \{"result": "(\w+)"', output, re.MULTILINE)
    if status < 0 or not verdicts or "Could not get number of platforms" in output:
        return "crash"
    if verdicts[-1] in (PASS, "skip"):
        return str(verdicts[-1])
    return "build-error" if "Could not build program" in output else "fail"


def run_test(test: Test, piglit: Path, environment: dict[str, str], timeout: float) -> Result:
    start = time.monotonic()
    settings = {
        "LD_LIBRARY_PATH": str(piglit / "lib"),
        "AMDIL_EXACT_BOUNDS": "0" if OVERRUNNERS.fullmatch(test.name) else "1",
        "AMDIL_STRICT": "0" if test.name == LENIENT else "1",
    }
    try:
        process = subprocess.run(
            test.command,
            cwd=piglit,
            env=environment | settings,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            timeout=timeout,
        )
        output = process.stdout.decode(errors="replace")
        outcome = classify(process.returncode, output)
    except subprocess.TimeoutExpired as expired:
        output, outcome = (expired.stdout or b"").decode(errors="replace"), "timeout"
    return Result(test, outcome, output, time.monotonic() - start)
