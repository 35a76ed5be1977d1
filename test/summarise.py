"""Prints how many tests passed and failed, from the JSON that `lit --output` writes."""

import json
import sys
from collections import Counter

with open(sys.argv[1]) as results:
    codes = Counter(test["code"] for test in json.load(results)["tests"])
failed = sum(codes[code] for code in ("FAIL", "XPASS", "UNRESOLVED", "TIMEOUT"))
print(f"{codes['PASS']} passed, {failed} failed")
