"""Conversions of arguments that many calls share."""

from typing import Any, Literal, TypeVar, get_args

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._raw import abi
from ._raw.error import Error
from ._raw.error_kind import ErrorKind
from ._raw.memory import Memory
from ._raw.numbers import FX, U16, U32, numeric
from ._raw.pins import plain_view

T = TypeVar("T")

IDENTITY = (0.0, 0.0, 0.0, 1.0)

Wrap = Literal["repeat", "clamp", "mirror"]


def constant(prefix: str, choices: Any, value: object, name: str) -> int:
    """The C constant for one of the strings of a `Literal`."""
    if not isinstance(value, str) or value not in get_args(choices):
        detail = f"{value!r} is not one of {', '.join(get_args(choices))}"
        raise Error(ErrorKind.UNKNOWN_CONSTANT, name, detail=detail)
    return int(getattr(abi, f"{prefix}_{value.upper()}"))


def with_constants(options: Any, **groups: tuple[str, Any]) -> dict[str, Any]:
    """Options with numbers for strings. `groups` gives an option its prefix and its choices."""
    return {
        name: constant(*groups[name], value, name)
        if name in groups and value is not None
        else value
        for name, value in options.items()
    }


def instance(value: T, kind: type[T], name: str) -> T:
    if not isinstance(value, kind):
        raise TypeError(f"{name}: expected {kind.__name__}, not {type(value).__name__}")
    return value


def parent_indices(parents: ArrayLike) -> NDArray[Any]:
    """Parents in which -1, for a root, has become the library's own mark."""
    array = numeric(parents, "parents", whole=True)
    return np.where(array == -1, np.uint16(abi.NO_PARENT), array)


def triangle_indices(triangles: ArrayLike) -> Memory:
    array = numeric(triangles, "triangles", whole=True)
    return U32.encode(array.reshape(0, 3) if array.shape == (0,) else array, "triangles", (None, 3))


def joint_indices(joints: ArrayLike | None, name: str) -> tuple[Memory | None, int]:
    """An optional list of joints, as a pointer and a count."""
    memory = None if joints is None else U16.many(joints, name)
    return memory, 0 if memory is None else len(memory)


def run_of(chosen: range | None, count: int, name: str) -> tuple[int, int]:
    """The first and the number of the chosen elements, out of `count`. None means all."""
    if chosen is None:
        return 0, count
    if instance(chosen, range, name).step != 1 or not 0 <= chosen.start <= chosen.stop <= count:
        raise Error(ErrorKind.INDEX_OUT_OF_RANGE, name, detail=f"{chosen} is no run within {count}")
    return chosen.start, len(chosen)


def pair(values: ArrayLike, name: str) -> tuple[float, float]:
    """The two ends of a range."""
    FX.many(values, name, 2)
    low, high = np.asarray(values, np.float64)
    return float(low), float(high)


def stream(memory: Memory | None) -> abi.Stream:
    return abi.Stream(data=memory)


def stream_mut(memory: Memory | None) -> abi.StreamMut:
    return abi.StreamMut(data=memory)


def scratch(words: int) -> tuple[Memory, int]:
    """Scratch, as a pointer and a count."""
    return U32.zeros(words), words


def writable(array: NDArray[Any], name: str) -> NDArray[Any]:
    """A view of an array that a call may change in place. Check and pass the view."""
    view = plain_view(instance(array, np.ndarray, name))
    if not view.flags.writeable:
        raise ValueError(f"{name}: the array is read-only")
    return view
