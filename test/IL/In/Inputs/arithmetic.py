"""Runs every arithmetic instruction, and compares it with the reference guide's definition.

usage: arithmetic.py CPU TABLE DIRECTORY. TABLE is the generated opcodes.c, which must hold no
arithmetic instruction that is missing here.
"""

import math
import random
import re
import struct
import subprocess
import sys
from fractions import Fraction
from pathlib import Path

ITEMS = 16
ONES = 0xFFFFFFFF
KEPT = 7.0  # What the destination holds beforehand.
FLOAT_MAX = 3.4028234663852886e38


def single(x):
    return struct.unpack("f", struct.pack("f", x))[0]


def signed(x, bits=32):
    return (x & (1 << bits) - 1 ^ 1 << bits - 1) - (1 << bits - 1)


def mask(holds):
    return ONES if holds else 0


def extract(width, offset, value):
    width, offset = width & 31, offset & 31
    return value >> offset & (1 << width) - 1, min(width, 32 - offset)


def signed_extract(width, offset, value):
    field, bits = extract(width, offset, value)
    return signed(field, bits) if bits else 0


def insert(width, offset, value, base):
    field = (1 << (width & 31)) - 1 << (offset & 31)
    return value << (offset & 31) & field | base & ~field


def from_top(x):
    return 32 - x.bit_length() if x else -1


def octets(x):
    return (x & ONES).to_bytes(4, "little")


def sad(a, b):
    return sum(abs(x - y) for x, y in zip(octets(a), octets(b)))


def dot(a, b, count=4):
    return sum(x * y for x, y in zip(a[:count], b))


def sign(x):
    return float((x > 0) - (x < 0))


def fused(a, b, c):
    return float(Fraction(a) * Fraction(b) + Fraction(c))


def half_bits(x):
    return struct.unpack("H", struct.pack("e", x))[0]


def double_words(x):
    return list(struct.unpack("II", struct.pack("d", x)))


def each(function):
    return lambda *sources: [function(*lanes) for lanes in zip(*sources)]


def whole(function):
    return lambda *sources: [function(*sources)] * 4


def of_w(function):
    return whole(lambda *sources: function(*(source[3] for source in sources)))


def wide(function):
    """Of the 64-bit values in lanes xy; the result goes to xy and to zw."""
    def run(*sources):
        result = function(*(source[0] | source[1] << 32 for source in sources))
        return [result, result >> 32] * 2
    return run


def wide_test(function):
    return whole(lambda a, b: mask(function(a[0] | a[1] << 32, b[0] | b[1] << 32)))


def real(function):
    return lambda *sources: [function(*(source[0] for source in sources))] * 2


def real_test(function):
    return whole(lambda a, b: mask(function(a[0], b[0])))


# The instruction, the kinds of its sources, the kind of its result, and its definition. Sources:
# integers (i), floats (f), positive ones (p), those within [-1, 1] (u), halves (h), doubles (d)
# and positive doubles (q). Results: integers (i), floats (f) and doubles (d); ~ and ^ are floats
# and doubles that may be approximate.
CASES = [
    ("iadd", "ii", "i", each(lambda a, b: a + b)),
    ("isub", "ii", "i", each(lambda a, b: a - b)),
    ("inegate", "i", "i", each(lambda a: -a)),
    ("icarry", "ii", "i", each(lambda a, b: a + b >> 32)),
    ("iborrow", "ii", "i", each(lambda a, b: int(a < b))),
    ("imul umul", "ii", "i", each(lambda a, b: a * b)),
    ("imad umad", "iii", "i", each(lambda a, b, c: a * b + c)),
    ("imul_high", "ii", "i", each(lambda a, b: signed(a) * signed(b) >> 32)),
    ("umul_high", "ii", "i", each(lambda a, b: a * b >> 32)),
    ("imul24", "ii", "i", each(lambda a, b: signed(a, 24) * signed(b, 24))),
    ("imad24", "iii", "i", each(lambda a, b, c: signed(a, 24) * signed(b, 24) + c)),
    ("imul24_high", "ii", "i", each(lambda a, b: signed(a, 24) * signed(b, 24) >> 32)),
    ("umul24", "ii", "i", each(lambda a, b: (a % 2**24) * (b % 2**24))),
    ("umad24", "iii", "i", each(lambda a, b, c: (a % 2**24) * (b % 2**24) + c)),
    ("umul24_high", "ii", "i", each(lambda a, b: (a % 2**24) * (b % 2**24) >> 32)),
    ("udiv", "ii", "i", each(lambda a, b: a // b if b else ONES)),
    ("umod", "ii", "i", each(lambda a, b: a % b if b else ONES)),
    ("ieq", "ii", "i", each(lambda a, b: mask(a == b))),
    ("ine", "ii", "i", each(lambda a, b: mask(a != b))),
    ("ilt", "ii", "i", each(lambda a, b: mask(signed(a) < signed(b)))),
    ("ige", "ii", "i", each(lambda a, b: mask(signed(a) >= signed(b)))),
    ("ult", "ii", "i", each(lambda a, b: mask(a < b))),
    ("uge", "ii", "i", each(lambda a, b: mask(a >= b))),
    ("imin", "ii", "i", each(lambda a, b: min(a, b, key=signed))),
    ("imax", "ii", "i", each(lambda a, b: max(a, b, key=signed))),
    ("umin", "ii", "i", each(min)),
    ("umax", "ii", "i", each(max)),
    ("ishl", "ii", "i", each(lambda a, b: a << b % 32)),
    ("ishr", "ii", "i", each(lambda a, b: signed(a) >> b % 32)),
    ("ushr", "ii", "i", each(lambda a, b: a >> b % 32)),
    ("and iand", "ii", "i", each(lambda a, b: a & b)),
    ("ior", "ii", "i", each(lambda a, b: a | b)),
    ("ixor", "ii", "i", each(lambda a, b: a ^ b)),
    ("inot", "i", "i", each(lambda a: ~a)),
    ("icbits", "i", "i", each(int.bit_count)),
    ("ubit_reverse", "i", "i", each(lambda a: int(f"{a:032b}"[::-1], 2))),
    ("ffb_lo", "i", "i", each(lambda a: (a & -a).bit_length() - 1)),
    ("ffb_hi", "i", "i", each(from_top)),
    ("ffb_shi", "i", "i", each(lambda a: from_top(a ^ mask(a >> 31)))),
    ("ubit_extract", "iii", "i", each(lambda a, b, c: extract(a, b, c)[0])),
    ("ibit_extract", "iii", "i", each(signed_extract)),
    ("ubit_insert", "iiii", "i", each(insert)),
    ("bitalign", "iii", "i", each(lambda a, b, c: (a << 32 | b) >> c % 32)),
    ("bytealign", "iii", "i", each(lambda a, b, c: (a << 32 | b) >> c % 4 * 8)),
    ("u4lerp", "iii", "i", each(lambda *words: int.from_bytes(
        bytes(a + b + c % 2 >> 1 for a, b, c in zip(*map(octets, words))), "little"))),
    ("sad", "iii", "i", each(lambda a, b, c: sad(a, b) + c)),
    ("sadhi", "iii", "i", each(lambda a, b, c: (sad(a, b) << 16) + c)),
    ("sad4", "iii", "i", whole(lambda a, b, c: sum(map(sad, a, b)) + c[0])),

    ("i64add", "ii", "i", wide(lambda a, b: a + b)),
    ("i64negate", "i", "i", wide(lambda a: -a)),
    ("i64min", "ii", "i", wide(lambda a, b: min(signed(a, 64), signed(b, 64)))),
    ("i64max", "ii", "i", wide(lambda a, b: max(signed(a, 64), signed(b, 64)))),
    ("u64min", "ii", "i", wide(min)),
    ("u64max", "ii", "i", wide(max)),
    ("i64shl", "ii", "i", wide(lambda a, b: a << b % 64)),
    ("i64shr", "ii", "i", wide(lambda a, b: signed(a, 64) >> b % 64)),
    ("u64shr", "ii", "i", wide(lambda a, b: a >> b % 64)),
    ("i64eq", "ii", "i", wide_test(lambda a, b: a == b)),
    ("i64ne", "ii", "i", wide_test(lambda a, b: a != b)),
    ("i64lt", "ii", "i", wide_test(lambda a, b: signed(a, 64) < signed(b, 64))),
    ("i64ge", "ii", "i", wide_test(lambda a, b: signed(a, 64) >= signed(b, 64))),
    ("u64lt", "ii", "i", wide_test(lambda a, b: a < b)),
    ("u64ge", "ii", "i", wide_test(lambda a, b: a >= b)),

    ("ftoi", "f", "i", each(int)),
    ("ftoi_flr", "f", "i", each(math.floor)),
    ("ftoi_rpi", "f", "i", each(lambda a: math.floor(a + 0.5))),
    ("ftou", "p", "i", each(int)),
    ("itof", "i", "f", each(signed)),
    ("utof", "i", "f", each(float)),
    ("f2f16", "f", "i", each(half_bits)),
    ("f162f", "h", "f", each(lambda a: struct.unpack("e", struct.pack("H", a))[0])),
    ("f_2_u4", "p", "i", whole(lambda a: int.from_bytes(bytes(map(int, a)), "little"))),
    *((f"unpack{n}", "i", "f", each(lambda a, n=n: octets(a)[n])) for n in range(4)),

    ("mov invariant_move", "f", "f", each(lambda a: a)),
    ("cmov", "ff", "f", each(lambda a, b: b if a else KEPT)),
    ("cmov_logical", "iff", "f", each(lambda a, b, c: b if a else c)),
    ("cmp_relop(gt)_cmpval(0.5)", "fff", "f", each(lambda a, b, c: b if a > 0.5 else c)),
    ("cmp_relop(le)_cmpval(-1.0)", "fff", "f", each(lambda a, b, c: b if a <= -1 else c)),
    *((f"set_relop({name})", "ff", "f", each(getattr(float, f"__{name}__")))
      for name in ["eq", "ne", "gt", "ge", "lt", "le"]),
    *((name, "ff", "i", each(lambda a, b, name=name: mask(getattr(a, f"__{name}__")(b))))
      for name in ["eq", "ne", "ge", "lt"]),
    ("add", "ff", "f", each(lambda a, b: a + b)),
    ("add_x4", "ff", "f", each(lambda a, b: 4 * (a + b))),
    ("add_d8_sat", "ff", "f", each(lambda a, b: min(max((a + b) / 8, 0), 1))),
    ("sub", "ff", "f", each(lambda a, b: a - b)),
    ("mul mul_ieee", "ff", "f", each(lambda a, b: a * b)),
    ("mad mad_ieee fma", "fff", "f", each(lambda a, b, c: a * b + c)),
    ("div", "ff", "~", each(lambda a, b: a / b if b else math.copysign(FLOAT_MAX, a))),
    ("div_zeroop(zero)", "ff", "~", each(lambda a, b: a / b if b else 0)),
    ("div_zeroop(infinity)", "pf", "~", each(lambda a, b: a / b if b else math.inf)),
    ("mod", "ff", "~", each(lambda a, b: math.fmod(a, b) if b else a)),
    ("min min_ieee", "ff", "f", each(min)),
    ("max max_ieee", "ff", "f", each(max)),
    ("clamp", "fff", "f", each(lambda a, b, c: min(max(a, b), c))),
    ("lrp", "fff", "f", each(lambda a, b, c: b * a + c * (1 - a))),
    ("abs", "f", "f", each(abs)),
    ("sgn", "f", "f", each(sign)),
    ("frc", "f", "f", each(lambda a: a % 1)),
    ("flr round_neginf", "f", "f", each(math.floor)),
    ("clg round_plusinf", "f", "f", each(math.ceil)),
    ("trc round_z", "f", "f", each(math.trunc)),
    ("rnd", "f", "f", each(lambda a: math.floor(a + 0.5))),
    ("round_nearest", "f", "f", each(round)),
    ("rcp", "f", "~", of_w(lambda a: 1 / a if a else FLOAT_MAX)),
    ("rcp_zeroop(zero)", "f", "~", of_w(lambda a: 1 / a if a else 0)),
    ("rcp_vec", "p", "~", each(lambda a: 1 / a)),
    *(case for name, kind, function in [
        ("rsq", "p", lambda a: a ** -0.5), ("log", "p", math.log2), ("sqrt", "p", math.sqrt),
        ("exp", "f", lambda a: 2**a), ("sin", "f", math.sin), ("cos", "f", math.cos)]
      for case in [(name, kind, "~", of_w(function)), (name + "_vec", kind, "~", each(function))]),
    ("ln", "p", "~", of_w(math.log)),
    ("exn", "f", "~", of_w(math.exp)),
    ("pow", "pu", "~", of_w(math.pow)),
    *((name, "u", "~", of_w(getattr(math, name))) for name in ["tan", "asin", "acos", "atan"]),
    ("pireduce", "f", "~", each(lambda a: math.remainder(a, math.tau))),
    ("sincos", "f", "~", lambda a: [math.cos(a[3]), math.sin(a[3]), KEPT, KEPT]),
    ("expp", "f", "~", lambda a: [2 ** math.floor(a[3]), a[3] % 1, 2 ** a[3], 1]),
    ("logp", "p", "~",
     lambda a: [math.frexp(a[3])[1] - 1, math.frexp(a[3])[0] * 2, math.log2(a[3]), 1]),
    *((f"dp{n} dp{n}_ieee", "ff", "f", whole(lambda a, b, n=n: dot(a, b, n))) for n in [2, 3, 4]),
    ("dp2add", "fff", "f", whole(lambda a, b, c: dot(a, b, 2) + c[2])),
    ("len", "f", "~", whole(lambda a: math.hypot(*a))),
    ("dist", "ff", "~", whole(math.dist)),
    ("nrm", "p", "~", lambda a: [x / math.hypot(*a[:3]) for x in a]),
    ("nrm_nrm4", "p", "~", lambda a: [x / math.hypot(*a) for x in a]),
    ("crs", "ff", "f", lambda a, b: [
        *(a[(i + 1) % 3] * b[(i + 2) % 3] - a[(i + 2) % 3] * b[(i + 1) % 3] for i in range(3)),
        KEPT]),
    ("dst", "ff", "f", lambda a, b: [1, a[1] * b[1], a[2], b[3]]),
    ("faceforward", "fff", "f", lambda a, b, c: [x * sign(dot(a, b)) for x in c]),
    ("reflect", "ff", "f", lambda a, b: [x - 2 * dot(a, b) * y for x, y in zip(a, b)]),
    ("lit", "u", "~", lambda a: [1, max(a[0], 0), a[1] ** a[3] if min(a[:2]) > 0 else 0, 1]),
]

DOUBLE_CASES = [
    ("f2d", "f", "d", real(lambda a: a)),
    ("d2f", "d", "f", whole(lambda a: a[0])),
    ("dmov", "d", "d", real(lambda a: a)),
    ("dmovc", "idd", "d", real(lambda a, b, c: b if a else c)),
    ("dadd", "dd", "d", real(lambda a, b: a + b)),
    ("dadd_x2", "dd", "d", real(lambda a, b: 2 * (a + b))),
    ("dmul", "dd", "d", real(lambda a, b: a * b)),
    ("dmad", "ddd", "d", real(fused)),
    ("ddiv", "dq", "d", real(lambda a, b: a / b)),
    ("dmin", "dd", "d", real(min)),
    ("dmax", "dd", "d", real(max)),
    ("dfrac", "q", "d", real(lambda a: a % 1)),
    ("dsqrt", "q", "^", real(math.sqrt)),
    ("drcp", "d", "^", real(lambda a: 1 / a if a else sys.float_info.max)),
    ("drsq", "q", "^", real(lambda a: a ** -0.5)),
    ("dldexp", "dh", "d",
     real(lambda a, b: math.ldexp(a, b) if b < 1000 or not a else a * math.inf)),
    ("dfrexp", "d", "i",
     lambda a: [0, math.frexp(a[0])[1], *double_words(math.frexp(a[0])[0])]),
    *((f"d{name}", "dd", "i", real_test(getattr(float, f"__{name}__")))
      for name in ["eq", "ne", "ge", "lt"]),
]

# Eighths are exact through the multiplications and sums above, whatever their order.
SOURCES = {
    "i": ("4I", lambda r: r.choice([0, 1, 5, 31, 33, ONES, 1 << 31,
                                    *(r.getrandbits(32) for _ in range(7))])),
    "f": ("4f", lambda r: r.choice([0, -1, 0.5, 2.5, *(r.randint(-64, 64) / 8 for _ in range(6))])),
    "p": ("4f", lambda r: r.randint(0, 500) / 4 + 0.125),
    "u": ("4f", lambda r: r.randint(-8, 8) / 8),
    "h": ("4I", lambda r: r.choice([0, 0x3C00, 0x7BFF, 0xC500])),
    "d": ("2d", lambda r: r.choice([0, 1.5, r.uniform(-1e3, 1e3), r.uniform(-1, 1)])),
    "q": ("2d", lambda r: r.uniform(0.01, 1e3)),
}
SOURCE_NAMES = [(kind, place) for kind in SOURCES for place in range(4)]


def program(cases):
    lines = ["il_cs_2_0", "dcl_raw_srv_id(0)",
             f"dcl_literal l0, {16 * len(SOURCE_NAMES)}, 16, {len(cases)}, {KEPT}",
             "imul r0.xz, vAbsTidFlat.x, l0.xxzz"]
    for number in range(len(SOURCE_NAMES)):
        lines += [f"srv_raw_load_id(0) r{10 + number}, r0.x", "iadd r0.x, r0.x, l0.y"]
    for number, (name, kinds, _, _) in enumerate(cases):
        sources = (f"r{10 + SOURCE_NAMES.index((kind, i))}" for i, kind in enumerate(kinds))
        lines += ["mov r1, l0.w", f"{name} r1, {', '.join(sources)}", f"mov g[r0.z + {number}], r1"]
    return "\n".join([*lines, "end\n"])


def agrees(kind, data, expected):
    if kind == "i":
        return list(struct.unpack("4I", data)) == [x & ONES for x in expected]
    if kind in "d^":
        pairs = zip(struct.unpack("2d", data), expected)
    else:
        pairs = zip(struct.unpack("4f", data), map(single, expected))
    tolerance = 1e-5 if kind in "~^" else 0
    return all(math.isclose(x, y, rel_tol=tolerance, abs_tol=tolerance) for x, y in pairs)


def main(cpu, table, directory):
    cases = [(name, *rest) for names, *rest in CASES + DOUBLE_CASES for name in names.split()]
    listed = set(re.findall(r'^ *{"(\w+)".*IL_FORM_ARITHMETIC', Path(table).read_text(), re.M))
    assert len(listed) > 100
    missing = listed - {name for name, *_ in cases} - {"cmp", "set"}
    assert not missing, f"not tested: {missing}"

    generator = random.Random(6)
    inputs = [{(kind, place): struct.pack(SOURCES[kind][0], *(
        SOURCES[kind][1](generator) for _ in range(int(SOURCES[kind][0][0]))))
        for kind, place in SOURCE_NAMES} for _ in range(ITEMS)]
    source, code, given, made = (Path(directory, name) for name in ["a.il", "a.o", "in", "out"])
    Path(directory).mkdir(exist_ok=True)
    source.write_text(program(cases))
    given.write_bytes(b"".join(b"".join(item.values()) for item in inputs))
    subprocess.run(["amdil-cc", f"-mcpu={cpu}", source, "-o", code], check=True)
    subprocess.run(["amdil-run", code, "-g", str(ITEMS), f"in:uint:@{given}",
                    f"out:uint:{4 * ITEMS * len(cases)}", "-o", made], check=True)

    results, wrong = made.read_bytes(), {}
    for item, values in enumerate(inputs):
        for number, (name, kinds, kind, define) in enumerate(cases):
            sources = [struct.unpack(SOURCES[k][0], values[k, i]) for i, k in enumerate(kinds)]
            data = results[16 * (item * len(cases) + number):][:16]
            if not agrees(kind, data, define(*sources)):
                wrong[name] = f"{name} of {sources}: expected {define(*sources)}, got {data.hex()}"
    sys.exit("\n".join(wrong.values()) or None)


if __name__ == "__main__":
    main(*sys.argv[1:])
