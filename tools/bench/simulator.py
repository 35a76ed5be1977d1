"""How long the workloads' launches take on our simulator and on Oclgrind, each on all cores."""

import sys

from .cycles import OUR_PLATFORM, run_workloads
from .options import Options
from .tables import milliseconds, table, times
from .workloads import WORKLOADS

# For each workload that both get right, Oclgrind's seconds and ours.
Seconds = dict[str, tuple[float, float]]


def measure(options: Options) -> Seconds:
    result = {}
    names = [name for name in WORKLOADS if name.startswith("classic") and options.wants(name)]
    ours = run_workloads(dict.fromkeys(names, ""), OUR_PLATFORM)
    for done, name in enumerate(names, 1):
        theirs = run_workloads({name: ""}, {}, launcher=("oclgrind",))[name]
        print(f"oclgrind: {done}/{len(names)} {name} {theirs.error}", file=sys.stderr)
        if not theirs.error and not ours[name].error:
            result[name] = (theirs.seconds, ours[name].seconds)
    return result


def ratios(seconds: Seconds) -> list[float]:
    return [theirs / ours for theirs, ours in seconds.values()]


def report(seconds: Seconds) -> str:
    ordered = sorted(seconds.items(), key=lambda item: item[1][0] / item[1][1])
    shown = {"Least": ordered[0], "Median": ordered[len(ordered) // 2], "Most": ordered[-1]}
    rows = [
        [gain, name, milliseconds(theirs), milliseconds(ours), times(theirs / ours)]
        for gain, (name, (theirs, ours)) in shown.items()
    ]
    return table(["Gain", "Workload", "Oclgrind", "Ours", "Ratio"], rows)
