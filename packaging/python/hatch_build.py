"""Builds sinew's shared library with Cargo, and puts it in the wheel."""

import platform
import shutil
import subprocess
import sysconfig
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

LIBRARY_NAMES = ("libsinew.so", "libsinew.dylib", "sinew.dll")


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
        # A universal Python on macOS still gets a library for one processor.
        system = sysconfig.get_platform().replace("universal2", platform.machine())
        build_data["tag"] = "py3-none-" + system.replace("-", "_").replace(".", "_")
        build_data["pure_python"] = False
