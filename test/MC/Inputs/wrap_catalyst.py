"""Wraps the code on standard input as Catalyst would, with the lines of metadata given.

`k.bin` is the binary, and `k.cal` its image. `plain.cal` is a CAL program's, without metadata, and
`other.cal` the same for a chip whose number is unknown.
"""
import struct
import sys


def words(*values):
    return struct.pack(f"<{len(values)}I", *values)


def elf(machine, segments, sections):
    """Sections are (name, type, link, contents), and each segment is (type, section index)."""
    names = b"\0" + b"".join(section[0] + b"\0" for section in sections)
    sections = [(b"", 0, 0, b"")] + sections + [(b"", 3, 0, names)]
    start, body, table, places = 52 + 32 * len(segments), b"", b"", []
    for name, kind, link, contents in sections:
        places.append((start + len(body), len(contents)))
        table += words(names.index(name + b"\0"), kind, 0, 0, *places[-1], link, 0, 1, 0)
        body += contents
    header = b"\x7fELF\1\1\1" + bytes(9) + struct.pack(
        "<HH5I6H", 2, machine, 1, 0, 52, start + len(body), 0, 52, 32, len(segments), 40,
        len(sections), len(sections) - 1)
    for kind, index in segments:
        header += words(kind, places[index][0], 0, 0, places[index][1], 0, 0, 0)
    return header + body + table


def note(kind, *values):
    return words(8, 4 * len(values), kind) + b"ATI CAL\0" + words(*values)


def comment(line):
    text = line.lstrip(";").encode()
    text += bytes(4 - len(text) % 4)
    return words(15, len(text) // 4) + text


def cal_image(machine, lines):
    notes = (note(16, 11, 0, 0, 5, 8, 3, 0, 5) + note(10, 1, 4, 0, 15)
             + note(1, 0xA235, 0x30000005, 0xA23A, 0x12000))
    il = [(b".note", 7, 0, note(1)), (b".text", 1, 0, b"".join(map(comment, lines)) + bytes(8))]
    isa = [(b".note", 7, 0, notes), (b".text", 1, 0, code)]
    first = 52 + 3 * 32 + 40
    il_size, isa_size = (sum(len(section[3]) for section in each) for each in (il, isa))
    encodings = words(10, 4, first, il_size, 0, machine, 4, first + il_size, isa_size, 0)
    return elf(125, [(0x70000002, 1), (4, 2), (4, 4)], [(b".list", 1, 0, encodings)] + il + isa)


code = sys.stdin.buffer.read()
lines = [";ARGSTART:__OpenCL_k_kernel", *sys.argv[1:], ";ARGEND:__OpenCL_k_kernel"]
image = cal_image(9, lines)
open("k.cal", "wb").write(image)
open("plain.cal", "wb").write(cal_image(9, []))
open("other.cal", "wb").write(cal_image(12, []))

metadata = "\n".join(lines).encode()
strings = b"\0__OpenCL_k_kernel\0__OpenCL_k_metadata\0"
symbols = bytes(16) + words(1, 0, len(image), 1 << 16) + words(19, 0, len(metadata), 2 << 16)
open("k.bin", "wb").write(elf(1009, [], [
    (b".text", 1, 0, image), (b".rodata", 1, 0, metadata), (b".strtab", 3, 0, strings),
    (b".symtab", 2, 3, symbols)]))
