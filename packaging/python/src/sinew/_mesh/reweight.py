"""Weights from other weights: copied to clothes, kept from an artist, or made rigid."""

from typing import TypedDict, Unpack

from numpy.typing import ArrayLike

from .._arguments import instance, joint_indices, run_of, scratch, stream_mut
from .._raw import abi
from .influences import Influences, influences_to_read
from .mesh import Mesh


class CopyWeightsOptions(TypedDict, total=False):
    """How weights are copied.

    Attributes:
        close_distance: The gap from the body at which weights are smoothed over a length as great
            as the gap; by default 1/32 of the body's longest side.
        max_influences: The most joints for a vertex, from 1 to 8; 4 by default.
    """

    close_distance: float
    max_influences: int


def copy_weights(
    body: Mesh, weights: Influences, mesh: Mesh, **options: Unpack[CopyWeightsOptions]
) -> Influences:
    """The weights of the `body` under `mesh`, filled in smoothly where the two are far apart."""
    chosen = abi.CopyWeightsOptions(**options)
    source = influences_to_read(weights, len(instance(body, Mesh, "body")._positions))
    copied = Influences._room(len(instance(mesh, Mesh, "mesh")._positions))
    room = scratch(abi.copy_weights_scratch_len(body, mesh, chosen))
    abi.copy_weights(body, source, mesh, chosen, *room, copied._to_write())
    return copied._trimmed(len(copied))


def keep_weights(
    old: Influences, kept: ArrayLike, weights: Influences, *, max_influences: int = 4
) -> Influences:
    """The `kept` joints' weights from `old`, with the others in `weights` scaled to what is left.

    Bind with the kept joints left out, and then call this.
    """
    mixed = _editable(weights)
    count, joints = len(mixed), joint_indices(kept, "kept")
    source = influences_to_read(old, count)
    abi.keep_weights(source, count, *joints, max_influences, mixed._to_write())
    return mixed._trimmed(count)


def make_rigid(weights: Influences, vertices: range | None = None) -> Influences:
    """The weights, with a run of the vertices given wholly to the joint that has most of them."""
    rigid = _editable(weights)
    first, count = run_of(vertices, len(rigid), "vertices")
    streams = {name: stream_mut(sets[first : first + count]) for name, sets in rigid._streams()}
    abi.make_rigid(count, abi.InfluencesMut(**streams))
    return rigid._trimmed(len(rigid))


def _editable(weights: Influences) -> Influences:
    """A copy with every slot."""
    copy = Influences._room(len(instance(weights, Influences, "weights")))
    sets = len(weights._joints)
    copy._joints.bits[:sets] = weights._joints.bits
    copy._weights.bits[:sets] = weights._weights.bits
    return copy
