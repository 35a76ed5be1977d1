"""lit's configuration. `lit-22 test/PATH` tests build/; `-D build=DIR` names another build."""

import os
import shlex
import sys
from pathlib import Path

import lit.formats

source = Path(__file__).resolve().parent.parent
build = Path(lit_config.params.get("build", source / "build")).resolve()
llvm = Path("/usr/lib/llvm-22/bin")

config.name = "AMDIL"
config.test_format = lit.formats.ShTest(execute_external=True)
config.suffixes = [".ll", ".mir", ".s", ".cl", ".il", ".test"]
config.excludes = ["Inputs"]
config.test_source_root = str(source / "test")
config.test_exec_root = str(build / "test")
if lit_config.params.get("slow"):
    config.available_features.add("slow")
else:
    lit_config.maxIndividualTestTime = lit_config.maxIndividualTestTime or 300
if (build / "linux/checker.so").exists():
    config.available_features.add("linux-checker")

config.environment.update(
    PATH=os.pathsep.join([str(build / "bin"), str(llvm), os.environ["PATH"]]),
    PYTHONPATH=str(source / "tools"),
    OCL_ICD_VENDORS=str(build / "etc/OpenCL/vendors"),
    AMDIL_VERIFY="1",
    AMDIL_STRICT="1",
    AMDIL_PROBE_VIRTUAL="1",  # amdil-probe then refuses a real card.
)

config.substitutions += [
    (name, shlex.quote(str(path)))
    for name, path in {
        "%upstream-llc": llvm / "llc",
        "%libclc": "/usr/lib/clc",
        "%python": sys.executable,
        "%build": build,
        "%root": source,
    }.items()
]
