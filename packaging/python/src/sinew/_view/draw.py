"""Drawing triangles. Those that share an edge leave no crack and hit no pixel twice."""

from typing import Literal, TypedDict, Unpack

import numpy as np
from numpy.typing import ArrayLike

from .._arguments import Wrap, instance, stream, triangle_indices, with_constants
from .._image import Band, Image, band_to_paint, check_size, image_to_read
from .._mesh.mesh import Mesh
from .._raw import abi
from .._raw.memory import Floats, check_shape
from .._raw.numbers import COLOR, DIR3, FX, I32, U32, UV, VEC2
from .camera import Camera, Lighting

Filter = Literal["nearest", "bilinear"]


class DrawOptions(TypedDict, total=False):
    """What is drawn, and how. A pixel is the product of the texture, `colors` and `color`.

    Attributes:
        texture: It needs `uvs`, from 0 to 1, or `tiled_uvs`, which may lie outside.
        colors: A colour for each vertex.
        normals: One for each vertex, for lighting. With none, each face's own is used.
        color: White by default.
        filter: "nearest" by default.
        wrap_u: "clamp" by default, as is `wrap_v`.
        blend: Whether a pixel is laid over the picture by its alpha, as it is by default.
        alpha_cutoff: A pixel whose alpha is below this fraction is not drawn.
        cull_back_faces: Whether to skip triangles that run clockwise as they are seen.
    """

    texture: Image | None
    uvs: ArrayLike | None
    tiled_uvs: ArrayLike | None
    colors: ArrayLike | None
    normals: ArrayLike | None
    color: ArrayLike
    filter: Filter
    wrap_u: Wrap
    wrap_v: Wrap
    blend: bool
    alpha_cutoff: float
    cull_back_faces: bool


class DepthBuffer:
    """How far away each pixel of a picture or a band is. Share one among a scene's meshes."""

    def __init__(self, width: int, rows: int) -> None:
        check_size(width, rows)
        self._shape = rows, width
        self._depths = FX.zeros(abi.depth_len(width, rows))
        self.clear()

    def clear(self) -> None:
        """Forgets what has been drawn."""
        self._depths.bits.fill(I32.most)

    def distances(self) -> Floats:
        """Each pixel's distance ahead of the camera; infinite where nothing is drawn."""
        return np.where(self._depths.bits == I32.most, np.inf, self._depths.floats).reshape(
            self._shape
        )


def _look(options: DrawOptions, count: int) -> tuple[abi.Appearance, abi.DrawOptions]:
    wrap = ("WRAP", Wrap)
    fields = with_constants(options, filter=("FILTER", Filter), wrap_u=wrap, wrap_v=wrap)
    appearance = abi.Appearance()
    if (texture := fields.pop("texture", None)) is not None:
        appearance.texture = image_to_read(texture, "texture")
    for name, ctype in (("uvs", UV), ("tiled_uvs", VEC2), ("colors", COLOR), ("normals", DIR3)):
        if (values := fields.pop(name, None)) is not None:
            setattr(appearance, name, stream(ctype.many(values, name, count)))
    return appearance, abi.DrawOptions(**fields)


def draw_triangles2(
    picture: Image | Band, points: ArrayLike, triangles: ArrayLike, **options: Unpack[DrawOptions]
) -> int:
    """Draws in order and in place, with `points` in pixels. It returns the number written."""
    corners, indices = VEC2.many(points, "points"), triangle_indices(triangles)
    mesh, written = (stream(corners), len(corners), indices, len(indices)), U32.zeros()
    abi.draw_triangles2(
        *mesh, *_look(options, len(corners)), band_to_paint(picture, "picture"), written
    )
    return int(written.value)


def draw_triangles3(
    picture: Image | Band,
    mesh: Mesh,
    camera: Camera,
    *,
    lighting: Lighting | None = None,
    depth: DepthBuffer | bool = True,
    **options: Unpack[DrawOptions],
) -> int:
    """Draws a mesh in place as a camera sees it. It returns the number of pixels written.

    With no `lighting`, colours are stored as they are. By default the mesh hides only itself;
    with `depth=False` its triangles are drawn in order.
    """
    band, written = band_to_paint(picture, "picture"), U32.zeros()
    appearance, chosen = _look(options, len(instance(mesh, Mesh, "mesh")._positions))
    depths: tuple[object, int] = None, 0
    if depth is not False:
        buffer = DepthBuffer(band.rows.width, band.rows.height) if depth is True else depth
        shape = instance(buffer, DepthBuffer, "depth")._shape
        check_shape(shape, "depth", (band.rows.height, band.rows.width), ())
        depths = buffer._depths, len(buffer._depths)
    abi.draw_triangles3(mesh, appearance, camera, lighting, chosen, *depths, band, written)
    return int(written.value)
