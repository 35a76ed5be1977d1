"""Builds with the OpenCL driver, while another thread runs numpy and SIGCHLD is ignored."""

import signal
import threading
from pathlib import Path

import numpy
import psutil
import pyopencl

context = pyopencl.Context(pyopencl.get_platforms()[0].get_devices())
assert not psutil.Process().children()
signal.signal(signal.SIGCHLD, signal.SIG_IGN)
is_over = threading.Event()


def multiply():
    matrix = numpy.ones((300, 300))
    while not is_over.is_set():
        matrix @ matrix


thread = threading.Thread(target=multiply)
thread.start()
try:
    for value in range(5):
        source = f"enum {{ A = {value} }}; kernel void k(global int *p) {{ *p = A; }}"
        assert pyopencl.Program(context, source).build(cache_dir=False).k.num_args == 1
finally:
    is_over.set()
thread.join()
assert "libLLVM" not in Path("/proc/self/maps").read_text()
