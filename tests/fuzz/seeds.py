"""Usage: seeds.py BUILD NAME FOLDER

Writes FOLDER/seeds and FOLDER/dictionary for the fuzz target NAME, from the project's own assets
and tests and from what BUILD/bin/wildkin says of itself.
"""
import io
import json
import random
import re
import sqlite3
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

SOURCE = Path(__file__).resolve().parents[2]
BUILD, NAME, FOLDER = Path(sys.argv[1]), sys.argv[2], Path(sys.argv[3])
CHECKSUM_SIZE = 8


def files(pattern):
    tops = [SOURCE / "assets", SOURCE / "config", SOURCE / "sdk/examples",
            SOURCE / "tests/assets/scenarios", *SOURCE.glob("tests/plugins/**/scenarios")]
    return sorted(path for top in tops for path in top.rglob(pattern))


def wildkin(*arguments, commands=""):
    return subprocess.run([BUILD / "bin/wildkin", *arguments], input=commands, text=True,
                          check=True, stdout=subprocess.PIPE).stdout


def role_packs():
    """Each role as Subject, with the files of its pack that it names, at any remove."""
    for server in files("Server"):
        by_id = {path.stem: path for path in sorted(server.rglob("*.json"))}
        for role in sorted((server / "NPC/Roles").rglob("*.json")):
            if re.search(r'"Type": "(Abstract|Component)"', role.read_text()):
                continue
            named = [role]
            for path in named:
                ids = re.findall(r'"(\w+)"', path.read_text())
                named += [by_id[id] for id in dict.fromkeys(ids)
                          if id in by_id and by_id[id] not in named]
            pack = {str(path.relative_to(server).with_suffix("")): path.read_text()
                    for path in named}
            yield {"NPC/Roles/Subject": role.read_text(), **pack}


def roles():
    for pack in role_packs():
        yield "\f".join(f"{path}\n{text}" for path, text in pack.items())


def archives():
    for number, pack in enumerate(list(role_packs())[::20]):
        out, top = io.BytesIO(), "Wrapped/" * (number % 3 == 0)
        with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED * (number % 2)) as archive:
            archive.writestr(top + "manifest.json", '{"Group": "Fuzz", "Name": "Input"}')
            for path, text in pack.items():
                archive.writestr(f"{top}Server/{path}.json", text)
        yield out.getvalue()


def expressions():
    for path in files("*.json"):
        yield from re.findall(r'"Compute": "([^"]*)"', path.read_text())
    for path in files("*.scenario"):
        yield from re.findall(r"(?m)^expect +(?:(?:within|always|never) \S+ +)?(.*)",
                              path.read_text())
    tests = (SOURCE / "tests/plugins/assets/test_expressions.c").read_text()
    yield from re.findall(r'"((?:[^"\\]|\\.)*)"', tests)


def commands():
    """A few lines at a time, about the creatures that the target's world has."""
    for path in files("*.scenario"):
        text = path.read_text()
        for label in re.findall(r"\bas (\w+)", text):
            text = re.sub(rf"\b{label}\b", "wolf", text)
        for label in re.findall(r"(?m)^player (\w+)", text):
            text = re.sub(rf"\b{label}\b", "hero", text)
        yield from re.sub(r"(?m)^spawn \w+", "spawn Sheep", text).replace(" as wolf", "").split("\n\n")


def pools():
    with tempfile.TemporaryDirectory() as folder:
        save = Path(folder) / "world.db"
        wildkin("batch", "--pack", SOURCE / "assets/wilds", commands="player hero 0 0 -5\n"
                f"spawn Wolf 0 0 0\nspawn Sheep 3 0 0\nfill 5 0 0 5 1 1 Stone\nstep 90\nsave {save}\n")
        for (data,) in sqlite3.connect(save).execute("SELECT data FROM parts"):
            yield data[:-CHECKSUM_SIZE]


def forgeries():
    """Any bytes are forgeries, six to each: see forge.h."""
    chance = random.Random(1)
    return (chance.randbytes(6 * (1 + number % 16) + number % 2) for number in range(200))


def contents(pattern):
    return lambda: (path.read_bytes() for path in files(pattern))


SEEDS = {
    "commands": commands,
    "elf": lambda: (path.read_bytes() for path in BUILD.glob("lib/wildkin/plugins/narrator.so")),
    "expression": expressions,
    "ini": contents("*.ini"),
    "json": contents("*.json"),
    "parcel": forgeries,
    "pool": pools,
    "restore": forgeries,
    "role": roles,
    "scenario": contents("*.scenario"),
    "zip": archives,
}


def words():
    yield from ("1e308", "-1e308", "1e-300", "2147483647", "-2147483648", "nan", "inf")
    if NAME in ("json", "role"):
        for kind in json.loads(wildkin("elements", "--format", "json")).values():
            for entry in kind:
                yield entry["name"]
                for name, attribute in entry.get("attributes", {}).items():
                    yield f'"{name}": {json.dumps(attribute.get("default") or 1)},'
                    yield from attribute.get("values", [])
    elif NAME in ("commands", "scenario"):
        yield from re.findall(r"[a-z]+", " ".join(
            command["usage"] for command in json.loads(wildkin("batch", commands="help"))["commands"]))
        yield from ("hero", "archer", "wolf", "sheep", "lamb", "Archer", "Stone", "Water")
    elif NAME == "ini":
        yield from re.findall(r"(?m)^(\[\w+\]|\w+ =)", wildkin("config"))


(FOLDER / "seeds").mkdir(parents=True, exist_ok=True)
for index, seed in enumerate(dict.fromkeys(SEEDS[NAME]())):
    (FOLDER / "seeds" / str(index)).write_bytes(seed.encode() if isinstance(seed, str) else seed)
(FOLDER / "dictionary").write_text(
    "".join(json.dumps(word) + "\n" for word in sorted(set(words())) if len(word) <= 64))
