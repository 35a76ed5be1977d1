"""Runs a program on the driver's radeon device, and so only ever under amdil-card."""

import re
from collections.abc import Iterable
from pathlib import Path


def card_prefix(build: Path, cpu: str, lenient: bool) -> list[str]:
    """What goes before the command. Linux's checker sees each submission, once it is fetched."""
    checker = build / "linux/checker.so"
    return (["env", f"LD_PRELOAD={checker}"] * checker.exists()
            + [str(build / "bin/amdil-card"), "--cpu", cpu, "--strict"] + ["--lenient"] * lenient
            + ["env", "AMDIL_DEVICE=radeon"])


def report_checker(outputs: Iterable[str]) -> bool:
    """Prints what Linux's checker said in these runs. False if it rejected anything."""
    counts = [found for output in outputs
              for found in re.findall(r"linux: (\d+) submissions accepted, (\d+) rejected", output)]
    accepted, rejected = (sum(int(count[i]) for count in counts) for i in (0, 1))
    print(f"Linux's checker accepted {accepted} submissions and rejected {rejected}" if counts
          else "Linux's checker saw no submission; tools/dev linux-checker fetches it")
    return not rejected
