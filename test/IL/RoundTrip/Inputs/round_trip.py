"""Runs execution tests after compiling them to AMD IL and back.

usage: round_trip.py CPU DIRECTORY FILE...
"""

import shutil
import sys
from pathlib import Path

from execute.case import read_case
from execute.check import fill_in_from_host, wrong_results
from execute.simulator import ToolFailed, launch_command, run_tool


def check(path, cpu, folder):
    case = read_case(path)
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    fill_in_from_host(case, folder)
    text, code = str(folder / "out.il"), str(folder / "out.o")
    run_tool(["amdil-cc", f"-mcpu={cpu}", "-mattr=+il", *case.build_options, str(path), "-o", text])
    run_tool(["amdil-cc", f"-mcpu={cpu}", text, "-o", code])
    assert case.launches
    for number, launch in enumerate(case.launches):
        words, outputs = launch_command(launch, folder / str(number))
        print(run_tool(["amdil-run", code, *words]), end="")
        if wrong := wrong_results(launch, outputs):
            raise ToolFailed(f"{launch.kernel}: " + "\n".join(wrong))


def main(cpu, directory, *files):
    failures = []
    for path in map(Path, files):
        try:
            check(path, cpu, Path(directory, path.stem))
        except ToolFailed as error:
            failures.append(f"{path.name}: {error}")
    sys.exit("\n".join(failures) or None)


if __name__ == "__main__":
    main(*sys.argv[1:])
