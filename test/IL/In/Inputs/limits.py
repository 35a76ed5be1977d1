"""Reads a program that is at each IL limit of docs/limits.md, and one that is just past it."""

import resource
import subprocess
import sys
from pathlib import Path


def shader(body, macros=""):
    return f"{macros}il_cs_2_0\n{body}\nend\n"


def padded(size):
    return shader(";" * (size - len(shader(""))))


def nested_blocks(depth):
    return shader("if_logicalz r0.x\n" * depth + "endif\n" * depth)


def nested_calls(depth):
    return shader("call 1\n" + "".join(f"func {n}\ncall {n + 1}\n" for n in range(1, depth))
                  + f"func {depth}")


def grown(added):
    """A macro is written once, so each call after the first adds its length."""
    return shader("mcall(0) (), ()\n" * 513 + "mcall(1) (), ()\n" * 2,
                  "mdef(0)\n" + "nop\n" * 511 + "mend\n"
                  + "mdef(1)\n" + "nop\n" * (added - 512 * 511) + "mend\n")


def doubling_macros(count):
    macros = "".join(f"mdef({n + 1})\n" + f"mcall({n}) (), ()\n" * 2 + "mend\n"
                     for n in range(count))
    return shader(f"mcall({count}) (), ()", "mdef(0)\nnop\nmend\n" + macros)


def passing(values):
    """The function takes 1,024 lanes at each call."""
    return shader("call 1\n" * -(-values // 1024) + "func 1\n"
                  + "".join(f"mov r999, r{n}\n" for n in range(256)))


def cap_resources():
    resource.setrlimit(resource.RLIMIT_DATA, (512 << 20, 512 << 20))
    resource.setrlimit(resource.RLIMIT_CPU, (5, 5))


def read(text):
    Path(sys.argv[1]).write_text(text)
    return subprocess.run(["amdil-cc", "-emit-unit", sys.argv[1], "-o", "-"],
                          capture_output=True, preexec_fn=cap_resources)


def refuse(text, message):
    run = read(text)
    assert run.returncode == 1 and message in run.stderr.decode(), (message, run.stderr)


for make, limit, message in [
    (padded, 32 << 20, "32 MiB"),
    (nested_blocks, 1024, "blocks nest more than 1024 deep"),
    (nested_calls, 32, "calls and macros nest more than 32 deep"),
    (grown, 1 << 18, "would add more than 262144 instructions"),
    (lambda n: shader(f"dcl_cb cb0[{n}]"), 4096, "at most 4096 elements"),
    (lambda n: shader(f"dcl_cb cb{n}[1]"), 14, "cb14 is the last of its kind"),
    (lambda n: shader(f"dcl_lds_id(0) {n}"), 32768, "only 32768 bytes of LDS"),
    (lambda n: shader(f"dcl_num_thread_per_group {n}"), 1024, "1 to 1024 work-items"),
]:
    accepted = read(make(limit))
    assert accepted.returncode == 0, (message, accepted.stderr)
    refuse(make(limit + 1), message)
refuse(doubling_macros(31), "would add more than")
refuse(passing((1 << 21) + 1), "calls would pass more than 2097152")
refuse(nested_calls(100000), "nest more than 32 deep")
