"""Wraps the code on standard input as Catalyst would: in `k.cal`, and with metadata in `k.bin`."""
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


def note(registers):
    return words(8, len(registers), 1) + b"ATI CAL\0" + registers


il = [(b".note", 7, 0, note(b"")), (b".text", 1, 0, b"\xff" * 8)]
isa = [(b".note", 7, 0, note(words(0xA235, 0x30000005, 0xA23A, 0x12000))),
       (b".text", 1, 0, sys.stdin.buffer.read())]
first = 52 + 3 * 32 + 40
il_size, isa_size = (sum(len(section[3]) for section in each) for each in (il, isa))
encodings = words(10, 4, first, il_size, 0, 9, 4, first + il_size, isa_size, 0)
image = elf(125, [(0x70000002, 1), (4, 2), (4, 4)], [(b".list", 1, 0, encodings)] + il + isa)
open("k.cal", "wb").write(image)

metadata = "\n".join(sys.argv[1:]).encode()
strings = b"\0__OpenCL_k_kernel\0__OpenCL_k_metadata\0"
symbols = bytes(16) + words(1, 0, len(image), 1 << 16) + words(19, 0, len(metadata), 2 << 16)
open("k.bin", "wb").write(elf(1009, [], [
    (b".text", 1, 0, image), (b".rodata", 1, 0, metadata), (b".strtab", 3, 0, strings),
    (b".symtab", 2, 3, symbols)]))
