"""Blending poses. Rotations take the short way, and each call gives a new pose."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import TypedDict, Unpack

from numpy.typing import ArrayLike

from .._arguments import instance
from .._raw import abi
from .._raw.memory import Floats
from .._raw.numbers import FX
from .._skeleton.rig3 import Pose3, Rig3
from .._transform import parts
from .playback import microseconds
from .prepared_rig import prepared


@dataclass(frozen=True, eq=False)
class Layer:
    """A pose, and how much of it to take.

    Attributes:
        weight: The weight of the whole layer.
        mask: A factor of the weight for each joint, from 0 to 1, such as `mask_subtree` makes.
    """

    pose: Pose3
    weight: float = 1.0
    mask: ArrayLike | None = None

    def _record(self) -> abi.Layer:
        local = instance(self.pose, Pose3, "pose")._local()
        mask = None if self.mask is None else FX.many(self.mask, "mask", len(local))
        counts = {"joint_count": len(local), "mask_count": 0 if mask is None else len(mask)}
        return abi.Layer(pose=local, weight=self.weight, mask=mask, **counts)


class BlendOptions(TypedDict, total=False):
    """How layers are blended.

    Attributes:
        rest_threshold: Where a joint's weights sum to less than this, its rest transform makes up
            the difference. Above 0 and at most 1; 0.1 by default.
        force_scalar: Keeps to plain integer code, which gives the same bits as the vector paths.
    """

    rest_threshold: float
    force_scalar: bool


def blend(rig: Rig3, layers: Iterable[Layer], **options: Unpack[BlendOptions]) -> Pose3:
    """The weighted mean of any number of layers. Only the ratios of the weights matter."""
    ready, given = prepared(rig), abi.Layer.stack(layers, "layers")
    local = abi.Transform3(len(ready))
    abi.blend(ready, given, len(given), abi.BlendOptions(**options), local, len(local))
    return Pose3(rig, *parts(local))


def cross_fade(pose: Pose3, layer: Layer) -> Pose3:
    """The pose moved towards a layer, by its weight from 0 to 1."""
    local = instance(pose, Pose3, "pose")._local()
    abi.cross_fade(local, len(local), layer)
    return Pose3(pose.rig, *parts(local.value))


def fade_weight(elapsed: float, duration: float) -> float:
    """The weight of a fade that began `elapsed` seconds ago: a smoothstep from 0 to 1."""
    return abi.fade_weight(microseconds(elapsed, "elapsed"), microseconds(duration, "duration"))


def make_additive(pose: Pose3, reference: Pose3) -> Pose3:
    """The difference of a pose from a reference, for `apply_additive`."""
    local = instance(pose, Pose3, "pose")._local()
    base = abi.Transform3.ctype.many(reference, "reference", len(local))
    abi.make_additive(local, len(local), base)
    return Pose3(pose.rig, *parts(local.value))


def apply_additive(pose: Pose3, layer: Layer) -> Pose3:
    """The pose with a difference laid on top. A weight from -1 to 0 takes the difference away."""
    local = instance(pose, Pose3, "pose")._local()
    abi.apply_additive(local, len(local), layer)
    return Pose3(pose.rig, *parts(local.value))


def mask_subtree(
    rig: Rig3, joint: int, weight: float = 1.0, mask: ArrayLike | None = None
) -> Floats:
    """A copy of `mask`, or zeros, with `weight` at a joint and all its descendants."""
    ready = prepared(rig)
    factors = FX.zeros(len(ready)) if mask is None else FX.many(mask, "mask", len(ready))
    abi.mask_subtree(ready, joint, weight, factors, len(factors))
    return factors.floats
