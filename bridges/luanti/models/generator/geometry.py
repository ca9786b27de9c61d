"""Vectors and rotations in Luanti's axes: x is right, y is up and z is forward."""

import math
from typing import NamedTuple, Sequence

Vector = tuple[float, float, float]
Rotation = tuple[float, float, float, float]  # a unit quaternion: w, x, y, z


def vector(values: Sequence[float]) -> Vector:
    return values[0], values[1], values[2]


def add(a: Vector, b: Vector, times: float = 1) -> Vector:
    return a[0] + b[0] * times, a[1] + b[1] * times, a[2] + b[2] * times


def cross(a: Vector, b: Vector) -> Vector:
    return a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]


def product(a: Rotation, b: Rotation) -> Rotation:
    """Turns by b, then by a."""
    return (a[0] * b[0] - a[1] * b[1] - a[2] * b[2] - a[3] * b[3],
            a[0] * b[1] + a[1] * b[0] + a[2] * b[3] - a[3] * b[2],
            a[0] * b[2] - a[1] * b[3] + a[2] * b[0] + a[3] * b[1],
            a[0] * b[3] + a[1] * b[2] - a[2] * b[1] + a[3] * b[0])


def inverse(q: Rotation) -> Rotation:
    return q[0], -q[1], -q[2], -q[3]


def rotation(pitch: float = 0, yaw: float = 0, roll: float = 0) -> Rotation:
    """From degrees. Pitch lowers the nose, yaw turns it right, and roll raises the right side."""
    p, y, r = (math.radians(angle) / 2 for angle in (pitch, yaw, roll))
    return product(product((math.cos(y), 0, math.sin(y), 0), (math.cos(p), math.sin(p), 0, 0)),
                   (math.cos(r), 0, 0, math.sin(r)))


def rotate(q: Rotation, v: Vector) -> Vector:
    axis = q[1], q[2], q[3]
    return add(v, cross(axis, add(cross(axis, v), v, q[0])), 2)


class Transform(NamedTuple):
    offset: Vector
    turn: Rotation

    def apply(self, point: Vector) -> Vector:
        return add(self.offset, rotate(self.turn, point))

    def undo(self, point: Vector) -> Vector:
        return rotate(inverse(self.turn), add(point, self.offset, -1))

    def then(self, child: "Transform") -> "Transform":
        return Transform(self.apply(child.offset), product(self.turn, child.turn))
