"""What llc spends on modules of a usual size, and of ten times that, in each direction."""

import math
import re
import statistics
from collections.abc import Callable
from dataclasses import dataclass

from .commands import BIN, WORK, Command, Run, for_each, run
from .options import Options
from .tables import milliseconds, table, times

RUNS = 15  # The usual sizes take little longer than starting llc, which is subtracted.


def kernel(body: list[str], result: str, name: str = "k") -> str:
    """The body starts from %v0, which differs between lanes, and may use the pointer %p."""
    return "\n".join([
        f"define amdgpu_kernel void @{name}(ptr addrspace(1) %base) {{",
        "b0:",
        "%id = call i32 @llvm.r600.read.tidig.x()",
        "%p = getelementptr i32, ptr addrspace(1) %base, i32 %id",
        "%v0 = load i32, ptr addrspace(1) %p",
        *body,
        f"store i32 {result}, ptr addrspace(1) %p",
        "ret void",
        "}\n",
    ])  # fmt: skip


def arithmetic(size: int) -> list[str]:
    """Several interleaved chains, none of which folds away."""
    operations = ("add", "xor", "mul", "sub", "add", "or", "add")
    lines = [f"%v{n} = {operations[n % 7]} i32 %v{n - 1}, {n * 7919}" for n in range(1, 8)]
    return lines + [
        f"%v{n} = {operations[n % 7]} i32 %v{n - 1 - n % 3}, %v{n - 8}" for n in range(8, size + 1)
    ]


def one_block(size: int) -> str:
    return kernel(arithmetic(size), f"%v{size}")


def many_kernels(size: int) -> str:
    return "".join(kernel(arithmetic(50), "%v50", f"k{n}") for n in range(size))


def load(name: str, index: object) -> str:
    return (f"{name}.at = getelementptr i32, ptr addrspace(1) %p, i32 {index}\n"
            f"{name} = load i32, ptr addrspace(1) {name}.at")  # fmt: skip


def many_blocks(size: int) -> str:
    body = []
    for n in range(size // 2):
        body += [
            f"%c{n} = icmp ult i32 %v{n}, {n + 100}",
            f"br i1 %c{n}, label %then{n}, label %b{n + 1}",
            f"then{n}:", load(f"%x{n}", f"%v{n}"), f"br label %b{n + 1}",
            f"b{n + 1}:", f"%v{n + 1} = phi i32 [%v{n}, %b{n}], [%x{n}, %then{n}]",
        ]  # fmt: skip
    return kernel(body, f"%v{size // 2}")


def deep_nesting(size: int) -> str:
    body = []
    for n in range(size):
        body += [
            f"%c{n} = icmp ugt i32 %v{n}, {n}",
            f"br i1 %c{n}, label %b{n + 1}, label %join{n}",
            f"b{n + 1}:", load(f"%v{n + 1}", f"%v{n}"),
        ]  # fmt: skip
    inner, value = f"%b{size}", f"%v{size}"
    for n in reversed(range(size)):
        body += [
            f"br label %join{n}", f"join{n}:",
            f"%r{n} = phi i32 [%v{n}, %b{n}], [{value}, {inner}]", f"%s{n} = mul i32 %r{n}, %id",
        ]  # fmt: skip
        inner, value = f"%join{n}", f"%s{n}"
    return kernel(body, value)


def many_live_values(size: int) -> str:
    """Each link of a chain is needed again, in reverse order, once the chain is complete."""
    body = [f"%v{n + 1} = mul i32 %v{n}, %v{n // 2}" for n in range(size)]
    body.append(f"%s{size} = add i32 %v{size}, %id")
    for n in reversed(range(size)):
        body.append(f"%s{n} = {('xor', 'mul')[n % 2]} i32 %s{n + 1}, %v{n}")
    return kernel(body, "%s0")


def bignum_product(size: int) -> str:
    """Schoolbook multiplication, unrolled to about that many products of limbs."""
    limbs, body = round(math.sqrt(size)), []
    for n in range(2 * limbs):
        body += [load(f"%n{n}", n), f"%w{n} = zext i32 %n{n} to i64"]
    sums = ["0"] * (2 * limbs)
    for row in range(limbs):
        carry = "0"
        for column in range(limbs):
            at = f"%t{row}.{column}"
            body += [
                f"{at}.p = mul i64 %w{row}, %w{limbs + column}",
                f"{at}.s = add i64 {at}.p, {sums[row + column]}", f"{at} = add i64 {at}.s, {carry}",
                f"{at}.low = and i64 {at}, 4294967295", f"{at}.high = lshr i64 {at}, 32",
            ]  # fmt: skip
            sums[row + column], carry = f"{at}.low", f"{at}.high"
        sums[row + limbs] = carry
    for n, limb in enumerate(sums):
        body += [f"%r{n} = trunc i64 {limb} to i32", f"store i32 %r{n}, ptr addrspace(1) %n{n}.at"]
    return kernel(body, "%r0")


def call_tree(size: int) -> str:
    """Each function calls the one before from two places, so inlining would double it each time."""
    text = "define internal i32 @f0(i32 %v0) { ret i32 %v0 }\n"
    for n in range(1, size + 1):
        text += "\n".join([
            f"define internal i32 @f{n}(i32 %v0) {{", *arithmetic(200),
            f"%c = icmp ult i32 %v200, {n << 23}", "br i1 %c, label %left, label %right",
            "left:", f"%l = call i32 @f{n - 1}(i32 %v199)", "%a = add i32 %l, %v0", "ret i32 %a",
            "right:", f"%r = call i32 @f{n - 1}(i32 %v198)", "%x = xor i32 %r, %v0", "ret i32 %x",
            "}\n",
        ])  # fmt: skip
    return text + kernel([f"%r = call i32 @f{size}(i32 %v0)"], "%r")


# How to write a module of some size, the usual size, and what that counts.
SHAPES: dict[str, tuple[Callable[[int], str], int, str]] = {
    "One block": (one_block, 5000, "instructions"),
    "Many blocks": (many_blocks, 500, "blocks"),
    "Deep nesting": (deep_nesting, 100, "levels"),
    "Many kernels": (many_kernels, 100, "kernels"),
    "Many live values": (many_live_values, 600, "values"),
    "Bignum product": (bignum_product, 400, "products"),
    "Call tree": (call_tree, 20, "levels"),
}


@dataclass(frozen=True)
class Cost:
    seconds: float
    megabytes: float
    instructions: int


# For each shape, the cost at the usual size and at ten times that, less that of a tiny module.
Growth = dict[str, tuple[Cost, Cost]]


def count_instructions(command: Command) -> int:
    """Unlike its time, these do not depend on the caches, or on what else the machine runs."""
    valgrind = ["valgrind", "--tool=cachegrind", "--cache-sim=no", "--trace-children=yes",
                "--cachegrind-out-file=/dev/null"]  # fmt: skip
    counts = re.findall(r"I +refs: +([\d,]+)", run([*valgrind, *command]).checked().errors)
    return sum(int(count.replace(",", "")) for count in counts)


def costs_of(texts: list[str]) -> list[Cost]:
    """The modules take turns, so that a change in the machine's load reaches them all. Each run
    follows one of the first module, since llc starts up to 2 ms slower after a large one."""
    commands: list[Command] = []
    for n, text in enumerate(texts):
        module = WORK / f"growth{n}.ll"
        module.write_text(text)
        commands.append([BIN / "llc", "-march=amdil", "-filetype=obj", module])

    def settled_run(command: Command) -> Run:
        run(commands[0]).checked()
        return run(["/usr/bin/time", "-f%M", *command]).checked()

    rounds = [[settled_run(command) for command in commands] for _ in range(RUNS)]
    return [
        Cost(min(done.cpu_seconds for done in runs),
             statistics.median(int(done.errors) for done in runs) / 1024,
             count_instructions(command))
        for command, runs in zip(commands, zip(*rounds))
    ]  # fmt: skip


def measure(options: Options) -> Growth:
    def costs(name: str) -> tuple[Cost, Cost]:
        write, size, _ = SHAPES[name]
        base, *others = costs_of([one_block(8), write(size), write(10 * size)])
        usual, large = (
            Cost(cost.seconds - base.seconds, cost.megabytes - base.megabytes,
                 cost.instructions - base.instructions)
            for cost in others
        )  # fmt: skip
        return usual, large

    names = [name for name in SHAPES if options.wants(name)]
    return dict(zip(names, for_each("growth", costs, names, 1)))


def report(growth: Growth) -> str:
    rows = [
        [name, f"{SHAPES[name][1]} {SHAPES[name][2]}",
         milliseconds(usual.seconds), times(large.seconds / usual.seconds),
         f"{usual.instructions / 1e6:.0f} million", times(large.instructions / usual.instructions),
         f"{usual.megabytes:.1f} MB", times(large.megabytes / usual.megabytes)]
        for name, (usual, large) in growth.items()
    ]  # fmt: skip
    head = ["Direction", "Usual size", "Time", "Growth", "Executed", "Growth", "Memory", "Growth"]
    return table(head, rows)
