"""The chain solver, for robot arms and any other limited chain."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple, Self, TypedDict, Unpack

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .._arguments import IDENTITY, instance, scratch
from .._raw import abi
from .._raw.memory import Floats, Memory
from .._raw.numbers import ANGLE, FX, I32, U16, U32, Fixed
from .._skeleton.articulation import FORMATS, Articulation
from .._transform import Transform3, parts
from .report import Report, report_of


@dataclass(frozen=True, eq=False)
class FixedJoint:
    """A bracket, or the tip at the end of the last link. It has no value.

    Every joint's frame is the one before it, moved to `position`, turned by `rotation`, and then
    moved by the joint's values.
    """

    position: ArrayLike
    rotation: ArrayLike = field(default=IDENTITY, kw_only=True)

    def _record(self) -> abi.ChainJoint:
        return self._as(abi.CHAIN_JOINT_FIXED, (0, 0, 0), (0, 0))

    def _as(self, kind: int, axis: ArrayLike, limits: Iterable[int]) -> abi.ChainJoint:
        record = abi.ChainJoint(
            kind=kind, position=self.position, rotation=self.rotation, axis=axis
        )
        record.min, record.max = limits
        return record


@dataclass(frozen=True, eq=False)
class HingeJoint(FixedJoint):
    """A joint that turns about `axis`, freely or within `limits`. Its value is an angle."""

    axis: ArrayLike
    limits: tuple[float, float] | None = None

    def _record(self) -> abi.ChainJoint:
        if self.limits is None:
            return self._as(abi.CHAIN_JOINT_HINGE, self.axis, (I32.least, I32.most))
        return self._as(abi.CHAIN_JOINT_HINGE, self.axis, ANGLE.many(self.limits, "limits", 2).bits)


@dataclass(frozen=True, eq=False)
class SlideJoint(FixedJoint):
    """A joint that moves along `axis`, within `limits`. Its value is a length."""

    axis: ArrayLike
    limits: tuple[float, float]

    def _record(self) -> abi.ChainJoint:
        return self._as(abi.CHAIN_JOINT_SLIDE, self.axis, FX.many(self.limits, "limits", 2).bits)


@dataclass(frozen=True, eq=False)
class BallJoint(FixedJoint):
    """A joint that twists about `axis`, and then swings it by at most `cone`.

    Its three values are one vector: the part along the axis is the twist, and the part across it
    is the swing's own axis times its angle.
    """

    axis: ArrayLike
    cone: float = np.pi
    twist_limits: tuple[float, float] = (-np.pi, np.pi)

    def _record(self) -> abi.ChainJoint:
        twist = ANGLE.many(self.twist_limits, "twist_limits", 2).bits
        record = self._as(abi.CHAIN_JOINT_BALL, self.axis, twist)
        record.cone = self.cone
        return record


class ChainOptions(TypedDict, total=False):
    """How the chain solver searches.

    Attributes:
        max_iterations: The most steps, restarts included; 100 by default.
        tolerance: The distance that counts as reached; 0.001 by default.
        angle_tolerance: The angle from the orientation that counts as reached; 0.002 by default.
        max_turn: The most that a joint may turn in one call; 0, the default, sets no bound.
        max_travel: The same for a slide.
        restarts: Whether to try other poses when the search stalls. The pose may then jump.
    """

    max_iterations: int
    tolerance: float
    angle_tolerance: float
    max_turn: float
    max_travel: float
    restarts: bool


class ChainSolution(NamedTuple):
    """The solved pose."""

    values: Floats
    report: Report


class Chain:
    """Joints from a base to a tip. A pose is one array of their values, in order."""

    def __init__(self, joints: Iterable[FixedJoint | HingeJoint | SlideJoint | BallJoint]) -> None:
        self._take(abi.ChainJoint.stack(joints, "joint"))

    @classmethod
    def cut(cls, articulation: Articulation, tip: int, *, base: int | None = None) -> Self:
        """The chain from the joint `base`, or from model space, to `tip`. See also `sources`.

        Fixed joints are folded into their neighbours, and coupled joints narrow the limits.
        """
        room = len(instance(articulation, Articulation, "articulation").rig) + 1
        records, sources, count = abi.ChainJoint(room), U16.zeros(room), U32.zeros()
        start = abi.NO_PARENT if base is None else base
        abi.chain_cut(articulation._tables, start, tip, records, room, sources, count)
        chain = cls.__new__(cls)
        chain._take(records[: int(count.value)], sources[: int(count.value)])
        return chain

    @classmethod
    def from_words(cls, words: ArrayLike) -> Self:
        """The chain whose `words` these were, on any processor."""
        stored, found = U32.many(words, "words"), abi.PreparedChainParts()
        abi.prepared_chain_inspect(abi.PreparedChain(words=stored, word_count=len(stored)), found)
        records = abi.ChainJoint(int(found.joint_count))
        records.bits[...] = found.target("joints", stored).bits
        chain = cls.__new__(cls)
        chain._take(records, U16.many(found.target("sources", stored).bits, "sources"))
        return chain

    def _take(self, records: abi.ChainJoint, sources: Memory | None = None) -> None:
        self._joints, self._info = (records, len(records)), abi.ChainInfo()
        abi.chain_check(*self._joints, self._info)
        self._words, self._sources = U32.zeros(abi.prepared_chain_len(len(records))), sources
        abi.chain_prepare(*self._joints, sources, self._words, len(self._words))
        # A chain's kinds of joint are the first four of an articulation's.
        scales = [number.one for kind in records.kind for number in FORMATS[kind]]
        self._pose_type = Fixed(scales, (len(scales),))

    @property
    def words(self) -> NDArray[np.uint32]:
        """A copy of the stored form."""
        return self._words.bits.copy()

    @property
    def sources(self) -> list[int]:
        """The moving joints of the rig that the chain was cut from, if it was."""
        joints = [] if self._sources is None else self._sources.bits[:-1].tolist()
        return [joint for joint in joints if joint != abi.NO_PARENT]

    @property
    def value_count(self) -> int:
        """The number of values in a pose."""
        return int(self._info.value_count)

    @property
    def reach(self) -> float:
        """The lengths of the links and the travel of the slides, added up."""
        return float(self._info.reach)

    def mid_range(self) -> Floats:
        """The pose in the middle of every joint's range."""
        pose = I32.zeros(self.value_count)
        abi.chain_mid_range(*self._joints, pose, len(pose))
        return self._decode(pose)

    def apply_limits(self, values: ArrayLike) -> Floats:
        """The nearest pose within the limits."""
        pose = self._encode(values)
        abi.chain_apply_limits(*self._joints, pose, len(pose))
        return self._decode(pose)

    def tip(self, values: ArrayLike) -> Transform3:
        """The last joint's frame in the chain's space. Limits are not applied."""
        tip = abi.Transform3()
        abi.chain_tip(*self._joints, self._encode(values), self.value_count, tip)
        return Transform3(*parts(tip))

    def forward_kinematics(self, values: ArrayLike) -> Transform3:
        """Each joint's frame in the chain's space. Limits are not applied."""
        frames = abi.Transform3(self._joints[1])
        abi.chain_forward_kinematics(*self._joints, self._encode(values), self.value_count, frames)
        return Transform3(*parts(frames))

    def solve(
        self,
        position: ArrayLike,
        orientation: ArrayLike | None = None,
        *,
        start: ArrayLike | None = None,
        **options: Unpack[ChainOptions],
    ) -> ChainSolution:
        """Brings the tip to `position`, and to `orientation` if one is given.

        It searches from the pose `start`, such as the last result, or else from mid-range.
        """
        pose = self._encode(self.mid_range() if start is None else start)
        chosen, report = abi.ChainOptions(**options), abi.IkReport()
        room = scratch(abi.chain_scratch_len(len(pose)))
        chain = abi.PreparedChain(words=self._words, word_count=len(self._words))
        abi.prepared_chain_solve(
            chain, position, orientation, chosen, *room, pose, len(pose), report
        )
        return ChainSolution(self._decode(pose), report_of(report))

    def _encode(self, values: ArrayLike) -> Memory:
        return Memory(I32, self._pose_type.encode(values, "values", ()).bits)

    def _decode(self, pose: Memory) -> Floats:
        return Memory(self._pose_type, pose.bits).floats
