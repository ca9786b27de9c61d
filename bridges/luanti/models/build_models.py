#!/usr/bin/env python3
"""Builds Luanti meshes, textures and a models.lua from text descriptions of creatures."""

import argparse
import re
import sys
from pathlib import Path

from generator import b3d, posing, texture
from generator.model import Mistake, Model
from generator.reader import read_model


def lua_entry(model: Model, mesh: str, skins: list[str], clips: list[posing.Clip]) -> str:
    quoted = ", ".join(f'"{skin}"' for skin in skins)
    lines = [f'\t["{model.appearance}"] = {{', f'\t\tmesh = "{mesh}",', f"\t\tskins = {{{quoted}}},",
             f"\t\theight = {model.height:g},", "\t\tanimations = {"]
    for clip in clips:
        animation = clip.animation
        fields = [f"frames = {{x = {clip.first}, y = {clip.last}}}",
                  f"rate = {(clip.last - clip.first) / animation.seconds:g}",
                  f"loop = {str(animation.loops).lower()}"]
        if animation.speed:
            fields.append(f"speed = {animation.speed:g}")
        lines.append(f'\t\t\t["{animation.name}"] = {{{", ".join(fields)}}},')
    return "\n".join([*lines, "\t\t},", "\t},", ""])


def build(paths: list[Path], prefix: str) -> dict[str, bytes]:
    """The output files by name. models.lua comes last, as it names the others."""
    files: dict[str, bytes] = {}
    table = "-- Made by build_models.py. Edit the descriptions instead.\nreturn {\n"
    for path in paths:
        model = read_model(path)
        stem = f"{prefix}_{model.appearance.lower()}"
        if f"{stem}.b3d" in files:
            raise Mistake(f"{path}: another description is also of {model.appearance}")
        atlas = texture.pack(model)
        clips = posing.clips(model)
        skins = {f"{stem}{'.' + skin if skin else ''}.png": image
                 for skin, image in texture.paint(model, atlas).items()}
        files[f"{stem}.b3d"] = b3d.encode(model, atlas, clips)
        files.update(skins)
        table += lua_entry(model, f"{stem}.b3d", list(skins), clips)
    files["models.lua"] = (table + "}\n").encode()
    return files


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--prefix", help="how file names begin, since all of a server's mods share "
                        "one set of them (default: the name of the folder above FOLDER)")
    parser.add_argument("folder", metavar="FOLDER", type=Path, help="the mod's models folder")
    parser.add_argument("descriptions", metavar="FILE", type=Path, nargs="+", help="a .model file")
    arguments = parser.parse_args()
    prefix = arguments.prefix or arguments.folder.resolve().parent.name
    if not re.fullmatch(r"[A-Za-z0-9_.-]+", prefix):
        parser.error(f"Luanti refuses file names that begin with {prefix!r}; give a --prefix of "
                     "letters, digits and _")
    try:
        files = build(arguments.descriptions, prefix)
        arguments.folder.mkdir(parents=True, exist_ok=True)
        for name, content in files.items():
            (arguments.folder / name).write_bytes(content)
    except (Mistake, OSError) as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
