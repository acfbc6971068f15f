import numpy as np
import pytest

import sinew
from reference import X, Y, Z, close, matrix2, matrix3, refused, rotation_matrix, turn, unit
from sinew import affine, fixed, quat, vector


@pytest.mark.parametrize(
    ("function", "wanted", "arity"),
    [
        (fixed.mul, np.multiply, 2),
        (fixed.div, np.divide, 2),
        (fixed.sqrt, np.sqrt, 1),
        (fixed.exp, np.exp, 1),
        (fixed.pow, np.power, 2),
        (fixed.lerp, lambda a, b, t: a + (b - a) * t, 3),
        (fixed.smoothstep, lambda t: 3 * t**2 - 2 * t**3, 1),
        (fixed.mul_unit, np.multiply, 2),
        (fixed.radians, np.radians, 1),
        (fixed.degrees, np.degrees, 1),
        (lambda angle: fixed.wrap(angle + 4 * np.pi), np.positive, 1),
        (fixed.sin, np.sin, 1),
        (fixed.cos, np.cos, 1),
        (fixed.atan2, np.arctan2, 2),
    ],
)
def test_arithmetic(function, wanted, arity, random):
    arguments = random.integers(2**14, 2**16, (arity, 2, 5)) / 2**16
    close(function(*arguments), wanted(*arguments), 3e-4)


def test_arguments_broadcast():
    close(fixed.mul([[1], [2]], [3, 4]), [[3, 4], [6, 8]], 0)
    assert fixed.mul(1.5, 2) == 3
    assert fixed.mul([], 2).shape == (0,)
    close(quat.rotate(turn(Z, np.pi / 2), [X, Y]), [Y, -X])


@pytest.mark.parametrize("size", [2, 3])
def test_vectors(size, random):
    a, b = random.uniform(-2, 2, (2, 6, size))
    close(vector.length(a), np.linalg.norm(a, axis=1))
    close(vector.direction(a), unit(a))
    close(vector.dot(a, b), (a * b).sum(1))
    close(vector.cross(a, b), np.cross(a, b) if size == 3 else np.linalg.det(np.stack([a, b], 1)))
    close(vector.rotate((2, 1), 0.4), matrix2(angle=0.4)[:2, :2] @ (2, 1))


def test_quaternions():
    a, b = turn((1, 2, 3), 0.8), turn((-1, 0, 2), 1.9)
    close(quat.from_axis_angle((1e300, 2e300, 3e300), 0.8), a)
    close(quat.from_arc(2 * X, Y), turn(Z, np.pi / 2))
    close(quat.axis(a), unit((1, 2, 3)))
    close(quat.angle(a), 0.8)
    close(quat.normalize(5 * a), a)
    close(rotation_matrix(quat.inverse(a)), rotation_matrix(a).T)
    close(rotation_matrix(quat.mul(a, b)), rotation_matrix(a) @ rotation_matrix(b))
    close(quat.slerp(quat.IDENTITY, a, 0.25), turn((1, 2, 3), 0.2))
    with refused("ZERO_LENGTH", "rotation"):
        quat.inverse((0, 0, 0, 0))


@pytest.mark.parametrize(
    ("a", "b"),
    [
        (matrix2((1, 2), 0.3, (2, 1)), matrix2((-3, 1), 2)),
        (matrix3((1, 2, 3), turn(X + Y, 1), (2, 1, 1)), matrix3(Z, turn(Z, 2))),
    ],
)
def test_matrices(a, b):
    point = np.arange(1.0, len(a))
    close(affine.mul(a, b[:-1]), a @ b)
    close(affine.inverse([a, b]), np.linalg.inv([a, b]))
    close(affine.transform_point(a, point), a[:-1] @ (*point, 1))
    close(affine.transform_vector(a, point), a[:-1] @ (*point, 0))


def test_transforms():
    close(sinew.Transform2((1, 2), [0.3, 1], (2, 3)).matrix()[1], matrix2((1, 2), 1, (2, 3)))
    parts = (1, 2, 3), turn(X + Z, 1), (2, 3, 4)
    close(sinew.Transform3(*parts).matrix(), matrix3(*parts))
    found = sinew.Transform3.from_matrix(matrix3(*parts))
    close(np.concatenate([found.position, found.rotation, found.scale]), np.concatenate(parts))
    assert repr(found).startswith("Transform3(position=array([1., 2., 3.])")
