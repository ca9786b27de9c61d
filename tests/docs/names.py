"""Usage: names.py PROGRAM

Checks that the SDK names, headers, settings and source paths in the manual's prose exist.
"""

import json
import os
import re
import subprocess
import sys

from pages import SOURCE, manual, prose_of

INCLUDE = SOURCE / "sdk/include"
SDK_NAME = r"\b(?:wk|WK)_\w+"
SETTING = r"(?:--set )?([a-z_]+)\.([a-z_]{4,})\b(?![./])"
SOURCE_PATH = r"(?:assets|bridges|cmake|host|packaging|plugins|sdk|support|tests)/[a-z0-9_./-]*"
COMPACT_ROLE_KEYS = {"movement.speed", "movement.inertia"}  # which only look like settings


def settings_by_section(program):
    shown = subprocess.run([program, "config", "--config", os.devnull, "--format", "json"],
                           check=True, stdout=subprocess.PIPE).stdout
    sections = {}
    for setting in json.loads(shown)["settings"]:
        sections.setdefault(setting["section"], set()).add(setting["key"])
    return sections


def unknown_in(code, sdk_names, settings):
    for name in re.findall(SDK_NAME, code):
        # One that ends in `_` is a family, as in wk_host_*.
        if not any(known == name or name.endswith("_") and known.startswith(name)
                   for known in sdk_names):
            yield name
    for header in re.findall(r"\bwildkin/[\w/]+\.h\b", code):
        if not (INCLUDE / header).exists():
            yield header
    is_header = (INCLUDE / "wildkin" / code).exists()
    if re.fullmatch(SOURCE_PATH, code) and not is_header and not (SOURCE / code).exists():
        yield code
    setting = code not in COMPACT_ROLE_KEYS and re.match(SETTING, code)
    if setting and setting[1] in settings and setting[2] not in settings[setting[1]]:
        yield setting[0]


def faults(program):
    sdk_names = {name for header in INCLUDE.rglob("*.h")
                 for name in re.findall(SDK_NAME, header.read_text(encoding="utf-8"))}
    settings = settings_by_section(program)
    for page in manual(SOURCE):
        for number, line in enumerate(prose_of(page).splitlines(), 1):
            for code in re.findall(r"`([^`]+)`", line):
                for name in unknown_in(code, sdk_names, settings):
                    yield f"{page}:{number}: there is no {name}"


sys.exit("\n".join(faults(sys.argv[1])) or None)
