"""Counts and histograms of solves."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .._arguments import instance
from .._raw import abi
from .._raw.error import Error
from .report import Outcome, Report


class Histogram(NamedTuple):
    """Samples by powers of two. Bucket i holds those up to `upper_bounds[i]`."""

    samples: int
    sum: int
    min: int
    max: int
    buckets: NDArray[np.uint32]
    upper_bounds: NDArray[np.uint32]


class Telemetry:
    """What a run of solves cost, and how they ended."""

    def __init__(self) -> None:
        self._counts = abi.Telemetry()

    def record(self, result: Report | Error, ticks: int = 0) -> None:
        """Adds one call: its report or its refusal, and the time that it took on any clock."""
        if isinstance(result, Error):
            abi.telemetry_record(result.kind, None, ticks, self._counts)
        else:
            outcome, distance, iterations = instance(result, Report, "result")
            report = abi.IkReport(status=outcome, distance=distance, iterations=iterations)
            abi.telemetry_record(outcome, report, ticks, self._counts)

    def merge(self, other: "Telemetry") -> None:
        """Adds all that `other` saw."""
        abi.telemetry_merge(instance(other, Telemetry, "other")._counts, self._counts)

    @property
    def outcomes(self) -> dict[Outcome, int]:
        """The number of solves that ended in each way."""
        return {outcome: getattr(self._counts, outcome.name.lower()) for outcome in Outcome}

    @property
    def refused(self) -> int:
        """The number of calls that refused their input."""
        return int(self._counts.refused)

    @property
    def iterations(self) -> Histogram:
        """The iterations of each solve that was not refused."""
        return _histogram(self._counts.iterations)

    @property
    def duration(self) -> Histogram:
        """The ticks of each solve that was not refused."""
        return _histogram(self._counts.duration)


def _histogram(record: abi.Histogram) -> Histogram:
    bounds = abi.histogram_upper_bound.each(range(abi.HISTOGRAM_BUCKETS)).bits
    return record.into(Histogram, samples=record.count, upper_bounds=bounds)
