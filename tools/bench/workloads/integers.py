"""Sorting, counting, hashes and ciphers. All results are exact."""

import hashlib
import zlib

import numpy as np

from ..device import Array, Device
from .data import ITEMS, Data, check_equal


def scan(device: Device, data: Data) -> None:
    values, sums, totals = data.words(ITEMS), data.words(ITEMS), data.words(256)
    offsets = data.words(256)
    device.launch("scan_groups", ITEMS, 256, sums, totals, values)
    device.launch("scan_groups", 256, 256, offsets, data.words(1), totals)
    device.launch("add_offsets", ITEMS, 256, sums, offsets)
    check_equal(sums, np.cumsum(values, dtype=np.uint32))


def bitonic_sort(device: Device, data: Data) -> None:
    keys = data.words(80, 256)
    expected = np.sort(keys)
    device.launch("sort_rows", keys.size // 2, 128, keys)
    check_equal(keys, expected)


def histogram(device: Device, data: Data) -> None:
    pixels, partial, counts = data.octets(ITEMS * 8), data.words(40, 256), data.words(256)
    device.launch("count_pixels", partial.size, 256, partial, pixels, pixels.size // 4)
    device.launch("merge", 256, 64, counts, partial, len(partial))
    check_equal(counts, np.bincount(pixels))


def binary_search(device: Device, data: Data) -> None:
    table, keys, places = np.sort(data.words(4000)), data.words(ITEMS), data.words(ITEMS)
    device.launch("search", ITEMS, 128, places, keys, table, table.size)
    check_equal(places, np.searchsorted(table, keys))


def sha1(device: Device, data: Data) -> None:
    messages, digests = data.words(ITEMS // 4, 8), data.words(ITEMS // 4, 5)
    device.launch("sha1", len(messages), 64, digests, messages)
    expected = b"".join(hashlib.sha1(row.tobytes()).digest() for row in messages.astype(">u4"))
    check_equal(digests.ravel(), np.frombuffer(expected, ">u4"))


def crc32(device: Device, data: Data) -> None:
    messages, sums = data.octets(ITEMS // 2, 32), data.words(ITEMS // 2)
    table = np.array([zlib.crc32(bytes([n]), ~0) ^ 0xFFFFFFFF for n in range(256)], np.uint32)
    device.launch("crc32", sums.size, 128, sums, messages, table, 32)
    check_equal(sums, np.array([zlib.crc32(row.tobytes()) for row in messages]))


def murmur_hash(device: Device, data: Data) -> None:
    keys, buckets = data.words(ITEMS, 8), data.words(ITEMS)
    device.launch("bucket", ITEMS, 128, buckets, keys, 8, 100003)
    state: Array = np.zeros(ITEMS, np.uint32)
    for word in keys.T * np.uint32(0xCC9E2D51):
        state ^= (word << 15 | word >> 17) * np.uint32(0x1B873593)
        state = (state << 13 | state >> 19) * 5 + np.uint32(0xE6546B64)
    state ^= 32
    state = (state ^ state >> 16) * np.uint32(0x85EBCA6B)
    state = (state ^ state >> 13) * np.uint32(0xC2B2AE35)
    check_equal(buckets, (state ^ state >> 16) % 100003)


def chacha(device: Device, data: Data) -> None:
    blocks = data.words(ITEMS // 4, 16)
    x = blocks.T.copy()
    for step in range(32):
        turn = step // 4 % 2
        a, b, c, d = (4 * row + (step + turn * row) % 4 for row in range(4))
        for p, q, r, count in ((a, b, d, 16), (c, d, b, 12), (a, b, d, 8), (c, d, b, 7)):
            x[p] += x[q]
            x[r] ^= x[p]
            x[r] = x[r] << count | x[r] >> 32 - count
    expected = blocks + x.T
    device.launch("chacha", len(blocks), 64, blocks, 8)
    check_equal(blocks, expected)


WORKLOADS = (scan, bitonic_sort, histogram, binary_search, sha1, crc32, murmur_hash, chacha)
