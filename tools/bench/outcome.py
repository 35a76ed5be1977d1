"""What running a workload gave."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path


@dataclass(frozen=True)
class Outcome:
    level: str
    cycles: int = 0
    error: str = ""
    seconds: float = 0
    least_cycles: int = 0  # The bandwidth bound.
    bound: str = ""  # What limits its longest launch.

    def __str__(self) -> str:
        return self.error or f"{self.cycles:,}"

    def to_json(self) -> str:
        return json.dumps(asdict(self))

    @property
    def distance(self) -> float:
        return self.cycles / max(self.least_cycles, 1)


Outcomes = dict[str, Outcome]


def name_bound(launch: dict[str, object]) -> str:
    cause = f" ({launch['occupancy_limit']})" if launch["bound"] == "occupancy" else ""
    return f"{launch['bound']}{cause}"


def add_launches(stats: Path, level: str = "", seconds: float = 0) -> Outcome:
    """Reads a file that AMDIL_STATS named. Another platform leaves it empty."""
    launches = [json.loads(line) for line in stats.read_text().splitlines()]
    cycles, least = (sum(one[key] for one in launches) for key in ("cycles", "least_cycles"))
    _, bound = max(((one["cycles"], name_bound(one)) for one in launches), default=(0, ""))
    return Outcome(level, cycles, "", seconds, least, bound)
