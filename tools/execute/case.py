"""Reads a test file's header, a dialect of piglit's cl-program-tester format."""

import math
import re
import shlex
from dataclasses import dataclass
from pathlib import Path

from .values import Type, parse_values

SAMPLER_BITS = {
    "normalized_coords": {"0": 0x00, "1": 0x01},
    "addressing_mode": {
        "none": 0x00, "clamp_to_edge": 0x02, "clamp": 0x04, "repeat": 0x06, "mirrored_repeat": 0x08,
    },
    "filter_mode": {"nearest": 0x10, "linear": 0x20},
}  # fmt: skip

Setting = tuple[str, str]


@dataclass
class Argument:
    kind: str  # value, buffer, local, null, alias, image or sampler
    type: Type = Type("uint", 1)
    data: bytes = b""  # The value, or the contents before the launch.
    is_output: bool = False
    expected: bytes | None = None  # An output without this is compared with the host's.
    aliased: int = 0  # The argument whose buffer an alias points into.
    offset: int = 0  # Of the alias there, in bytes.
    image_type: str = ""
    image_size: tuple[int, ...] = ()  # Width, height, and depth or layers. Texels are RGBA.


@dataclass
class Launch:
    name: str
    kernel: str
    global_size: list[int]
    local_size: list[int]
    global_offset: list[int]
    arguments: list[Argument]


@dataclass
class Case:
    path: Path
    build_options: list[str]
    needs_doubles: bool
    launches: list[Launch]


def named_values(words: list[str]) -> dict[str, str]:
    return dict(zip(words[::2], words[1::2], strict=True))


def parse_argument(words: list[str], seed: str) -> tuple[Argument, list[str]]:
    """The argument, with zeros for contents, and the words that give its real ones."""
    if words[0] == "sampler":
        bits = sum(SAMPLER_BITS[key][mode.lower()] for key, mode in named_values(words[1:]).items())
        return Argument("sampler", data=bits.to_bytes(4, "little")), []
    if words[0] == "alias":
        return Argument("alias", aliased=int(words[1]), offset=int([*words, "0"][2])), []
    if words[0] == "image":
        end = words.index("image_type")
        layout = named_values(words[end:])
        size = tuple(int(layout.get(f"image_{axis}", 1)) for axis in ("width", "height", "depth"))
        texels = bytes(16 * math.prod(size))
        image = Argument("image", Type.parse(words[1]), texels)
        image.image_type, image.image_size = layout["image_type"].lower(), size
        return image, words[2:end]
    if words[0] in ("buffer", "local"):
        name, count = words[1].rstrip("]").split("[")
        of = Type.parse(name)
        if words[2:] == ["NULL"]:
            return Argument("null"), []
        return Argument(words[0], of, bytes(int(count) * of.width * of.scalar_bytes)), words[2:]
    of = Type.parse(words[0])
    return Argument("value", of, parse_values(of, 1, words[1:], seed)), []


def parse_arguments(settings: list[Setting], seed: str) -> list[Argument]:
    # A test's own line replaces the one in [config]. An argument may be both input and output.
    lines = {(key, int(text.split()[0])): text for key, text in settings if key.startswith("arg_")}
    arguments: dict[int, Argument] = {}
    for (key, index), text in sorted(lines.items()):
        parsed, words = parse_argument(text.split()[1:], f"{seed} {index}")
        argument = arguments.setdefault(index, parsed)
        contents = None
        if words and words != ["host"]:
            count = len(parsed.data) // (parsed.type.width * parsed.type.scalar_bytes)
            contents = parse_values(parsed.type, count, words, f"{seed} {index}")
        if key == "arg_out":
            argument.is_output, argument.expected, argument.type = True, contents, parsed.type
        elif contents:
            argument.data = contents
    return [arguments[index] for index in range(len(arguments))]


def parse_launch(settings: list[Setting]) -> Launch:
    values = dict(settings)
    dimensions = int(values.get("dimensions", 1))
    global_size, local_size, global_offset = (
        [int(word) for word in text.split()[:dimensions]]
        for text in (
            values["global_size"],
            values.get("local_size", values["global_size"]),
            values.get("global_offset", "0 0 0"),
        )
    )
    kernel = values["kernel_name"]
    name = values.get("name", kernel)
    arguments = parse_arguments(settings, name)
    if not any(argument.is_output for argument in arguments):
        raise ValueError(f"'{name}' has no arg_out, so it checks nothing")
    return Launch(name, kernel, global_size, local_size, global_offset, arguments)


def read_case(path: Path) -> Case:
    header = re.search(r"/\*!(.*?)!\*/", path.read_text(), re.S)
    if not header:
        raise ValueError("no /*! ... !*/ header")
    text = re.sub(r"^; ?", "", header[1], flags=re.M)  # LLVM IR has it in comments.
    sections: list[list[Setting]] = []
    for line in text.replace("\\\n", " ").splitlines():
        if line in ("[config]", "[test]"):
            sections.append([])
        elif line.strip():
            key, value = line.split(":", 1)
            sections[-1].append((key, value.strip()))
    config, *tests = sections
    if not tests:
        raise ValueError("no [test] section")
    shared = [setting for setting in config if setting[0] != "name"]
    return Case(
        path,
        shlex.split(dict(config).get("build_options", "")),
        "cl_khr_fp64" in dict(config).get("require_device_extensions", ""),
        [parse_launch(shared + test) for test in tests],
    )
