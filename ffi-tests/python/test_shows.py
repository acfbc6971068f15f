"""Curves, events and shows, on stored words whose meaning is known."""

import math

import numpy as np
import pytest

import sinew


def tag(letters):
    return int.from_bytes(letters + b"\x01", "little")


def curves(value_shift):
    """Over a second, a line from 0 to 2 to that power in raw bits; and a curve with no key."""
    packing = 1 | 1 << 6 | value_shift << 18 | 1 << 28
    return [tag(b"CRV"), 10**6, 2, 0, 2, 10**6, 0, packing, 1, 0, 1, 0, 0, 0b1100]


EVENTS = [tag(b"EVT"), 10**6, 2, 250_000, 7, 10**6, 3]
# Joint 0 goes from 0° to 45°.
SHOWS = [tag(b"SHW"), 1, 14, 21, *curves(21), *EVENTS]


@pytest.fixture
def player():
    joints = [
        sinew.MotionLimits(limits=(-1, 1)),
        sinew.MotionLimits(limits=(0, 4), is_slide=True, park=0.5),
    ]
    servo = sinew.Actuator(channel=4, mix={0: 1}, output_range=(500, 2500))
    bank = sinew.JointBank(sinew.ActuatorRig(joints, [servo]))
    shows = sinew.Shows.from_words(SHOWS)
    bank.start_at(shows.pose(0, bank.rig))
    return sinew.ShowPlayer(shows, bank)


def after(player, elapsed):
    player.update(elapsed)
    return pytest.approx([joint.position for joint in player.bank.inspect()], abs=1e-4)


def test_curves_hold_or_loop():
    line = sinew.Curves.from_words(curves(16))
    assert len(line) == 2
    assert np.array_equal(line.words, curves(16))
    assert line.sample(1.25).tolist() == [1, 0]
    assert line.sample(-0.25, "loop").tolist() == [0.75, 0]


def test_events_fire_in_the_order_that_they_are_met():
    events = sinew.Events.from_words(EVENTS)
    assert events.between(0.3, 0.9) == []
    assert events.between(0.5, 1.3, "loop") == [(1, 3), (0.25, 7)]
    assert [event.name_index for event in events.between(1, 0)] == [3, 7]


def test_a_show_plays_seeks_and_stops(player):
    assert (len(player.shows), player.shows.inspect(0)) == (1, (1, 2, 2))
    player.play(0)
    (output,) = player.update(0.5)
    assert (output.channel, output.value) == (4, 1750)
    assert player.take_cues() == [(0.25, 7)]
    player.seek(0.1)
    assert after(player, 0.1) == [math.radians(9), 0.5]
    assert player.inspect() == (0, 0.2, True, False)
    player.stop()
    assert player.inspect() == (None, 0.2, False, False)
    player.park(fade=1)
    assert after(player, 0.5) == [math.radians(4.5), 0.5]


def test_no_cue_is_lost_in_a_long_step(player):
    player.play(0, "loop")
    player.update(100)
    assert [cue.name_index for cue in player.take_cues()] == [7, 3] * 100


def test_live_control_is_in_each_joints_own_unit(player):
    player.play(0)
    player.take_over([2.5], fade=1, joints=range(1, 2))
    assert after(player, 0.5) == [math.radians(22.5), 1.5]
    player.take_over_at_levels([0.25, 0.75])
    assert after(player, 0.1) == [-0.5, 3]
    player.release()
    player.set_offsets([0.1, 1])
    assert after(player, 0.4) == [math.radians(45) + 0.1, 1.5]


def test_what_is_wrong_is_refused(player):
    for call, kind in [
        (lambda: sinew.Shows.from_words(SHOWS[:-1]), sinew.ErrorKind.MALFORMED),
        (lambda: sinew.Curves.from_words(EVENTS), sinew.ErrorKind.MALFORMED),
        (lambda: sinew.Events.from_words(EVENTS[:4]), sinew.ErrorKind.TRUNCATED),
        (lambda: player.play(1), sinew.ErrorKind.INDEX_OUT_OF_RANGE),
        (lambda: player.seek(0), sinew.ErrorKind.ABSENT),
        (lambda: player.take_over([0]), sinew.ErrorKind.LENGTH_MISMATCH),
    ]:
        with pytest.raises(sinew.Error) as refusal:
            call()
        assert refusal.value.kind == kind
