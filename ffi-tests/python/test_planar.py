"""2D rigs, the editor and the planar solvers."""

import numpy as np

import sinew
from reference import close, flat_spine, matrix2, refused


def tip_of(skeleton):
    """The last bone's tip, in a skeleton that is one chain."""
    pose, world = skeleton.pose, np.eye(3)
    for local in zip(pose.position, pose.rotation + pose.angle, pose.scale, strict=True):
        world = world @ matrix2(*local)
    return world[:2] @ (pose.length[-1], 0, 1)


def test_forward_kinematics():
    skeleton = flat_spine(2, rotation=0.5, scale=(2, 1))
    skeleton.transform = sinew.Transform2((5, 6))
    skeleton.pose.angle[1] = 0.25
    wanted = matrix2((5, 6), 0.5, (2, 1)) @ matrix2((10, 0), 0.25)
    close(skeleton.forward_kinematics()[1], wanted)
    close(skeleton.world_matrix(1), wanted)
    close(skeleton.world_tip(1), wanted[:2] @ (10, 0, 1))
    close(skeleton.world_offset(0, (3, 0)), (6, 0.5))
    skeleton.inheritance = "components"
    close(skeleton.world_matrix(1)[:2, :2], matrix2(angle=0.75, scale=(2, 1))[:2, :2])


def test_rest_poses_and_names():
    skeleton = flat_spine(limits=(-1, 1), name="épaule")
    skeleton.pose.rotation[:] = 0.5
    skeleton.capture_rest(range(1, 2))
    skeleton.reset()
    close(skeleton.pose.rotation, (0, 0.5, 0))
    close([bone.rotation for bone in skeleton.bones], (0, 0.5, 0))
    close(skeleton.bones[0].limits, (-1, 1))
    assert [(bone.parent, bone.name) for bone in skeleton.bones[:2]] == [
        (-1, "épaule"),
        (0, "bone1"),
    ]
    assert (skeleton.find("épaule"), skeleton.find("bone2"), skeleton.find("tail")) == (0, 2, None)
    for run in (range(4), range(0, 3, 2), range(-1, 1)):
        with refused("INDEX_OUT_OF_RANGE", "bones"):
            skeleton.reset(run)
    for name in ("é" * 16, "a\0b", "\ud800"):
        with refused("INVALID_NAME"):
            flat_spine(name=name)


def test_two_bone():
    upper, lower, report = sinew.solve_two_bone2(3, 4, (5, 0), flip=True)
    close((upper, lower), (-np.arctan2(4, 3), np.pi / 2))
    assert report.reached and not sinew.solve_two_bone2(3, 4, (9, 0)).report.reached
    skeleton = flat_spine(2)
    assert sinew.solve_two_bone2_pose(skeleton, 0, 1, (8, 9)).reached
    close(tip_of(skeleton), (8, 9), 1e-3)


def test_ccd_keeps_to_limits():
    skeleton = flat_spine(limits=(-0.1, 0.1))
    assert sinew.solve_ccd2(
        skeleton, 2, (15, 12), chain_length=3, tolerance=0.01, max_iterations=99
    ).reached
    close(tip_of(skeleton), (15, 12), 0.011)
    assert abs(skeleton.pose.rotation[0]) <= 0.100001
    with refused("INVALID_OPTION"):
        sinew.solve_ccd2(skeleton, 2, (1, 1), chain_length=2**32 - 1)


def test_the_editor_moves_poses_with_their_bones():
    editor = sinew.Editor2(capacity=4)
    skeleton = editor.skeleton
    hip = editor.add_bone(None, (0, 0), 10, name="hip")
    tail = editor.add_bone(None, (-5, 0), 5, name="tail")
    skeleton.pose.angle[1] = 0.5
    knee = editor.add_bone(hip, (10, 0), 10, rotation=1)
    close(skeleton.pose.angle, (0, 0, 0.5))
    assert editor.nodes() == [hip, knee, tail]

    editor.rename(knee, "knee")
    editor.set_limits(knee, (0, 2))
    editor.set_rest(knee, sinew.Transform2((7, 0)))
    assert editor.info(knee) == ("knee", hip, "bone", 1)
    assert (editor.find("knee"), skeleton.find("knee"), editor.find("toe")) == (knee, 1, None)
    close((*skeleton.bones[1].limits, *skeleton.bones[1].position), (0, 2, 7, 0))
    editor.set_limits(knee, None)
    assert skeleton.bones[1].limits is None

    revision, group = editor.revision, editor.add_group(None, name="spare")
    editor.reparent(tail, group)
    assert editor.revision != revision and len(skeleton) == 2
    assert editor.strays() == [tail] and editor.info(tail) == ("tail", group, "left_out", None)
    with refused("CAPACITY_FULL"):
        editor.add_group(None)
    with refused("CYCLE"):
        editor.reparent(hip, knee)
    editor.reparent(tail, None)
    close(skeleton.pose.angle, (0, 0, 0.5))


def test_modifiers_follow_their_bones_through_edits():
    editor = sinew.Editor2()
    skeleton, other = editor.skeleton, editor.add_bone(None, (0, 0), 1)
    lower = editor.add_bone(editor.add_bone(None, (0, 0), 10), (10, 0), 10)
    limb = sinew.Modifier2.two_bone(skeleton, 1, 2, (0, 0), flip=True)
    ccd = sinew.Modifier2.ccd(skeleton, 2, (3, -12), tolerance=0.01, max_iterations=99)
    editor.remove(other)

    limb.target, ccd.enabled = (8, 9), False
    first, second = sinew.run_modifiers2(skeleton, [limb, ccd])
    assert first.reached and second is None
    close(tip_of(skeleton), (8, 9), 1e-3)
    ccd.enabled = True
    sinew.run_modifiers2(skeleton, [limb, ccd])
    close(tip_of(skeleton), (3, -12), 0.011)
    assert sinew.run_modifiers2(skeleton, []) == []

    editor.remove(lower)
    with refused("NODE_GONE", index=0):
        sinew.run_modifiers2(skeleton, [limb])
