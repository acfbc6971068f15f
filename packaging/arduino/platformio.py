"""Links the archive that suits the board.

PlatformIO's own support for precompiled libraries does not look at the floating-point ABI, so this
reads the compiler's flags instead.
"""

from __future__ import annotations

import os
from typing import Any

Import("env")  # type: ignore[name-defined]  # noqa: F821


def option(flags: list[str], name: str) -> str:
    """The last value given to a flag such as -mcpu, without its +extensions."""
    values = [flag.partition("=")[2] for flag in flags if flag.startswith(name + "=")]
    return values[-1].partition("+")[0] if values else ""


def archive_folder(flags: list[str]) -> str | None:
    """The folder under src/ for these compiler flags, if they are for a supported kind of core."""
    if option(flags, "-march").startswith("rv32"):
        return "riscv32" if option(flags, "-mabi") in ("", "ilp32") else None
    core = option(flags, "-mcpu")
    if option(flags, "-mfloat-abi") == "hard":
        return os.path.join(core, option(flags, "-mfpu") + "-hard")
    return core or None


def link(build: Any) -> None:
    folder = archive_folder(build.subst("$CCFLAGS $CFLAGS").split())
    # PlatformIO runs this script in its own folder.
    path = folder and os.path.realpath(os.path.join("..", "src", folder))
    if path and os.path.isfile(os.path.join(path, "libsinew.a")):
        build.Append(LIBPATH=[path], LIBS=["sinew"])
    else:
        print("Warning: sinew has no archive for this board; it needs Cortex-M or 32-bit RISC-V")


link(env)  # type: ignore[name-defined]  # noqa: F821
