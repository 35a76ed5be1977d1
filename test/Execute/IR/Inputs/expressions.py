"""Tests the combiner's rules on random expressions of single instructions.

usage: expressions.py DIRECTORY FIRST_SEED COUNT

Each seed gives two kernels with the same expressions. In one, every operand goes through an
instruction that changes nothing but that no rule sees through. Their results must be the same.
"""

import random
import re
import subprocess
import sys
from pathlib import Path

import numpy

CHIPS = ["cypress", "cayman", "cedar"]
EXPRESSIONS, ITEMS, LEAVES = 250, 128, 3
INT, BOOL, FLOAT, SMALL = "int", "bool", "float", "small"
ANY, SIGN = 2**32 - 1, 2**31
COUNTS = [0, 1, 2, 7, 8, 9, 15, 16, 17, 23, 24, 25, 30, 31, 32]
FLOATS = [0.0, 0.5, 1.0, 2.0, 3.0, 4.0, 0.75, 255.0, float("inf")]


def forms(names, *operands):
    return [(name, operands) for name in names.split()]


# Instructions by the kind of their result. SMALL is a shift count or a width.
FORMS = {
    INT: forms("add_int sub_int and_int or_int xor_int", INT, INT) * 4
    + forms("lshl_int lshr_int ashr_int", INT, SMALL) * 3
    + forms("mullo_int mullo_int mullo_uint mulhi_int mulhi_uint mul_uint24", INT, INT)
    + forms("min_int max_int min_uint max_uint addc_uint subb_uint", INT, INT)
    + forms("not_int not_int not_int bcnt_int ffbh_uint ffbl_int", INT)
    + forms("bfi_int muladd_uint24 cnde_int cndgt_int cndge_int", INT, INT, INT)
    + forms("bfe_int bfe_uint", INT, SMALL, SMALL)
    + forms("bit_align_int", INT, INT, SMALL)
    + forms("cnde_int", BOOL, INT, INT) * 4
    + forms("and_int and_int or_int", BOOL, INT),
    BOOL: forms("sete_int setne_int setgt_int setge_int setgt_uint setge_uint", INT, INT) * 2
    + forms("sete_dx10 setne_dx10 setgt_dx10 setge_dx10", FLOAT, FLOAT)
    + forms("and_int and_int or_int or_int xor_int", BOOL, BOOL)
    + forms("not_int", BOOL) * 2
    + forms("cnde_int", BOOL, BOOL, BOOL),
    FLOAT: forms("add add mul_ieee mul_ieee mul mul_ieee min_dx10 max_dx10", FLOAT, FLOAT)
    + forms("muladd_ieee cnde cndgt cndge", FLOAT, FLOAT, FLOAT)
    + forms("trunc floor rndne negate negate absolute", FLOAT)
    + forms("int_to_flt uint_to_flt", INT)
    + forms("cnde_int", BOOL, FLOAT, FLOAT) * 2,
}
SIGN_CHANGES = {"negate": ("xor_int", SIGN), "absolute": ("and_int", SIGN - 1)}


def float_bits(rng):
    return int(numpy.float32(rng.choice(FLOATS)).view("u4")) | SIGN * (rng.random() < 0.25)


def int_bits(rng):
    low, high = (1 << rng.choice(COUNTS) for _ in "lh")
    special = [0, 0, 1, 1, -1, -1, SIGN, low, low - 1, -low, high - low, high + low]
    plain = [rng.choice(COUNTS), rng.getrandbits(32) >> rng.randrange(32)]
    return rng.choice(special + plain) & ANY


class Expression:
    """A tree is a constant's bits, a leaf's name or (instruction, trees). Parts tend to recur."""

    def __init__(self, rng):
        self.rng = rng
        self.made = {INT: [], BOOL: [], FLOAT: []}
        self.kind = rng.choice([INT] * 5 + [BOOL, FLOAT, FLOAT])
        self.use = "word" if self.kind == FLOAT else rng.choice(["word"] * 3 + ["byte", "branch"])
        self.tree = self.operation(self.kind, rng.randrange(1, 5))

    def operation(self, kind, depth):
        name, operands = self.rng.choice(FORMS[kind])
        trees = tuple(self.operand(operand, depth - 1) for operand in operands)
        if name in SIGN_CHANGES:
            name, mask = SIGN_CHANGES[name]
            trees += (mask,)
        self.made[kind].append((name, trees))
        return name, trees

    def operand(self, kind, depth):
        rng, draw = self.rng, self.rng.random()
        if kind == SMALL:
            return rng.choice(COUNTS) if draw < 0.85 else self.operand(INT, depth)
        if draw < 0.25 and self.made[kind]:
            return rng.choice(self.made[kind])
        if kind == BOOL or (depth > 0 and draw < 0.7):
            return self.operation(kind, depth) if depth > -2 else rng.choice([0, ANY])
        tree = f"{kind}{rng.randrange(LEAVES)}"
        if rng.random() < (0.7 if depth > 0 else 0.4):
            tree = (float_bits if kind == FLOAT else int_bits)(rng)
        self.made[kind].append(tree)
        return tree


class Kernel:
    def __init__(self, name, expressions):
        self.name, self.lines, self.declarations = name, [], set()
        for self.index, expression in enumerate(expressions):
            self.values = {}
            self.store(expression)

    def add(self, text):
        self.lines.append(f"%v{len(self.lines)} = {text}")
        return f"%v{len(self.lines) - 1}"

    def call(self, name, *operands):
        self.declarations.add(f"declare i32 @__amdil_{name}({', '.join('i32' for _ in operands)})")
        return self.add(f"call i32 @__amdil_{name}({', '.join(f'i32 {x}' for x in operands)})")

    def compute(self, tree):
        if isinstance(tree, int):
            return tree
        if isinstance(tree, tuple):
            return self.call(tree[0], *map(self.value, tree[1]))
        offset = LEAVES * self.index + int(tree[-1])
        address = self.add(f"getelementptr i32, ptr addrspace(1) %{tree[:-1]}, i32 {offset}")
        return self.add(f"load i32, ptr addrspace(1) {address}")

    def value(self, tree):
        if tree not in self.values:
            value = self.compute(tree)
            if self.name == "opaque":
                value = self.call("byte_align_int", 0, value, "%zero")
            self.values[tree] = value
        return self.values[tree]

    def store(self, expression):
        value, n = self.value(expression.tree), self.index
        to = self.add(f"getelementptr i32, ptr addrspace(1) %out, i32 {n * ITEMS}")
        if expression.use == "branch":
            holds = self.add(f"icmp ne i32 {value}, 0")
            self.lines += [f"br i1 {holds}, label %then{n}, label %end{n}", f"then{n}:"]
            self.lines += [f"store i32 1, ptr addrspace(1) {to}", f"br label %end{n}", f"end{n}:"]
        elif expression.use == "byte":
            byte = self.add(f"trunc i32 {value} to i8")
            self.lines.append(f"store i8 {byte}, ptr addrspace(1) {to}, align 4")
        else:
            self.lines.append(f"store i32 {value}, ptr addrspace(1) {to}")

    def text(self):
        buffers = ("out", INT, FLOAT)
        arguments = ", ".join(f"ptr addrspace(1) noalias %{name}s" for name in buffers)
        return "\n".join([
            f"define amdgpu_kernel void @{self.name}({arguments}, i32 %zero) {{",
            "%id = call i32 @llvm.r600.read.tidig.x()",
            *(f"%{n} = getelementptr i32, ptr addrspace(1) %{n}s, i32 %id" for n in buffers),
            *self.lines, "ret void", "}",
        ])


def spelling(tree):
    if isinstance(tree, tuple):
        return f"{tree[0]}({', '.join(map(spelling, tree[1]))})"
    return hex(tree) if isinstance(tree, int) else tree


def differ(expression, a, b):
    """A NaN's bits are not promised, nor which zero is the lesser."""
    x, y = a.view("f4"), b.view("f4")
    if expression.kind != FLOAT:
        return a != b
    has_extreme = re.search("(min|max)_dx10", spelling(expression.tree))
    return (x != y if has_extreme else a != b) & ~(numpy.isnan(x) & numpy.isnan(y))


def failures(folder, seed):
    rng, chip = random.Random(seed), CHIPS[seed % len(CHIPS)]
    expressions = [Expression(rng) for _ in range(EXPRESSIONS)]
    kernels = [Kernel(name, expressions) for name in ("plain", "opaque")]
    source = "\n".join([*sorted(kernels[1].declarations), *(kernel.text() for kernel in kernels)])
    (folder / "k.ll").write_text(source)
    inputs = {kind: [draw(rng) for _ in range(LEAVES * EXPRESSIONS + ITEMS)]
              for kind, draw in ((INT, int_bits), (FLOAT, float_bits))}
    inputs[FLOAT][::11] = [0x7FC00000] * len(inputs[FLOAT][::11])
    inputs[INT][::5] = [rng.getrandbits(32) for _ in inputs[INT][::5]]
    for kind, words in inputs.items():
        numpy.array(words, "u4").tofile(folder / kind)

    def run(command):
        subprocess.run(command.split(), cwd=folder, check=True)

    run(f"llc -march=amdil -mcpu={chip} -filetype=obj k.ll -o k.o")
    for kernel in kernels:
        run(f"amdil-run k.o -k {kernel.name} -g {ITEMS} -l {ITEMS} -o {kernel.name} "
            f"out:uint:{EXPRESSIONS * ITEMS} in:uint:@{INT} in:uint:@{FLOAT} int:0")
    found, expected = (numpy.fromfile(folder / k.name, "u4").reshape(-1, ITEMS) for k in kernels)
    for n, expression in enumerate(expressions):
        for item in numpy.flatnonzero(differ(expression, found[n], expected[n]))[:1]:
            leaves = {kind: [hex(word) for word in words[LEAVES * n + item:][:LEAVES]]
                      for kind, words in inputs.items()}
            yield (f"seed {seed}, {chip}: {expression.use} of {spelling(expression.tree)} is "
                   f"{found[n, item]:#x}, not {expected[n, item]:#x}, for {leaves}")


directory, first, count = Path(sys.argv[1]), int(sys.argv[2]), int(sys.argv[3])
directory.mkdir(parents=True, exist_ok=True)
lines = [line for seed in range(first, first + count) for line in failures(directory, seed)]
sys.exit("\n".join(sorted(lines, key=len)) or None)
