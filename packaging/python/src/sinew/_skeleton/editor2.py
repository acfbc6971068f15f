"""A 2D skeleton whose nodes come and go."""

import copy
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Literal, NamedTuple, NewType, NoReturn

from numpy.typing import ArrayLike

from .._arguments import pair
from .._raw import abi
from .._raw.numbers import U16, U32, USIZE
from .._transform import Transform2
from .skeleton2 import Skeleton2, name_of, pose_of

NodeId = NewType("NodeId", int)
"""A node's handle. It means that node through every edit, and is never used again."""

NodeRole = Literal["bone", "group", "left_out"]

_ROLES: dict[int, NodeRole] = {
    abi.NODE_BONE: "bone",
    abi.NODE_GROUP: "group",
    abi.NODE_LEFT_OUT: "left_out",
}


class NodeInfo(NamedTuple):
    """What an editor knows of a node.

    Attributes:
        parent: None for a child of the skeleton itself.
        role: "left_out" is a bone with a group above it, which has no index and is not posed.
        bone: A bone's index, which holds until the editor's revision moves.
    """

    name: str
    parent: NodeId | None
    role: NodeRole
    bone: int | None


class Editor2:
    """Bones and groups, up to `capacity` of them. A parent of None is the skeleton itself.

    Bone indices are in depth-first order, so an edit can change them. `skeleton` follows every
    edit, and gets a new `pose` from each. `copy.copy` of either is a snapshot, and threads may
    share both.
    """

    def __init__(self, capacity: int = 1024) -> None:
        capacity = U16.encode(capacity, "capacity", ()).value
        self._bones, self._pose = abi.Bone2(capacity), abi.BonePose2(capacity)
        self._nodes = abi.Node2(capacity)
        self._editor = abi.Editor2(
            bones=self._bones, pose=self._pose, nodes=self._nodes, capacity=capacity
        )
        self._skeleton = _EditedSkeleton(self._editor, self._bones, self._nodes)

    def __copy__(self) -> "Editor2":
        twin = Editor2(len(self._nodes))
        with self._skeleton._lock:
            twin._bones.bits[:], twin._nodes.bits[:] = self._bones.bits, self._nodes.bits
            twin._editor.state = self._editor.state
            twin._skeleton._bones = twin._bones[: len(self._skeleton)]
            self._skeleton._copy_pose_to(twin._skeleton)
        return twin

    @property
    def skeleton(self) -> Skeleton2:
        """The bones whose every ancestor is a bone, to pose and to solve."""
        return self._skeleton

    @property
    def revision(self) -> int:
        """Moves whenever a bone joins or leaves the skeleton, or moves within it."""
        return int(self._editor.state.revision)

    def nodes(self) -> list[NodeId]:
        """Every node: the skeleton's bones by index, and then the others."""
        with self._skeleton._lock:
            return [_node_at(self._editor, place) for place in range(self._editor.state.node_count)]

    def add_bone(
        self,
        parent: NodeId | None,
        position: ArrayLike,
        length: float,
        *,
        rotation: float = 0.0,
        scale: ArrayLike = (1, 1),
        name: str = "",
    ) -> NodeId:
        """Adds a bone, at rest, as the last child of `parent`."""
        node, rest = U32.zeros(), Transform2(position, rotation, scale)
        with self._editing():
            abi.editor2_add_bone(self._editor, parent or 0, name, rest, length, node)
        return NodeId(node.value)

    def add_group(self, parent: NodeId | None, *, name: str = "") -> NodeId:
        """Adds a grouping node, which never renumbers a bone."""
        node = U32.zeros()
        with self._editing():
            abi.editor2_add_group(self._editor, parent or 0, name, node)
        return NodeId(node.value)

    def remove(self, node: NodeId) -> None:
        """Removes a node and everything under it."""
        with self._editing():
            abi.editor2_remove(self._editor, node)

    def reparent(self, node: NodeId, parent: NodeId | None) -> None:
        """Makes a node the last child of `parent`. Local transforms stay."""
        with self._editing():
            abi.editor2_reparent(self._editor, node, parent or 0)

    def rename(self, node: NodeId, name: str) -> None:
        """Gives a node another name."""
        abi.editor2_rename(self._editor, node, name)

    def set_rest(self, node: NodeId, rest: Transform2) -> None:
        """Sets a bone's rest transform. Its pose stays until it is reset."""
        abi.editor2_set_rest(self._editor, node, rest)

    def set_limits(self, node: NodeId, limits: tuple[float, float] | None) -> None:
        """Gives a bone its least and greatest angle, or frees it."""
        ends = (0, 0) if limits is None else pair(limits, "limits")
        abi.editor2_set_limits(self._editor, node, limits is not None, *ends)

    def find(self, name: str) -> NodeId | None:
        """The first node with this name, bones first."""
        node = U32.zeros()
        return None if abi.editor2_find(self._editor, name, node) else NodeId(node.value)

    def info(self, node: NodeId) -> NodeInfo:
        """A node's name, parent, role and bone index."""
        info = _info(self._editor, node)
        bone = info.index if info.role == abi.NODE_BONE else None
        return NodeInfo(name_of(info.name), info.parent or None, _ROLES[info.role], bone)

    def strays(self) -> list[NodeId]:
        """The topmost of the bones that a group above them leaves out of the skeleton."""
        strays, count = U32.zeros(len(self._nodes)), USIZE.zeros()
        abi.editor2_strays(self._editor, strays, len(strays), count)
        return [NodeId(node) for node in strays.bits[: count.value].tolist()]

    @contextmanager
    def _editing(self) -> Iterator[None]:
        """An edit moves the pose along with the bones, so the editor must hold it meanwhile."""
        skeleton = self._skeleton
        with skeleton._lock:
            self._pose.bits[: len(skeleton)] = skeleton._pose_records().bits
            yield
            count = self._editor.state.bone_count
            skeleton._bones, skeleton.pose = self._bones[:count], pose_of(self._pose[:count])


class _EditedSkeleton(Skeleton2):
    def __init__(self, editor: abi.Editor2, bones: abi.Bone2, nodes: abi.Node2) -> None:
        super().__init__([])
        self._editor, self._nodes = editor, nodes
        self._bones = bones[:0]
        self._lock = threading.RLock()

    def __copy__(self) -> Skeleton2:
        with self._lock:
            snapshot = Skeleton2(self.bones)
            self._copy_pose_to(snapshot)
        return snapshot

    def __getstate__(self) -> NoReturn:
        raise TypeError("an editor cannot be copied this way: take a copy.copy of its skeleton")

    def _copy_pose_to(self, other: Skeleton2) -> None:
        other.pose, other.transform = copy.deepcopy((self.pose, self.transform))
        other.inheritance = self.inheritance

    def _names(self) -> abi.BoneName:
        nodes = (_node_at(self._editor, bone) for bone in range(len(self)))
        return abi.BoneName.stack((_info(self._editor, node).name for node in nodes), "name")

    def _record(self, pose: abi.BonePose2 | None = None) -> abi.Skeleton2:
        with self._lock:
            pose = self._pose_records() if pose is None else pose
            record = super()._record(pose)
            abi.editor2_skeleton(self._editor, record)
        # The library has pointed the record at the editor's arrays, and they must be held.
        record.pose, record.nodes = pose, self._nodes
        return record


def _node_at(editor: abi.Editor2, place: int) -> NodeId:
    node = U32.zeros()
    abi.editor2_node(editor, place, node)
    return NodeId(node.value)


def _info(editor: abi.Editor2, node: NodeId) -> abi.Node2Info:
    info = abi.Node2Info()
    abi.editor2_info(editor, node, info)
    return info
