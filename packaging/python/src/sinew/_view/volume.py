"""Voxel grids, and the light through them. Radiance is premultiplied linear RGBA."""

from typing import TypedDict, Unpack

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .._arguments import run_of
from .._image import Band, Image, band_to_paint, check_size
from .._raw import abi
from .._raw.memory import Floats, check_shape
from .._raw.numbers import FX, I32, reals
from .camera import Camera


class VolumeOptions(TypedDict, total=False):
    """How a volume looks.

    Attributes:
        color: The linear colour of an opaque depth of it; white by default.
        emission: The light given off for each unit of density and of length; none by default.
        density_scale: What is absorbed for each unit of density and of length; 1 by default.
        transform: The matrix from the grid's space to the world's.
    """

    color: ArrayLike
    emission: ArrayLike
    density_scale: float
    transform: ArrayLike


class Voxels:
    """A copy of densities indexed [z, y, x].

    The voxel [0, 0, 0] has the coordinates `first`, as x, y and z, and each is centred on its
    coordinates times `voxel_size`.
    """

    def __init__(
        self, densities: ArrayLike, voxel_size: float, *, first: ArrayLike = (0, 0, 0)
    ) -> None:
        self._densities = FX.encode(densities, "densities", (None, None, None))
        start = I32.many(first, "first", 3).bits.astype(np.int64)
        grid = abi.VoxelGrid(
            min=start, max=start + self._densities.lead[::-1] - 1, voxel_size=voxel_size
        )
        count = self._densities.bits.size
        self._voxels = abi.Voxels(densities=self._densities, density_count=count, grid=grid)
        # The library checks a grid when it uses one.
        self.march((0, 0, 0), (1, 0, 0))

    @property
    def densities(self) -> Floats:
        """The densities, indexed [z, y, x]."""
        return self._densities.frozen

    @property
    def voxel_size(self) -> float:
        """The side of a voxel."""
        return float(self._voxels.grid.voxel_size)

    @property
    def first(self) -> NDArray[np.int32]:
        """The x, y and z of the first voxel."""
        return np.asarray(self._voxels.grid.min)

    def march(
        self, origin: ArrayLike, direction: ArrayLike, **options: Unpack[VolumeOptions]
    ) -> Floats:
        """The radiance along each ray, which may start inside the volume."""
        chosen = abi.VolumeOptions(**options)
        return _rgba(abi.volume_march.each(self._voxels, origin, direction, chosen).value)

    def draw(self, picture: Image | Band, camera: Camera, **options: Unpack[VolumeOptions]) -> None:
        """Stores every pixel in place, as premultiplied sRGB: with no alpha, against black."""
        abi.volume_draw(
            self._voxels, camera, abi.VolumeOptions(**options), band_to_paint(picture, "picture")
        )

    def draw_linear(
        self,
        camera: Camera,
        width: int,
        height: int,
        *,
        rows: range | None = None,
        **options: Unpack[VolumeOptions],
    ) -> Floats:
        """The radiance of each pixel of a picture, or of a run of its rows."""
        check_size(width, height)
        first, count = run_of(rows, height, "rows")
        chosen, out = abi.VolumeOptions(**options), abi.Radiance(count, width)
        abi.volume_draw_linear(
            self._voxels, camera, width, height, first, count, chosen, out, out.bits.size
        )
        return _rgba(out)


def radiance_to_srgb(radiance: ArrayLike) -> NDArray[np.uint8]:
    """Linear light as clamped sRGB bytes, still premultiplied."""
    light = reals(radiance, "radiance")
    check_shape(light.shape, "radiance", None, (4,))
    records = abi.Radiance(*light.shape[:-1], color=light[..., :3], alpha=light[..., 3])
    return abi.radiance_to_srgb.each(records).bits


def _rgba(radiance: abi.Radiance) -> Floats:
    return np.concatenate([radiance.color, np.expand_dims(radiance.alpha, -1)], -1)
