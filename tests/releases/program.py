"""Asks a `wildkin` program what it offers, and what is in a save."""

import json
import re
import subprocess
from collections.abc import Iterator
from pathlib import Path
from typing import Any

# What is worked out from the state, and not kept in it, is free to differ between releases.
KEPT_KEYS = ("id role name position yaw velocity health alive state flags targets controller flock "
             "inventory stomach").split()


def output(program: Path, *arguments: str | Path, commands: str = "") -> str:
    """Anything in the log, such as a warning of data that was lost, is a failure."""
    result = subprocess.run([program, *arguments], input=commands, text=True, capture_output=True,
                            check=False)
    if result.returncode or re.search("warning|error", result.stderr):
        raise SystemExit(f"wildkin {arguments[0]} failed:\n{result.stdout[-4000:]}{result.stderr}")
    return result.stdout


def batch(program: Path, commands: str, *options: str | Path) -> list[Any]:
    replies = [json.loads(line)
               for line in output(program, "batch", *options, commands=commands).splitlines()]
    for reply in replies:
        if not reply["ok"]:
            raise SystemExit(reply["error"])
    return replies


def command_line(program: Path) -> Iterator[str]:
    for tool in re.findall(r"(?m)^  ([a-z]+(?: [a-z]+)?)  ", output(program, "--help")):
        for option in re.findall(r"--[a-z-]+", output(program, *tool.split(), "--help")):
            yield f"tool {tool} {option}"


def usages(program: Path) -> Iterator[str]:
    """A command may gain optional arguments, so each of those has a line to itself."""
    for command in batch(program, "help")[0]["commands"]:
        required, *optional = command["usage"].split(" [")
        yield f"command {required}"
        yield from (f"command {command['name']} [{argument}" for argument in optional)


def settings(program: Path) -> Iterator[str]:
    for setting in json.loads(output(program, "config", "--format", "json"))["settings"]:
        yield f"setting {setting['section']}.{setting['key']}"


def pack_format(program: Path) -> Iterator[str]:
    for entries in json.loads(output(program, "elements", "--format", "json")).values():
        for entry in entries:
            name = f"{entry['kind']}:{entry['name']}"
            yield f"type {name}"
            yield from (f"attribute {name}.{key}" for key in entry.get("attributes", ()))


def interface(program: Path) -> list[str]:
    """One line for each name that a script, an ini or a pack may use."""
    return sorted({*command_line(program), *usages(program), *settings(program),
                   *pack_format(program)})


def options_for_save(release: Path, mods: Path) -> list[str | Path]:
    return ["--pack", release / "wilds.zip", "--pack", release / "examples/hunger/pack",
            "--plugin", mods / "hunger.so", "--set", "world.terrain=hills"]


def facts(program: Path, commands: str, options: list[str | Path]) -> list[dict[str, Any]]:
    """What is kept of every NPC and player, once these commands have run."""
    listed = batch(program, f"{commands}\nlist", *options)[-1]["entities"]
    questions = "".join(f"\nget {entity['id']}" for entity in listed)
    replies = batch(program, commands + questions, *options)[-len(listed):]
    return [{key: reply["entity"][key] for key in KEPT_KEYS if key in reply["entity"]}
            for reply in replies]
