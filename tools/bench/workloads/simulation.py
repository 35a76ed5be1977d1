"""Physics, finance and statistics."""

import math

import numpy as np

from ..device import Device
from .data import ITEMS, Data, check_close, check_equal


def n_body(device: Device, data: Data) -> None:
    targets, bodies = data.floats(ITEMS // 4, 4), data.floats(64, 4, low=0)
    pulls = np.zeros_like(targets)
    device.launch("accelerate", len(targets), 64, pulls, targets, bodies, len(bodies), 0.01)
    apart = bodies[None, :, :3].astype(float) - targets[:, None, :3]
    strength = bodies[:, 3] * ((apart**2).sum(2) + 0.01) ** -1.5
    check_close(pulls[:, :3], (apart * strength[..., None]).sum(1))


def heat_stencil(device: Device, data: Data) -> None:
    grid = data.floats(32, 32, 32)
    spare, expected = grid.copy(), grid.astype(float)
    inside = (slice(1, -1),) * 3
    for _ in range(3):
        device.launch("diffuse", grid.shape, (32, 4, 2), spare, grid, 32, 0.1)
        grid, spare = spare, grid
        around = sum(np.roll(expected, step, axis) for step in (-1, 1) for axis in range(3))
        expected[inside] += 0.1 * (around - 6 * expected)[inside]
    check_close(grid, expected)


def black_scholes(device: Device, data: Data) -> None:
    price, strike, years = (data.floats(ITEMS, low=1, high=high) for high in (50, 50, 5))
    calls, rate, volatility = data.floats(ITEMS), 0.02, 0.3
    device.launch("price_calls", ITEMS, 128, calls, price, strike, years, rate, volatility)
    spread = volatility * np.sqrt(years, dtype=float)
    d = (np.log(price / strike, dtype=float) + rate * years) / spread + spread / 2
    normal = np.vectorize(lambda x: math.erfc(-x / math.sqrt(2)) / 2)
    check_close(calls, price * normal(d) - strike * np.exp(-rate * years) * normal(d - spread))


def mandelbrot(device: Device, data: Data) -> None:
    counts = data.words(128, 256)
    device.launch("escape_time", (256, 128), (8, 8), counts, 1 / 64, 48)
    cy, cx = np.indices(counts.shape, np.float32) / 64
    cx, cy = cx - 2.5, cy - 1
    x, y, expected = np.zeros_like(cx), np.zeros_like(cx), np.zeros_like(counts)
    for _ in range(48):
        inside = x * x + y * y <= 4
        expected += inside
        x, y = np.where(inside, x * x - y * y + cx, x), np.where(inside, 2 * x * y + cy, y)
    check_equal(counts, expected)


def k_means(device: Device, data: Data) -> None:
    points = data.words(ITEMS // 2, 4, below=100).astype(np.float32)
    centres, nearest = points[:16].copy(), data.words(len(points))
    device.launch("assign", len(points), 128, nearest, points, centres, len(centres))
    check_equal(nearest, ((points[:, None] - centres) ** 2).sum(2).argmin(1))


def monte_carlo(device: Device, data: Data) -> None:
    state, hits = data.words(ITEMS // 2).astype(np.uint64), data.words(ITEMS // 2)
    device.launch("throw_darts", state.size, 128, hits, state, 32)
    expected = np.zeros_like(hits)
    for _ in range(32):
        state = state * np.uint64(6364136223846793005) + np.uint64(1442695040888963407)
        x, y = state >> np.uint64(49), state >> np.uint64(34) & np.uint64(0x7FFF)
        expected += x * x + y * y < 1 << 30
    check_equal(hits, expected)


WORKLOADS = (n_body, heat_stencil, black_scholes, mandelbrot, k_means, monte_carlo)
