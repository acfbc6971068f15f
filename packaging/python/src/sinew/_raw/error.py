"""The exception for a refused call."""

import ctypes
from collections.abc import Callable

from .error_kind import ErrorKind
from .library import LIBRARY

_status_text = ctypes.CFUNCTYPE(ctypes.c_char_p, ctypes.c_int32)(("sinew_status_str", LIBRARY))

_NO_INDEX = 0xFFFF_FFFF


class _Fault(ctypes.Structure):
    _fields_ = (
        ("subject", ctypes.c_char_p),
        ("status", ctypes.c_int32),
        ("index", ctypes.c_uint32),
        ("reserved", ctypes.c_uint32 * 2),
    )


class Error(ValueError):
    """A refusal. It prints as ``joint 7: a parent does not come before its child``.

    Attributes:
        kind: The cause.
        subject: What was wrong, or what `index` counts. Its wording can change between releases.
        index: The offending element, counted from 0, if there is one.
    """

    __module__ = "sinew"

    def __init__(
        self, kind: ErrorKind, subject: str = "", index: int | None = None, detail: str = ""
    ) -> None:
        super().__init__(kind, subject, index, detail)
        self.kind = kind
        self.subject = subject
        self.index = index
        self._detail = detail

    def __str__(self) -> str:
        place = self.subject if self.index is None else f"{self.subject} {self.index}".strip()
        cause = self._detail or _status_text(self.kind).decode()
        return f"{place}: {cause}" if place else cause

    def _at(self, index: int) -> "Error":
        """The same fault, as found in one element of a list."""
        return (
            self if self.index is not None else Error(self.kind, self.subject, index, self._detail)
        )


def checked(function: Callable[..., int], *arguments: object) -> int:
    """The status of a C function whose last argument, left out here, is its error."""
    fault = _Fault()
    status = function(*arguments, ctypes.byref(fault))
    if status < 0:
        index = None if fault.index == _NO_INDEX else fault.index
        raise Error(ErrorKind(status), (fault.subject or b"").decode(), index)
    return status
