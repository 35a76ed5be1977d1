"""The command line of `tools/dev differential`."""

import argparse
import functools
import itertools
import multiprocessing
import os
import sys
from collections import defaultdict
from pathlib import Path

from execute.host import build_folder

from .campaign import BATCH, Finding, reduce_finding, run_csmith, run_generated
from .kernel import FEATURES

SHOWN_CASES = 3


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        "tools/dev differential",
        description="Compares random kernels on the simulator with the host's results.",
    )
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument("--count", type=int, default=1000, help="how many seeds")
    parser.add_argument("--csmith", action="store_true", help="use Csmith instead of our generator")
    parser.add_argument(
        "--always",
        action="append",
        default=[],
        choices=(*FEATURES, "walks", "neighbours"),
        help="a feature for every kernel, or only walks over buffers, or accesses to neighbours",
    )
    parser.add_argument("--reduce", action="store_true", help="shrink one case of each failure")
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    parser.add_argument("--keep", type=Path, help="where to keep failing cases")
    return parser.parse_args()


def report(findings: list[Finding], with_reduction: bool) -> None:
    by_kind = defaultdict(list)
    for finding in sorted(findings, key=lambda item: item.path.stat().st_size):
        by_kind[finding.kind()].append(finding)
    for alike in sorted(by_kind.values(), key=len, reverse=True):
        print(f"{len(alike)} like this: {alike[0].headline()}")
        print("".join(f"    {item.path}\n" for item in alike[:SHOWN_CASES]), end="", flush=True)
        if with_reduction:
            print(f"    {reduce_finding(alike[0])}")


def main() -> int:
    options = parse_options()
    folder = options.keep or build_folder() / "differential"
    folder.mkdir(parents=True, exist_ok=True)
    seeds = range(options.first, options.first + options.count)
    batches = [list(batch) for _, batch in itertools.groupby(seeds, lambda seed: seed // BATCH)]
    generated = functools.partial(run_generated, folder=folder, always=options.always)
    run = functools.partial(run_csmith, folder=folder) if options.csmith else generated
    ran, findings = 0, []
    # A worker never unloads the programs that it has run on the host, so it is replaced.
    with multiprocessing.Pool(options.jobs, maxtasksperchild=50) as pool:
        for done, outcome in enumerate(pool.imap(run, batches), 1):
            ran += outcome.ran
            findings += outcome.findings
            if done % 25 == 0:
                print(f"{ran} run, {len(findings)} failed", file=sys.stderr)
    report(findings, options.reduce)
    print(f"{ran} programs, {len(findings)} failed")
    return bool(findings)


sys.exit(main())
