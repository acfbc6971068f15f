"""What every solver reports. Missing a target is not an error."""

from enum import IntEnum
from typing import NamedTuple

from .._raw import abi


class Outcome(IntEnum):
    """How a solve ended. After a miss the pose is the best legal one that was found."""

    REACHED = abi.OK
    OUT_OF_REACH = abi.OUT_OF_REACH
    ITERATION_LIMIT = abi.ITERATION_LIMIT


class Report(NamedTuple):
    """How near a solver came to its target, and in how many iterations (0 for a closed form)."""

    outcome: Outcome
    distance: float
    iterations: int

    @property
    def reached(self) -> bool:
        """Whether the target was reached."""
        return self.outcome == Outcome.REACHED


def report_of(record: abi.IkReport) -> Report:
    return record.into(Report, outcome=Outcome(record.status))


def least_tolerance(reach: float) -> float:
    """The finest distance that solvers can tell from 0 on a limb of this reach."""
    return abi.ik_least_tolerance(reach)
