"""Runs the cases of an assembly file. Usage: try.py FILE

A line "; TRY: ARGUMENTS => LINE | LINE" runs the next kernel of the file with amdil-run, which must
print each LINE; "..." stands for any text. The run must fail if and only if a LINE is an error.
"""

import re
import subprocess
import sys

CASE = re.compile(r"^; TRY:(.*\n(?:;   .*\n)?)(?=(?s:.*?)^\.kernel (\w+))", re.M)

path = sys.argv[1]
with open(path) as source:
    cases = CASE.findall(source.read())
assert cases
failures = 0
for case, kernel in cases:
    arguments, _, expected = case.replace("\n;", "").partition("=>")
    command = ["amdil-run", path, "-k", kernel, *arguments.split()]
    run = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
    lines = [line.strip() for line in expected.split("|") if line.strip()]
    patterns = ["^(amdil-run: )?" + re.escape(s).replace(r"\.\.\.", ".*") + "$" for s in lines]
    if run.returncode != ("error:" in expected) or not all(
        re.search(pattern, run.stdout, re.M) for pattern in patterns
    ):
        print(*command, "\nexpected:", expected.strip(), "\nprinted:", run.stdout)
        failures += 1
sys.exit(failures > 0)
