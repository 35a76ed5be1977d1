"""Writes the C view of the MachineInstr opcodes from `llvm-tblgen --dump-json td/AMDIL.td`."""

import argparse
import json
from pathlib import Path
from typing import Any

Record = dict[str, Any]

BANNER = "/* Generated from td/AMDIL.td by machine_opcodes.py. */"
# LLVM's own opcodes that the passes use, with their result counts. Any other reads as FOREIGN.
GENERIC = {"PHI": 1, "IMPLICIT_DEF": 1, "FOREIGN": 0}
PROPERTIES = {"mayLoad": "READS", "mayStore": "WRITES", "hasSideEffects": "ACTS",
              "isTerminator": "TERMINATOR"}


def header(records: Record, ops: list[Record]) -> list[str]:
    formats = [records[name] for name in records["!instanceof"]["Fields"] if records[name]["Names"]]
    return [
        "#pragma once",
        "#define TARGET_OPCODES(X) " + " ".join(f"X({op['!name']})" for op in ops),
        "typedef enum {",
        *(f"    OP_{name}," for name in [*GENERIC, *(op["!name"] for op in ops)]),
        "    OPCODE_COUNT,",
        "} Opcode;",
        "enum {",
        f"    FIRST_TARGET_OPCODE = {len(GENERIC)},",
        f"    MAX_DEFS = {max(op['NumResults'] for op in ops)},",
        f"    MAX_USES = {max(op['NumUses'] for op in ops)},",
        f"    MAX_FIELDS = {max(len(format['Names']) for format in formats)},",
        "};",
        "#define INSTR_FORMATS \\",
        *(f"    struct {{ uint32_t {', '.join(format['Names'])}; }} {format['!name']}; \\"
          for format in formats),
        "",
    ]


def part(records: Record, op: Record, sources: list[int], result: int) -> str:
    padded = ", ".join(str(source) for source in (sources + [-1] * 3)[:3])
    return f"{{AMDIL_ALU_{records[op['def']]['Mnemonic']}, {{{padded}}}, {result}}}"


def row(records: Record, op: Record) -> str:
    fields = records[op["Format"]["def"]]["Names"]
    flags = [flag for name, flag in PROPERTIES.items() if op[name]]
    flags += ["ALU"] * (op["Format"]["def"] == "alu") + ["HAS_MODIFIERS"] * ("modifiers" in fields)
    if "Op" in op:
        parts = [part(records, op["Op"], list(range(op["NumUses"])), 0)]
    else:
        listed = [records[entry["def"]] for entry in op.get("Parts", [])]
        parts = [part(records, each["Op"], each["Sources"], each["Result"]) for each in listed]
    flag_text = " | ".join("OPCODE_" + flag for flag in flags) or "0"
    return (f'    {{"{op["!name"]}", {op["NumResults"]}, {op["NumUses"]}, {len(fields)}, '
            f'{flag_text}, {len(parts)}, {{{", ".join(parts) or "{0}"}}}}},')


def table(records: Record, ops: list[Record]) -> list[str]:
    return [
        '#include "amdil/instructions.h"',
        '#include "Target/AMDIL/MIR/instr.h"',
        "const OpcodeInfo opcode_info[OPCODE_COUNT] = {",
        *(f'    {{.name = "{name}", .def_count = {count}}},' for name, count in GENERIC.items()),
        *(row(records, op) for op in ops),
        "};",
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("records", type=Path)
    parser.add_argument("folder", type=Path)
    args = parser.parse_args()
    records = json.loads(args.records.read_text())
    # LLVM numbers a target's instructions by name; the bridge asserts that the two agree.
    ops = [records[name] for name in sorted(records["!instanceof"]["MachineOp"])]
    for name, lines in ("opcodes.h", header(records, ops)), ("opcodes.c", table(records, ops)):
        path, text = args.folder / name, "\n".join([BANNER, *lines, ""])
        if not path.exists() or path.read_text() != text:
            path.write_text(text)


if __name__ == "__main__":
    main()
