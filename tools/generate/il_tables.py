"""Writes AMD IL's C tables, and the docs' lists, from `llvm-tblgen --dump-json td/IL.td`."""

import argparse
import json
import struct
from pathlib import Path
from typing import Any

Record = dict[str, Any]

BANNER = "/* Generated from td/IL.td by il_tables.py. */"


class Expressions:
    """Flattens dags into one array of nodes, in which equal nodes are stored once."""

    def __init__(self, records: Record) -> None:
        self.records = records
        self.rows: dict[str, int] = {}

    def node(self, kind: str, operands: list[int] | None = None, **fields: str | int) -> int:
        if operands:
            fields |= {"count": len(operands), "operands": braces(operands)}
        row = braces([f".kind = IL_NODE_{kind}", *(f".{k} = {v}" for k, v in fields.items())])
        return self.rows.setdefault(row, len(self.rows))

    def constant(self, value: int | str) -> int:
        if isinstance(value, int):
            return self.node("CONSTANT", value=hex(value & 0xFFFFFFFF))
        if value.endswith("d"):
            bits = struct.pack("<d", float(value[:-1]))
            return self.node("WIDE_CONSTANT", value=hex(int.from_bytes(bits, "little")))
        return self.constant(int.from_bytes(struct.pack("<f", float(value)), "little"))

    def add(self, value: Any, arguments: list[int]) -> int:
        """`arguments` are those of the fragment that `value` stands in."""
        if not isinstance(value, dict):
            return self.constant(value)
        record = self.records[value.get("operator", value)["def"]]
        operands = [self.add(operand, arguments) for operand, _ in value.get("args", [])]
        classes = record["!superclasses"]
        if "Fragment" in classes:
            return self.add(record["Body"], operands)
        if "Parameter" in classes:
            return arguments[int(record["Index"])]
        if "Source" in classes:
            return self.node("SOURCE", value=record["Index"], lane=record["Lane"])
        if "Has" in classes:
            return self.setting(record)
        if "Primitive" in classes:
            return self.node(record["Kind"], operands, value=record["Value"],
                             types=quoted(record["Types"]), result=f"'{record['Result']}'",
                             name=quoted(record["Callee"]))
        return self.instruction(record, operands)

    def setting(self, has: Record) -> int:
        control = self.records[has["Which"]["def"]]
        if not has["Word"]:
            return self.node("HAS_CONTROL", control=control_name(control["!name"]))
        return self.node("HAS_WORD", control=control_name(control["!name"]),
                         value=control["Words"].index(has["Word"]))

    def instruction(self, record: Record, operands: list[int]) -> int:
        base = self.records[record["Base"]["def"]] if "Base" in record else record
        text = mnemonic(base)
        for has in (self.records[setting["def"]] for setting in record.get("Settings", [])):
            assert has["Which"] in base["Controls"], text
            text += has["Which"]["def"] + (f"({has['Word']})" if has["Word"] else "")
        assert len(base["Operands"]) == 1 + len(operands), text
        return self.node("INSTRUCTION", operands, name=quoted(text),
                         types=quoted(base["Operands"][1:]))

    def table(self, declaration: str) -> list[str]:
        return array(declaration, list(self.rows))


def braces(items: list[Any]) -> str:
    return "{" + ", ".join(str(item) for item in items) + "}"


def quoted(text: str) -> str:
    return json.dumps(text)


def array(declaration: str, rows: list[str]) -> list[str]:
    return [f"{declaration} = {{", *(f"    {row}," for row in rows), "};"]


def enumeration(name: str, members: list[str]) -> list[str]:
    return ["typedef enum {", *(f"    {member}," for member in members), f"}} {name};"]


def mnemonic(instruction: Record) -> str:
    return str(instruction["!name"]).lower()


def control_name(name: str) -> str:
    return f"IL_CONTROL{name.upper()}"


def instances(records: Record, kind: str) -> list[Record]:
    return [records[name] for name in records["!instanceof"][kind]]


def header(instructions: list[Record], controls: list[Record]) -> list[str]:
    valued = sum(control["Argument"] in ("NUMBER", "WORD") for control in controls)
    words = [f"IL{control['!name'].upper()}_{word.upper()} = {index}" for control in controls
             for index, word in enumerate(control["Words"]) if word.isalnum()]
    return [
        "#pragma once",
        *enumeration("IlOpcode", [*(f"IL_{i['!name']}" for i in instructions), "IL_OPCODE_COUNT"]),
        *enumeration("IlControl",
                     [*(control_name(c["!name"]) for c in controls), "IL_CONTROL_COUNT"]),
        f"enum {{ IL_VALUED_CONTROLS = {valued} }};",
        *enumeration("IlWord", words),
        "#define IL_MNEMONICS " + ", ".join(quoted(mnemonic(i)) for i in instructions),
    ]


def reader_tables(records: Record, instructions: list[Record], controls: list[Record]) -> list[str]:
    expressions = Expressions(records)
    rows = []
    for op in instructions:
        meaning = [expressions.add(dag, []) for dag in op["Meaning"]]
        allowed = " | ".join(f"1ULL << {control_name(c['def'])}" for c in op["Controls"])
        rows.append(braces([
            quoted(mnemonic(op)), quoted(op["Operands"]), quoted(op["Refusal"]), allowed,
            f"IL_FORM_{op['Form']}", f"IL_MEMORY_{op['Memory']}", op["Bytes"], op["IsSigned"],
            op["HasOffsetOperand"], len(meaning), braces(meaning or [0])]))
    control_rows = [braces([quoted(c["!name"]), f"IL_ARGUMENT_{c['Argument']}",
                            braces([quoted(word) for word in c["Words"]] or [0])])
                    for c in controls]
    return [
        '#include "IL/instructions.h"',
        *array("const IlInstruction il_instructions[IL_OPCODE_COUNT]", rows),
        *array("const IlControlInfo il_controls[IL_CONTROL_COUNT]", control_rows),
        *expressions.table("const IlNode il_meanings[]"),
    ]


def printer_tables(records: Record) -> list[str]:
    expressions = Expressions(records)
    rows = [f"[OP_{rule['Opcode']}] = &nodes[{expressions.add(rule['Expansion'], [])}]"
            for rule in instances(records, "Printed")]
    return [*expressions.table("static const IlNode nodes[]"),
            *array("static const IlNode *const expansions[OPCODE_COUNT]", rows)]


def refusals(instructions: list[Record]) -> list[str]:
    names: dict[str, list[str]] = {}
    for op in instructions:
        if op["Refusal"]:
            names.setdefault(op["Refusal"], []).append(f"`{mnemonic(op)}`")
    return [f"| {reason} | {' '.join(names[reason])} |" for reason in sorted(names)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("records", type=Path)
    parser.add_argument("directory", type=Path)
    options = parser.parse_args()

    records = json.loads(options.records.read_text())
    # The reader bisects the mnemonics, and keeps values for the first controls only.
    instructions = sorted(instances(records, "Instruction"), key=mnemonic)
    controls = sorted(instances(records, "Control"),
                      key=lambda control: control["Argument"] not in ("NUMBER", "WORD"))
    files = {
        "opcodes.h": [BANNER, *header(instructions, controls)],
        "opcodes.c": [BANNER, *reader_tables(records, instructions, controls)],
        "expansions.inc": [BANNER, *printer_tables(records)],
        "refused.md": refusals(instructions),
    }
    for name, lines in files.items():
        (options.directory / name).write_text("\n".join(lines) + "\n")


if __name__ == "__main__":
    main()
