"""Runs built-ins on edge values, in each type and width, and compares them with models.

    edges.py DIRECTORY SUBJECT CHIP...

SUBJECT is one of models.SUBJECTS. Each kernel runs with and without --rough.
"""

import itertools
import math
import struct
import subprocess
import sys
from pathlib import Path

from models import FORMATS, SUBJECTS, Near

ITEMS_MULTIPLE = 48  # Of every width.
WITHOUT_DOUBLES = {"cedar"}


def suffix(width):
    return str(width) if width > 1 else ""


def kernel_source(family, checks, width, count):
    """An expression sees the operands as a, b and c, their first elements as a0, b0 and c0."""
    n = suffix(width)
    operands = list(zip("abc", family.types))
    parameters = "".join(f"global const {type} *{name}s, " for name, type in operands)
    lines = [f"kernel void width{width}({parameters}global long *out) {{",
             "size_t i = get_global_id(0);", f"ushort{n} h;"]
    for name, type in operands:
        load = f"vload{n}(i, {name}s)" if n else f"{name}s[i]"
        lines.append(f"{type}{n} {name} = {load}; {type} {name}0 = {name}s[i * {width}];")
    for index, check in enumerate(checks):
        value = check.expression.format(n=n)
        to = f"(global {check.result} *)(out + {index * count})"
        is_vector = n and not check.gives_scalar
        lines.append(f"vstore{n}({value}, i, {to});" if is_vector else f"({to})[i] = {value};")
    return "\n".join(lines + ["}\n"])


def matches(actual, expected):
    if expected is None:
        return True
    if isinstance(expected, Near):
        return expected.allows(actual)
    if isinstance(actual, int):
        return actual == expected
    if math.isnan(expected):
        return math.isnan(actual)
    return actual == expected and math.copysign(1, actual) == math.copysign(1, expected)


class Runner:
    def __init__(self, directory, family):
        self.directory, self.family = directory, family
        self.count = len(family.rows) + -len(family.rows) % ITEMS_MULTIPLE
        self.rows = list(itertools.islice(itertools.cycle(family.rows), self.count))
        self.columns = list(zip(*self.rows))
        self.judged = set()
        self.results = self.failures = 0
        self.inputs = []
        for name, type, column in zip("abc", family.types, self.columns):
            (directory / name).write_bytes(struct.pack(f"{self.count}{FORMATS[type]}", *column))
            self.inputs.append(f"in:{type}:@{directory / name}")

    def expected(self, check, width):
        if check.is_elementwise:
            return [check.model(*row) for row in self.rows]
        vectors = (zip(*[iter(column)] * width) for column in self.columns)
        results = [check.model(*operands) for operands in zip(*vectors)]
        return results if check.gives_scalar else list(itertools.chain.from_iterable(results))

    def judge(self, check, width, data, where):
        per_result = width if check.gives_scalar else 1
        actual = struct.unpack_from(f"{self.count // per_result}{FORMATS[check.result]}", data)
        self.results += len(actual)
        key = check, check.is_elementwise or width, data
        if key in self.judged:
            return
        self.judged.add(key)
        expected = self.expected(check, width)
        wrong = [i for i, pair in enumerate(zip(actual, expected, strict=True))
                 if not matches(*pair)]
        if wrong:
            self.failures += 1
            first = wrong[0] * per_result // width * width
            print(f"{where}: {check.expression.format(n=suffix(width))} of "
                  f"{self.family.types[0]}{suffix(width)} is wrong {len(wrong)} times: "
                  f"{self.rows[first:first + width]} gives {actual[wrong[0]]}, "
                  f"not {expected[wrong[0]]}")

    def run(self, chip):
        checks = [check for check in self.family.checks if chip not in WITHOUT_DOUBLES
                  or "double" not in " ".join([check.expression, *self.family.types])]
        by_width = {width: [check for check in checks if width in check.widths]
                    for width in sorted({width for check in checks for width in check.widths})}
        if not by_width:
            return
        source, code, out = (self.directory / name for name in ("edges.cl", "edges.o", "out"))
        source.write_text("".join(kernel_source(self.family, chosen, width, self.count)
                                  for width, chosen in by_width.items()))
        subprocess.run(["amdil-cc", f"-mcpu={chip}", source, "-o", code], check=True)
        for (width, chosen), mode in itertools.product(by_width.items(), ([], ["--rough"])):
            subprocess.run(["amdil-run", code, "-j1", "-k", f"width{width}", *mode, "-o", out,
                            "-g", str(self.count // width), *self.inputs,
                            f"out:long:{len(chosen) * self.count}"], check=True)
            data, size = out.read_bytes(), 8 * self.count
            for index, check in enumerate(chosen):
                self.judge(check, width, data[index * size:(index + 1) * size],
                           " ".join([chip, *mode]))


def main():
    directory, subject, *chips = sys.argv[1:]
    Path(directory).mkdir(parents=True, exist_ok=True)
    results = failures = 0
    for family in SUBJECTS[subject]():
        runner = Runner(Path(directory), family)
        for chip in chips:
            runner.run(chip)
        results += runner.results
        failures += runner.failures
    print(f"{subject}: {results} results, {failures} checks failed")
    return failures > 0 or results == 0


sys.exit(main())
