"""Moving an old texture into the atlas, and filling its gutters."""

from typing import TypedDict, Unpack

from numpy.typing import ArrayLike

from .._arguments import Wrap, instance, run_of, stream, triangle_indices, with_constants
from .._atlas.layout import Layout
from .._image import Band, Image, band_to_paint, image_to_read
from .._raw import abi
from .._raw.numbers import FX, U16, UV, VEC2


class TransferOptions(TypedDict, total=False):
    """How the old map is sampled.

    Attributes:
        wrap_u: "repeat" by default, as is `wrap_v`.
        supersample: Whether a texel is the mean of four samples, as it is by default, or is one.
        nearest: Whether a texel is a copy of the nearest old one, so that no new colours appear.
        conservative: Whether texels that only an edge crosses are drawn too, so that thin parts
            keep their colours.
    """

    wrap_u: Wrap
    wrap_v: Wrap
    supersample: bool
    nearest: bool
    conservative: bool


class TextureTransfer:
    """Makes a new map, or a band of one, in place: `draw` each material, and then `pad_charts`."""

    def __init__(self, new_map: Image | Band) -> None:
        self._map = new_map
        rows = band_to_paint(new_map, "new_map").rows
        self._written = U16.zeros(rows.width * rows.height)

    def draw(
        self,
        old_map: Image,
        old_uvs: ArrayLike,
        new_uvs: ArrayLike,
        triangles: ArrayLike,
        *,
        heights: ArrayLike | None = None,
        **options: Unpack[TransferOptions],
    ) -> None:
        """Draws `old_map` as it lies on the triangles.

        Where triangles overlap in the new map, the one with the greater `heights` shows; use each
        vertex's `Cylinder.distance`.
        """
        old, indices = VEC2.many(old_uvs, "old_uvs"), triangle_indices(triangles)
        mesh = abi.TransferMesh(
            old_uvs=stream(old),
            new_uvs=stream(UV.many(new_uvs, "new_uvs", len(old))),
            heights=stream(None if heights is None else FX.many(heights, "heights", len(old))),
            vertex_count=len(old),
            indices=indices,
            triangle_count=len(indices),
        )
        wrap = ("WRAP", Wrap)
        chosen = abi.TransferOptions(**with_constants(options, wrap_u=wrap, wrap_v=wrap))
        abi.texture_transfer(image_to_read(old_map, "old_map"), mesh, chosen, *self._outputs())

    def pad_charts(self, layout: Layout, joints: range | None = None) -> None:
        """Gives each texel of the joints' charts that was not drawn the nearest one's colour.

        Nothing more should be drawn in those charts. By default it takes every tile.
        """
        abi.texture_pad_charts(layout, *_tiles(layout, joints), *self._outputs())

    def _outputs(self) -> tuple[object, ...]:
        return self._written, len(self._written), band_to_paint(self._map, "new_map")


def fill_gutters(image: Image | Band, layout: Layout, joints: range | None = None) -> None:
    """Fills the joints' gutters from their charts, so that bilinear sampling shows no seam."""
    abi.texture_fill_gutters(layout, *_tiles(layout, joints), band_to_paint(image, "image"))


def _tiles(layout: Layout, joints: range | None) -> tuple[int, int]:
    tiles = min(instance(layout, Layout, "layout")._record().grid ** 2, abi.ANY_JOINT)
    return run_of(joints, tiles, "joints")
