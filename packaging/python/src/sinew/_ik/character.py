"""What a character does on top of its animation: standing on uneven ground, and looking.

Neither keeps any state, so give each the freshly animated pose of every frame.
"""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple, TypedDict, Unpack

from numpy.typing import ArrayLike

from .._arguments import pair
from .._raw import abi
from .._raw.memory import Floats
from .._raw.numbers import FX
from .._skeleton.rig3 import Pose3, posing
from .report import Report, report_of


@dataclass(frozen=True, eq=False)
class Leg:
    """Three joints of a rig, each below the one before it. Twist joints may lie between.

    Attributes:
        knee_axis: The axis, in the knee's own space, about which a positive rotation bends it. By
            default it is that of the knee's bend in the rest pose.
        bend_limits: The knee's least and greatest bend, from 0 for a straight leg.
    """

    hip: int
    knee: int
    ankle: int
    knee_axis: ArrayLike | None = None
    bend_limits: tuple[float, float] = (0, math.radians(150))

    def _record(self) -> abi.Leg:
        least, most = pair(self.bend_limits, "bend_limits")
        leg = abi.Leg(hip=self.hip, knee=self.knee, ankle=self.ankle, min_bend=least, max_bend=most)
        if self.knee_axis is not None:
            leg.knee_axis = self.knee_axis
        return leg


class FeetOptions(TypedDict, total=False):
    """How feet are planted.

    Attributes:
        up: The direction of heights, in model space; +y by default.
        floor: The height of the flat floor that the animation was made on; 0 by default.
        max_slope: The steepest slope that a foot lies flat on, up to 80 degrees; 45 by default.
        max_drop: How far the pelvis may be lowered. By default only the knees limit that.
        mix: How much of the ground's height and slope to follow, from 0 to 1, the default.
    """

    up: ArrayLike
    floor: float
    max_slope: float
    max_drop: float
    mix: float


class FeetSolution(NamedTuple):
    """How far the pelvis moved along up, and how far each ankle is from its place."""

    pelvis_offset: float
    distances: Floats
    report: Report


def plant_feet(
    pose: Pose3,
    pelvis: int,
    legs: Iterable[Leg],
    heights: ArrayLike,
    normals: ArrayLike | None = None,
    **options: Unpack[FeetOptions],
) -> FeetSolution:
    """Fits an animated pose to the ground, in place, by moving `pelvis` and bending the legs.

    `heights` and `normals` are the ground's straight below each ankle, in model space; it is level
    by default. Every point of a foot ends as far from its ground as it was from the floor.
    """
    listed, chosen = abi.Leg.stack(legs, "leg"), abi.FeetOptions(**options)
    count = len(listed)
    level = [chosen.up] * count
    grounds = abi.Ground(count, height=heights, normal=level if normals is None else normals)
    distances, result = FX.zeros(count), abi.FeetResult()
    with posing(pose) as local:
        abi.feet_plant(
            *pose._joints(), pelvis, listed, count, grounds, chosen, local, distances, result
        )
    return FeetSolution(result.pelvis_offset, distances.floats, report_of(result.report))


@dataclass(frozen=True, eq=False)
class GazeJoint:
    """A joint of the spine or the neck, or the head, and its part in a gaze.

    Attributes:
        weight: Its part of the rotation, from 0 to 1. Only the ratios between weights count.
        max_yaw: The most yaw that it adds to the animation, either way, as is `max_pitch`.
    """

    joint: int
    weight: float
    max_yaw: float
    max_pitch: float

    def _record(self) -> abi.GazeJoint:
        return abi.GazeJoint.like(self)


@dataclass(frozen=True, eq=False)
class Eye:
    """A joint below the head that looks at the target by itself.

    Attributes:
        forward: Which way it faces in its own space, as is `up`.
        max_yaw: The most yaw from its rest rotation, either way, as is `max_pitch`.
    """

    joint: int
    forward: ArrayLike
    up: ArrayLike
    max_yaw: float
    max_pitch: float

    def _record(self) -> abi.Eye:
        gaze = abi.Gaze(forward=self.forward, up=self.up)
        return abi.Eye(joint=self.joint, gaze=gaze, max_yaw=self.max_yaw, max_pitch=self.max_pitch)


class GazeOptions(TypedDict, total=False):
    """How a gaze is spread.

    Attributes:
        forward: The way that the head faces, in its own space; +z by default.
        eye_offset: Where its line of sight starts, in its own space.
        up: The axis of yaw, in model space; +y by default.
        eye_weight: The eyes' part of the rotation, beside the joints' weights; 0.25 by default.
        fade_yaw: The yaw past which the gaze eases back into the animation; 135 degrees by default.
        mix: How much of the gaze to make, from 0 to 1, the default.
    """

    forward: ArrayLike
    eye_offset: ArrayLike
    up: ArrayLike
    eye_weight: float
    fade_yaw: float
    mix: float


def spread_gaze(
    pose: Pose3,
    joints: Iterable[GazeJoint],
    target: ArrayLike,
    *,
    eyes: Iterable[Eye] = (),
    **options: Unpack[GazeOptions],
) -> Report:
    """Makes an animated pose look at a point in model space, in place.

    `joints` run up the spine and end with the head. The report is that of the worst eye, or with
    none that of the head.
    """
    spine, lookers = abi.GazeJoint.stack(joints, "gaze joint"), abi.Eye.stack(eyes, "eye")
    chosen, report = abi.GazeOptions(**options), abi.IkReport()
    with posing(pose) as local:
        abi.gaze_spread(
            *pose._joints(), spine, len(spine), lookers, len(lookers), target, chosen, local, report
        )
    return report_of(report)
