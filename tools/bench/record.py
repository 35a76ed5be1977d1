"""The committed table of modelled cycles, which catches regressions and spares running upstream."""

import csv
from collections import defaultdict
from collections.abc import Mapping
from pathlib import Path

from .outcome import Outcome, Outcomes
from .workloads import WORKLOADS

PATH = Path(__file__).with_name("cycles.csv")
ALLOWED_RISE = 1.02

ByChipAndToolchain = Mapping[tuple[str, str], Outcomes]


def read() -> dict[tuple[str, str], Outcomes]:
    recorded: dict[tuple[str, str], Outcomes] = defaultdict(dict)
    for row in csv.DictReader(PATH.read_text().splitlines()):
        outcome = Outcome(row["level"], int(row["cycles"]))
        recorded[row["chip"], row["toolchain"]][row["workload"]] = outcome
    return recorded


def update(cycles: ByChipAndToolchain) -> None:
    """Keeps the rows of what was not measured."""
    recorded = read()
    for key, outcomes in cycles.items():
        recorded[key].update(outcomes)
    rows = sorted(
        f"{toolchain},{cpu},{name},{outcome.level},{outcome.cycles}\n"
        for (cpu, toolchain), outcomes in recorded.items()
        for name, outcome in outcomes.items()
        if toolchain in ("ours", "upstream") and name in WORKLOADS and not outcome.error
    )
    PATH.write_text("toolchain,chip,workload,level,cycles\n" + "".join(rows))


def regressions(cycles: ByChipAndToolchain, recorded: ByChipAndToolchain) -> list[str]:
    return [
        f"{name} on {cpu}: {outcome} cycles, and {PATH.name} has {before or 'none'}"
        for (cpu, toolchain), outcomes in cycles.items()
        for name, outcome in outcomes.items()
        if toolchain == "ours" and name in WORKLOADS
        if not (before := recorded[cpu, toolchain].get(name))
        or outcome.cycles > ALLOWED_RISE * before.cycles
    ]
