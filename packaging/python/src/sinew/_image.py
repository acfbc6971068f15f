"""NumPy arrays as images, which calls read and paint where they lie."""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._arguments import writable
from ._raw import abi
from ._raw.error import Error
from ._raw.error_kind import ErrorKind
from ._raw.memory import Memory
from ._raw.numbers import COLOR, U8

Image = NDArray[np.uint8] | NDArray[np.uint16]
"""Rows from the top: uint8 of shape (h, w), (h, w, 3) or (h, w, 4), or (h, w) uint16 for RGB565."""

_FORMATS: dict[tuple[str, tuple[int, ...]], int] = {
    ("|u1", ()): abi.FORMAT_R8,
    ("|u1", (1,)): abi.FORMAT_R8,
    ("|u1", (3,)): abi.FORMAT_RGB8,
    ("|u1", (4,)): abi.FORMAT_RGBA8,
    ("<u2", ()): abi.FORMAT_RGB565,
}


@dataclass(frozen=True, eq=False)
class Band:
    """Some full-width rows of a picture. A picture made band by band equals one made whole."""

    rows: Image
    top: int
    picture_height: int


class PngHeader(NamedTuple):
    """The size and format of a PNG picture. `color_type` is PNG's own number."""

    width: int
    height: int
    bit_depth: int
    color_type: int
    has_alpha: bool


def check_size(width: int, height: int) -> None:
    """Refuses a picture that cannot be, before memory is set aside for it."""
    if not (1 <= width <= abi.IMAGE_MAX_SIDE and 1 <= height <= abi.IMAGE_MAX_SIDE):
        raise Error(ErrorKind.INVALID_SIZE, "picture")


def _describe(array: NDArray[Any], name: str) -> abi.Image:
    pixel_format = _FORMATS.get((array.dtype.str, array.shape[2:]))
    if pixel_format is None or array.ndim < 2:
        detail = f"{array.dtype} of shape {array.shape} is not grey, RGB, RGBA or RGB565"
        raise Error(ErrorKind.UNSUPPORTED_FORMAT, name, detail=detail)
    if array.size == 0:
        raise Error(ErrorKind.INVALID_SIZE, name)
    height, width = array.shape[:2]
    row = array[0].nbytes
    stride = array.strides[0] if height > 1 else row
    if stride < row or not array[0].flags.c_contiguous:
        detail = "to be painted in place, each row must be contiguous and lie after the one above"
        raise Error(ErrorKind.INVALID_STRIDE, name, detail=detail)
    size = stride * (height - 1) + row
    return abi.Image(
        pixels=Memory(U8, array),
        size=size,
        stride=stride,
        width=width,
        height=height,
        format=pixel_format,
    )


def image_to_read(image: Image, name: str) -> abi.Image:
    view = np.ascontiguousarray(image).view()
    # This lets calls on several threads read it at once.
    view.flags.writeable = False
    return _describe(view, name)


def image_to_paint(image: Image, name: str) -> abi.Image:
    return _describe(writable(image, name), name)


def band_to_paint(picture: Image | Band, name: str) -> abi.Band:
    band = picture if isinstance(picture, Band) else Band(picture, 0, 0)
    rows = image_to_paint(band.rows, name)
    return abi.Band(rows=rows, top=band.top, picture_height=band.picture_height)


def fill_image(image: Image, color: ArrayLike) -> None:
    """Stores one colour in every pixel, in the image's own format."""
    abi.image_fill(image_to_paint(image, "image"), color)


def get_pixel(image: Image, x: int, y: int) -> NDArray[np.uint8]:
    """The colour of one pixel as RGBA, whatever the image's format."""
    color = COLOR.zeros()
    abi.image_get(image_to_read(image, "image"), x, y, color)
    return color.bits


def read_png_header(data: bytes) -> PngHeader:
    """Reads the first 26 bytes of a PNG file."""
    start, header = Memory(U8, np.frombuffer(data, np.uint8)), abi.PngHeader()
    abi.png_header_parse(start, len(start), header)
    return header.into(PngHeader, has_alpha=bool(header.has_alpha))
