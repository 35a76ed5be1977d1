"""Loads libamdil by a relative path, leaves that folder, and unloads it while a worker is idle."""

import _ctypes
import ctypes
import os
import sys

import psutil

folder, name = os.path.split(sys.argv[1])
os.chdir(folder)
library = ctypes.CDLL(f"./{name}")
os.chdir("/")

source = b"kernel void k(void) {}"
Word = ctypes.c_void_p
name_text, source_text = ctypes.create_string_buffer(b"k.cl"), ctypes.create_string_buffer(source)
file = (Word * 4)(ctypes.addressof(name_text), ctypes.addressof(source_text), len(source))
library.amdil_compile.restype = ctypes.POINTER(ctypes.c_int)
assert library.amdil_compile((Word * 9)(ctypes.addressof(file), 1)).contents.value == 0

_ctypes.dlclose(library._handle)
host = psutil.Process()
(worker,) = host.children()
worker.kill()
while host.num_threads() > 1:
    os.sched_yield()
assert not host.children()
