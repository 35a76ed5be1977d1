"""Modelled cycles of the workloads, from source, with our toolchain and with upstream's."""

import json
import shutil
import statistics
import sys
import tempfile
from collections.abc import Mapping
from dataclasses import dataclass, field

from .commands import BUILD, WORK, for_each, run
from .options import Options
from .tables import table, times
from .workloads import WORKLOADS

LEVELS = ("-O1", "-O2", "-O3")
TOOLCHAINS = ("r600", "amdil")
OUR_PLATFORM = {"OCL_ICD_VENDORS": str(BUILD / "etc/OpenCL/vendors")}


@dataclass(frozen=True)
class Outcome:
    level: str
    error: str = ""
    cycles: int = 0
    seconds: float = 0

    def __str__(self) -> str:
        return self.error or f"{self.cycles:,}"


Outcomes = dict[str, Outcome]


@dataclass
class Cycles:
    """For each chip and toolchain, each workload at its best level."""

    best: dict[tuple[str, str], Outcomes] = field(default_factory=dict)

    def ratios(self, cpu: str) -> dict[str, float]:
        """For the workloads that both toolchains get right."""
        theirs, ours = (self.best.get((cpu, toolchain), {}) for toolchain in TOOLCHAINS)
        right = (name for name in ours if not ours[name].error and not theirs[name].error)
        return {name: theirs[name].cycles / ours[name].cycles for name in right}


def run_workloads(
    levels: Mapping[str, str], environment: Mapping[str, str], launcher: tuple[str, ...] = ()
) -> Outcomes:
    requests = [f"{name}:{level}" for name, level in levels.items()]
    with tempfile.NamedTemporaryFile() as stats:
        command = [*launcher, sys.executable, "-m", "bench.worker", *requests]
        done = run(command, {**environment, "AMDIL_STATS": stats.name}).checked()
    return {
        name: Outcome(level, **json.loads(line))
        for (name, level), line in zip(levels.items(), done.output.splitlines(), strict=True)
    }


def simulator_environment(cpu: str, toolchain: str) -> dict[str, str]:
    binaries = WORK / "binaries" / f"{cpu}-{toolchain}"
    binaries.mkdir(parents=True, exist_ok=True)
    upstream = {"AMDIL_CODEGEN": "r600"} if toolchain == "r600" else {}
    return {**OUR_PLATFORM, **upstream, "AMDIL_CPU": cpu, "BENCH_BINARIES": str(binaries)}


def measure(options: Options) -> Cycles:
    """A quick run keeps upstream's binaries, and tries our default level only."""
    for folder in WORK.glob("binaries/*-amdil" if options.quick else "binaries/*"):
        shutil.rmtree(folder)
    names = [name for name in WORKLOADS if options.wants(name)]
    settings = [
        (cpu, toolchain, level)
        for cpu in options.cpus
        for toolchain in TOOLCHAINS
        for level in (["-O2"] if options.quick else LEVELS)
    ]

    def run_setting(setting: tuple[str, str, str]) -> Outcomes:
        return run_workloads(dict.fromkeys(names, setting[2]), simulator_environment(*setting[:2]))

    result = Cycles()
    for setting, found in zip(settings, for_each("workloads", run_setting, settings, options.jobs)):
        best = result.best.setdefault(setting[:2], found)
        # Upstream may fail at some levels and still compete. A failure of ours must be seen.
        errors_win = setting[1] == "amdil"
        for name in names:
            choices = (best[name], found[name])
            best[name] = min(choices, key=lambda one: (bool(one.error) != errors_win, one.cycles))
    return result


def report(cycles: Cycles) -> str:
    cpus = list(dict.fromkeys(cpu for cpu, _ in cycles.best))
    head = [text for cpu in cpus for text in (f"Upstream, {cpu}", f"Ours, {cpu}", "Ratio")]
    rows = []
    for name in cycles.best[cpus[0], "amdil"]:
        row: list[object] = [name]
        for cpu in cpus:
            ratio = cycles.ratios(cpu).get(name)
            row += [cycles.best[cpu, toolchain][name] for toolchain in TOOLCHAINS]
            row.append(times(ratio) if ratio else "-")
        rows.append(row)
    return table(["Workload", *head], rows)


def mean(cycles: Cycles, cpu: str) -> float:
    return statistics.geometric_mean(cycles.ratios(cpu).values())
