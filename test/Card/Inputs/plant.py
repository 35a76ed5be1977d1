"""Runs the streams of a test: plant.py TEST CHIP OBJECT STREAM-FILE...

Each `TRY: SED-SCRIPT => TEXT` line of the test edits the stream and gives what must then be
printed, with " | " between lines; "..." stands for anything. `TRY-CHIP:` is only for that chip.
"""

import re
import subprocess
import sys
from pathlib import Path

test, chip, code, *streams = sys.argv[1:]
tries = re.findall(rf"^TRY(?:-{chip})?: (.*?) ?=> (.*)", Path(test).read_text(), re.MULTILINE)
failures = [] if tries else ["the test tries nothing"]
for script, expected in tries:
    stream = subprocess.check_output(["sed", "-E", script, *streams], text=True)
    run = subprocess.run(["test-card-stream", chip, code], input=stream, text=True,
                         stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    printed = " | ".join(run.stdout.splitlines())
    if not re.fullmatch(".*".join(map(re.escape, expected.split("..."))), printed):
        failures.append(f"{chip}: {script}\n  expected: {expected}\n   printed: {printed}")
sys.exit("\n".join(failures) or None)
