"""Prints a program whose calls would expand to 4^12 leaves, or else what it should give."""

import sys

LEVELS, MASK = 12, 0xFFFFFFFF


def level(n):
    """r0 is the argument and the result. A register of its own outlives the call."""
    lines = [f"func {n}", f"mov r{n}, r0", "ushr r20, r0, l0.y", "iand r20, r20, l0.z",
             "switch r20.x"]
    for case in range(4):
        lines += [f"case {case}", f"imad r0, r0, l0.x, l1.{'xyzw'[case]}", f"call {n + 1}",
                  f"{('iadd', 'ixor')[case % 2]} r0, r0, r{n}", "break"]
    return lines + ["endswitch", "ret", "endfunc"]


def expected(n, x):
    if n > LEVELS:
        return x + 5 & MASK
    case = x >> 9 & 3
    below = expected(n + 1, x * 0x9E3779B1 + (5, 7, 11, 13)[case] & MASK)
    return below ^ x if case % 2 else below + x & MASK


if sys.argv[1] == "results":
    print("arg0:", *(expected(1, item) for item in range(8)))
else:
    print("il_cs_2_0", "dcl_literal l0, 0x9e3779b1, 9, 3, 2", "dcl_literal l1, 5, 7, 11, 13",
          "dcl_raw_uav_id(0)", "mov r0, vAbsTid.x", "ishl r21, r0, l0.w", "call 1",
          "uav_raw_store_id(0) mem.x, r21.x, r0", "endmain",
          *(line for n in range(1, LEVELS + 1) for line in level(n)),
          f"func {LEVELS + 1}", "iadd r0, r0, l1.x", "ret", "endfunc", "end", sep="\n")
