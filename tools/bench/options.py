"""What the command line asks of each part of the benchmark."""

import re
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Options:
    cpus: list[str]
    filter: str
    quick: bool
    jobs: int
    against: Path | None
    parts: list[str]

    def wants(self, name: str) -> bool:
        return re.search(self.filter, name) is not None
