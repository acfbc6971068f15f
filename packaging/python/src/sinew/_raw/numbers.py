"""The numeric C types. Each refuses what it cannot hold, so nothing wraps."""

import math
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from .error import Error
from .error_kind import ErrorKind
from .memory import CType, Floats, Lead, Memory, check_shape


def numeric(value: object, name: str, whole: bool = False) -> NDArray[Any]:
    """An array of real numbers, or of integers if `whole`."""
    try:
        array = np.asarray(value)
    except ValueError:
        raise Error(ErrorKind.LENGTH_MISMATCH, name, detail="the rows differ in length") from None
    if array.dtype.kind in ("biu" if whole else "biuf"):
        return array
    if array.size == 0:
        return np.zeros(array.shape, np.int64)
    if array.dtype == object and all(isinstance(item, int) for item in array.flat):
        raise Error(ErrorKind.OUT_OF_RANGE, name)
    found = type(value).__name__ if array.ndim == 0 else array.dtype
    raise TypeError(f"{name}: expected {'integers' if whole else 'real numbers'}, not {found}")


def reals(value: object, name: str) -> Floats:
    return numeric(value, name).astype(np.float64, order="C")


def require(good: NDArray[np.bool_], kind: ErrorKind, name: str, element_axes: int = 0) -> None:
    """Refuses unless all is good, with the index of the first element that is not."""
    if not good.all():
        raise Error(kind, name, int(np.argwhere(~good)[0, 0]) if good.ndim > element_axes else None)


def _shaped(array: NDArray[Any], name: str, lead: Lead, element: tuple[int, ...]) -> NDArray[Any]:
    if array.shape == (0,) and lead is not None and len(lead) == 1:
        array = array.reshape(0, *element)
    check_shape(array.shape, name, lead, element)
    return array


class Integer(CType):
    def __init__(self, dtype: DTypeLike, shape: tuple[int, ...] = ()) -> None:
        super().__init__(dtype, shape)
        limits = np.iinfo(self.dtype)
        self.least, self.most = int(limits.min), int(limits.max)

    def encode(self, value: Any, name: str, lead: Lead) -> Memory:
        if type(value) is int and not (lead or self.shape) and self.least <= value <= self.most:
            return Memory(self, np.array(value, self.dtype))
        array = _shaped(numeric(value, name, whole=True), name, lead, self.shape)
        if array.size and not self.least <= int(array.min()) <= int(array.max()) <= self.most:
            exact = array.astype(object)
            fits = np.asarray((exact >= self.least) & (exact <= self.most), bool)
            require(fits, ErrorKind.OUT_OF_RANGE, name, len(self.shape))
        return Memory(self, array.astype(self.dtype, order="C"))

    def decode(self, bits: NDArray[Any]) -> Any:
        return bits.copy() if bits.ndim else int(bits)


class Color(Integer):
    """Red, green, blue and optionally alpha, as bytes."""

    def encode(self, value: Any, name: str, lead: Lead) -> Memory:
        array = numeric(value, name, whole=True)
        if array.shape[-1:] == (3,):
            array = np.concatenate([array, np.full((*array.shape[:-1], 1), 255, np.uint8)], -1)
        return super().encode(array, name, lead)


class Fixed(CType):
    """Numbers that are stored as the nearest integer to `one` times their value."""

    def __init__(
        self, one: ArrayLike, shape: tuple[int, ...] = (), dtype: DTypeLike = np.int32
    ) -> None:
        super().__init__(dtype, shape)
        self.one = np.asarray(one, np.float64)
        limits = np.iinfo(self.dtype)
        self.least, self.most = (limits.min - 0.25) / self.one, (limits.max + 0.25) / self.one

    def prepare(self, values: Floats, name: str) -> Floats:
        """A subclass's turn with values of the right shape."""
        return values

    def encode(self, value: Any, name: str, lead: Lead) -> Memory:
        values = _shaped(reals(value, name), name, lead, self.shape)
        values = self.prepare(values, name)
        fits = (values >= self.least) & (values <= self.most)
        if not fits.all():
            require(np.isfinite(values), ErrorKind.NOT_FINITE, name, len(self.shape))
            require(fits, ErrorKind.OUT_OF_RANGE, name, len(self.shape))
        # Halves round away from zero, as they do in the library.
        return Memory(self, np.array(values * self.one + np.copysign(0.5, values), self.dtype))

    def decode(self, bits: NDArray[Any]) -> Any:
        return bits / self.one if bits.ndim else float(bits / self.one)


class Direction(Fixed):
    """Vectors that are brought to length 1. Zero stays zero, which some fields give a meaning."""

    def prepare(self, values: Floats, name: str) -> Floats:
        require(np.isfinite(values), ErrorKind.NOT_FINITE, name, 1)
        # Dividing by the largest first keeps the squares from overflowing or vanishing.
        largest = np.abs(values).max(-1, keepdims=True)
        scaled = values / np.where(largest == 0, 1, largest)
        length = np.sqrt((scaled * scaled).sum(-1, keepdims=True))
        # What the library wrote comes back with its very bits.
        keep = (largest == 0) | (np.abs(np.minimum(largest, 2) * length - 1) < 1e-6)
        return np.where(keep, values, scaled / np.maximum(length, 1))


class Rotation(Direction):
    def prepare(self, values: Floats, name: str) -> Floats:
        require(np.asarray(values.any(-1)), ErrorKind.ZERO_LENGTH, name)
        return super().prepare(values, name)


class Uv(Fixed):
    """Shares from 0 to 1 of a texture. The last step stands for 1 as well."""

    def prepare(self, values: Floats, name: str) -> Floats:
        return np.where(values <= 1, np.minimum(values, 65535 / 65536), values)


class Affine(Fixed):
    """Square matrices for column vectors. On the way in, the last row may be left out."""

    def __init__(self, dimensions: int) -> None:
        super().__init__([2**24] * dimensions + [2**16], (dimensions, dimensions + 1))
        self.last_row = np.eye(dimensions + 1)[-1:]

    def encode(self, value: Any, name: str, lead: Lead) -> Memory:
        values, side = reals(value, name), self.shape[1]
        if values.shape[-2:] == (side, side):
            check_shape(values.shape, name, lead, (side, side))
            require(np.isfinite(values), ErrorKind.NOT_FINITE, name, 2)
            require(
                np.abs(values[..., -1:, :] - self.last_row) < 1e-4, ErrorKind.NOT_AFFINE, name, 2
            )
            values = values[..., :-1, :]
        return super().encode(values, name, lead)

    def decode(self, bits: NDArray[Any]) -> Any:
        last_rows = np.broadcast_to(self.last_row, (*bits.shape[:-2], *self.last_row.shape))
        return np.concatenate([bits / self.one, last_rows], -2)


class Float(CType):
    def encode(self, value: Any, name: str, lead: Lead) -> Memory:
        return Memory(self, _shaped(reals(value, name), name, lead, ()).astype(self.dtype))

    def decode(self, bits: NDArray[Any]) -> Any:
        return bits.copy() if bits.ndim else float(bits)


U8 = Integer(np.uint8)
U16 = Integer(np.uint16)
I16 = Integer(np.int16)
U32 = Integer(np.uint32)
I32 = Integer(np.int32)
U64 = Integer(np.uint64)
I64 = Integer(np.int64)
USIZE = Integer(np.uintp)
F32 = Float(np.float32)
COLOR = Color(np.uint8, (4,))

FX = Fixed(2**16)
UNIT = Fixed(2**30)
ANGLE = Fixed(2**24 / math.tau)
VEC2 = Fixed(2**16, (2,))
VEC3 = Fixed(2**16, (3,))
DIR2 = Direction(2**30, (2,))
DIR3 = Direction(2**30, (3,))
QUAT = Rotation(2**30, (4,))
UV = Uv(2**16, (2,), np.uint16)
AFFINE2 = Affine(2)
AFFINE3 = Affine(3)
