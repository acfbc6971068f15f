"""Expected values in float64, and things that several tests build."""

from contextlib import contextmanager

import numpy as np
import pytest

import sinew

STEP = 2**-16
X, Y, Z = np.eye(3)


def close(found, wanted, tolerance=1e-4):
    np.testing.assert_allclose(found, wanted, rtol=0, atol=tolerance)
    assert np.ndim(wanted) == 0 or np.shape(found) == np.shape(wanted)


@contextmanager
def refused(kind, subject=None, index=None):
    with pytest.raises(sinew.Error) as caught:
        yield
    assert caught.value.kind == sinew.ErrorKind[kind], str(caught.value)
    assert subject is None or subject in caught.value.subject
    assert index is None or caught.value.index == index


def unit(vectors):
    return np.asarray(vectors) / np.linalg.norm(vectors, axis=-1, keepdims=True)


def turn(axis, angle):
    return np.append(unit(axis) * np.sin(angle / 2), np.cos(angle / 2))


def rotation_matrix(quaternion):
    cross = np.cross(np.eye(3), quaternion[:3])
    return np.eye(3) + 2 * quaternion[3] * cross + 2 * cross @ cross


def matrix3(position=(0, 0, 0), rotation=(0, 0, 0, 1), scale=1):
    matrix = np.eye(4)
    matrix[:3, :3], matrix[:3, 3] = rotation_matrix(np.asarray(rotation)) * scale, position
    return matrix


def matrix2(position=(0, 0), angle=0, scale=1):
    matrix, sin, cos = np.eye(3), np.sin(angle), np.cos(angle)
    matrix[:2, :2], matrix[:2, 2] = np.array([[cos, -sin], [sin, cos]]) * scale, position
    return matrix


def world_of(pose):
    world = []
    for parent, *local in zip(
        pose.rig.parents, pose.position, pose.rotation, pose.scale, strict=True
    ):
        world.append((np.eye(4) if parent < 0 else world[parent]) @ matrix3(*local))
    return np.array(world)


def spine(count=3):
    """Joints 1 apart, up the y axis."""
    return sinew.Rig3(np.arange(count) - 1, np.outer(np.arange(count) > 0, Y))


def flat_spine(count=3, **first):
    """Bones 10 long, along the x axis."""
    rest = (sinew.Bone2(i - 1, (10, 0), 10, name=f"bone{i}") for i in range(1, count))
    return sinew.Skeleton2([sinew.Bone2(-1, (0, 0), 10, **first), *rest])


def tube():
    """A tube of radius 0.3 around `spine()`, and the joints' bind pose."""
    angle, height = np.meshgrid(np.arange(16) * np.pi / 8, np.linspace(0, 2, 17))
    points = np.stack([0.3 * np.sin(angle), height, 0.3 * np.cos(angle)], -1).reshape(-1, 3)
    triangles = []
    for here in range(16 * 16):
        after = here - here % 16 + (here + 1) % 16
        triangles += [(here, after, after + 16), (here, after + 16, here + 16)]
    frames = world_of(spine().rest_pose())
    return sinew.Mesh(points, triangles), sinew.BindPose([-1, 0, 1], frames)


def square():
    """The unit square in the plane z = 0, which is its own atlas of one tile."""
    corners = np.array([(0, 0), (1, 0), (1, 1), (0, 1)])
    return sinew.AtlasMesh(
        np.pad(corners, ((0, 0), (0, 1))), [(0, 1, 2), (0, 2, 3)], corners, sinew.Layout(1)
    )
