"""Writes the manual's reference pages from what the program says of itself, or checks them."""

import argparse
import difflib
import itertools
import json
import os
import subprocess
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

DOCS = Path(__file__).resolve().parents[2] / "docs"
NOTICE = "<!-- Written by `./dev docs` from the field tables: edit those, not this page. -->"


def replies(program: str, *arguments: str, commands: Iterable[str] = ()) -> list[Any]:
    """Runs the program, and gives the JSON value on each line of its output."""
    result = subprocess.run([program, *arguments], input="\n".join(commands), check=True,
                            stdout=subprocess.PIPE, encoding="utf-8")
    return [json.loads(line) for line in result.stdout.splitlines()]


def code(text: str) -> str:
    return f"`{text}`"


def table(heads: list[str], rows: Iterable[list[str]]) -> str:
    def line(cells: list[str]) -> str:
        return "| " + " | ".join((cell or "").replace("|", "\\|") for cell in cells) + " |"

    return "\n".join([line(heads), "|---" * len(heads) + "|", *map(line, rows)])


def grouped(items: list[Any], key: str) -> Iterator[tuple[Any, Iterator[Any]]]:
    return itertools.groupby(items, lambda item: item[key])


def default_of(setting: Any) -> str:
    value = setting["value"]
    if value is None or value == []:
        return "none"
    values = value if isinstance(value, list) else [value]
    return ", ".join(code(each if isinstance(each, str) else json.dumps(each)) for each in values)


def setting_row(setting: Any) -> list[str]:
    allowed = setting["allowed"] and setting["allowed"].replace("|", ", ")
    notes = [setting["help"], allowed and f"Allowed: {allowed}.",
             setting["repeatable"] and "Repeatable."]
    return [code(setting["key"]), default_of(setting),
            "restart" if setting["needs_restart"] else "reload", " ".join(filter(None, notes))]


def settings_page(program: str) -> Iterator[str]:
    yield "# Settings"
    yield ("Write a setting in the ini, or give it as `--set section.key=value`. A repeatable key\n"
           "adds to its list each time, and an empty value clears the list. The third column says\n"
           "whether `config reload` changes it: see [Operating](operating.md#changing-settings).")
    [shown] = replies(program, "config", "--config", os.devnull, "--format", "json")
    for section, settings in grouped(shown["settings"], "section"):
        yield f"## [{section}]"
        yield table(["Key", "Default", "Changed by", "Meaning"], map(setting_row, settings))


def command_row(command: Any) -> list[str]:
    arguments = [f"{code(each['usage'])}: {each['help']}"
                 for each in command["arguments"] if each["help"]]
    return [code(command["usage"]), "<br>".join([command["help"], *arguments])]


def commands_page(program: str) -> Iterator[str]:
    yield "# Commands"
    yield ("Every way in runs these commands and gets the same JSON: `{\"ok\": true, ...}`, or\n"
           "`{\"ok\": false, \"error\": \"...\"}` for a refusal, which changes nothing. Double quotes\n"
           "keep the spaces in a word, and `#` begins a comment. `help` lists those of mods too,\n"
           "and [selectors](operating.md#selectors) run one for many NPCs.")
    [listed] = replies(program, "batch", commands=["help"])
    names = [command["name"] for command in listed["commands"]]
    answers = replies(program, "batch", commands=[f'help "{name}"' for name in names])
    commands = [next(each for each in answer["commands"] if each["name"] == name)
                for name, answer in zip(names, answers)]
    for plugin, own in grouped(commands, "plugin"):
        yield f"## {plugin}"
        yield table(["Command", "What it does"], map(command_row, own))


def elements_page(program: str) -> Iterator[str]:
    yield subprocess.run([program, "elements", "--format", "markdown"], check=True,
                         stdout=subprocess.PIPE, encoding="utf-8").stdout.rstrip()


def compatibility_page(program: str) -> Iterator[str]:
    """Only its end, from the notice on, is generated."""
    notice = "<!-- `./dev docs` writes the rest from `wildkin codes`: edit that, not this. -->"
    yield (DOCS / "compatibility.md").read_text(encoding="utf-8").split(notice)[0] + notice
    [listed] = replies(program, "codes", "--format", "json")
    yield table(["Code", "Meaning", "Fix", "Source"],
                ([code(each["code"]), each["meaning"], each["fix"], each["source"]]
                 for each in listed["codes"]))


# Each function yields its page's paragraphs.
PAGES = {
    "settings.md": settings_page,
    "commands.md": commands_page,
    "elements.md": elements_page,
    "compatibility.md": compatibility_page,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", help="the wildkin executable")
    parser.add_argument("--check", action="store_true", help="write nothing; fail if one is stale")
    options = parser.parse_args()
    stale = []
    for name, paragraphs in PAGES.items():
        page = DOCS / name
        notice = [] if paragraphs is compatibility_page else [NOTICE]
        fresh = "\n\n".join([*notice, *paragraphs(options.program)]) + "\n"
        present = page.read_text(encoding="utf-8") if page.exists() else ""
        if fresh != present and options.check:
            print(*difflib.unified_diff(present.splitlines(), fresh.splitlines(), name, "now", n=0,
                                        lineterm=""), sep="\n")
            stale.append(name)
        elif fresh != present:
            page.write_text(fresh, encoding="utf-8")
    if stale:
        sys.exit(f"stale: {', '.join(stale)}; run ./dev docs")


if __name__ == "__main__":
    main()
