"""Lays the faces of a model's boxes out in one image, and paints it in each skin.

Light and shadow are painted in, since Luanti without shaders lights a whole mesh evenly.
"""

import math
import struct
import zlib
from typing import Iterator, NamedTuple

from .geometry import Vector, add, rotate, rotation, vector
from .model import SIDES, Box, Mistake, Model, Paint, Side

WIDEST = 512


class Patch(NamedTuple):
    """A face's place in the image. A border of one texel keeps its neighbours from bleeding in."""
    box: Box
    side: Side
    left: int
    top: int
    width: int
    height: int


class Atlas(NamedTuple):
    size: int
    patches: list[Patch]


def shelve(patches: list[Patch], size: int) -> Iterator[Patch]:
    left = top = bottom = 0
    for patch in patches:
        if left + patch.width + 2 > size:
            left, top = 0, bottom
        bottom = max(bottom, top + patch.height + 2)
        if bottom > size or patch.width + 2 > size:
            return
        yield patch._replace(left=left + 1, top=top + 1)
        left += patch.width + 2


def pack(model: Model) -> Atlas:
    patches = [Patch(box, side, 0, 0, *(max(1, round(box.high[axis] - box.low[axis]))
                                        for axis in (side.across, side.along)))
               for box in model.boxes for side in SIDES.values()]
    patches.sort(key=lambda patch: -patch.height)
    size = 16
    while size <= WIDEST:
        placed = list(shelve(patches, size))
        if len(placed) == len(patches):
            return Atlas(size, placed)
        size *= 2
    raise Mistake(f"{model.place}: the boxes do not fit a texture {WIDEST} texels square; "
                  "use a coarser grid")


def noise(x: float, y: float, z: float, seed: int = 0) -> float:
    """From -1 to 1, and the same throughout each unit cube."""
    mixed = math.floor(x) * 73856093 ^ math.floor(y) * 19349663 ^ math.floor(z) * 83492791
    mixed += seed * 7919
    mixed = (mixed ^ mixed >> 13) * 1274126177 & 0xffffffff
    return ((mixed ^ mixed >> 16) & 0xffff) / 0x8000 - 1


def grain(finish: str, point: Vector, side: Side, at_edge: bool) -> float:
    """How much lighter or darker a finish makes one texel."""
    u, v, w = point[side.across], point[side.along], point[side.axis]
    fine = noise(u, v, w)
    if finish == "fur":  # strands three texels long, each column offset from the last
        return 0.07 * noise(u, v / 3 + noise(u, 0, w), w, 1) + 0.025 * fine
    if finish == "wool":  # curls, shaded underneath
        column = u / 3 + noise(0, v / 3, w)
        return (0.04 * noise(column, v / 3, w, 2) + 0.02 * fine
                - 0.07 * (math.floor(v) % 3 == 0 and column % 1 > 0.3))
    if finish == "cloth":
        return 0.035 * noise(u, v / 6 + noise(u, 0, w), w, 3) + 0.02 * fine
    if finish == "scales":
        return 0.06 * ((math.floor(u) + math.floor(v)) % 2 * 2 - 1) + 0.03 * fine
    if finish == "metal":
        return 0.16 * at_edge + 0.04 * noise((u + v) / 2, 0, w, 4)
    return 0.018 * fine


def covers(paint: Paint, point: Vector, seed: int) -> bool:
    if paint.share < 1 and noise(*point, seed) > 2 * paint.share - 1:
        return False
    margin = 1e-6 + (paint.soft and paint.soft * noise(abs(point[0]), point[1] / 2, point[2], seed))
    low, high = paint.low, paint.high
    return (low[1] - margin <= point[1] <= high[1] + margin
            and low[2] - margin <= point[2] <= high[2] + margin
            and any(low[0] - margin <= x <= high[0] + margin
                    for x in (point[:1] if paint.single else (point[0], -point[0]))))


def shadow(point: Vector, normal: Vector, neighbours: list[Box]) -> float:
    """How much the boxes that overhang a point darken it."""
    darkness = 0.0
    for out, up in (0.4, 1), (0.9, 2):
        x, y, z = add(add(point, normal, out), (0, up, 0))
        darkness += 0.08 * any(box.low[1] < y < box.high[1] and box.low[0] < x < box.high[0]
                               and box.low[2] < z < box.high[2] for box in neighbours)
    return darkness


def texels(model: Model, patch: Patch) -> Iterator[tuple[str, float]]:
    """The colour and brightness of each of a face's texels, row by row."""
    box, side = patch.box, patch.side
    outward = vector([(axis == side.axis) * (2 * side.end - 1) for axis in range(3)])
    normal = rotate(rotation(*box.angles), outward)
    light = 0.9 + 0.14 * normal[1] + 0.05 * max(0, normal[2]) + 0.08 * min(0, normal[1])
    neighbours = [other for other in model.boxes if other is not box and not any(other.angles)
                  and all(other.low[axis] < box.high[axis] + 2 and box.low[axis] - 1 < other.high[axis]
                          for axis in range(3))]
    at = list(box.high if side.end else box.low)
    for row in range(patch.height):
        rise = (row + 0.5) / patch.height
        at[side.along] = box.low[side.along] + rise * (box.high[side.along] - box.low[side.along])
        for column in range(patch.width):
            run = (column + 0.5) / patch.width
            at[side.across] = box.low[side.across] + run * (box.high[side.across] - box.low[side.across])
            point = vector(at)
            name = next((paint.colour for seed, paint in reversed(list(enumerate(box.paints, 5)))
                         if covers(paint, point, seed)), box.colour)
            finish = model.colours[name].finish
            at_edge = row in (0, patch.height - 1) or column in (0, patch.width - 1)
            rounding = 0.1 * (rise - 0.5) * min(1, patch.height / 12) if side.axis != 1 else 0
            lit = light + rounding - shadow(point, outward, neighbours)
            yield name, 1 if finish == "glow" else lit + grain(finish, point, side, at_edge)


def png(size: int, pixels: bytearray) -> bytes:
    def chunk(content: bytes) -> bytes:
        return struct.pack(">I", len(content) - 4) + content + struct.pack(">I", zlib.crc32(content))

    rows = b"".join(b"\0" + pixels[start:start + 3 * size] for start in range(0, len(pixels), 3 * size))
    return (b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR" + struct.pack(">IIBBBBB", size, size, 8, 2, 0, 0, 0))
            + chunk(b"IDAT" + zlib.compress(rows, 9)) + chunk(b"IEND"))


def paint(model: Model, atlas: Atlas) -> dict[str, bytes]:
    """A PNG for each skin. The one in the model's own colours is called ""."""
    faces = [(patch, list(texels(model, patch))) for patch in atlas.patches]
    images = {}
    for skin in "", *model.skins:
        changes = model.skins.get(skin, {})
        palette = {name: changes.get(name, colour.rgb) for name, colour in model.colours.items()}
        pixels = bytearray(3 * atlas.size * atlas.size)
        for patch, face in faces:
            colours = bytes(min(255, int(part * light))
                            for name, light in face for part in palette[name])
            for row in range(-1, patch.height + 1):
                start = 3 * patch.width * max(0, min(patch.height - 1, row))
                line = colours[start:start + 3 * patch.width]
                start = 3 * ((patch.top + row) * atlas.size + patch.left - 1)
                pixels[start:start + len(line) + 6] = line[:3] + line + line[-3:]
        images[skin] = png(atlas.size, pixels)
    return images
