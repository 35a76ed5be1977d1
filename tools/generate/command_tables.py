"""Generates Launch/commands.h and its tables from the records of td/Commands.td.

Usage: command_tables.py RECORDS.json OUTPUT_DIRECTORY
"""

import json
import sys
from collections.abc import Iterator
from operator import itemgetter
from pathlib import Path
from typing import Any

Record = dict[str, Any]
Lines = Iterator[str]

BANNER = "/* Generated from td/Commands.td by tools/generate/command_tables.py. */"


class Commands:
    def __init__(self, records: Record) -> None:
        self.records = records
        self.layouts = self.all("Layout")
        self.registers = sorted(self.all("Register"), key=itemgetter("Address"))
        self.packets = self.all("Packet")

    def all(self, kind: str) -> list[Record]:
        return [self.records[name] for name in self.records["!instanceof"][kind]]

    def listed(self, record: Record, member: str) -> list[Record]:
        return [self.records[reference["def"]] for reference in record[member]]

    def check(self) -> None:
        for layout in self.layouts:
            bits = [(field["Word"], bit) for field in self.listed(layout, "Fields")
                    for bit in range(field["Low"], field["High"] + 1)]
            if len(set(bits)) != len(bits):
                sys.exit(f"error: the fields of {layout['!name']} overlap")

    def constants(self) -> Iterator[tuple[str, object]]:
        for choices in self.all("Choices"):
            for item in self.listed(choices, "Items"):
                yield f"{choices['!name']}_{item['Name']}", item["Value"]
        for register in self.registers:
            yield f"REG_{register['!name']}", hex(register["Address"])
            if register["Count"] > 1:
                yield f"REG_{register['!name']}_COUNT", register["Count"]
                yield f"REG_{register['!name']}_STRIDE", register["Stride"]
        for packet in self.packets:
            yield f"PACKET_{packet['!name']}", hex(packet["Opcode"])
        for setter in self.all("Setter"):
            yield f"{setter['!name']}_FIRST", hex(setter["First"])
            yield f"{setter['!name']}_END", hex(setter["End"])
        for layout in self.layouts:
            if layout["Words"] and "Address" not in layout:
                yield f"{layout['!name']}_WORDS", layout["Words"]
        yield "BOARD_COUNT", len(self.all("Board"))
        yield "REGISTER_COUNT", len(self.registers)
        yield "PACKET_COUNT", len(self.packets)

    def header(self) -> Lines:
        yield BANNER
        yield "#pragma once"
        yield '#include "Launch/command_fields.h"'
        yield "enum {"
        yield from (f"    {name} = {value}," for name, value in self.constants())
        yield "};"
        for layout in self.layouts:
            for field in self.listed(layout, "Fields"):
                yield f"#define {layout['!name']}_{field['Name']} ((CommandField){place(field)})"
        yield "extern const Board amdil_boards[BOARD_COUNT];"
        yield "extern const PciRange amdil_pci_ranges[]; /* These two end with zeros. */"
        yield "extern const Preset amdil_presets[];"
        yield "extern const RegisterInfo amdil_registers[REGISTER_COUNT]; /* By address. */"
        yield "extern const PacketInfo amdil_packets[PACKET_COUNT];"
        for layout in self.free_layouts():
            yield f"extern const LayoutInfo amdil_{layout['!name'].lower()}_layout;"

    def free_layouts(self) -> list[Record]:
        return [layout for layout in self.layouts if not {"Address", "Opcode"} & layout.keys()]

    def layout(self, layout: Record) -> str:
        fields = ""
        for field in self.listed(layout, "Fields"):
            choices = "".join(f'{{"{item["Name"]}", {item["Value"]}}}, '
                              for values in self.listed(field, "Values")
                              for item in self.listed(values, "Items"))
            fields += (f'\n        {{"{field["Name"]}", {place(field)}, '
                       f"(const ChoiceInfo[]){{{choices}{{0}}}}}},")
        return f'{{"{layout["!name"]}", {layout["Words"]}, (const FieldInfo[]){{{fields} {{0}}}}}}'

    def tables(self) -> Lines:
        def members(record: Record, *names: str) -> str:
            return ", ".join(json.dumps(record.get(name, 0)) for name in names)

        yield BANNER
        yield '#include "Launch/commands.h"'
        yield "const Board amdil_boards[] = {"
        for board in self.all("Board"):
            yield "    {%s}," % members(board, "ChipName", "PciId", "ShaderEngines", "Backends",
                                        "TilePipes")
        yield "};\nconst PciRange amdil_pci_ranges[] = {"
        for ids in self.all("PciRange"):
            yield "    {%s}," % members(ids, "ChipName", "First", "Last")
        yield "    {0}};\nconst Preset amdil_presets[] = {"
        for preset in sorted(self.all("Preset"), key=itemgetter("Address")):
            families = sum(1 << family["Index"] for family in self.listed(preset, "Families"))
            values = ", ".join(map(hex, preset["Values"]))
            yield (f"    {{{preset['Address']}, {len(preset['Values'])}, {families}, "
                   f"(const uint32_t[]){{{values}}}}},")
        yield "    {0}};\nconst RegisterInfo amdil_registers[] = {"
        for register in self.registers:
            yield "    {%s, %s}," % (self.layout(register),
                                     members(register, "Address", "Count", "Stride", "IsRelocated"))
        yield "};\nconst PacketInfo amdil_packets[] = {"
        for packet in self.packets:
            yield "    {%s, %s}," % (self.layout(packet), members(packet, "Opcode", "First", "End"))
        yield "};"
        for layout in self.free_layouts():
            name = layout["!name"].lower()
            yield f"const LayoutInfo amdil_{name}_layout = {self.layout(layout)};"
        yield from finder("Register", [
            [register["Address"] + i * register["Stride"] for i in range(register["Count"])]
            for register in self.registers])
        yield from finder("Packet", [[packet["Opcode"]] for packet in self.packets])


def finder(kind: str, keys_by_row: list[list[int]]) -> Lines:
    """A switch, so the C compiler also refuses two rows with one address or opcode."""
    yield f"const {kind}Info *amdil_find_{kind.lower()}(uint32_t key) {{\n    switch (key) {{"
    for row, keys in enumerate(keys_by_row):
        cases = " ".join(f"case {key:#x}:" for key in keys)
        yield f"    {cases} return &amdil_{kind.lower()}s[{row}];"
    yield "    default: return 0;\n    }\n}"


def place(field: Record) -> str:
    return f"{{{field['Word']}, {field['Low']}, {field['High'] - field['Low'] + 1}}}"


def main() -> None:
    records, folder = map(Path, sys.argv[1:])
    commands = Commands(json.loads(records.read_text()))
    commands.check()
    (folder / "commands.h").write_text("\n".join(commands.header()) + "\n")
    (folder / "commands.c").write_text("\n".join(commands.tables()) + "\n")


if __name__ == "__main__":
    main()
