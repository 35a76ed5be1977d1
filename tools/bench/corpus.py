"""Makes the bitcode that both targets compile, from Debian's piglit and darktable packages.

A piglit module is one test file; a darktable module is one kernel. Modules are kept in
build/bench/corpus/CPU/SUITE, and made only once.
"""

import re
import shlex
import tempfile
from pathlib import Path

from .commands import BUILD, LLVM, WORK, for_each, run

SUITES = ("piglit", "darktable")
DARKTABLE = BUILD / "debian/usr/share/darktable/kernels"


def clang_command(source: Path, cpu: str) -> list[str | Path]:
    """Upstream's front end and optimiser, with libclc linked in."""
    return [
        LLVM / "clang", "-target", "r600--", f"-mcpu={cpu}", "-x", "cl", "-cl-std=CL1.2", "-O2",
        "-w", "-Wno-error=incompatible-pointer-types", "-D__IMAGE_SUPPORT__=1",
        "-D__OPENCL_VERSION__=120", "-Xclang", "-mlink-builtin-bitcode",
        "-Xclang", f"/usr/lib/clc/{cpu}-r600--.bc", "-emit-llvm", "-I", source.parent, source,
    ]  # fmt: skip


def piglit_sources() -> dict[str, Path]:
    piglit = next((BUILD / "debian/usr/lib").glob("*/piglit"))
    return {
        "-".join(source.relative_to(folder).with_suffix("").parts): source
        for folder in (piglit / "tests/cl/program/execute", piglit / "generated_tests/cl")
        for source in sorted(folder.rglob("*.cl"))
    }


def darktable_sources() -> dict[str, Path]:
    return {source.stem: source for source in sorted(DARKTABLE.glob("*.cl"))}


def keep_kernels(module: Path, kernels: list[str], output: Path) -> None:
    """Drops the other kernels, and the callable twin that clang leaves beside each."""
    keep = "-internalize-public-api-list=" + ",".join(kernels)
    run([LLVM / "opt", "-passes=internalize,globaldce", keep, module, "-o", output]).checked()


def make_modules(name: str, source: Path, cpu: str, folder: Path) -> None:
    """Compiles one source. Its log, written last, marks it done, or says why clang refused it."""
    options = re.search(r"^\s*build_options:(.*)", source.read_text(errors="replace"), re.M)
    with tempfile.NamedTemporaryFile(suffix=".ll") as temporary:
        module = Path(temporary.name)
        extra = shlex.split(options[1], comments=True) if options else []
        compiled = run([*clang_command(source, cpu), *extra, "-S", "-o", "-"])
        module.write_text(compiled.output)
        kernels = re.findall(r"^define .*amdgpu_kernel void @(\w+)", compiled.output, re.M)
        if folder.name == "darktable":
            for kernel in kernels:
                keep_kernels(module, [kernel], folder / f"{name}-{kernel}.bc")
        elif kernels:
            keep_kernels(module, kernels, folder / f"{name}.bc")
    (folder / f"{name}.log").write_text(compiled.errors)


def modules(suite: str, cpu: str, jobs: int) -> list[Path]:
    folder = WORK / "corpus" / cpu / suite
    folder.mkdir(parents=True, exist_ok=True)
    sources = piglit_sources() if suite == "piglit" else darktable_sources()
    missing = [name for name in sources if not (folder / f"{name}.log").exists()]
    for_each(
        f"clang, {suite}, {cpu}",
        lambda name: make_modules(name, sources[name], cpu, folder),
        missing,
        jobs,
    )
    return sorted(folder.glob("*.bc"))
