"""Floats to fixed point, by the library, so that every language gets the same bits."""

import ctypes
from enum import IntEnum

import numpy as np
from numpy.typing import NDArray

from .error import Error, checked
from .library import LIBRARY
from .memory import Floats
from .pins import address_of


class Element(IntEnum):
    """The header's SINEW_ELEMENT_*. `abi` has them too, but is built on this module."""

    FX = 0
    ANGLE = 1
    UNIT = 2
    DIR2 = 5
    DIR3 = 6
    QUAT = 7
    FACTOR = 8


_WIDTHS = {Element.DIR2: 2, Element.DIR3: 3, Element.QUAT: 4}

_Stream = ctypes.c_size_t * 2
_from_f64 = ctypes.CFUNCTYPE(
    ctypes.c_int32, ctypes.c_uint32, _Stream, _Stream, ctypes.c_size_t, ctypes.c_void_p
)(("sinew_stream_from_f64", LIBRARY))


def quantize(element: Element, values: Floats, name: str, element_axes: int) -> NDArray[np.int32]:
    """The nearest integers. A refusal's index counts along the first axis that is no element's."""
    # No one else has these two arrays, so they need no pins.
    floats, bits = np.array(values, np.float64, order="C"), np.empty(values.shape, np.int32)
    count = floats.size // _WIDTHS.get(element, 1)
    try:
        checked(_from_f64, element, _Stream(address_of(floats)), _Stream(address_of(bits)), count)
    except Error as error:
        is_listed = error.index is not None and floats.ndim > element_axes
        index = (error.index or 0) * len(floats) // count if is_listed else None
        raise Error(error.kind, name, index) from None
    return bits
