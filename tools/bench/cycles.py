"""Modelled cycles of the workloads, from source, with our toolchain and with others."""

import json
import re
import sys
import tempfile
from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from conformance.mesa import OPENGL

from . import record
from .commands import BIN, BUILD, for_each, run
from .options import Options
from .outcome import Outcome, Outcomes, add_launches
from .tables import mean_ratio, table, times
from .workloads import WORKLOADS

OUR_PLATFORM = {"OCL_ICD_VENDORS": str(BUILD / "etc/OpenCL/vendors")}
OUR_LEVEL, UPSTREAM_LEVELS = "-O2", ("-O1", "-O2", "-O3")
DARKTABLE = "darktable/edit"
FINISHED = 1.1  # Within this of the bandwidth bound, no compiler has anything left to gain.

# By chip and toolchain. "target" is our target on upstream's IR, and "other" another build of ours.
Cycles = dict[tuple[str, str], Outcomes]


@dataclass(frozen=True)
class Comparison:
    title: str
    theirs: str
    names: str  # A pattern.
    ours: str = "ours"

    def pairs(self, cycles: Cycles, cpu: str) -> dict[str, tuple[Outcome, Outcome]]:
        """The workloads that both get right."""
        theirs, ours = (cycles.get((cpu, side), {}) for side in (self.theirs, self.ours))
        return {
            name: (theirs[name], ours[name])
            for name in ours
            if re.match(self.names, name) and name in theirs
            if not theirs[name].error and not ours[name].error
        }

    def ratios(self, cycles: Cycles, cpu: str, least_distance: float = 0) -> list[float]:
        pairs = self.pairs(cycles, cpu).values()
        return [them.cycles / us.cycles for them, us in pairs if us.distance > least_distance]


BOTH_SETS = Comparison("Upstream", "upstream", "plain|classic")
COMPARISONS = (
    Comparison("Upstream, plain kernels", "upstream", "plain"),
    Comparison("Upstream, plain kernels, small launches", "upstream", "plain.*small"),
    Comparison("Upstream, plain kernels, large launches", "upstream", "plain.*large"),
    Comparison("Upstream, classic workloads", "upstream", "classic"),
    Comparison("Upstream's IR for both, plain kernels", "upstream", "plain", "target"),
    Comparison("Upstream's IR for both, classic workloads", "upstream", "classic", "target"),
    Comparison("Mesa, GLSL twins of the classic workloads", "mesa", "classic"),
    Comparison("The other build, plain and classic", "other", "plain|classic"),
    Comparison("The other build, images, doubles and atomics", "other", "features"),
    Comparison("The other build, darktable's edit", "other", DARKTABLE),
)


def environment_of(cpu: str, toolchain: str, options: Options) -> dict[str, str]:
    own = {
        "upstream": {"AMDIL_CODEGEN": "r600"},
        "target": {"BENCH_UPSTREAM_IR": "1"},
        # Our driver and simulator stay, and get the other build's libamdil.
        "other": {"LD_LIBRARY_PATH": f"{options.against}/lib:{options.against}/lib/amdil"},
    }
    return {**OUR_PLATFORM, "AMDIL_CPU": cpu, **own.get(toolchain, {})}


def run_workloads(
    levels: Mapping[str, str], environment: Mapping[str, str], launcher: tuple[str, ...] = ()
) -> Outcomes:
    requests = [f"{name}:{level}" for name, level in levels.items()]
    with tempfile.NamedTemporaryFile() as stats:
        command = [*launcher, sys.executable, "-m", "bench.worker", *requests]
        done = run(command, {**environment, "AMDIL_STATS": stats.name}).checked()
    lines = done.output.splitlines()
    return {name: Outcome(**json.loads(line)) for name, line in zip(levels, lines, strict=True)}


def run_darktable(environment: Mapping[str, str]) -> Outcome:
    with tempfile.NamedTemporaryFile() as stats:
        command = [sys.executable, "-m", "conformance.darktable"]
        failed = run(command, {**environment, "AMDIL_STATS": stats.name}).status
        return Outcome("", error="wrong result") if failed else add_launches(Path(stats.name))


def run_mesa(name: str, cpu: str) -> Outcome:
    card = [str(BIN / "amdil-card"), "--cpu", cpu, "--stats"]
    done = run([*card, *OPENGL, sys.executable, "-m", "bench.opengl", name])
    cycles = re.search(r"([1-9]\d*) modelled cycles", done.errors)
    if done.status or not cycles:
        return Outcome("", error="faults")
    return Outcome("", int(cycles[1]), done.output.strip())


def run_upstream(names: list[str], environment: Mapping[str, str]) -> Outcomes:
    """Each workload at the level that suits it best. It may fail at some and still compete."""
    runs = [run_workloads(dict.fromkeys(names, level), environment) for level in UPSTREAM_LEVELS]
    return {
        name: min((found[name] for found in runs), key=lambda one: (bool(one.error), one.cycles))
        for name in names
    }


def measure_chip(cpu: str, options: Options) -> Cycles:
    names = [name for name in WORKLOADS if options.wants(name)]
    common = [name for name in names if not name.startswith("features")]
    found = {}
    for toolchain in ["ours", "other"] if options.against else ["ours"]:
        environment = environment_of(cpu, toolchain, options)
        found[toolchain] = run_workloads(dict.fromkeys(names, OUR_LEVEL), environment)
        if options.against and options.wants(DARKTABLE):
            found[toolchain][DARKTABLE] = run_darktable(environment)
    if options.quick:
        recorded = record.read()[cpu, "upstream"]
        found["upstream"] = {name: recorded[name] for name in common if name in recorded}
    else:
        found["upstream"] = run_upstream(common, environment_of(cpu, "upstream", options))
    if "mesa" in options.parts:
        twins = (name for name in names if WORKLOADS[name].twin.exists())
        found["mesa"] = {name: run_mesa(name, cpu) for name in twins}
    if "target" in options.parts:
        levels = {name: outcome.level for name, outcome in found["upstream"].items()}
        found["target"] = run_workloads(levels, environment_of(cpu, "target", options))
    return {(cpu, toolchain): outcomes for toolchain, outcomes in found.items()}


def measure(options: Options) -> Cycles:
    work = partial(measure_chip, options=options)
    chips = for_each("workloads", work, options.cpus, options.jobs)
    return {key: outcomes for chip in chips for key, outcomes in chip.items()}


def failures(cycles: Cycles) -> list[str]:
    return [
        f"{name} on {cpu}: {outcome.error}"
        for (cpu, toolchain), outcomes in cycles.items()
        for name, outcome in outcomes.items()
        if outcome.error and toolchain in ("ours", "target")
    ]


def report(cycles: Cycles, cpu: str) -> str:
    """Each workload, on one chip."""
    others = {"target": "Ours on its IR", "mesa": "Mesa", "other": "Other build"}
    others = {key: title for key, title in others.items() if (cpu, key) in cycles}
    pairs = BOTH_SETS.pairs(cycles, cpu)
    ratios = {name: times(them.cycles / us.cycles) for name, (them, us) in pairs.items()}
    rows = []
    for name, ours in cycles[cpu, "ours"].items():
        theirs = cycles[cpu, "upstream"].get(name, "-")
        distance = times(ours.distance) if ours.least_cycles else "-"
        rows.append([name, ours, theirs, ratios.get(name, "-"), ours.bound, distance,
                     *(cycles[cpu, key].get(name, "-") for key in others)])  # fmt: skip
    head = [f"On {cpu}", "Ours", "Upstream", "Ratio", "Bound by", "Over bandwidth bound"]
    return table([*head, *others.values()], rows)


def summary(cycles: Cycles, cpus: list[str]) -> str:
    rows = [
        [comparison.title, cpu, mean_ratio(comparison.ratios(cycles, cpu, FINISHED)),
         mean_ratio(ratios), times(min(ratios))]
        for comparison in COMPARISONS
        for cpu in cpus
        if (ratios := comparison.ratios(cycles, cpu))
    ]  # fmt: skip
    return table(["Their cycles over ours", "Chip", "Short of the bound", "All", "Lowest"], rows)
