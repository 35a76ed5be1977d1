"""Has a program test give the driver SPIR-V in place of its source."""

import re
import shlex
from pathlib import Path

from conformance.piglit import Test

# A SPIR target has every extension unless it is told otherwise. The driver only warns of
# incompatible pointers too.
CLANG_OPTIONS = (
    "-cl-std=CL1.2 -w -Wno-incompatible-pointer-types -Xclang -cl-ext=-cl_khr_fp16 "
    "-D__OPENCL_VERSION__=300 -c source.cl"
)
PRODUCERS = {
    "clang-22": "clang-22 --target=spirv32 {} -o source.spv",
    "clang-15": "clang-15 -target spir -O0 -emit-llvm {} -o source.bc && llvm-spirv-15 source.bc",
}


def through_spirv(test: Test, producer: str, build: Path, folder: Path) -> Test:
    """The source is compiled before the test gives its options, so they are read from its file."""
    text = Path(test.command[-1]).read_text(errors="replace")
    options = re.findall(r"^\s*build_options\s*:([^#\n]*)", text, re.MULTILINE)
    compiler = PRODUCERS[producer].format(" ".join([CLANG_OPTIONS, *options]))
    return Test(test.name, [
        "env",
        f"LD_PRELOAD={build / 'lib/libtest-through-spirv.so'}",
        f"AMDIL_TO_SPIRV=unset LD_PRELOAD; cd {shlex.quote(str(folder))} && {compiler}",
        *test.command,
    ])
