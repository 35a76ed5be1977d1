"""Random loops over buffers that are distinct, the same, or partly the same.

Each work-item owns a row or a column of every buffer, and overlaps are by whole elements of these,
so there is no race. Strides that come as arguments may be zero or negative.
"""

import random

from .kernel import BODY_END, BODY_START, Program
from .statements import indented

ITEMS, GROUP_SIZE = 32, 16
MIDDLE, LENGTH = 64, 136  # No index strays further than MIDDLE from it, nor an overlap than 8.
TYPES = (("uint", "uint", 1, 4),) * 4 + (
    ("uchar", "uchar", 1, 1),
    ("ushort", "ushort", 1, 2),
    ("uint2", "uint", 2, 4),
    ("uint4", "uint", 4, 4),
)


class WalkWriter:
    def __init__(self, seed: int) -> None:
        self.name = f"kernel{seed}"
        self.random = random.Random(seed)
        self.element, self.scalar, self.width, self.scalar_bytes = self.random.choice(TYPES)
        self.buffers = "abc"[: self.random.randint(1, 3)]
        self.written = self.random.sample(self.buffers, self.random.randint(1, len(self.buffers)))
        # How far apart a work-item's elements are.
        self.pitch = self.random.choice(("1", "1", "(int)get_global_size(0)", "width", str(ITEMS)))
        self.has_barrier = self.random.random() < 0.1

    def place(self, buffers: str | list[str], indices: list[str]) -> str:
        index = self.random.choice(indices)
        near = self.random.choice((0, 0, 0, 0, 1, -1, 2, -3))
        return f"{self.random.choice(buffers)}[({index} + {near}) * {self.pitch}]"

    def statement(self, indices: list[str]) -> str:
        target, source = self.place(self.written, indices), self.place(self.buffers, indices)
        first = ".x" if self.width > 1 else ""
        plain = self.random.choice(
            (
                f"{target} = {source} + sum;",
                f"{target} += {source};",
                f"{target} = {target} * ({self.element})3 + ({self.element})1;",
                f"{target} ^= {source} - {self.place(self.buffers, indices)};",
                f"{target} = sum;",
                f"sum = sum * ({self.element})5 + {source};",
            )
        )
        guard = f"if ({self.place(self.buffers, indices)}{first} & 1) "
        return guard * (self.random.random() < 0.12) + plain

    def loop(self, depth: int, outer: list[str]) -> list[str]:
        i = "ij"[depth]
        trips = "count" if not depth else "few"
        head, index = self.random.choice(
            (
                (f"int {i} = 0; {i} < {trips}; {i}++", i),
                (f"int {i} = 0; {i} < {trips}; {i}++", i),
                (f"int {i} = 0; {i} < {trips}; {i}++", f"{i} * step"),
                (f"int {i} = {trips}; {i} > 0; {i}--", i),
                (f"uint {i} = 0; {i} < {trips}; {i} += 2", f"(int){i}"),
                (f"int {i} = 0; {i} < {trips}; {i} += few + 1", i),
                (f"int {i} = id % 3; {i} < 5; {i}++", f"-{i}"),
            )
        )
        moved = [f"{base} + {index}" for base in outer]
        # At a distance that only the launch knows.
        far = [f"{index} - count - step"] * (not depth and self.random.random() < 0.3)
        indices = [*moved * 4, *[index] * 2, *outer, *far * 3]
        lines = [self.statement(indices) for _ in range(self.random.choice((1, 1, 2, 3)))]
        if not depth and self.random.random() < 0.25:
            at = self.random.randint(0, len(lines))
            lines[at:at] = self.loop(1, [index, "0"])
        if self.random.random() < 0.1:
            lines.append(f"if ((sum{'.x' * (self.width > 1)} & 7) == 3) break;")
        return [f"for ({head}) {{", *indented(lines), "}"]

    def body(self) -> list[str]:
        lines = []
        for _ in range(self.random.choice((1, 1, 2, 3))):
            if self.random.random() < 0.3:
                lines.append(self.statement(["0", "count", "step"]))
            lines += self.loop(0, ["0"])
            lines += ["barrier(CLK_LOCAL_MEM_FENCE);"] * self.has_barrier
        return lines

    def buffer_settings(self, index: int, real: list[int]) -> list[str]:
        if real and self.random.random() < 0.3:
            element_bytes = self.width * self.scalar_bytes * (1 if self.pitch == "1" else ITEMS)
            shift = self.random.choice((0, 0, 1, 2, 3, 8)) * element_bytes
            # A pointer argument is a multiple of 4.
            return [f"in: {index} alias {self.random.choice(real)} {shift - shift % 4}"]
        real.append(index)
        contents = f"{index} buffer {self.scalar}[{ITEMS * LENGTH * self.width}]"
        return [f"in: {contents} random", f"out: {contents} host"]

    def program(self) -> Program:
        count = len(self.buffers)
        real: list[int] = []
        settings = [line for index in range(count) for line in self.buffer_settings(index, real)]
        numbers = (self.random.randint(0, 19), self.random.randint(0, 4), ITEMS)
        step = self.random.choice((1, 1, 1, 2, 2, 0, -1))
        settings += [f"in: {count + n} int {value}" for n, value in enumerate((*numbers, step))]
        launch = f"global_size: {ITEMS}\nlocal_size: {GROUP_SIZE}\n"
        launch += "".join(f"arg_{line}\n" for line in settings)

        may_restrict = len(real) == count and self.random.random() < 0.25
        pointers = (f"global {self.element} *{'restrict ' * may_restrict}{n}" for n in self.buffers)
        start = f"id * {LENGTH} + {MIDDLE}" if self.pitch == "1" else f"id + {MIDDLE * ITEMS}"
        body = ["int id = get_global_id(0);", f"{self.element} sum = id;"]
        body += [f"{name} += {start};" for name in self.buffers]
        body += [BODY_START, *self.body(), BODY_END]
        body.append(f"{self.written[0]}[-{MIDDLE} * {self.pitch}] = sum;")
        head = f"kernel void {self.name}({', '.join(pointers)}, int count, int few, int width, "
        lines = ["", head + "int step) {", *indented(body), "}\n"]
        return Program(self.name, launch, "\n".join(lines))
