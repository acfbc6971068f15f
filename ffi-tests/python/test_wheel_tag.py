"""The wheel's tag on machines that the tests do not run on."""

import platform
import runpy
import sysconfig
from pathlib import Path

import pytest
from packaging import tags

HOOK = Path(__file__).parents[2] / "packaging/python/hatch_build.py"
platform_tag = runpy.run_path(str(HOOK))["platform_tag"]


@pytest.mark.parametrize(
    ("python", "machine", "asked", "wanted"),
    [
        ("macosx-10.9-universal2", "arm64", "", "macosx_11_0_arm64"),
        ("macosx-14-arm64", "arm64", "", "macosx_11_0_arm64"),
        ("macosx-14.5-arm64", "arm64", "14.5", "macosx_14_0_arm64"),
        ("macosx-11.0-arm64", "arm64", "10.9", "macosx_11_0_arm64"),
        ("macosx-10.9-universal2", "x86_64", "", "macosx_10_12_x86_64"),
        ("macosx-13.0-x86_64", "x86_64", "10.15.7", "macosx_10_15_x86_64"),
        ("macosx-13.0-x86_64", "x86_64", "12", "macosx_12_0_x86_64"),
    ],
)
def test_a_mac_accepts_its_own_wheel(python, machine, asked, wanted, monkeypatch):
    monkeypatch.setattr(sysconfig, "get_platform", lambda: python)
    monkeypatch.setattr(platform, "machine", lambda: machine)
    monkeypatch.setenv("MACOSX_DEPLOYMENT_TARGET", asked)
    assert platform_tag() == wanted
    assert wanted in tags.mac_platforms((14, 5), machine)


def test_windows_keeps_its_own_name(monkeypatch):
    monkeypatch.setattr(sysconfig, "get_platform", lambda: "win-amd64")
    assert platform_tag() == "win_amd64"
