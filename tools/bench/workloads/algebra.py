"""Linear algebra and transforms."""

import numpy as np

from ..device import Device
from .data import ITEMS, Data, check_close, check_equal


def saxpy(device: Device, data: Data) -> None:
    x, y = data.floats(ITEMS * 2), data.floats(ITEMS * 2)
    expected = 2.5 * x.astype(float) + y
    device.launch("saxpy", x.size, 256, y, x, 2.5, x.size)
    check_close(y, expected)


def multiply(device: Device, data: Data, rows: int, depth: int, block: int) -> None:
    a, b, c = data.floats(rows, depth), data.floats(depth, 256), data.floats(rows, 256)
    device.launch("multiply", (256 // block, rows // block), (16, 16), c, a, b, 256, depth)
    check_close(c, a.astype(float) @ b)


def matrix_product(device: Device, data: Data) -> None:
    multiply(device, data, 80, 32, 1)


def matrix_product_tiled(device: Device, data: Data) -> None:
    multiply(device, data, 80, 32, 1)


def matrix_product_blocked(device: Device, data: Data) -> None:
    multiply(device, data, 640, 32, 4)


def sparse_product(device: Device, data: Data) -> None:
    starts = np.cumsum(data.words(ITEMS + 1, below=12) + 1, dtype=np.uint32)
    count = int(starts[-1])
    columns, values = data.words(count, below=ITEMS), data.floats(count)
    x, y = data.floats(ITEMS), data.floats(ITEMS)
    device.launch("multiply", ITEMS, 128, y, starts, columns, values, x)
    check_close(y, np.add.reduceat(values.astype(float) * x[columns], starts[:-1]))


def transpose(device: Device, data: Data) -> None:
    matrix, result = data.floats(128, 256), data.floats(256, 128)
    device.launch("transpose", (256, 128), (16, 16), result, matrix, 256, 128)
    check_equal(result, matrix.T)


def fft(device: Device, data: Data) -> None:
    signals, spare = data.floats(256, 64, 2), data.floats(256, 64, 2)
    expected = np.fft.fft(signals[..., 0] + 1j * signals[..., 1])
    for stage in range(6):
        device.launch("butterflies", (32, 256), (32, 4), spare, signals, 1 << stage)
        signals, spare = spare, signals
    check_close(signals[..., 0] + 1j * signals[..., 1], expected)


def dct(device: Device, data: Data) -> None:
    picture, result = data.floats(128, 256), data.floats(128, 256)
    basis = np.cos(np.pi / 8 * np.outer(np.arange(8), np.arange(8) + 0.5)).astype(np.float32)
    device.launch("dct", (256, 128), (8, 8), result, picture, basis, 256)
    blocks = picture.astype(float).reshape(16, 8, 32, 8)
    expected = np.einsum("vy,aybx,ux->avbu", basis, blocks, basis, optimize=True)
    check_close(result, expected.reshape(128, 256))


def reduction(device: Device, data: Data) -> None:
    values, partial, total = data.floats(ITEMS * 4, low=0), data.floats(128), data.floats(1)
    device.launch("sum", ITEMS, 256, partial, values, values.size)
    device.launch("sum", 256, 256, total, partial, partial.size)
    check_close(total, values.sum(dtype=float, keepdims=True))


WORKLOADS = (saxpy, matrix_product, matrix_product_tiled, matrix_product_blocked, sparse_product,
             transpose, fft, dct, reduction)  # fmt: skip
