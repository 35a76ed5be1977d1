"""The lists of tests that are expected not to pass."""

import tomllib
from dataclasses import dataclass
from fnmatch import fnmatchcase
from pathlib import Path

from conformance.piglit import OUTCOMES, PASS


@dataclass(frozen=True)
class Expectation:
    outcome: str
    reason: str


PASSES = Expectation(PASS, "")


def read_expectations(path: Path, cpu: str, names: list[str]) -> dict[str, Expectation]:
    """Raises ValueError for a stale or ambiguous list, so that it stays exact."""
    expected: dict[str, Expectation] = {}
    for entry in tomllib.loads(path.read_text(encoding="utf-8-sig")).get("expect", []):
        if entry.get("outcome") not in OUTCOMES[1:] or not entry.get("reason"):
            raise ValueError(f"{path}: each entry needs an outcome and a reason")
        if cpu not in entry.get("on", [cpu]) or cpu in entry.get("not_on", []):
            continue
        for pattern in entry["tests"]:
            matches = [name for name in names if fnmatchcase(name, pattern)]
            if not matches:
                raise ValueError(f"{path}: no test matches {pattern}")
            for name in matches:
                if name in expected:
                    raise ValueError(f"{path}: {name} is listed twice for {cpu}")
                expected[name] = Expectation(entry["outcome"], entry["reason"])
    return expected
