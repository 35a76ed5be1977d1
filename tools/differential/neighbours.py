"""Random kernels whose accesses the compiler joins: with a neighbour's, or with the next lane's.

Buffers are no larger than the kernel needs, so a read that strays from one is a fault.
"""

import random
from dataclasses import dataclass, field

from .kernel import BODY_END, BODY_START, Program
from .statements import indented


@dataclass
class Sketch:
    grid: tuple[int, int]
    group: tuple[int, int]
    out: tuple[str, str, int]  # The pointer's type, and the type and number of its scalars.
    inputs: int  # How many ints `in` has.
    numbers: dict[str, int] = field(default_factory=dict)
    body: list[str] = field(default_factory=list)


class NeighbourWriter:
    def __init__(self, seed: int) -> None:
        self.name = f"kernel{seed}"
        self.random = random.Random(seed)
        self.space = self.random.choice(("global", "global", "constant"))

    def clamped(self, centre: str, by: int, size: str) -> str:
        """Some of these are not clamps, but look like them."""
        at, last = f"{centre} + {by}", f"{size} - 1"
        usual = f"max({at}, 0)" if by < 0 else f"min({at}, {last})" if by else centre
        odd = (f"min(max({at}, 2), {last})", f"max(min({at}, {size} - 3), 0)",
               f"(int)min((uint)({at}), (uint)({last}))")  # fmt: skip
        forms = (usual, f"clamp({at}, 0, {last})") * 8 + odd
        return self.random.choice(forms)

    def stencil(self) -> Sketch:
        width, height = self.random.choice((1, 2, 3, 5, 8, 19)), self.random.randint(1, 5)
        sketch = Sketch((width, height), (width, 1), ("uint", "uint", width * height),
                        width * height, {"width": width, "height": height})  # fmt: skip
        left, length = self.random.randint(-4, 0), self.random.randint(2, 9)
        columns = [self.clamped("x", left + n, "width") for n in range(length)]
        if self.random.random() < 0.15:
            columns = [f"width - 1 - {column}" for column in columns]
        rows = [self.clamped("y", n - 2, "height") for n in range(self.random.randint(1, 7))]
        taps = [f"in[{row} * width + {column}]" for row in rows for column in columns]
        taps = [tap for tap in taps if self.random.random() < 0.95]
        others = self.random.randint(0, 6)
        taps += ["in[sum % width]", "out[y * width + x]", "in[0]"][others:]
        if self.random.random() < 0.3:
            self.random.shuffle(taps)
        sketch.body = [*(f"sum = sum * 31 + {tap};" for tap in taps), "out[y * width + x] = sum;"]
        return sketch

    def peek(self) -> Sketch:
        """`ends` keeps the second read valid, and the compiler cannot tell that it does."""
        count, by = self.random.randint(1, 40), self.random.choice((1, 1, -1, 2, -3, 7, -20))
        kind, size = self.random.choice((("int", 4), ("int", 4), ("uchar", 1), ("short", 2)))
        count += -count % (4 // size)
        sketch = Sketch((count, 1), (count, 1), ("uint", "uint", count), count * size // 4,
                        {"count": count})  # fmt: skip
        read = f"(({self.space} const {kind} *)in)"
        sketch.body = [
            f"int ends = (uint)(x + {by}) >= count;",
            f"if ((({read}[x] & 3) + 4 * ends) < {self.random.randint(1, 4)}) {{",
            f"    sum = {read}[x + {by}];",
            f"    if (sum & 1) sum += {read}[x] * {read}[x + {by} - {int(by > 1) - int(by < -1)}];",
            "}",
            "out[x] = sum;",
        ]
        return sketch

    def search(self) -> Sketch:
        length = self.random.randint(1, 9)
        kind, width = self.random.choice((("int", 1), ("int", 1), ("uchar", 1), ("int", 2)))
        element, part = (f"{kind}2", ".y") if width == 2 else (kind, "")
        sketch = Sketch((16, 1), (8, 1), (element, kind, 16 * length * width), 1, {"n": length})
        by = self.random.choice((1, 1, 1, 2, 3))
        outer, inside, step = self.random.choice(
            ((f"int i = {by}; i < n; i++", f"j >= {by}", f"- {by}"),
             (f"int i = n - 1 - {by}; i >= 0; i--", f"j < n - {by}", f"+ {by}"))
        )  # fmt: skip
        moves = self.random.choice((f"list[j] = list[j {step}];",) * 3 + ("sum += j;",))
        sketch.body = [
            f"global {element} *list = out + x * n;",
            f"for ({outer}) {{",
            f"    {element} key = list[i];",
            "    int j = i;",
            f"    for (; {inside} && list[j {step}]{part} > key{part}; j = j {step}) {moves}",
            f"    list[j] = key + ({kind})sum;",
            "}",
        ]
        return sketch

    def quad(self) -> Sketch:
        group = self.random.choice(((64, 1), (16, 4), (6, 2), (2, 6), (5, 3), (1, 4), (256, 1)))
        wanted = 4096 if self.random.random() < 0.9 else 64
        rows = 2 * group[1]
        grid = (-(-wanted // (rows * group[0])) * group[0], rows)
        pitch, start = grid[0] + self.random.choice((0, 0, 1, 2)), self.random.choice((0, 0, 1, 4))
        count = pitch * rows + start
        sketch = Sketch(grid, group, ("uchar", "uchar", count), 64,
                        {"pitch": pitch, "start": start})  # fmt: skip
        place = "out[start + y * pitch + x]"
        store = f"{place} = sum * 3 + y;"
        test = self.random.choice(("x < pitch - 7", "(x ^ y) % 13", "x & 4", "x % 4", "sum & 1"))
        sketch.body = ["sum += in[(x + y) % 64];"] + self.random.choice(
            (
                [store],
                [f"if ({test}) {store}"],
                [f"if ({test}) {{ {store} }} else {{ sum = in[sum % 64]; {place} = sum; }}"],
                [store, f"if ({test}) {place} += in[sum % 64];"],
                [f"for (int i = 0; i < pitch; i++) if ((x ^ i) % 5 == 1) {{ {store} break; }}"],
            )
        )
        return sketch

    def program(self) -> Program:
        sketch = self.random.choice((self.stencil, self.peek, self.search, self.quad))()
        element, scalar, count = sketch.out
        settings = [
            f"in: 0 buffer {scalar}[{count}] random",
            f"out: 0 buffer {scalar}[{count}] host",
            f"in: 1 buffer int[{sketch.inputs}] random",
            *(f"in: {2 + n} int {value}" for n, value in enumerate(sketch.numbers.values())),
        ]
        launch = "dimensions: 2\nglobal_size: {} {}\nlocal_size: {} {}\n".format(
            *sketch.grid, *sketch.group
        )
        launch += "".join(f"arg_{line}\n" for line in settings)
        restrict = "restrict " * (self.random.random() < 0.25)
        arguments = [f"global {element} *{restrict}out", f"{self.space} const int *{restrict}in"]
        arguments += [f"int {name}" for name in sketch.numbers]
        body = ["int x = get_global_id(0), y = get_global_id(1);", "uint sum = x;"]
        body += [BODY_START, *sketch.body, BODY_END]
        lines = ["", f"kernel void {self.name}({', '.join(arguments)}) {{", *indented(body), "}\n"]
        return Program(self.name, launch, "\n".join(lines))
