"""Whole programs with checked results. Each is NAME.cl and a function NAME that drives it."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from ..device import Device
from . import algebra, features, integers, pictures, plain, simulation
from .data import Data

FOLDER = Path(__file__).parent


@dataclass(frozen=True)
class Workload:
    source: Path
    drive: Callable[[Device, Data], None]

    @property
    def twin(self) -> Path:
        """The same in GLSL. Most classic workloads have one."""
        return self.source.parent / "glsl" / f"{self.source.stem}.comp"


# A name starts with its set.
WORKLOADS = {
    **{
        f"plain/{drive.__name__}/{size}":
            Workload(FOLDER / f"plain/{drive.__name__}.cl", partial(drive, items=items))
        for drive in plain.WORKLOADS
        for size, items in plain.SIZES.items()
    },
    **{
        f"classic/{drive.__name__}": Workload(FOLDER / f"{drive.__name__}.cl", drive)
        for module in (algebra, integers, pictures, simulation)
        for drive in module.WORKLOADS
    },
    **{
        f"features/{drive.__name__}": Workload(FOLDER / f"features/{drive.__name__}.cl", drive)
        for drive in features.WORKLOADS
    },
}  # fmt: skip
