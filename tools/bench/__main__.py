"""The command line of `tools/dev bench`."""

import argparse
import os
import sys
from pathlib import Path

from . import calibration, code, cycles, growth, interfaces, record, sensitivity, simulator
from .commands import WORK
from .options import Options
from .results import PLOT, Results, update_document

PARTS = ("code", "cycles", "target", "mesa", "sensitivity", "calibration", "simulator",
         "growth", "interfaces")  # fmt: skip


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        "tools/dev bench", description="Compares our target with upstream's R600 target."
    )
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"of {', '.join(PARTS)}")
    parser.add_argument("--cpu", action="append", help="default: cypress and cayman")
    parser.add_argument("--filter", default="", metavar="REGEX", help="only what has such a name")
    parser.add_argument("--quick", action="store_true", help="reuse upstream's earlier results")
    parser.add_argument("--worst", type=int, default=0, metavar="N", help="list N worst kernels")
    parser.add_argument("--against", type=Path, metavar="BUILD", help="another build, to compare")
    parser.add_argument("--record", action="store_true", help=f"refresh {record.PATH.name}")
    parser.add_argument("--check", action="store_true", help="fail on more cycles than it has")
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    parser.add_argument("--docs", action="store_true", help="refresh docs/performance.md")
    arguments = parser.parse_args()
    if unknown := set(arguments.parts) - set(PARTS):
        parser.error(f"no such part: {', '.join(sorted(unknown))}")
    if arguments.docs and (arguments.quick or arguments.filter or arguments.cpu):
        parser.error("--docs takes full measurements only")
    if arguments.against and not (arguments.against / "lib/libamdil.so.0").exists():
        parser.error(f"{arguments.against} has no lib/libamdil.so.0")
    return arguments


def measure(options: Options) -> Results:
    results, parts = Results(), options.parts
    if "code" in parts:
        results.modules = code.measure(options)
    if {"cycles", "target", "mesa", "sensitivity"} & set(parts):
        results.workloads = cycles.measure(options)
    if "sensitivity" in parts:
        results.costs = sensitivity.measure(results.workloads, options)
    if "calibration" in parts:
        results.rates = calibration.measure(options)
    if "simulator" in parts:
        results.simulation = simulator.measure(options)
    if "growth" in parts:
        results.sizes = growth.measure(options)
    if "interfaces" in parts:
        results.calls = interfaces.measure()
    return results


def main() -> int:
    arguments = parse_arguments()
    cpus = arguments.cpu or ["cypress", "cayman"]
    parts = arguments.parts or list(PARTS)
    against = arguments.against and arguments.against.resolve()
    options = Options(cpus, arguments.filter, arguments.quick, arguments.jobs, against, parts)
    WORK.mkdir(exist_ok=True)
    results = measure(options)
    tables = results.tables(cpus)
    if arguments.worst:
        print(code.worst_cases(code.select(results.modules, cpus[0]), arguments.worst))
    print("\n".join(tables.values()), end="")

    if {"code", "cycles", "simulator"} <= set(parts):
        from . import plot  # matplotlib is slow to load.

        plot.draw(results.plotted(cpus[0]), cpus[0], PLOT if arguments.docs else WORK / PLOT.name)
    else:
        tables.pop("summary", None)
    if arguments.docs:
        update_document(tables)
    if arguments.docs or arguments.record:
        record.update(results.workloads)
    problems = cycles.failures(results.workloads)
    if arguments.check:
        problems += record.regressions(results.workloads, record.read())
    for problem in problems:
        print(f"bench: {problem}", file=sys.stderr)
    return 1 if problems else 0


sys.exit(main())
