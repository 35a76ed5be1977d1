"""Prints how many tests passed and failed, from files of the JSON that `lit --output` writes.
A run that left no file counts as one failure."""

import json
import sys
from collections import Counter
from pathlib import Path

codes = Counter()
for path in map(Path, sys.argv[1:]):
    tests = json.loads(path.read_text())["tests"] if path.exists() else [{"code": "UNRESOLVED"}]
    codes.update(test["code"] for test in tests)
failed = sum(codes[code] for code in ("FAIL", "XPASS", "UNRESOLVED", "TIMEOUT"))
print(f"{codes['PASS']} passed, {failed} failed")
