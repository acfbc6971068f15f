"""Servo calibration and motion. Times are seconds, and pulses microseconds."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from ._arguments import pair, run_of
from ._raw import abi
from ._raw.error import Error
from ._raw.error_kind import ErrorKind
from ._raw.memory import Floats
from ._raw.numbers import ANGLE, U16, U32, Fixed

_MICROSECONDS = Fixed(1e6, (), np.uint32)
_AS_GIVEN = (
    "channel",
    "travel",
    "ratio",
    "reversed",
    "trim_us",
    "park",
    "max_speed",
    "max_acceleration",
)


class Pulse(NamedTuple):
    """What to send on one channel in this frame.

    Attributes:
        microseconds: The width to the nearest microsecond; 0 means no pulse.
        fine_width: The width in 256ths of a microsecond, for timers with finer ticks.
    """

    channel: int
    microseconds: int
    fine_width: int
    min_us: int
    max_us: int

    def ticks(self, period_us: int, period_ticks: int) -> int:
        """The width for a timer that counts `period_ticks` in `period_us`, within the range."""
        ticks = U32.zeros()
        abi.servo_pulse_ticks(abi.ServoPulse(**self._asdict()), period_us, period_ticks, ticks)
        return int(ticks.value)


class ServoReport(NamedTuple):
    """What a servo is doing. It is settled when it is at rest on its goal, stopped or off."""

    angle: float
    velocity: float
    is_on: bool
    is_settled: bool


@dataclass(frozen=True, eq=False, kw_only=True)
class Servo:
    """One servo and the joint that it turns. No input gives a pulse outside `pulse_us`.

    Attributes:
        channel: Your number for the output, such as a pin. It is copied to each pulse.
        pulse_us: The shortest and the longest pulse ever sent.
        limits: The joint's least and greatest angle.
        travel: How far the servo turns from the shortest pulse to the longest.
        zero: The servo's angle when the joint is at 0; by default, half the travel.
        ratio: The servo's turn for each turn of the joint; above 0.
        reversed: Whether a longer pulse lowers the joint's angle.
        trim_us: Added to every pulse.
        park: The joint's angle at the first pulse.
        max_speed: The joint's, in radians a second; 0 for no limit, as for `max_acceleration`.
        curve: 2 to 16 measured pairs of a joint angle and its pulse, by rising angle. They take
            the place of `travel`, `zero`, `ratio` and `reversed`.
    """

    channel: int
    pulse_us: tuple[int, int]
    limits: tuple[float, float]
    travel: float = math.pi
    zero: float | None = None
    ratio: float = 1.0
    reversed: bool = False
    trim_us: int = 0
    park: float = 0.0
    max_speed: float = 0.0
    max_acceleration: float = 0.0
    curve: Sequence[tuple[float, int]] = ()

    def pulse_at(self, angle: float) -> Pulse:
        """The pulse for a joint angle, at once and with no limit on speed."""
        pulse = abi.ServoPulse()
        abi.servo_pulse_at(self, angle, pulse)
        return pulse.into(Pulse)

    def angle_at(self, level: ArrayLike) -> Floats:
        """The joint's angle at a level from 0, its lower limit, to 1, its upper one."""
        return abi.servo_angle_at.each(self, level).floats

    def reach(self) -> tuple[float, float]:
        """The joint angles that the pulse range reaches, whatever the limits say."""
        least, most = ANGLE.zeros(), ANGLE.zeros()
        abi.servo_reach(self, least, most)
        return least.value, most.value

    def _record(self) -> abi.Servo:
        if len(self.curve) > abi.SERVO_MAX_CURVE_POINTS:
            raise Error(ErrorKind.TOO_LARGE, "curve")
        points = (abi.ServoCurvePoint(angle=angle, pulse_us=pulse) for angle, pulse in self.curve)
        record = abi.Servo(
            version=abi.TABLE_VERSION,
            zero=self.travel / 2 if self.zero is None else self.zero,
            curve_count=len(self.curve),
            curve=abi.ServoCurvePoint.stack(points, "curve", abi.SERVO_MAX_CURVE_POINTS),
            **{name: getattr(self, name) for name in _AS_GIVEN},
        )
        record.min_us, record.max_us = U16.many(self.pulse_us, "pulse_us", 2).bits
        record.min_angle, record.max_angle = pair(self.limits, "limits")
        return record


class ServoBank:
    """Servos in motion. They start off: `start` them, give goals, and `update` once a frame.

    Methods that take `servos` act on that run of them, and by default on all.
    """

    def __init__(self, servos: Iterable[Servo]) -> None:
        self._table = abi.Servo.stack(servos, "servo")
        self._states = abi.ServoState(len(self._table))
        abi.servo_check(self._table, len(self))

    def __len__(self) -> int:
        return len(self._table)

    def start(self, *, delay: float = 0, stagger: float = 0, servos: range | None = None) -> None:
        """Starts those that are off, parked: the first after `delay`, the rest `stagger` apart."""
        times = _microseconds(delay, "delay"), _microseconds(stagger, "stagger")
        abi.servo_start(*times, *self._run(servos))

    def set_goals(self, goals: ArrayLike, *, servos: range | None = None) -> None:
        """Gives each a joint angle to head for, from whatever motion it has."""
        states, count = self._run(servos)
        abi.servo_set_goals(ANGLE.many(goals, "goals", count), count, states)

    def move_together(
        self, goals: ArrayLike, *, members: ArrayLike | None = None, at_least: float = 0
    ) -> float:
        """Gives `members`, or all, goals at which they arrive together; returns the move's time."""
        chosen = U16.many(range(len(self)) if members is None else members, "members")
        angles, duration = ANGLE.many(goals, "goals", len(chosen)), U32.zeros()
        least = _microseconds(at_least, "at_least")
        abi.servo_move_together(
            self._table, len(self), chosen, len(chosen), angles, least, self._states, duration
        )
        return float(_MICROSECONDS.decode(duration.bits))

    def stop(self, servos: range | None = None) -> None:
        """Brakes each as hard as its limit allows, and then holds it still."""
        abi.servo_stop(*self._run(servos))

    def switch_off(self, servos: range | None = None) -> None:
        """Ends their pulses and forgets their goals. Most servos then go limp."""
        abi.servo_switch_off(*self._run(servos))

    def update(self, elapsed: float) -> list[Pulse]:
        """Moves every servo on by some time, and gives its pulse."""
        pulses = abi.ServoPulse(len(self))
        abi.servo_update(
            self._table, len(self), _microseconds(elapsed, "elapsed"), self._states, pulses
        )
        return [pulse.into(Pulse) for pulse in pulses.each()]

    def inspect(self) -> list[ServoReport]:
        """What each servo is doing."""
        return [
            report.into(ServoReport, is_on=bool(report.is_on), is_settled=bool(report.is_settled))
            for report in abi.servo_inspect.each(self._states).value.each()
        ]

    def _run(self, servos: range | None) -> tuple[abi.ServoState, int]:
        first, count = run_of(servos, len(self), "servos")
        return self._states[first:], count


def _microseconds(seconds: float, name: str) -> int:
    return int(_MICROSECONDS.encode(seconds, name, ()).bits)
