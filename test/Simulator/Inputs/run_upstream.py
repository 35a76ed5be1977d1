"""Runs an execution test's kernels as upstream's R600 target compiles them.

usage: run_upstream.py FILE CPU FOLDER. Prints each kernel whose results equal the host's.
"""

import sys
from pathlib import Path

from execute.case import read_case
from execute.check import fill_in_from_host, wrong_results
from execute.simulator import launch_command, run_tool

LLVM = Path("/usr/lib/llvm-22/bin")

source, cpu, folder = Path(sys.argv[1]), sys.argv[2], Path(sys.argv[3])
folder.mkdir(parents=True, exist_ok=True)
case = read_case(source)
fill_in_from_host(case, folder)
bitcode, code = str(folder / "upstream.bc"), str(folder / "upstream.o")
libclc = ["-Xclang", "-mlink-builtin-bitcode", "-Xclang", f"/usr/lib/clc/{cpu}-r600--.bc"]
run_tool([str(LLVM / "clang"), "-target", "r600--", f"-mcpu={cpu}", "-O2", "-ffp-contract=off",
          "-emit-llvm", "-c", *libclc, str(source), "-o", bitcode])  # fmt: skip
kernels = ",".join(launch.kernel for launch in case.launches)
run_tool([str(LLVM / "opt"), "-passes=internalize,globaldce",
          f"-internalize-public-api-list={kernels}", bitcode, "-o", bitcode])  # fmt: skip
run_tool([str(LLVM / "llc"), "-march=r600", f"-mcpu={cpu}", "-filetype=obj", bitcode, "-o", code])
right = 0
for launch in case.launches:
    words, outputs = launch_command(launch, folder / launch.kernel)
    run_tool(["amdil-run", "--upstream", code, *words])
    wrong = wrong_results(launch, outputs)
    print(launch.kernel, *wrong or ["is right"])
    right += not wrong
print(f"{right} of {len(case.launches)} are right")
