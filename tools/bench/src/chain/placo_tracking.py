"""Tracks goals with placo's kinematics solver, and prints its time for a frame and its worst miss.

The job comes as JSON on standard input. Only placo's own two calls are timed.
"""

import json
import sys
import time
from xml.etree import ElementTree

import numpy as np
import placo

ROUNDS = 5
MOST_ITERATIONS = 100


def load(path: str, moving: list[str]) -> placo.RobotWrapper:
    """The robot without its meshes, and with every joint that no goal depends on fixed."""
    tree = ElementTree.parse(path).getroot()
    for link in tree.findall("link"):
        for shape in link.findall("visual") + link.findall("collision"):
            link.remove(shape)
    for joint in tree.findall("joint"):
        if joint.get("name") not in moving:
            joint.set("type", "fixed")
    text = ElementTree.tostring(tree, encoding="unicode")
    return placo.RobotWrapper(path, placo.Flags.ignore_collisions, text)


def miss(robot: placo.RobotWrapper, tip: str, goal: np.ndarray) -> np.ndarray:
    """The distance and the angle from a tip to its goal."""
    between = np.linalg.inv(robot.get_T_world_frame(tip)) @ goal
    cosine = (np.trace(between[:3, :3]) - 1) / 2
    return np.array([np.linalg.norm(between[:3, 3]), np.arccos(min(cosine, 1))])


def main() -> None:
    job = json.load(sys.stdin)
    robot, tips = load(job["urdf"], job["joints"]), job["tips"]
    frames = np.array(job["frames"]).reshape(-1, len(tips), 4, 4).transpose(0, 1, 3, 2)
    solver = placo.KinematicsSolver(robot)
    solver.mask_fbase(True)
    solver.enable_joint_limits(True)
    solver.enable_velocity_limits(False)
    solver.add_regularization_task(1e-6)
    positions = [solver.add_position_task(tip, np.zeros(3)) for tip in tips]
    oriented = tips if job["oriented"] else []
    orientations = [solver.add_orientation_task(tip, np.eye(3)) for tip in oriented]
    tolerances = np.array([job["tolerance"], job["angle_tolerance"] if oriented else np.inf])

    best, worst = np.inf, 0.0
    for _ in range(ROUNDS):
        for name, value in zip(job["joints"], job["start"], strict=True):
            robot.set_joint(name, value)
        robot.update_kinematics()
        spent = 0
        for goals in frames:
            for task, goal in zip(positions, goals, strict=True):
                task.target_world = goal[:3, 3]
            for task, goal in zip(orientations, goals, strict=False):
                task.R_world_frame = goal[:3, :3]
            for _ in range(MOST_ITERATIONS):
                start = time.thread_time_ns()
                solver.solve(True)
                robot.update_kinematics()
                spent += time.thread_time_ns() - start
                misses = np.max([miss(robot, *pair) for pair in zip(tips, goals, strict=True)], 0)
                if (misses <= tolerances).all():
                    break
            worst = max(worst, misses[0])
        best = min(best, spent / len(frames))
    print(json.dumps({"nanoseconds": best, "worst_distance": worst}))


main()
