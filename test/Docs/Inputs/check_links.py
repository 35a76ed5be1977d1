"""Checks that what the given pages name exists: pages, headings, files and tools/dev's commands."""

import re
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[3]
USAGE = subprocess.check_output([ROOT / "tools/dev", "help"], text=True)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def missing(page):
    text = page.read_text()
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#\s]*)#?([^)\s]*)\)", text):
        target = page.parent / path if path else page
        if not target.exists() or anchor and anchor not in anchors(target):
            yield f"{path}#{anchor}".rstrip("#")
    for path in re.findall(r"`((?:examples|include|td|test|tools|lib(?=/[A-Z]))/[\w./*-]+)`", text):
        if not any(ROOT.glob(path)):
            yield path
    for command in re.findall(r"tools/dev ([a-z-]+)", text):
        if f"\n  {command} " not in USAGE:
            yield f"tools/dev {command}"


pages = map(Path, sys.argv[1:])
sys.exit("\n".join(f"{page}: no {name}" for page in pages for name in missing(page)) or None)
