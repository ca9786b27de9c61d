"""What a description says. Lengths are in texels, and a `place` is a file and a line."""

from dataclasses import dataclass, field
from typing import NamedTuple, Optional

from .geometry import Vector, add, rotate, rotation, vector

Rgb = tuple[int, int, int]
CHANNELS = ("x", "y", "z", "pitch", "yaw", "roll")
FINISHES = ("plain", "fur", "wool", "cloth", "scales", "metal", "glow")


class Mistake(Exception):
    """Something wrong in a description. The text begins with its place."""


class Side(NamedTuple):
    """One of a box's six faces, and the axes along which its texels run."""
    axis: int
    end: int
    across: int
    along: int


SIDES = {"left": Side(0, 0, 2, 1), "right": Side(0, 1, 2, 1), "bottom": Side(1, 0, 0, 2),
         "top": Side(1, 1, 0, 2), "back": Side(2, 0, 0, 1), "front": Side(2, 1, 0, 1)}


class Colour(NamedTuple):
    rgb: Rgb
    finish: str


@dataclass
class Bone:
    name: str
    parent: Optional[str]
    pivot: Vector


@dataclass
class Paint:
    colour: str
    low: Vector
    high: Vector
    soft: float
    share: float
    single: bool


@dataclass
class Box:
    bone: str
    colour: str
    low: Vector
    high: Vector
    angles: Vector
    grow: float
    taper: Optional[tuple[Side, float, float]]
    paints: list[Paint] = field(default_factory=list)

    def corners(self, side: Side) -> list[Vector]:
        """The corners of a face, in the order (0, 0), (1, 0), (1, 1), (0, 1) of its texels."""
        middle = vector([(low + high) / 2 for low, high in zip(self.low, self.high)])
        corners = []
        for across, along in (0, 0), (1, 0), (1, 1), (0, 1):
            ends = {side.axis: side.end, side.across: across, side.along: along}
            point = [((self.high[axis] - self.low[axis]) / 2 + self.grow) * (2 * ends[axis] - 1)
                     for axis in range(3)]
            if self.taper and ends[self.taper[0].axis] == self.taper[0].end:
                first, second = (axis for axis in range(3) if axis != self.taper[0].axis)
                point[first] *= self.taper[1]
                point[second] *= self.taper[2]
            corners.append(add(middle, rotate(rotation(*self.angles), vector(point))))
        return corners


@dataclass
class Leg:
    thigh: Bone
    shin: Bone
    foot: Bone
    knee_forward: bool


class Wave(NamedTuple):
    amplitude: float
    cycles: float
    phase: float


@dataclass
class Motion:
    """What is added to one channel of a bone: a wave, or values at shares of the animation's time."""
    bone: str
    channel: int
    sign: float
    keys: list[tuple[float, float]]
    wave: Optional[Wave] = None


class Step(NamedTuple):
    phase: float
    duty: float
    lift: float


@dataclass
class Animation:
    place: str
    name: str
    seconds: float
    loops: bool
    speed: float
    support: str  # standing, lying or afloat
    motions: list[Motion] = field(default_factory=list)
    steps: dict[str, Step] = field(default_factory=dict)


@dataclass
class Model:
    place: str
    appearance: str = ""
    height: float = 1
    grid: float = 32
    colours: dict[str, Colour] = field(default_factory=dict)
    skins: dict[str, dict[str, Rgb]] = field(default_factory=dict)
    bones: dict[str, Bone] = field(default_factory=dict)  # parents first
    boxes: list[Box] = field(default_factory=list)
    legs: list[Leg] = field(default_factory=list)
    always: list[Motion] = field(default_factory=list)
    animations: dict[str, Animation] = field(default_factory=dict)
