"""FABRIK, for ropes, tails and trees with several targets."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple, TypedDict, Unpack

import numpy as np
from numpy.typing import ArrayLike

from .._arguments import IDENTITY, pair, parent_indices, scratch
from .._raw import abi
from .._raw.memory import Floats, Memory, check_shape
from .._raw.numbers import FX, QUAT, U16, VEC3
from .._skeleton.rig3 import Pose3, posing
from .report import Report, report_of


class FabrikOptions(TypedDict, total=False):
    """How FABRIK searches.

    Attributes:
        max_iterations: At least 1; 10 by default.
        tolerance: How near each end must come to its target; 0.001 by default.
        free_root: Whether the root may be dragged along, as a rope's is.
    """

    max_iterations: int
    tolerance: float
    free_root: bool


@dataclass(frozen=True, eq=False)
class HingeLimit:
    """The joint turns only about `axis`, in its parent's space, within `limits` of its rest."""

    axis: ArrayLike
    limits: tuple[float, float]

    def _record(self) -> abi.FabrikLimit:
        least, most = pair(self.limits, "limits")
        return abi.FabrikLimit(kind=abi.FABRIK_LIMIT_HINGE, axis=self.axis, min=least, max=most)


@dataclass(frozen=True, eq=False)
class ConeLimit:
    """The bone to the joint's first child stays within `half_angle` of `axis`."""

    axis: ArrayLike
    half_angle: float

    def _record(self) -> abi.FabrikLimit:
        return abi.FabrikLimit(kind=abi.FABRIK_LIMIT_CONE, axis=self.axis, max=self.half_angle)


@dataclass(frozen=True, eq=False)
class FabrikJoint:
    """One joint of a tree. Its orientation is its parent's, times `frame`, times its rotation.

    Attributes:
        parent: The index of an earlier joint; -1 for the first, which is the root.
        offset: Where the joint sits in its parent's space. The root's is not used.
        rest: The rotation from which a hinge's angle and a ball's twist are measured.
    """

    parent: int
    offset: ArrayLike
    limit: HingeLimit | ConeLimit | None = None
    frame: ArrayLike = IDENTITY
    rest: ArrayLike = IDENTITY

    def _record(self) -> abi.FabrikJoint:
        return abi.FabrikJoint(
            parent=parent_indices(self.parent),
            offset=self.offset,
            frame=self.frame,
            rest=self.rest,
            limit=self.limit or abi.FabrikLimit(),
        )


class FabrikSolution(NamedTuple):
    """The new joints, and the shortest turn from each bone's old direction to its new one."""

    positions: Floats
    turns: Floats
    report: Report


class FabrikTreeSolution(NamedTuple):
    """Each joint's position and local rotation. The report's distance is the largest."""

    positions: Floats
    rotations: Floats
    report: Report


def solve_fabrik(
    joints: ArrayLike,
    target: ArrayLike,
    *,
    lengths: ArrayLike | None = None,
    **options: Unpack[FabrikOptions],
) -> FabrikSolution:
    """Moves a chain of bare points, from the root to the tip, so that the tip meets `target`.

    Give the bones' `lengths` when results are fed back, so that rounding cannot build up.
    """
    points = VEC3.many(joints, "joints")
    if lengths is None:
        lengths = np.linalg.norm(np.diff(points.floats, axis=0), axis=1)
    bones, chosen = FX.many(lengths, "lengths"), abi.FabrikOptions(**options)
    turns, report = QUAT.zeros(len(bones)), abi.IkReport()
    room = scratch(abi.fabrik_scratch_len(len(points)))
    abi.fabrik_solve(bones, len(bones), target, chosen, *room, points, len(points), turns, report)
    return FabrikSolution(points.floats, turns.floats, report_of(report))


def solve_fabrik_tree(
    joints: Iterable[FabrikJoint],
    targets: ArrayLike,
    *,
    root: ArrayLike = (0, 0, 0),
    rotations: ArrayLike | None = None,
    **options: Unpack[FabrikOptions],
) -> FabrikTreeSolution:
    """Turns a tree so that each end, a joint with no child, meets its row of `targets`.

    It starts with its root at `root`, from the local `rotations`, or else from rest.
    """
    tree = abi.FabrikJoint.stack(joints, "joint")
    turns = QUAT.many(tree.rest if rotations is None else rotations, "rotations", len(tree))
    positions = VEC3.zeros(len(tree))
    positions.bits[:] = VEC3.encode(root, "root", ()).bits
    report = _solve_tree(tree, targets, options, positions, turns)
    return FabrikTreeSolution(positions.floats, turns.floats, report)


def solve_fabrik_pose(
    pose: Pose3,
    bones: ArrayLike,
    targets: ArrayLike,
    *,
    limits: Iterable[HingeLimit | ConeLimit | None] | None = None,
    **options: Unpack[FabrikOptions],
) -> Report:
    """Solves some joints of a pose as a tree, in place, with `targets` in model space.

    `bones` lists the root and then joints that descend from it, each after its listed ancestors.
    `limits` has an entry for each of them.
    """
    listed = U16.many(bones, "bones")
    count, bounds = len(listed), None
    if limits is not None:
        bounds = abi.FabrikLimit.stack((limit or abi.FabrikLimit() for limit in limits), "limit")
        check_shape(bounds.lead, "limits", (count,), ())
    tree, positions, rotations = abi.FabrikJoint(count), VEC3.zeros(count), QUAT.zeros(count)
    with posing(pose) as local:
        rig, world = pose._joints(), pose._world()
        abi.fabrik_from_pose(*rig, local, world, listed, count, bounds, tree, positions, rotations)
        report = _solve_tree(tree, targets, options, positions, rotations)
        abi.fabrik_to_pose(*rig, listed, count, positions, rotations, local)
    return report


def _solve_tree(
    tree: Memory, targets: ArrayLike, options: FabrikOptions, positions: Memory, rotations: Memory
) -> Report:
    ends, chosen, report = (
        VEC3.many(targets, "targets"),
        abi.FabrikOptions(**options),
        abi.IkReport(),
    )
    room = scratch(abi.fabrik_tree_scratch_len(len(tree)))
    abi.fabrik_tree_solve(
        tree, len(tree), ends, len(ends), chosen, *room, positions, rotations, report
    )
    return report_of(report)
