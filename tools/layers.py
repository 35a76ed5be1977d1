"""Checks the includes of files under lib/ against lib/layers.toml.

usage: layers.py FILE...    (from the root of the tree)
"""

import os
import re
import sys
import tomllib
from collections.abc import Iterator
from pathlib import Path

LIB = Path("lib")
RULES = LIB / "layers.toml"
TARGET = "Target/AMDIL"
INCLUDE = re.compile(r'\s*#\s*include\s*["<]([^">]+)')
LLVM_FOLDERS = ("llvm", "llvm-c", "clang")


def target_folder(path: Path) -> str:
    inner = path.relative_to(TARGET).parts
    return inner[0] if len(inner) > 1 else "."


class Layers:
    """Paths are from lib/, as includes give them."""

    def __init__(self) -> None:
        rules = tomllib.loads(RULES.read_text())
        self.usable: dict[str, set[str]] = {}
        for part, named in rules["parts"].items():
            if not set(named) <= self.usable.keys():
                sys.exit(f"{RULES}: {part} may name only the parts above it")
            self.usable[part] = {part}.union(*(self.usable[name] for name in named))
        self.line_of = {folder: number for number, line in enumerate(rules["target"]["layers"])
                        for folder in line}
        self.exported: list[str] = rules["target"]["exported"]

    def part_of(self, path: Path) -> str | None:
        if path.parts[0] in LLVM_FOLDERS:
            return "LLVM"
        return next((part for part in self.usable if path.is_relative_to(part)), None)

    def is_listed(self, path: Path) -> bool:
        part = self.part_of(path)
        return target_folder(path) in self.line_of if part == TARGET else part is not None

    def objection(self, source: Path, header: Path) -> str | None:
        user, used = self.part_of(source), self.part_of(header)
        if user is None or used is None:
            return None  # A header of the system, or a public one.
        if used not in self.usable[user]:
            return f"{user} may not use {used}"
        if used != TARGET:
            return None
        inner = target_folder(header)
        if user != TARGET:
            return None if inner in self.exported else f"the target does not export {inner}"
        own = target_folder(source)
        if inner == own or self.line_of.get(inner, -1) > self.line_of[own]:
            return None
        return f"{inner} is not below {own}"


def complaints(layers: Layers, file: Path) -> Iterator[str]:
    source = file.relative_to(LIB)
    if not layers.is_listed(source):
        yield f"{file}: error: its folder has no place in {RULES}"
        return
    for number, line in enumerate(file.read_text().splitlines(), 1):
        if match := INCLUDE.match(line):
            beside = Path(os.path.normpath(source.parent / match[1]))
            header = beside if (LIB / beside).exists() else Path(match[1])
            if objection := layers.objection(source, header):
                yield f"{file}:{number}: error: {objection} ({RULES})"


def main() -> None:
    layers = Layers()
    found = [text for name in sys.argv[1:] for text in complaints(layers, Path(name))]
    sys.exit("\n".join(found) or None)


if __name__ == "__main__":
    main()
