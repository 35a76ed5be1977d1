"""Runs piglit's OpenCL tests, and ours in its format, on the driver. Exits with 1 unless every
outcome is the expected one: an unexpected pass fails too."""

import argparse
import json
import os
import re
import shutil
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from conformance import mesa
from conformance.expectations import PASSES, Expectation, read_expectations
from conformance.opcodes import print_unchecked_opcodes
from conformance.piglit import LENIENT, OUTCOMES, PASS, Result, Test, find_tests, run_test
from conformance.radeon import card_prefix, report_checker
from conformance.spirv import PRODUCERS, through_spirv

FOLDER = Path(__file__).resolve().parent
ROOT = FOLDER.parents[1]


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="tools/dev conformance", description=__doc__)
    add = parser.add_argument
    add("patterns", nargs="*", metavar="REGEX", help="run only matching tests")
    add("--cpu", default=os.environ.get("AMDIL_CPU") or "cypress", help="default: %(default)s")
    add("--codegen", choices=("amdil", "il", "r600"),
        default=os.environ.get("AMDIL_CODEGEN") or "amdil", help="default: %(default)s")
    add("--options", default=os.environ.get("AMDIL_BUILD_OPTIONS", ""),
        help="more build options, as in --options=-O0")
    add("--mesa", action="store_true", help="run Debian's Mesa on the virtual card instead")
    add("--spirv", choices=PRODUCERS, help="run the program tests as SPIR-V from this compiler")
    add("--failed", action="store_true", help="run only what has not yet had its expected outcome")
    add("--radeon", action="store_true", help="use the radeon device, on the virtual card")
    add("--list", action="store_true", help="print the tests and what is expected of them")
    add("--opcodes", action="store_true",
        help="from earlier runs, print the opcodes that we emit and upstream does not")
    add("-j", "--jobs", type=int, default=len(os.sched_getaffinity(0)))
    add("--timeout", type=float, default=300, help="seconds for each test; default: %(default)s")
    add("--build", type=Path, default=ROOT / "build", help="the build folder")
    add("--expected", type=Path, help="another list of expected failures")
    add("--output", type=Path, help="a file for the results, in the JSON of lit --output")
    return parser.parse_args()


def results_folder(arguments: argparse.Namespace) -> Path:
    """Holds a folder for each test, with its outcome, its output and the objects that it built."""
    device = "radeon-" * arguments.radeon
    name = f"{arguments.cpu}-{device}{arguments.codegen}" + re.sub(r"[^\w-]", "", arguments.options)
    if arguments.spirv:
        name += f"-spirv-{arguments.spirv}"
    if arguments.mesa:
        name = f"{arguments.cpu}-mesa"
    return Path(arguments.build).resolve() / "conformance" / name


def last_outcome(folder: Path) -> str | None:
    return (folder / "outcome").read_text() if (folder / "outcome").exists() else None


def run_and_record(test: Test, piglit: Path, arguments: argparse.Namespace) -> Result:
    folder = results_folder(arguments) / test.name
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    if arguments.spirv:
        test = through_spirv(test, arguments.spirv, arguments.build.resolve(), folder)
    if arguments.radeon:
        prefix = card_prefix(arguments.build.resolve(), arguments.cpu, test.name == LENIENT)
        test = Test(test.name, prefix + test.command)
    environment = os.environ | {
        "AMDIL_DEVICE": "simulator",
        "OCL_ICD_VENDORS": str(arguments.build.resolve() / "etc/OpenCL/vendors"),
        "AMDIL_CPU": arguments.cpu,
        "AMDIL_CODEGEN": arguments.codegen,
        "AMDIL_BUILD_OPTIONS": arguments.options,
        "AMDIL_DUMP": str(folder),
        "AMDIL_VERIFY": "1",
    }
    run = mesa.run_test if arguments.mesa else run_test
    result = run(test, piglit, environment, arguments.timeout)
    (folder / "log").write_text(result.output)
    (folder / "outcome").write_text(result.outcome)
    return result


def first_complaint(output: str) -> str:
    found = re.search(r"^.*(error:|ERROR|Expecting|Error at|Failed).*", output, re.MULTILINE)
    return found[0].strip()[:200] if found else ""


def is_surprise(result: Result, expected: dict[str, Expectation]) -> bool:
    return (result.outcome != expected.get(result.test.name, PASSES).outcome
            and not mesa.is_beyond_clover(result))


def run_all(tests: list[Test], piglit: Path, expected: dict[str, Expectation],
            arguments: argparse.Namespace) -> list[Result]:
    results = []
    pool = ThreadPoolExecutor(max(arguments.jobs, 1))
    try:
        for result in pool.map(lambda test: run_and_record(test, piglit, arguments), tests):
            results.append(result)
            name, wanted = result.test.name, expected.get(result.test.name, PASSES).outcome
            line = f"[{len(results)}/{len(tests)}] {name}: {result.outcome}, {result.seconds:.1f} s"
            if is_surprise(result, expected):
                line += f"; UNEXPECTED, should be {wanted}. {first_complaint(result.output)}"
            print(line, flush=True)
    finally:
        pool.shutdown(cancel_futures=True)
    return results


def print_summary(results: list[Result]) -> None:
    counts = Counter((result.test.name.split("/")[0], result.outcome) for result in results)
    print(f"\n{'':12}" + "".join(f"{outcome:>12}" for outcome in OUTCOMES))
    for group in sorted({group for group, _ in counts}):
        print(f"{group:12}" + "".join(f"{counts[group, outcome]:12}" for outcome in OUTCOMES))


def write_results(path: Path, results: list[Result], surprises: list[Result]) -> None:
    """A listed skip or failure counts neither as a pass nor as a failure."""
    def code(result: Result) -> str:
        if result.outcome == PASS:
            return "XPASS" if result in surprises else "PASS"
        return "FAIL" if result in surprises else "XFAIL"

    tests = [{"name": result.test.name, "code": code(result)} for result in results]
    path.write_text(json.dumps({"tests": tests}, indent=2))


def main() -> int:
    arguments = parse_arguments()
    if arguments.opcodes:
        print_unchecked_opcodes(arguments.build)
        return 0
    piglit = next(arguments.build.resolve().glob("debian/usr/lib/*/piglit"), None)
    if not piglit:
        raise ValueError(f"piglit is not in {arguments.build}/debian; run tools/dev unpack")
    tests = find_tests(piglit, ROOT / "test")
    lists = ["expected.toml"] + ["expected-r600.toml"] * (arguments.codegen == "r600")
    lists += [f"expected-spirv-{arguments.spirv}.toml"] * bool(arguments.spirv)
    if arguments.mesa:
        tests = mesa.find_tests(piglit, ROOT / "test", arguments.build.resolve(), arguments.cpu)
        lists = ["expected-mesa.toml"]
    expected: dict[str, Expectation] = {}
    for path in [arguments.expected] if arguments.expected else map(FOLDER.joinpath, lists):
        expected |= read_expectations(path, arguments.cpu, [test.name for test in tests])
    if arguments.spirv:
        tests = [test for test in tests if test.name.startswith("program/")]
    if arguments.patterns:
        tests = [test for test in tests if re.search("|".join(arguments.patterns), test.name)]
    if not tests:
        raise ValueError("no test matches; --list names them all")
    if arguments.failed:
        tests = [test for test in tests if last_outcome(results_folder(arguments) / test.name)
                 != expected.get(test.name, PASSES).outcome]
    if arguments.list:
        for test in tests:
            wanted = expected.get(test.name, PASSES)
            print(f"{test.name}: {wanted.outcome}. {wanted.reason}".rstrip())
        return 0

    results = run_all(tests, piglit, expected, arguments)
    print_summary(results)
    surprises = [result for result in results if is_surprise(result, expected)]
    print(f"\n{sum(result.outcome == PASS for result in results)} of {len(results)} pass; "
          f"{len(surprises)} unexpected. Logs are in {results_folder(arguments)}")
    for result in surprises:
        print(f"  {result.test.name}: {result.outcome}")
    if arguments.output:
        write_results(arguments.output, results, surprises)
    rejected = arguments.radeon and not report_checker(result.output for result in results)
    return 1 if surprises or rejected or not mesa.report_clover(results) else 0


if __name__ == "__main__":
    try:
        sys.exit(main())
    except (OSError, ValueError, re.error) as error:
        print(f"conformance: error: {error}", file=sys.stderr)
        sys.exit(2)
