"""Articulations and the body solver."""

import numpy as np

import sinew
from reference import X, Y, Z, close, refused, turn, unit, world_of
from sinew import GoalOutcome

CHEST, SHOULDER, ELBOW, HAND, HEAD, LID, ANTENNA = range(1, 8)
TARGET = (0.5, 1.2, 0.3)


def figure(couplings=None, root=None):
    rig = sinew.Rig3(
        [-1, 0, CHEST, SHOULDER, ELBOW, CHEST, HEAD, HEAD],
        [(0, 0, 0), (0, 1, 0), (0.2, 0.4, 0), (0.3, 0, 0), (0.3, 0, 0), (0, 0.6, 0), Z, Y],
    )
    motions = {
        0: root or sinew.JointMotion(),
        CHEST: sinew.HingeMotion(Y),
        SHOULDER: sinew.FreeMotion(),
        ELBOW: sinew.HingeMotion(Y, (-2.5, -0.1)),
        HEAD: sinew.BallMotion(Y, 0.8, (-1, 1)),
        LID: sinew.HingeMotion(X, (-0.5, 0.5)),
        ANTENNA: sinew.SlideMotion(Y, (0, 0.1)),
    }
    if couplings is None:
        couplings = [sinew.Coupling(ANTENNA, LID, 0.25, 0.05), sinew.Coupling(LID, HEAD, -1 / 3)]
    return sinew.Articulation(rig, motions, couplings)


def test_values_keep_limits_and_couplings_and_become_a_pose():
    body = figure()
    assert (body.value_count, body.values_of(HEAD)) == (10, slice(5, 8))
    close(body.mid_range(), [0, 0, 0, 0, -1.3, 0, 0, 0, 0, 0.05])
    values = body.apply_limits([1, 0, 0, 0.5, 0.3, 0.3, 0, 0, 0, 0])
    close(values, [1, 0, 0, 0.5, -0.1, 0.3, 0, 0, -0.1, 0.025])
    pose = body.to_pose(values)
    close(pose.rotation[SHOULDER], turn(Z, 0.5))
    close(pose.position[ANTENNA], (0, 1.025, 0))
    close(body.to_values(pose), values)
    close(sinew.BallMotion(Y, 0.8).limit_rotation(turn(X, 2)), turn(X, 0.8))


def test_every_kind_of_goal_is_met():
    body = figure(root=sinew.FloatingMotion())
    goals = [
        sinew.PositionGoal(HAND, TARGET, offset=(0.1, 0, 0)),
        sinew.OrientationGoal(0, turn(X, 0.2)),
        sinew.DirectionGoal(CHEST, X, X),
        sinew.AimGoal(HEAD, Z, (1, 1, 3), priority="low"),
        sinew.PoleGoal(HAND, (0.4, -5, 0), upper=SHOULDER, middle=ELBOW),
    ]
    values, report, each = sinew.solve_body(body, goals, posture=body.mid_range())
    assert report.reached
    assert all(goal.reached for goal in each)
    world = np.array(world_of(body.to_pose(values)))
    close(world[HAND] @ (0.1, 0, 0, 1), (*TARGET, 1))
    close(world[CHEST, :3, 0], X)
    close(world[HEAD, :3, 2], unit((1, 1, 3) - world[HEAD, :3, 3]))
    shoulder, elbow, hand = world[[SHOULDER, ELBOW, HAND], :3, 3]
    planes = unit(np.cross(hand - shoulder, [elbow - shoulder, (0.4, -5, 0) - shoulder]))
    close(planes[0], planes[1], 0.002)


def test_a_miss_has_its_cause():
    body = figure()
    goals = [sinew.PositionGoal(HAND, (5, 1.4, 0)), sinew.DirectionGoal(HEAD, Y, Z)]
    _, report, (hand, head) = sinew.solve_body(body, goals, start=body.mid_range(), locked=[CHEST])
    assert (hand.outcome, head.outcome) == (GoalOutcome.TOO_FAR, GoalOutcome.HELD_BY_LIMITS)
    close((report.distance, head.angle), (4.8 - 0.6 * np.cos(0.05), np.pi / 2 - 0.8))


def test_a_pose_is_solved_in_place():
    body = figure()
    pose = body.to_pose(body.mid_range())
    pose.position[CHEST] = (0, 0.9, 0.1)
    assert sinew.solve_body_pose(body, pose, [sinew.PositionGoal(HAND, TARGET)]).report.reached
    close(world_of(pose)[HAND][:3, 3], TARGET)
    assert tuple(pose.position[CHEST]) == (0, 0.9, 0.1)


def test_a_chain_is_cut_out():
    body = figure([])
    chain = sinew.Chain.cut(body, ANTENNA, base=CHEST)
    assert chain.sources == [HEAD, ANTENNA]
    close(chain.tip([0, 0, 0, 0.05]).position, (0, 1.65, 0))


def test_refusals():
    with refused("COUPLING_CYCLE"):
        figure([sinew.Coupling(LID, ELBOW), sinew.Coupling(ELBOW, LID)])
    with refused("INVALID_COUPLING", "joint", HAND):
        figure([sinew.Coupling(LID, HAND)])
    with refused("INDEX_OUT_OF_RANGE", "motion of joint", 8):
        sinew.Articulation(figure().rig, {8: sinew.FreeMotion()})
    with refused("INDEX_OUT_OF_RANGE", "goal", 0):
        sinew.solve_body(figure(), [sinew.PositionGoal(8, TARGET)])
