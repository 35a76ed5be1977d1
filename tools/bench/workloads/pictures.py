"""Filters on pictures, which are in buffers because upstream cannot compile images."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from ..device import Array, Device
from .data import Data, check_close, check_equal

WIDTH, HEIGHT = 256, 128
GRID, GROUP = (WIDTH, HEIGHT), (16, 16)


def windows(picture: Array, size: int) -> Array:
    """The square around each pixel, with the edges repeated."""
    return sliding_window_view(np.pad(picture, size // 2, "edge"), (size, size))


def convolution(device: Device, data: Data) -> None:
    picture, weights = data.floats(HEIGHT, WIDTH), data.floats(5, 5)
    result = np.zeros_like(picture)
    device.launch("convolve", GRID, GROUP, result, picture, weights, WIDTH, HEIGHT)
    check_close(result, (windows(picture.astype(float), 5) * weights).sum((2, 3)))


def sobel(device: Device, data: Data) -> None:
    picture, result = data.octets(HEIGHT, WIDTH), np.zeros((HEIGHT, WIDTH), np.uint8)
    device.launch("sobel", GRID, GROUP, result, picture, WIDTH, HEIGHT)
    weights = np.outer([1, 2, 1], [-1, 0, 1])
    dx, dy = ((windows(picture, 3) * each).sum((2, 3)) for each in (weights, weights.T))
    check_equal(result, np.pad(np.minimum((abs(dx) + abs(dy)) // 2, 255)[1:-1, 1:-1], 1))


def median(device: Device, data: Data) -> None:
    picture, result = data.floats(HEIGHT, WIDTH), data.floats(HEIGHT, WIDTH)
    device.launch("median", GRID, GROUP, result, picture, WIDTH, HEIGHT)
    check_equal(result, np.median(windows(picture, 3), (2, 3)))


def colour_conversion(device: Device, data: Data) -> None:
    yuv, rgb = data.octets(HEIGHT * WIDTH, 4), data.octets(HEIGHT * WIDTH, 4)
    device.launch("yuv_to_rgb", len(yuv), 256, rgb, yuv)
    matrix = np.array([[298, 0, 409], [298, -100, -208], [298, 516, 0]])
    colours = ((yuv[:, :3] - np.array([16, 128, 128])) @ matrix.T + 128 >> 8).clip(0, 255)
    check_equal(rgb, np.hstack([colours, yuv[:, 3:]]))


def tone_mapping(device: Device, data: Data) -> None:
    pixels = data.floats(HEIGHT * WIDTH // 2, 4, low=0.01, high=8)
    luminance = pixels.astype(float) @ np.array([[0.2126], [0.7152], [0.0722], [0]])
    expected = (pixels / (1 + luminance)) ** 0.45
    expected[:, 3] = pixels[:, 3]
    device.launch("tone_map", len(pixels), 64, pixels, 0.45)
    check_close(pixels, expected)


WORKLOADS = (convolution, sobel, median, colour_conversion, tone_mapping)
