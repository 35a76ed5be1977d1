"""Builds the file that is named with the OpenCL driver."""

import sys
from pathlib import Path

import pyopencl

context = pyopencl.Context(pyopencl.get_platforms()[0].get_devices())
pyopencl.Program(context, Path(sys.argv[1]).read_text()).build(cache_dir=False)
