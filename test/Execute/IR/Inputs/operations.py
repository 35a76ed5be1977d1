"""Runs every operation of an LLVM type on the simulator and on the host, and compares the bits.

usage: operations.py DIRECTORY CHIP[,CHIP...] ITEMS TYPE|FILE.ll...

Each work-item has operands %x, %y and %z of its own, which are edge values or random. The IR keeps
clear of poison, and makes NaNs and the floats that the hardware flushes alike on both sides.
A file defines @body itself, with 128 random bytes to read and 32 slots of 32 bytes to write.
"""

import ctypes
import random
import re
import subprocess
import sys
from pathlib import Path

SLOT = 32
FILE_SLOTS = 32
REALS = {"half": (16, 10), "float": (32, 23), "double": (64, 52)}
INTEGER_ORDERS = "eq ne ugt uge ult ule sgt sge slt sle".split()
REAL_ORDERS = "oeq ogt oge olt ole one ord ueq ugt uge ult ule une uno".split()
DIVISORS = [2, 3, 6, 7, 10, 14, 16, 255, 641, 1000003]
DIVISORS += [2**31 - 1, 2**31, 2**32 - 5, 10**18, 2**63 + 9]


def width(type_):
    return REALS[type_][0] if type_ in REALS else int(type_[1:])


def call(result, name, *operands):
    return f"call {result} @llvm.{name}({', '.join(operands)})"


def division_cases(t):
    """%d is not zero, and %e is not -1 either."""
    bits = width(t)
    for op in ("udiv", "urem"):
        yield t, f"{op} {t} %x, %d"
        for constant in (c for c in DIVISORS if c < 2**bits):
            yield t, f"{op} {t} %x, {constant}"
    for op in ("sdiv", "srem") if bits > 1 else ():
        yield t, f"{op} {t} %x, %e"
        for constant in (c for c in DIVISORS if c <= 2 ** (bits - 1)):
            yield t, f"{op} {t} %x, {constant}"
            yield t, f"{op} {t} %x, {-constant}"
    for known in (k for k in (8, 19, 20, 31, 32) if k < bits):
        for shift, ops in (("lshr", ("udiv", "urem", "sdiv")), ("ashr", ("sdiv", "srem", "mul"))):
            narrow = (
                f"$a = {shift} {t} %x, {bits - known}; $n = {shift} {t} %y, {bits - known};"
                f"$b = or {t} $n, 1;"
            )
            for op in ops:
                yield t, f"{narrow} {op} {t} $a, $b"
                yield t, f"{narrow} {op} {t} $a, 7"


def integer_cases(t, reals):
    bits = width(t)
    x, y, z = (f"{t} %{name}" for name in "xyz")
    for op in "add sub mul and or xor".split():
        yield t, f"{op} {t} %x, %y"
    for order in INTEGER_ORDERS:
        for other in ("%y", "0", "-1"):
            yield "i1", f"icmp {order} {t} %x, {other}"
    for amount in ["%s"] + [n for n in (1, 7, 31, 32, 33, 64, 70) if n < bits]:
        for op in ("shl", "lshr", "ashr"):
            yield t, f"{op} {t} %x, {amount}"
        for name in ("sshl.sat", "ushl.sat"):
            yield t, call(t, name, x, f"{t} {amount}")
    for name in ("fshl", "fshr"):
        yield t, call(t, name, x, y, z)
        yield t, call(t, name, x, x, z)
        yield t, call(t, name, x, y, f"{t} 1")
    for name in "smin smax umin umax sadd.sat uadd.sat ssub.sat usub.sat".split():
        yield t, call(t, name, x, y)
    for name in "sadd uadd ssub usub smul umul".split():
        pair = f"{{{t}, i1}}"
        for index, member in enumerate((t, "i1")):
            both = call(pair, f"{name}.with.overflow", x, y)
            yield member, f"$p = {both}; extractvalue {pair} $p, {index}"
    for name in ("abs", "ctlz", "cttz"):
        yield t, call(t, name, x, "i1 false")
    for name in ["ctpop", "bitreverse"] + ["bswap"] * (bits % 16 == 0):
        yield t, call(t, name, x)
    for name in ("scmp", "ucmp"):
        yield "i64", call("i64", name, x, y)
    for other in ("i1", "i8", "i32", "i47", "i128"):
        for op in ("trunc",) if width(other) < bits else ("zext", "sext") * (width(other) > bits):
            yield other, f"{op} {x} to {other}"
    for real in reals:
        for op in ("sitofp", "uitofp"):
            yield real, f"{op} {x} to {real}"
    yield from division_cases(t)


def to_integer_cases(t):
    for name in ("llrint", "llround") if t != "half" else ():
        size, rounded = call(t, "fabs", f"{t} %x"), call("i64", name, f"{t} %x")
        fits = f"$s = {size}; $fits = fcmp olt {t} $s, 0x43D0000000000000"
        yield "i64", f"{fits}; $v = {rounded}; select i1 $fits, i64 $v, i64 0"
    for other in ("i1", "i8", "i32", "i33", "i64", "i128"):
        for op in ("fptosi", "fptoui"):
            saturated = call(other, f"{op}.sat", f"{t} %x")
            yield other, saturated
            back = f"{'sitofp' if op == 'fptosi' else 'uitofp'} {other} $i to {t}"
            whole = call(t, "trunc", f"{t} %x")
            half = f"$h = fmul {t} $t, 2.0; $i = {call(other, f'{op}.sat', f'{t} $h')}"
            yield other, (
                f"$t = {whole}; {half}; $b = {back}; $d = fsub {t} $b, $h;"
                f"$fits = fcmp oeq {t} $d, 0.0; $v = {op} {t} %x to {other};"
                f"select i1 $fits, {other} $v, {other} 0"
            )


def real_cases(t, reals):
    x, y, z = (f"{t} %{name}" for name in "xyz")
    for op in "fadd fsub fmul fdiv frem".split():
        yield t, f"{op} {t} %x, %y"
    yield t, f"fneg {x}"
    for order in REAL_ORDERS:
        for other in ("%y", "0.0"):
            yield "i1", f"fcmp {order} {t} %x, {other}"
    for name in "fabs sqrt rint round trunc floor ceil".split():
        yield t, call(t, name, x)
    for name in "copysign minimum maximum minimumnum maximumnum".split():
        yield t, call(t, name, x, y)
        yield t, call(t, name, x, f"{t} 0.0")
    if t != "half":
        yield t, call(t, "fma", x, y, z)
        cancelling = f"$p = fmul {t} %x, %y; $n = fneg {t} $p; $z = {flushed(t, '$n')};"
        fused = call(t, "fma", x, y, f"{t} $z")
        yield t, f"{cancelling} $f = {fused}; " + call(t, "fabs", f"{t} $f")
    for shift in (20, 23, 27):
        yield t, f"$n = ashr i32 %n, {shift}; " + call(t, "ldexp", x, "i32 $n")
    split = f"$p = {call(f'{{{t}, i32}}', 'frexp', x)};"
    yield t, f"{split} extractvalue {{{t}, i32}} $p, 0"
    yield "i32", (
        f"{split} $e = extractvalue {{{t}, i32}} $p, 1;"
        f"$c = {call('i1', 'is.fpclass', x, 'i32 504')}; select i1 $c, i32 $e, i32 0"
    )
    for member in (0, 1) if t != "half" else ():
        yield t, f"$p = {call(f'{{{t}, {t}}}', 'modf', x)}; extractvalue {{{t}, {t}}} $p, {member}"
    for mask in [1 << bit for bit in range(2, 10)] + [3, 504, 516, 264, 96, 60, 963, 683]:
        yield "i1", call("i1", "is.fpclass", x, f"i32 {mask}")
    for other in (real for real in reals if real != t):
        yield other, f"{'fpext' if width(other) > width(t) else 'fptrunc'} {x} to {other}"
    yield from to_integer_cases(t)


def flushed(t, value):
    return f"call {t} @flush.{t}({t} {value})"


def helpers():
    """The least normal float is flushed too, as rounding up to it depends on denormals."""
    text = ""
    for t, (bits, _) in REALS.items():
        limit = "0x3810000000000000" if t == "float" else "0.0"
        text += f"""
define internal {t} @flush.{t}({t} %v) alwaysinline {{
  %size = call {t} @llvm.fabs({t} %v)
  %tiny = fcmp ole {t} %size, {limit}
  %zero = call {t} @llvm.copysign({t} 0.0, {t} %v)
  %result = select i1 %tiny, {t} %zero, {t} %v
  ret {t} %result
}}
define internal i{bits} @bits.{t}({t} %v) alwaysinline {{
  %flushed = {flushed(t, "%v")}
  %bits = bitcast {t} %flushed to i{bits}
  %nan = fcmp uno {t} %v, 0.0
  %result = select i1 %nan, i{bits} -1, i{bits} %bits
  ret i{bits} %result
}}"""
    return text


def module(t, cases):
    lines = ["define void @body(ptr addrspace(1) %in, ptr addrspace(1) %out) {"]
    for index, name in enumerate("xyz"):
        lines += [
            f"%{name}.at = getelementptr i8, ptr addrspace(1) %in, i32 {SLOT * index}",
            f"%{name} = load {t}, ptr addrspace(1) %{name}.at, align 16",
        ]
    if t in REALS:
        lines += [
            f"%n.at = getelementptr i8, ptr addrspace(1) %in, i32 {SLOT * 3}",
            "%n = load i32, ptr addrspace(1) %n.at",
        ]
    else:
        lines += [
            f"%s = urem {t} %y, {width(t)}",
            f"%d = {call(t, 'umax', f'{t} %y', f'{t} 1')}",
            f"%is_minus_one = icmp eq {t} %d, -1",
            f"%e = select i1 %is_minus_one, {t} 1, {t} %d",
        ]
    for index, (result, text) in enumerate(cases):
        *steps, last = text.replace("$", f"%c{index}.").split(";")
        lines += [*steps, f"%r{index} = {last}"]
        if result in REALS:
            lines.append(f"%w{index} = call i{width(result)} @bits.{result}({result} %r{index})")
        else:
            lines.append(f"%w{index} = freeze {result} %r{index}")
        stored = f"i{width(result) // 32 * 32 + 32}"
        lines += [
            f"%v{index} = zext i{width(result)} %w{index} to {stored}",
            f"%p{index} = getelementptr i8, ptr addrspace(1) %out, i32 {SLOT * index}",
            f"store {stored} %v{index}, ptr addrspace(1) %p{index}, align 16",
        ]
    return "\n".join(lines) + "\nret void\n}" + helpers()


def kernel(case_count):
    return f"""
declare i32 @_Z13get_global_idj(i32)
define amdgpu_kernel void @run(ptr addrspace(1) noalias %in, ptr addrspace(1) noalias %out) {{
  %id = call i32 @_Z13get_global_idj(i32 0)
  %from = getelementptr [{4 * SLOT} x i8], ptr addrspace(1) %in, i32 %id
  %to = getelementptr [{case_count * SLOT} x i8], ptr addrspace(1) %out, i32 %id
  call void @body(ptr addrspace(1) %from, ptr addrspace(1) %to)
  ret void
}}"""


def integer_operand(rng, bits):
    power = 1 << rng.randrange(bits + 1)
    value = rng.choice(
        [
            rng.getrandbits(bits),
            rng.getrandbits(bits) >> rng.randrange(bits),
            power + rng.randrange(-2, 3),
            power + (power >> rng.choice([24, 53])) + rng.randrange(2),
            rng.choice([0, 1, 1 << bits - 1]) - rng.randrange(2),
            rng.choice(DIVISORS) * rng.getrandbits(max(1, bits - 4)) - rng.randrange(2),
        ]
    )
    return (-value if rng.random() < 0.3 else value) % (1 << bits)


def real_operand(rng, t):
    bits, fraction_bits = REALS[t]
    top = (1 << bits - 1 - fraction_bits) - 1
    near_one = top // 2 + rng.randrange(-3, rng.choice([4, min(top // 2, 130)]))
    exponent = rng.choice([near_one] * 4 + [rng.randrange(top), rng.choice([0, 1, top - 1, top])])
    fraction = integer_operand(rng, fraction_bits)
    if t == "float" and (exponent == 0 or (exponent == 1 and not fraction)):
        exponent = fraction = 0
    if exponent == top and fraction:
        fraction |= 1 << fraction_bits - 1
    return rng.getrandbits(1) << bits - 1 | exponent << fraction_bits | fraction


def operands(t, items):
    rng = random.Random(t)
    for _ in range(items):
        row = [
            real_operand(rng, t) if t in REALS else integer_operand(rng, width(t)) for _ in "xyz"
        ]
        if rng.random() < 0.05:
            row[1] = row[0]
        yield row + [rng.getrandbits(32)]


def run_on_host(path, text, data, items, case_count):
    path.with_suffix(".host.ll").write_text(text)
    library = path.with_suffix(".so")
    flags = ["-shared", "-fPIC", "-w", "-lm", "-o", library]
    subprocess.run(["clang", path.with_suffix(".host.ll"), *flags], check=True)
    body = ctypes.CDLL(str(library.resolve())).body
    source = ctypes.create_string_buffer(data)
    results = ctypes.create_string_buffer(items * case_count * SLOT)
    for item in range(items):
        body(ctypes.byref(source, item * 4 * SLOT), ctypes.byref(results, item * case_count * SLOT))
    return results.raw


def run_on_simulator(path, chip, text, data, items, case_count):
    source, program, inputs, outputs = (path.with_suffix(s) for s in (".ll", ".o", ".in", ".out"))
    source.write_text(text + kernel(case_count))
    inputs.write_bytes(data)
    target = ["-march=amdil", f"-mcpu={chip}", "-verify-machineinstrs", "-filetype=obj"]
    subprocess.run(["llc", *target, source, "-o", program], check=True)
    buffers = [f"in:uint:@{inputs}", f"out:uint:{items * case_count * SLOT // 4}"]
    launch = ["--rough", "-g", str(items), "-l", "64", "-o", outputs]
    subprocess.run(["amdil-run", program, *launch, *buffers], check=True)
    return outputs.read_bytes()


def differences(cases, rows, expected, actual):
    """The first wrong result of each case."""
    for index, (_, text) in enumerate(cases if expected != actual else ()):
        for item, row in enumerate(rows):
            start = (item * len(cases) + index) * SLOT
            slot = slice(start, start + SLOT)
            want, got = (int.from_bytes(side[slot], "little") for side in (expected, actual))
            if want != got:
                yield f"{text} on {[hex(v) for v in row]} gives {got:#x}, not {want:#x}"
                break


def main():
    directory, chips, items, *types = sys.argv[1:]
    Path(directory).mkdir(parents=True, exist_ok=True)
    reals = [t for t in REALS if t != "double" or re.fullmatch("(cypress|cayman|,)*", chips)]
    failures = []
    for t in types:
        if t.endswith(".ll"):
            text, t, rng = Path(t).read_text(), Path(t).stem, random.Random(0)
            cases = [(None, f"slot {slot}") for slot in range(FILE_SLOTS)]
            rows = [[rng.getrandbits(8 * SLOT) for _ in range(4)] for _ in range(int(items))]
        else:
            cases = list((real_cases if t in REALS else integer_cases)(t, reals))
            text, rows = module(t, cases), list(operands(t, int(items)))
        data = b"".join(value.to_bytes(SLOT, "little") for row in rows for value in row)
        job = (text, data, len(rows), len(cases))
        expected = run_on_host(Path(directory, t), *job)
        for chip in chips.split(","):
            actual = run_on_simulator(Path(directory, f"{t}-{chip}"), chip, *job)
            failures += [f"{chip}: {line}" for line in differences(cases, rows, expected, actual)]
    sys.exit("\n".join(failures) or None)


main()
