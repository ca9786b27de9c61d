"""Checks that the plugins need and include only what the table in docs/architecture.md allows."""

import re
import sys
from pathlib import Path

SOURCE = Path(__file__).resolve().parents[2]


def names_in(text):
    return set(re.findall(r"\w+", text))


def faults():
    page = (SOURCE / "docs/architecture.md").read_text(encoding="utf-8")
    table = page.split("| Plugin | Its job | Needs |")[1].split("\n\n")[0]
    needs = {name: names_in(cell)
             for name, cell in re.findall(r"(?m)^\| `(\w+)` \|.*\|([^|]*)\|$", table)}
    folders = {path.parent.name for path in SOURCE.glob("plugins/*/CMakeLists.txt")}
    for name in sorted(folders ^ needs.keys()):
        yield f"{name} must be both in plugins/ and in the table"

    reach = {}
    for name, listed in needs.items():
        if not listed <= reach.keys():
            yield f"{name} needs a plugin that is not above it in the table"
        reach[name] = {name}.union(*(reach.get(need, ()) for need in listed))
        paths = sorted((SOURCE / "plugins" / name).rglob("*.[ch]"))
        optional = names_in(" ".join(cell for path in paths for cell in re.findall(
            r'\.optional = "(.*?)"', path.read_text(encoding="utf-8"))))
        for path in paths:
            text = path.read_text(encoding="utf-8")
            for declaration in re.findall(r"(?ms)^WK_PLUGIN\(.*?\);", text):
                declared = "".join(re.findall(r'\.needs = "(.*?)"', declaration))
                if names_in(declared) != listed:
                    yield f'{name} declares the needs "{declared}", and the table does not'
            # A plugin's headers are NAME.h and those in the folder NAME. The others are the host's,
            # or only add to a registry, which anyone may do. A carrier finds `transfer` in one.
            for owner in re.findall(r"#include <wildkin/(\w+)[./]", text):
                if owner == "detail" or owner in needs.keys() - reach[name] - optional - {"transfer"}:
                    yield f"{path.relative_to(SOURCE)} may not include the headers of {owner}"


sys.exit("\n".join(faults()) or None)
