"""Images, doubles and global atomics, which upstream cannot compile."""

import numpy as np

from ...device import Array, Device, Image
from ..data import ITEMS, Data, check_close, check_equal
from ..pictures import GRID, GROUP, HEIGHT, WIDTH, windows

DOUBLE_TOLERANCE = 1e-13


def pixel_windows(picture: Array, size: int) -> Array:
    return np.stack([windows(picture[..., i].astype(float), size) for i in range(4)], 2)


def image_sharpen(device: Device, data: Data) -> None:
    picture, out = data.octets(HEIGHT, WIDTH, 4), data.octets(HEIGHT, WIDTH, 4)
    weights = np.array([[-1, -1, -1], [-1, 9, -1], [-1, -1, -1]], np.float32)
    device.launch("sharpen", GRID, GROUP, Image(out), Image(picture), device.sampler(), weights)
    check_equal(out, (pixel_windows(picture, 3) * weights).sum((3, 4)).clip(0, 255))


def image_enlarge(device: Device, data: Data) -> None:
    picture, out = data.floats(HEIGHT // 2, WIDTH // 2, 4), data.floats(HEIGHT, WIDTH, 4)
    device.launch("enlarge", GRID, GROUP, Image(out), Image(picture))
    weights = np.outer([1, 2, 1], [1, 2, 1]) / 16
    check_close(out, (pixel_windows(picture.repeat(2, 0).repeat(2, 1), 3) * weights).sum((3, 4)))


def image_bilateral(device: Device, data: Data) -> None:
    picture, out = data.floats(2, HEIGHT, WIDTH, 4, low=0)
    device.launch("denoise", GRID, GROUP, Image(out), Image(picture), 2, 0.25)
    around, squares = pixel_windows(picture, 5), np.arange(-2, 3) ** 2
    unlike = ((around - picture[..., None, None]) ** 2).sum(2, keepdims=True)
    weights = np.exp(-0.25 * (squares + squares[:, None]) - unlike)
    check_close(out, (weights * around).sum((3, 4)) / weights.sum((3, 4)))


def image_curve(device: Device, data: Data) -> None:
    picture, out = data.floats(2, HEIGHT, WIDTH, 4, low=0)
    curve, matrix = data.floats(1, 256, 1), data.floats(3, 3)
    device.launch("grade", GRID, GROUP, Image(out), Image(picture), Image(curve), matrix, *GRID)
    graded = curve.ravel()[(picture[..., :3] * 256).astype(int).clip(0, 255)].astype(float)
    check_close(out, np.dstack([graded @ matrix.T, picture[..., 3]]))


def double_product(device: Device, data: Data) -> None:
    a, b, c = data.doubles(80, 32), data.doubles(32, 256), data.doubles(80, 256)
    device.launch("multiply", (256, 80), (16, 16), c, a, b, 256, 32)
    check_close(c, a @ b, DOUBLE_TOLERANCE)


def double_potential(device: Device, data: Data) -> None:
    points, charges, out = data.doubles(ITEMS // 2, 4), data.doubles(8, 4), data.doubles(ITEMS // 2)
    device.launch("potential", out.size, 128, out, points, charges, len(charges))
    distances = np.linalg.norm(points[:, None, :3] - charges[:, :3], axis=2)
    check_close(out, (charges[:, 3] / distances).sum(1), DOUBLE_TOLERANCE)


def double_likelihood(device: Device, data: Data) -> None:
    x, out = data.doubles(2, ITEMS * 2)
    device.launch("loss", ITEMS, 128, out, x, np.float64(3), np.float64(0.5), x.size)
    check_close(out, np.log1p(np.exp(-(3 * x + 0.5))), DOUBLE_TOLERANCE)


def double_orbit(device: Device, data: Data) -> None:
    state = data.doubles(3, ITEMS // 2)
    expected = state.copy()
    for _ in range(16):
        x, y, z = expected
        expected += 0.01 * np.array([10 * (y - x), x * (28 - z) - y, x * y - 8 / 3 * z])
    device.launch("advance", ITEMS // 2, 64, *state, np.float64(0.01), 16)
    check_close(state, expected, DOUBLE_TOLERANCE)


def atomic_histogram(device: Device, data: Data) -> None:
    values, bins = data.floats(ITEMS * 4, low=0), np.zeros(1024, np.uint32)
    device.launch("count", ITEMS, 256, bins, values, bins.size, values.size)
    check_equal(bins, np.bincount((values * 1024).astype(int).clip(0, 1023)))


def atomic_filter(device: Device, data: Data) -> None:
    (values, kept), count = data.floats(2, ITEMS * 4), np.zeros(1, np.int32)
    device.launch("keep", ITEMS, 256, kept, count, values, 0.75, values.size)
    check_equal(np.sort(kept[:count[0]]), np.sort(values[values > 0.75]))


def atomic_scatter(device: Device, data: Data) -> None:
    values, index = data.floats(ITEMS), data.words(ITEMS, below=4096)
    sums = np.zeros(4096, np.float32)
    device.launch("scatter", ITEMS, 128, sums, index, values)
    check_close(sums, np.bincount(index, values, sums.size))


def atomic_paths(device: Device, data: Data) -> None:
    nodes = ITEMS // 2
    degrees = data.words(nodes, below=8).astype(int)
    starts = np.cumsum([0, *degrees], dtype=np.int32)
    targets, lengths = (data.words(starts[-1], below=limit) for limit in (nodes, 100))
    distance = data.words(nodes, below=1000)
    shorter, expected = distance.copy(), distance.copy()
    np.minimum.at(expected, targets, distance.repeat(degrees) + lengths)
    device.launch("relax", nodes, 128, shorter, distance, starts, targets, lengths)
    check_equal(shorter, expected)


WORKLOADS = (image_sharpen, image_enlarge, image_bilateral, image_curve, double_product,
             double_potential, double_likelihood, double_orbit, atomic_histogram, atomic_filter,
             atomic_scatter, atomic_paths)  # fmt: skip
