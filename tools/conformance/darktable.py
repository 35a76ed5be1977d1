"""Has darktable-cli develop a picture through the driver and on the CPU, and compares the two."""

import argparse
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from conformance.radeon import card_prefix, report_checker

WIDTH, HEIGHT = 128, 96
ROOT = Path(__file__).resolve().parents[2]
# darktable has no OpenCL version of this last step, which only converts to 8 bits.
CPU_ONLY = {"display encoding"}


def draw_picture(path: Path) -> None:
    pixels = bytes(value % 256 for y in range(HEIGHT) for x in range(WIDTH)
                   for value in (2 * x, 2 * y + 30, x * y))
    path.write_bytes(b"P6\n%d %d\n255\n" % (WIDTH, HEIGHT) + pixels)


def develop(picture: Path, edit: Path, name: str, prefix: list[str],
            options: list[str]) -> tuple[list[float], str]:
    """The result's samples, from 0 to 1, and darktable's log."""
    folder = picture.parent / name
    output = folder.with_suffix(".ppm")
    log = subprocess.run(
        [*prefix, "darktable-cli", picture, edit, output, "--core", "--configdir", folder,
         "--cachedir", folder, "-d", "opencl", "-d", "perf", *options],
        check=True, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, errors="replace").stdout
    samples = output.read_bytes().split(b"\n", 3)[3]  # 16 bits each, big endian.
    return [(high << 8 | low) / 65535 for high, low in zip(samples[::2], samples[1::2])], log


def main() -> int:
    parser = argparse.ArgumentParser(prog="tools/dev darktable", description=__doc__)
    parser.add_argument("edit", nargs="?", type=Path, help="an XMP file; by default, five modules",
                        default=Path(__file__).with_name("darktable-edit.xmp"))
    parser.add_argument("--radeon", action="store_true",
                        help="use the radeon device, on the virtual card")
    arguments = parser.parse_args()
    edit, cpu = arguments.edit, os.environ.get("AMDIL_CPU") or "cypress"
    prefix = card_prefix(ROOT / "build", cpu, lenient=True) if arguments.radeon else []
    os.environ["AMDIL_DEVICE"] = "simulator"
    os.environ["OCL_ICD_VENDORS"] = str(ROOT / "build/etc/OpenCL/vendors")
    os.environ.setdefault("AMDIL_STRICT", "1")
    device = f"amdil{cpu}{'radeon' if prefix else 'simulated'}"
    with tempfile.TemporaryDirectory() as folder:
        picture = Path(folder) / "picture.ppm"
        draw_picture(picture)
        on_cpu, _ = develop(picture, edit, "cpu", [], ["--disable-opencl"])
        on_device, log = develop(picture, edit, "device", prefix, [
            "--conf", "opencl=TRUE", "--conf", "dt_cpubenchmark=1.0",
            "--conf", f"cldevice_v4_{device}=0 250 0 16 16 128 0 0 1.0 0.000"])

    places = dict(re.findall(r"processed `(.*)' on (\w+)", log))
    for module, place in places.items():
        print(f"{module}: {place}")
    difference = max(abs(a - b) for a, b in zip(on_cpu, on_device, strict=True)) * 255
    print(f"The largest difference from the CPU's result is {difference:.3f}/255")
    all_on_device = {place for module, place in places.items() if module not in CPU_ONLY} == {"GPU"}
    accepted = not prefix or report_checker([log])
    return 0 if all_on_device and accepted and difference <= 1 else 1


if __name__ == "__main__":
    sys.exit(main())
