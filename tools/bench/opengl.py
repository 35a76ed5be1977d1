"""Runs a workload's GLSL twin through OpenGL: `python3 -m bench.opengl NAME`.

It prints nothing if the result is right, and otherwise what went wrong.
"""

import sys
from ctypes import CDLL, CFUNCTYPE, byref, c_char_p, c_int, c_ssize_t, c_void_p
from pathlib import Path
from typing import Any

import numpy as np

from .device import Array, Device, Size, narrowed
from .workloads import WORKLOADS
from .workloads.data import Data, WrongResult

SURFACELESS, OPENGL_API, MAJOR, MINOR, NONE = 0x31DD, 0x30A2, 0x3098, 0x30FB, 0x3038
COMPUTE_SHADER, LINK_STATUS, ACTIVE_UNIFORMS, UNIFORM = 0x91B9, 0x8B82, 0x8B86, 0x92E1
STORAGE_BUFFER, DYNAMIC_COPY, ALL_BARRIERS, TYPE, LOCATION = 0x90D2, 0x88EA, -1, 0x92FA, 0x930E
# For each type of uniform, what sets it and how many numbers it has.
SETTERS = {0x1404: ("1iv", 1), 0x1405: ("1uiv", 1), 0x1406: ("1fv", 1), 0x8B52: ("4fv", 4)}
LOCATIONS_APART = 256  # As in common.comp.

egl = CDLL("libEGL.so.1")
for function in (egl.eglGetProcAddress, egl.eglGetPlatformDisplay, egl.eglCreateContext):
    function.restype = c_void_p


def gl(name: str, *arguments: Any) -> int:
    return int(CFUNCTYPE(c_int)(egl.eglGetProcAddress(f"gl{name}".encode()))(*arguments))


def open_context() -> None:
    display = c_void_p(egl.eglGetPlatformDisplay(SURFACELESS, None, None))
    egl.eglInitialize(display, None, None)
    egl.eglBindAPI(OPENGL_API)
    context = egl.eglCreateContext(display, None, None, (c_int * 5)(MAJOR, 4, MINOR, 5, NONE))
    if not context or not egl.eglMakeCurrent(display, None, None, c_void_p(context)):
        sys.exit("there is no OpenGL 4.5")


def extent(array: Array) -> tuple[c_ssize_t, c_void_p]:
    return c_ssize_t(array.nbytes), c_void_p(array.ctypes.data)


def set_uniforms(program: int, arguments: list[Array]) -> set[int]:
    """Returns the numbers of the arguments that are uniforms."""
    count, found, numbers = c_int(), (c_int * 2)(), set()
    gl("GetProgramiv", program, ACTIVE_UNIFORMS, byref(count))
    for index in range(count.value):
        asked = (c_int * 2)(TYPE, LOCATION)
        gl("GetProgramResourceiv", program, UNIFORM, index, 2, asked, 2, None, found)
        (setter, width), number = SETTERS[found[0]], found[1] // LOCATIONS_APART
        values = arguments[number]
        gl(f"Uniform{setter}", found[1], values.size // width, extent(values)[1])
        numbers.add(number)
    return numbers


class GlDevice(Device):
    def __init__(self, source: Path) -> None:
        super().__init__(None, None)
        self.source = source

    def build(self, name: str, group: list[int]) -> int:
        """A twin of several kernels tells them apart by a macro."""
        sizes = ", ".join(f"local_size_{axis} = {size}" for axis, size in zip("xyz", group))
        twin = self.source.read_text()
        text = self.source.with_stem("common").read_text() + f"layout({sizes}) in;\n"
        text += f"#define {name}\n" * (f"#ifdef {name}" in twin) + twin
        program = gl("CreateShaderProgramv", COMPUTE_SHADER, 1, byref(c_char_p(text.encode())))
        linked = c_int()
        gl("GetProgramiv", program, LINK_STATUS, byref(linked))
        if not linked.value:
            raise WrongResult("does not compile")
        return program

    def launch(self, name: str, grid: Size, group: Size, *arguments: object) -> None:
        items, lanes = ([*np.ravel(size).tolist(), 1, 1][:3] for size in (grid, group))
        program = self.build(name, lanes)
        gl("UseProgram", program)
        arrays = [np.asarray(narrowed(argument)) for argument in arguments]
        uniforms = set_uniforms(program, arrays)
        buffers = {number: c_int() for number in range(len(arrays)) if number not in uniforms}
        for number, buffer in buffers.items():
            gl("GenBuffers", 1, byref(buffer))
            gl("BindBufferBase", STORAGE_BUFFER, number, buffer)
            gl("BufferData", STORAGE_BUFFER, *extent(arrays[number]), DYNAMIC_COPY)
        gl("DispatchCompute", *(count // size for count, size in zip(items, lanes)))
        gl("MemoryBarrier", ALL_BARRIERS)
        for number, buffer in buffers.items():
            gl("GetNamedBufferSubData", buffer, c_ssize_t(0), *extent(arrays[number]))


def main() -> None:
    workload = WORKLOADS[sys.argv[1]]
    open_context()
    try:
        workload.drive(GlDevice(workload.twin), Data())
    except WrongResult as error:
        print(error)


main()
