"""Times `wildkin check` on a pack, on ten times its roles, and on packs that pass a limit.

Usage: python3 tests/bench/check_packs.py PACK
"""
import json
import os
import pathlib
import shutil
import subprocess
import sys
import tempfile

PROGRAM = pathlib.Path(__file__).resolve().parents[2] / "build/bin/wildkin"
ROLES = "Server/NPC/Roles"
RUNS = 3
BODY = {"Type": "Generic", "MaxHealth": 1, "Appearance": "Fox", "NameTranslationKey": "fox",
        "MotionControllerList": [{"Type": "Walk"}]}


def measure(name, *packs):
    """Prints the median CPU time, the peak memory and the last line of the report."""
    runs = []
    for _ in range(RUNS):
        with tempfile.TemporaryFile() as report:
            process = subprocess.Popen([PROGRAM, "check", *packs], stdout=report)
            usage = os.wait4(process.pid, 0)[2]
            report.seek(max(0, report.seek(0, os.SEEK_END) - 200))
            summary = report.read().decode(errors="replace").splitlines()[-1]
        runs.append((usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024))
    seconds, megabytes = sorted(runs)[RUNS // 2]
    print(f"{name:<26}{seconds:6.2f} s {megabytes:5.0f} MB   {summary}")


def write_pack(folder, roles):
    (folder / ROLES).mkdir(parents=True)
    for name, role in roles:
        (folder / ROLES / f"{name}.json").write_text(json.dumps(role))
    return folder


def copy_roles(pack, folder, copies):
    (folder / ROLES).mkdir(parents=True)
    for path in (pack / ROLES).rglob("*.json"):
        for copy in range(copies):
            shutil.copyfile(path, folder / ROLES / f"{path.stem}_{copy}.json")
    return folder


def chain(length):
    yield "V0", {**BODY, "Instructions": [{}]}
    for i in range(1, length + 1):
        yield f"V{i}", {"Type": "Variant", "Reference": f"V{i - 1}"}


def doubling(levels):
    yield "Fox", {**BODY, "Instructions": [{"Reference": f"C{levels}"}]}
    for i in range(levels + 1):
        content = {"Instructions": [{"Reference": f"C{i - 1}"}] * 2} if i else {}
        yield f"C{i}", {"Type": "Component", "Class": "Instruction", "Content": content}


def main(pack):
    with tempfile.TemporaryDirectory() as name:
        scratch = pathlib.Path(name)
        measure("the pack", pack)
        measure("ten times its roles", pack, copy_roles(pack, scratch / "copies", 9))
        measure("a chain of 10,000", write_pack(scratch / "chain", chain(10000)))
        measure("doubling at 40 levels", write_pack(scratch / "doubling", doubling(40)))


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(pathlib.Path(sys.argv[1]))
