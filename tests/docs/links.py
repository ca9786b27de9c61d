"""Usage: links.py [FOLDER]

Checks that every link of the manual leads to a file and heading, that every page can be reached
from the README, and that every page which the code names exists.
"""

import re
import sys
from pathlib import Path

from pages import SOURCE, anchors_of, links_of, manual

CODE = ["cmake", "config", "host", "packaging", "plugins", "sdk", "support", "bridges", "tests"]


def destination(page, target):
    path, _, anchor = target.partition("#")
    return ((page.parent / path).resolve() if path else page), anchor


def broken_links(page):
    for line, target in links_of(page):
        path, anchor = destination(page, target)
        if not path.exists():
            yield f"{page}:{line}: no file for the link to {target}"
        elif anchor and anchor not in anchors_of(path):
            yield f"{page}:{line}: no heading for the link to {target}"


def reached_from(page, reached):
    if page.suffix == ".md" and page.exists() and page not in reached:
        reached.add(page)
        for _, target in links_of(page):
            reached_from(destination(page, target)[0], reached)
    return reached


def missing_pages(root):
    # A kept release names the pages that it had.
    files = (file for folder in CODE for file in (root / folder).rglob("*")
             if file.is_file()
             and not {"releases", "node_modules"} & set(file.relative_to(root).parts))
    for file in files:
        for name in re.findall(rb"\bdocs/[\w/-]+\.md", file.read_bytes()):
            if not (root / name.decode()).exists():
                yield f"{file}: there is no page {name.decode()}"


def faults(root):
    pages = manual(root)
    reached = reached_from(pages[0], set())
    for page in pages:
        yield from broken_links(page)
        if page not in reached:
            yield f"{page}: no link leads here from the README"
    yield from missing_pages(root)


if __name__ == "__main__":
    sys.exit("\n".join(faults(Path(sys.argv[1]).resolve() if sys.argv[1:] else SOURCE)) or None)
