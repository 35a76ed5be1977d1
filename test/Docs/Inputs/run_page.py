"""Runs the code blocks of each page that is given, in order and in a folder for that page.

| A block | Is |
| after a paragraph that ends in `NAME`: | saved under that name |
| with lines that start with "$ " | run, and must print its other lines; " ..." cuts one short |
| indented, or marked sh | run, and must succeed |
| marked c, asm or llvm | compiled |
| marked text | a picture |
"""

import os
import re
import subprocess
import sys
import textwrap
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[2]
BLOCK = re.compile(r"^```(\w*)\n((?:.*\n)*?)```$|(?<=\n\n)((?:    .*\n)+)", re.MULTILINE)
# run_developer_commands.py runs the first two kinds, and `tools/dev darktable` the last.
SKIPPED = re.compile(r"^(tools/dev|sudo|darktable-cli) (.*\\\n)*.*", re.MULTILINE)
COMPILERS = {
    "c": f"clang -fsyntax-only -Wall -Wextra -Werror -I'{ROOT}/include' -I'{HERE}' "
         "$(llvm-config --cflags) -include fragments.h -x c -",
    "asm": "llvm-mc -triple=amdil -filetype=obj -o a.o && test-isa-api verify a.o | count 0",
    "llvm": "llc -march=amdil -verify-machineinstrs -filetype=null",
}


def check(condition, message):
    if not condition:
        raise ValueError(message)


class Shell:
    """Exported variables and the working folder last from one block to the next."""

    def __init__(self, folder, build):
        self.home = self.folder = folder
        folder.mkdir()
        for name in "docs", "examples", "include", "test", "tools":
            (folder / name).symlink_to(ROOT / name)
        (folder / "build").symlink_to(build)
        (folder / "exports").touch()

    def run(self, commands, text="", options="-eo pipefail"):
        script = f". ~/exports; set {options}\n{commands}\nexport -p > ~/exports; pwd > ~/folder"
        home = {"HOME": str(self.home), "CC": "clang", "CMAKE_GENERATOR": "Ninja"}
        run = subprocess.run(["bash", "-c", script], cwd=self.folder, env=os.environ | home,
                             input=text, text=True, errors="replace", stdout=subprocess.PIPE,
                             stderr=subprocess.STDOUT)
        check(run.returncode == 0, f"status {run.returncode}:\n{run.stdout[-2000:]}")
        self.folder = Path((self.home / "folder").read_text().strip())
        return run.stdout


def run_transcript(shell, lines):
    printed = shell.run("\n".join(line[2:] for line in lines if line.startswith("$ ")), "", "+e")
    shown = "".join(re.escape(line.removesuffix(" ...")) + ".*" * line.endswith(" ...") + "\n"
                    for line in lines if not line.startswith("$ "))
    check(re.fullmatch(shown, printed), f"it prints something else:\n{printed}")


def run_block(shell, kind, text, name):
    lines = text.splitlines()
    if name:
        (shell.folder / name).write_text(text)
    if kind in COMPILERS and not (kind == "c" and name):
        shell.run(COMPILERS[kind], f"void f(void) {{\n{text}}}\n" if kind == "c" else text)
    elif name or kind == "text":
        return
    elif lines[0].startswith("$ "):
        run_transcript(shell, lines)
    else:
        check(kind in ("", "sh"), f"no rule says how to test '{kind}'")
        shell.run(SKIPPED.sub("", text))


def failures(page, build):
    text = page.read_text()
    shell = Shell(Path.cwd() / page.stem, build)
    for block in BLOCK.finditer(text):
        before = text[:block.start()]
        name = re.search(r"`([\w-]+\.\w+)`:\s+\Z", before)
        code = textwrap.dedent(block[2] or block[3])
        try:
            run_block(shell, block[1] or "", code, name and name[1])
        except ValueError as error:
            yield f"{page}:{len(before.splitlines()) + 1}: {error}"


build, *pages = map(Path, sys.argv[1:])
sys.exit("\n".join(failure for page in pages for failure in failures(page, build)) or None)
