"""Images to project onto the body."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypedDict

from numpy.typing import ArrayLike

from .._arguments import instance
from .._image import Image, image_to_read
from .._raw import abi
from .._raw.memory import Memory
from .._raw.numbers import U32
from .brush import Blend

_WHITE = (255, 255, 255, 255)


class DecalImage:
    """A copy of an image as a mip chain, which can be projected at any size."""

    def __init__(self, image: Image) -> None:
        pixels = image_to_read(image, "image")
        self._words = U32.zeros(abi.decal_image_len(int(pixels.width), int(pixels.height)))
        abi.decal_image_build(pixels, self._words, len(self._words))


@dataclass(frozen=True, eq=False)
class DecalLayer:
    """What a decal puts on one map: an image, a plain value, or an image tinted by a value.

    On a normal map, x and y go right and up in the image, however the map lies on the body.
    """

    image: DecalImage | None = None
    value: ArrayLike = _WHITE


Layer = DecalImage | DecalLayer | None
"""An image as it is, a `DecalLayer`, or None for a map that is not painted."""


class DecalOptions(TypedDict, total=False):
    """The size of a decal's box in the mesh's units, and how it is blended.

    Attributes:
        width: 1 by default.
        height: By default the shape keeps its proportions.
        depth: The length of the box along the direction; the width by default.
        opacity: From 0 to 1, the default.
        blend: "normal" by default.
        joint: The one joint whose triangles are painted.
    """

    width: float
    height: float | None
    depth: float | None
    opacity: float
    blend: Blend
    joint: int | None


def words_of(image: DecalImage | None, name: str) -> tuple[Memory | None, int]:
    """An optional image, as a pointer and a count."""
    words = None if image is None else instance(image, DecalImage, name)._words
    return words, 0 if words is None else len(words)


def layers_of(layers: Layer | Sequence[Layer]) -> tuple[abi.DecalLayer, int]:
    """One layer or a list of them, as a pointer and a count."""
    listed = layers if isinstance(layers, Sequence) else [layers]
    return abi.DecalLayer.stack(map(_record, listed), "layer"), len(listed)


def _record(layer: Layer) -> abi.DecalLayer:
    if layer is None:
        return abi.DecalLayer()
    given = layer if isinstance(layer, DecalLayer) else DecalLayer(layer)
    words, count = words_of(given.image, "layers")
    return abi.DecalLayer(image=words, image_len=count, value=given.value)
