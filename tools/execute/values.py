"""OpenCL C's scalar and vector types: parsing, inventing and comparing arrays of them."""

import itertools
import math
import random
import re
import struct
from dataclasses import dataclass

STRUCT_CODES = {
    "char": "b", "uchar": "B", "short": "h", "ushort": "H", "int": "i", "uint": "I",
    "long": "q", "ulong": "Q", "half": "e", "float": "f", "double": "d",
}  # fmt: skip


@dataclass(frozen=True)
class Type:
    scalar: str
    width: int

    @staticmethod
    def parse(name: str) -> "Type":
        match = re.fullmatch(r"([a-z]+)(2|4|8|16)?", name)
        if not match or match[1] not in STRUCT_CODES:
            raise ValueError(f"unknown type '{name}'")
        return Type(match[1], int(match[2] or 1))

    def __str__(self) -> str:
        return self.scalar + (str(self.width) if self.width > 1 else "")

    @property
    def code(self) -> str:
        return STRUCT_CODES[self.scalar]

    @property
    def is_float(self) -> bool:
        return self.code in "efd"

    @property
    def scalar_bytes(self) -> int:
        return struct.calcsize(self.code)

    def pack(self, numbers: list[float]) -> bytes:
        if self.is_float:
            return struct.pack(f"{len(numbers)}{self.code}", *numbers)
        mask = (1 << 8 * self.scalar_bytes) - 1
        return struct.pack(f"{len(numbers)}{self.code.upper()}", *(int(n) & mask for n in numbers))

    def unpack(self, data: bytes) -> tuple[float, ...]:
        return struct.unpack(f"{len(data) // self.scalar_bytes}{self.code}", data)


def random_number(of: Type, generator: random.Random) -> float:
    """A normal float of modest size, or an integer that is often small or near a power of two."""
    if of.is_float:
        return math.ldexp(generator.uniform(-1, 1), generator.getrandbits(4) - 4)
    bits, kind = 8 * of.scalar_bytes, generator.getrandbits(3)
    if kind > 2:
        return generator.getrandbits(bits)
    if kind == 2:
        return generator.getrandbits(bits) >> generator.randrange(bits)
    power = generator.choice((0, bits - 1, bits // 2, bits // 2 - 1, bits * 3 // 4))
    return (1 << power) * generator.choice((1, -1)) + generator.getrandbits(2) - 2


def parse_values(of: Type, count: int, words: list[str], seed: str) -> bytes:
    """`count` elements, from a full list, `repeat LIST`, `random` or `random LOW HIGH`."""
    scalars = range(count * of.width)
    generator = random.Random(seed)
    if words == ["random"]:
        return of.pack([random_number(of, generator) for _ in scalars])
    if words[0] == "random":
        low, high = (int(word, 0) for word in words[1:])
        return of.pack([generator.randint(low, high) for _ in scalars])
    repeated = words[0] == "repeat"
    numbers = [float(word) if of.is_float else int(word, 0) for word in words[repeated:]]
    if not repeated and len(numbers) != len(scalars):
        raise ValueError(f"{len(numbers)} values where {len(scalars)} are needed")
    return of.pack(list(itertools.islice(itertools.cycle(numbers), len(scalars))))


def differences(of: Type, actual: bytes, expected: bytes) -> list[str]:
    """A line for each scalar whose bits differ. Any NaN equals any other."""
    if actual == expected:
        return []
    pairs = zip(of.unpack(actual), of.unpack(expected), strict=True)

    def show(number: float) -> str:
        return repr(number) if of.is_float else f"0x{of.pack([number])[::-1].hex()}"

    return [
        f"[{index // of.width}]{f'.s{index % of.width:x}' if of.width > 1 else ''} "
        f"is {show(got)}, not {show(wanted)}"
        for index, (got, wanted) in enumerate(pairs)
        if show(got) != show(wanted)
    ]
