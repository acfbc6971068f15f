"""Prepared rigs and blending, against float64."""

import numpy as np
import pytest

import sinew
from reference import X, Z, close, refused, rotation_matrix, spine, turn, world_of

FORK = sinew.Rig3([-1, 0, 1, 0, 3], [(0, 1, 0), (1, 0, 0), (0, 1, 0), (-1, 0, 0), (0, 1, 0)])


def bent(rig: sinew.Rig3, angle: float, lift: float = 0) -> sinew.Pose3:
    pose = rig.rest_pose()
    pose.rotation[:] = turn(Z, angle)
    pose.position[0, 1] += lift
    return pose


def test_a_stored_rig_is_the_rig_and_a_damaged_one_is_refused() -> None:
    words = sinew.PreparedRig(FORK).words
    rig = sinew.PreparedRig.from_words(words)
    assert rig.parents.tolist() == FORK.parents.tolist()
    close(rig.rest_pose().position, FORK.rest_pose().position, 0)
    close(rig.forward_kinematics(bent(rig, 0.3)), world_of(bent(FORK, 0.3)))
    with refused("TRUNCATED"):
        sinew.PreparedRig.from_words(words[:-1])


def test_an_update_places_only_the_changed_subtrees() -> None:
    rig = sinew.PreparedRig(FORK)
    before, pose = rig.forward_kinematics(rig.rest_pose()), rig.rest_pose()
    pose.rotation[[1, 3]] = turn(X, 1)
    world = rig.update_subtrees(pose, [3], before)
    close(world[3:], world_of(pose)[3:])
    close(world[:3], before[:3], 0)
    with refused("INDEX_OUT_OF_RANGE", "changed", 0):
        rig.update_subtrees(pose, [5], before)


@pytest.mark.parametrize("joints", [None, [4, 0]])
def test_skinning_matrices_undo_the_bind_pose(joints: list[int] | None) -> None:
    rig, pose, used = sinew.PreparedRig(FORK), bent(FORK, 0.4), joints or slice(None)
    binds = np.linalg.inv(world_of(FORK.rest_pose()))[used]
    close(
        sinew.skinning_matrices(world_of(pose), binds, joints),
        world_of(pose)[used] @ binds,
    )
    close(rig.pose_to_skinning_matrices(pose, binds, joints), world_of(pose)[used] @ binds)


def test_a_blend_is_the_weighted_mean() -> None:
    rig = spine(11)
    low, high = bent(rig, 0.2), bent(rig, 0.8, lift=4)
    high.rotation *= -1
    mean = sinew.blend(rig, [sinew.Layer(low, 3), sinew.Layer(high)])
    rotation = 3 * turn(Z, 0.2) + turn(Z, 0.8)
    close(mean.rotation, np.tile(rotation / np.linalg.norm(rotation), (11, 1)))
    close(mean.position[0], (0, 1, 0))
    close(sinew.cross_fade(low, sinew.Layer(high, 0.25)).rotation, mean.rotation, 0)
    close(
        sinew.blend(rig, [sinew.Layer(high, 0.5)], rest_threshold=1).position[0],
        (0, 2, 0),
    )
    close(sinew.blend(rig, []).position, rig.rest_pose().position, 0)
    with refused("LENGTH_MISMATCH", "layer", 1):
        sinew.blend(rig, [sinew.Layer(low), sinew.Layer(FORK.rest_pose())])


def test_a_mask_lays_one_branch_over_another() -> None:
    mask = sinew.mask_subtree(FORK, 4, 1, sinew.mask_subtree(FORK, 3, 0.5))
    assert mask.tolist() == [0, 0, 0, 0.5, 1]
    pose = sinew.cross_fade(bent(FORK, 0), sinew.Layer(bent(FORK, 1), mask=mask))
    close(pose.rotation, [turn(Z, angle) for angle in mask])


def test_an_additive_pose_rotates_in_the_joints_own_space() -> None:
    nod = sinew.make_additive(bent(FORK, 0.7, lift=1), bent(FORK, 0.2))
    base = FORK.rest_pose()
    base.rotation[:] = turn(X, 1)
    pose = sinew.apply_additive(base, sinew.Layer(nod))
    expected = rotation_matrix(turn(X, 1)) @ rotation_matrix(turn(Z, 0.5))
    close(rotation_matrix(pose.rotation[2]), expected)
    close(pose.position[0], (0, 2, 0))
    close(sinew.apply_additive(pose, sinew.Layer(nod, -1)).rotation, base.rotation)


def test_a_fade_is_a_smoothstep() -> None:
    close([sinew.fade_weight(time, 2) for time in (-1, 0.5, 1, 3)], [0, 0.15625, 0.5, 1])
    with refused("OUT_OF_RANGE"):
        sinew.fade_weight(0, -1)
