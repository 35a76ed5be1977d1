"""Random OpenCL C expressions that have one defined value, whatever their operands hold.

Every expression is printed as `(TYPE)(...)`, and what keeps an operation defined stands outside
its operands' parentheses. The reducer relies on both when it replaces an operand with 1.

Float variables hold magnitudes from 2^-10 to 2^20 (see `tamed`), so that no denormal, which the
hardware flushes, arises within an expression, and conversions to integers stay in range.
"""

import random
from collections.abc import Callable
from dataclasses import dataclass, field

from execute.values import Type, random_number

UINT = Type("uint", 1)
INTEGERS = ("char", "uchar", "short", "ushort", "int", "uint", "long", "ulong")
COMPARISONS = ("==", "!=", "<", "<=", ">", ">=")
SIGNED_BY_SIZE = {1: "char", 2: "short", 4: "int", 8: "long"}


def signed(of: Type) -> Type:
    return Type(SIGNED_BY_SIZE[of.scalar_bytes], of.width)


def unsigned(of: Type) -> Type:
    return Type("u" + SIGNED_BY_SIZE[of.scalar_bytes], of.width)


def element(of: Type) -> Type:
    return Type(of.scalar, 1)


def tamed(name: str, of: Type) -> str:
    """A statement that brings a float variable back into its range; NaN is outside it too."""
    magnitude, scalar = f"fabs({name})", of.scalar
    in_range = f"{magnitude} < ({scalar})0x1p20f & {magnitude} > ({scalar})0x1p-10f"
    return f"{name} = {in_range} ? {name} : ({of})1.25f;"


@dataclass(frozen=True)
class Guarded:
    """A value that may be read only where its guard holds."""

    guard: str
    name: str
    type: Type


@dataclass
class Expressions:
    random: random.Random
    types: list[Type]
    variables: list[tuple[str, Type]] = field(default_factory=list)
    # Small unsigned numbers that can be read but not assigned: ids, arguments and loop counters.
    counters: list[str] = field(default_factory=list)
    load: Callable[[Type], str] | None = None
    guarded: Callable[[], Guarded] | None = None
    allowed: list[Guarded] = field(default_factory=list)  # Their guards hold at this point.

    def chance(self, probability: float) -> bool:
        return self.random.random() < probability

    def behind(self, read: Guarded, write: Callable[[], str]) -> str:
        """What `write` gives when it is free to use the value."""
        self.allowed.append(read)
        text = write()
        self.allowed.pop()
        return text

    def of(self, wanted: Type, depth: int) -> str:
        if depth <= 0 or self.chance(0.1):
            return self.leaf(wanted)
        depth -= 1
        if self.guarded and self.chance(0.08):
            read = self.guarded()
            value = self.behind(read, lambda: self.of(wanted, depth))
            return f"({wanted})({read.guard} ? {value} : {self.of(wanted, 0)})"
        if self.chance(0.12):
            choice = f"{self.condition(depth)} ? {self.of(wanted, depth)} : {self.of(wanted, 0)}"
            return f"({wanted})({choice})"
        if wanted.width > 1 and self.chance(0.3):
            return f"({wanted})({self.vector_operation(wanted, depth)})"
        if wanted.is_float:
            return f"({wanted})({self.float_operation(wanted, min(depth, 2))})"
        return f"({wanted})({self.integer_operation(wanted, depth)})"

    def condition(self, depth: int) -> str:
        if self.guarded and len(self.allowed) < 2 and self.chance(0.3):
            read = self.guarded()
            test = self.behind(read, lambda: self.condition(depth))
            return self.random.choice((f"({read.guard} && {test})", f"(!{read.guard} || {test})"))
        kind = self.random.random()
        if kind < 0.2 and depth > 0:
            operator = self.random.choice(("&&", "||", "&", "|", "!="))
            return f"({self.condition(depth - 1)} {operator} !{self.condition(depth - 1)})"
        if kind < 0.45:
            return f"(({self.of(UINT, depth)} & {1 << self.random.randrange(5)}) != 0)"
        of = element(self.random.choice(self.types))
        return f"({self.of(of, depth)} {self.random.choice(COMPARISONS)} {self.of(of, 0)})"

    def constant(self, of: Type) -> str:
        if of.is_float:
            value = self.random.choice((0.0, 0.5, 1.0, 2.0, 4.0, self.random.uniform(0.01, 99)))
            return f"({of})({(value * self.random.choice((1, 1, -1))).hex()}f)"
        bits = 8 * of.scalar_bytes
        number = self.random.choice((
            self.random.randrange(bits + 2),
            (1 << self.random.randrange(1, bits)) - self.random.randrange(2),
            int(random_number(of, self.random)) % (1 << bits),
        ))  # fmt: skip
        return f"({of})(({of.scalar}){number:#x}u)"

    def leaf(self, wanted: Type) -> str:
        kind = self.random.random()
        if kind < 0.18:
            return self.constant(wanted)
        if kind < 0.26 and self.counters:
            return f"({wanted})(({wanted.scalar}){self.random.choice(self.counters)})"
        if kind < 0.32 and self.load and not wanted.is_float:
            return f"({wanted})({self.load(wanted)})"
        return self.variable(wanted)

    def variable(self, wanted: Type) -> str:
        alike = [variable for variable in self.variables if variable[1] == wanted]
        name, of = self.random.choice(alike if alike and self.chance(0.75) else self.variables)
        if self.allowed and self.chance(0.7):
            read = self.random.choice(self.allowed)
            name, of = read.name, read.type
        if of.width not in (1, wanted.width):
            lanes = "".join(f"{self.random.randrange(of.width):x}" for _ in range(wanted.width))
            name, of = f"{name}.s{lanes}", Type(of.scalar, wanted.width)
        result = Type(wanted.scalar, of.width)
        if of.is_float and not wanted.is_float:
            name = self.float_to_integer(name, of)
        return f"({wanted})({name if of == result else f'convert_{result}({name})'})"

    def float_to_integer(self, name: str, of: Type) -> str:
        scalar, exponent = self.random.choice(
            (("int", 0), ("int", 11), ("int", 11), ("uint", 12), ("long", 43), ("ulong", 44))
        )
        rounding = "fabs" if scalar[0] == "u" else self.random.choice(("", "", "floor", "rint"))
        scale = f"({of.scalar})0x1p{self.random.choice((0, exponent))}f"
        return f"convert_{Type(scalar, of.width)}({rounding}({name}) * {scale})"

    def vector_operation(self, wanted: Type, depth: int) -> str:
        if wanted.width <= 4 and self.chance(0.4):
            return ", ".join(self.of(element(wanted), depth - 1) for _ in range(wanted.width))
        if self.chance(0.4):
            lanes = "".join(f"{self.random.randrange(wanted.width):x}" for _ in range(wanted.width))
            return f"({self.of(wanted, depth)}).s{lanes}"
        comparison = self.random.choice(COMPARISONS)
        mask = f"{self.of(wanted, depth)} {comparison} {self.of(wanted, 0)}"
        return f"{mask} ? {self.of(wanted, depth)} : {self.of(wanted, 0)}"

    def float_operation(self, wanted: Type, depth: int) -> str:
        kind, a = self.random.random(), self.of(wanted, depth)
        if kind < 0.55:
            return f"{a} {self.random.choice('+-*')} {self.of(wanted, depth)}"
        if kind < 0.65:
            return f"{self.random.choice(('fmin', 'fmax'))}({a}, {self.of(wanted, depth)})"
        if kind < 0.7:
            return f"fmin(fmax({a}, ({wanted})0), ({wanted})1)"
        if kind < 0.78:
            integer = Type(self.random.choice(INTEGERS), wanted.width)
            return f"convert_{wanted}({self.of(integer, depth)})"
        if kind < 0.86 and wanted.scalar == "double":
            divisor = f"(fabs({self.variable(wanted)}) + 0.3)"
            return self.random.choice((f"{a} / {divisor}", f"sqrt{divisor}"))
        function = self.random.choice(("-", "-", "fabs", "fabs", "floor", "ceil", "trunc", "rint"))
        return f"{function}({a})"

    def integer_operation(self, wanted: Type, depth: int) -> str:
        kind, a = self.random.random(), self.of(wanted, depth)
        b = self.of(wanted, self.random.randint(0, depth))
        if kind < 0.1 and wanted.width == 1:
            return self.idiom(wanted, a, b)
        if kind < 0.36:
            return self.wrapping(wanted, a, self.random.choice("++-*"), b)
        if kind < 0.55:
            return f"{a} {self.random.choice('&|^^')} {self.random.choice(('', '', '~'))}{b}"
        if kind < 0.7:
            count = b if self.chance(0.3) else self.random.randrange(1, 8 * wanted.scalar_bytes)
            return f"{a} {self.random.choice(('<<', '>>'))} {count}"
        if kind < 0.74:
            return f"{a} {self.random.choice('/%')} {self.divisor(wanted)}"
        if kind < 0.82:
            other = Type(self.random.choice(INTEGERS), wanted.width)
            return f"convert_{wanted}({self.of(other, depth)})"
        if kind < 0.86 and wanted.width == 1:
            return self.random.choice(("", "-")) + self.condition(depth)
        return self.integer_function(wanted, a, b)

    def wrapping(self, of: Type, a: str, operator: str, b: str) -> str:
        if of.width > 1:
            return f"as_{of}(as_{unsigned(of)}({a}) {operator} as_{unsigned(of)}({b}))"
        promotes_safely = of.scalar_bytes < 4 and of.scalar != "ushort"
        wide = "" if promotes_safely else "(ulong)" if of.scalar_bytes == 8 else "(uint)"
        return f"{wide}{a} {operator} {b}"

    def idiom(self, of: Type, a: str, b: str) -> str:
        """What one instruction can do, such as BFE or MUL_UINT24, or only just cannot."""
        bits, nearly = 8 * of.scalar_bytes, self.random.choice((0, 0, 0, 1))
        count, length = self.random.randrange(1, bits), self.random.randrange(1, bits)
        mask = f"({of}){(1 << length) - 1 << self.random.choice((0, count)) & (1 << bits) - 1}u"
        drop = max(bits - self.random.choice((8, 16, 23, 24, 24, 25)), 0)
        narrow_product = self.wrapping(of, f"({a} >> {drop})", "*", f"({b} >> {drop + nearly})")
        return self.random.choice((
            f"{a} >> {self.random.choice((count, b))} & {mask}",
            f"({of})({a} << {count}) >> {length}",
            f"{a} << {count} | ({unsigned(of)}){b} >> {bits - count - nearly}",
            f"{a} & {mask} | {b} & ~({mask} >> {nearly})",
            self.wrapping(of, f"({narrow_product})", "+", self.leaf(of)),
        ))  # fmt: skip

    def divisor(self, of: Type) -> str:
        if self.chance(0.5):
            return f"({of}){self.random.choice((2, 3, 7, 8, 10, 64, 127, -5))}"
        value = f"({self.variable(of)} >> {self.random.randrange(8 * of.scalar_bytes)})"
        return f"({value} == ({of})0 | {value} == ({of})-1 ? ({of})3 : ({of}){value})"

    def integer_function(self, of: Type, a: str, b: str) -> str:
        forms = [f"{name}({a}, {b})" for name in ("min", "max", "min", "max", "add_sat", "sub_sat")]
        forms += [f"popcount({a})", f"bitselect({a}, {b}, {self.leaf(of)})"]
        if of.width == 1:
            forms += [f"{name}({a}, {b})" for name in ("rotate", "mul_hi", "hadd", "abs_diff")]
            forms.append(f"clz({a})")
        return self.random.choice(forms)
