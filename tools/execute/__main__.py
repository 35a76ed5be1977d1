"""The command line of `tools/dev execute`, which lit also runs on each file in test/Execute."""

import argparse
import itertools
import sys
from pathlib import Path

from .case import read_case
from .check import check_case
from .host import build_folder
from .simulator import EARLY_CPUS, WAYS, Target

CPUS = ("cypress", "juniper", "redwood", "cedar", "cayman")
DESCRIPTION = "Runs execution tests. With no choice of target, also on RV670 and RV770 at -O2."


def main() -> int:
    parser = argparse.ArgumentParser("tools/dev execute", description=DESCRIPTION)
    parser.add_argument("files", nargs="+", type=Path, metavar="FILE")
    parser.add_argument("--cpu", action="append", help=f"default: each of {', '.join(CPUS)}")
    parser.add_argument("-O", action="append", type=int, dest="levels", help="default: 0 and 2")
    parser.add_argument("--way", action="append", choices=WAYS, dest="ways", help="default: cl")
    parser.add_argument("--work", type=Path, help="where to leave objects and data")
    options = parser.parse_args()
    failed = False
    for path in options.files:
        case = read_case(path)
        choices = (options.cpu or CPUS, options.levels or (0, 2), options.ways or ["cl"])
        targets = [Target(*choice) for choice in itertools.product(*choices)]
        if not (options.cpu or options.levels or options.ways):
            targets += [Target(cpu, 2) for cpu in EARLY_CPUS]
        targets = [target for target in targets if target.has_doubles or not case.needs_doubles]
        folder = (options.work or build_folder() / "execute") / path.stem
        failures = check_case(case, targets, folder)
        for failure in failures:
            print(failure, file=sys.stderr)
        passed = len(targets) - len({failure.target for failure in failures})
        print(f"{path}: right on {passed} of {len(targets)} targets", file=sys.stderr)
        failed |= bool(failures)
    return failed


sys.exit(main())
