"""Takes every object of the corpus and the tests through AMD's syntax and back.

A source that a chip cannot compile gives no object. Any other must come back byte for byte, and
none of its code may be printed in our own syntax instead.
"""

import argparse
import os
import re
import shlex
import sys
import tempfile
from collections import Counter
from pathlib import Path

from .commands import BIN, ROOT, for_each, run
from .corpus import darktable_sources, piglit_sources

COMPILER = BIN / "amdil-cc"
CHIPS = "rv670,rv770,cypress,cayman"
GOOD = ("unchanged", "not compiled")


def suites() -> dict[str, list[Path]]:
    folders = [ROOT / "test/CodeGen", ROOT / "test/Execute", ROOT / "examples"]
    tests = [path for folder in folders for path in sorted(folder.rglob("*"))]
    return {
        "tests": [path for path in tests if path.suffix in (".cl", ".ll", ".il")],
        "piglit": list(piglit_sources().values()),
        "darktable": list(darktable_sources().values()),
    }


def build_options(source: Path) -> list[str]:
    found = re.search(r"^\s*build_options:(.*)", source.read_text(errors="replace"), re.M)
    return shlex.split(found[1], comments=True) if found else []


def outcome(source: Path, chip: str) -> str:
    with tempfile.TemporaryDirectory() as folder:
        first, text, second = (Path(folder, name) for name in ("first.o", "text.s", "second.o"))
        options = [f"-mcpu={chip}", f"-I{source.parent}", *build_options(source)]
        if run([COMPILER, *options, source, "-o", first]).status:
            return "not compiled"
        for command in (["-S", "-masm=amd", first, "-o", text], [text, "-o", second]):
            step = run([COMPILER, *map(str, command)])
            if step.status:
                return step.first_error()
        listing = text.read_text()
        if listing.count("\nEND_OF_PROGRAM\n") != listing.count("\n\t.kernel "):
            return "printed in our syntax"
        return "unchanged" if first.read_bytes() == second.read_bytes() else "changed"


def main() -> int:
    sources = suites()
    parser = argparse.ArgumentParser(prog="tools/dev round-trip", description=__doc__)
    parser.add_argument("--chips", default=CHIPS, help=f"with commas (default {CHIPS})")
    parser.add_argument("--suite", choices=sources, action="append", help="(default all)")
    parser.add_argument("--every", type=int, default=1, metavar="N", help="take every Nth source")
    parser.add_argument("-j", "--jobs", type=int, default=os.cpu_count())
    options = parser.parse_args()
    passed = True
    for chip in options.chips.split(","):
        for suite in options.suite or sources:
            chosen = sources[suite][:: options.every]
            title = f"{chip}, {suite}"
            found = for_each(title, lambda source: outcome(source, chip), chosen, options.jobs)
            for source, result in zip(chosen, found):
                if result not in GOOD:
                    print(f"{chip}: {source}: {result}")
            counts = Counter(result if result in GOOD else "failed" for result in found)
            print(f"{title}:", ", ".join(f"{counts[name]} {name}" for name in (*GOOD, "failed")))
            passed &= not counts["failed"]
    return 0 if passed else 1


if __name__ == "__main__":
    sys.exit(main())
