"""Writes random control flow over variables that are swapped, shared and left undefined.

usage: variables.py DIRECTORY FIRST_SEED COUNT

The files are for Select/Inputs/operations.py. Every block has a phi for every variable, so the
coalescer meets what an optimiser would mostly have removed. A variable that may be undefined has a
flag, and is read only through a select on it.
"""

import random
import sys
from pathlib import Path

TYPES = {"i32": "0", "double": "0.0", "<4 x i32>": "zeroinitializer"}
HASH, FUEL = 0, 1


class Program:
    def __init__(self, seed):
        self.rng = rng = random.Random(seed)
        self.types = ["i32", "i32"] + rng.choices(list(TYPES), [4, 3, 1], k=rng.randrange(2, 14))
        self.variables = range(2, len(self.types))
        self.flag = {v: len(self.types) + n for n, v in enumerate(self.variables)}
        self.types += ["i1"] * len(self.variables)
        self.last = rng.randrange(2, 14)
        self.incoming = {block: [] for block in range(self.last + 1)}
        self.count = 0
        self.bodies = [self.block(block) for block in self.incoming]

    def add(self, text):
        self.count += 1
        self.lines.append(f"%t{self.count} = {text}")
        return f"%t{self.count}"

    def read(self, v):
        t, flag = self.types[v], self.state[self.flag[v]]
        if flag == "true":
            return self.state[v]
        return self.add(f"select i1 {flag}, {t} {self.state[v]}, {t} {TYPES[t]}")

    def fresh(self, t):
        index = self.add(f"and i32 {self.state[HASH]}, 112")
        address = self.add(f"getelementptr i8, ptr addrspace(1) %in, i32 {index}")
        stored = "i32" if t == "double" else t
        loaded = self.add(f"load {stored}, ptr addrspace(1) {address}, align 4")
        return self.add(f"sitofp i32 {loaded} to double") if t == "double" else loaded

    def compute(self, t, others):
        a, b, c = (self.read(v) for v in others)
        if t != "double":
            return self.add(f"{self.rng.choice(['add', 'sub', 'xor'])} {t} {a}, {b}")
        if self.rng.random() < 0.5:
            return self.add(f"fsub double {a}, {b}")
        sign = self.add(f"call double @llvm.copysign(double 0.5, double {c})")
        return self.add(f"call double @llvm.fma(double {a}, double {sign}, double {b})")

    def change(self, v):
        rng, state, flag, t = self.rng, self.state, self.flag, self.types[v]
        others = rng.choices([w for w in self.variables if self.types[w] == t], k=3)
        action = rng.choice(["swap", "copy", "undefine", "constant", "load", *["compute"] * 3])
        if action in ("swap", "copy"):
            for a, b in ((v, others[0]), (flag[v], flag[others[0]])):
                state[a], state[b] = state[b], state[a if action == "swap" else b]
        elif action == "undefine":
            state[v], state[flag[v]] = "undef", "false"
        else:
            state[v] = (TYPES[t] if action == "constant"
                        else self.fresh(t) if action == "load" else self.compute(t, others))
            state[flag[v]] = "true"

    def condition(self, block, target):
        """A branch backwards needs fuel. It may test a variable that the edge overwrites."""
        integers = [v for v in self.variables if self.types[v] == "i32"]
        tested = self.read(self.rng.choice(integers)) if integers and self.rng.random() < 0.4 else 0
        holds = self.add(f"icmp slt i32 {self.state[HASH]}, {tested}")
        if target > block:
            return holds
        self.state[FUEL] = self.add(f"sub i32 {self.state[FUEL]}, 1")
        return self.add(f"and i1 {holds}, {self.add(f'icmp sgt i32 {self.state[FUEL]}, 0')}")

    def finish(self):
        for v in [HASH, *self.variables]:
            to = self.add(f"getelementptr [32 x i8], ptr addrspace(1) %out, i32 {v}")
            value = self.read(v) if v else self.state[v]
            self.lines.append(f"store {self.types[v]} {value}, ptr addrspace(1) {to}, align 4")
        self.lines.append("ret void")

    def block(self, block):
        rng = self.rng
        self.lines, self.state = [], [f"%b{block}.{v}" for v in range(len(self.types))]
        if block == 0:
            self.state = [self.add("load i32, ptr addrspace(1) %in"), "12"]
            self.state += ["undef"] * len(self.variables) + ["false"] * len(self.variables)
        product = self.add(f"mul i32 {self.state[HASH]}, 1664525")
        self.state[HASH] = self.add(f"add i32 {product}, {block * 2 + 1}")
        for v in rng.choices(self.variables, k=rng.randrange(8) if block else 20):
            self.change(v)
        if block == self.last:
            self.finish()
            return self.lines
        targets = {block + 1}
        other = rng.randint(1, self.last)
        if other == block + 1 or rng.random() < 0.15:
            self.lines.append(f"br label %b{block + 1}")
        else:
            holds = self.condition(block, other)
            self.lines.append(f"br i1 {holds}, label %b{other}, label %b{block + 1}")
            targets.add(other)
        for target in targets:
            self.incoming[target].append((block, self.state))
        return self.lines

    def text(self):
        lines = ["define void @body(ptr addrspace(1) %in, ptr addrspace(1) %out) {"]
        for block, edges in self.incoming.items():
            lines.append(f"b{block}:")
            for v, t in enumerate(self.types if block else ()):
                sources = [f"[{state[v]}, %b{origin}]" for origin, state in edges]
                self.rng.shuffle(sources)
                lines.append(f"%b{block}.{v} = phi {t} {', '.join(sources)}")
            lines += self.bodies[block]
        return "\n".join([*lines, "}"])


directory, first, count = Path(sys.argv[1]), int(sys.argv[2]), int(sys.argv[3])
directory.mkdir(parents=True, exist_ok=True)
for seed in range(first, first + count):
    (directory / f"{seed}.ll").write_text(Program(seed).text())
