"""The options of brushes and strokes."""

from collections.abc import Mapping
from typing import Any, Literal, NamedTuple, TypedDict

import numpy as np
from numpy.typing import ArrayLike

from .._arguments import with_constants
from .._raw import abi
from .._raw.memory import CType, Floats
from .._raw.numbers import reals

Blend = Literal["normal", "multiply", "add", "erase"]


class BrushOptions(TypedDict, total=False):
    """A round brush.

    Attributes:
        radius: In texels, or in the mesh's units on a surface; 1 by default.
        hardness: The solid core's fraction of the radius, from 0 to 1, the default.
        opacity: From 0 to 1, the default.
        smooth_edge: Whether the core ends at least one texel inside the rim.
        blend: "normal" by default.
        force_scalar: Leaves vector instructions unused. The result is the same.
        fill_gutter: Whether, on a joint's chart, the gutter above and below follows the paint.
    """

    radius: float
    hardness: float
    opacity: float
    smooth_edge: bool
    blend: Blend
    force_scalar: bool
    fill_gutter: bool


class StrokeOptions(BrushOptions, total=False):
    """A brush, and how a stroke lays its dabs.

    Attributes:
        spacing: The distance between dabs in radii; 0.25 by default.
        lead: The distance before the first dab. To go on from an earlier call, start at its last
            point and pass its result's `lead`.
        pressure_scales_radius: On by default.
        pressure_scales_opacity: Off by default.
        finish: Whether the last point always gets a dab; turn it off for a stroke that will go on.
        seam_bleed: On by default. Off, a stroke on a chart tears at the cut.
    """

    spacing: float
    lead: float
    pressure_scales_radius: bool
    pressure_scales_opacity: bool
    finish: bool
    seam_bleed: bool


class StrokeResult(NamedTuple):
    """What a stroke did, and the distance from its last point to where the next dab would fall."""

    dab_count: int
    texel_count: int
    lead: float


def brush_of(options: Mapping[str, Any]) -> abi.BrushOptions:
    return abi.BrushOptions(**with_constants(options, blend=("BLEND", Blend)))


def stroke_columns(ctype: CType, points: ArrayLike, pressure: ArrayLike) -> dict[str, Floats]:
    """The fields of a stroke's points. One pressure serves for all."""
    positions, given = ctype.many(points, "points").floats, reals(pressure, "pressure")
    return {
        "position": positions,
        "pressure": given if given.ndim else np.full(len(positions), given),
    }
