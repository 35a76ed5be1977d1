"""Reads clang's opencl-c.h, preprocessed, and writes a kernel for each function that it declares.

An argument N keeps only every Nth overload of each name.
"""

import collections
import re
import sys

stride = int(sys.argv[1])
noise = re.compile(r"__attribute__\s*\(\((?:[^()]|\([^()]*\))*\)\)|^#.*", re.M)
text = noise.sub("", sys.stdin.read())
seen = collections.Counter()
for index, match in enumerate(re.finditer(r"^\s*(\w[\w ]*?)\s+(\w+)\(([^()]*)\);", text, re.M)):
    result, name, params = match.groups()
    seen[name] += 1
    if name == "printf" or (seen[name] - 1) % stride:
        continue
    formals, operands = ["global void *memory"], []
    for number, param in enumerate(p.strip() for p in params.split(",") if p.strip() != "void"):
        if image := re.match(r".*image\w+_t|sampler_t", param):
            formals.append(f"{image[0]} p{number}")
            operands.append(f"p{number}")
        elif "*" in param:
            pointer = param[: param.index("*") + 1]
            if space := re.search("global|local|constant", pointer):
                formals.append(f"{space[0]} void *p{number}")
            operands.append(f"({pointer}){f'p{number}' if space else 'scratch'}")
        elif param.startswith("event_t"):
            operands.append("0")
        elif param:
            kind = re.match(r"(unsigned )?\w+", param)[0]
            operands.append(f"((global {kind} *)memory)[{number}]")
    call = f"{name}({', '.join(operands)})"
    if result not in ("void", "event_t"):
        call = f"*(global {result} *)memory = {call}"
    print(f"kernel void {name}_{index}({', '.join(formals)}) {{ long16 scratch[1]; {call}; }}")
