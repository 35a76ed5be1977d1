"""Writes the C view of the MachineInstr opcodes from `llvm-tblgen --dump-json td/AMDIL.td`."""

import argparse
import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

Record = dict[str, Any]

BANNER = "/* Generated from td/AMDIL.td by machine_opcodes.py. */"
# LLVM's own opcodes that the passes use, with their result counts. Any other reads as FOREIGN.
GENERIC = {"PHI": 1, "IMPLICIT_DEF": 1, "FOREIGN": 0}
PROPERTIES = {"mayLoad": "READS", "mayStore": "WRITES", "hasSideEffects": "ACTS",
              "isTerminator": "TERMINATOR"}

# Fields that passes reach without knowing the format, in the order of OpcodeInfo's members.
SHARED_FIELDS = ["order", "slot", "bank_swizzle"]


def every(records: Record, kind: str) -> list[Record]:
    return [records[name] for name in sorted(records["!instanceof"][kind])]


def fields_of(format: Record) -> dict[str, str]:
    """The name of each field, with the name of its Meaning."""
    return {name: meaning["def"] for meaning, name in format["List"]["args"]}


def meaning_constant(name: str) -> str:
    return "MEANING" + re.sub("[A-Z]", r"_\g<0>", name).upper()


def names_of(records: Record, meaning: Record) -> list[Record]:
    return [records[entry["def"]] for entry in meaning["Names"]]


def field_values(records: Record) -> Iterator[str]:
    for meaning in every(records, "Meaning"):
        body = ", ".join(f"{meaning['Prefix']}{named['Name']} = {named['Value']}"
                         for named in names_of(records, meaning) if named["Value"] >= 0)
        if meaning["IsCType"]:
            yield f"typedef enum {{ {body} }} {meaning['!name']};"
        elif body:
            yield f"enum {{ {body} }};"


def operand_indices(op: Record) -> Iterator[str]:
    """A lone result needs no name, nor do the sources of a plain ALU instruction."""
    for names in op["Results"] * (len(op["Results"]) > 1), op["Sources"] * ("Op" not in op):
        if names:
            yield "enum { " + ", ".join(f"{op['!name']}_{name.upper()}" for name in names) + " };"


def header(records: Record, ops: list[Record]) -> list[str]:
    formats = {format["!name"]: fields_of(format) for format in every(records, "Fields")}
    return [
        "#pragma once",
        "#define TARGET_OPCODES(X) " + " ".join(f"X({op['!name']})" for op in ops),
        "typedef enum {",
        *(f"    OP_{name}," for name in [*GENERIC, *(op["!name"] for op in ops)]),
        "    OPCODE_COUNT,",
        "} Opcode;",
        "enum {",
        f"    FIRST_TARGET_OPCODE = {len(GENERIC)},",
        f"    MAX_DEFS = {max(len(op['Results']) for op in ops)},",
        f"    MAX_USES = {max(len(op['Sources']) for op in ops)},",
        f"    MAX_FIELDS = {max(map(len, formats.values()))},",
        "};",
        *(line for op in ops for line in operand_indices(op)),
        *field_values(records),
        "typedef enum {",
        *(f"    {meaning_constant(meaning['!name'])}," for meaning in every(records, "Meaning")),
        "} Meaning;",
        "#define INSTR_FORMATS \\",
        *(f"    struct {{ uint32_t {', '.join(fields)}; }} {name}; \\"
          for name, fields in formats.items() if fields),
        "",
    ]


def part(records: Record, op: Record, sources: list[int], result: int) -> str:
    padded = ", ".join(str(source) for source in (sources + [-1] * 3)[:3])
    return f"{{AMDIL_ALU_{records[op['def']]['Mnemonic']}, {{{padded}}}, {result}}}"


def row(records: Record, op: Record) -> str:
    fields = list(fields_of(records[op["Format"]["def"]]))
    flags = [flag for name, flag in PROPERTIES.items() if op[name]]
    flags += ["ALU"] * ("Op" in op or "Parts" in op) + ["HAS_MODIFIERS"] * ("modifiers" in fields)
    if "Op" in op:
        parts = [part(records, op["Op"], list(range(len(op["Sources"]))), 0)]
    else:
        listed = [records[entry["def"]] for entry in op.get("Parts", [])]
        parts = [part(records, each["Op"], each["Sources"], each["Result"]) for each in listed]
    flag_text = " | ".join("OPCODE_" + flag for flag in flags) or "0"
    shared = ", ".join(str(fields.index(name)) if name in fields else "MAX_FIELDS"
                       for name in SHARED_FIELDS)
    return (f'    {{"{op["!name"]}", {len(op["Results"])}, {len(op["Sources"])}, {len(fields)}, '
            f'{shared}, {flag_text}, {len(parts)}, {{{", ".join(parts) or "{0}"}}}}},')


def operand_names(records: Record, op: Record) -> str:
    sources = ", ".join(f'"{name}"' for name in op["Sources"])
    fields = ", ".join(f'{{"{name}", {meaning_constant(meaning)}}}'
                       for name, meaning in fields_of(records[op["Format"]["def"]]).items())
    return f"    [OP_{op['!name']}] = {{{{{sources or 0}}}, {{{fields or '{0}'}}}}},"


def value_names(records: Record, meaning: Record) -> str:
    rows = ""
    for named in names_of(records, meaning):
        constant = meaning["Prefix"] + named["Name"]
        rows += f'{{"{named["Name"]}", {constant}, {named["Mask"] or constant}}}, '
    return f"    [{meaning_constant(meaning['!name'])}] = (const ValueName[]){{{rows}{{0}}}},"


def table(records: Record, ops: list[Record]) -> list[str]:
    return [
        '#include "amdil/instructions.h"',
        '#include "amdil/kernel.h"',
        '#include "Target/AMDIL/Dump/names.h"',
        "const OpcodeInfo opcode_info[OPCODE_COUNT] = {",
        *(f'    {{.name = "{name}", .def_count = {count}, .order_field = MAX_FIELDS}},'
          for name, count in GENERIC.items()),
        *(row(records, op) for op in ops),
        "};",
        "const OperandNames operand_names[OPCODE_COUNT] = {",
        *(operand_names(records, op) for op in ops),
        "};",
        "const ValueName *const value_names[] = {",
        *(value_names(records, meaning) for meaning in every(records, "Meaning")),
        "};",
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("records", type=Path)
    parser.add_argument("folder", type=Path)
    args = parser.parse_args()
    records = json.loads(args.records.read_text())
    # LLVM numbers a target's instructions by name; the bridge asserts that the two agree.
    ops = every(records, "MachineOp")
    for name, lines in ("opcodes.h", header(records, ops)), ("opcodes.c", table(records, ops)):
        path, text = args.folder / name, "\n".join([BANNER, *lines, ""])
        if not path.exists() or path.read_text() != text:
            path.write_text(text)


if __name__ == "__main__":
    main()
