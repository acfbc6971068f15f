"""A clip's scalar curves and its events. Times are seconds, and may be negative."""

from typing import NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .._raw import abi
from .._raw.memory import Floats, Memory
from .._raw.numbers import FX, U32
from .playback import Playback, microseconds, playback_constant


class Event(NamedTuple):
    """A named moment: a footstep in a clip, or a cue in a show.

    Attributes:
        time: From the start of its clip or show.
        name_index: The index of its name among the asset's event names.
    """

    time: float
    name_index: int


def events_in(records: abi.Event, count: int) -> list[Event]:
    return [Event(it.time_us / 1e6, it.name_index) for it in records[:count].each()]


class Curves:
    """Scalar curves, such as a clip's morph weights. Sampling keeps no state."""

    _words: Memory
    _count: int

    @classmethod
    def from_words(cls, words: ArrayLike) -> Self:
        """The curves whose `words` these were, on any processor."""
        curves, count = cls(), U32.zeros()
        curves._words = U32.many(words, "words")
        abi.curves_count(curves, count)
        curves._count = int(count.bits)
        return curves

    def _record(self) -> abi.Curves:
        return abi.Curves(words=self._words, word_count=len(self._words))

    def __len__(self) -> int:
        return self._count

    @property
    def words(self) -> NDArray[np.uint32]:
        """A copy of the stored form."""
        return self._words.bits.copy()

    def sample(self, time: float, playback: Playback = "once") -> Floats:
        """Each curve's value at a time. Its first and its last key hold outwards."""
        values, when = FX.zeros(len(self)), microseconds(time, "time")
        abi.curves_sample(self, when, playback_constant(playback), values, len(self))
        return values.floats


class Events:
    """The named moments of a clip."""

    _words: Memory

    @classmethod
    def from_words(cls, words: ArrayLike) -> Self:
        """The events whose `words` these were, on any processor."""
        events = cls()
        events._words = U32.many(words, "words")
        events.between(0, 0)
        return events

    def _record(self) -> abi.Events:
        return abi.Events(words=self._words, word_count=len(self._words))

    @property
    def words(self) -> NDArray[np.uint32]:
        """A copy of the stored form."""
        return self._words.bits.copy()

    def between(self, start: float, end: float, playback: Playback = "once") -> list[Event]:
        """Those that a play head passes, in the order that it meets them; `end` may be earlier.

        However a stretch of time is cut into steps, each pass gives each event once.
        """
        span = microseconds(start, "start"), microseconds(end, "end"), playback_constant(playback)
        count = U32.zeros()
        abi.events_count_between(self, *span, count)
        fired = abi.Event(int(count.bits))
        abi.events_between(self, *span, fired, len(fired), count)
        return events_in(fired, len(fired))
