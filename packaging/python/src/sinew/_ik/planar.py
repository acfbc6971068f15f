"""2D two-bone IK, CCD and the modifier stack. Targets are in world space."""

from collections.abc import Iterable
from typing import NamedTuple, Self, TypedDict, Unpack

from numpy.typing import ArrayLike

from .._arguments import instance, scratch
from .._raw import abi
from .._skeleton.skeleton2 import Skeleton2
from .report import Report, report_of

_LONGEST_CHAIN = 65535


class TwoBone2Options(TypedDict, total=False):
    """How a flat limb reaches.

    Attributes:
        flip: Puts the upper segment at a negative angle from the line to the target.
        mix: From 0, the incoming pose, to 1, the solved one (the default).
    """

    flip: bool
    mix: float


class Ccd2Options(TypedDict, total=False):
    """How CCD searches.

    Attributes:
        chain_length: The bones that turn, from the tip bone upwards; 2 by default.
        max_iterations: The most rounds over the chain; 10 by default.
        tolerance: The world distance that counts as reached; 1 by default, which suits pixels.
        mix: From 0, the incoming pose, to 1, the solved one (the default).
    """

    chain_length: int
    max_iterations: int
    tolerance: float
    mix: float


class TwoBone2Solution(NamedTuple):
    """The upper segment's direction from +x, and the lower segment's turn from the upper."""

    upper: float
    lower: float
    report: Report


def solve_two_bone2(
    upper_length: float, lower_length: float, target: ArrayLike, *, flip: bool = False
) -> TwoBone2Solution:
    """Bends a limb that is rooted at the origin, with no skeleton."""
    result = abi.TwoBone2Result()
    abi.two_bone2_solve(upper_length, lower_length, target, flip, result)
    return result.into(TwoBone2Solution, report=report_of(result.report))


def solve_two_bone2_pose(
    skeleton: Skeleton2,
    upper: int,
    lower: int,
    target: ArrayLike,
    **options: Unpack[TwoBone2Options],
) -> Report:
    """Turns `upper` and its child `lower` so that the lower's tip meets the target."""
    chosen, report = abi.TwoBone2Options(**options), abi.IkReport()
    with instance(skeleton, Skeleton2, "skeleton")._posing() as pose:
        abi.two_bone2_solve_pose(skeleton._record(pose), upper, lower, target, chosen, report)
    return report_of(report)


def solve_ccd2(
    skeleton: Skeleton2, tip: int, target: ArrayLike, **options: Unpack[Ccd2Options]
) -> Report:
    """Turns each bone from `tip` upwards in turn, within its limits, to swing that bone's tip."""
    chosen, report = abi.Ccd2Options(**options), abi.IkReport()
    words = abi.ccd2_scratch_len(min(chosen.chain_length, _LONGEST_CHAIN))
    with instance(skeleton, Skeleton2, "skeleton")._posing() as pose:
        abi.ccd2_solve(skeleton._record(pose), tip, target, chosen, *scratch(words), report)
    return report_of(report)


class Modifier2:
    """One entry of a modifier stack, which is a plain list. Make one with `two_bone` or `ccd`.

    `target`, `mix` and `enabled` may be written at any time. After its skeleton is edited it still
    means the same bones, or it is refused.
    """

    def __init__(self, record: abi.Modifier2, chain_length: int) -> None:
        self._entry = record
        self._chain_length = chain_length
        self.target: ArrayLike = record.target
        self.mix: float = record.mix
        self.enabled = True

    @classmethod
    def two_bone(
        cls,
        skeleton: Skeleton2,
        upper: int,
        lower: int,
        target: ArrayLike,
        **options: Unpack[TwoBone2Options],
    ) -> Self:
        """Runs `solve_two_bone2_pose` on the bones that have these indices now."""
        record = abi.Modifier2()
        abi.modifier2_two_bone(
            skeleton, upper, lower, target, abi.TwoBone2Options(**options), record
        )
        return cls(record, 2)

    @classmethod
    def ccd(
        cls, skeleton: Skeleton2, tip: int, target: ArrayLike, **options: Unpack[Ccd2Options]
    ) -> Self:
        """Runs `solve_ccd2` on the bones that form the chain from `tip` now."""
        chosen, record = abi.Ccd2Options(**options), abi.Modifier2()
        abi.modifier2_ccd(skeleton, tip, target, chosen, record)
        return cls(record, chosen.chain_length)

    def _record(self) -> abi.Modifier2:
        entry = self._entry
        entry.target, entry.mix, entry.enabled = self.target, self.mix, self.enabled
        return entry


def run_modifiers2(skeleton: Skeleton2, modifiers: Iterable[Modifier2]) -> list[Report | None]:
    """Runs the enabled modifiers in order. One that is off gets None for its report.

    A refusal gives the modifier's index, and leaves the whole pose as it was.
    """
    modifiers = list(modifiers)
    stack, reports = abi.Modifier2.stack(modifiers, "modifier"), abi.IkReport(len(modifiers))
    longest = max((modifier._chain_length for modifier in modifiers), default=0)
    with instance(skeleton, Skeleton2, "skeleton")._posing() as pose:
        words = abi.modifiers2_scratch_len(len(skeleton), longest)
        abi.modifiers2_run(skeleton._record(pose), stack, len(stack), *scratch(words), reports)
    return [None if it.status == abi.SKIPPED else report_of(it) for it in reports.each()]
