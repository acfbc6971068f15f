"""Builds sinew's shared library with Cargo, and puts it in the wheel."""

import os
import platform
import shutil
import subprocess
import sysconfig
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

LIBRARY_NAMES = ("libsinew.so", "libsinew.dylib", "sinew.dll")

# What Rust builds for, unless MACOSX_DEPLOYMENT_TARGET asks for something later.
OLDEST_MACOS: dict[str, tuple[int, ...]] = {"arm64": (11, 0), "x86_64": (10, 12)}


class SharedLibrary(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable":
            raise RuntimeError("an editable install would lack the shared library: leave out -e")
        if shutil.which("cargo") is None:
            raise RuntimeError("building sinew needs Rust, but cargo is not on the PATH")
        checkout = Path(self.root).resolve().parents[1]
        subprocess.run(["cargo", "xtask", "dist"], cwd=checkout, check=True)
        built = (checkout / "target/dist/host/lib" / name for name in LIBRARY_NAMES)
        library = next(path for path in built if path.exists())
        build_data["force_include"][str(library.resolve())] = f"sinew/_raw/{library.name}"
        # ctypes ties the wheel to a platform, but to no one version of Python.
        build_data["tag"] = f"py3-none-{platform_tag()}"
        build_data["pure_python"] = False


def platform_tag() -> str:
    """The platform of the library that Cargo builds here, as a wheel's name spells it."""
    system = sysconfig.get_platform()
    if not system.startswith("macosx"):
        return system.replace("-", "_").replace(".", "_")
    # Python's own says how Python was built: often for both processors, and for a macOS that
    # Apple silicon never ran.
    machine = platform.machine()
    asked = os.environ.get("MACOSX_DEPLOYMENT_TARGET") or "0"
    major, minor = max(OLDEST_MACOS[machine], (*map(int, asked.split(".")), 0)[:2])
    # From macOS 11 on, installers know only x.0.
    return f"macosx_{major}_{minor if major == 10 else 0}_{machine}"
