"""Clips and root motion, against closed forms."""

import math
import re
from pathlib import Path

import numpy as np
import pytest

import sinew

CALLS = (Path(__file__).parents[2] / "tools/calls/exports/clips.txt").read_text()
# In a second the root goes 2 along z and turns by `HEADING`. At 0.5 s it is 0.125 higher.
WORDS = [int(word) for word in re.findall(r"\d+", CALLS.partition("[")[2].partition("]")[0])]
HEADING = 4 * math.atan(0.25)
RIG = sinew.Rig3([-1, 0, 1], np.zeros((3, 3)))


@pytest.fixture
def clip() -> sinew.Clip:
    return sinew.Clip.from_words(WORDS)


def test_a_clip_plays_once_or_in_a_loop(clip: sinew.Clip) -> None:
    assert (clip.duration, clip.joint_count, clip.words.tolist()) == (1, 3, WORDS)
    assert clip.sample(RIG, 0.25).position[0].tolist() == [0, 1.0625, 0.5]
    assert clip.sample(RIG, -86400.75, "loop").position[0].tolist() == [0, 1.0625, 0.5]
    turned = [0, math.sin(HEADING / 2), 0, math.cos(HEADING / 2)]
    assert clip.sample(RIG, 9).rotation[0] == pytest.approx(turned, abs=1e-6)


def test_root_motion_crosses_the_end_of_the_loop(clip: sinew.Clip) -> None:
    straight = clip.root_motion(RIG, 0, 0.75, 1.25, "loop", extract_heading=False)
    assert (straight.translation.tolist(), straight.heading) == ([0, 0, 1], 0)
    curved = clip.root_motion(RIG, 0, 0, 2, "loop")
    expected = [2 * math.sin(HEADING), 0, 2 + 2 * math.cos(HEADING)]
    assert curved.translation == pytest.approx(expected, abs=1e-4)
    assert curved.heading == pytest.approx(2 * HEADING, abs=1e-5)


def test_the_pose_in_place_only_rises(clip: sinew.Clip) -> None:
    pose = clip.sample_in_place(RIG, 0, 0.5)
    assert pose.position[0] == pytest.approx([0, 1.125, 0], abs=1e-4)
    assert pose.rotation[0] == pytest.approx([0, 0, 0, 1], abs=1e-5)


def test_mistakes_are_named(clip: sinew.Clip) -> None:
    with pytest.raises(sinew.Error, match="track 0"):
        sinew.Clip.from_words([*WORDS[:39], 3, *WORDS[40:]])
    with pytest.raises(sinew.Error, match="pose"):
        clip.sample(sinew.Rig3([-1], [(0, 0, 0)]), 0)
    with pytest.raises(sinew.Error, match="time"):
        clip.sample(RIG, math.nan)
