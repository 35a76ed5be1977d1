"""Compiles a test with amdil-cc, verified, and runs its launches with amdil-run."""

import re
import shlex
import subprocess
from dataclasses import dataclass, replace
from pathlib import Path

from .case import SAMPLER_BITS, Argument, Case, Launch
from .values import Type

CLANG = "/usr/lib/llvm-22/bin/clang"
EXTRACT = "/usr/lib/llvm-22/bin/llvm-extract"
# The ways in that start from stock clang's IR, which has nothing of ours in it.
CLANG_WAYS = {
    "ir": ["-target", "r600", "-cl-std=CL1.2", "-D__IMAGE_SUPPORT__=1"],
    "spir": ["-target", "spir", "-cl-std=CL1.2"],
    "generic": ["-target", "spir", "-cl-std=CL2.0"],
}
CLANG_OPTIONS = "-w -c -emit-llvm -O2 -Xclang -disable-llvm-passes -Xclang -cl-ext=+all".split()
WAYS = ("cl", *CLANG_WAYS, "il", "llc")
# These are the same with every function shared that can be.
WAYS += ("shared", *(f"shared-{way}" for way in WAYS[1:]))
TIMEOUT_SECONDS = 60
STEP_LIMIT = 2_000_000  # For a work-group, so that wrong code which loops fails soon.
EARLY_CPUS = ("rv670", "rv770")
# What those chips lack, as the compiler's errors say it.
LACKING = re.compile(
    r"error: in function (\w+): .*"
    r"(came with Evergreen|only in aligned dwords|local memory; \w+ has 0|has no \w*(FLT16|_64))"
)
CHANNEL_TYPES = {"float": "float", "int": "signed_int32", "uint": "unsigned_int32"}


class ToolFailed(Exception):
    """Its text is the tool's messages, then the command that repeats them."""


@dataclass(frozen=True)
class Target:
    cpu: str
    level: int
    way: str = "cl"

    @property
    def has_doubles(self) -> bool:
        return self.cpu in ("cypress", "cayman", *EARLY_CPUS)

    @property
    def run_options(self) -> list[str]:
        """Most launches would pick a further entry, and leave the first untested."""
        return ["--first-entry"] * (self.level % 2 == 1 or self.cpu in ("redwood", "barts"))

    def __str__(self) -> str:
        return f"{self.cpu}-O{self.level}" + f"-{self.way}" * (self.way != "cl")


def run_tool(command: list[str]) -> str:
    try:
        done = subprocess.run(command, capture_output=True, text=True, timeout=TIMEOUT_SECONDS)
    except subprocess.TimeoutExpired:
        raise ToolFailed(f"timed out\n{shlex.join(command)}") from None
    if done.returncode != 0:
        raise ToolFailed(f"{done.stderr.strip() or done.returncode}\n{shlex.join(command)}")
    return done.stdout


def compile_case(case: Case, target: Target, folder: Path) -> Path:
    source, code = str(case.path), folder / f"{target}.o"
    way = target.way.removeprefix("shared").removeprefix("-") or "cl"
    verified = ["env", "AMDIL_VERIFY=1", *["AMDIL_SHARE_ALL=1"] * (way != target.way)]
    cc = [*verified, "amdil-cc", f"-mcpu={target.cpu}", f"-O{target.level}", *case.build_options]
    if way != "cl":
        first = {"il": [*cc, "-mattr=+il"], "llc": [*cc, "-emit-llvm"]}.get(way)
        first = first or [CLANG, *CLANG_WAYS[way], *CLANG_OPTIONS, *case.build_options]
        source = str(code.with_suffix(".il" if way == "il" else ".bc"))
        run_tool([*first, str(case.path), "-o", source])
    llc = [*verified, "llc", "-march=amdil", f"-mcpu={target.cpu}", "-filetype=obj"]
    run_tool([*(llc if way == "llc" else cc), source, "-o", str(code)])
    return code


def compile_what_fits(case: Case, target: Target, folder: Path) -> tuple[Path, set[str]]:
    """The object, and the kernels left out of it because they need what an early chip lacks."""
    try:
        return compile_case(case, target, folder), set()
    except ToolFailed as error:
        left_out = {match[1] for match in LACKING.finditer(str(error))}
        if target.cpu not in EARLY_CPUS or target.way != "cl" or not left_out:
            raise
    unit = folder / f"{target}.bc"
    if left_out >= {launch.kernel for launch in case.launches}:
        return unit, left_out
    cc = ["amdil-cc", f"-mcpu={target.cpu}", f"-O{target.level}", *case.build_options]
    run_tool([*cc, "-emit-unit", str(case.path), "-o", str(unit)])
    deleted = [f"--func={name}" for name in left_out]
    run_tool([EXTRACT, "--delete", *deleted, str(unit), "-o", str(unit)])
    return compile_case(replace(case, path=unit), target, folder), left_out


def sampler_flags(bits: int) -> str:
    modes = SAMPLER_BITS["addressing_mode"]
    address = next(name for name in modes if modes[name] == bits & 0x0E).replace("_", "-")
    return address + ",normalized" * (bits & 1) + ",linear" * (bits >> 5)


def argument_word(argument: Argument, file: Path) -> str:
    """How amdil-run spells the argument. Its contents, if it has any, are put in `file`."""
    if argument.kind == "value":
        of = argument.type
        bits = Type({1: "uchar", 2: "ushort", 4: "uint", 8: "ulong"}[of.scalar_bytes], of.width)
        return f"{bits}:{','.join(map(str, bits.unpack(argument.data)))}"
    if argument.kind == "sampler":
        return f"sampler:{sampler_flags(argument.data[0])}"
    if argument.kind == "local":
        return f"local:{len(argument.data)}"
    if argument.kind == "alias":
        return f"alias:{argument.aliased}+{argument.offset}"
    if argument.kind == "null":
        return "null"
    file.write_bytes(argument.data)
    if argument.kind == "buffer":
        return f"{'inout' if argument.is_output else 'in'}:{argument.type.scalar}:@{file}"
    width, height, depth = argument.image_size
    size = {"1d": [width], "1d_array": [width, depth], "2d": [width, height]}.get(
        argument.image_type, [width, height, depth]
    )
    return f"image:{'x'.join(map(str, size))}:rgba:{CHANNEL_TYPES[argument.type.scalar]}:@{file}"


def launch_command(launch: Launch, folder: Path) -> tuple[list[str], dict[int, Path]]:
    """amdil-run's options and arguments, and the file in which it will leave each output."""
    words = ["-k", launch.kernel, f"--step-limit={STEP_LIMIT}", "--threads=1"]
    grid = {"-g": launch.global_size, "-l": launch.local_size, "--offset": launch.global_offset}
    for option, numbers in grid.items():
        words += [option, ",".join(map(str, numbers))]
    outputs = {}
    folder.mkdir(exist_ok=True)
    for index, argument in enumerate(launch.arguments):
        words.append(argument_word(argument, folder / f"in{index}"))
        if argument.is_output:
            outputs[index] = folder / f"out{index}"
            words += ["-o", str(outputs[index])]
    return words, outputs
