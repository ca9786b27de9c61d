"""Turns animations into frames. Legs are bent by inverse kinematics, so that feet stay put."""

import math
from typing import NamedTuple

from .geometry import Transform, Vector, add, inverse, product, rotation, vector
from .model import SIDES, Animation, Leg, Mistake, Model, Motion, Step

Pose = dict[str, Transform]  # by bone
Channels = dict[str, list[float]]
SWING_PITCH = 30  # how far a lifted foot hangs, in degrees


class Clip(NamedTuple):
    animation: Animation
    first: int
    last: int
    poses: list[Pose]  # each bone relative to its parent


def value_at(motion: Motion, time: float) -> float:
    if motion.wave:
        amplitude, cycles, phase = motion.wave
        return amplitude * math.cos(math.tau * (cycles * time - phase))
    if time <= motion.keys[0][0]:
        return motion.keys[0][1]
    for (start, before), (end, after) in zip(motion.keys, motion.keys[1:]):
        if time <= end:
            share = (time - start) / (end - start)
            return before + (after - before) * share * share * (3 - 2 * share)
    return motion.keys[-1][1]


def stride_at(step: Step, travel: float, time: float) -> tuple[float, float, float]:
    """A foot's lift, advance and pitch, where the creature covers `travel` in each cycle."""
    time = (time - step.phase) % 1
    stride = travel * step.duty
    if time <= step.duty:
        return 0, stride / 2 - travel * time, 0
    share = (time - step.duty) / (1 - step.duty)
    # The foot carries on backwards as it leaves the ground, and already moves back as it lands.
    follow = min(1.5, (1 - step.duty) / step.duty) * share * (1 - share) * (1 - 2 * share)
    arc = math.sin(math.pi * share)
    advance = share * share * (3 - 2 * share) - follow - 0.5
    return step.lift * arc, stride * advance, SWING_PITCH * arc * (1 - share)


def channels_at(model: Model, animation: Animation, time: float) -> Channels:
    channels = {name: [0.0] * 6 for name in model.bones}
    for motion in model.always + animation.motions:
        channels[motion.bone][motion.channel] += motion.sign * value_at(motion, time)
    for foot, step in animation.steps.items():
        travel = animation.speed * animation.seconds * model.grid
        for channel, value in enumerate(stride_at(step, travel, time), 1):
            channels[foot][channel] += value
    return channels


def local_pose(model: Model, channels: Channels) -> Pose:
    pose = {}
    for name, bone in model.bones.items():
        rest = add(bone.pivot, model.bones[bone.parent].pivot, -1) if bone.parent else bone.pivot
        pose[name] = Transform(add(rest, vector(channels[name])), rotation(*channels[name][3:]))
    return pose


def world_pose(model: Model, pose: Pose) -> Pose:
    world: Pose = {}
    for name, bone in model.bones.items():
        world[name] = world[bone.parent].then(pose[name]) if bone.parent else pose[name]
    return world


def raise_root(pose: Pose, height: float) -> None:
    name, root = next(iter(pose.items()))
    pose[name] = root._replace(offset=add(root.offset, (0, height, 0)))


def polar(limb: Vector) -> tuple[float, float]:
    """Seen from the side: its length, and its pitch from straight down in radians."""
    return math.hypot(limb[1], limb[2]), math.atan2(-limb[2], -limb[1])


def limbs(leg: Leg) -> tuple[Vector, Vector]:
    return add(leg.shin.pivot, leg.thigh.pivot, -1), add(leg.foot.pivot, leg.shin.pivot, -1)


def crouch_needed(model: Model, animation: Animation, channels: Channels) -> float:
    """How far the body must sink for every foot to reach its place."""
    world = world_pose(model, local_pose(model, channels))
    crouch = 0.0
    for leg in model.legs:
        length = sum(polar(limb)[0] for limb in limbs(leg))
        target = add(leg.foot.pivot, vector(channels[leg.foot.name]))
        _, down, ahead = add(world[leg.thigh.name].offset, target, -1)
        if abs(ahead) > 0.9 * length:
            raise Mistake(f"{animation.place}: {leg.foot.name} cannot reach {abs(ahead):.1f} texels "
                          f"from its hip with a leg of {length:.1f}; lessen the speed, seconds or duty")
        # A foot in the air may fall short of its place, the more so the higher it is.
        slack = 2 * max(0, channels[leg.foot.name][1])
        crouch = max(crouch, down - slack - math.sqrt(length * length - ahead * ahead))
    return crouch


def bend(leg: Leg, pose: Pose, body: Transform, foot: list[float]) -> None:
    """Puts a leg's foot where its channels say, measured from the ground and not from the shin."""
    thigh, shin = limbs(leg)
    (upper, upper_rest), (lower, lower_rest) = polar(thigh), polar(shin)
    hip = pose[leg.thigh.name].offset
    reach, aim = polar(add(body.undo(add(leg.foot.pivot, vector(foot))), hip, -1))
    reach = max(reach, 1e-6)

    def corner(near: float, far: float) -> float:
        cosine = (near * near + reach * reach - far * far) / (2 * near * reach)
        return math.acos(max(-1, min(1, cosine))) * (1 if leg.knee_forward else -1)

    upper_pitch = math.degrees(aim - corner(upper, lower) - upper_rest)
    lower_pitch = math.degrees(aim + corner(lower, upper) - lower_rest)
    pose[leg.thigh.name] = Transform(hip, rotation(upper_pitch))
    pose[leg.shin.name] = Transform(thigh, rotation(lower_pitch - upper_pitch))
    level = inverse(product(body.turn, rotation(lower_pitch)))
    pose[leg.foot.name] = Transform(shin, product(level, rotation(*foot[3:])))


def stand(model: Model, animation: Animation, frames: list[Channels], poses: list[Pose]) -> None:
    crouches = [crouch_needed(model, animation, channels) for channels in frames]
    if animation.steps:  # Half of the rise and fall of stiff legs looks like a walk; all of it, a limp.
        crouches = [(crouch + max(crouches)) / 2 for crouch in crouches]
    for channels, pose, crouch in zip(frames, poses, crouches):
        raise_root(pose, -crouch)
        world = world_pose(model, pose)
        for leg in model.legs:
            bend(leg, pose, world[leg.thigh.parent or ""], channels[leg.foot.name])


def lie(model: Model, poses: list[Pose]) -> None:
    """Rests the lowest corner of each pose on the ground."""
    corners = [(box.bone, add(corner, model.bones[box.bone].pivot, -1)) for box in model.boxes
               for side in ("top", "bottom") for corner in box.corners(SIDES[side])]
    for pose in poses:
        world = world_pose(model, pose)
        raise_root(pose, -min(world[bone].apply(corner)[1] for bone, corner in corners))


def clips(model: Model) -> list[Clip]:
    made: list[Clip] = []
    for animation in model.animations.values():
        count = max(24, min(60, round(animation.seconds * 30)))
        frames = [channels_at(model, animation, index / count) for index in range(count + 1)]
        poses = [local_pose(model, channels) for channels in frames]
        if animation.support == "standing":
            stand(model, animation, frames, poses)
        elif animation.support == "lying":
            lie(model, poses)
        first = made[-1].last + 1 if made else 0
        made.append(Clip(animation, first, first + count, poses))
    return made
