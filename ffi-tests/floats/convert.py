"""convert.py CASES BITS: converts what tools/calls/src/bin/floats.rs wrote."""

import sys
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from sinew.fixed import to_bits


def convert(cases: NDArray[np.floating]) -> NDArray[np.int32]:
    quats, directions, matrices, points, angles = np.split(cases, [4, 7, 23, 26], axis=1)
    columns = [
        to_bits(quats, "quat"),
        to_bits(directions, "dir3"),
        to_bits(matrices.reshape(-1, 4, 4), "affine3").reshape(-1, 12),
        to_bits(points),
        to_bits(angles, "angle"),
    ]
    return np.hstack(columns)


floats, doubles = np.split(np.fromfile(sys.argv[1]).reshape(-1, 27), 2)
bits = np.vstack([convert(floats.astype(np.float32)), convert(doubles)])
Path(sys.argv[2]).write_bytes(bits.tobytes())
