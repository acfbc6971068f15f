"""What the shared library says of itself."""

from typing import Literal

from ._raw import abi

CodePath = Literal["scalar", "avx2", "neon"]

_PATHS: dict[int, CodePath] = {
    abi.CODE_PATH_SCALAR: "scalar",
    abi.CODE_PATH_AVX2: "avx2",
    abi.CODE_PATH_NEON: "neon",
}


def version() -> str:
    number = abi.version()
    return f"{number // 1_000_000}.{number // 1000 % 1000}.{number % 1000}"


def code_path() -> CodePath:
    """The instructions that skinning and painting use on this processor. All give the same bits."""
    return _PATHS[abi.code_path()]
