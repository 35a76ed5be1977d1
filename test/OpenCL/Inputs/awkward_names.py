"""Launches kernels with awkward names, from LLVM IR, and checks the file that AMDIL_STATS names."""

import json
import os
import struct
import subprocess
import zlib

import pyopencl as cl

# A name, and what JSON makes of it.
NAMES = {
    b'a", "cycles": -1, "b': 'a", "cycles": -1, "b',
    b"back\\slash\\u0041\\": "back\\slash\\u0041\\",
    b"line\nfeed\r\t\x01\x7f%s%n": "line\nfeed\r\t\x01\x7f%s%n",
    "\x80é€😀".encode(): "\x80é€😀",
    b"caf\xe9 \x80\xff": "caf\ufffd \ufffd\ufffd",
    b"\xc0\xaf \xed\xa0\x80 \xf4\x90\x80\x80 \xe2\x82": "?? ??? ???? ??".replace("?", "\ufffd"),
}


def compiled_object(code):
    header = struct.pack("<8sII16sII", b"AMDILCL", 1, 1, b"cypress", len(code), 0)
    return header + struct.pack("<I", zlib.crc32(header + bytes(4) + code)) + code


ir = 'target triple = "spir"\n'
for name in NAMES:
    ir += 'define spir_kernel void @"%s"() { ret void }\n' % "".join("\\%02x" % c for c in name)
bitcode = subprocess.run(["llvm-as"], input=ir.encode(), stdout=subprocess.PIPE, check=True).stdout

context = cl.create_some_context(interactive=False)
queue = cl.CommandQueue(context)
unit = cl.Program(context, context.devices, [compiled_object(bitcode)])
program = cl.link_program(context, [unit])._get_prg()
for kernel in program.all_kernels():
    cl._cl.enqueue_nd_range_kernel(queue, kernel, (1,), None).wait()

with open(os.environ["AMDIL_STATS"], encoding="utf-8") as stats:
    launches = [json.loads(line) for line in stats]
assert [launch["kernel"] for launch in launches] == list(NAMES.values()), launches
