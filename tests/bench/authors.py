"""Times probe, diff, balance and lsp over a large pack. Usage: authors.py PACK PROGRAM"""

import json
import resource
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parents[1] / "plugins/lsp"))
from client import Client, position  # noqa: E402

PACK = Path(sys.argv[1]).resolve()
PROGRAM = sys.argv[2]
FILES = {path.stem: path for path in sorted(PACK.glob("Server/NPC/Roles/**/*.json"))}


def processor_seconds():
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def timed(*arguments):
    wall, processor = time.monotonic(), processor_seconds()
    out = subprocess.run([PROGRAM, *arguments, "--format", "json"], capture_output=True).stdout
    wall, processor = time.monotonic() - wall, processor_seconds() - processor
    return json.loads(out), f"{wall:.1f} s, {processor:.1f} s of processor time"


def read(path):
    return json.loads(path.read_text(encoding="utf-8-sig"))


def time_diff(template, folder):
    copy = Path(shutil.copytree(PACK, folder / "new"))
    for path in copy.glob("Server/NPC/Roles/**/*.json"):
        path.write_text(json.dumps(read(path), indent=7))
    report, took = timed("diff", PACK, copy)
    print(f"diff, reformatted: {len(report['roles'])} roles differ; {took}")
    edited = read(template)
    edited["MotionControllerList"][0]["Gravity"] = 11
    (copy / template.relative_to(PACK)).write_text(json.dumps(edited))
    report, took = timed("diff", PACK, copy)
    print(f"diff, one value of {template.stem}: {len(report['roles'])} roles differ; {took}")


def time_keystrokes(label, path, pack_arguments):
    """Types spaces, which keep the JSON whole, so that every keystroke costs a whole check."""
    client = Client(PROGRAM, *pack_arguments)
    text = path.read_text(encoding="utf-8-sig")
    client.open(path, text)
    place = position(text, text.index("{") + 1)
    waits = []
    for _ in range(60):
        began = time.monotonic()
        client.change(path, range={"start": place, "end": place}, text=" ")
        waits.append(1000 * (time.monotonic() - began))
    client.close()
    print(f"lsp, {label}: diagnostics in {statistics.median(waits):.0f} ms, {max(waits):.0f} at worst")


def main(folder):
    report, took = timed("probe", PACK)
    print(f"probe: {len(report['roles'])} roles, {len(report['diagnostics'])} findings; {took}")
    parents = {name: read(path).get("Reference") for name, path in FILES.items()}
    template = Counter(filter(None, parents.values())).most_common(1)[0][0]
    time_diff(FILES[template], folder)

    fighters = [role["id"] for role in report["roles"] if "attacks" in role["summary"]]
    role = next(name for name in fighters if parents.get(name) == template)
    report, took = timed("balance", role, "--against", "player", "--seeds", "1000", "--pack", PACK)
    length = report["results"][0]["seconds"]["median"]
    print(f"balance: 1,000 duels of {role}, about {length} s long; {took}")

    own = folder / "own/Server/NPC/Roles/Own.json"
    own.parent.mkdir(parents=True)
    shutil.copy(FILES[role], own)
    time_keystrokes(f"a variant of {template} over the pack", own, ["--pack", PACK])
    largest = max(FILES.values(), key=lambda path: path.stat().st_size)
    time_keystrokes(f"its largest file, {largest.stem}", largest, [])


with tempfile.TemporaryDirectory() as scratch:
    main(Path(scratch).resolve())
