"""The numeric C types. Each refuses what it cannot hold, so nothing wraps."""

import math
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from .error import Error
from .error_kind import ErrorKind
from .floats import Element, quantize
from .memory import CType, Floats, Lead, Memory, check_shape

_RADIAN = 2**24 / math.tau
# The library's formats, by what they store for 1.
_ELEMENTS = {2**16: Element.FX, 2**24: Element.FACTOR, 2**30: Element.UNIT, _RADIAN: Element.ANGLE}
# As in the library: how far from (0, 0, 0, 1) each part of a matrix's last row may be.
_AFFINE_TOLERANCE = 1e-4


def numeric(value: object, name: str, whole: bool = False) -> NDArray[Any]:
    """An array of real numbers, or of integers if `whole`."""
    try:
        array = np.asarray(value).view()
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

    def stores_as_is(self, value: object) -> bool:
        return type(value) is int and not self.shape and self.least <= value <= self.most

    def encode(self, value: Any, name: str, lead: Lead) -> Memory:
        if not lead and self.stores_as_is(value):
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
    """Numbers that are stored as the nearest integer to `one` times their value.

    The library converts to its own formats. NumPy rounds to others, such as microseconds.
    """

    def __init__(
        self, one: ArrayLike, shape: tuple[int, ...] = (), dtype: DTypeLike = np.int32
    ) -> None:
        super().__init__(dtype, shape)
        self.one = np.asarray(one, np.float64)

    @cached_property
    def _formats(self) -> list[tuple[float, NDArray[np.intp]]]:
        """Each scale, and the places along the last axis that have it."""
        scales = sorted(set(self.one.ravel().tolist()))
        return [(scale, np.flatnonzero(self.one == scale)) for scale in scales]

    def encode(self, value: Any, name: str, lead: Lead) -> Memory:
        values = _shaped(numeric(value, name), name, lead, self.shape)
        return Memory(self, self.quantized(values, name))

    def quantized(self, values: NDArray[Any], name: str) -> NDArray[Any]:
        """The bits for values of the right shape."""
        if len(self._formats) == 1:
            return self._nearest(values, self._formats[0][0], name)
        bits = np.empty(values.shape, self.dtype)
        for scale, places in self._formats:
            bits[..., places] = self._nearest(values[..., places], scale, name)
        return bits

    def decode(self, bits: NDArray[Any]) -> Any:
        return bits / self.one if bits.ndim else float(bits / self.one)

    def _nearest(self, values: NDArray[Any], scale: float, name: str) -> NDArray[Any]:
        axes = len(self.shape)
        nearest: NDArray[Any]
        if scale in _ELEMENTS:
            nearest = quantize(_ELEMENTS[scale], values, name, axes)
        else:
            require(np.isfinite(values), ErrorKind.NOT_FINITE, name, axes)
            with np.errstate(over="ignore"):
                scaled = values.astype(np.float64) * scale
            nearest = np.trunc(scaled + np.copysign(0.5, scaled))
        if nearest.dtype != self.dtype:
            limits = np.iinfo(self.dtype)
            fits = (nearest >= limits.min) & (nearest <= limits.max)
            require(np.asarray(fits), ErrorKind.OUT_OF_RANGE, name, axes)
        return np.asarray(nearest, self.dtype)


class UnitLength(Fixed):
    """Vectors that the library brings to length 1."""

    def __init__(self, element: Element, parts: int) -> None:
        super().__init__(2**30, (parts,))
        self._element = element

    def quantized(self, values: NDArray[Any], name: str) -> NDArray[Any]:
        return quantize(self._element, values, name, 1)


class Direction(UnitLength):
    """The same, but zero stays zero, which some fields give a meaning."""

    def quantized(self, values: NDArray[Any], name: str) -> NDArray[Any]:
        is_given = values.any(-1, keepdims=True)
        bits: NDArray[Any] = super().quantized(np.where(is_given, values, 1), name) * is_given
        return bits


class Uv(Fixed):
    """Fractions from 0 to 1 of a texture. The highest value stands for 1 as well."""

    def quantized(self, values: NDArray[Any], name: str) -> NDArray[Any]:
        values = values.astype(np.float64)
        capped = np.where(values <= 1, np.minimum(values, 65535 / 65536), values)
        return super().quantized(capped, name)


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
            is_affine = np.abs(values[..., -1:, :] - self.last_row) < _AFFINE_TOLERANCE
            require(is_affine, ErrorKind.NOT_AFFINE, name, 2)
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
F64 = Float(np.float64)
COLOR = Color(np.uint8, (4,))

FX = Fixed(2**16)
UNIT = Fixed(2**30)
ANGLE = Fixed(_RADIAN)
VEC2 = Fixed(2**16, (2,))
VEC3 = Fixed(2**16, (3,))
DIR2 = Direction(Element.DIR2, 2)
DIR3 = Direction(Element.DIR3, 3)
QUAT = UnitLength(Element.QUAT, 4)
UV = Uv(2**16, (2,), np.uint16)
AFFINE2 = Affine(2)
AFFINE3 = Affine(3)
