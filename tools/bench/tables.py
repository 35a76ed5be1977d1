"""Markdown tables, which also read well in a terminal."""

import statistics
from collections.abc import Iterable, Sequence


def table(head: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    cells = [list(head), *([str(cell) for cell in row] for row in rows)]
    widths = [max(3, *map(len, column)) for column in zip(*cells, strict=True)]
    cells.insert(1, ["-" * width for width in widths])
    return "".join(
        f"| {' | '.join(cell.ljust(width) for cell, width in zip(row, widths))} |\n"
        for row in cells
    )


def times(ratio: float) -> str:
    return f"{ratio:.2f}x" if ratio < 10 else f"{ratio:.1f}x"


def mean_ratio(ratios: Sequence[float]) -> str:
    """The geometric mean, and in brackets how many it is over."""
    return f"{times(statistics.geometric_mean(ratios))} ({len(ratios)})" if ratios else "-"


def milliseconds(seconds: float | None) -> str:
    return "-" if seconds is None else f"{seconds * 1000:.{2 if seconds < 0.01 else 0}f} ms"
