"""Shrinks a failing kernel from the generator, by edits that keep it defined."""

import re
from collections.abc import Callable, Iterator

from .kernel import BODY_END, BODY_START

OPERAND = re.compile(r"\((?:u?(?:char|short|int|long)|float|double)\d*\)\(")
RESULT_OR_VARIABLE = re.compile(r"    (out\[|\w+ v\d+ =)")


def indentation(line: str) -> int:
    return len(line) - len(line.lstrip())


def without_statement(lines: list[str], start: int) -> Iterator[list[str]]:
    """Without the statement that starts there, then without only a block's first and last lines."""
    line = lines[start].strip()
    if line.startswith("}"):
        return
    end = start + 1
    if line.endswith("{"):
        level = indentation(lines[start])
        while indentation(lines[end - 1]) > level or lines[end - 1].endswith("{"):
            end += 1
    yield lines[:start] + lines[end:]
    if line.endswith("{"):
        inside = [text[4:] for text in lines[start:end] if indentation(text) > level]
        yield lines[:start] + inside + lines[end:]


def closing_parenthesis(line: str, opening: int) -> int:
    depth = 0
    for position in range(opening, len(line)):
        depth += {"(": 1, ")": -1}.get(line[position], 0)
        if depth == 0:
            return position
    raise ValueError("unbalanced parentheses")


def in_body(lines: list[str], index: int) -> bool:
    markers = [x for x in map(str.strip, lines[: index + 1]) if x in (BODY_START, BODY_END)]
    return markers[-1:] == [BODY_START] and lines[index].strip() != BODY_START


def drop_statements(lines: list[str], fails: Callable[[list[str]], bool]) -> list[str]:
    index = 0
    while index < len(lines):
        droppable = in_body(lines, index) or RESULT_OR_VARIABLE.match(lines[index])
        smaller = next(filter(fails, without_statement(lines, index)), None) if droppable else None
        lines, index = (smaller, index) if smaller else (lines, index + 1)
    return lines


def drop_operands(lines: list[str], fails: Callable[[list[str]], bool]) -> list[str]:
    for index in range(len(lines)):
        position = 0
        while in_body(lines, index) and (operand := OPERAND.search(lines[index], position)):
            line, position = lines[index], operand.end()
            end = closing_parenthesis(line, position - 1)
            smaller = [*lines[:index], line[:position] + "1" + line[end:], *lines[index + 1:]]
            if " " in line[position:end] and fails(smaller):
                lines = smaller
    return lines


def reduce(text: str, fails: Callable[[str], bool]) -> str:
    def still_fails(lines: list[str]) -> bool:
        return fails("\n".join(lines))

    lines = text.split("\n")
    for step in (drop_statements, drop_statements, drop_operands):
        lines = step(lines, still_fails)
    return "\n".join(lines)
