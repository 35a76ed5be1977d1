"""A random kernel for each seed, free of races, with the header that launches it.

Each work-item owns a slice of global, local and private memory. Others read it only between two
barriers, and words that all share get only atomic operations that commute.
"""

import random
from collections.abc import Sequence
from dataclasses import dataclass

from execute.values import Type

from .expressions import INTEGERS, UINT, Expressions, tamed, unsigned
from .statements import CONTROL_DECLARATIONS, Statements, indented
from .unwritten import Unwritten

BODY_START, BODY_END = "/* Body. */", "/* End of body. */"
GROUPS = 2
SLICE_BYTES = 64
RESULT_WORDS = 16
COMMUTING = ("add", "sub", "min", "max", "and", "or", "xor")
FEATURES = ("global", "local", "private", "constant", "atomics", "barriers", "images", "calls",
            "gotos", "indirect", "uniform", "unwritten", "denormals")  # fmt: skip
SAMPLERS = (("edge", "CLAMP_TO_EDGE"), ("border", "CLAMP"))

PREAMBLE = (
    "#pragma OPENCL FP_CONTRACT OFF\n"
    "#define ALIGNED __attribute__((aligned(64)))\n"
    "#define AT(space, T, p) ({ typedef T __attribute__((may_alias)) Any; (space Any *)(p); })\n"
    + "".join(f"constant sampler_t {name} = CLK_ADDRESS_{mode} | CLK_FILTER_NEAREST;\n"
              for name, mode in SAMPLERS)
)  # fmt: skip


@dataclass(frozen=True)
class Program:
    kernel: str
    launch: str  # Its [test] section.
    source: str


def test_file(programs: list[Program]) -> str:
    launches = "".join(f"\n[test]\nkernel_name: {item.kernel}\n{item.launch}" for item in programs)
    return f"/*!\n[config]\n{launches}!*/\n\n{PREAMBLE}" + "".join(item.source for item in programs)


def choose_types(generator: random.Random, has_doubles: bool) -> list[Type]:
    """Few types for each kernel, so that operations meet in long chains of one type."""
    scalars = [*INTEGERS, "int", "uint", "float", "float", "float", *["double"] * 2 * has_doubles]
    widths = (1,) * 14 + (2, 2, 3, 4, 4, 8)
    others = range(generator.randint(1, 4))
    return [UINT, *(Type(generator.choice(scalars), generator.choice(widths)) for _ in others)]


def declaration(name: str, of: Type, word: str) -> str:
    """Each lane gets different bits, spread from the uint `word`."""
    spread = "{0} * 0x100000001ul ^ {0}" if of.scalar_bytes == 8 else "{0}"
    form = "({1})(int){0} * 0x1p-22f" if of.is_float else f"({{1}})({spread})"
    lanes = (form.format(f"({word} * {2 * n + 1}u)", of.scalar) for n in range(of.width))
    tame = f" {tamed(name, of)}" if of.is_float else ""
    return f"{of} {name} = ({of})({', '.join(lanes)});{tame}"


def digest(name: str, of: Type) -> str:
    """A uint that depends on every bit of the variable."""
    lanes = [f"{name}.s{n:x}" for n in range(of.width)] if of.width > 1 else [name]
    bits = [f"as_{unsigned(of).scalar}({lane})" for lane in lanes]
    if of.scalar_bytes == 8:
        bits = [f"(uint)({word} >> {shift})" for word in bits for shift in (0, 32)]
    return " + ".join(f"{word} * {2 * n + 1}u" for n, word in enumerate(bits))


class KernelWriter:
    def __init__(self, seed: int, has_doubles: bool, always: Sequence[str] = ()) -> None:
        self.name = f"kernel{seed}"
        self.random = random.Random(seed)
        self.features = {feature for feature in FEATURES if self.random.random() < 0.35}
        self.features.update(always)
        self.types = choose_types(self.random, has_doubles)
        self.group_size = self.random.choice((40, 64, 64, 80))
        variable_count, self.size = self.random.randint(3, 10), self.random.randint(6, 24)
        self.size *= self.random.choice((1,) * 15 + (3,))
        if self.random.random() < 0.02:  # More live values than so large a group has registers.
            self.types += [Type("uint", 4)] * 12
            self.group_size, variable_count = 256, self.random.randint(50, 80)
        self.private_bytes = self.random.choice((16, 32, 64, 128, 2048))
        self.values = Expressions(self.random, self.types, load=self.load)
        self.values.counters += ["id", "lane", "get_group_id(0)", "uniform", "uniform"]
        self.values.variables += [
            (f"v{n}", self.random.choice(self.types)) for n in range(variable_count)
        ]
        self.statements = Statements(self.values, "gotos" in self.features)
        self.helpers: list[str] = []
        self.spaces = [space for space in ("global", "local", "private") if space in self.features]
        self.unwritten = Unwritten(self.random, self.group_size, self.values.counters)
        if "unwritten" in self.features:
            self.values.guarded = self.unwritten.read

    def place(self, space: str, base: str, size: int, of: Type) -> str:
        """An lvalue of the type, somewhere in the `size` bytes at `base`."""
        count = size // (of.scalar_bytes * (4 if of.width == 3 else of.width))
        fixed = self.random.randrange(count)
        index = f"{self.values.variable(UINT)} % {count}" if self.values.chance(0.6) else fixed
        return f"AT({space}, {of}, {base})[{index}]"

    def own_place(self, of: Type) -> str:
        space = self.random.choice(self.spaces)
        if space == "private":
            return self.place(space, "array", self.private_bytes, of)
        base = "near" if space == "local" else self.random.choice(("mine", "alias"))
        return self.place(space, base, SLICE_BYTES, of)

    def load(self, of: Type) -> str:
        fits_private = of.scalar_bytes * (of.width + 1) <= self.private_bytes
        if self.spaces and fits_private and self.values.chance(0.8):
            return self.own_place(of)
        if "constant" not in self.features:
            return self.place("global", "in", 1024, of)
        table = f"{self.name}_table"
        either = f"{self.values.variable(UINT)} & 1 ? {table} : constants"
        return self.place("constant", self.random.choice((table, "constants", either)), 64, of)

    def stored_type(self) -> Type:
        scalar = self.random.choice(("uint", "uint", *INTEGERS))
        return Type(scalar, self.random.choice((1, 1, 1, 2, 2 if "long" in scalar else 4)))

    def store(self) -> str:
        of = self.stored_type()
        operator = self.random.choice(("=", "=", "^="))
        return f"{self.own_place(of)} {operator} {self.values.of(of, 1)};"

    def mix_in(self, value: str) -> str:
        return f"sum = sum * 31 + {value};"

    def read(self) -> str:
        of = self.stored_type()
        return f"{{ {of} loaded = {self.load(of)}; {self.mix_in(digest('loaded', of))} }}"

    def guarded_statement(self) -> str:
        read = self.unwritten.read()
        statement = self.values.behind(read, lambda: self.statements.simple([]))
        return f"if {read.guard} {{ {statement} }}"

    def test_float_bits(self) -> str:
        """Small integers are denormals, which arithmetic takes for zero and bit tests must not."""
        test = self.random.choice(("& 0x7fffffff) == 0", "& 0x7f800000) == 0", "<< 1) != 0"))
        value = f"(raw > 1.0f) + 2 * ((as_uint(raw) {test})"
        value += " + 4 * (fabs(as_float(in[id + 1])) < 0x1p-126f)"
        return f"{{ float raw = AT(global, float, in)[id]; {self.mix_in(value)} }}"

    def atomic(self) -> str:
        value, spaces = self.values.of(UINT, 1), [s for s in self.spaces if s != "private"]
        if not spaces or self.values.chance(0.3):
            index = self.random.randrange(len(COMMUTING))
            return f"atomic_{COMMUTING[index]}(shared + {index}, {value});"
        space, scalar = self.random.choice(spaces), self.random.choice(("int", "uint"))
        word = self.place(space, "near" if space == "local" else "alias", SLICE_BYTES, UINT)
        name = self.random.choice((*COMMUTING, "xchg", "cmpxchg"))
        comparand = f"({scalar})({word} ^ id & 1), " if name == "cmpxchg" else ""
        call = f"atomic_{name}(({space} {scalar} *)&{word}, {comparand}({scalar}){value})"
        return self.mix_in(call) if self.values.chance(0.7) else f"{call};"

    def image(self) -> str:
        if self.values.chance(0.3):
            texel = self.values.of(Type("uint", 4), 1)
            return f"write_imageui(written, (int2)(lane, get_group_id(0)), {texel});"
        x, y = (f"(int)({self.values.of(UINT, 0)} % 12) - 2" for _ in range(2))
        at = self.random.choice((f"(int2)({x}, {y})", f"(float2)({x} + 0.25f, {y} + 0.5f)"))
        sampler = self.random.choice(("edge", "border", "given"))
        texel = f"read_imageui({self.random.choice(('first', 'second'))}, {sampler}, {at})"
        return f"{{ uint4 texel = {texel}; {self.mix_in(digest('texel.wy', Type('uint', 2)))} }}"

    def exchange(self) -> str:
        """Reads another work-item's slice. Both barriers are on one line, so both stay or go."""
        space = self.random.choice([space for space in self.spaces if space != "private"])
        other = f"(lane + {self.random.randrange(1, self.group_size)}) % {self.group_size}"
        base = "near" if space == "local" else self.random.choice(("mine", "alias"))
        base += f" + ((int)({other}) - (int)lane) * {SLICE_BYTES // 4}"
        barrier = f"barrier(CLK_{space.upper()}_MEM_FENCE);"
        return f"{barrier} {self.mix_in(self.place(space, base, SLICE_BYTES, UINT))} {barrier}"

    def add_helper(self) -> None:
        name, result = f"{self.name}_helper{len(self.helpers)}", self.random.choice(self.types)
        parameters = [("a", result), ("b", self.random.choice(self.types))]
        parameters += [("(*p)", UINT), ("(*q)", UINT)]
        statements = Statements(Expressions(self.random, self.types, parameters), True)
        statements.early_exit = lambda: "return a;"
        body = [CONTROL_DECLARATIONS, BODY_START, *statements.region(5), BODY_END, "return a;"]
        inlining = self.random.choice(("", "__attribute__((noinline)) "))
        head = f"{inlining}{result} {name}({', '.join(f'{of} {n}' for n, of in parameters)}) {{"
        self.helpers.append("\n".join([head, *indented(body), "}\n"]))

        def call() -> str:
            a, b = (self.values.variable(of) for _, of in parameters[:2])
            tame = [tamed(n, of) for n, of in parameters if of.is_float]
            setup = " ".join([f"{result} a = {a}; {parameters[1][1]} b = {b};", *tame])
            words = ["&sum", *(f"&{n}" for n, of in self.values.variables if of == UINT)]
            if "private" in self.spaces:
                words.append(f"&{self.place('private', 'array', self.private_bytes, UINT)}")
            made = f"a = {name}(a, b, &sum, {self.random.choice(words)});"
            return f"{{ {setup} {made} {self.mix_in(digest('a', result))} }}"

        self.statements.effects.append(call)

    def body(self) -> list[str]:
        effects = self.statements.effects
        effects += [self.read, *[self.store] * 2 * bool(self.spaces)]
        effects += [self.atomic] * ("atomics" in self.features)
        effects += [self.image] * ("images" in self.features)
        effects += [self.guarded_statement] * 2 * ("unwritten" in self.features)
        effects += [self.test_float_bits] * ("denormals" in self.features)
        if "calls" in self.features:
            self.add_helper()
        if "barriers" not in self.features or self.spaces in ([], ["private"]):
            self.statements.early_exit = lambda: self.random.choice(("goto end;", "return;"))
            return self.statements.region(self.size)
        first, second, third = (self.statements.region(self.size // 3) for _ in range(3))
        uniform = self.random.choice(
            ("for (uint n = 0; n < uniform; n++) {", "if (get_group_id(0) != uniform % 3) {")
        )
        inner = indented([*second, self.exchange()])
        return [*first, self.exchange(), uniform, *inner, "}", *third]

    def prologue(self) -> list[str]:
        words = SLICE_BYTES // 4
        lines = ["uint id = get_global_id(0), lane = get_local_id(0), sum = 0;"]
        lines.append(CONTROL_DECLARATIONS)
        if "global" in self.features:
            lines.append(f"mine += id * {words}, alias += id * {words};")
        if "local" in self.features:
            lines.append(f"local uint slices[{self.group_size * words}] ALIGNED;")
            lines.append(f"local uint *near = slices + lane * {words};")
            lines.append(f"for (uint n = 0; n < {words}; n++) near[n] = id * 77777 + n;")
        if "private" in self.features:
            lines.append(f"uint array[{self.private_bytes // 4}] ALIGNED;")
            lines.append(f"for (uint n = 0; n < {self.private_bytes // 4}; n++) array[n] = id ^ n;")
        if "unwritten" in self.features:
            lines += self.unwritten.prologue()
        for n, (name, of) in enumerate(self.values.variables):
            is_uniform = "uniform" in self.features and self.values.chance(0.7)
            lines.append(declaration(name, of, f"in[{'' if is_uniform else 'id + '}{3 * n}]"))
        return lines + (self.indirect_variables() if "indirect" in self.features else [])

    def indirect_variables(self) -> list[str]:
        """Declares more ways to name a value: in a small array, by pointer, and as volatile."""
        variables = self.values.variables
        of, count = self.random.choice(variables)[1], self.random.choice((2, 3, 3, 5, 9))
        alike = [name for name, other in variables if other == of]
        items = ", ".join(self.random.choice(alike) for _ in range(count))
        qualifier = self.random.choice(("", "", "", "volatile "))
        record = f"struct {{ char first; {of} items[{count}]; }}"
        lines = [f"{qualifier}{record} s = {{1, {{{items}}}}};"]
        indices = (self.random.randrange(count), f"lane % {count}", f"sum % {count}")
        variables += [(f"s.items[{index}]", of) for index in indices]
        if self.values.chance(0.5):
            lines.append(f"{qualifier}{of} *either = in[id] & 4 ? &{alike[0]} : &s.items[1];")
            variables.append(("(*either)", of))
        return lines

    def epilogue(self) -> list[str]:
        lines = [f"end: out += id * {RESULT_WORDS};", "out[0] = sum;"]
        count = RESULT_WORDS - 3
        for n in range(min(count, len(self.values.variables))):
            digests = (digest(*variable) for variable in self.values.variables[n::count])
            lines.append(f"out[{n + 3}] = {' + '.join(digests)};")
        if "local" in self.features:
            lines.append(f"out[1] = near[lane % {SLICE_BYTES // 4}];")
        if "private" in self.features:
            lines.append(f"out[2] = array[lane % {self.private_bytes // 4}];")
        return lines

    def parameters(self) -> list[tuple[str, list[str]]]:
        """Each declaration, with its lines of the header less the index."""
        items, words = GROUPS * self.group_size, GROUPS * self.group_size * SLICE_BYTES // 4
        result = [
            ("global uint *out", [f"out buffer uint[{items * RESULT_WORDS}] host"]),
            ("global const uint *in", [f"in buffer uint[{max(items + 240, 256)}] random"]),
            ("uint uniform", ["in uint random 0 3"]),
        ]
        if "global" in self.features:
            slices = f"buffer uint[{words}]"
            result.append(("global uint *mine", [f"in {slices} random", f"out {slices} host"]))
            result.append(("global uint *alias", ["in alias 3"]))
        if "constant" in self.features:
            result.append(("constant uint *constants", ["in buffer uint[16] random"]))
        if "atomics" in self.features:
            shared = ["in buffer uint[8] random", "out buffer uint[8] host"]
            result.append(("global uint *shared", shared))
        if "images" in self.features:
            image = "image uint4 {} image_type 2d image_width {} image_height {}"
            mode = f"addressing_mode {self.random.choice(SAMPLERS)[1]}"
            written = image.format("host", self.group_size, GROUPS)
            result += [
                ("read_only image2d_t first", ["in " + image.format("random", 7, 5)]),
                ("write_only image2d_t written", ["out " + written]),
                ("sampler_t given", [f"in sampler {mode} filter_mode NEAREST"]),
                ("read_only image2d_t second", ["in " + image.format("random", 3, 8)]),
            ]
        return result

    def program(self) -> Program:
        parameters = self.parameters()
        launch = f"global_size: {GROUPS * self.group_size}\nlocal_size: {self.group_size}\n"
        for index, (_, settings) in enumerate(parameters):
            launch += "".join(f"arg_{line.replace(' ', f': {index} ', 1)}\n" for line in settings)
        body = [*self.prologue(), BODY_START, *self.body(), BODY_END, *self.epilogue()]
        lines = ["", *self.helpers]
        if "constant" in self.features:
            table = ", ".join(f"{self.random.getrandbits(32)}u" for _ in range(16))
            lines.append(f"constant uint {self.name}_table[16] ALIGNED = {{{table}}};")
        if self.group_size > 64:
            lines.append(f"__attribute__((reqd_work_group_size({self.group_size}, 1, 1)))")
        lines.append(f"kernel void {self.name}({', '.join(text for text, _ in parameters)}) {{")
        return Program(self.name, launch, "\n".join([*lines, *indented(body), "}\n"]))
