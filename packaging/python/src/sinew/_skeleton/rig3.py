"""3D rigs and poses."""

from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .._arguments import IDENTITY, instance, parent_indices
from .._raw import abi
from .._raw.memory import Floats, Memory
from .._raw.numbers import AFFINE3, U16
from .._transform import Transform3, parts


class Rig3:
    """Constant joints, each parent before its children.

    Args:
        parents: Each joint's parent, or -1 for a root.
        position: Each joint at rest in its parent's space, as are `rotation` and `scale`.
    """

    def __init__(
        self,
        parents: ArrayLike,
        position: ArrayLike,
        rotation: ArrayLike = IDENTITY,
        scale: ArrayLike = (1, 1, 1),
    ) -> None:
        indices = U16.many(parent_indices(parents), "parents")
        rest = Transform3(position, rotation, scale)
        self._joints = abi.Joint3(len(indices), parent=indices.bits, rest=rest)
        # The library checks a rig when it uses one.
        self.rest_pose()

    def __len__(self) -> int:
        return len(self._joints)

    @property
    def parents(self) -> NDArray[np.int32]:
        """A copy of each joint's parent, with -1 for a root."""
        parents = self._joints.parent.astype(np.int32)
        return np.where(parents == abi.NO_PARENT, -1, parents)

    def rest_pose(self) -> "Pose3":
        """A new pose with every joint at rest."""
        local = abi.Transform3(len(self))
        abi.rig3_rest_pose(self._joints, len(self), local)
        return Pose3(self, *parts(local))


class Pose3(Transform3):
    """A local transform for each joint of a rig. Write to its arrays, or let a solver do so."""

    def __init__(
        self, rig: Rig3, position: ArrayLike, rotation: ArrayLike, scale: ArrayLike
    ) -> None:
        super().__init__(position, rotation, scale)
        self.rig = instance(rig, Rig3, "rig")

    def copy(self) -> "Pose3":
        """An equal pose of the same rig, with arrays of its own."""
        return Pose3(self.rig, self.position, self.rotation, self.scale)

    def forward_kinematics(self) -> Floats:
        """Each joint's 4 x 4 matrix in model space."""
        return self._world().floats

    def world_matrix(self, joint: int) -> Floats:
        """One joint's matrix in model space. Its last bits can differ from forward kinematics'."""
        matrix = AFFINE3.zeros()
        abi.rig3_world_matrix(*self._joints(), self._local(), joint, matrix)
        return matrix.floats

    def _joints(self) -> tuple[Memory, int]:
        return self.rig._joints, len(self.rig)

    def _local(self) -> Memory:
        return abi.Transform3.ctype.many(self, "pose", len(self.rig))

    def _world(self) -> Memory:
        world = AFFINE3.zeros(len(self.rig))
        abi.rig3_forward_kinematics(*self._joints(), self._local(), world)
        return world


@contextmanager
def posing(pose: Pose3) -> Iterator[Memory]:
    """Lends a pose to a solver, and takes back what it changed. The rest keeps its very floats."""
    local = instance(pose, Pose3, "pose")._local()
    before = local.bits.copy()
    yield local
    for name in ("position", "rotation"):
        store(pose, name, (local.bits[name] != before[name]).any(-1), getattr(local, name))


def store(owner: object, name: str, where: NDArray[np.bool_], values: Floats) -> None:
    """Writes some rows of an attribute: in place, unless it is no longer a float64 array."""
    array = np.require(getattr(owner, name), np.float64, "W")
    array[where] = values[where]
    setattr(owner, name, array)
