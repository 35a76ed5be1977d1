"""The workloads' inputs, and how their results are checked."""

import numpy as np

from ..device import Array

ITEMS = 1 << 15  # A wavefront for most of the places that cypress has.


class WrongResult(Exception):
    pass


class Data:
    """The same numbers on every run."""

    def __init__(self) -> None:
        self.random = np.random.default_rng(1)

    def floats(self, *shape: int, low: float = -1, high: float = 1) -> Array:
        return self.random.uniform(low, high, shape).astype(np.float32)

    def doubles(self, *shape: int) -> Array:
        return self.random.uniform(-1, 1, shape)

    def words(self, *shape: int, below: int = 1 << 32) -> Array:
        return self.random.integers(0, below, shape, np.uint32)

    def octets(self, *shape: int) -> Array:
        return self.random.integers(0, 256, shape, np.uint8)


def check_equal(actual: Array, expected: Array) -> None:
    if not np.array_equal(actual, expected):
        raise WrongResult("wrong result")


def check_close(actual: Array, expected: Array, tolerance: float = 1e-5) -> None:
    """To that part of the largest value; `expected` is computed in double precision."""
    if not np.all(np.abs(actual - expected) <= tolerance * np.abs(expected).max()):
        raise WrongResult("wrong result")
