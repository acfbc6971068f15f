"""Painting on the charts of an atlas."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Unpack

import numpy as np
from numpy.typing import ArrayLike

from .._atlas.layout import Layout, Rect
from .._image import Image, image_to_paint
from .._raw import abi
from .._raw.exports import Export
from .._raw.memory import Floats, Memory
from .._raw.numbers import COLOR, U8, U32, VEC2, numeric
from .brush import BrushOptions, StrokeOptions, StrokeResult, brush_of, stroke_columns

_CHANGED_SLOTS = 8


@dataclass(frozen=True, eq=False)
class NormalMap:
    """Marks a map as tangent-space normals, whose painted texels are kept at length 1."""

    pixels: Image


class Canvas:
    """One map, or several of one size, under a layout. They are painted in place.

    Positions are in texels from the top left, so texel (0, 0) has its centre at (0.5, 0.5).
    `values` is a colour for each map, of 3 or 4 bytes. Its alpha scales the opacity on that map.
    """

    def __init__(
        self, maps: Image | NormalMap | Sequence[Image | NormalMap], layout: Layout
    ) -> None:
        self._maps = [maps] if isinstance(maps, np.ndarray | NormalMap) else list(maps)
        self._layout = layout
        self._changed = abi.Rect(_CHANGED_SLOTS)
        self._mask: Memory | None = None
        # While a stroke is open: what has been taken from the list of changes since it began.
        self._taken: list[Rect] | None = None
        # The library checks a canvas when it uses one.
        self.uv_position((0, 0))

    def dab(
        self, joint: int, center: ArrayLike, values: ArrayLike, **brush: Unpack[BrushOptions]
    ) -> int:
        """Paints around `center`, across the joint's cut too. It returns the number of texels."""
        return self._dab(abi.paint_dab, joint, center, values, brush)

    def planar_dab(
        self, joint: int, center: ArrayLike, values: ArrayLike, **brush: Unpack[BrushOptions]
    ) -> int:
        """The part of a dab that is within the radius by flat distance. Alone, it tears."""
        return self._dab(abi.paint_planar_dab, joint, center, values, brush)

    def seam_bleed(
        self, joint: int, center: ArrayLike, values: ArrayLike, **brush: Unpack[BrushOptions]
    ) -> int:
        """The rest of a dab: exactly the texels that `planar_dab` misses."""
        return self._dab(abi.paint_seam_bleed, joint, center, values, brush)

    def stroke(
        self,
        joint: int,
        points: ArrayLike,
        values: ArrayLike,
        *,
        pressure: ArrayLike = 1,
        **options: Unpack[StrokeOptions],
    ) -> StrokeResult:
        """Paints dabs along the line through `points`, the short way round between each two."""
        columns = stroke_columns(VEC2, points, pressure)
        path, result = abi.StrokePoint(len(columns["position"]), **columns), abi.StrokeResult()
        laying, brush = abi.StrokeOptions.split(options)
        chosen = brush_of(brush), abi.StrokeOptions(**laying)
        abi.paint_stroke(joint, path, len(path), *colors_of(values), *chosen, self, result)
        return result.into(StrokeResult)

    @contextmanager
    def one_stroke(self) -> Iterator[None]:
        """Within this block each texel is blended once, at the highest alpha that any dab gives it.

        Keep the values and the blend mode the same throughout. Outside it, dabs build up.
        """
        if self._taken is not None:
            raise RuntimeError("a stroke is already open on this canvas")
        if self._mask is None:
            depth = sum(_pixels(item)[0, 0].nbytes for item in self._maps)
            self._mask = U8.zeros(abi.paint_mask_len(*self._size(), depth))
        self._taken = []
        try:
            yield
        finally:
            rects = (abi.Rect(**rect._asdict()) for rect in self._taken + self._changes())
            areas, mask = abi.Rect.stack(rects, "area"), self._mask
            # If clearing is refused, the next stroke starts with a new mask.
            self._taken = self._mask = None
            abi.canvas_clear_mask(self._with_mask(mask), areas, len(areas))
            self._mask = mask

    def take_changed(self) -> list[Rect]:
        """A few rectangles that hold every texel changed since this was last called."""
        changes = self._changes()
        self._changed = abi.Rect(_CHANGED_SLOTS)
        if self._taken is not None:
            self._taken += changes
        return changes

    def uv_position(self, uv: ArrayLike) -> Floats:
        """The position of each texture coordinate."""
        return abi.canvas_uv_position.each(self, uv).floats

    def chart_position(self, joint: int, shares: ArrayLike) -> Floats:
        """The position of each pair of fractions, from 0 to 1, across and down a joint's chart."""
        return abi.canvas_chart_position.each(self, joint, shares).floats

    def _dab(
        self,
        export: Export[int],
        joint: int,
        center: ArrayLike,
        values: ArrayLike,
        brush: BrushOptions,
    ) -> int:
        count = U32.zeros()
        export(joint, center, *colors_of(values), brush_of(brush), self, count)
        return int(count.value)

    def _changes(self) -> list[Rect]:
        return [rect.into(Rect) for rect in self._changed.each() if rect.width and rect.height]

    def _size(self) -> tuple[int, int]:
        height, width = _pixels(self._maps[0]).shape[:2]
        return width, height

    def _record(self) -> abi.Canvas:
        return self._with_mask(None if self._taken is None else self._mask)

    def _with_mask(self, mask: Memory | None) -> abi.Canvas:
        # The arrays are looked at afresh, since their owner can reshape them or lock them.
        maps = abi.Map.stack((_map(item) for item in self._maps), "map")
        record = abi.Canvas(maps=maps, map_count=len(maps), layout=self._layout)
        record.changed, record.changed_count = self._changed, len(self._changed)
        record.mask, record.mask_len = mask, 0 if mask is None else len(mask)
        return record


def _pixels(item: Image | NormalMap) -> Image:
    return item.pixels if isinstance(item, NormalMap) else item


def _map(item: Image | NormalMap) -> abi.Map:
    kind = abi.MAP_NORMAL if isinstance(item, NormalMap) else abi.MAP_COLOR
    return abi.Map(image=image_to_paint(_pixels(item), "maps"), kind=kind)


def colors_of(values: ArrayLike) -> tuple[Memory, int]:
    """One colour or a list of them, as a pointer and a count."""
    if isinstance(values, list | tuple) and values and np.ndim(values[0]):
        # Some may have an alpha and some not.
        rows = [COLOR.encode(value, "values", ()).bits for value in values]
        return Memory(COLOR, np.array(rows)), len(rows)
    colors = COLOR.many(np.atleast_2d(numeric(values, "values", whole=True)), "values")
    return colors, len(colors)
