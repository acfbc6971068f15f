"""Painting in space, on the body itself."""

from typing import TypedDict, Unpack

from numpy.typing import ArrayLike

from .._arguments import instance
from .._raw import abi
from .._raw.numbers import U16, U32, VEC3
from .brush import BrushOptions, StrokeOptions, StrokeResult, brush_of, stroke_columns
from .canvas import Canvas, colors_of
from .picker import Picker


class _SurfaceOptions(TypedDict, total=False):
    direction: ArrayLike
    joint: int | None
    snap: bool


class SurfaceDabOptions(BrushOptions, _SurfaceOptions, total=False):
    """A brush, and which part of the surface it paints.

    Attributes:
        direction: The way that the paint travels, such as a ray's. Faces turned away are skipped.
        joint: The one joint whose tile may change.
        snap: Whether each dab first moves to the nearest place on the surface.
    """


class SurfaceStrokeOptions(StrokeOptions, _SurfaceOptions, total=False):
    """`SurfaceDabOptions` and `StrokeOptions` together."""


class SurfaceBrush:
    """Paints all of the surface within a radius in the mesh's units, across cuts and joints.

    It follows its picker from pose to pose.
    """

    def __init__(self, picker: Picker, canvas: Canvas) -> None:
        self._picker = instance(picker, Picker, "picker")
        self._canvas = instance(canvas, Canvas, "canvas")
        words = U16.zeros(abi.surface_coverage_len(*canvas._size()))
        self._coverage = words, len(words)
        abi.surface_coverage_build(picker._mesh._surface(), *canvas._size(), *self._coverage)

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
