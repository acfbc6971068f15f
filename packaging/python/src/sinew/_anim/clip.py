"""Compressed skeletal animation. Times are seconds, and may be negative."""

from typing import NamedTuple, Self, TypedDict, Unpack

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .._arguments import instance
from .._raw import abi
from .._raw.memory import Floats, Memory
from .._raw.numbers import I64, U32, USIZE
from .._skeleton.rig3 import Pose3, Rig3
from .._transform import parts
from .playback import Playback, microseconds, playback_constant


class RootOptions(TypedDict, total=False):
    """Which of a root joint's motion moves the whole character.

    Attributes:
        up: The vertical, in model space; +y by default. Motion along it stays in the pose.
        extract_heading: Whether the joint's rotation about `up` turns the character, as it does by
            default.
    """

    up: ArrayLike
    extract_heading: bool


class RootMotion(NamedTuple):
    """How a character moves between two times: first along `translation`, then about itself.

    Attributes:
        translation: The move along the ground, in its model space as it is at the first time.
        heading: The right-handed rotation about `up`, within half a turn.
    """

    translation: Floats
    heading: float


class Clip:
    """An animation of every joint of a rig, as an asset gives it. Sampling keeps no state."""

    _words: Memory

    @classmethod
    def from_words(cls, words: ArrayLike) -> Self:
        """The clip whose `words` these were, on any processor."""
        clip = cls()
        clip._words = U32.many(words, "words")
        abi.clip_check(clip)
        return clip

    def _record(self) -> abi.Clip:
        return abi.Clip(words=self._words, word_count=len(self._words))

    @property
    def words(self) -> NDArray[np.uint32]:
        """A copy of the stored form."""
        return self._words.bits.copy()

    @property
    def duration(self) -> float:
        """The time of the last key. The first is at 0."""
        duration_us = I64.zeros()
        abi.clip_duration_us(self, duration_us)
        return int(duration_us.bits) / 1e6

    @property
    def joint_count(self) -> int:
        """The number of joints that it poses."""
        count = USIZE.zeros()
        abi.clip_joint_count(self, count)
        return int(count.bits)

    def sample(self, rig: Rig3, time: float, playback: Playback = "once") -> Pose3:
        """The pose at a time."""
        local = abi.Transform3(len(instance(rig, Rig3, "rig")))
        when = microseconds(time, "time"), playback_constant(playback)
        abi.clip_sample(self, *when, local, len(rig))
        return Pose3(rig, *parts(local))

    def sample_in_place(
        self,
        rig: Rig3,
        root: int,
        time: float,
        playback: Playback = "once",
        **options: Unpack[RootOptions],
    ) -> Pose3:
        """The pose without the travel that `root_motion` reports."""
        local = abi.Transform3(len(instance(rig, Rig3, "rig")))
        traveller = rig._joints, len(rig), root, abi.RootOptions(**options)
        when = microseconds(time, "time"), playback_constant(playback)
        abi.clip_sample_in_place(self, *traveller, *when, local)
        return Pose3(rig, *parts(local))

    def root_motion(
        self,
        rig: Rig3,
        root: int,
        start: float,
        end: float,
        playback: Playback = "once",
        **options: Unpack[RootOptions],
    ) -> RootMotion:
        """How the joint `root` moves the character. `end` may be earlier, or many laps away."""
        traveller = instance(rig, Rig3, "rig")._joints, len(rig), root, abi.RootOptions(**options)
        times, motion = (microseconds(start, "start"), microseconds(end, "end")), abi.RootMotion()
        abi.clip_root_motion(self, *traveller, *times, playback_constant(playback), motion)
        return motion.into(RootMotion)
