"""Bad input is refused by name, and odd but valid arrays work."""

import copy
import gc
import pickle

import numpy as np
import pytest

import sinew
from reference import X, Y, Z, close, refused, spine, square, tube
from sinew._raw import abi
from sinew._raw.floats import Element
from sinew.fixed import from_bits, to_bits

RED = (255, 0, 0)


def reach(**changes):
    arguments = {"root": 0, "mid": 1, "tip": 2, "target": (1, 1, 0)} | changes
    return sinew.solve_two_bone3_pose(spine().rest_pose(), **arguments)


@pytest.mark.parametrize(
    ("name", "value", "kind"),
    [
        ("target", (0, np.nan, 0), "NOT_FINITE"),
        ("target", (0, -np.inf, 0), "NOT_FINITE"),
        ("target", (32768, 0, 0), "OUT_OF_RANGE"),
        ("target", (16384, 0, 0), "OUT_OF_RANGE"),
        ("target", (1e308, 0, 0), "OUT_OF_RANGE"),
        ("target", (10**30, 0, 0), "OUT_OF_RANGE"),
        ("target", (1, 1), "LENGTH_MISMATCH"),
        ("target", [], "LENGTH_MISMATCH"),
        ("target", [(1, 1, 0)], "LENGTH_MISMATCH"),
        ("target", [(1, 1), 0], "LENGTH_MISMATCH"),
        ("target", None, "NULL_POINTER"),
        ("tip", 65536 + 2, "OUT_OF_RANGE"),
        ("tip", np.int64(2 - 65536), "OUT_OF_RANGE"),
        ("tip", 2**64 + 2, "OUT_OF_RANGE"),
        ("tip", [2], "LENGTH_MISMATCH"),
        ("mix", 65537, "OUT_OF_RANGE"),
        ("mix", 1.5, "INVALID_OPTION"),
        ("twist", 1000, "OUT_OF_RANGE"),
        ("keep_side", 2**32, "OUT_OF_RANGE"),
    ],
)
def test_a_bad_value_is_refused_by_name(name, value, kind):
    with refused(kind, name):
        reach(**{name: value})


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("tip", 2.0),
        ("tip", None),
        ("target", "up"),
        ("target", (1j, 0, 0)),
        ("mixx", 1),
        ("struct_size", 4),
    ],
)
def test_a_wrong_type_is_refused_by_name(name, value):
    with pytest.raises(TypeError, match=name):
        reach(**{name: value})


def test_a_wrong_object_is_refused_by_name():
    with pytest.raises(TypeError, match="pose: expected Pose3, not Rig3"):
        sinew.solve_two_bone3_pose(spine(), 0, 1, 2, X)
    with pytest.raises(TypeError, match="joint: expected ChainJoint, not ConeLimit"):
        sinew.Chain([sinew.ConeLimit(X, 1)])
    with pytest.raises(TypeError, match="name"):
        sinew.Editor2().find(b"arm")


def test_an_error_says_where_and_survives_pickling():
    positions = np.zeros((9, 3))
    positions[7, 1] = np.nan
    with pytest.raises(ValueError, match="positions 7: a number is NaN or infinite") as caught:
        sinew.Mesh(positions, [])
    twin = pickle.loads(pickle.dumps(caught.value))
    assert (twin.kind, twin.subject, twin.index) == (sinew.ErrorKind.NOT_FINITE, "positions", 7)
    with refused("OUT_OF_RANGE", "triangles", 1):
        sinew.Mesh(np.zeros((3, 3)), [(0, 1, 2), (0, 1, -1)])
    with refused("NOT_FINITE", "axis", 1):
        sinew.Chain([sinew.FixedJoint(X), sinew.HingeJoint(X, (np.nan, 0, 0))])
    with refused("ZERO_LENGTH", index=2):
        sinew.vector.direction([X, Y, (0, 0, 0)])
    with pytest.raises(sinew.Error, match="blend: 'screen' is not one of normal, multiply"):
        sinew.Canvas(np.zeros((4, 4), np.uint8), sinew.Layout(1)).dab(
            0, (1, 1), RED, blend="screen"
        )


def short_pose():
    pose = spine().rest_pose()
    pose.position, pose.rotation, pose.scale = pose.position[:2], pose.rotation[:2], pose.scale[:2]
    return pose


def draw(**options):
    camera = sinew.Camera.orthographic(Z, 1)
    sinew.draw_triangles3(np.zeros((4, 4), np.uint8), square(), camera, **options)


ONE_VERTEX = sinew.Influences([[0]], [[1]])


@pytest.mark.parametrize(
    "call",
    [
        lambda: short_pose().forward_kinematics(),
        lambda: sinew.Rig3([-1, 0], [X]),
        lambda: sinew.BindPose([-1, 0], [np.eye(4)]),
        lambda: sinew.Palette([np.eye(4)] * 2, [np.eye(4)]),
        lambda: sinew.Influences([[0], [0]], [[1]]),
        lambda: sinew.Skin3([X, Y], ONE_VERTEX),
        lambda: sinew.Skin3([X], ONE_VERTEX, normals=[]),
        lambda: sinew.SetupPose2([np.eye(3)]).encode([(0, 0), (1, 1)], ONE_VERTEX),
        lambda: sinew.Charts.fit(*tube(), ONE_VERTEX),
        lambda: sinew.Charts.fit(*tube(), vertex_joints=[0]),
        lambda: sinew.Charts.fit(*tube()).unwrap(square(), sinew.Layout(2)),
        lambda: sinew.AtlasMesh([X, Y], [], [(0, 0)], sinew.Layout(1)),
        lambda: sinew.Picker(square()).refit([X]),
        lambda: sinew.solve_fabrik_pose(spine().rest_pose(), [0, 1, 2], [X], limits=[None]),
        lambda: sinew.solve_fabrik_tree([sinew.FabrikJoint(-1, X)], [X], rotations=[]),
        lambda: sinew.Chain([sinew.HingeJoint(X, Y)]).tip([]),
        lambda: draw(colors=[RED]),
        lambda: draw(depth=sinew.DepthBuffer(2, 8)),
    ],
)
def test_arrays_that_belong_together_must_match(call):
    """The C library would read past the shorter one."""
    with refused("LENGTH_MISMATCH"):
        call()


@pytest.mark.parametrize(
    "call",
    [
        lambda: sinew.build_ribbon((9, 9), 2**32 - 1, 1),
        lambda: sinew.bind(*tube(), resolution=2**31),
        lambda: square().measure(2**32 - 1),
        lambda: sinew.DepthBuffer(2**31, 2**31),
        lambda: sinew.Editor2(2**40),
        lambda: sinew.Influences.clean([[0]], [[1]], slots=2**40),
        lambda: sinew.read_texc(np.array([2**32 - 1, 3, 1, 0], "<u4").tobytes()),
    ],
)
def test_a_huge_size_is_refused_before_memory_is_set_aside(call):
    with pytest.raises(sinew.Error):
        call()


def test_inputs_may_have_any_layout_or_real_type():
    points = np.arange(24.0).reshape(8, 3)
    locked = points.copy()
    locked.flags.writeable = False
    others = [np.asfortranarray(points), points[::-2], points.astype(">f4"), points.astype(np.int8)]
    for array in [*others, locked, points.tolist(), np.broadcast_to(X, (8, 3))]:
        close(sinew.Mesh(array, np.array([[0, 1], [1, 2], [2, 3]]).T).positions, array, 0)
        close(sinew.vector.length(array), np.linalg.norm(array, axis=1))


@pytest.mark.parametrize(
    ("view", "kind"),
    [
        (lambda image: image[::-1], "INVALID_STRIDE"),
        (lambda image: image[:, ::2], "INVALID_STRIDE"),
        (lambda image: image[..., :3], "INVALID_STRIDE"),
        (lambda image: image.transpose(1, 0, 2), "INVALID_STRIDE"),
        (lambda image: np.lib.stride_tricks.as_strided(image, (99, 8), (0, 1)), "INVALID_STRIDE"),
        (lambda image: image[:0], "INVALID_SIZE"),
        (lambda image: image.ravel(), "UNSUPPORTED_FORMAT"),
        (lambda image: image.view(np.float32), "UNSUPPORTED_FORMAT"),
    ],
)
def test_an_image_that_cannot_be_painted_in_place_is_refused(view, kind):
    image = np.zeros((8, 8, 4), np.uint8)
    with refused(kind, "image"):
        sinew.fill_image(view(image), RED)
    assert not image.any()


def test_a_read_only_image_is_read_but_not_painted():
    image = np.full((4, 4, 3), 9, np.uint8)
    canvas = sinew.Canvas(image, sinew.Layout(1))
    image.flags.writeable = False
    with pytest.raises(ValueError, match="read-only"):
        canvas.dab(0, (2, 2), RED)
    with pytest.raises(TypeError, match="image"):
        sinew.fill_image(image.tolist(), RED)
    close(sinew.get_pixel(image[::-1], 1, 2), (9, 9, 9, 255), 0)


def test_a_crop_is_painted_in_place():
    image, wanted = np.zeros((2, 8, 8, 3), np.uint8)
    sinew.fill_image(image[2::2, 5:], RED)
    wanted[2::2, 5:] = RED
    close(image, wanted, 0)
    with refused("OUT_OF_RANGE", "color"):
        sinew.fill_image(image, (256, 0, 0))


def test_objects_keep_their_memory_alive():
    picker = sinew.Picker(square())
    gc.collect()
    litter = [np.full(size, 255, np.uint8) for size in range(1, 400) for _ in range(8)]
    close(picker.nearest((0.25, 0.5, 1)).uv, (0.25, 0.5))
    del litter


@pytest.mark.parametrize("name", ["fx", "unit", "angle"])
def test_floats_hold_every_bit(name, random):
    bits = np.append(random.integers(-(2**31), 2**31, 5000), [-(2**31), 2**31 - 1, 0])
    close(to_bits(from_bits(bits, name), name), bits, 0)
    with refused("OUT_OF_RANGE"):
        to_bits(from_bits(2**31 - 1, name) + from_bits(1, name), name)


def test_bits_are_those_of_the_header():
    assert to_bits([1, -1.5, -(2**-17)]).tolist() == [65536, -98304, -1]
    assert to_bits(np.pi / 2, "angle") == 2**22
    assert to_bits((0.5, 1), "uv").tolist() == [32768, 65535]
    assert to_bits([[1, 0, 1], [0, 1, 0]], "affine2").tolist() == [[2**24, 0, 2**16], [0, 2**24, 0]]
    with refused("OUT_OF_RANGE"):
        to_bits((0, 1.001), "uv")
    with refused("NOT_AFFINE"):
        to_bits(np.ones((4, 4)), "affine3")
    with refused("UNKNOWN_CONSTANT"):
        to_bits(1, "q16")


def test_what_came_out_goes_back_in_with_its_very_bits(random):
    rotations = sinew.quat.mul(*random.normal(size=(2, 200, 4)))
    close(sinew.quat.inverse(sinew.quat.inverse(rotations)), rotations, 0)


def test_arrays_round_as_single_numbers_do(random):
    assert all(getattr(abi, f"ELEMENT_{element.name}") == element for element in Element)
    halves = (np.arange(-8, 8) + 0.5) / 2**16
    values = np.append(halves, random.uniform(-1, 1, 200)).astype(np.float32)
    for name in ("fx", "unit", "angle"):
        close(to_bits(values, name), getattr(abi, f"{name}_from_f32").each(values).bits, 0)
    assert abi.fx_to_f32(0.25) == 0.25
    assert abi.status_str(sinew.ErrorKind.CYCLE) == str(sinew.Error(sinew.ErrorKind.CYCLE))


def test_a_stroke_that_fails_to_close_leaves_the_canvas_usable():
    image = np.zeros((4, 4), np.uint8)
    canvas = sinew.Canvas(image, sinew.Layout(1))
    with pytest.raises(ValueError, match="read-only"), canvas.one_stroke():
        canvas.dab(0, (2, 2), RED, opacity=0.5)
        image.flags.writeable = False
    image.flags.writeable = True
    with canvas.one_stroke():
        canvas.dab(0, (2, 2), RED, opacity=0.5)
    close(image[2, 2], 191, 1)


@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda it: pickle.loads(pickle.dumps(it))])
def test_a_copy_never_points_into_the_original(duplicate):
    bank = sinew.ServoBank([sinew.Servo(channel=0, pulse_us=(500, 2500), limits=(-1, 1))])
    bank.update(0)
    twin = duplicate(bank)
    twin.start()
    assert (bank.update(1)[0].microseconds, twin.update(1)[0].microseconds) == (0, 1500)
    close(duplicate(spine().rest_pose()).world_matrix(2)[:3, 3], 2 * Y)
    close(sinew.Picker(duplicate(square())).nearest((0.5, 0.5, 1)).distance, 1)
    for holder in (sinew.Picker(square()), sinew.Editor2().skeleton, sinew.Skin3([X], ONE_VERTEX)):
        with pytest.raises(TypeError, match="cannot be copied"):
            duplicate(holder)
