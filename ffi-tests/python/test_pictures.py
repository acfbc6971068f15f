"""Images, cameras, the rasteriser, the overlay and volumes."""

import dataclasses
import struct

import numpy as np

import sinew
from reference import X, Z, close, refused, square, unit

ABOVE = sinew.Camera.orthographic((0.5, 0.5, 3), 2)


def srgb(linear):
    return 255 * (1.055 * np.power(linear, 1 / 2.4) - 0.055)


def test_images():
    screen = np.zeros((2, 3), np.uint16)
    sinew.fill_image(screen, (255, 0, 255))
    assert (screen == 0xF81F).all()
    close(sinew.get_pixel(screen, 2, 1), (255, 0, 255, 255), 0)
    png = b"\x89PNG\r\n\x1a\n" + struct.pack(">I4sIIBB", 13, b"IHDR", 640, 480, 8, 6)
    assert sinew.read_png_header(png) == (640, 480, 8, 6, True)
    with refused("PNG_TOO_SHORT"):
        sinew.read_png_header(b"")


def test_cameras():
    camera = sinew.Camera.perspective(2 * X, np.pi / 2).looking_at((0, 0, 0))
    close(camera.project((0, 0.5, -1), 200, 100), (125, 37.5, 2), 0.01)
    assert camera.project(3 * X, 200, 100) is None
    close(camera.ray((125, 37.5), 200, 100), (2 * X, unit((-2, 0.5, -1))))


def test_flat_triangles_whole_and_in_bands(random):
    mesh, texture = square(), random.integers(0, 256, (8, 8, 3), np.uint8)
    whole, banded = np.zeros((2, 8, 8, 3), np.uint8)
    shape = 8 * mesh.positions[:, :2], mesh.triangles
    assert sinew.draw_triangles2(whole, *shape, texture=texture, uvs=mesh.uvs) == 64
    close(whole, texture, 0)
    tiled = {"texture": texture, "tiled_uvs": mesh.uvs + 1, "wrap_u": "repeat", "wrap_v": "mirror"}
    for top in (0, 4):
        sinew.draw_triangles2(sinew.Band(banded[top : top + 4], top, 8), *shape, **tiled)
    close(banded, texture[::-1], 0)
    sinew.draw_triangles2(whole, *shape, colors=[(200, 100, 50)] * 4, color=(255, 255, 0))
    close(whole, np.full((8, 8, 3), (200, 100, 0)), 0)


def test_depth():
    picture, depth = np.zeros((8, 8), np.uint8), sinew.DepthBuffer(8, 8)
    behind = sinew.Mesh(square().positions - Z, square().triangles)
    assert sinew.draw_triangles3(picture, square(), ABOVE, depth=depth) == 16
    assert sinew.draw_triangles3(picture, behind, ABOVE, depth=depth) == 0
    close(depth.distances(), np.pad(np.full((4, 4), 3.0), 2, constant_values=np.inf))
    both = sinew.Mesh(
        [*square().positions, *behind.positions], [*behind.triangles, *behind.triangles + 4]
    )
    assert sinew.draw_triangles3(picture, both, ABOVE) == 16
    assert sinew.draw_triangles3(picture, both, ABOVE, depth=False) == 32


def test_lighting():
    def lit(lighting, **options):
        picture = np.zeros((8, 8, 3), np.uint8)
        sinew.draw_triangles3(picture, square(), ABOVE, lighting=lighting, **options)
        return picture[4, 4]

    lamp = sinew.Lighting([sinew.Light((3, 0, 4), (1, 0.5, 0.25))], ambient=(0, 0, 0.1))
    close(lit(lamp), srgb((0.8, 0.4, 0.3)), 1.5)
    close(lit(lamp, normals=[(3, 0, 4)] * 4), srgb((1, 0.5, 0.35)), 1.5)
    studio = sinew.Lighting.studio(ABOVE)
    assert lit(studio).sum() > lit(dataclasses.replace(studio, lights=())).sum() > 0
    with refused("LENGTH_MISMATCH", "lights"):
        lit(sinew.Lighting([sinew.Light(Z)] * 4))


def test_the_weight_overlay():
    blue, green, red = sinew.weight_color([0, 0.5, 1])
    assert (blue[:3].argmax(), green[:3].argmax(), red.tolist()) == (2, 1, [255, 0, 0, 255])
    influences = sinew.Influences([(0, 1)] * 3, [(1, 0), (0.5, 0.5), (0, 1)])
    overlay = sinew.WeightOverlay(influences)
    close(overlay.colors(1), [blue, green, red], 1)
    drawn = sinew.WeightOverlay(influences, sources=[1, 2, 0, 2])
    close(drawn.colors(1, alert="active", vertices=range(2, 4)), [(0, 0, 0, 255), red], 0)
    assert overlay.digest(0) == sinew.WeightOverlay(influences).digest(0) != overlay.digest(1)


def test_a_volume_absorbs_by_beers_law():
    slab = sinew.Voxels(np.ones((9, 41, 41)), 0.125, first=(-20, -20, 0))
    # Densities fade to 0 over one voxel at each face.
    alpha = 1 - np.exp(-0.5 * 9 * 0.125)
    look = {"density_scale": 0.5, "color": (1, 0.5, 0.25)}
    wanted = alpha * np.array((1, 0.5, 0.25, 1))
    close(slab.march([3 * Z, 3 * Z + 9 * X], -Z, **look), [wanted, (0, 0, 0, 0)], 0.04)
    linear = slab.draw_linear(ABOVE, 4, 4, rows=range(1, 3), **look)
    close(linear, np.tile(wanted, (2, 4, 1)), 0.04)
    picture = np.zeros((4, 4, 4), np.uint8)
    slab.draw(picture, ABOVE, **look)
    close(picture[1:3], sinew.radiance_to_srgb(linear), 0)
    close(sinew.radiance_to_srgb((0.2, 0.5, 7, 1)), (*srgb((0.2, 0.5, 1)), 255), 1)
    with refused("INVALID_VOXEL_SIZE"):
        sinew.Voxels(np.ones((2, 2, 2)), 0)
