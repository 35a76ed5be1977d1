"""Local and private memory that is only partly written, and is read only behind a guard.

The compiler may run such a read in lanes that skip it, but nothing undefined may then reach a
branch or an address. Each work-item writes the first `filled` elements of its arrays.
"""

import random

from execute.values import Type

from .expressions import Guarded

SCALARS = ("uint", "uint", "int", "int", "uchar", "short", "ulong", "float", "float")
WRITTEN_AT_MOST = 4


class Unwritten:
    def __init__(self, generator: random.Random, group_size: int, counters: list[str]) -> None:
        self.random = generator
        self.group_size = group_size
        self.counters = counters
        self.type = Type(generator.choice(SCALARS), 1)
        self.private_length = generator.choice((WRITTEN_AT_MOST, 8, 600))  # The last needs scratch.
        self.kinds = generator.sample(("holes", "holes", "spare", "gaps", "maybe"), 2)

    def prologue(self) -> list[str]:
        def value(index: str) -> str:
            return f"in[{index}] % 99 + 1" if self.type.is_float else f"in[{index}]"

        fill = "for (uint n = 0; n < filled; n++) {} = " + value("id + n + 1") + ";"
        lines = {
            "holes": f"local {self.type} holes[{self.group_size * WRITTEN_AT_MOST}]; "
            + fill.format(f"holes[lane * {WRITTEN_AT_MOST} + n]"),
            "spare": f"local {self.type} spare[2]; "
            f"if (lane < uniform % 3) spare[lane] = {value('lane')}; barrier(CLK_LOCAL_MEM_FENCE);",
            "gaps": f"{self.type} gaps[{self.private_length}]; " + fill.format("gaps[n]"),
            "maybe": f"{self.type} maybe; if (filled & 1) maybe = {value('id + 1')};",
        }
        count = f"uint filled = in[id] / 8 % {WRITTEN_AT_MOST + 1};"
        return [count, *(line for kind, line in lines.items() if kind in self.kinds)]

    def read(self) -> Guarded:
        kind = self.random.choice(self.kinds)
        if kind == "maybe":
            guard = self.random.choice(("filled & 1", "filled == 1 || filled == 3", "filled == 3"))
            return Guarded(f"({guard})", kind, self.type)
        if kind == "spare":
            slot = self.random.randrange(2)
            return Guarded(f"({slot} < uniform % 3)", f"spare[{slot}]", self.type)
        fixed = str(self.random.randrange(WRITTEN_AT_MOST))
        index = self.random.choice((fixed, f"{self.random.choice(self.counters)} % 4"))
        start = f"lane * {WRITTEN_AT_MOST} + " if kind == "holes" else ""
        return Guarded(f"({index} < filled)", f"{kind}[{start}{index}]", self.type)
