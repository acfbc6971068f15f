import numpy as np
import pytest

import sinew
from reference import Z, close, refused, square

WHITE, ONE_TILE = (255, 255, 255), sinew.Layout(1)
ROW, COLUMN = np.indices((32, 32)) + 0.5


def blank():
    image = np.zeros((32, 32), np.uint8)
    return image, sinew.Canvas(image, ONE_TILE)


def test_a_dab_wraps_around_the_chart():
    flat = np.hypot(COLUMN - 2, ROW - 9) < 5
    wrapped = np.hypot(COLUMN - 34, ROW - 9) < 5
    for method, wanted in (("dab", flat | wrapped), ("planar_dab", flat), ("seam_bleed", wrapped)):
        image, canvas = blank()
        assert getattr(canvas, method)(0, (2, 9), WHITE, radius=5) == wanted.sum()
        close(image, 255 * wanted, 0)
        for rect in canvas.take_changed():
            image[rect.slices] = 0
        assert not image.any() and not canvas.take_changed()


def test_each_map_takes_its_value():
    albedo, normals = np.full((2, 8, 8, 3), 128, np.uint8)
    gloss = np.zeros((8, 8), np.uint8)
    canvas = sinew.Canvas([albedo, sinew.NormalMap(normals), gloss], sinew.Layout(2))
    canvas.dab(0, (2, 2), [(255, 0, 0), (255, 128, 255), (200, 0, 0, 0)], opacity=0.5)
    close(albedo[2, 2], (191.5, 64, 64), 1)
    close(np.linalg.norm(normals[2, 2] / 127.5 - 1), 1, 0.02)
    assert not gloss.any()
    close(canvas.uv_position([(0.25, 0.5)]), [(2, 4)])
    close(canvas.chart_position(3, (0.5, 0.25)), (6, 5))
    with refused("LENGTH_MISMATCH"):
        canvas.dab(0, (2, 2), WHITE)
    with refused("EMPTY"):
        sinew.Canvas([], ONE_TILE)


def test_one_stroke_blends_each_texel_once():
    image, canvas = blank()
    for wanted in (128, 191):
        with canvas.one_stroke():
            result = canvas.stroke(
                0, [(8, 16), (18, 16)], WHITE, radius=4, opacity=0.5, spacing=0.5
            )
            canvas.take_changed()
            with pytest.raises(RuntimeError, match="already open"), canvas.one_stroke():
                pass
        assert result.dab_count == 6
        close(image[16, 6:20], wanted, 1)
    canvas.stroke(0, [(8, 4), (20, 4)], WHITE, radius=4, pressure=[1, 0.25])
    assert np.count_nonzero(image[:10, 8]) == 8 and np.count_nonzero(image[:10, 19]) <= 4


def test_picking():
    picker = sinew.Picker(square())
    hit = picker.ray((0.75, 0.25, 2), -5 * Z)
    assert (hit.triangle, hit.joint) == (0, 0)
    close((*hit.shares, *hit.position, *hit.uv), (0.25, 0.5, 0.25, 0.75, 0.25, 0, 0.75, 0.25))
    close((*hit.normal, hit.distance), (0, 0, 1, 2))
    assert picker.ray((0.75, 0.25, -2), Z, front_only=True) is None
    picker.refit(square().positions + 5 * Z)
    close(picker.nearest((2, 0.5, 5)).position, (1, 0.5, 5))
    assert picker.nearest((2, 0.5, 5), max_distance=0.5) is None


def test_the_surface_brush_follows_the_pose():
    (image, canvas), picker = blank(), sinew.Picker(square())
    brush = sinew.SurfaceBrush(picker, canvas)
    picker.refit(square().positions * 32)
    assert brush.dab((16, 9, 0), WHITE, radius=5, direction=Z) == 0
    wanted = np.hypot(COLUMN - 16, ROW - 9) < 5
    assert brush.dab((16, 9, 7), WHITE, radius=5, snap=True) == wanted.sum()
    close(image, 255 * wanted, 0)
    result = brush.stroke([(8, 24, 0), (24, 24, 0)], WHITE, radius=2, spacing=1, joint=0)
    assert result.dab_count == 9 and image[24, 8:24].all()


def inset_square():
    """The unit square on texels 8 to 23 of 32, with y going down the map."""
    mesh = square()
    return sinew.AtlasMesh(mesh.positions, mesh.triangles, mesh.uvs / 2 + 0.25, ONE_TILE)


def test_padding_follows_a_stroke_held_to_a_joint():
    weights = sinew.Influences([[7]] * 4, [[1]] * 4)
    (image, canvas), picker = blank(), sinew.Picker(inset_square(), weights)
    assert picker.nearest((0, 0, 0)).joint == 7
    brush = sinew.SurfaceBrush(picker, canvas, padding=4, wrap_u="repeat")
    line = [(0, 0, 0), (1, 1, 0)]
    assert brush.stroke(line, WHITE, radius=3, joint=0).texel_count == 0
    brush.stroke(line, WHITE, radius=3, spacing=0.1, opacity=0.5, joint=7, single_coat=True)
    close(image[4:28, 8:24], np.full((24, 16), 128), 0)
    assert not image[:2].any() and not image[:, 30:].any()
    for rect in canvas.take_changed():
        image[rect.slices] = 0
    assert not image.any()


def test_a_decal_is_upright_and_reaches_every_map(random):
    albedo, (gloss, bare) = np.zeros((32, 32, 3), np.uint8), np.zeros((2, 32, 32), np.uint8)
    canvas = sinew.Canvas([albedo, gloss, bare], ONE_TILE)
    brush = sinew.SurfaceBrush(sinew.Picker(inset_square()), canvas)
    picture = random.integers(0, 256, (8, 8, 4), np.uint8)
    picture[..., 3] = 255 * (np.arange(8) < 6)
    image, placed = sinew.DecalImage(picture), ((0.5, 0.5, 0), -Z, (0, 1, 0))
    layers = [image, sinew.DecalLayer(value=(90, 90, 90)), None]
    assert brush.decal(*placed, layers, width=0.5) == 48
    close(albedo[12:20, 12:18], picture[::-1, :6, :3], 1)
    close(gloss, 90 * ((ROW > 12) & (ROW < 20) & (COLUMN > 12) & (COLUMN < 18)), 0)
    assert not bare.any()
    assert brush.decal(*placed, [None, None, layers[1]], shape=image, width=0.5, blend="add") == 48
    close(bare, gloss, 0)
    with refused("LENGTH_MISMATCH"):
        brush.decal(*placed, image)
    with pytest.raises(TypeError, match="DecalImage"):
        brush.decal(*placed, [picture] * 3)


def test_transfer_padding_and_gutters(random):
    old, mesh = random.integers(0, 256, (16, 16, 3), np.uint8), square()
    new, layout = np.zeros((32, 32, 3), np.uint8), sinew.Layout(1, 2 / 32)
    transfer = sinew.TextureTransfer(new)
    lying = mesh.positions[:, :2], mesh.uvs / 2 + 0.25, mesh.triangles
    transfer.draw(old, *lying, heights=[2] * 4, supersample=False, wrap_u="clamp")
    transfer.draw(255 - old, *lying, heights=[1] * 4)
    close(new[8:24, 8:24], old, 1)
    transfer.pad_charts(layout)
    close(new[2, 8:24], new[8, 8:24], 0)
    assert not new[:2].any()
    sinew.fill_gutters(new, layout, range(1))
    close(
        new,
        np.pad(np.pad(new[2:30, 2:30], ((0,), (2,), (0,)), "wrap"), ((2,), (0,), (0,)), "edge"),
        0,
    )
