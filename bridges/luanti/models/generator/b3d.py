"""Writes a skinned mesh in Blitz3D's format, which every version of Luanti loads."""

import math
import struct

from .geometry import Vector, add, cross, inverse
from .model import Bone, Model
from .posing import Clip
from .texture import Atlas

UNITS_PER_BLOCK = 10


def chunk(tag: bytes, *parts: bytes) -> bytes:
    content = b"".join(parts)
    return tag + struct.pack("<i", len(content)) + content


def position(model: Model, point: Vector) -> bytes:
    return struct.pack("<3f", *(part * UNITS_PER_BLOCK / model.grid for part in point))


def node(model: Model, name: str, offset: Vector, *parts: bytes) -> bytes:
    unscaled_unturned = struct.pack("<7f", 1, 1, 1, 1, 0, 0, 0)
    return chunk(b"NODE", name.encode() + b"\0", position(model, offset), unscaled_unturned, *parts)


def mesh(model: Model, atlas: Atlas) -> bytes:
    """Four vertices for each patch, in the atlas's order."""
    vertices, triangles = [], []
    for index, patch in enumerate(atlas.patches):
        side = patch.side
        corners = patch.box.corners(side)
        outward = ((side.across + 1) % 3 == side.along) == bool(side.end)
        normal = cross(add(corners[2], corners[0], -1), add(corners[3], corners[1], -1))
        length = math.hypot(*normal) * (1 if outward else -1) or 1
        for corner, (across, along) in zip(corners, ((0, 0), (1, 0), (1, 1), (0, 1))):
            vertices.append(position(model, corner) + struct.pack(
                "<5f", *(part / length for part in normal),
                (patch.left + across * patch.width) / atlas.size,
                (patch.top + along * patch.height) / atlas.size))
        order = (0, 1, 2, 0, 2, 3) if outward else (0, 2, 1, 0, 3, 2)
        triangles.append(struct.pack("<6i", *(4 * index + corner for corner in order)))
    no_brush, normals_and_one_uv = struct.pack("<i", -1), struct.pack("<3i", 1, 1, 2)
    return chunk(b"MESH", no_brush, chunk(b"VRTS", normals_and_one_uv, *vertices),
                 chunk(b"TRIS", no_brush, *triangles))


def keys(model: Model, bone: Bone, clips: list[Clip]) -> bytes:
    # The format counts frames from 1 where Luanti counts from 0, and stores rotations inverted.
    frames = [position(model, offset) + struct.pack("<4f", *inverse(turn))
              for offset, turn in (pose[bone.name] for clip in clips for pose in clip.poses)]
    kept = [struct.pack("<i", index + 1) + frame for index, frame in enumerate(frames)
            if index in (0, len(frames) - 1) or not frames[index - 1] == frame == frames[index + 1]]
    positions_and_rotations = struct.pack("<i", 5)
    return chunk(b"KEYS", positions_and_rotations, *kept)


def joint(model: Model, bone: Bone, atlas: Atlas, clips: list[Clip]) -> bytes:
    weights = [struct.pack("<if", 4 * index + corner, 1) for index, patch in enumerate(atlas.patches)
               if patch.box.bone == bone.name for corner in range(4)]
    offset = add(bone.pivot, model.bones[bone.parent].pivot, -1) if bone.parent else bone.pivot
    children = [joint(model, child, atlas, clips) for child in model.bones.values()
                if child.parent == bone.name]
    return node(model, bone.name, offset, chunk(b"BONE", *weights), keys(model, bone, clips), *children)


def encode(model: Model, atlas: Atlas, clips: list[Clip]) -> bytes:
    timeline = chunk(b"ANIM", struct.pack("<iif", 0, clips[-1].last + 1, 30))
    skeleton = joint(model, next(iter(model.bones.values())), atlas, clips)
    return chunk(b"BB3D", struct.pack("<i", 1),
                 node(model, "(mesh)", (0, 0, 0), mesh(model, atlas), timeline, skeleton))
