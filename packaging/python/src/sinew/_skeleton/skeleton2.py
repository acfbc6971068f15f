"""2D rigs and poses."""

import copy
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from .._arguments import constant, pair, parent_indices, run_of
from .._raw import abi
from .._raw.error import Error
from .._raw.error_kind import ErrorKind
from .._raw.memory import Floats, utf8
from .._raw.numbers import AFFINE2, U16, VEC2
from .._transform import Transform2, parts
from .rig3 import store

Inheritance = Literal["matrix", "components"]


@dataclass(frozen=True, eq=False)
class Bone2:
    """One bone of a 2D rig, at rest in its parent's space. It lies along its own +x.

    Attributes:
        parent: The index of an earlier bone, or -1 for a child of the skeleton itself.
        limits: The least and the most that CCD lets the rotation and pose angle add up to.
        name: Up to 31 bytes of UTF-8.
    """

    parent: int
    position: ArrayLike
    length: float
    rotation: float = 0.0
    scale: ArrayLike = (1, 1)
    limits: tuple[float, float] | None = None
    name: str = ""

    def _record(self) -> abi.Bone2:
        rest = Transform2(self.position, self.rotation, self.scale)
        record = abi.Bone2(parent=parent_indices(self.parent), rest=rest, length=self.length)
        if self.limits is not None:
            record.limited = True
            record.min_angle, record.max_angle = pair(self.limits, "limits")
        return record


@dataclass(eq=False)
class Pose2:
    """Arrays with an element for each bone, which may be written to.

    Attributes:
        rotation: All that solvers change.
        angle: The pose angle, which adds to the rotation and which solvers leave alone.
        length: A bone's tip is where a child at (length, 0) would sit.
    """

    position: Floats
    rotation: Floats
    scale: Floats
    angle: Floats
    length: Floats


class Polar(NamedTuple):
    """An offset as a length and a direction."""

    length: float
    angle: float


class Skeleton2:
    """A 2D rig, its `pose`, and its place in the world, `transform`.

    With "matrix" `inheritance` a bone's world matrix is its parent's times its own. With
    "components" rotations add and scales multiply, so nothing shears.
    """

    # Held while the bones must stay as they are. Only an editor's can change.
    _lock: AbstractContextManager[object] = nullcontext()

    def __init__(
        self,
        bones: Iterable[Bone2],
        *,
        transform: Transform2 | None = None,
        inheritance: Inheritance = "matrix",
    ) -> None:
        bones = list(bones)
        self.transform = Transform2() if transform is None else transform
        self.inheritance = inheritance
        self._bones = abi.Bone2.stack(bones, "bone")
        self._name_list = _name_records(bone.name for bone in bones)
        pose = abi.BonePose2(len(self))
        abi.rig2_rest_pose(self._bones, len(self), pose)
        self.pose = pose_of(pose)

    def __len__(self) -> int:
        return len(self._bones)

    @property
    def bones(self) -> tuple[Bone2, ...]:
        """The rig as it is now."""
        with self._lock:
            bones = zip(copy.deepcopy(self._bones).each(), self._names().each(), strict=True)
        return tuple(
            Bone2(
                -1 if bone.parent == abi.NO_PARENT else bone.parent,
                bone.rest.position,
                bone.length,
                bone.rest.rotation,
                bone.rest.scale,
                (bone.min_angle, bone.max_angle) if bone.limited else None,
                name_of(name),
            )
            for bone, name in bones
        )

    def find(self, name: str) -> int | None:
        """The index of the first bone with this name."""
        bone = U16.zeros()
        with self._lock:
            return None if abi.rig2_find(self._names(), len(self), name, bone) else int(bone.value)

    def reset(self, bones: range | None = None) -> None:
        """Puts bones back to rest and zeroes their pose angles. Lengths stay."""
        with self._posing() as pose:
            first, count = run_of(bones, len(self), "bones")
            abi.rig2_reset(self._bones[first:], count, pose[first:])

    def capture_rest(self, bones: range | None = None) -> None:
        """Takes bones' transforms as their rest transforms, and zeroes their pose angles."""
        with self._posing() as pose:
            first, count = run_of(bones, len(self), "bones")
            abi.rig2_capture_rest(self._bones[first:], count, pose[first:])

    def forward_kinematics(self) -> Floats:
        """Each bone's 3 x 3 world matrix."""
        with self._lock:
            world = AFFINE2.zeros(len(self))
            abi.skeleton2_forward_kinematics(self, world)
        return world.floats

    def world_matrix(self, bone: int) -> Floats:
        """One bone's world matrix. Its last bits can differ from forward kinematics'."""
        matrix = AFFINE2.zeros()
        with self._lock:
            abi.skeleton2_world_matrix(self, bone, matrix)
        return matrix.floats

    def world_tip(self, bone: int) -> Floats:
        """Where a bone's tip lies in the world."""
        tip = VEC2.zeros()
        with self._lock:
            abi.skeleton2_world_tip(self, bone, tip)
        return tip.floats

    def world_offset(self, bone: int, offset: ArrayLike) -> Polar:
        """The world length and direction of an offset in a bone's space."""
        polar = abi.Polar()
        with self._lock:
            abi.skeleton2_world_offset(self, bone, offset, polar)
        return polar.into(Polar)

    def _names(self) -> abi.BoneName:
        return self._name_list

    def _pose_records(self) -> abi.BonePose2:
        pose, count = self.pose, len(self)
        local = abi.Transform2(
            count, position=pose.position, rotation=pose.rotation, scale=pose.scale
        )
        return abi.BonePose2(count, local=local, angle=pose.angle, length=pose.length)

    def _record(self, pose: abi.BonePose2 | None = None) -> abi.Skeleton2:
        return abi.Skeleton2(
            bones=self._bones,
            pose=self._pose_records() if pose is None else pose,
            bone_count=len(self),
            transform=self.transform,
            inheritance=constant("INHERIT", Inheritance, self.inheritance, "inheritance"),
        )

    @contextmanager
    def _posing(self) -> Iterator[abi.BonePose2]:
        """Lends the pose to a call, and takes back what it changed."""
        with self._lock:
            records = self._pose_records()
            before = vars(pose_of(records))
            yield records
            for name, after in vars(pose_of(records)).items():
                store(self.pose, name, after != before[name], after)


def pose_of(records: abi.BonePose2) -> Pose2:
    return Pose2(*parts(records.local), records.angle, records.length)


def name_of(record: abi.BoneName) -> str:
    return bytes(record.text).partition(b"\0")[0].decode()


def _name_records(names: Iterable[str]) -> abi.BoneName:
    texts = [utf8(name, "name").ljust(abi.NAME_MAX_LEN + 1, b"\0") for name in names]
    for index, text in enumerate(texts):
        if text[-1]:
            raise Error(ErrorKind.INVALID_NAME, "bone", index)
    rows = np.frombuffer(b"".join(texts), np.uint8).reshape(-1, abi.NAME_MAX_LEN + 1)
    return abi.BoneName(len(texts), text=rows)
