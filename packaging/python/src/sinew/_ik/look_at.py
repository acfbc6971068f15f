"""Rotating a head, an eye, a camera or a turret towards a point.

`forward` is the line of sight before the rotation, from which limits are measured, and `up` the
axis of yaw.
"""

from typing import Literal, NamedTuple, TypedDict, Unpack

from numpy.typing import ArrayLike

from .._arguments import pair, with_constants
from .._raw import abi
from .._raw.memory import Floats
from .._skeleton.rig3 import Pose3, posing
from .report import Report, report_of

Roll = Literal["swing", "upright"]


class LookAtOptions(TypedDict, total=False):
    """How something looks at a target.

    Attributes:
        roll: "swing", the default, is the shortest arc. "upright" is yaw and then pitch, and
            follows from a limit on either.
        max_angle: The largest angle from forward.
        yaw_limits: The least and the greatest yaw. Positive is to the looker's own left.
        pitch_limits: The least and the greatest pitch. Positive is towards up.
        present: The yaw and pitch of an upright mount now, such as the last result's.
        eye_offset: Where the line of sight starts, from the pivot.
        mix: How much of the rotation to make, from 0 to 1, the default.
    """

    roll: Roll
    max_angle: float
    yaw_limits: tuple[float, float] | None
    pitch_limits: tuple[float, float] | None
    present: tuple[float, float]
    eye_offset: ArrayLike
    mix: float


class LookAtSolution(NamedTuple):
    """A rotation towards a target. `yaw` and `pitch` are 0 unless the roll is upright."""

    rotation: Floats
    yaw: float
    pitch: float
    report: Report


def _options(options: LookAtOptions) -> abi.LookAtOptions:
    fields = with_constants(options, roll=("ROLL", Roll))
    for angle in ("yaw", "pitch"):
        if (limits := fields.pop(f"{angle}_limits", None)) is not None:
            fields[f"limit_{angle}"] = True
            fields[f"min_{angle}"], fields[f"max_{angle}"] = pair(limits, f"{angle}_limits")
    if fields.get("present") is not None:
        yaw, pitch = pair(fields["present"], "present")
        fields["present"] = abi.PanTilt(yaw=yaw, pitch=pitch)
    return abi.LookAtOptions(**fields)


def _solution(result: abi.LookAtResult) -> LookAtSolution:
    angles = result.angles
    return LookAtSolution(result.rotation, angles.yaw, angles.pitch, report_of(result.report))


def solve_look_at(
    position: ArrayLike,
    target: ArrayLike,
    *,
    forward: ArrayLike,
    up: ArrayLike,
    **options: Unpack[LookAtOptions],
) -> LookAtSolution:
    """The rotation about `position`, in one space: the new orientation is rotation times old."""
    gaze, result = abi.Gaze(forward=forward, up=up), abi.LookAtResult()
    abi.look_at_solve(position, gaze, target, _options(options), result)
    return _solution(result)


def solve_look_at_local(
    joint: ArrayLike,
    target: ArrayLike,
    *,
    forward: ArrayLike,
    up: ArrayLike,
    **options: Unpack[LookAtOptions],
) -> LookAtSolution:
    """For a skeleton of your own. `joint` is the joint's matrix in the target's space.

    The gaze and the result are in the joint's space: the new local rotation is old times rotation.
    """
    gaze, result = abi.Gaze(forward=forward, up=up), abi.LookAtResult()
    abi.look_at_solve_local(joint, gaze, target, _options(options), result)
    return _solution(result)


def solve_look_at_pose(
    pose: Pose3,
    joint: int,
    target: ArrayLike,
    *,
    forward: ArrayLike,
    up: ArrayLike,
    **options: Unpack[LookAtOptions],
) -> LookAtSolution:
    """Rotates one joint of a pose, in place, from its rest towards a point in model space.

    The gaze is in the joint's own space, and the result is its new local rotation.
    """
    gaze, result = abi.Gaze(forward=forward, up=up), abi.LookAtResult()
    with posing(pose) as local:
        abi.look_at_solve_pose(
            *pose._joints(), joint, gaze, target, _options(options), local, result
        )
    return _solution(result)
