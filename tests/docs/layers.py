"""Checks that the plugins need and include only what the table in docs/architecture.md allows."""

import re
import sys
from pathlib import Path

SOURCE = Path(__file__).resolve().parents[2]

# The headers that call a plugin's service. The others are the host's, or only add to a registry,
# which anyone may do.
HEADERS = {
    "assets": "assets",
    "world": "world world_table blocks bodies collision dropped environment players routes",
    "instruction": "instruction elements composite roles",
    "npc": "npc vitals relations inventory",
    "movement": "movement",
    "combat": "combat",
}
OWNERS = {header: plugin for plugin, headers in HEADERS.items() for header in headers.split()}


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
    for header in OWNERS:
        if not (SOURCE / f"sdk/include/wildkin/{header}.h").exists():
            yield f"there is no header {header}.h"

    reach = {}
    for name, listed in needs.items():
        if not listed <= reach.keys():
            yield f"{name} needs a plugin that is not above it in the table"
        reach[name] = {name}.union(*(reach.get(need, ()) for need in listed))
        for path in sorted((SOURCE / "plugins" / name).rglob("*.[ch]")):
            text = path.read_text(encoding="utf-8")
            for declaration in re.findall(r"(?ms)^WK_PLUGIN\(.*?\);", text):
                declared = "".join(re.findall(r'\.needs = "(.*?)"', declaration))
                if names_in(declared) != listed:
                    yield f'{name} declares the needs "{declared}", and the table does not'
            for header in re.findall(r"#include <wildkin/(\w+)\.h>", text):
                if OWNERS.get(header, name) not in reach[name]:
                    yield (f"{path.relative_to(SOURCE)} includes {header}.h, "
                           f"but {name} does not need {OWNERS[header]}")


sys.exit("\n".join(faults()) or None)
