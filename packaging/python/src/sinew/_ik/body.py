"""The body solver: any number of goals on one articulation."""

from collections.abc import Iterable
from dataclasses import KW_ONLY, dataclass
from enum import IntEnum
from typing import Literal, NamedTuple, Unpack

from numpy.typing import ArrayLike

from .._arguments import constant, instance, joint_indices, scratch
from .._raw import abi
from .._raw.memory import Floats, Memory
from .._skeleton.articulation import Articulation
from .._skeleton.rig3 import Pose3, posing
from .chain import ChainOptions
from .report import Report, report_of

Priority = Literal["high", "low"]


@dataclass(frozen=True, eq=False)
class Goal:
    """What every goal has. Targets are in model space, and offsets and axes in the joint's frame.

    Attributes:
        weight: What its squared error counts for within its priority. With 0 it is only measured.
        priority: A "low" goal is met as well as it can be without disturbing a "high" one.
    """

    joint: int
    _: KW_ONLY
    weight: float = 1.0
    priority: Priority = "high"

    def _as(self, kind: int, **fields: object) -> abi.Goal:
        priority = constant("PRIORITY", Priority, self.priority, "priority")
        return abi.Goal(
            kind=kind, priority=priority, joint=self.joint, weight=self.weight, **fields
        )


@dataclass(frozen=True, eq=False)
class PositionGoal(Goal):
    """The joint's `offset` at `point`."""

    point: ArrayLike
    offset: ArrayLike = (0, 0, 0)

    def _record(self) -> abi.Goal:
        return self._as(abi.GOAL_POSITION, point=self.point, offset=self.offset)


@dataclass(frozen=True, eq=False)
class OrientationGoal(Goal):
    """The joint's frame at `orientation`."""

    orientation: ArrayLike

    def _record(self) -> abi.Goal:
        return self._as(abi.GOAL_ORIENTATION, orientation=self.orientation)


@dataclass(frozen=True, eq=False)
class DirectionGoal(Goal):
    """The joint's `axis` along `direction`, with the spin about it free."""

    axis: ArrayLike
    direction: ArrayLike

    def _record(self) -> abi.Goal:
        return self._as(abi.GOAL_DIRECTION, axis=self.axis, direction=self.direction)


@dataclass(frozen=True, eq=False)
class AimGoal(Goal):
    """The joint's `axis` aimed from its `offset` at `point`, with the spin about it free."""

    axis: ArrayLike
    point: ArrayLike
    offset: ArrayLike = (0, 0, 0)

    def _record(self) -> abi.Goal:
        return self._as(abi.GOAL_AIM, axis=self.axis, point=self.point, offset=self.offset)


@dataclass(frozen=True, eq=False)
class PoleGoal(Goal):
    """The limb that ends at the joint, bent at `middle` towards `point`. Its priority is low."""

    point: ArrayLike
    _: KW_ONLY
    upper: int
    middle: int
    priority: Priority = "low"

    def _record(self) -> abi.Goal:
        return self._as(abi.GOAL_POLE, upper=self.upper, middle=self.middle, point=self.point)


class GoalOutcome(IntEnum):
    """Whether a goal was met, and if not, what kept it from coming nearer."""

    REACHED = abi.OUTCOME_REACHED
    TOO_FAR = abi.OUTCOME_TOO_FAR
    HELD_BY_LIMITS = abi.OUTCOME_HELD_BY_LIMITS
    HELD_BY_GOALS = abi.OUTCOME_HELD_BY_GOALS
    ITERATION_LIMIT = abi.OUTCOME_ITERATION_LIMIT


class GoalReport(NamedTuple):
    """How near one goal came: a position has a `distance`, and any other goal an `angle`."""

    outcome: GoalOutcome
    distance: float
    angle: float

    @property
    def reached(self) -> bool:
        """Whether the goal is within the tolerance."""
        return self.outcome == GoalOutcome.REACHED


class BodyOptions(ChainOptions, total=False):
    """How the body solver searches: `ChainOptions`, and two more.

    Attributes:
        posture: The values to stay as near to as the goals allow; by default the incoming ones.
        locked: Joints that keep their incoming values.
    """

    posture: ArrayLike | None
    locked: ArrayLike | None


class BodyReport(NamedTuple):
    """How the goals that have a weight stand together, and how each goal does."""

    report: Report
    goals: list[GoalReport]


class BodySolution(NamedTuple):
    """The solved values, and the parts of a `BodyReport`."""

    values: Floats
    report: Report
    goals: list[GoalReport]


def solve_body(
    articulation: Articulation,
    goals: Iterable[Goal],
    *,
    start: ArrayLike | None = None,
    **options: Unpack[BodyOptions],
) -> BodySolution:
    """Meets the goals, searching from the values `start`, or else from mid-range."""
    call = _Call(articulation, goals, options)
    values = articulation._encode(articulation.mid_range() if start is None else start, "start")
    abi.body_solve(*call.inputs, values, len(values), *call.outputs)
    return BodySolution(articulation._decode(values), *call.result())


def solve_body_pose(
    articulation: Articulation, pose: Pose3, goals: Iterable[Goal], **options: Unpack[BodyOptions]
) -> BodyReport:
    """Meets the goals over a pose, such as a frame of an animation, which it changes in place."""
    call = _Call(articulation, goals, options)
    with posing(pose) as local:
        abi.body_solve_pose(*call.inputs, local, len(local), *call.outputs)
    return call.result()


class _Call:
    """The arguments that both solvers have."""

    def __init__(
        self, articulation: Articulation, goals: Iterable[Goal], options: BodyOptions
    ) -> None:
        instance(articulation, Articulation, "articulation")
        search = dict(options)
        search.pop("posture", None)
        search.pop("locked", None)
        records, posture = abi.Goal.stack(goals, "goal"), options.get("posture")
        preferred: Memory | None = (
            None if posture is None else articulation._encode(posture, "posture")
        )
        locked, locked_count = joint_indices(options.get("locked"), "locked")
        request = abi.BodyRequest(
            goals=records,
            goal_count=len(records),
            posture=preferred,
            posture_count=0 if preferred is None else len(preferred),
            locked=locked,
            locked_count=locked_count,
        )
        words = abi.body_scratch_len(len(articulation.rig), articulation.value_count, len(records))
        self.inputs = (articulation._tables, request, abi.BodyOptions(**search), *scratch(words))
        self.outputs = (abi.GoalReport(len(records)), len(records), abi.IkReport())

    def result(self) -> BodyReport:
        goals, _, report = self.outputs
        each = [goal.into(GoalReport, outcome=GoalOutcome(goal.outcome)) for goal in goals.each()]
        return BodyReport(report_of(report), each)
