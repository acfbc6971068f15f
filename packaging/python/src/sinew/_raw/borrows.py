"""What one call borrows: each pointer is held to the memory behind it, and to other calls'."""

import os
import sys
import threading
from collections.abc import Callable
from typing import Any, TypeVar

from .error import Error
from .error_kind import ErrorKind
from .memory import CType, Length, Memory, Pointer
from .structs import StructType

T = TypeVar("T")

_SINGLE = Length("")


class Borrows:
    """The bytes that a call will read and write, found by walking its arguments."""

    def __init__(self) -> None:
        self._thread = threading.get_ident()
        self._regions: list[tuple[int, int, bool]] = []

    def add(
        self, name: str, pointer: Pointer, target: Memory, length: Length | None, count: int
    ) -> None:
        """Borrows an argument. `count` is what its `length` comes to, and 1 if it has none."""
        self._pointer(name, pointer, target, length or _SINGLE, count)

    def during(self, call: Callable[[], T]) -> T:
        """Makes the call once no other thread's writes what it uses, or uses what it writes."""
        try:
            with _calls.changed:
                while any(self._conflicts(other) for other in tuple(_calls.running)):
                    _calls.changed.wait()
                _calls.running.add(self)
            return call()
        finally:
            with _calls.changed:
                _calls.running.discard(self)
                _calls.changed.notify_all()

    def _conflicts(self, other: "Borrows") -> bool:
        # A finaliser or a signal handler can call in while its thread's own call stands still.
        return other._thread != self._thread and any(
            (writes or other_writes) and start < other_end and other_start < end
            for start, end, writes in self._regions
            for other_start, other_end, other_writes in other._regions
        )

    def _pointer(
        self, name: str, pointer: Pointer, target: Memory, length: Length, count: int
    ) -> None:
        if (to := pointer.to) is None:
            self._claim(name, pointer, target, count)
            return
        # The count of a stream, or of a struct of them, is that of the elements behind it.
        is_one = isinstance(to, StructType) and to.takes_count
        elements = 1 if is_one else count
        self._claim(name, pointer, target, elements * to.size)
        if isinstance(to, StructType) and to.holds_pointers:
            targets = target.held_memory()
            for record in target.bits.reshape(-1)[:elements]:
                self._member(name, to, record, targets, length, count)

    def _member(
        self, name: str, ctype: CType, bits: Any, targets: list[Memory], length: Length, count: int
    ) -> None:
        if isinstance(ctype, Pointer):
            if address := int(bits):
                target = _target_at(address, targets, name)
                self._pointer(name, ctype, target, length, count)
            return
        assert isinstance(ctype, StructType)
        if ctype.is_stream:
            if address := int(bits["data"]):
                target = _target_at(address, targets, name)
                width = (length.element or target.ctype).size
                size = (count - 1) * (int(bits["stride"]) or width) + width if count else 0
                self._claim(name, ctype.pointers["data"].ctype, target, size)
            return
        for key, field in ctype.pointers.items():
            inner = 1 if field.length is None else field.length.elements(bits, count)
            self._member(key, field.ctype, bits[key], targets, field.length or _SINGLE, inner)

    def _claim(self, name: str, pointer: Any, target: Memory, size: int) -> None:
        span = target.pinned_span
        if span.start + size > span.end:
            detail = f"the call needs {size} bytes, and there are {span.end - span.start}"
            raise Error(ErrorKind.BUFFER_TOO_SMALL, name, detail=detail)
        # C has one image for reading and writing, so a read-only array says which is meant.
        self._regions.append((span.start, span.start + size, pointer.writable and span.writable))


def _target_at(address: int, targets: list[Memory], name: str) -> Memory:
    """The longest of the targets that start at an address."""
    found = [target for target in targets if target.address == address]
    if not found:
        raise Error(ErrorKind.NULL_POINTER, name, detail="nothing keeps its memory alive")
    return max(found, key=lambda target: target.pinned_span.end)


class _Calls:
    """The calls that are in the library now."""

    def __init__(self) -> None:
        self.forget()

    def forget(self) -> None:
        self.changed = threading.Condition()
        self.running: set[Borrows] = set()


_calls = _Calls()
if sys.platform != "win32":
    # A child has none of the threads that would end their calls.
    os.register_at_fork(after_in_child=_calls.forget)
