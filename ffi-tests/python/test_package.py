"""The wheel, the reach of the API, and the code in the manual."""

import ast
import re
import sysconfig
import typing
from importlib import metadata
from pathlib import Path

import numpy as np
import pytest

import sinew
from sinew._raw import abi
from sinew._raw.exports import Export

CHECKOUT = Path(__file__).parents[2]
PACKAGE = Path(sinew.__file__).parent
MANUAL = (CHECKOUT / "docs/python.md").read_text()

UNUSED = {
    # `floats` lies below the declarations, and binds the one conversion that serves for all.
    *(
        f"{name}_{way}_{width}"
        for name in ("fx", "angle", "unit", "vec3", "quat", "affine3", "stream")
        for way in ("from", "to")
        for width in ("f32", "f64")
    ),
    # Each gives the bits of a call that is used, in less flash or with a check more.
    "chain_solve",
    "hinge_chain_solve",
    "look_at_solve_angles",
    "two_bone3_solve_lean",
    # Angles are radians already.
    "angle_from_radians",
    "angle_to_radians",
    # `Error` lies below the declarations, and binds it by itself.
    "status_str",
    # They give the bits of the full calls, and only save a microcontroller's flash.
    "actuator_rig_update_lean",
    "show_player_update_lean",
}


def test_every_export_is_used_or_excused():
    header = (CHECKOUT / "include/sinew.h").read_text()
    exports = set(re.findall(r"^\w[\w *]*\bsinew_(\w+)\(", header, re.MULTILINE))
    assert exports == {name for name, item in vars(abi).items() if isinstance(item, Export)}
    used = set()
    for path in PACKAGE.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text())):
            if isinstance(node, ast.Attribute) and getattr(node.value, "id", "") == "abi":
                item = getattr(abi, node.attr)
                export = getattr(item, "initialiser", item)
                used.add(export.name.removeprefix("sinew_") if isinstance(export, Export) else "")
    assert exports - used == UNUSED


@pytest.mark.parametrize(
    ("prefix", "choices"),
    [
        ("ALERT_", sinew.Alert),
        ("BIND_METHOD_", sinew.BindMethod),
        ("BLEND_", sinew.Blend),
        ("CHART_AXIS_", sinew.ChartAxis),
        ("EASING_", sinew.Easing),
        ("FILTER_", sinew.Filter),
        ("INHERIT_", sinew.Inheritance),
        ("ITEM_", sinew.Item),
        ("NODE_", sinew.NodeRole),
        ("ROLL_", sinew.Roll),
        ("PLAYBACK_", sinew.Playback),
        ("SKINNING_", sinew.Skinning),
        ("WRAP_", sinew.Wrap),
    ],
)
def test_every_choice_of_the_header_has_a_string(prefix, choices):
    constants = {name.removeprefix(prefix).lower() for name in vars(abi) if name.startswith(prefix)}
    assert set(typing.get_args(choices)) == constants


def test_every_option_of_the_header_has_a_keyword():
    follows_from_another = {"use_pole", "biased", "limit_yaw", "limit_pitch", "struct_size"}
    given_as_pairs = {"min_yaw", "max_yaw", "min_pitch", "max_pitch"}
    renamed = {("PaddingOptions", "width"): "padding"}
    keywords = {
        "OverlayOptions": sinew.WeightOverlay.colors,
        "PaddingOptions": sinew.SurfaceBrush.__init__,
        "RingOptions": sinew.build_ring,
        "Skin3Options": sinew.Skin3.pose,
        "SurfaceOptions": sinew.SurfaceDabOptions,
    }
    for name, struct in vars(abi).items():
        if hasattr(struct, "initialiser"):
            offered = typing.get_type_hints(keywords.get(name) or getattr(sinew, name))
            fields = {renamed.get((name, field), field) for field in struct._fields}
            assert fields - follows_from_another - given_as_pairs <= set(offered), name


def test_the_wheel_is_whole():
    wheel = metadata.distribution("sinew")
    files = {path.name for path in wheel.files}
    assert {"py.typed", "libsinew.so", "LICENSE-MIT", "LICENSE-APACHE"} <= files
    assert PACKAGE.is_relative_to(sysconfig.get_path("platlib"))
    assert f"Tag: py3-none-{sysconfig.get_platform().replace('-', '_')}" in wheel.read_text("WHEEL")
    assert wheel.metadata["License-Expression"] == "MIT OR Apache-2.0"
    assert wheel.version == sinew.__version__
    assert sinew.code_path() in ("scalar", "avx2", "neon")


def test_all_lists_the_public_names():
    assert set(sinew.__all__) == {name for name in vars(sinew) if not name.startswith("_")}


def test_the_manual_runs():
    blocks, names = re.findall(r"```python\n(.*?)```", MANUAL, re.DOTALL), {}
    assert blocks[0] in (CHECKOUT / "examples/python/quick_start.py").read_text()
    for block in blocks:
        exec(block, names)
    wanted = 1500 + names["angles"] * 2000 / np.pi
    np.testing.assert_allclose(list(names["widths"].values()), wanted, atol=1)
    red, _, blue = names["picture"].astype(int).T
    assert (red - blue > 100).sum() > 100, "the dab shows in the picture"


def test_the_manual_names_what_exists():
    table = MANUAL.partition("## What is where")[2].partition("## Checking")[0]
    assert set(re.findall(r"`(\w+)`", table)) - {"sinew"} <= set(sinew.__all__)
