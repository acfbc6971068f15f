"""Cameras and lighting."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from numpy.typing import ArrayLike

from .._arguments import IDENTITY
from .._raw import abi
from .._raw.memory import Floats
from .._raw.numbers import DIR3, VEC3

_LIGHTS = 3


@dataclass(frozen=True, eq=False)
class Camera:
    """A view of space. As in glTF it looks down its own -z, with +y up.

    Attributes:
        field_of_view: The angle from the picture's top to its bottom; 0 for an orthographic view.
        height: The length that an orthographic view shows from top to bottom.
        near_distance: Triangles are cut off nearer than this.
    """

    position: ArrayLike
    rotation: ArrayLike
    field_of_view: float
    height: float
    near_distance: float

    @classmethod
    def perspective(
        cls, position: ArrayLike, field_of_view: float, near_distance: float = 0.01
    ) -> Self:
        """A perspective camera that looks down -z."""
        return cls(position, IDENTITY, field_of_view, 0, near_distance)

    @classmethod
    def orthographic(cls, position: ArrayLike, height: float) -> Self:
        """An orthographic camera that looks down -z."""
        return cls(position, IDENTITY, 0, height, 0)

    def looking_at(self, target: ArrayLike, up: ArrayLike = (0, 1, 0)) -> "Camera":
        """This camera rotated towards `target`, with its top as near `up` as it can be."""
        rotated = abi.Camera()
        abi.camera_look_at(self, target, up, rotated)
        return rotated.into(Camera)

    def project(self, point: ArrayLike, width: int, height: int) -> Floats | None:
        """A point's x and y in pixels from the top left, and its depth; None if it cannot show."""
        place = VEC3.zeros()
        return None if abi.camera_project(self, point, width, height, place) else place.floats

    def ray(self, pixel: ArrayLike, width: int, height: int) -> tuple[Floats, Floats]:
        """The origin and the direction of the ray through a place in the picture."""
        origin, direction = VEC3.zeros(), DIR3.zeros()
        abi.camera_ray(self, pixel, width, height, origin, direction)
        return origin.floats, direction.floats

    def _record(self) -> abi.Camera:
        return abi.Camera.like(self)


@dataclass(frozen=True, eq=False)
class Light:
    """A distant light: the way towards it in the mesh's space, and its linear colour, up to 16."""

    direction: ArrayLike
    color: ArrayLike = (1, 1, 1)

    def _record(self) -> abi.Light:
        return abi.Light.like(self)


@dataclass(frozen=True, eq=False)
class Lighting:
    """The light on a surface, and how the surface answers it. Colours are linear.

    Attributes:
        lights: Up to three.
        sky: Soft light, in full on what faces its way and fading to none on what faces away.
        specular: The strength of highlights, from 0 to 1.
        shininess: Blinn's exponent.
    """

    lights: Sequence[Light] = ()
    sky: Light | None = None
    ambient: ArrayLike = (0, 0, 0)
    emission: ArrayLike = (0, 0, 0)
    specular: float = 0.0
    shininess: float = 0.0

    @classmethod
    def studio(cls, camera: Camera) -> "Lighting":
        """A warm key, a cool fill and a rim light that follow a camera, on a satin surface."""
        record = abi.Lighting()
        abi.lighting_studio(camera, record)
        lights = tuple(light.into(Light) for light in record.lights.each())
        return record.into(Lighting, lights=lights, sky=record.sky.into(Light))

    def _record(self) -> abi.Lighting:
        lights = abi.Light.stack(self.lights, "light", _LIGHTS)
        return abi.Lighting(**vars(self) | {"lights": lights, "sky": self.sky or abi.Light()})
