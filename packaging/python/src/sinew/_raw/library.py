"""Loads the shared library that lies beside this file."""

import ctypes
import sys
from pathlib import Path

_NAME = {"win32": "sinew.dll", "darwin": "libsinew.dylib"}.get(sys.platform, "libsinew.so")

try:
    LIBRARY = ctypes.CDLL(str(Path(__file__).with_name(_NAME)))
except OSError as cause:  # pragma: no cover
    raise ImportError(f"sinew cannot load its library; install it as a wheel: {cause}") from cause
