"""Turns seeds into test files, runs them, and keeps those that fail."""

import re
import tempfile
from dataclasses import dataclass, replace
from pathlib import Path

from execute.case import read_case
from execute.check import Failure, check_case
from execute.simulator import Target, ToolFailed

from . import csmith
from .kernel import KernelWriter, Program, test_file
from .neighbours import NeighbourWriter
from .reduce import reduce
from .walks import WalkWriter

# Starting a compiler costs more than a kernel does, so this many seeds share a file and a target.
BATCH = 8
CPUS = ("cypress", "cayman", "cedar", "cypress", "cayman", "juniper", "redwood", "cypress",
        "cayman", "sumo", "barts", "caicos", "turks")  # fmt: skip
LEVELS = (2, 0, 2, 3, 1)
WAYS = ("cl", "il", "spir", "cl", "ir", "cl", "generic", "llc", "shared", "shared-il",
        "shared-generic")  # fmt: skip


@dataclass(frozen=True)
class Finding:
    path: Path
    failure: Failure

    def headline(self) -> str:
        """The line that names the error, or for a crash the pass."""
        lines = self.failure.message.strip().splitlines()
        telling = re.compile("Bad machine code|error:|Running pass.* on function")
        return next(filter(telling.search, lines), lines[0])

    def kind(self) -> str:
        """The start of the headline, without what differs between cases of one fault."""
        if self.headline().startswith("argument"):
            return "wrong result"
        return re.sub(r"/\S+|\d+|\.[XYZW]\b", "", self.headline())[:80]


@dataclass(frozen=True)
class Outcome:
    ran: int
    findings: list[Finding]


def target_of(seed: int) -> Target:
    batch = seed // BATCH
    return Target(CPUS[batch % len(CPUS)], LEVELS[batch % len(LEVELS)], WAYS[batch % len(WAYS)])


def failures_of(text: str, target: Target) -> list[Failure]:
    with tempfile.TemporaryDirectory() as temporary:
        path = Path(temporary, "program.cl")
        path.write_text(text)
        return check_case(read_case(path), [target], Path(temporary, "work"))


def keep(program: Program, failure: Failure, folder: Path) -> Finding:
    path = folder / f"{program.kernel}-{failure.target}.cl"
    path.write_text(test_file([program]))
    return Finding(path, failure)


def run_programs(programs: list[Program], target: Target, folder: Path) -> list[Finding]:
    failures = failures_of(test_file(programs), target)
    if failures and not failures[0].kernel and len(programs) > 1:
        return [found for item in programs for found in run_programs([item], target, folder)]
    return [
        keep(program, failure, folder)
        for failure in failures
        for program in programs
        if failure.kernel in (program.kernel, "")
    ]


def run_generated(seeds: list[int], folder: Path, always: list[str]) -> Outcome:
    target = target_of(seeds[0])
    programs = [
        WalkWriter(seed).program()
        if "walks" in always or (seed % BATCH == 0 and not always)
        else NeighbourWriter(seed).program()
        if "neighbours" in always or (seed % (2 * BATCH) == 1 and not always)
        else KernelWriter(seed, target.has_doubles, always).program()
        for seed in seeds
    ]
    return Outcome(len(programs), run_programs(programs, target, folder))


def run_csmith(seeds: list[int], folder: Path) -> Outcome:
    ran, findings = 0, []
    with tempfile.TemporaryDirectory() as temporary:
        for seed in seeds:
            program, path = csmith.program(seed, Path(temporary)), Path(temporary, "program.cl")
            path.write_text(test_file([program]))
            if csmith.ends_soon(path):
                ran += 1
                target = target_of(seed)
                # Csmith stores pointers, and generic ones could not be traced.
                target = replace(target, way=target.way.replace("generic", "spir"))
                findings += run_programs([program], target, folder)
    return Outcome(ran, findings)


def reduce_finding(finding: Finding) -> Path:
    def fails_alike(text: str) -> bool:
        try:
            failures = failures_of(text, finding.failure.target)
        except ToolFailed:  # The host refused it: the edit removed a name that is still used.
            return False
        return any(Finding(finding.path, failure).kind() == finding.kind() for failure in failures)

    reduced = finding.path.with_suffix(".reduced.cl")
    reduced.write_text(reduce(finding.path.read_text(), fails_alike))
    return reduced
