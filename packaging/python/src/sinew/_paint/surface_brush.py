"""Painting in space, on the body itself."""

from collections.abc import Sequence
from typing import TypedDict, Unpack

from numpy.typing import ArrayLike

from .._arguments import Wrap, instance, with_constants
from .._raw import abi
from .._raw.memory import Memory
from .._raw.numbers import U16, U32, VEC3
from .brush import Blend, BrushOptions, StrokeOptions, StrokeResult, brush_of, stroke_columns
from .canvas import Canvas, colors_of
from .decal import DecalImage, DecalOptions, Layer, layers_of, words_of
from .picker import Picker


class _SurfaceOptions(TypedDict, total=False):
    direction: ArrayLike
    joint: int | None
    snap: bool
    single_coat: bool


class SurfaceDabOptions(BrushOptions, _SurfaceOptions, total=False):
    """A brush, and which part of the surface it paints.

    Attributes:
        direction: The way that the paint travels, such as a ray's. Faces turned away are skipped.
        joint: The one joint whose triangles are painted.
        snap: Whether each dab first moves to the nearest place on the surface.
        single_coat: Whether a stroke blends each texel once, as within `Canvas.one_stroke`.
    """


class SurfaceStrokeOptions(StrokeOptions, _SurfaceOptions, total=False):
    """`SurfaceDabOptions` and `StrokeOptions` together."""


class SurfaceBrush:
    """Paints all of the surface within a radius in the mesh's units, across every seam.

    It follows its picker from pose to pose. With `padding`, that many texels around each chart
    follow the paint: 2, 4, 8 and 16 keep old colour out of mip levels 0, 1, 2 and 3. `wrap_u` and
    `wrap_v` say how the maps are sampled. With none, dabs run on two texels and decals eight.
    """

    def __init__(
        self,
        picker: Picker,
        canvas: Canvas,
        *,
        padding: int | None = None,
        wrap_u: Wrap = "clamp",
        wrap_v: Wrap = "clamp",
    ) -> None:
        self._picker = instance(picker, Picker, "picker")
        self._canvas = instance(canvas, Canvas, "canvas")
        given = {"width": padding, "wrap_u": wrap_u, "wrap_v": wrap_v}
        wrap = "WRAP", Wrap
        self._padding = abi.PaddingOptions(**with_constants(given, wrap_u=wrap, wrap_v=wrap))
        self._padded: tuple[Memory, int] | None = None
        self._coverage = self._plain_coverage() if padding is None else self._padded_coverage()

    def dab(
        self, center: ArrayLike, values: ArrayLike, **options: Unpack[SurfaceDabOptions]
    ) -> int:
        """Paints around `center`, blending each texel once. It returns the number of texels."""
        surface, brush = abi.SurfaceOptions.split(options)
        chosen, count = (brush_of(brush), abi.SurfaceOptions(**surface)), U32.zeros()
        target = *self._coverage, self._canvas
        abi.paint_surface_dab(
            self._picker._picker, center, *colors_of(values), *chosen, *target, count
        )
        return int(count.value)

    def stroke(
        self,
        points: ArrayLike,
        values: ArrayLike,
        *,
        pressure: ArrayLike = 1,
        **options: Unpack[SurfaceStrokeOptions],
    ) -> StrokeResult:
        """Paints dabs along the straight lines between `points`."""
        columns = stroke_columns(VEC3, points, pressure)
        path, result = abi.SurfacePoint(len(columns["position"]), **columns), abi.StrokeResult()
        surface, rest = abi.SurfaceOptions.split(options)
        laying, brush = abi.StrokeOptions.split(rest)
        chosen = brush_of(brush), abi.SurfaceOptions(**surface), abi.StrokeOptions(**laying)
        target = *self._coverage, self._canvas
        abi.paint_surface_stroke(
            self._picker._picker, path, len(path), *colors_of(values), *chosen, *target, result
        )
        return result.into(StrokeResult)

    def decal(
        self,
        center: ArrayLike,
        direction: ArrayLike,
        up: ArrayLike,
        layers: Layer | Sequence[Layer],
        *,
        shape: DecalImage | None = None,
        **options: Unpack[DecalOptions],
    ) -> int:
        """Projects a layer onto each map from a box around `center`, and counts the texels.

        Seen along `direction` it is upright and not mirrored, and faces turned away are skipped. No
        layer is more opaque than `shape`, which by default is the first image.
        """
        images = *layers_of(layers), *words_of(shape, "shape")
        chosen = abi.DecalOptions(**with_constants(options, blend=("BLEND", Blend)))
        target, count = (*self._padded_coverage(), self._canvas), U32.zeros()
        placed = self._picker._picker, center, direction, up
        abi.paint_decal(*placed, *images, chosen, *target, count)
        return int(count.value)

    def _plain_coverage(self) -> tuple[Memory, int]:
        size = self._canvas._size()
        words = U16.zeros(abi.surface_coverage_len(*size))
        abi.surface_coverage_build(self._picker._mesh._surface(), *size, words, len(words))
        return words, len(words)

    def _padded_coverage(self) -> tuple[Memory, int]:
        if self._padded is None:
            surface, size = self._picker._mesh._surface(), self._canvas._size()
            words = U16.zeros(abi.padded_coverage_len(*size))
            abi.padded_coverage_build(surface, *size, self._padding, words, len(words))
            self._padded = words, len(words)
        return self._padded
