"""Usage: record.py BUILD

Keeps what today's release promises, in a new folder named after its version.
"""

import json
import shutil
import sys
import tempfile
import zipfile
from pathlib import Path

import program
import sdk


def keep_sdk(release: Path) -> None:
    shutil.copytree(sdk.CURRENT, release / "include")
    shutil.copytree(sdk.SOURCE / "sdk/examples", release / "examples",
                    ignore=shutil.ignore_patterns("build", "CMakeLists.txt"))
    with tempfile.TemporaryDirectory() as folder:
        sdk.write_abi(sdk.CURRENT, Path(folder), release / "sdk.abi")


def keep_showcase(release: Path) -> None:
    pack = sdk.SOURCE / "assets/wilds"
    with zipfile.ZipFile(release / "wilds.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        for path in sorted(pack.rglob("*.json")):
            archive.write(path, path.relative_to(pack))


def keep_world(release: Path, wildkin: Path, mods: Path) -> None:
    options = program.options_for_save(release, mods)
    making = (sdk.HERE / "world.txt").read_text(encoding="utf-8")
    keeping = making + f'save "{release}/world.db"\nexport sheep flock'
    (release / "flock.parcel").write_text(program.batch(wildkin, keeping, *options)[-1]["parcel"])
    facts = program.facts(wildkin, making.rstrip(), options)
    (release / "world.jsonl").write_text("".join(json.dumps(each) + "\n" for each in facts))


def record(build: Path) -> None:
    wildkin = build / "bin/wildkin"
    version = program.output(wildkin, "--version").split()[1]
    release = sdk.HERE / version.rpartition(".")[0]
    if release.exists():
        raise SystemExit(f"{release} is recorded already, and a release never changes")
    keep_sdk(release)
    keep_showcase(release)
    keep_world(release, wildkin, build / "examples")
    (release / "interface.txt").write_text("\n".join(program.interface(wildkin)) + "\n")


record(Path(sys.argv[1]).resolve())
