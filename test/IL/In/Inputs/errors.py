"""Compiles each program of errors.test for cedar, and compares the message with its heading."""

import re
import subprocess
import sys
from pathlib import Path

cases = re.findall(r"^(\d+:\d+): (.*)\n> ?(.*)$", Path(sys.argv[1]).read_text(), re.M)
assert len(cases) == Path(sys.argv[1]).read_text().count("\n>") > 0
failures = []
for place, message, text in cases:
    text = (f"il_cs_2_0{text}|end" if text.startswith("|") else text).replace("|", "\n")
    run = subprocess.run(["amdil-cc", "-mcpu=cedar", "-x", "il", "-", "-o", "-"],
                         input=text, text=True, capture_output=True)
    if run.returncode != 1 or run.stdout or f":{place}: error: {message}\n" not in run.stderr:
        failures.append(f"{text!r}: expected {place}: {message}, got {run.stderr}")
sys.exit("\n".join(failures) or None)
