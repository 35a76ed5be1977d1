"""Draws every ratio behind the headline table, so that the spread shows beside the mean."""

import statistics
from pathlib import Path

import numpy as np
from matplotlib.figure import Figure

from .tables import times

TICKS = (0.25, 0.5, *(2**power for power in range(10)))


def draw(ratios: dict[str, list[float]], cpu: str, path: Path) -> None:
    rows = {name: values for name, values in ratios.items() if values}
    figure = Figure((10, 1.2 + 0.5 * len(rows)), layout="constrained")
    axes = figure.subplots()
    jitter = np.random.default_rng(0)
    for row, values in enumerate(rows.values()):
        heights = row + jitter.uniform(-0.16, 0.16, len(values))
        opacity = 0.7 if len(values) < 100 else 0.2
        axes.scatter(values, heights, s=12, color="#2a6fb0", alpha=opacity, linewidths=0)
        mean = statistics.geometric_mean(values)
        axes.plot([mean, mean], [row - 0.26, row + 0.26], color="#c8401e", linewidth=2)
        axes.annotate(times(mean), (mean, row - 0.24), (4, 0), textcoords="offset points")
    axes.axvline(1, color="#666666", linewidth=1)
    axes.set_xscale("log")
    axes.set_xticks(TICKS, [f"{tick}x" for tick in TICKS])
    axes.minorticks_off()
    axes.set_yticks(range(len(rows)), list(rows))
    axes.set_ylim(len(rows) - 0.5, -0.7)
    axes.set_xlabel("Theirs over ours: right of 1x is better. Red marks the geometric mean.")
    axes.set_title(f"Each kernel, module and workload, on {cpu}")
    axes.spines[["top", "right"]].set_visible(False)
    figure.savefig(path, dpi=100, metadata={"Software": None})
