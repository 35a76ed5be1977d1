"""Wraps Csmith's C programs as kernels.

OpenCL has no writable globals, so they become a private struct that every function is passed. Its
integers start differently in each lane: Csmith's programs are defined whatever those hold.
"""

import os
import re
import signal
import subprocess
from pathlib import Path

from execute.case import read_case
from execute.host import Host

from .kernel import Program

# No packed structs: Csmith reads their members through misaligned pointers, which is undefined.
OPTIONS = ("--concise --no-argc --no-bitfields --no-unions --no-consts --no-hash-value-printf "
           "--max-funcs 3 --max-block-depth 3 --max-array-dim 2 --max-array-len-per-dim 4 "
           "--max-expr-complexity 5 --no-packed-struct").split()  # fmt: skip
SAFE_MATH = Path("/usr/include/csmith/safe_math.h")
HOST_SECONDS = 0.05
LAUNCH = "global_size: 24\narg_out: 0 buffer ulong[24] host\narg_in: 1 buffer ulong[64] random\n"

PRELUDE = """
#define FUNC_NAME(name) safe_##name
#define STATIC static
#define LOG_INDEX
#define LOG_EXEC
#define UNDEFINED(value) (value)
#define transparent_crc(value, name, print) (sum = sum * 31 + (value))
#define platform_main_begin()
#define crc32_gentab()
#define platform_main_end(...) out[id] = sum
""" + "".join(
    f"typedef {name} int{bits}_t;\ntypedef u{name} uint{bits}_t;\n"
    f"#define INT{bits}_MIN {limit}_MIN\n#define INT{bits}_MAX {limit}_MAX\n"
    f"#define UINT{bits}_MAX U{limit}_MAX\n"
    for name, limit, bits in
    (("char", "CHAR", 8), ("short", "SHRT", 16), ("int", "INT", 32), ("long", "LONG", 64))
)  # fmt: skip


def safe_math_for(source: str) -> str:
    """Only the functions that are called: others use doubles, which most chips lack."""
    functions = re.findall(r"^(STATIC \w+\nFUNC_NAME\((\w+)\).*?^}\n)", SAFE_MATH.read_text(),
                           re.S | re.M)  # fmt: skip
    return "".join(text for text, name in functions if f"safe_{name}(" in source)


def wrap(source: str, kernel: str) -> str:
    definition = re.compile(r"^static ([^=(\n]*?\b(g_\d+)[][\d]*) = (.*);$", re.M)
    variables = definition.findall(source)
    source = definition.sub("", source).replace('#include "csmith.h"', "")
    source = source.replace("static long __undefined;", "")
    source = re.sub(r"^(static .*func_\d+\()(void)?", r"\1struct Globals *state, ", source, 0, re.M)
    source = re.sub(r"(func_\d+\()(?!struct Globals)", r"\1state, ", source).replace(", )", ")")

    start = [f"struct Globals globals = {{0, {', '.join(value for *_, value in variables)}}};"]
    start[0] = re.sub(r"\bg_\d+", r"globals.\g<0>_", start[0])
    start += ["struct Globals *state = &globals;", "ulong id = get_global_id(0), sum = 0;"]
    integers = [name for text, name, _ in variables if re.fullmatch(r"u?int\d+_t g_\d+", text)]
    start += [f"{name} ^= id & 1 ? in[id + {n % 40}] : id / 2;" for n, name in enumerate(integers)]
    head = f"kernel void {kernel}(global ulong *out, global const ulong *in) {{\n    "
    source = source.replace("int main (void)\n{", head + "\n    ".join(start))

    fields = "".join(f"    {text.replace(name, name + '_')};\n" for text, name, _ in variables)
    names = "".join(f"#define {name} (state->{name}_)\n" for _, name, _ in variables)
    struct = f"struct Globals {{\n    int first;\n{fields}}};\n{names}"
    source = re.sub(r"^(?=static .*func_\d+\()", struct, source, 1, re.M)
    # OpenCL's long long has 128 bits, and a kernel returns nothing.
    source = re.sub(r"(?<=[\dA-FU])LL\b", "L", source).replace("    return 0;\n}", "}")
    return PRELUDE + safe_math_for(source) + source


def program(seed: int, folder: Path) -> Program:
    command = ["csmith", "--seed", str(seed), *OPTIONS]
    source = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=True).stdout
    return Program(f"kernel{seed}", LAUNCH, wrap(source, f"kernel{seed}"))


def ends_soon(path: Path) -> bool:
    """Csmith does not promise that a program ends, so a child process tries it against a timer."""
    case = read_case(path)
    host = Host(case, path.parent)
    child = os.fork()
    if child == 0:
        signal.setitimer(signal.ITIMER_VIRTUAL, HOST_SECONDS)
        host.run(case.launches[0])
        os._exit(0)
    return os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]) != -signal.SIGVTALRM
