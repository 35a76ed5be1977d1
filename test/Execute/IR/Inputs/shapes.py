"""Prints an OpenCL kernel of some shape and size."""

import sys


def loops(depth):
    return "".join("do { *p += 1;" for _ in range(depth)) + "} while (*p & 1);" * depth


def exits(count):
    return "".join(f"if (p[0] == {n}) return; p[1] += 1;" for n in range(count))


def live(count):
    loads = "".join(f"uint v{n} = p[{n}];" for n in range(count))
    return loads + "".join(f"p[0] = v{n};" for n in reversed(range(count)))


shape, size, *attributes = sys.argv[1:]
body = {"loops": loops, "exits": exits, "live": live}[shape](int(size))
print(f"kernel {' '.join(attributes)} void k(volatile global uint *p) {{")
print(f"p += 2 * get_global_id(0); {body} }}")
