"""Checks an AMDIL_STATS file of two launches of blur, the second with higher costs."""

import json
import sys

first, second = map(json.loads, open(sys.argv[1]))
assert list(first)[:4] == ["kernel", "cycles", "alu_groups", "gprs"]
assert first["kernel"] == "blur" and first["alu_groups"] > 0 and first["gprs"] > 0
assert second["cycles"] > first["cycles"] > 0
assert second["time_latency"] > first["time_latency"]
assert second["cycles"] == second["time_" + second["bound"]]
assert all(second[key] == first[key] for key in ("kernel", "alu_groups", "gprs", "least_cycles"))
