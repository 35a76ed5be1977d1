"""How the cycle ratio moves when each unconfirmed parameter of the cost model changes."""

import statistics

from .commands import for_each
from .cycles import BOTH_SETS, Cycles, environment_of, run_workloads
from .options import Options
from .tables import table, times

# The simulator's defaults (docs/cycle-model.md).
UNCONFIRMED = {"memory_latency": 450, "write_issue": 16, "write_path": 36, "cached_rat_factor": 3,
               "row_cycle": 31}  # fmt: skip

Sensitivity = dict[str, dict[int, float]]


def mean(cycles: Cycles, cpu: str) -> float:
    return statistics.geometric_mean(BOTH_SETS.ratios(cycles, cpu))


def measure(cycles: Cycles, options: Options) -> Sensitivity:
    """Runs the same programs again, on the first chip."""
    cpu = options.cpus[0]

    def ratio_with(setting: tuple[str, int]) -> float:
        changed, names = {}, BOTH_SETS.pairs(cycles, cpu)
        for toolchain in ("upstream", "ours"):
            levels = {name: cycles[cpu, toolchain][name].level for name in names}
            environment = environment_of(cpu, toolchain, options)
            environment["AMDIL_COSTS"] = f"{setting[0]}={setting[1]}"
            changed[cpu, toolchain] = run_workloads(levels, environment)
        return mean(changed, cpu)

    settings = [(name, n) for name, usual in UNCONFIRMED.items() for n in (usual // 2, usual * 2)]
    result = {name: {usual: mean(cycles, cpu)} for name, usual in UNCONFIRMED.items()}
    ratios = for_each("costs", ratio_with, settings, options.jobs)
    for (name, value), ratio in zip(settings, ratios):
        result[name][value] = ratio
    return result


def report(sensitivity: Sensitivity) -> str:
    rows = [
        [f"`{name}`", *(f"{times(ratio)} at {value}" for value, ratio in sorted(ratios.items()))]
        for name, ratios in sensitivity.items()
    ]
    return table(["Parameter", "Halved", "As modelled", "Doubled"], rows)
