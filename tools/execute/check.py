"""Runs a test on some targets, and compares what it computes with what is expected."""

import shlex
import shutil
import sys
from dataclasses import dataclass
from pathlib import Path

from .case import Case, Launch
from .host import Host
from .simulator import Target, ToolFailed, compile_what_fits, launch_command, run_tool
from .values import differences

SHOWN_DIFFERENCES = 4


@dataclass(frozen=True)
class Failure:
    target: Target
    kernel: str  # Empty if the file did not compile.
    message: str

    def __str__(self) -> str:
        return f"FAIL {self.target} {self.kernel}: {self.message}"


def fill_in_from_host(case: Case, folder: Path) -> None:
    """Gives every output that lacks expected contents those that the host computes."""
    host = None
    for launch in case.launches:
        if all(item.expected is not None for item in launch.arguments if item.is_output):
            continue
        host = host or Host(case, folder)
        for argument, contents in zip(launch.arguments, host.run(launch)):
            if argument.is_output and argument.expected is None:
                argument.expected = contents


def wrong_results(launch: Launch, outputs: dict[int, Path]) -> list[str]:
    lines = []
    for index, file in outputs.items():
        argument = launch.arguments[index]
        assert argument.expected is not None
        wrong = differences(argument.type, file.read_bytes(), argument.expected)
        if wrong:
            shown = "; ".join(wrong[:SHOWN_DIFFERENCES])
            lines.append(f"argument {index} differs in {len(wrong)} places: {shown}")
    return lines


def check_case(case: Case, targets: list[Target], folder: Path) -> list[Failure]:
    """Empties `folder`, and leaves in it all that is needed to repeat a failure."""
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    fill_in_from_host(case, folder)
    commands = [launch_command(item, folder / str(n)) for n, item in enumerate(case.launches)]
    failures = []
    for target in targets:
        try:
            code, left_out = compile_what_fits(case, target, folder)
        except ToolFailed as error:
            failures.append(Failure(target, "", str(error)))
            continue
        for launch, (words, outputs) in zip(case.launches, commands):
            if launch.kernel in left_out:
                print(f"{target} lacks what {launch.kernel} needs", file=sys.stderr)
                continue
            command = ["amdil-run", str(code), *words, *target.run_options]
            try:
                print(run_tool(command), end="")
                if wrong := wrong_results(launch, outputs):
                    raise ToolFailed("\n".join([*wrong, shlex.join(command)]))
            except ToolFailed as error:
                failures.append(Failure(target, launch.kernel, str(error)))
    return failures
