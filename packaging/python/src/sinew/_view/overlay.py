"""One joint's weights as colours, on Blender's weight-paint ramp."""

from typing import Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .._arguments import constant, instance, run_of, stream, stream_mut
from .._mesh.influences import Influences, influences_to_read
from .._raw import abi
from .._raw.numbers import COLOR, U32, U64, Fixed

Alert = Literal["none", "active", "all"]

_WEIGHT = Fixed(abi.FULL_WEIGHT, (), np.uint16)


def weight_color(weight: ArrayLike) -> NDArray[np.uint8]:
    """The RGBA of each weight from 0 to 1: dark blue, then cyan, green and yellow, to red."""
    return abi.weight_color.each(_WEIGHT.encode(weight, "weight", None).bits).bits


class WeightOverlay:
    """Weights, and the drawn vertices that show them.

    `sources` gives the vertex that each drawn one was made from, if they are not the same. The
    `alert` "active" blackens vertices with no weight for the joint, and "all" those with none.
    """

    def __init__(self, influences: Influences, sources: ArrayLike | None = None) -> None:
        count = len(instance(influences, Influences, "influences"))
        origins = None if sources is None else U32.many(sources, "sources")
        self._overlay = abi.WeightOverlay(
            influences=influences_to_read(influences, count),
            vertex_count=count,
            sources=stream(origins),
            drawn_count=count if origins is None else len(origins),
        )

    def colors(
        self, joint: int, *, alert: Alert = "none", vertices: range | None = None
    ) -> NDArray[np.uint8]:
        """The RGBA of a run of the drawn vertices, or of all."""
        first, count = run_of(vertices, self._overlay.drawn_count, "vertices")
        colors = COLOR.zeros(count)
        abi.overlay_colors(self._overlay, joint, first, count, _options(alert), stream_mut(colors))
        return colors.bits

    def digest(self, joint: int, *, alert: Alert = "none") -> int:
        """A hash of all that the colours depend on. It can change between releases."""
        digest = U64.zeros()
        abi.overlay_digest(self._overlay, joint, _options(alert), digest)
        return int(digest.value)


def _options(alert: Alert) -> abi.OverlayOptions:
    return abi.OverlayOptions(alert=constant("ALERT", Alert, alert, "alert"))
