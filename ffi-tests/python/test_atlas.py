import dataclasses
import struct

import numpy as np
import pytest

import sinew
from reference import X, Y, close, refused, square, tube, unit

LAYOUT = sinew.Layout(2, 1 / 32)


def test_the_layout():
    assert sinew.Layout.for_joints(3, side=128, gutter_texels=4) == LAYOUT
    assert LAYOUT.tile(1) == (0.5, 0, 0.5, 0.5)
    assert LAYOUT.chart(2).texels(64, 32).slices == (slice(17, 31), slice(2, 30))
    assert LAYOUT.joint_at((0.1, 0.9)) == 2
    assert sinew.Layout(3).joint_at((1, 1)) is None
    with refused("NO_TILE"):
        LAYOUT.tile(4)


def test_texc():
    data = sinew.write_texc([(0.75, 0.25)], LAYOUT)
    assert data == struct.pack("<7I", 1, 3, 2, 0, 49152, 16384, 1)
    grid, uvs, joints = sinew.read_texc(data)
    assert (grid, uvs.tolist(), joints.tolist()) == (2, [[0.75, 0.25]], [1])
    with refused("TEXC_LENGTH"):
        sinew.read_texc(data[:-4])


def test_unwrapping_carries_every_attribute():
    mesh, pose = tube()
    upper = mesh.positions[:, 1] / 2
    influences = sinew.Influences([(0, 1)] * len(upper), np.column_stack([1 - upper, upper]))
    charts = sinew.Charts.fit(mesh, pose, influences, refinement=2)
    surface = charts.unwrap(mesh, LAYOUT)

    def blended(values):
        return np.einsum("vs,vsi->vi", surface.shares, values[surface.sources])

    normals = unit(mesh.positions * (1, 0, 1))
    close(surface.positions, blended(mesh.positions))
    close(surface.carry(normals[:, ::2]), blended(normals[:, ::2]))
    close(surface.carry_directions(normals), unit(blended(normals)))
    carried = surface.carry_influences(influences)
    close((carried.weights * carried.joints).sum(1), surface.positions[:, 1] / 2)
    close(surface.uvs // 0.5 @ (1, 2), surface.joints, 0)
    close(surface.joints[surface.triangles[:, 0]], charts.owners[surface.source_triangles], 0)
    assert surface.measure(128).usable > 0.95
    with refused("OUT_OF_RANGE", "slots"):
        surface.carry_influences(influences, 3)

    close(sinew.Charts(charts.cylinders, charts.owners).unwrap(mesh, LAYOUT).uvs, surface.uvs, 0)


def test_charts_by_vertex_and_by_hand():
    mesh, pose = tube()
    charts = sinew.Charts.fit(mesh, pose, vertex_joints=[2] * len(mesh.positions), axis="segment")
    assert set(charts.owners) == {2}
    close(charts.cylinders[2].axis, Y)

    cylinder = sinew.Cylinder((0, 0, 0), Y, X, length=2)
    close(cylinder.distance([(3, 1, 4), (0, 5, 0)]), (5, 3))
    charts = sinew.Charts([dataclasses.replace(cylinder, start=9 * X), cylinder], [])
    uv, joint = charts.map_point((0, 0.5, -1), sinew.Layout(2))
    close((*uv, joint), (0.5 + 0.25 / 2, 0.25 / 2, 1))
    assert charts.map_point((0, 0.5, -1), LAYOUT, joint=0).joint == 0


def test_quality_sees_overlap():
    once = square()
    twice = sinew.AtlasMesh(
        [*once.positions, *once.positions + 1], [(0, 1, 2), (4, 5, 6)], [*once.uvs] * 2, once.layout
    )
    assert once.measure(32).overlapped == 0
    assert twice.measure(32).overlapped > 0.4


def texel_areas(surface):
    first, second = np.diff(surface.uvs[surface.triangles], axis=1).transpose(1, 2, 0)
    return (first[1] * second[0] - first[0] * second[1]) / 2


def test_packing_keeps_the_surface_and_carries_every_attribute():
    mesh, _ = tube()
    packed = sinew.pack_atlas(mesh, size=128, spacing=2)
    close(packed.sources[packed.triangles], mesh.triangles, 0)
    close(packed.positions[packed.triangles], mesh.positions[mesh.triangles], 0)
    close(np.ptp(packed.charts[packed.triangles], axis=1), 0, 0)
    assert texel_areas(packed).min() > 0

    upper = mesh.positions[:, 1] / 2
    influences = sinew.Influences([(0, 1)] * len(upper), np.column_stack([1 - upper, upper]))
    close(packed.carry_influences(influences).weights, influences.weights[packed.sources], 0)
    with refused("LENGTH_MISMATCH", "values"):
        packed.carry([1, 2])

    quality = sinew.measure_uvs(packed, packed.uvs)
    assert quality.paintable is True
    assert quality.density > 0.6
    assert sinew.measure_uvs(packed, packed.uvs + 1)[:3] == (0, 1, 0)


def test_importance_and_a_map_too_small():
    corners = np.array([(0, 0, 0), (1, 0, 0), (0, 1, 0)])
    # Enough of them that none is as long as the map, which would shrink it.
    positions = np.vstack([corners + 2 * place for place in range(32)])
    mesh = sinew.Mesh(positions, np.arange(96).reshape(-1, 3))
    plain, *_, sharp = texel_areas(sinew.pack_atlas(mesh, [1] * 31 + [2]))
    close(sharp / plain, 4, 0.01)
    with pytest.raises(sinew.Error) as caught:
        sinew.pack_atlas(mesh, size=8)
    assert caught.value.kind == sinew.ErrorKind.MAP_TOO_SMALL
    assert sinew.pack_atlas(mesh, size=caught.value.index).charts.max() == 31
