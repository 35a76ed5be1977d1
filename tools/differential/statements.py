"""Random statements and control flow that always end.

A simple statement is one line, and a block opens and closes on lines of its own, so that the
reducer can delete either and keep a defined program. Every variable is declared at the top of its
function, so a goto may go anywhere in its region; each one taken burns `fuel`.
"""

from collections.abc import Callable

from execute.values import Type

from .expressions import UINT, Expressions, element, tamed

MAX_NESTING = 4
LOOP_COUNTERS = [f"i{level}" for level in range(MAX_NESTING)]
CONTROL_DECLARATIONS = f"uint fuel = 5, {', '.join(f'{name} = 0' for name in LOOP_COUNTERS)};"


def indented(lines: list[str]) -> list[str]:
    return ["    " + line for line in lines]


class Statements:
    def __init__(self, values: Expressions, use_gotos: bool) -> None:
        self.values = values
        self.random = values.random
        self.use_gotos = use_gotos
        self.depth = self.random.choice((1, 2, 2, 3))
        self.effects: list[Callable[[], str]] = []  # Other one-line statements.
        self.early_exit: Callable[[], str] | None = None
        self.label_count = 0
        self.labels: list[str] = []

    def set(self, name: str, of: Type, value: str, lane: str = "") -> str:
        return f"{name}{lane} = {value};" + (f" {tamed(name, of)}" if of.is_float else "")

    def assignment(self) -> str:
        name, of = self.random.choice(self.values.variables)
        if of.width > 1 and self.values.chance(0.25):
            dynamic = f"[{self.values.of(UINT, 0)} % {of.width}]"
            lane = self.random.choice((dynamic, f".s{self.random.randrange(of.width):x}"))
            return self.set(name, of, self.values.of(element(of), self.depth), lane)
        value = self.values.of(of, self.depth)
        if self.values.chance(0.5):  # Keeps earlier assignments visible in the result.
            value = f"{name} {'+' if of.is_float else '^'} {value}"
        return self.set(name, of, value)

    def region(self, size: int) -> list[str]:
        """Statements that no jump leaves or enters, but for an early exit."""
        self.labels = []
        lines = self.block(size, 0, [])
        labels = self.labels or [self.new_label()]
        if labels is not self.labels and any("@" in line for line in lines):
            lines.append(f"{labels[0]}:;")
        return [line.replace("@", self.random.choice(labels)) for line in lines]

    def new_label(self) -> str:
        self.label_count += 1
        return f"label{self.label_count}"

    def block(self, size: int, nesting: int, jumps: list[str]) -> list[str]:
        lines = []
        while size > 0:
            if self.use_gotos and self.values.chance(0.1):
                self.labels.append(self.new_label())
                lines.append(f"{self.labels[-1]}:;")
            if size > 1 and nesting < MAX_NESTING and self.values.chance(0.3):
                inner = self.random.randint(1, size - 1)
                compound = self.random.choice((self.branch, self.branch, self.loop, self.switch))
                lines += compound(inner, nesting, jumps)
                size -= inner
            else:
                lines.append(self.simple(jumps if nesting else []))
            size -= 1
        return lines

    def simple(self, jumps: list[str]) -> str:
        kind = self.random.random()
        if kind < 0.15 and jumps:
            work = self.assignment() + " " if self.values.chance(0.4) else ""
            return f"if {self.values.condition(1)} {{ {work}{self.random.choice(jumps)}; }}"
        if 0.15 < kind < 0.27 and self.use_gotos:
            return f"if (fuel > 0 && {self.values.condition(1)}) {{ fuel--; goto @; }}"
        if 0.27 < kind < 0.3 and self.early_exit:
            return f"if ({self.values.of(UINT, 1)} % 8 == 3) {{ {self.early_exit()} }}"
        if kind > 0.62 and self.effects:
            return self.random.choice(self.effects)()
        return self.assignment()

    def branch(self, size: int, nesting: int, jumps: list[str]) -> list[str]:
        first = self.random.choice((size, self.random.randint(1, size)))
        lines = [f"if {self.values.condition(1)} {{"]
        lines += indented(self.block(first, nesting + 1, jumps))
        if first < size:
            lines += ["} else {", *indented(self.block(size - first, nesting + 1, jumps))]
        return [*lines, "}"]

    def loop(self, size: int, nesting: int, jumps: list[str]) -> list[str]:
        counter = LOOP_COUNTERS[nesting]
        limit = self.random.choice((self.random.randint(1, 5), f"{self.values.of(UINT, 0)} % 6"))
        self.values.counters.append(counter)
        body = indented(self.block(size, nesting + 1, ["break", "continue"]))
        self.values.counters.pop()
        if self.values.chance(0.7):
            return [f"for ({counter} = 0; {counter} < {limit}; {counter}++) {{", *body, "}"]
        return [f"{counter} = 0; do {{", *body, f"}} while (++{counter} < {limit});"]

    def switch(self, size: int, nesting: int, jumps: list[str]) -> list[str]:
        cases = [f"case {value}" for value in self.random.sample(range(8), 5)] + ["default"]
        self.random.shuffle(cases)
        lines = [f"switch ({self.values.of(UINT, 1)} % 8) {{"]
        while size > 0 and cases:
            inner = self.random.randint(1, (size + 1) // 2)
            body = self.block(inner, nesting + 1, ["break", *jumps])
            lines += indented([f"{cases.pop()}:;", *body, *["break;"] * self.values.chance(0.7)])
            size -= inner
        return [*lines, "}"]
