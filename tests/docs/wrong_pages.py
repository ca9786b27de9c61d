"""Usage: wrong_pages.py PROGRAM

Shows that the manual's checks can fail: each page here is untrue in one way.
"""

import sys
import tempfile
from pathlib import Path

import examples
import links

# A block's first line and text, and what must be said of it.
WRONG_BLOCKS = [
    ("", "no language", "no check covers"),
    ("yaml skip", "a: b", "give the reason"),
    ("sh flie=a", "true", "unknown marks: flie"),
    ("sh", "false\ntrue", "status 1"),
    ("sh", "false && true\ntrue", "status 1"),
    ("console", "$ echo one\ntwo", "but the page shows"),
    ("console", "$ echo one; echo two\none", "but the page shows"),
    ("console", "$ false", "status 1"),
    ("console fails", "$ true", "status 0"),
    ("console", "wildkin> list", "has started a server"),
    ("c", "void f(int unused) {}", "unused"),
    ("c", '#include <wildkin/plugin.h>\n'
          'static wk_status start(wk_plugin *plugin) { return wk_fail(plugin, "will not"); }\n'
          'WK_PLUGIN(.name = "x", .version = "1", .start = start);', "will not"),
    ("json", "{}", "mark JSON"),
    ("json as=instruction", '{"Sensor": {"Type": "Playr"}}', "no sensor named"),
    ("json as=keys", '{"MaxHelth": 1}', "MaxHelth"),
    ("json as=NPC/Flock", "{}", "Flock"),
    ("json file=told.json", "{}", "no command follows"),
    ("json file=untold.json", "{}", "does not tell the reader"),
    ("ini", "[web]\nprot = 1", "prot"),
    ("scenario", "expect tick() == 1", "FAIL"),
]
WRONG_LINKS = [
    ("[a](gone.md)", "no file"),
    ("# Here\n[a](#there)", "no heading"),
    ("# Here\n[a](#here)", "no link leads here"),
]


def verdict_on_block(page, info, text):
    page.write_text(f"Save `told.json`:\n\n```{info}\n{text}\n```\n")
    try:
        examples.main(sys.argv[1], page)
    except SystemExit as verdict:
        return str(verdict)
    return "it passed"


def verdict_on_links(page, text):
    page.write_text(text)
    return "\n".join(links.faults(page.parent))


with tempfile.TemporaryDirectory() as folder:
    readme = Path(folder).resolve() / "README.md"
    examples.put(readme.parent / "docs" / "alone.md", "# Alone\n")
    for *wrong, expected in WRONG_BLOCKS + WRONG_LINKS:
        found = (verdict_on_block if len(wrong) == 2 else verdict_on_links)(readme, *wrong)
        if expected not in found:
            sys.exit(f'{wrong}: expected "{expected}", but {found}')
