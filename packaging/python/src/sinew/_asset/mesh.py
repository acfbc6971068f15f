"""An asset's mesh."""

from collections.abc import Sequence
from typing import Any, NamedTuple, get_args

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .._arguments import Wrap
from .._atlas.layout import Layout
from .._mesh.influences import Influences
from .._mesh.mesh import Mesh
from .._mesh.skin import Vertices, posed_vertices
from .._raw import abi
from .._raw.memory import Floats, Memory
from .._raw.numbers import FX, U16, U32
from .._view.draw import DrawOptions, Filter


class MeshPart(NamedTuple):
    """A run of a mesh's triangles that has one material.

    Attributes:
        triangles: Its place among the mesh's.
        options: The keywords that draw it as its material asks, with the mesh's UVs and colours.
        normal_map: An image, if `sinew bake --textures all` stored one.
        metallic_roughness_map: Likewise; roughness is green, and metalness blue.
    """

    triangles: slice
    options: DrawOptions
    normal_map: NDArray[Any] | None
    metallic_roughness_map: NDArray[Any] | None


class Submesh(NamedTuple):
    """One of the source file's meshes, as runs of the asset's one mesh."""

    vertices: slice
    triangles: slice
    parts: slice


class BakedMesh(Mesh):
    """All of a character's meshes as one, in its bind pose. An attribute that it lacks is None.

    Attributes:
        uvs: Where each vertex lies in the maps, clamped to their edges.
        tiled_uvs: The same unclamped, only if some lie outside the maps.
        colors: An sRGB colour for each vertex.
        influences: On the joints of the asset's rig.
        layout: That of the UVs, for picking and painting.
        submeshes: The file's own meshes, by name.
    """

    def __init__(
        self,
        record: abi.BakedMesh,
        source: Memory,
        names: Sequence[str],
        textures: Sequence[NDArray[Any]],
    ) -> None:
        def optional(field: str) -> Any:
            return record.copy_of(field, source).frozen if record.bits[field] else None

        self._positions = record.copy_of("positions", source)
        self._normals = record.copy_of("normals", source) if record.bits["normals"] else None
        self._triangles = Memory(U32, record.copy_of("indices", source).bits.reshape(-1, 3))
        self._offsets = record.morph.copy_of("offsets", source)
        self.uvs: Floats | None = optional("uvs")
        self.tiled_uvs: Floats | None = optional("tiled_uvs")
        self.colors: NDArray[np.uint8] | None = optional("colors")
        self.influences = _influences(record, source)
        self.layout = Layout(record.layout.grid, record.layout.gutter / 2**16)
        self.parts = [self._part(it, textures) for it in record.copy_of("parts", source).each()]
        self.submeshes = {
            name: Submesh(_run(it, "vertex"), _run(it, "triangle"), _run(it, "part"))
            for name, it in zip(names, record.copy_of("submeshes", source).each(), strict=True)
        }

    @property
    def normals(self) -> Floats | None:
        """Each vertex's normal."""
        return None if self._normals is None else self._normals.frozen

    def morph(self, weights: ArrayLike) -> Vertices:
        """The vertices at rest with the morph targets added. There is a weight for each target."""
        rest = {"positions": self._positions, "normals": self._normals}
        count, given = len(self._positions), FX.many(weights, "weights")
        out = {name: it.ctype.zeros(count) for name, it in rest.items() if it is not None}
        targets = abi.MorphTargets(
            **rest, vertex_count=count, offsets=self._offsets, offset_count=len(self._offsets)
        )
        abi.morph_targets_apply(targets, given, len(given), out["positions"], out.get("normals"))
        return posed_vertices(out)

    def _part(self, part: abi.MeshPart, textures: Sequence[NDArray[Any]]) -> MeshPart:
        texture, normal_map, metallic_roughness_map = (
            None if index == abi.NO_TEXTURE else textures[index]
            for index in (part.texture, part.normal_map, part.metallic_roughness_map)
        )
        stored = abi.DrawOptions()
        abi.mesh_part_draw_options(part, stored, stored.ctype.size)
        options = DrawOptions(
            colors=self.colors,
            color=stored.color,
            filter=_choice("FILTER", Filter, stored.filter),
            wrap_u=_choice("WRAP", Wrap, stored.wrap_u),
            wrap_v=_choice("WRAP", Wrap, stored.wrap_v),
            blend=bool(stored.blend),
            alpha_cutoff=stored.alpha_cutoff,
            cull_back_faces=bool(stored.cull_back_faces),
        )
        if texture is not None:
            options["texture"], options["tiled_uvs"] = texture, self.tiled_uvs
            options["uvs"] = self.uvs if self.tiled_uvs is None else None
        return MeshPart(_run(part, "triangle"), options, normal_map, metallic_roughness_map)


def _choice(prefix: str, choices: Any, number: int) -> Any:
    return next(it for it in get_args(choices) if getattr(abi, f"{prefix}_{it.upper()}") == number)


def _run(record: Memory, name: str) -> slice:
    first = int(record.bits[f"first_{name}"])
    return slice(first, first + int(record.bits[f"{name}_count"]))


def _influences(record: abi.BakedMesh, source: Memory) -> Influences:
    prefixes = ("", "second_") if record.bits["second_joints"] else ("",)
    influences = Influences._room(0)
    influences._joints, influences._weights = (
        Memory(
            U16,
            np.stack([record.target(it + name, source).bits.reshape(-1, 4) for it in prefixes]),
        )
        for name in ("joints", "weights")
    )
    return influences
