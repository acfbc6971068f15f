"""Influences, skinning, flat meshes and binding."""

from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import sinew
from reference import X, Y, close, matrix2, matrix3, refused, tube, turn, unit

HULL = [(20, 12), (16, 18), (8, 18), (4, 12), (8, 6), (16, 6)]


def weighted(random, slots):
    joints = random.permuted(np.tile(np.arange(8), (20, 1)), axis=1)[:, :slots]
    return joints, random.dirichlet(np.ones(slots), 20)


def blend(matrices, joints, weights):
    return np.einsum("vs,vsij->vij", weights, np.asarray(matrices)[joints])


def test_weights_are_rounded_to_sum_to_one(random):
    influences = sinew.Influences([(0, 1, 2), (3, 4, 5)], [(0.5, 0, 0.5), (0.333, 0.333, 0.333)])
    steps = np.rint(influences.weights * 65535)
    assert steps.sum(1).tolist() == [65535, 65535] and steps[0, 1] == 0
    close(influences.weights[1], (1 / 3, 1 / 3, 1 / 3, 0))
    first = sinew.Influences(*weighted(random, 7))
    close(sinew.Influences(first.joints, first.weights).weights, first.weights, 0)
    with pytest.raises(ValueError, match="read-only"):
        first.weights[0] = 0
    for weight in (-0.1, 255):
        with refused("OUT_OF_RANGE", "weights", 1):
            sinew.Influences([[0], [0]], [[1], [weight]])
    with refused("TOO_MANY_INFLUENCES"):
        sinew.Influences([range(9)], [[0.1] * 9])
    with refused("WEIGHT_SUM", index=0):
        sinew.Skin3([X], sinew.Influences([[0]], [[0.5]])).pose(sinew.Palette([np.eye(4)]))


def test_clean_up():
    cleaned = sinew.Influences.clean([(5, 2, 5, 7)], [(100, 200, 500, 10)], slots=2)
    assert cleaned.joints.tolist() == [[5, 2, 0, 0]]
    close(cleaned.weights, [(0.75, 0.25, 0, 0)])
    joints, weights = cleaned.to_bytes(2)
    assert (joints.tolist(), weights.tolist()) == ([[5, 2]], [[191, 64]])
    cleaned.check(6)
    with refused("INDEX_OUT_OF_RANGE", index=0):
        cleaned.check(5)
    with refused("NO_WEIGHT", "vertex", 1):
        sinew.Influences.clean([[0], [0]], [[1], [0]])


@pytest.mark.parametrize("slots", [3, 8])
def test_skinning_in_space(slots, random):
    joints, weights = weighted(random, slots)
    world = [matrix3(random.normal(size=3), turn(random.normal(size=3), 0.5)) for _ in range(8)]
    points, tangents = random.uniform(-1, 1, (20, 3)), unit(random.normal(size=(20, 3)))
    skin = sinew.Skin3(points, sinew.Influences(joints, weights), tangents=tangents)
    palette = sinew.Palette(world, [matrix3(-Y)] * 8)
    blended, posed = blend(world @ matrix3(-Y), joints, weights), skin.pose(palette)
    close(
        posed.positions,
        np.einsum("vij,vj->vi", blended[:, :3, :3], points) + blended[:, :3, 3],
        3e-4,
    )
    close(posed.tangents, unit(np.einsum("vij,vj->vi", blended[:, :3, :3], tangents)), 1e-3)
    assert posed.normals is None
    close(
        skin.pose(palette, vertices=range(5, 9), force_scalar=True).positions,
        posed.positions[5:9],
        0,
    )

    buffer = np.full((20, 8), 9, np.float32)
    skin.pose_into(palette, buffer[:, :3], tangents=buffer[:, 4:7])
    close(buffer, np.column_stack([posed.positions, [9] * 20, posed.tangents, [9] * 20]), 1e-6)
    for view in (buffer[::-1, :3], buffer[:, :6:2]):
        with refused("INVALID_STRIDE"):
            skin.pose_into(palette, view)
    with refused("LENGTH_MISMATCH"):
        skin.pose_into(palette, buffer[1:, :3])
    with refused("OVERLAP"):
        skin.pose_into(palette, buffer[:, :3], tangents=buffer[:, 2:5])
    with pytest.raises(TypeError, match="float32"):
        skin.pose_into(palette, np.zeros((20, 3)))


def test_dual_quaternions_keep_the_girth():
    skin = sinew.Skin3([X], sinew.Influences([(0, 1)], [(0.5, 0.5)]), normals=[X])
    posed = skin.pose(
        sinew.Palette([np.eye(4), matrix3(rotation=turn(Y, 2))], skinning="dual_quaternion")
    )
    close([*posed.positions, *posed.normals], [(np.cos(1), 0, -np.sin(1))] * 2, 1e-3)


def test_skinning_in_the_plane(random):
    joints, weights = weighted(random, 2)
    world = [matrix2(random.normal(size=2), random.uniform(-1, 1), (2, 1)) for _ in range(8)]
    points, blended = random.uniform(-1, 1, (20, 2)), blend(world, joints, weights)
    outline = {"tangents": [(1, 1)] * 20, "normals": [(-1, 1)] * 20}
    skin = sinew.Skin2(points, sinew.Influences(joints, weights), **outline)
    positions, normals, tangents = skin.pose(world)
    close(positions, np.einsum("vij,vj->vi", blended[:, :2, :2], points) + blended[:, :2, 2], 3e-4)
    close(tangents, unit(blended[:, :2] @ (1, 1, 0)), 1e-3)
    close(normals, tangents[:, ::-1] * (-1, 1), 1e-3)
    singles = np.zeros((4, 2), np.float32)
    skin.pose_into(world, singles, vertices=range(16, 20))
    close(singles, positions[16:], 1e-6)


def area(mesh):
    corners = mesh.positions[mesh.triangles]
    return np.abs(np.linalg.det(corners[:, 1:] - corners[:, :1])).sum() / 2


def test_a_ring():
    ring = sinew.build_ring((24, 24), HULL, (12, 12), 0.5, joints=[7, 9], cover_corners=True)
    close(area(ring), 24 * 24, 0.01)
    close(ring.uvs, ring.positions / 24)
    close(ring.positions[12:18], (np.array(HULL) + 12) / 2)
    assert ring.hull_count == 6 and set(ring.influences.joints[:12, 0]) == {7}

    six = {"control_angles": np.arange(6), "even_hub": True}
    hub = sinew.build_ring((24, 24), HULL, (12, 12), 0.5, **six).influences.weights[18]
    close(hub, [1 / 6] * 6 + [0, 0])
    jaw = sinew.build_ring((24, 24), HULL, (12, 12), 0.5, bias=sinew.RingBias(0, 0, 1))
    assert (jaw.influences.weights[jaw.positions[:, 1] <= 12, 0] == 1).all()
    with refused("TOO_FEW_HULL_POINTS"):
        sinew.build_ring((24, 24), HULL[:5], (12, 12), 0.5)


def test_a_ribbon_and_its_encoding():
    ribbon = sinew.build_ribbon((10, 40), rows=5, control_count=2)
    close(area(ribbon), 400)
    world = [matrix2((5, 20 * bone), 0.5) for bone in range(3)]
    setup = sinew.SetupPose2(world, indices=[4, 5, 6], placement=matrix2((1, 0)))
    words = setup.encode(ribbon.positions, ribbon.influences)
    assert words[[0, 1, 4]].tolist() == [1, 4, 65535]
    close(words[2:4] / 65536, np.linalg.inv(world[0])[:2] @ (1, 0, 1))
    positions, influences = setup.decode(words)
    close(positions, ribbon.positions, 1e-3)
    close(influences.weights, ribbon.influences.weights, 0)
    with refused("RUN_LENGTHS"):
        setup.decode(words[:-1])


def test_binding_whole_and_among_threads():
    mesh, pose = tube()
    whole, height = sinew.bind(mesh, pose, resolution=32), mesh.positions[:, 1]
    close(whole.weights.sum(1), 1, 1e-12)
    assert set(whole.joints[height < 0.8, 0]) == {0}
    assert set(whole.joints[(height > 1.2) & (height < 1.7), 0]) == {1}
    without = sinew.bind(mesh, pose, left_out=[0], resolution=32)
    assert not without.weights[without.joints == 0].any()

    binding = sinew.Binding(mesh, pose, resolution=32)
    twin = binding.copy()
    with ThreadPoolExecutor(2) as pool:
        list(pool.map(sinew.Binding.measure, [binding, twin], [range(1), range(1, 3)]))
    with refused("NOT_PREPARED"):
        binding.influences()
    binding.merge(twin)
    close(binding.influences(range(16, 99)).weights, whole.weights[16:99], 0)

    voxels = binding.voxels()
    places = (np.argwhere(voxels.densities > 0)[:, ::-1] + voxels.first) * voxels.voxel_size
    close([places.min(0), places.max(0)], [(-0.3, 0, -0.3), (0.3, 2, 0.3)], 1.5 * voxels.voxel_size)
    with refused("INVALID_OPTION", "resolution"):
        sinew.bind(mesh, pose, resolution=4)


def weight_of(influences, joint):
    return (influences.weights * (influences.joints == joint)).sum(1)


def test_the_geodesic_method_is_softer():
    mesh, pose = tube()
    heat, geodesic = (sinew.bind(mesh, pose, resolution=32, method=m) for m in ("heat", "geodesic"))
    assert geodesic.weights[:, 0].mean() < heat.weights[:, 0].mean()
    with refused("UNKNOWN_CONSTANT", "method"):
        sinew.bind(mesh, pose, method="envelope")


def test_a_control_gets_no_weight_unless_it_is_said_to_deform():
    mesh, _ = tube()
    frames = np.tile(np.eye(4), (4, 1, 1))
    frames[:, 1, 3] = 0, 0.7, 1.4, 1.4
    pose = sinew.BindPose([-1, 0, 1, -1], frames)
    assert sinew.Binding(mesh, pose, resolution=32).controls() == [3]
    assert not weight_of(sinew.bind(mesh, pose, resolution=32), 3).any()
    assert weight_of(sinew.bind(mesh, pose, deforming=[3], resolution=32), 3).any()


def test_weights_are_copied_kept_and_made_rigid():
    mesh, pose = tube()
    upper = mesh.positions[:, 1] / 2
    old = sinew.Influences([(0, 2)] * len(upper), np.column_stack([1 - upper, upper]))
    sleeve = sinew.Mesh(mesh.positions * (1.01, 1, 1.01), mesh.triangles)
    close(weight_of(sinew.copy_weights(mesh, old, sleeve, close_distance=0.1), 2), upper, 0.005)

    kept = sinew.keep_weights(old, [2], sinew.bind(mesh, pose, left_out=[2], resolution=32))
    close(weight_of(kept, 2), weight_of(old, 2), 0)
    close(kept.weights.sum(1), 1, 1e-12)

    rigid = sinew.make_rigid(old, range(8, 40))
    close(weight_of(rigid, 0)[8:40], 1, 0)
    close(rigid.weights[40:], old.weights[40:], 0)
