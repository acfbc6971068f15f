"""The grid of tiles. UVs are fractions of the whole atlas, with v running down from the top."""

from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .._arguments import stream
from .._raw import abi
from .._raw.memory import Floats, Memory
from .._raw.numbers import U8, U16, UV, Fixed

_UV_UNITS = Fixed(2**16, (), np.uint32)


class Rect(NamedTuple):
    """A rectangle of pixels, counted from the top left."""

    x: int
    y: int
    width: int
    height: int

    @property
    def slices(self) -> tuple[slice, slice]:
        """Its rows and columns: ``image[rect.slices]``."""
        return slice(self.y, self.y + self.height), slice(self.x, self.x + self.width)


class UvRect(NamedTuple):
    """A tile or a chart."""

    u: float
    v: float
    width: float
    height: float

    def texels(self, width: int, height: int) -> Rect:
        """The texels of an image of this size whose centres it holds."""
        units = _UV_UNITS.many(self, "rect").bits
        rect, texels = abi.UvRect(**dict(zip(self._fields, units, strict=True))), abi.Rect()
        abi.uv_rect_texels(rect, width, height, texels)
        return texels.into(Rect)


@dataclass(frozen=True)
class Layout:
    """A square of `grid` tiles a side. Joint j owns the tile (j % grid, j // grid).

    Its chart is that tile inset by `gutter`, a fraction of the whole atlas. Across a chart u wraps.
    """

    grid: int
    gutter: float = 0.0

    @classmethod
    def for_joints(cls, joint_count: int, *, side: int, gutter_texels: int) -> Self:
        """The smallest grid for the joints, with a gutter of some texels of a map `side` wide."""
        gutter = abi.layout_gutter_for(gutter_texels, side) / 2**16
        return cls(abi.layout_grid_for(joint_count), gutter)

    def tile(self, joint: int) -> UvRect:
        """The tile of a joint."""
        return _fractions(abi.layout_tile.each(self, joint))

    def chart(self, joint: int) -> UvRect:
        """The chart of a joint: its tile without the gutter."""
        return _fractions(abi.layout_chart.each(self, joint))

    def joint_at(self, uv: ArrayLike) -> int | None:
        """The joint whose tile holds a coordinate; None past the last tile."""
        joint = U16.zeros()
        return None if abi.layout_joint_at(self, uv, joint) else int(joint.value)

    def _record(self) -> abi.Layout:
        return abi.Layout(grid=self.grid, gutter=_UV_UNITS.encode(self.gutter, "gutter", ()).bits)


def _fractions(rect: Memory) -> UvRect:
    return UvRect(*(getattr(rect.value, name) / 2**16 for name in UvRect._fields))


class Texc(NamedTuple):
    """What a TEXC section holds."""

    grid: int
    uvs: Floats
    joints: NDArray[np.uint16]


def write_texc(uvs: ArrayLike, layout: Layout) -> bytes:
    """The TEXC section for a mesh. A vertex's joint is the one whose tile holds it."""
    points = UV.many(uvs, "uvs")
    data = U8.zeros(abi.texc_len(len(points)))
    abi.texc_write(stream(points), len(points), layout, data, len(data))
    return data.bits.tobytes()


def read_texc(data: bytes) -> Texc:
    """Checks and reads a whole TEXC section."""
    source, header = Memory(U8, np.frombuffer(data, np.uint8)), abi.TexcHeader()
    abi.texc_read(source, len(source), None, 0, header)
    vertices = abi.AtlasPoint(header.vertex_count)
    abi.texc_read(source, len(source), vertices, len(vertices), header)
    return Texc(header.grid, vertices.uv, vertices.joint)
