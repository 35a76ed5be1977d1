"""Compiles the corpus with both targets: what is in the objects, and how long they take to make."""

import json
import statistics
from dataclasses import dataclass, field
from pathlib import Path

from . import corpus
from .commands import BIN, BUILD, LLVM, WORK, for_each, run, run_limited
from .options import Options
from .tables import table, times

SLOW_UPSTREAM_SECONDS = 0.1
MODULES_PER_PROCESS = 40
WHEN_GROUP_IS_LARGER = "1"


@dataclass(frozen=True)
class Counts:
    groups: int
    instructions: int
    moves: int
    gprs: int
    scratch_bytes: int


@dataclass
class Compiled:
    path: Path
    error: str
    llc_seconds: float
    codegen_seconds: float = 0
    kernels: dict[str, Counts] = field(default_factory=dict)
    usual_entries: dict[str, Counts] = field(default_factory=dict)  # Those that most launches run.


@dataclass
class Module:
    cpu: str
    suite: str
    path: Path
    ours: Compiled
    upstream: Compiled

    @property
    def both_compile(self) -> bool:
        return not self.ours.error and not self.upstream.error


def compile_with(llc: Path, march: str, cpu: str, module: Path, output: Path) -> Compiled:
    output.unlink(missing_ok=True)
    done = run_limited([llc, f"-march={march}", f"-mcpu={cpu}", "-filetype=obj", module,
                        "-o", output])  # fmt: skip
    return Compiled(output, done.first_error() if done.status else "", done.cpu_seconds)


def compile_upstream(cpu: str, module: Path, quick: bool) -> Compiled:
    """Its results are kept beside the module. A failure can be slow, so it is not repeated."""
    output, record = module.with_suffix(".r600.o"), module.with_suffix(".r600.json")
    if record.exists():
        kept = json.loads(record.read_text())
        if quick or kept["error"]:
            return Compiled(output, kept["error"], kept["seconds"])
    compiled = compile_with(LLVM / "llc", "r600", cpu, module, output)
    record.write_text(json.dumps({"error": compiled.error, "seconds": compiled.llc_seconds}))
    return compiled


def count_kernels(objects: list[Compiled]) -> None:
    by_path = {str(item.path): item for item in objects if not item.error}
    for line in run([BIN / "bench-count", *by_path]).checked().output.splitlines():
        path, kernel, *fields = line.split("\t")
        if len(fields) == 1:
            by_path[path].error = f"{kernel}: {fields[0]}"
        else:
            name, _, when = kernel.partition(".when")
            by_path[path].kernels.setdefault(name, Counts(*map(int, fields)))
            if when != WHEN_GROUP_IS_LARGER:
                by_path[path].usual_entries[name] = Counts(*map(int, fields))


def time_code_generation(modules: list[Module]) -> None:
    """All of the modules are for one chip."""
    command = [BIN / "bench-codegen", BUILD / "lib/libLLVMAMDIL.so"]
    for triple in ("r600--", "amdil--"):
        done = run([*command, triple, modules[0].cpu, *(item.path for item in modules)]).checked()
        for module, line in zip(modules, done.output.split(), strict=True):
            (module.ours if triple == "amdil--" else module.upstream).codegen_seconds = float(line)


def measure_suite(suite: str, cpu: str, options: Options) -> list[Module]:
    folder = WORK / "objects" / cpu / suite
    folder.mkdir(parents=True, exist_ok=True)

    def compile_both(path: Path) -> Module:
        ours = compile_with(BIN / "llc", "amdil", cpu, path, folder / f"{path.stem}.o")
        return Module(cpu, suite, path, ours, compile_upstream(cpu, path, options.quick))

    paths = corpus.modules(suite, cpu, options.jobs)
    paths = [path for path in paths if options.wants(f"{suite}/{path.stem}")]
    modules = for_each(f"llc, {suite}, {cpu}", compile_both, paths, options.jobs)
    count_kernels([side for module in modules for side in (module.ours, module.upstream)])
    if not options.quick:
        both = [module for module in modules if module.both_compile]
        step = MODULES_PER_PROCESS
        batches = [both[start:start + step] for start in range(0, len(both), step)]
        for_each(f"in the process, {suite}, {cpu}", time_code_generation, batches, options.jobs)
    return modules


def measure(options: Options) -> list[Module]:
    return [
        module
        for cpu in options.cpus
        for suite in corpus.SUITES
        for module in measure_suite(suite, cpu, options)
    ]


def select(modules: list[Module], cpu: str, suite: str = "") -> list[Module]:
    return [item for item in modules if item.cpu == cpu and suite in ("", item.suite)]


def kernel_pairs(modules: list[Module]) -> list[tuple[str, Counts, Counts]]:
    """Each kernel that both compile, with upstream's counts and ours."""
    return [
        (f"{module.suite}/{module.path.stem} {name}", module.upstream.kernels[name], ours)
        for module in modules
        if module.both_compile
        for name, ours in module.ours.kernels.items()
    ]


def count_ratio(upstream: int, ours: int) -> float:
    return max(upstream, 1) / max(ours, 1)


def group_ratios(modules: list[Module]) -> list[float]:
    return [count_ratio(theirs.groups, ours.groups) for _, theirs, ours in kernel_pairs(modules)]


def usual_group_ratios(modules: list[Module]) -> list[float]:
    return [
        count_ratio(module.upstream.kernels[name].groups, ours.groups)
        for module in modules
        if module.both_compile
        for name, ours in module.ours.usual_entries.items()
    ]


def gpr_ratios(modules: list[Module]) -> list[float]:
    return [count_ratio(theirs.gprs, ours.gprs) for _, theirs, ours in kernel_pairs(modules)]


def llc_ratios(modules: list[Module], at_least: float = SLOW_UPSTREAM_SECONDS) -> list[float]:
    return [
        module.upstream.llc_seconds / module.ours.llc_seconds
        for module in modules
        if module.both_compile and module.upstream.llc_seconds > at_least
    ]


def codegen_ratios(modules: list[Module]) -> list[float]:
    timed = [module for module in modules if module.ours.codegen_seconds]
    return [module.upstream.codegen_seconds / module.ours.codegen_seconds for module in timed]


def slot_use(kernels: list[Counts]) -> str:
    return f"{sum(k.instructions for k in kernels) / max(sum(k.groups for k in kernels), 1):.2f}"


def move_share(kernels: list[Counts]) -> str:
    return f"{sum(k.moves for k in kernels) / max(sum(k.instructions for k in kernels), 1):.0%}"


def suite_row(modules: list[Module]) -> list[object]:
    pairs = kernel_pairs(modules)
    theirs, ours = [pair[1] for pair in pairs], [pair[2] for pair in pairs]
    compiled = sum(not module.ours.error for module in modules)
    return [
        f"{modules[0].suite}, {modules[0].cpu}",
        len(modules),
        f"{compiled} / {sum(not module.upstream.error for module in modules)}",
        f"{slot_use(ours)} / {slot_use(theirs)}",
        f"{move_share(ours)} / {move_share(theirs)}",
        times(statistics.geometric_mean(llc_ratios(modules, 0) or [1])),
        f"{sum(ratio < 1 / 1.1 for ratio in group_ratios(modules))} of {len(pairs)}",
    ]


def report(modules: list[Module]) -> str:
    suites = dict.fromkeys((module.cpu, module.suite) for module in modules)
    head = ["Suite", "Modules", "Compiled", "Slots a group", "MOVs", "Whole `llc` run",
            "Over 10% more groups"]  # fmt: skip
    rows = [suite_row(select(modules, *suite)) for suite in suites]
    return "Pairs are ours / upstream's.\n\n" + table(head, rows)


def worst_cases(modules: list[Module], count: int) -> str:
    """Where to look next."""
    pairs = kernel_pairs(modules)
    kernels = [(f"{module.suite}/{module.path.stem} {name}", counts)
               for module in modules for name, counts in module.ours.kernels.items()]  # fmt: skip
    darktable = [kernel for kernel in kernels if kernel[0].startswith("darktable")]
    failed = [module for module in modules if module.ours.error]
    slowest = sorted(modules, key=lambda module: -module.ours.llc_seconds)
    listings: list[tuple[list[str], list[tuple[object, ...]]]] = [
        (["Most groups against upstream", "Ours", "Upstream", "Our instructions", "Upstream's"],
         [(name, ours.groups, theirs.groups, ours.instructions, theirs.instructions)
          for name, theirs, ours in
          sorted(pairs, key=lambda pair: count_ratio(pair[1].groups, pair[2].groups))]),
        (["Most GPRs against upstream", "Ours", "Upstream"],
         [(name, ours.gprs, theirs.gprs) for name, theirs, ours in
          sorted(pairs, key=lambda pair: count_ratio(pair[1].gprs, pair[2].gprs))]),
        (["Emptiest groups", "Slots a group", "Groups"],
         [(name, slot_use([ours]), ours.groups) for name, ours in
          sorted(darktable, key=lambda kernel: float(slot_use([kernel[1]])))]),
        (["Most scratch", "Bytes", "GPRs"],
         [(name, ours.scratch_bytes, ours.gprs) for name, ours in
          sorted(kernels, key=lambda kernel: -kernel[1].scratch_bytes) if ours.scratch_bytes]),
        (["Slowest to compile", "Seconds"],
         [(module.path.stem, f"{module.ours.llc_seconds:.3f}") for module in slowest]),
        ([f"Not compiled: {len(failed)}", "Error"],
         [(module.path.stem, module.ours.error) for module in failed]),
    ]  # fmt: skip
    return "\n".join(table(head, rows[:count]) for head, rows in listings if rows)
