"""Reads the manual's pages: their fenced blocks, headings and links."""

import re
import shlex
from dataclasses import dataclass
from pathlib import Path

SOURCE = Path(__file__).resolve().parents[2]
FENCE = re.compile(r"^(?P<indent> *)(?P<fence>```+|~~~+)(?P<info>.*)\n(?P<text>(?s:.*?))^ *(?P=fence)$",
                   re.MULTILINE)


class Fault(Exception):
    """Something that a page says is not so."""


@dataclass
class Block:
    line: int
    language: str
    marks: dict  # the words after the language, which a rendered page does not show
    text: str
    lead_in: str  # the prose since the block before


def manual(root):
    return [root / "README.md", *sorted((root / "docs").rglob("*.md"))]


def blocks_of(page):
    text = page.read_text(encoding="utf-8")
    end = 0
    for found in FENCE.finditer(text):
        language, *words = shlex.split(found["info"]) or [""]
        yield Block(line=text.count("\n", 0, found.start()) + 1, language=language,
                    marks=dict(word.partition("=")[::2] for word in words),
                    text=re.sub(f"(?m)^{found['indent']}", "", found["text"]),
                    lead_in=text[end:found.start()])
        end = found.end()


def prose_of(page):
    """The page's text with its blocks blanked, so that line numbers hold."""
    return FENCE.sub(lambda found: "\n" * found[0].count("\n"), page.read_text(encoding="utf-8"))


def anchors_of(page):
    """The anchors that GitHub gives to the page's headings."""
    anchors = set()
    for heading in re.findall(r"^#+ (.*)", prose_of(page), re.MULTILINE):
        anchor = plain = re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")
        repeats = 0
        while anchor in anchors:
            repeats += 1
            anchor = f"{plain}-{repeats}"
        anchors.add(anchor)
    return anchors


def links_of(page):
    """The line and target of each link or image that stays within the project."""
    for number, line in enumerate(prose_of(page).splitlines(), 1):
        for target in re.findall(r"\]\(([^)]+)\)", re.sub(r"`[^`]*`", "", line)):
            if "://" not in target:
                yield number, target
