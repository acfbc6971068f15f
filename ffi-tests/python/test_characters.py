"""Planted feet and a spread gaze, judged by forward kinematics."""

import math

import numpy as np
import pytest

import sinew

LEGS = [sinew.Leg(1, 2, 3), sinew.Leg(4, 5, 6, knee_axis=(1, 0, 0), bend_limits=(0.1, 2.5))]
NECK, HEAD, EYE = 7, 8, 9


def walker() -> sinew.Pose3:
    bent = [(0.1, 0, 0), (0, -0.4, 0.05), (0, -0.4, -0.05)]
    straight = [(-0.1, 0, 0), (0, -0.4, 0), (0, -0.4, 0)]
    above = [(0, 0.5, 0), (0, 0.1, 0), (0.03, 0.08, 0.08)]
    parents = [-1, 0, 1, 2, 0, 4, 5, 0, NECK, HEAD]
    return sinew.Rig3(parents, [(0, 0.9, 0), *bent, *straight, *above]).rest_pose()


def test_feet_stand_on_a_step_and_on_a_slope() -> None:
    pose = walker()
    planted = sinew.plant_feet(pose, 0, LEGS, [0.1, -0.2], [(0, 1, 0), (0.6, 0.8, 0)])
    world = pose.forward_kinematics()
    assert planted.report.reached
    assert planted.distances == pytest.approx([0, 0], abs=2e-4)
    assert world[0, 1, 3] == pytest.approx(0.9 + planted.pelvis_offset, abs=1e-4)
    assert world[[3, 6], 1, 3] == pytest.approx([0.1 + 0.1, -0.2 + 0.1 / 0.8], abs=2e-4)
    assert world[6, :3, 1] == pytest.approx([0.6, 0.8, 0], abs=1e-4)


def test_a_foot_over_a_cliff_hangs() -> None:
    planted = sinew.plant_feet(walker(), 0, LEGS, [0, -5], max_drop=0.25)
    assert (planted.pelvis_offset, planted.report.reached) == (-0.25, False)
    assert planted.distances[1] == pytest.approx(4.75, abs=0.01)


def test_a_straight_leg_needs_an_axis_and_each_leg_a_height() -> None:
    with pytest.raises(sinew.Error, match="knee_axis"):
        sinew.plant_feet(walker(), 0, [sinew.Leg(4, 5, 6)], [0])
    with pytest.raises(ValueError, match="height"):
        sinew.plant_feet(walker(), 0, LEGS, [0, 0, 0])


@pytest.mark.parametrize("looker", [HEAD, EYE])
def test_the_gaze_meets_its_target(looker: int) -> None:
    pose, target, wide = walker(), np.array([2.0, 2.0, 1.5]), math.radians(40)
    spine = [sinew.GazeJoint(NECK, 0.5, wide, wide), sinew.GazeJoint(HEAD, 1, wide, wide)]
    eyes = [sinew.Eye(EYE, (0, 0, 1), (0, 1, 0), wide, wide)] if looker == EYE else []
    assert sinew.spread_gaze(pose, spine, target, eyes=eyes).reached
    world = pose.world_matrix(looker)
    line = target - world[:3, 3]
    assert world[:3, 2] == pytest.approx(line / np.linalg.norm(line), abs=1e-3)
