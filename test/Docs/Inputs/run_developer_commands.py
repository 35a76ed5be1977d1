"""Runs each tools/dev command that the given pages name, in a copy of the tree."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[3]
COMMAND = re.compile(r"(?:^ *|`)((?:tools/dev|sudo apt) [^`#\n]*)", re.MULTILINE)
# What is added to a command, so that it ends soon and installs no driver.
ENDINGS = {"differential": "--count 8", "stress": "--count 8", "fuzz": "-runs=100", "apt": "-s",
           "round-trip": "--every 20"}

shutil.copytree(ROOT, "tree", ignore=shutil.ignore_patterns("build", ".git"))
found = (text.strip() for page in sys.argv[1:] for text in COMMAND.findall(Path(page).read_text()))
failures = []
for command in dict.fromkeys(found):
    shortened = f"{command.removeprefix('sudo ')} {ENDINGS.get(command.split()[1], '')}"
    print("$", shortened, flush=True)
    if subprocess.run(shortened, shell=True, cwd="tree").returncode:
        failures.append(f"failed: {command}")
sys.exit("\n".join(failures) or None)
