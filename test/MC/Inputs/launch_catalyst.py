"""Runs the kernel of catalyst.s through the driver, from each of its containers."""
import warnings

import numpy
import pyopencl as cl

warnings.simplefilter("ignore")
device = cl.get_platforms()[0].get_devices()[0]
context = cl.Context([device])
queue = cl.CommandQueue(context)


def buffer(*values):
    return cl.Buffer(context, cl.mem_flags.COPY_HOST_PTR, hostbuf=numpy.int32(values))


def launch(path, output, *arguments):
    with open(path, "rb") as file:
        program = cl.Program(context, [device], [file.read()]).build()
    program.all_kernels()[0](queue, (4,), (2,), *arguments)
    result = numpy.zeros(output.size // 4, numpy.int32)
    cl.enqueue_copy(queue, result, output)
    print(path, *result)


for path in "k.bin", "k.cal":
    out = buffer(0, 0, 0, 0)
    launch(path, out, buffer(1, 2, 3, 4), out, numpy.int32(100), cl.LocalMemory(8))
uav = buffer(1, 2, 3, 4, 0, 0, 0, 0)
launch("plain.cal", uav, buffer(0, 0, 0, 0, 2, 0, 0, 0),
       buffer(0, 0, 0, 0, 16, 0, 0, 0, 100, 0, 0, 0, 7, 0, 0, 0), uav)
