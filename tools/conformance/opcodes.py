"""Which of our opcodes the runs of upstream's code leave without an outside check."""

import re
import subprocess
from pathlib import Path

from conformance.piglit import PASS

# A tab precedes an instruction. A RAT one is named with its operation; _SAT is only a modifier.
MNEMONIC = re.compile(r"\t *((?:MEM_RAT\w* )?[A-Z]\w+?)(?:_SAT)?\b(?! clause)")


def opcodes_in_passing_tests(build: Path, codegen: str) -> set[str]:
    objects = {
        path.name: path  # The name is a checksum, so this drops copies.
        for path in build.glob(f"conformance/*-{codegen}*/**/*.o")
        if (outcome := path.with_name("outcome")).exists() and outcome.read_text() == PASS
    }
    if not objects:
        raise ValueError(f"run the tests with --codegen {codegen} first")
    opcodes: set[str] = set()
    for path in objects.values():
        command = [str(build / "bin/amdil-cc"), "-S", str(path), "-o", "-"]
        opcodes.update(MNEMONIC.findall(subprocess.check_output(command, text=True)))
    return opcodes


def print_unchecked_opcodes(build: Path) -> None:
    ours = opcodes_in_passing_tests(build, "amdil")
    unchecked = ours - opcodes_in_passing_tests(build, "r600")
    print(f"{len(unchecked)} of our {len(ours)} opcodes are in no passing test of upstream's:")
    print(", ".join(sorted(unchecked)))
