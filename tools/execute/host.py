"""The reference: a test's kernels, compiled by clang for the host and run in this process."""

import ctypes
import re
import shutil
import tempfile
from pathlib import Path

from .case import Argument, Case, Launch
from .simulator import CLANG, run_tool

MAX_ARGUMENTS = 16  # As in host_runtime.c.
ALIGNMENT = 128  # Of OpenCL's largest type.


def build_folder() -> Path:
    """The build under test is the one whose programs are first on PATH."""
    simulator = shutil.which("amdil-run")
    if not simulator:
        raise FileNotFoundError("amdil-run is not on PATH")
    return Path(simulator).parents[1]


def conversion_macros(source: str) -> list[str]:
    """There are too many convert_* functions to parse each time, so only those used are defined."""
    return [
        f"-Dconvert_{scalar}{width}(x)="
        + (f"__builtin_convertvector(x, {scalar}{width})" if width else f"(({scalar})(x))")
        for scalar, width in sorted(set(re.findall(r"\bconvert_([a-z]+)(\d*)\(", source)))
    ]


def compile_for_host(case: Case, library: str) -> None:
    options = ["-w", "-O0", "-ffp-contract=off", "-fPIC", *case.build_options]
    if case.path.suffix == ".cl":
        builtins = str(Path(__file__).with_name("host_builtins.cl"))
        options += ["-cl-std=CL1.2", "-cl-no-stdinc", "-include", builtins]
        options += conversion_macros(case.path.read_text())
    run_tool([CLANG, *options, "-c", str(case.path), "-o", f"{library}.o"])
    runtime = str(build_folder() / "lib/libhost-runtime.so")
    run_tool(["ld", "-shared", "-Bsymbolic", f"{library}.o", runtime, "-o", library])


class Memory:
    """An argument's bytes. An image's follow its size, as host_builtins.cl expects."""

    def __init__(self, argument: Argument) -> None:
        size = bytes((ctypes.c_int32 * 4)(*argument.image_size)) if argument.image_size else b""
        self.length = len(argument.data)
        self.storage = ctypes.create_string_buffer(ALIGNMENT + len(size) + self.length)
        self.address = -(-ctypes.addressof(self.storage) // ALIGNMENT) * ALIGNMENT
        self.data_address = self.address + len(size)
        ctypes.memmove(self.address, size + argument.data, len(size) + self.length)

    def contents(self) -> bytes:
        return ctypes.string_at(self.data_address, self.length)


def argument_word(argument: Argument, own: Memory, every: list[Memory]) -> int:
    """Every argument is passed as an integer."""
    if argument.kind == "null":
        return 0
    if argument.kind == "alias":
        return every[argument.aliased].address + argument.offset
    if argument.kind not in ("value", "sampler"):
        return own.address
    if argument.type.is_float or argument.type.width > 1:
        raise ValueError("the host takes only integers by value")
    return int(argument.type.unpack(argument.data)[0])


class Host:
    def __init__(self, case: Case, folder: Path) -> None:
        # The dynamic loader knows a library by its name, so each needs a new one.
        with tempfile.TemporaryDirectory(dir=folder) as temporary:
            compile_for_host(case, f"{temporary}/host.so")
            self.library = ctypes.CDLL(f"{temporary}/host.so")

    def run(self, launch: Launch) -> list[bytes]:
        """What each argument holds after the launch."""
        memory = [Memory(argument) for argument in launch.arguments]
        words = (ctypes.c_int64 * MAX_ARGUMENTS)(
            *(argument_word(item, own, memory) for item, own in zip(launch.arguments, memory))
        )
        sizes = [
            (ctypes.c_uint32 * 3)(*numbers)
            for numbers in (launch.global_size, launch.local_size, launch.global_offset)
        ]
        self.library.host_launch(self.library[launch.kernel], words, len(launch.local_size), *sizes)
        return [block.contents() for block in memory]
