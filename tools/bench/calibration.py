"""The cycle model's rates beside those that were measured on cards (docs/cycle-model.md)."""

import re
import tempfile
from dataclasses import dataclass
from pathlib import Path

from .commands import BIN, for_each, run
from .options import Options
from .tables import table

SOURCE = Path(__file__).with_suffix(".cl")
CARDS = {"cypress": ("HD 5870", 0.85), "cayman": ("HD 6970", 0.88)}  # With the clock, in GHz.
MIB = 1 << 20


@dataclass(frozen=True)
class Test:
    title: str
    launch: str  # The kernel and amdil-run's words for it.
    work: int  # Operations or bytes.
    measured: tuple[float, ...]  # In GFLOPS or GB/s, on each of CARDS that has a figure.
    type: str = "float"


Rates = dict[tuple[Test, str], float]  # By test and chip.


def buffers(written: int, read: int) -> str:
    return f"out:uint:{written // 4} inout:uint:0*{read // 4}"


def arithmetic(kind: str, *measured: float) -> Test:
    items = 120 * 256
    launch = f"multiply_add -g {items} -l 256 {buffers(4 * items, 128)}"
    return Test(f"clpeak: multiply-adds, `{kind}`", launch, 4096 * items, measured, kind)


def block_reads(width: int, *measured: float) -> Test:
    kind, size = f"float{width if width > 1 else ''}", 30 * MIB
    items = size // (64 * width)
    launch = f"read_block -g {items} -l 256 {buffers(4 * items, size)}"
    return Test(f"clpeak: reads, `{kind}`", launch, size, measured, kind)


def copy(title: str, kernel: str, shape: str, measured: float, kind: str = "float") -> Test:
    size = (4 if kind == "float" else 16) * MIB
    launch = f"{kernel} {shape} {buffers(size + 4, size + 4)}"
    return Test(f"AMD: copy, `{kind}`{title}", launch, 2 * size, (measured,), kind)


def sweep(title: str, kernel: str, trips: int, words: str, measured: float) -> Test:
    launch = f"{kernel} -g 25600 -l 256 {words.format(trips=f'int:{trips}')}"
    return Test(f"SHOC: {title}", launch, 25600 * trips * 16 * 4, (measured,))


LINE, ROWS, COLUMNS = f"-g {MIB} -l 256", "-g 1024,1024 -l 64,1", "-g 1024,1024 -l 1,64"
READ, WRITTEN = buffers(MIB, 64 * MIB), buffers(64 * MIB, 4)
COALESCED, STRIDED = (f"{{trips}} int:{16 * MIB} int:{spacing} int:{step}"
                      for spacing, step in ((1, 25600), (1024, 1)))  # fmt: skip

ARITHMETIC = (
    arithmetic("float", 542.5, 674.4),
    arithmetic("float2", 1077, 1346),
    arithmetic("float4", 2139, 2601),
    arithmetic("float8", 2068, 2587),
    arithmetic("float16", 2164, 2573),
    arithmetic("double", 538.4, 671.2),
    arithmetic("double16", 535.8, 666.5),
)
MEMORY = (
    copy("", "copy", LINE, 96),
    copy("", "copy", LINE, 127, "float4"),
    copy(", unaligned", "copy_unaligned", LINE, 92),
    copy(", lanes rotated", "copy_rotated", LINE, 93),
    copy(", lanes shuffled", "copy_shuffled", LINE, 90),
    copy(", cached path", "copy_cached_path", LINE, 18),
    copy(", by rows", "copy", ROWS, 93),
    copy(", by rows", "copy", ROWS, 122, "float4"),
    copy(", by columns", "copy", COLUMNS, 0.3),
    copy(", by columns", "copy", COLUMNS, 7, "float4"),
    block_reads(1, 128, 131),
    block_reads(2, 126, 131),
    block_reads(4, 94, 91),
    block_reads(8, 64, 70),
    block_reads(16, 34, 35),
    sweep("reads, coalesced", "read_global", 32, f"{READ} {COALESCED}", 142),
    sweep("reads, strided", "read_global", 32, f"{READ} {STRIDED}", 31),
    sweep("writes, coalesced", "write_global", 32, f"{WRITTEN} {COALESCED}", 52),
    sweep("writes, strided", "write_global", 32, f"{WRITTEN} {STRIDED}", 5.9),
    sweep("local reads", "read_local", 100, f"{buffers(MIB, 4)} {{trips}}", 638),
    sweep("local writes", "write_local", 100, f"{buffers(MIB, 4)} {{trips}}", 922),
    Test("SHOC: image reads, scattered",
         "read_image -g 128,128 -l 16,8 out:float:16384 image:128x128:rgba:float int:128",
         128 * 128 * 128 * 16, (111,)),
    Test("SHOC: reduction", f"reduce -g 16384 -l 256 {buffers(256, 16 * MIB)} int:{4 * MIB}",
         16 * MIB, (124,)),
)  # fmt: skip


def model(test: Test, cpu: str) -> float:
    element = test.type.rstrip("0123456789")
    width = test.type.removeprefix(element) or 1
    macros = [f"-DT={test.type}", f"-DELEMENT={element}", f"-DWIDTH={width}"]
    with tempfile.TemporaryDirectory() as folder:
        code, output = Path(folder, "code.o"), Path(folder, "output")
        run([BIN / "amdil-cc", f"-mcpu={cpu}", *macros, SOURCE, "-o", code]).checked()
        words = test.launch.split()
        outputs = [f"-o{output}{i}" for i, word in enumerate(words) if "out:" in word]
        done = run([BIN / "amdil-run", code, "--stats", *outputs, "-k", *words]).checked()
    stats = dict(re.findall(r"(\w+): (\w+)", done.output))
    return test.work / int(stats["cycles"]) * CARDS[cpu][1]


def measure(options: Options) -> Rates:
    runs = [
        (test, cpu)
        for test in (*ARITHMETIC, *MEMORY)
        for cpu, _ in zip(CARDS, test.measured)
        if cpu in options.cpus and options.wants(test.title)
    ]
    return dict(zip(runs, for_each("calibration", lambda one: model(*one), runs, options.jobs)))


def report(rates: Rates) -> str:
    rows: dict[str, list[str]] = {}
    errors = {}
    for (test, cpu), rate in rates.items():
        measured = dict(zip(CARDS, test.measured))[cpu]
        error = errors[test, cpu] = rate / measured - 1
        digits = 1 if measured < 20 else 0
        row = rows.setdefault(test.title, [test.title] + ["-"] * 2 * len(CARDS))
        first = 1 + 2 * list(CARDS).index(cpu)
        row[first] = f"{measured:,.{digits}f}"
        row[first + 1] = f"{rate:,.{digits}f} ({error:+.0%})"
    counts = "\n"
    for name, tests, margin in (("Arithmetic", ARITHMETIC, 0.05), ("Memory", MEMORY, 0.25)):
        near = [abs(error) <= margin for (test, _), error in errors.items() if test in tests]
        counts += f"{name}: {sum(near)} of {len(near)} are within {margin:.0%}.\n"
    titles = (title for card in CARDS.values() for title in (card[0], "Modelled"))
    return table(["Test", *titles], list(rows.values())) + counts
