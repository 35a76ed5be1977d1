"""What OpenCL C 1.2 says that its integer, relational, common and geometric functions and its
conversions give, and the operands to try them on. None stands for an undefined result."""

import decimal
import itertools
import math
import random
import struct
from collections import namedtuple
from decimal import Decimal
from fractions import Fraction
from functools import cache

FORMATS = {"char": "b", "uchar": "B", "short": "h", "ushort": "H", "int": "i", "uint": "I",
           "long": "q", "ulong": "Q", "float": "f", "double": "d"}
INTEGERS, REALS = list(FORMATS)[:8], list(FORMATS)[8:]
BITS = {type: 8 * struct.calcsize(format) for type, format in FORMATS.items()}
SIGNED = {8: "char", 16: "short", 32: "int", 64: "long"}
VECTORS = (2, 3, 4, 8, 16)
WIDTHS = (1, *VECTORS)

# The digits, and the exponents of the smallest and largest normal numbers.
Real = namedtuple("Real", "digits lowest highest")
REAL = {"half": Real(11, -14, 15), "float": Real(24, -126, 127), "double": Real(53, -1022, 1023)}

# A model takes elements if it is elementwise, and otherwise vectors.
Check = namedtuple("Check", "expression result model widths is_elementwise gives_scalar")
Family = namedtuple("Family", "types rows checks")

# Infinities and NaNs propagate as in IEEE 754.
decimal.setcontext(decimal.Context(prec=40, traps=[]))


def each(expression, result, model, widths=WIDTHS):
    return Check(expression, result, model, widths, True, False)


def whole(expression, result, model, widths=VECTORS, gives_scalar=False):
    return Check(expression, result, model, widths, False, gives_scalar)


def with_scalars(name, type, model, operands):
    """The function on vectors, and with scalars for the operands whose names end in 0."""
    def on_vectors(*vectors):
        return map(model, *(itertools.repeat(vector[0]) if operand.endswith("0") else vector
                            for operand, vector in zip(operands, vectors)))
    return [each(f"{name}({', '.join('abc'[:len(operands)])})", type, model),
            whole(f"{name}({', '.join(operands)})", type, on_vectors, (3, 4))]


def largest(type):
    return math.ldexp(2 - 2.0 ** (1 - REAL[type].digits), REAL[type].highest)


class Near:
    """Within `ulp` of `value`, in the last places of `scale` if there is cancellation."""

    def __init__(self, type, value, ulp, scale=None):
        self.type, self.value, self.ulp = type, Decimal(value), ulp
        self.scale = abs(self.value if scale is None else scale)

    def __repr__(self):
        return f"{float(self.value)} within {self.ulp} ulp"

    def allows(self, actual):
        if self.value.is_nan() or math.isnan(actual):
            return self.value.is_nan() and math.isnan(actual)
        real = REAL[self.type]
        if self.type == "float" and actual == 0 and abs(self.value) < 2.0 ** real.lowest:
            return True
        scale = min(max(float(self.scale), 2.0 ** real.lowest), largest(self.type))
        value, actual = (max(min(x, OVERFLOW[self.type]), -OVERFLOW[self.type])
                         for x in (self.value, Decimal(actual)))
        return abs(actual - value) <= self.ulp * 2.0 ** (math.frexp(scale)[1] - real.digits)


OVERFLOW = {type: Decimal(2) ** (REAL[type].highest + 1) for type in REALS}


# --- Integers ---

@cache
def limits(type):
    low = 0 if type.startswith("u") else -(1 << BITS[type] - 1)
    return low, low + (1 << BITS[type]) - 1


def wrap(type, x):
    low = limits(type)[0]
    return (x - low) % (1 << BITS[type]) + low


def saturate(type, x):
    low, high = limits(type)
    return low if x < low else high if x > high else x


def integer_edges(type):
    top, half = 1 << BITS[type] - 1, 1 << BITS[type] // 2
    sizes = [0, 1, 2, 5, half - 1, half, math.isqrt(top) + 1, top // 2, top - 1, top, 2 * top // 3]
    if BITS[type] == 32:
        sizes += [(1 << 23) - 1]
    return sorted({wrap(type, sign * size) for size in sizes for sign in (1, -1)})


def integer_families(type):
    bits, edges = BITS[type], integer_edges(type)
    unsigned, mask = "u" + SIGNED[bits], (1 << bits) - 1

    def narrow_product(a, b, c=0):
        fits = all(limits(type)[0] >> 8 <= x <= limits(type)[1] >> 8 for x in (a, b))
        return wrap(type, a * b + c) if fits else None

    pairs = [
        each("abs(a)", unsigned, lambda a, b: abs(a)),
        each("clz(a)", type, lambda a, b: bits - (a & mask).bit_length()),
        each("popcount(a)", type, lambda a, b: (a & mask).bit_count()),
        each("abs_diff(a, b)", unsigned, lambda a, b: abs(a - b)),
        each("add_sat(a, b)", type, lambda a, b: saturate(type, a + b)),
        each("sub_sat(a, b)", type, lambda a, b: saturate(type, a - b)),
        each("hadd(a, b)", type, lambda a, b: a + b >> 1),
        each("rhadd(a, b)", type, lambda a, b: a + b + 1 >> 1),
        each("mul_hi(a, b)", type, lambda a, b: a * b >> bits),
        each("rotate(a, b)", type,
             lambda a, b: wrap(type, a << b % bits | (a & mask) >> bits - b % bits)),
        *with_scalars("max", type, max, ["a", "b0"]),
        *with_scalars("min", type, min, ["a", "b0"]),
    ]
    triples = [
        each("mad_hi(a, b, c)", type, lambda a, b, c: wrap(type, (a * b >> bits) + c)),
        each("mad_sat(a, b, c)", type, lambda a, b, c: saturate(type, a * b + c)),
        *with_scalars("clamp", type, clamp, ["a", "b0", "c0"]),
    ]
    if bits < 64:
        wider = type.removesuffix(SIGNED[bits]) + SIGNED[2 * bits]
        pairs += [each(f"upsample(a, as_{unsigned}{{n}}(b))", wider,
                       lambda a, b: a << bits | b & mask)]
    if bits == 32:
        pairs += [each("mul24(a, b)", type, narrow_product)]
        triples += [each("mad24(a, b, c)", type, narrow_product)]
    powers = {wrap(type, (1 << i) - less) for i in range(bits) for less in (0, 1)}
    yield Family([type] * 2, list(itertools.product(sorted({*edges, *powers}), repeat=2)), pairs)
    yield Family([type] * 3, list(itertools.product(edges, repeat=3)), triples)


def clamp(a, low, high):
    if not low <= high:
        return None
    result = low if a != a else min(max(a, low), high)
    return any_zero(result)


def any_zero(x):
    """fmin and fmax may give either of two zeros."""
    return Near("double", 0, 0) if x == 0 and isinstance(x, float) else x


# --- Relational functions ---

def real_edges(type):
    epsilon, smallest = 2.0 ** (1 - REAL[type].digits), 2.0 ** REAL[type].lowest
    sizes = [0.0, smallest, 0.5, 1 - epsilon / 2, 1.0, 1 + epsilon, 3.0, largest(type), math.inf,
             math.nan]
    if type == "double":
        sizes += [smallest * epsilon]
    return [math.copysign(size, sign) for size in sizes for sign in (1, -1)]


def tests(type, models):
    """True is 1 for a scalar, and -1 in a vector."""
    for call, model in models.items():
        yield each(call, "int", lambda *row, model=model: int(model(*row)), (1,))
        yield each(call, SIGNED[BITS[type]], lambda *row, model=model: -model(*row), VECTORS)


def comparison_families(type):
    edges, smallest = real_edges(type), 2.0 ** REAL[type].lowest
    denormals = [smallest / 2, -smallest * 2.0 ** (1 - REAL[type].digits)]
    yield Family([type], [(a,) for a in edges + denormals], list(tests(type, {
        "isfinite(a)": math.isfinite,
        "isinf(a)": math.isinf,
        "isnan(a)": math.isnan,
        "isnormal(a)": lambda a: smallest <= abs(a) < math.inf,
        "signbit(a)": lambda a: math.copysign(1, a) < 0,
    })))
    yield Family([type] * 2, list(itertools.product(edges, repeat=2)), list(tests(type, {
        "isequal(a, b)": lambda a, b: a == b,
        "isnotequal(a, b)": lambda a, b: a != b,
        "isgreater(a, b)": lambda a, b: a > b,
        "isgreaterequal(a, b)": lambda a, b: a >= b,
        "isless(a, b)": lambda a, b: a < b,
        "islessequal(a, b)": lambda a, b: a <= b,
        "islessgreater(a, b)": lambda a, b: a < b or a > b,
        "isordered(a, b)": lambda a, b: a == a and b == b,
        "isunordered(a, b)": lambda a, b: a != a or b != b,
    })))


def selection_family(type):
    """The operands are bits, so that NaNs and denormals must come through unchanged too."""
    signed = SIGNED[BITS[type]]
    edges, draw = integer_edges(signed), random.Random(1)
    rows = [tuple(draw.choices(edges, k=3)) for _ in range(1536)]
    # any and all turn on one element.
    for common, rare in ((1, -2), (-2, 1)):
        rows += [(0, 0, rare if i % 49 == 0 else common) for i in range(48 * 49)]

    def call(name, *operands):
        cast = ", ".join(f"as_{to}{{n}}({operand})" for to, operand in operands)
        return f"as_{signed}{{n}}({name}({cast}))"

    a, b, mask = (type, "a"), (type, "b"), ("u" + signed, "c")
    checks = [each(call("bitselect", a, b, (type, "c")), signed, lambda a, b, c: a & ~c | b & c)]
    for c in ((signed, "c"), mask):
        checks += [each(call("select", a, b, c), signed, lambda a, b, c: b if c else a, (1,)),
                   each(call("select", a, b, c), signed, lambda a, b, c: b if c < 0 else a,
                        VECTORS)]
    checks += [
        whole(call("shuffle", a, mask), signed,
              lambda a, b, c: [a[i % len(a)] for i in c], (2, 4, 8, 16)),
        whole(call("shuffle2", a, b, mask), signed,
              lambda a, b, c: [(a + b)[i % (2 * len(a))] for i in c], (2, 4, 8, 16)),
    ]
    if type in ("short", "float"):  # The mask may be wider or narrower than the source.
        checks += [
            whole(f"as_{signed}{{n}}(shuffle(as_{type}{{n}}(a).lo, as_u{signed}{{n}}(c)))", signed,
                  lambda a, b, c: [a[i % (len(a) // 2)] for i in c], (4, 8, 16)),
            whole(f"as_{signed}(shuffle(as_{type}{{n}}(a), as_u{signed}{{n}}(c).s01).y)", signed,
                  lambda a, b, c: a[c[1] % len(a)], (4, 8, 16), True),
        ]
    if type == signed:
        checks += [whole("any(c)", "int", lambda a, b, c: int(min(c) < 0), WIDTHS, True),
                   whole("all(c)", "int", lambda a, b, c: int(max(c) < 0), WIDTHS, True)]
    return Family([signed] * 3, rows, checks)


# --- Common and geometric functions ---

def common_family(type):
    def extreme(choose):
        return lambda a, b, _=0: any_zero(choose(a, b)) if math.isfinite(a + b) else None

    def is_moderate(*operands):
        return all(x == 0 or 2.0 ** -60 < abs(x) < 2.0 ** 60 for x in operands)

    def mix(a, b, c):
        if not is_moderate(a, b, c) or not 0 <= c <= 1:
            return None
        a, b, c = map(Decimal, (a, b, c))
        return Near(type, a + (b - a) * c, 3, max(abs(a), abs(b)))

    def smoothstep(low, high, x):
        if not is_moderate(low, high) or low >= high or x != x:
            return None
        if not low < x < high:
            return any_zero(float(x >= high))
        t = (Decimal(x) - Decimal(low)) / (Decimal(high) - Decimal(low))
        return Near(type, t * t * (3 - 2 * t), 4, 1)

    degree = Decimal("3.141592653589793238462643383279502884") / 180
    return Family([type] * 3, list(itertools.product(real_edges(type), repeat=3)), [
        each("degrees(c)", type, lambda a, b, c: Near(type, Decimal(c) / degree, 2)),
        each("radians(c)", type, lambda a, b, c: Near(type, Decimal(c) * degree, 2)),
        each("sign(c)", type,
             lambda a, b, c: 0.0 if c != c else math.copysign(float(c != 0), c)),
        *with_scalars("max", type, extreme(max), ["a", "b0"]),
        *with_scalars("min", type, extreme(min), ["a", "b0"]),
        *with_scalars("step", type, lambda edge, x, _=0: float(not x < edge), ["a0", "b"]),
        *with_scalars("clamp", type, clamp, ["a", "b0", "c0"]),
        *with_scalars("mix", type, mix, ["a", "b", "c0"]),
        *with_scalars("smoothstep", type, smoothstep, ["a0", "b0", "c"]),
    ])


def geometric_rows(type):
    """Runs of 12 elements of about one size, with some edge values among them."""
    real, edges, draw = REAL[type], real_edges(type), random.Random(1)
    exponents = [real.lowest + 3, real.highest, *draw.choices(range(-20, 20), k=40),
                 *range(real.lowest + 3, real.highest, real.highest // 100)]
    for exponent, share_of_edges in itertools.product(exponents, (0, 0.4)):
        def element():
            if draw.random() < share_of_edges:
                return draw.choice(edges + [0.0] * 20)
            digits = draw.choice((1, -1)) * (draw.getrandbits(real.digits) | 1 << real.digits - 1)
            return math.ldexp(digits, exponent - draw.randrange(4) - real.digits + 1)
        yield from [(element(), element()) for _ in range(12)]


def geometric_family(type):
    """Version 1.2 sets no bounds but for the fast_ functions. These count the roundings."""
    def is_safe(terms):
        """Neither overflows nor underflows, which dot, cross and the fast_ functions may."""
        low, high = 2.0 ** (REAL[type].lowest + 60), largest(type) / 8
        return all(term.is_finite() and (term == 0 or low < abs(term) < high) for term in terms)

    def sum_of_products(*pairs):
        terms = [Decimal(x) * Decimal(y) for x, y in pairs]
        return Near(type, sum(terms), len(terms), sum(map(abs, terms))) if is_safe(terms) else None

    def cross(a, b):
        return [sum_of_products((a[i - 2], b[i - 1]), (-a[i - 1], b[i - 2]))
                for a, b in [(a[:3], b[:3])] for i in range(3)] + [0.0] * (len(a) - 3)

    def norm(vector):
        return sum(Decimal(x) * Decimal(x) for x in vector).sqrt()

    def length(a, b):
        return Near(type, norm(a), 2.5 + len(a) / 2)

    def differences(a, b):
        return [Decimal(x) - Decimal(y) for x, y in zip(a, b)]

    def distance(a, b):
        apart = differences(a, b)
        is_flushed = type == "float" and any(x.is_finite() and 0 < abs(x) < 2.0 ** -126
                                             for x in apart)
        return None if is_flushed else Near(type, norm(apart), 3.5 + len(a) / 2)

    def normalize(a, b, ulp=None):
        if any(map(math.isnan, a)):
            return [math.nan] * len(a)
        if any(map(math.isinf, a)):
            a = [math.copysign(math.isinf(x), x) for x in a]
        return [x if x == 0 else Near(type, Decimal(x) / norm(a), ulp or 2 + len(a)) for x in a]

    def has_safe_squares(vector):
        return is_safe([Decimal(x) * Decimal(x) for x in vector])

    def fast_length(vector):
        return Near(type, norm(vector), 8192) if has_safe_squares(vector) else None

    widths = (1, 2, 3, 4)
    checks = [
        whole("dot(a, b)", type, lambda a, b: sum_of_products(*zip(a, b)), widths, True),
        whole("cross(a, b)", type, cross, (3, 4)),
        whole("length(a)", type, length, widths, True),
        whole("distance(a, b)", type, distance, widths, True),
        whole("normalize(a)", type, normalize, widths),
    ]
    if type == "float":
        checks += [
            whole("fast_length(a)", type, lambda a, b: fast_length(a), widths, True),
            whole("fast_distance(a, b)", type, lambda a, b: fast_length(differences(a, b)), widths,
                  True),
            whole("fast_normalize(a)", type,
                  lambda a, b: normalize(a, b, 8192) if has_safe_squares(a) else [None] * len(a),
                  widths),
        ]
    return Family([type] * 2, list(geometric_rows(type)), checks)


# --- Conversions ---

ROUNDINGS = {"_rte": round, "_rtz": math.trunc, "_rtp": math.ceil, "_rtn": math.floor}


def to_real(type, x, rounding):
    if x == 0 or not math.isfinite(x):
        return float(x)
    real = REAL[type]
    exponent = abs(x).bit_length() if isinstance(x, int) else math.frexp(x)[1]
    unit = max(exponent, real.lowest + 1) - real.digits
    scaled = x / Fraction(2) ** unit if isinstance(x, int) else math.ldexp(x, -unit)
    digits = abs(rounding(scaled))
    if digits.bit_length() + unit > real.highest + 1:
        return math.copysign(math.inf if rounding(math.copysign(0.75, x)) else largest(type), x)
    result = math.copysign(math.ldexp(digits, unit), x)
    return Near(type, result, 0) if type == "float" and abs(result) < 2.0 ** real.lowest else result


def to_integer(type, x, rounding, saturates):
    if isinstance(x, int):
        return saturate(type, x) if saturates else wrap(type, x)
    rounded = rounding(x) if abs(x) < 2.0 ** 65 else x
    if saturates:
        return 0 if x != x else saturate(type, rounded)
    return rounded if limits(type)[0] <= rounded <= limits(type)[1] else None


def to_half_bits(x, rounding):
    return None if x != x else struct.unpack("H", struct.pack("e", to_real("half", x, rounding)))[0]


def near_ties(digits):
    """Significands beside the ties of each narrower format, at both ends of a binade."""
    ends = (1 << digits - 1, 1 << digits)
    halves = [1 << digits - kept - 1 for kept in (11, 23, 24, 53) if kept < digits]
    steps = [0] + [count * half for half in halves for count in (-3, -2, -1, 1, 3)]
    near = {end + step + nudge for end in ends for step in steps for nudge in (-1, 0, 1)}
    return sorted(x for x in near if ends[0] <= x < ends[1])


def conversion_operands(type):
    """Every exponent, on both signs. Those where some result changes its form are tried closely."""
    if type in INTEGERS:
        sizes = {x for digits in range(1, BITS[type] + 1) for x in near_ties(digits)}
        return sorted({wrap(type, sign * size) for size in sizes | {0} for sign in (1, -1)})
    real = REAL[type]
    lowest = real.lowest - (real.digits - 1 if type == "double" else 0)
    close = {-150, -149, -128, -127, -126, -26, -25, -24, -15, -14, -1, 0, 1, 15, 16, 22, 23, 24,
             30, 31, 32, 51, 52, 53, 62, 63, 64, 127, 128}
    ends, ties = [1 << real.digits - 1, (1 << real.digits) - 1], near_ties(real.digits)
    sizes = [math.ldexp(digits, exponent + 1 - real.digits)
             for exponent in range(lowest, real.highest + 1)
             for digits in (ties if exponent in close else ends)]
    # Around the ends of the integer types, and between denormal halves.
    sizes += [2.0 ** power + quarters / 4 for power in (1, 7, 8, 15, 16, 31, 32)
              for quarters in range(-6, 7) if power + 3 < real.digits]
    sizes += [quarters * 2.0 ** -26 for quarters in range(16)]
    return [sign * size for size in sizes + [math.inf, math.nan] for sign in (1, -1)]


def conversion_family(source):
    """A conversion of a vector is made from the scalar one, so one width stands for the rest."""
    checks = []
    for mode, rounding in [("", None), *ROUNDINGS.items()]:
        for to in REALS:
            checks.append(each(f"convert_{to}{{n}}{mode}(a)", to,
                               lambda a, to=to, by=rounding or round: to_real(to, a, by), (1, 3)))
        for to, sat in itertools.product(INTEGERS, ("", "_sat")):
            checks.append(each(f"convert_{to}{{n}}{sat}{mode}(a)", to,
                               lambda a, to=to, by=rounding or math.trunc, sat=sat:
                               to_integer(to, a, by, sat), (1, 3)))
        if source in REALS:
            checks.append(each(f"(vstore_half{{n}}{mode}(a, 0, (half *)&h), h)", "ushort",
                               lambda a, by=rounding or round: to_half_bits(a, by), (1, 3, 4)))
    return Family([source], [(a,) for a in conversion_operands(source)], checks)


SUBJECTS = {
    "integer": lambda: itertools.chain(*map(integer_families, INTEGERS)),
    "relational": lambda: itertools.chain(*map(comparison_families, REALS),
                                          map(selection_family, FORMATS)),
    "common": lambda: map(common_family, REALS),
    "geometric": lambda: map(geometric_family, REALS),
    "conversion": lambda: map(conversion_family, FORMATS),
}
