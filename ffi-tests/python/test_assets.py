"""The stored samples of the asset format, against closed forms.

Over the second of "bend" the worm slides 1 along z, its upper half swings a quarter turn about z,
and its waist bulges by 0.05.
"""

import gc
import pickle
from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import sinew

SAMPLES = Path(__file__).parents[2] / "tools/cli/tests/samples/asset-1"


@pytest.fixture
def worm():
    return sinew.Asset.load(SAMPLES / "worm.sinew")


def refusal(call):
    with pytest.raises(sinew.Error) as caught:
        call()
    return caught.value.kind


def test_things_are_found_by_name(worm):
    assert worm.names("joint") == ["Armature", "tail", "neck"]
    assert (worm.names("clip"), worm.names("show")) == (["bend", "lean"], [])
    assert (worm.joint("neck"), worm.find("mesh", "body"), worm.units_per_meter) == (2, 1, 1)
    assert_array_equal(worm.clip(1).words, worm.clip("lean").words)
    for missing in (lambda: worm.clip("walk"), lambda: worm.clip(""), lambda: worm.shows):
        assert refusal(missing) == sinew.ErrorKind.ABSENT
    assert refusal(lambda: worm.names("bone")) == sinew.ErrorKind.UNKNOWN_CONSTANT


def test_a_clip_moves_the_mesh(worm):
    world = worm.clip("bend").sample(worm.rig, 1).forward_kinematics()
    assert_allclose(world[worm.joint("neck"), :3, 3], (0, 0.5, 1), atol=1e-3)
    mesh, posed = worm.mesh, worm.prepared_mesh.pose(world).positions
    (hat,) = mesh.triangles[mesh.submeshes["hat"].triangles]
    # The tolerance of 1 mm holds 3 cm from a joint, and the hat reaches 70 cm from one.
    corners = [(-0.5, 0.4, 1), (-0.5, 0.6, 1), (-0.7, 0.5, 1)]
    assert_allclose(posed[hat], corners, atol=0.001 * 70 / 3)
    plain = sinew.Skin3(mesh.positions, mesh.influences)
    assert_allclose(
        plain.pose(sinew.Palette(world, worm.inverse_binds)).positions, posed, atol=2e-4
    )


def test_morph_weights_move_the_waist(worm):
    assert_array_equal(worm.morph_weights, [0.25])
    morphed = worm.mesh.morph(worm.curves("bend").sample(0.6))
    rest = sinew.Palette(worm.rig.rest_pose().forward_kinematics(), worm.inverse_binds)
    posed = sinew.Skin3(morphed.positions, worm.mesh.influences).pose(rest).positions
    x, y, z = posed[worm.mesh.submeshes["body"].vertices].T
    assert_allclose(np.hypot(x, z), np.where(abs(y - 0.5) < 0.01, 0.13, 0.1), atol=3e-4)
    (event,) = worm.events("bend").between(0.4, 0.6)
    assert worm.names("event")[event.name_index] == "halfway"


def test_a_part_is_drawn_with_its_material(worm):
    checks = [[(255, 0, 0), (0, 255, 0)], [(0, 0, 255), (255, 255, 255)]]
    assert_array_equal(worm.texture("checks")[..., :3], checks)
    mesh, picture = worm.mesh, np.zeros((32, 32, 3), np.uint8)
    posed = worm.prepared_mesh.pose(worm.rig.rest_pose().forward_kinematics()).positions
    (body,) = mesh.parts[mesh.submeshes["body"].parts]
    camera = sinew.Camera.perspective((0, 0.5, 1.5), 0.8).looking_at((0, 0.5, 0))
    surface = sinew.Mesh(posed, mesh.triangles[body.triangles])
    sinew.draw_triangles3(picture, surface, camera, **body.options)
    assert (body.options["wrap_u"], body.normal_map) == ("mirror", None)
    seen = set(map(tuple, picture.reshape(-1, 3).tolist()))
    assert seen == {(0, 0, 0), *checks[0], *checks[1]}


def test_limits_and_couplings_hold(worm):
    assert_allclose(worm.articulation.apply_limits([1.2, 0]), [np.pi / 4, np.pi / 2], atol=1e-5)


def test_a_robot_reaches_and_has_its_show():
    arm = sinew.Asset.load(SAMPLES / "arm.sinew")
    angles, report = arm.chain("hand").solve((0.3, 0.2, 0.1), tolerance=1e-4)
    assert report.reached
    shoulder, hand = angles[0], angles.sum()
    reach = 0.3 * np.exp(1j * shoulder) + 0.2 * np.exp(1j * hand)
    assert abs(reach - (0.3 + 0.2j)) < 2e-4
    assert (arm.actuators.joint_count, len(arm.shows)) == (3, 1)


def test_parts_outlive_the_asset_and_the_bytes():
    data = bytearray((SAMPLES / "worm.sinew").read_bytes())
    asset = sinew.Asset(data)
    data[:] = bytes(len(data))
    clip, rig = pickle.loads(pickle.dumps(asset)).clip("lean"), asset.rig
    del asset, data
    gc.collect()
    assert_allclose(clip.sample(rig, 0).world_matrix(2)[:3, 3], (0, 0, 0.5), atol=1e-3)


def test_a_bad_file_says_what_is_wrong():
    data = (SAMPLES / "worm.sinew").read_bytes()
    for bad, kind in [
        (b"", sinew.ErrorKind.TRUNCATED),
        (data[:-1], sinew.ErrorKind.TRUNCATED),
        (data[:500] + bytes([data[500] ^ 1]) + data[501:], sinew.ErrorKind.CHECKSUM),
        (data[:8] + b"\2" + data[9:], sinew.ErrorKind.UNSUPPORTED_VERSION),
        (b"glTF" + data, sinew.ErrorKind.ASSET_SIGNATURE),
    ]:
        assert refusal(lambda bad=bad: sinew.Asset(bad)) == kind
    with pytest.raises(TypeError):
        sinew.Asset("worm.sinew")
