"""Keeping an array's memory where it is.

A reference is not enough. An array can be resized by force, a memory map closed and a bytearray
grown, all under the views that NumPy has made of them.
"""

import ctypes
import weakref
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray


class Span(NamedTuple):
    """An array's bytes, from its first element on. They stay put while `pins` lives."""

    start: int
    end: int
    writable: bool
    pins: list[object]


def plain_view(array: NDArray[Any]) -> NDArray[Any]:
    """The same elements, under a shape and type that no subclass or other thread can change."""
    return np.ndarray.view(array, type=np.ndarray)


def address_of(array: NDArray[Any]) -> int:
    """Where the first element of a plain array lies."""
    if array.flags.carray and array.size:
        # Several times as quick as the general way, and every argument of every call comes here.
        return ctypes.addressof(ctypes.c_char.from_buffer(array))  # type: ignore[arg-type]
    return array.ctypes.data


def pin(array: NDArray[Any]) -> Span:
    """Pins whatever owns an array's memory, and refuses an array that has already lost it."""
    # NumPy does not resize an array that has a weak reference, even with `refcheck=False`.
    pins: list[object] = [weakref.ref(array)]
    if type(array) is np.ndarray and array.base is None and array.flags.forc:
        start = address_of(array)
        return Span(start, start + array.nbytes, array.flags.writeable, pins)

    view = plain_view(array)
    owner = _pin_owner(array, pins)
    lowest, start, end = _bounds(view)
    if owner is not None and view.size:
        owner_start, _, owner_end = _bounds(owner)
        if lowest < owner_start or end > owner_end:
            raise ValueError("an array lies outside the memory that it is a view of")
    return Span(start, end, view.flags.writeable, pins)


def _pin_owner(link: Any, pins: list[object]) -> NDArray[Any] | None:
    """Pins each link of a chain of bases. It returns the last one's memory, if that can be seen."""
    owner = None
    while link is not None:
        if issubclass(type(link), np.ndarray):
            pins.append(weakref.ref(link))
            owner = plain_view(link)
            link = vars(np.ndarray)["base"].__get__(link)
        elif (export := _export(link)) is not None:
            pins.append(export)
            owner = np.frombuffer(export, np.uint8) if export.c_contiguous else None
            link = export.obj if export.obj is not link else None
        else:
            # What `as_strided` puts between a view and its array has a base too.
            link = getattr(link, "base", None)
    return owner


def _export(holder: Any) -> memoryview | None:
    """A hold on a buffer, which can be neither resized nor closed meanwhile."""
    try:
        return memoryview(holder)
    except TypeError:
        return None


def _bounds(view: NDArray[Any]) -> tuple[int, int, int]:
    """The lowest address of an array, that of its first element, and the one past its highest."""
    lowest = first = highest = address_of(view)
    if view.flags.forc:
        return first, first, first + view.nbytes
    for length, stride in zip(view.shape, view.strides, strict=True):
        lowest += min((length - 1) * stride, 0)
        highest += max((length - 1) * stride, 0)
    return lowest, first, highest + view.itemsize
