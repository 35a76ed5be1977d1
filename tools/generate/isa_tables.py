"""Generates the C tables and the bit packing of lib/ISA from the records of td/Hardware.td.

Usage: isa_tables.py RECORDS.json OUTPUT_DIRECTORY
"""

import itertools
import json
import sys
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from operator import itemgetter
from pathlib import Path
from typing import Any

Record = dict[str, Any]
Lines = Iterator[str]

BANNER = "/* Generated from td/Hardware.td by tools/generate/isa_tables.py. */"
FAMILIES = range(4)
OPCODE_MEMBER = "op"


@dataclass(frozen=True)
class Field:
    name: str
    member: str
    word: int
    low: int
    width: int
    shift: int
    flip: int
    is_signed: bool
    families: frozenset[int]

    @property
    def mask(self) -> int:
        return (1 << self.width) - 1

    def extract(self) -> str:
        """The C expression for this field's share of its member."""
        value = f"(words[{self.word}] >> {self.low} & {self.mask:#x}u)"
        if self.is_signed:
            sign = 1 << (self.width - 1)
            return f"(({value} ^ {sign}u) - {sign}u)"
        return f"({value} ^ {self.flip}u) << {self.shift}"

    def insert(self, value: str) -> str:
        return f"(({value} >> {self.shift} ^ {self.flip}u) & {self.mask:#x}u) << {self.low}"


@dataclass(frozen=True)
class Format:
    name: str
    fields: tuple[Field, ...]
    lacks: tuple[str, ...]

    def fields_in(self, family: int) -> tuple[Field, ...]:
        return tuple(field for field in self.fields if family in field.families)

    def members_in(self, family: int) -> dict[str, list[Field]]:
        members: dict[str, list[Field]] = {}
        for field in self.fields_in(family):
            members.setdefault(field.member, []).append(field)
        return members


@dataclass(frozen=True)
class Unit:
    """One kind of instruction: Alu, Fetch or Cf."""
    name: str
    words: int
    formats: list[Format]
    ops: list[Record]

    def codes(self, form: Format, family: int) -> list[tuple[str, int]]:
        return [(op["!name"], op["Codes"][family]) for op in self.ops
                if op["InFormat"]["def"] == form.name and op["Codes"][family] >= 0]

    def reserved_bits(self, form: Format, family: int) -> list[int]:
        unused = [0xffffffff] * self.words
        for field in form.fields_in(family):
            bits = field.mask << field.low
            if bits & ~unused[field.word]:
                sys.exit(f"error: {field.name} overlaps another field of {form.name}")
            unused[field.word] &= ~bits
        return unused


class Hardware:
    def __init__(self, records: Record) -> None:
        self.records = records
        self.units = [self.read_unit(unit) for unit in self.all("Unit")]

    def all(self, kind: str, order: str = "!name") -> list[Record]:
        found = (self.records[name] for name in self.records["!instanceof"][kind])
        return sorted(found, key=itemgetter(order))

    def follow(self, reference: Record) -> Record:
        record: Record = self.records[reference["def"]]
        return record

    def family_set(self, record: Record) -> frozenset[int]:
        return frozenset(self.follow(family)["Index"] for family in record["Families"])

    def read_field(self, field: Record) -> Field:
        return Field(field["Name"], field["Member"], field["Word"], field["Low"],
                     field["High"] - field["Low"] + 1, field["Shift"], field["Flip"],
                     bool(field["IsSigned"]), self.family_set(field))

    def read_unit(self, unit: Record) -> Unit:
        formats = [Format(form["!name"],
                          tuple(self.read_field(self.follow(field)) for field in form["Fields"]),
                          tuple(form["Lacks"]))
                   for form in self.all("Format") if form["InUnit"]["def"] == unit["!name"]]
        # The usual operation comes first, so that a zeroed instruction is that one.
        ops = sorted(self.all(unit["Name"] + "Op"),
                     key=lambda op: bool(op["Mnemonic"] != unit["ZeroOp"]))
        return Unit(unit["Name"], unit["Words"], formats, ops)


def refuse_ambiguity(unit: Unit, family: int) -> None:
    """Stops if some bits would decode as two operations."""
    patterns = []
    for form in unit.formats:
        for name, code in unit.codes(form, family):
            mask = bits = 0
            for field in form.members_in(family)[OPCODE_MEMBER]:
                position = 32 * field.word + field.low
                mask |= field.mask << position
                bits |= (code >> field.shift & field.mask) << position
            patterns.append((name, mask, bits))
    for (a, a_mask, a_bits), (b, b_mask, b_bits) in itertools.combinations(patterns, 2):
        if not (a_bits ^ b_bits) & a_mask & b_mask:
            sys.exit(f"error: {a} and {b} have the same encoding")


def braces(items: Iterable[object]) -> str:
    return "{" + ", ".join(str(item) for item in items) + "}"


def flag_set(references: list[Record]) -> str:
    return " | ".join("AMDIL_" + flag["def"] for flag in references) or "0"


def enumeration(type_name: str, members: Iterable[tuple[Record, object]], count: str = "") -> Lines:
    yield "typedef enum {"
    for record, value in members:
        comment = f" /* {record['Doc']} */" if "Doc" in record else ""
        yield f"    AMDIL_{record['!name']} = {value},{comment}"
    if count:
        yield f"    AMDIL_{count}"
    yield f"}} Amdil{type_name};\n"


def opcodes_header(hardware: Hardware) -> Lines:
    yield "#ifndef AMDIL_OPCODES_H\n#define AMDIL_OPCODES_H\n"
    yield "typedef enum {"
    for family in hardware.all("Family", "Index"):
        yield f"    AMDIL_FAMILY_{family['!name']},"
    yield "    AMDIL_FAMILY_COUNT\n} AmdilFamily;\n"
    yield f"enum {{ AMDIL_CHIP_COUNT = {len(hardware.all('Chip'))} }};\n"
    yield from enumeration("Slots", ((s, s["Index"]) for s in hardware.all("Slots", "Index")))
    yield from enumeration("Format", zip(hardware.all("Format"), itertools.count()), "FORMAT_COUNT")
    for kind in ("Erratum", "AluFlag", "CfFlag"):
        flags = enumerate(hardware.all(kind))
        yield from enumeration(kind, ((flag, f"1 << {bit}") for bit, flag in flags))
    for kind in ("Source", "RatOp", "DataFormat"):
        yield from enumeration(kind, ((v, v["Value"]) for v in hardware.all(kind, "Value")))
    for unit in hardware.units:
        yield from enumeration(unit.name + "Op", zip(unit.ops, itertools.count()),
                               f"{unit.name.upper()}_OP_COUNT")
    yield "/* Short names for the ALU operations on local memory. */"
    for op in hardware.all("LdsOp"):
        yield f"#define AMDIL_{op['Mnemonic']} AMDIL_{op['!name']}"
    yield "\n#endif"


def chip_table(hardware: Hardware) -> Lines:
    yield "const AmdilChip amdil_chips[AMDIL_CHIP_COUNT] = {"
    for chip in hardware.all("Chip", "ElfFlags"):
        yield (f'    {{.name = "{chip["Name"]}", .family = AMDIL_FAMILY_{chip["InFamily"]["def"]},'
               f" .elf_flags = {chip['ElfFlags']}, .wave_size = {chip['WaveSize']},"
               f" .stack_entry_size = {chip['StackEntrySize']}, .simd_count = {chip['Simds']},"
               f" .lds_bytes = {chip['LdsBytes']}, .max_fetches = {chip['MaxFetches']},"
               f" .gpr_pool = {chip['GprPool']}, .stack_entries = {chip['StackEntries']},"
               f" .has_vertex_cache = {chip['HasVertexCache']}, .has_fp64 = {chip['HasFp64']},"
               f" .has_fma = {chip['HasFma']}, .has_scatter = {chip['HasScatter']},"
               f" .errata = {flag_set(chip['Errata'])}}},")
    yield "};"


def product_table(hardware: Hardware) -> Lines:
    figures = ("ClockMhz", "Bandwidth", "Channels", "L2Bytes", "LdsBanks", "Wavefronts")
    yield "const AmdilProduct amdil_products[AMDIL_CHIP_COUNT] = {"
    for chip in hardware.all("Chip", "ElfFlags"):
        yield f"    {braces(hardware.follow(chip['InProduct'])[name] for name in figures)},"
    yield "};"


def op_table(unit: Unit) -> Lines:
    count = f"AMDIL_{unit.name.upper()}_OP_COUNT"
    yield f"const AmdilOpInfo amdil_{unit.name.lower()}_ops[{count}] = {{"
    for op in unit.ops:
        row = (f'.name = "{op["Mnemonic"]}", .spelling = "{op["Spelling"]}",'
               f" .codes = {braces(op['Codes'])}, .format = AMDIL_{op['InFormat']['def']},"
               f" .flags = {flag_set(op.get('Flags', []))}")
        if "SlotsIn" in op:
            slots = ("AMDIL_" + (slot["def"] if code >= 0 else "SLOTS_ABSENT")
                     for slot, code in zip(op["SlotsIn"], op["Codes"]))
            row += f", .source_count = {op['NumSources']}, .slots = {braces(slots)}"
        yield f"    {{{row}}},"
    yield "};"


def name_tables(hardware: Hardware) -> Lines:
    for kind, table in (("RatOp", "rat_op"), ("DataFormat", "data_format")):
        names = (f'[{value["Value"]}] = "{value["Spelling"]}"' for value in hardware.all(kind))
        yield f"const char *const amdil_{table}_names[AMDIL_NAMED_VALUES] = {braces(names)};"
    masks = (f"[{op['Value']}] = {sum(1 << family for family in hardware.family_set(op))}"
             for op in hardware.all("RatOp"))
    yield f"const uint8_t amdil_rat_op_families[AMDIL_NAMED_VALUES] = {braces(masks)};"
    yield "const AmdilSourceInfo amdil_sources[AMDIL_SRC_PS + 1] = {"
    for source in hardware.all("Source", "Value"):
        families = sum(1 << family for family in hardware.family_set(source))
        yield f'    [{source["Value"]}] = {{"{source["Spelling"]}", {families}}},'
    yield "};"


def field_rows(unit: Unit, form: Format, family: int) -> Lines:
    def row(name: str, member: str, values: int, flip: int = 0, is_signed: bool = False) -> str:
        return (f'    {{"{name}", {values:#x}u, offsetof(Amdil{unit.name}, {member}),'
                f" sizeof(((Amdil{unit.name} *)0)->{member}), {flip}, {int(is_signed)}}},")

    for member, parts in form.members_in(family).items():
        if member != OPCODE_MEMBER:
            yield row(parts[0].name, member, member_mask(parts), parts[0].flip, parts[0].is_signed)
    for word, bits in enumerate(unit.reserved_bits(form, family)):
        if bits:
            yield row(f"RESERVED{word}", f"reserved[{word}]", bits)


def field_tables(hardware: Hardware) -> Lines:
    entries = []
    for unit in hardware.units:
        for form, family in itertools.product(unit.formats, FAMILIES):
            if unit.codes(form, family):
                name = f"{form.name.lower()}_{family}"
                rows = list(field_rows(unit, form, family))
                yield f"static const AmdilField {name}[] = {{"
                yield from rows
                yield "};"
                entries.append(f"    [AMDIL_{form.name}][{family}] = {{{name}, {len(rows)}}},")
    yield "const AmdilFieldList amdil_fields[AMDIL_FORMAT_COUNT][AMDIL_FAMILY_COUNT] = {"
    yield from entries
    yield "};"


def tables_source(hardware: Hardware) -> Lines:
    yield '#include "ISA/fields.h"\n#include "ISA/product.h"\n\n#include <stddef.h>\n'
    yield from chip_table(hardware)
    yield from product_table(hardware)
    for unit in hardware.units:
        yield from op_table(unit)
    yield from name_tables(hardware)
    yield from field_tables(hardware)


def member_mask(parts: list[Field]) -> int:
    return sum(part.mask << part.shift for part in parts)


def pack_format(unit: Unit, form: Format, family: int) -> Lines:
    words: list[list[str]] = [[] for _ in range(unit.words)]
    excess = [f"(uint32_t)in->{member}" for member in form.lacks]
    for member, parts in form.members_in(family).items():
        value = "(uint32_t)code" if member == OPCODE_MEMBER else f"(uint32_t)in->{member}"
        for part in parts:
            words[part.word].append(part.insert(value))
        if member != OPCODE_MEMBER:
            bias = 1 << (parts[0].width - 1) if parts[0].is_signed else 0
            excess.append(f"(({value} + {bias}u) & ~{member_mask(parts):#x}u)")
    for word, bits in enumerate(unit.reserved_bits(form, family)):
        if bits:
            words[word].append(f"(in->reserved[{word}] & {bits:#x}u)")
        yield f"        words[{word}] = " + " |\n            ".join(words[word]) + ";"
    yield "        return !(" + " |\n            ".join(excess) + ");"


def pack_function(unit: Unit) -> Lines:
    lower = unit.name.lower()
    yield (f"bool amdil_pack_{lower}(AmdilFamily family, const Amdil{unit.name} *restrict in,"
           f" uint32_t words[restrict {unit.words}]) {{")
    yield f"    const AmdilOpInfo *info = &amdil_{lower}_ops[in->op];"
    yield "    int code = info->codes[family];\n    if (code < 0)\n        return false;"
    yield "    switch (info->format * AMDIL_FAMILY_COUNT + family) {"
    for form in unit.formats:
        cases: dict[str, list[int]] = {}
        for family in FAMILIES:
            if unit.codes(form, family):
                cases.setdefault("\n".join(pack_format(unit, form, family)), []).append(family)
        for body, families in cases.items():
            for family in families:
                yield f"    case AMDIL_{form.name} * AMDIL_FAMILY_COUNT + {family}:"
            yield body
    yield "    default:\n        return false;\n    }\n}\n"


def unpack_format(unit: Unit, form: Format, family: int) -> Lines:
    members = form.members_in(family)
    yield f"    switch ({' | '.join(part.extract() for part in members.pop(OPCODE_MEMBER))}) {{"
    for name, code in unit.codes(form, family):
        yield f"    case {code:#x}: op = AMDIL_{name}; break;"
    yield "    default: op = -1; break;\n    }\n    if (op >= 0) {\n        out->op = op;"
    for member, parts in members.items():
        yield f"        out->{member} = {' | '.join(part.extract() for part in parts)};"
    for word, bits in enumerate(unit.reserved_bits(form, family)):
        if bits:
            yield f"        out->reserved[{word}] = words[{word}] & {bits:#x}u;"
    yield "        return true;\n    }"


def unpack_function(unit: Unit) -> Lines:
    lower = unit.name.lower()
    parameters = f"const uint32_t words[restrict {unit.words}], Amdil{unit.name} *restrict out"
    for family in FAMILIES:
        refuse_ambiguity(unit, family)
        yield f"static bool unpack_{lower}_{family}({parameters}) {{\n    int op;"
        # The format with the most operations is the likeliest.
        for form in sorted(unit.formats, key=lambda form: -len(unit.codes(form, family))):
            if unit.codes(form, family):
                yield from unpack_format(unit, form, family)
        yield "    return false;\n}\n"
    yield f"bool amdil_unpack_{lower}(AmdilFamily family, {parameters}) {{"
    yield f"    *out = (Amdil{unit.name}){{0}};\n    switch ((int)family) {{"
    for family in FAMILIES:
        yield f"    case {family}: return unpack_{lower}_{family}(words, out);"
    yield "    default: return false;\n    }\n}\n"


def packing_source(hardware: Hardware) -> Lines:
    yield '#include "amdil/instructions.h"\n'
    for unit in hardware.units:
        yield from pack_function(unit)
        yield from unpack_function(unit)


def main(records_path: str, directory: str) -> None:
    hardware = Hardware(json.loads(Path(records_path).read_text(encoding="utf-8")))
    outputs = {"amdil/opcodes.h": opcodes_header, "ISA/tables.c": tables_source,
               "ISA/packing.c": packing_source}
    for name, generate in outputs.items():
        path = Path(directory, name)
        text = "\n".join([BANNER, *generate(hardware), ""])
        # An unchanged file keeps its time, so that nothing is rebuilt for it.
        if not path.exists() or path.read_text(encoding="utf-8") != text:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text, encoding="utf-8")


if __name__ == "__main__":
    main(*sys.argv[1:])
