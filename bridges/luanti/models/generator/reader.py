"""Reads a description. docs/reference/models.md has the format."""

import math
from dataclasses import replace
from pathlib import Path
from typing import Callable, Optional

from .geometry import Vector, vector
from .model import (CHANNELS, FINISHES, SIDES, Animation, Bone, Box, Colour, Leg, Mistake, Model, Motion,
                    Paint, Step, Wave)
from .words import FARTHEST, Words

STOCK = Path(__file__).resolve().parent.parent / "creatures"
MOST_BYTES = 1 << 18
MOST_LINES = 4000
MOST = {"bones": 64, "boxes": 256, "animations": 64, "skins": 16}


def mirror_box(box: Box, bone: str) -> Box:
    taper = box.taper
    if taper and taper[0].axis == 0:
        taper = taper[0]._replace(end=1 - taper[0].end), taper[1], taper[2]
    return replace(box, bone=bone, low=(-box.high[0], box.low[1], box.low[2]),
                   high=(-box.low[0], box.high[1], box.high[2]), taper=taper, paints=[],
                   angles=(box.angles[0], -box.angles[1], -box.angles[2]))


def region(words: Words) -> tuple[Vector, Vector]:
    spans = [words.span(axis) for axis in "xyz"]
    return vector([low for low, _ in spans]), vector([high for _, high in spans])


class Reader:
    def __init__(self, path: Path) -> None:
        self.model = Model(str(path))
        self.reading: list[Path] = []
        self.lines = 0
        self.current: Optional[Animation] = None
        # What a name stands for: one bone, or the right and the left one of a pair.
        self.names: dict[str, list[Bone]] = {}
        self.statements: dict[str, Callable[[Words], None]] = {
            "appearance": self.appearance, "height": self.height, "grid": self.grid,
            "include": self.include, "colour": self.colour, "skin": self.skin, "bone": self.bone,
            "leg": self.leg, "box": self.box, "paint": self.paint, "animation": self.animation,
            "amend": self.amend, "pose": self.pose, "key": self.key, "wave": self.wave,
            "step": self.step}

    def read(self, path: Path) -> None:
        with path.open("rb") as file:
            content = file.read(MOST_BYTES + 1)
        if len(content) > MOST_BYTES:
            raise Mistake(f"{path}: a description has at most {MOST_BYTES} bytes")
        try:
            text = content.decode("utf-8-sig")
        except UnicodeDecodeError as error:
            line_number = content.count(b"\n", 0, error.start) + 1
            raise Mistake(f"{path}:{line_number}: this is not UTF-8; save the file as UTF-8") from None
        self.reading.append(path.resolve())
        for number, line in enumerate(text.splitlines(), 1):
            self.statement(Words(f"{path}:{number}", line))
        self.reading.pop()
        self.current = None

    def statement(self, words: Words) -> None:
        if not words.rest:
            return
        self.lines += 1
        if self.lines > MOST_LINES:
            raise words.mistake(f"a model has at most {MOST_LINES} statements")
        if "\0" in words.rest[0]:
            raise words.mistake("this is not UTF-8; save the file as UTF-8")
        self.statements[words.choice("a statement", self.statements)](words)
        if words.rest:
            raise words.mistake(f"expected the end of the line, found {words.rest[0][:40]!r}")
        for what, most in MOST.items():
            if len(getattr(self.model, what)) > most:
                raise words.mistake(f"a model has at most {most} {what}")

    def bones(self, words: Words) -> list[Bone]:
        return self.names[words.choice("a bone", self.names)]

    def appearance(self, words: Words) -> None:
        self.model.appearance = words.name("an Appearance")
        self.model.skins.clear()  # A fox made from a wolf does not want the wolf's other coats.

    def height(self, words: Words) -> None:
        self.model.height = words.number("a height in blocks", 0.01, 64)

    def grid(self, words: Words) -> None:
        self.model.grid = words.number("texels to a block", 1, 256)

    def include(self, words: Words) -> None:
        name = words.next("a file")
        path = next((path for path in (self.reading[-1].parent / name, STOCK / name) if path.is_file()),
                    None)
        if not path:
            raise words.mistake(f"{name!r} is neither beside this file nor in {STOCK}")
        if path.resolve() in self.reading:
            raise words.mistake(f"{name!r} includes itself")
        if len(self.reading) > 8:
            raise words.mistake("includes go at most 8 deep")
        self.read(path)

    def colour(self, words: Words) -> None:
        name, rgb = words.name("a colour's name"), words.rgb()
        finish = words.choice("a finish", FINISHES) if words.rest else "plain"
        self.model.colours[name] = Colour(rgb, finish)

    def skin(self, words: Words) -> None:
        changes = self.model.skins.setdefault(words.name("a skin's name").lower(), {})
        while words.rest:
            name = words.choice("a colour's name", self.model.colours)
            changes[name] = words.rgb()

    def bone(self, words: Words) -> None:
        name = words.name("a bone's name")
        if name in self.names:
            raise words.mistake(f"there is already a bone {name}")
        x, y, z = (words.number(axis) for axis in "xyz")
        parents: list[Optional[str]] = [None]
        paired = False
        for option in words.options("on", "mirror"):
            if option == "on":
                parents = [bone.name for bone in self.bones(words)]
            paired = paired or option == "mirror" or len(parents) == 2
        if self.names and not parents[0]:
            raise words.mistake(f"only the first bone has no parent; add: on {next(iter(self.names))}")
        if paired and not parents[0]:
            raise words.mistake("the first bone cannot be mirrored")
        made = ([Bone(f"{name}.r", parents[0], (x, y, z)), Bone(f"{name}.l", parents[-1], (-x, y, z))]
                if paired else [Bone(name, parents[0], (x, y, z))])
        self.names[name] = made
        for bone in made:
            self.names[bone.name] = [bone]
            self.model.bones[bone.name] = bone

    def leg(self, words: Words) -> None:
        feet = self.bones(words)
        forward = words.choice("the way that its knee points", ("forward", "back")) == "forward"
        for foot in feet:
            shin = self.model.bones.get(foot.parent or "")
            thigh = self.model.bones.get(shin.parent or "") if shin else None
            if not shin or not thigh or not thigh.parent:
                raise words.mistake(f"{foot.name} must be on a shin, on a thigh, on another bone")
            if not thigh.pivot[1] > shin.pivot[1] > foot.pivot[1]:
                raise words.mistake(f"{thigh.name}, {shin.name} and {foot.name} must each be lower "
                                    "than the one before")
            self.model.legs.append(Leg(thigh, shin, foot, forward))

    def box(self, words: Words) -> None:
        bones = self.bones(words)
        colour = words.choice("a colour's name", self.model.colours)
        box = Box(bones[0].name, colour, *region(words), (0, 0, 0), 0, None)
        if not all(0 < high - low < math.inf for low, high in zip(box.low, box.high)):
            raise words.mistake("a box needs two different ends on each axis, such as -2..2")
        mirrored = len(bones) == 2
        angles = dict.fromkeys(CHANNELS[3:], 0.0)
        for option in words.options("mirror", "grow", "taper", *angles):
            if option == "mirror":
                mirrored = True
            elif option == "grow":
                box.grow = words.number("texels", 0, 8)
            elif option == "taper":
                box.taper = (SIDES[words.choice("a side", SIDES)], words.number("a factor", 0.01, 4),
                             words.number("a factor", 0.01, 4))
            else:
                angles[option] = words.number("degrees", -360, 360)
        box.angles = vector(list(angles.values()))
        self.model.boxes += [box, mirror_box(box, bones[-1].name)] if mirrored else [box]

    def paint(self, words: Words) -> None:
        names = [bone.name for bone in self.bones(words)]
        paint = Paint(words.choice("a colour's name", self.model.colours), *region(words), 0, 1, False)
        over = None
        for option in words.options("soft", "share", "single", "over"):
            if option == "soft":
                paint.soft = words.number("texels", 0, 64)
            elif option == "share":
                paint.share = words.number("a share", 0, 1)
            elif option == "over":
                over = words.choice("a colour's name", self.model.colours)
            else:
                paint.single = True
        boxes = [box for box in self.model.boxes if box.bone in names and over in (None, box.colour)]
        if not boxes:
            raise words.mistake(f"{names[0]} has no such box yet to paint")
        for box in boxes:
            box.paints.append(paint)

    def animation(self, words: Words) -> None:
        name, seconds = words.name("an animation's name").lower(), words.number("seconds", 0.1, 60)
        self.current = Animation(words.place, name, seconds, True, 0, "standing")
        for option in words.options("once", "speed", "lying", "afloat"):
            if option == "once":
                self.current.loops = False
            elif option == "speed":
                self.current.speed = words.number("blocks a second", 0.01, 100)
            else:
                self.current.support = option
        self.model.animations[name] = self.current

    def amend(self, words: Words) -> None:
        self.current = self.model.animations[words.choice("an animation", self.model.animations)]

    def motions(self, bones: list[Bone], words: Words) -> list[Motion]:
        channel = words.choice("a channel", CHANNELS)
        signs = 1, -1 if channel in ("x", "yaw", "roll") else 1
        made = [Motion(bone.name, CHANNELS.index(channel), sign, []) for bone, sign in zip(bones, signs)]
        (self.current.motions if self.current else self.model.always).extend(made)
        return made

    def pose(self, words: Words) -> None:
        bones = self.bones(words)
        while True:
            motions, value = self.motions(bones, words), words.number("a value")
            for motion in motions:
                motion.keys = [(0, value)]
            if not words.rest:
                return

    def key(self, words: Words) -> None:
        motions = self.motions(self.bones(words), words)
        keys: list[tuple[float, float]] = []
        while words.rest or not keys:
            time, value = words.matching("TIME:VALUE, such as 0.5:20", "[^:]+:[^:]+").split(":")
            keys.append((words.parse_number(time, "a time", 0, 1),
                         words.parse_number(value, "a value", -FARTHEST, FARTHEST)))
            if len(keys) > 1 and keys[-1][0] <= keys[-2][0]:
                raise words.mistake(f"times must rise, but {time} follows {keys[-2][0]:g}")
        for motion in motions:
            motion.keys = keys

    def wave(self, words: Words) -> None:
        motions = self.motions(self.bones(words), words)
        amplitude, cycles, phase, lag = words.number("an amplitude"), 1.0, 0.0, 0.0
        for option in words.options("cycles", "phase", "alternate"):
            if option == "cycles":
                cycles = int(words.matching("a whole number of cycles from 1 to 12", "[1-9]|1[0-2]"))
            elif option == "phase":
                phase = words.number("a phase", 0, 1)
            else:
                lag = 0.5
        for index, motion in enumerate(motions):
            motion.wave = Wave(amplitude, cycles, phase + lag * index)

    def step(self, words: Words) -> None:
        if not self.current or not self.current.speed or self.current.support != "standing":
            raise words.mistake("a step belongs to an animation with a speed, neither lying nor afloat")
        feet = self.bones(words)
        if not any(leg.foot is feet[0] for leg in self.model.legs):
            raise words.mistake(f"{feet[0].name} is not the foot of a leg")
        phases = [words.number(f"the phase of {foot.name}", 0, 1) for foot in feet]
        duty, lift = 0.5, 2.0
        for option in words.options("duty", "lift"):
            if option == "duty":
                duty = words.number("a share", 0.1, 0.9)
            else:
                lift = words.number("texels", 0, 64)
        for foot, phase in zip(feet, phases):
            self.current.steps[foot.name] = Step(phase, duty, lift)


def read_model(path: Path) -> Model:
    reader = Reader(path)
    reader.read(path)
    model = reader.model
    for lack, found in (("an appearance", bool(model.appearance)), ("a box", bool(model.boxes)),
                        ("an animation called idle", "idle" in model.animations)):
        if not found:
            raise Mistake(f"{path}: the description needs {lack}")
    return model
