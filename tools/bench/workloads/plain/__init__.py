"""Kernels as people write them: grid-stride loops, updates in place, and no `restrict`.

Each function takes the number of work-items to launch.
"""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from ...device import Array, Device
from ..data import Data, check_close, check_equal

# Too few work-items to hide any latency, and twice as many as cypress holds.
SIZES = {"small": 1 << 11, "large": 1 << 16}


def stride_length(items: int) -> int:
    """For a grid-stride loop: eight trips, of which the last leaves some work-items idle."""
    return 8 * items - 100


def plane(items: int) -> tuple[int, int]:
    """The width and height of a grid."""
    width = 1 << items.bit_length() // 2
    return width, items // width


def vector_add(device: Device, data: Data, items: int) -> None:
    a, b, c = data.floats(3, stride_length(items))
    device.launch("add", items, 256, c, a, b, c.size)
    check_equal(c, a + b)


def blend(device: Device, data: Data, items: int) -> None:
    average, frame = data.floats(2, stride_length(items))
    expected = 0.75 * average.astype(float) + 0.25 * frame
    device.launch("blend", items, 128, average, frame, 0.25, frame.size)
    check_close(average, expected)


def adam(device: Device, data: Data, items: int) -> None:
    weight, mean, gradient = data.floats(3, stride_length(items) // 2)
    variance = data.floats(weight.size, low=0.1)
    new_mean = 0.9 * mean.astype(float) + 0.1 * gradient
    new_variance = 0.999 * variance.astype(float) + 0.001 * gradient**2
    expected = weight - 0.01 * new_mean / np.sqrt(new_variance), new_mean, new_variance
    device.launch("update", items, 256, weight, mean, variance, gradient, 0.01, weight.size)
    check_close(np.array([weight, mean, variance]), np.array(expected))


def gather(device: Device, data: Data, items: int) -> None:
    table, out = data.floats(1000), data.floats(stride_length(items))
    index = data.words(out.size, below=table.size)
    device.launch("gather", items, 128, out, table, index, out.size)
    check_equal(out, table[index])


def brighten(device: Device, data: Data, items: int) -> None:
    pixels = data.octets(stride_length(items))
    expected = (pixels.astype(int) * 300 // 256 - 10).clip(0, 255)
    device.launch("brighten", items, 256, pixels, 300, -10, pixels.size)
    check_equal(pixels, expected)


def max_pool(device: Device, data: Data, items: int) -> None:
    planes = items // 64
    source, out = data.floats(planes, 14, 2, 14, 2), data.floats(planes, 14, 14)
    device.launch("pool", items, 256, out, source, 14, 14, 2, out.size)
    check_equal(out, source.max((2, 4)))


def dot_product(device: Device, data: Data, items: int) -> None:
    (a, b), partial = data.floats(2, stride_length(items), low=0), data.floats(items // 128)
    device.launch("dot_product", items, 128, partial, a, b, a.size)
    products = np.pad(a.astype(float) * b, (0, -a.size % items))
    check_close(partial, products.reshape(-1, partial.size, 128).sum((0, 2)))


def scale_rows(device: Device, data: Data, items: int) -> None:
    (source, out), factor = data.floats(2, items, 12), data.floats(items, 1)
    device.launch("scale", items, 64, out, source, factor, 12)
    check_equal(out, source * factor)


def matrix_vector(device: Device, data: Data, items: int) -> None:
    a, x, y = data.floats(items - 5, 24), data.floats(24), data.floats(items - 5)
    device.launch("multiply", items, 128, y, a, x, *a.shape)
    check_close(y, a.astype(float) @ x)


def matrix_update(device: Device, data: Data, items: int) -> None:
    columns, rows = plane(items)
    a, b, c = data.floats(rows, 16), data.floats(16, columns), data.floats(rows, columns)
    expected: Array = c - a.astype(float) @ b
    device.launch("update", (columns, rows), (16, 16), c, a, b, rows, columns, 16)
    check_close(c, expected)


def softmax(device: Device, data: Data, items: int) -> None:
    scores = data.floats(items, 10, low=-4, high=4)
    powers = np.exp(scores, dtype=float)
    device.launch("softmax", items, 64, scores, 10)
    check_close(scores, powers / powers.sum(1, keepdims=True))


def standardise(device: Device, data: Data, items: int) -> None:
    table = data.floats(15, items)
    expected = (table - table.mean(0, float)) / table.std(0, float)
    device.launch("standardise", items, 128, table, *table.shape)
    check_close(table, expected)


def recursive_filter(device: Device, data: Data, items: int) -> None:
    source, out = data.floats(2, 16, items)
    device.launch("smooth", items, 64, out, source, items, 16, 0.75)
    apart = abs(np.arange(16) - np.arange(16)[:, None])
    check_close(out, 0.25 * (0.75**apart + np.eye(16)) @ source)


def running_sum(device: Device, data: Data, items: int) -> None:
    table = data.words(16, items, below=256)
    expected = table.cumsum(0)
    device.launch("sum_columns", items, 256, table, items, 16)
    check_equal(table, expected)


def tridiagonal(device: Device, data: Data, items: int) -> None:
    solution, lower, upper = data.floats(3, 8, items)
    diagonal = data.floats(8, items, low=3, high=4)
    right = diagonal * solution
    right[1:] += lower[1:] * solution[:-1]
    right[:-1] += upper[:-1] * solution[1:]
    device.launch("solve", items, 64, right, diagonal, lower, upper, 8)
    check_close(right, solution)


def springs(device: Device, data: Data, items: int) -> None:
    state, stiffness = data.floats(2, items, 4), data.floats(items, 1, low=1, high=2)
    position, velocity = state.astype(float)
    for _ in range(8):
        velocity -= (stiffness * position + 0.1 * velocity) * 0.125
        position += velocity * 0.125
    device.launch("advance", items, 128, *state, stiffness, 0.125, 8)
    check_close(state, np.array([position, velocity]))


def insertion_sort(device: Device, data: Data, items: int) -> None:
    lists = data.words(items, 7, below=1000)
    expected = np.sort(lists)
    device.launch("sort_lists", items, 64, lists, 7)
    check_equal(lists, expected)


def fir_filter(device: Device, data: Data, items: int) -> None:
    signal, taps, out = data.floats(items + 30), data.floats(31), data.floats(items)
    device.launch("filter", items, 256, out, signal, taps, taps.size)
    check_close(out, np.correlate(signal.astype(float), taps))


def grey(device: Device, data: Data, items: int) -> None:
    width, height = plane(items)
    rgb, out = data.octets(height - 2, width - 6, 3), data.octets(height - 2, width - 6)
    device.launch("to_grey", (width, height), (16, 16), out, rgb, width - 6, height - 2)
    check_equal(out, rgb @ np.array([77, 150, 29]) >> 8)


def life(device: Device, data: Data, items: int) -> None:
    width, height = plane(items)
    cells, out = data.words(2, height, width, below=2)
    device.launch("generation", (width, height), (16, 8), out, cells, width, height)
    around = sliding_window_view(np.pad(cells, 1, "wrap"), (3, 3)).sum((2, 3)) - cells
    check_equal(out, (around == 3) | (around == 2) & (cells == 1))


def collisions(device: Device, data: Data, items: int) -> None:
    """Whole numbers keep the comparison exact."""
    balls, obstacles = (data.words(n, 3, below=100).astype(np.float32) for n in (items, 20))
    balls[:, 2] //= 8
    obstacles[:, 2] //= 8
    hits = data.words(items)
    device.launch("count_hits", items, 128, hits, balls, obstacles, len(obstacles))
    dx, dy = (balls[:, [axis]] - obstacles[:, axis] for axis in (0, 1))
    check_equal(hits, (dx**2 + dy**2 < (balls[:, [2]] + obstacles[:, 2]) ** 2).sum(1))


def text_search(device: Device, data: Data, items: int) -> None:
    text, matched = data.octets(items + 5) % 4 + ord("a"), data.words(items)
    pattern = text[100:106].copy()
    device.launch("search", items, 256, matched, text, pattern, pattern.size)
    check_equal(matched, (sliding_window_view(text, pattern.size) == pattern).all(1))


WORKLOADS = (vector_add, blend, adam, gather, brighten, max_pool, dot_product, scale_rows,
             matrix_vector, matrix_update, softmax, standardise, recursive_filter, running_sum,
             tridiagonal, springs, insertion_sort, fir_filter, grey, life, collisions,
             text_search)  # fmt: skip
