"""The tests that Debian's Mesa runs on the virtual card."""

import re
import sys
from dataclasses import replace
from pathlib import Path

from conformance import piglit as opencl
from conformance.piglit import PASS, Result, Test

OPENGL = ["env", "EGL_PLATFORM=surfaceless", "PIGLIT_PLATFORM=surfaceless_egl",
          "MESA_SHADER_CACHE_DISABLE=true"]
WHOLE_CLOVER_RUN, LEAST_CLOVER_PASSES = 600, 450


def shader_runner(piglit: Path, script: Path) -> str:
    is_embedded = re.search("^GL ES", script.read_text(errors="replace"), re.MULTILINE)
    return str(piglit / "bin" / ("shader_runner_gles3" if is_embedded else "shader_runner"))


def opengl_tests(piglit: Path, ours: Path, card: list[str]) -> list[Test]:
    glsl = ours / "Card/Inputs/glsl"
    programs = [Test(f"glsl/{path.stem}", [*card, *OPENGL, sys.executable, str(path)])
                for path in glsl.glob("*.py")]
    return programs + [
        Test(f"{group}/{path.relative_to(folder).with_suffix('')}",
             [*card, *OPENGL, shader_runner(piglit, path), str(path), "-auto", "-fbo"])
        for group, folder in (("compute", piglit / "tests/spec"),
                              ("compute", piglit / "generated_tests/spec"),
                              ("glsl", glsl))
        for path in folder.rglob("*.shader_test")
    ]


def clover_tests(piglit: Path, ours: Path, build: Path, card: list[str]) -> list[Test]:
    """piglit's OpenCL programs, compiled by us: test/Card/clover.c hands Clover the objects."""
    libraries = piglit.parent
    clover = [f"OCL_ICD_VENDORS={libraries}/libMesaOpenCL.so.1",
              f"GALLIUM_PIPE_SEARCH_DIR={libraries}/gallium-pipe",
              f"LD_LIBRARY_PATH={piglit}/lib:{build}/lib",
              "LD_PRELOAD=libtest-clover.so"]
    tests = []
    for test in opencl.find_tests(piglit, ours):
        if test.name.startswith("program/"):
            header = Path(test.command[-1]).read_text(errors="replace")
            options = re.search(r"^build_options *: *([^#\n]*)", header, re.MULTILINE)
            settings = [*clover, f"AMDIL_BUILD_OPTIONS={options[1] if options else ''}"]
            tests.append(Test(test.name.replace("program", "clover", 1),
                              ["env", *settings, *card, *test.command]))
    return tests


def find_tests(piglit: Path, ours: Path, build: Path, cpu: str) -> list[Test]:
    """The groups are piglit's compute shaders, our own glsl, and clover."""
    card = [str(build / "bin/amdil-card"), "--cpu", cpu, "--stats", "--warn"]
    tests = opengl_tests(piglit, ours, card) + clover_tests(piglit, ours, build, card)
    return sorted(tests, key=lambda test: test.name)


def is_vouched_for(result: Result) -> bool:
    """A test can pass in spite of the card's error, or on Mesa's software renderer."""
    group = result.test.name.split("/")[0]
    if "amdil-card: error" in result.output:
        return False
    if group == "clover" and " 0 broken precautions" not in result.output:
        return False
    only_links = group == "compute" and not re.search(
        "^compute ", Path(result.test.command[-3]).read_text(errors="replace"), re.MULTILINE)
    return only_links or " 0 dispatches" not in result.output


def is_beyond_clover(result: Result) -> bool:
    return result.outcome == "skip" and "it needs what stock Mesa lacks" in result.output


def report_clover(results: list[Result]) -> bool:
    """No list says which kernels are beyond Clover, so their share of a large run is bounded."""
    outcomes = [result.outcome for result in results if result.test.name.startswith("clover/")]
    is_enough = len(outcomes) < WHOLE_CLOVER_RUN or outcomes.count(PASS) >= LEAST_CLOVER_PASSES
    if not is_enough:
        print(f"Fewer than {LEAST_CLOVER_PASSES} programs run on Clover.")
    return is_enough


def run_test(test: Test, piglit: Path, environment: dict[str, str], timeout: float) -> Result:
    result = opencl.run_test(test, piglit, environment, timeout)
    if result.outcome == PASS and not is_vouched_for(result):
        return replace(result, outcome="fail")
    return result
