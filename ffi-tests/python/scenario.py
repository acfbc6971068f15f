"""The scenario of examples/scenario through the Python package. It must print the same digests."""

from math import radians

import numpy as np

import sinew
from sinew.fixed import to_bits

PARENTS = [-1, 0, 1, 2]
OFFSETS = [(0, 0, 0), (0, 4, 0), (0, 4, 0), (0, 4, 0)]
TARGET = (3, 9, 2)


class Digest:
    """FNV-1a."""

    state = 2166136261

    def add(self, array):
        for byte in array.tobytes():
            self.state = (self.state ^ byte) * 16777619 % 2**32

    def add_words(self, words):
        self.add(np.asarray(words, "<u4"))

    def report(self, stage):
        print(f"{stage} {self.state:08x}")


def build_tube():
    """A square tube: four rings of four vertices, one at each joint."""
    corners = [(1, 1), (1, -1), (-1, -1), (-1, 1)]
    positions = [(x, 4 * ring, z) for ring in range(4) for x, z in corners]
    triangles = []
    for here in range(12):
        after = here // 4 * 4 + (here + 1) % 4
        triangles += [(here, after, after + 4), (here, after + 4, here + 4)]
    rings = np.arange(16) // 4
    joints = np.column_stack([rings, np.maximum(rings - 1, 0)])
    weights = np.where(rings[:, None] > 0, (25535, 40000), (65535, 0)) / 65535
    return sinew.Mesh(positions, triangles), sinew.Influences(joints, weights)


def pose_and_skin(digest, tube, influences, frames):
    pose = sinew.Rig3(PARENTS, OFFSETS).rest_pose()
    sinew.solve_two_bone3_pose(pose, 0, 1, 2, (3, 5, 1), pole=(0, 2, 9))
    sinew.solve_look_at_pose(pose, 2, (9, 7, -2), forward=(0, 1, 0), up=(0, 0, 1))
    world = pose.forward_kinematics()
    digest.add(to_bits(world, "affine3"))
    for skinning in ("linear", "dual_quaternion"):
        palette = sinew.Palette(world, np.linalg.inv(frames), skinning=skinning)
        digest.add(to_bits(sinew.Skin3(tube.positions, influences).pose(palette).positions))


def unwrap_and_paint(digest, tube, influences, frames):
    layout = sinew.Layout(grid=2, gutter=1 / 32)
    charts = sinew.Charts.fit(tube, sinew.BindPose(PARENTS, frames), influences)
    unwrapped = charts.unwrap(tube, layout)
    digest.add_words(np.column_stack([unwrapped.joints, to_bits(unwrapped.uvs, "uv")]))

    texture = np.zeros((32, 32, 3), np.uint8)
    canvas, orange = sinew.Canvas(texture, layout), (255, 128, 32)
    digest.add_words(canvas.dab(1, (18, 7), orange, radius=6, hardness=0.5))
    digest.add_words(canvas.seam_bleed(3, (18, 24), orange, radius=6, hardness=0.5))
    digest.add(texture)
    return texture


def solve_by_fabrik(digest):
    digest.add(to_bits(sinew.solve_fabrik(np.cumsum(OFFSETS, axis=0), TARGET).positions))
    limits = [sinew.ConeLimit((0, 1, 0), radians(45))] * 3 + [None]
    tail = map(sinew.FabrikJoint, PARENTS, OFFSETS, limits)
    digest.add(to_bits(sinew.solve_fabrik_tree(tail, [TARGET]).positions))


def solve_chains(digest):
    limits = (radians(-90), radians(90))
    hinges = map(sinew.HingeJoint, OFFSETS, [(0, 0, 1), (1, 0, 0), (0, 0, 1)], [limits] * 3)
    values = sinew.Chain([*hinges, sinew.FixedJoint(OFFSETS[3])]).solve(TARGET).values
    digest.add(to_bits(values, "angle"))

    motion = {"max_speed": radians(180), "max_acceleration": radians(720)}
    servos = sinew.ServoBank(
        sinew.Servo(channel=i, pulse_us=(500, 2500), limits=limits, **motion) for i in range(3)
    )
    servos.start(stagger=0.02)
    servos.set_goals(values)
    for _ in range(25):
        digest.add_words([pulse.microseconds for pulse in servos.update(0.02)])


def pose_and_draw(digest, texture):
    skeleton = sinew.Skeleton2(sinew.Bone2(i - 1, (4 if i else 0, 0), 4) for i in range(4))
    sinew.solve_two_bone2_pose(skeleton, 0, 1, (7, 1))
    sinew.solve_ccd2(skeleton, 3, (12, 4))
    world = skeleton.forward_kinematics()
    digest.add(to_bits(world, "affine2"))

    hull = [(20, 12), (16, 18), (8, 18), (4, 12), (8, 6), (16, 6)]
    screen = np.zeros((24, 24), np.uint16)
    for mesh in (
        sinew.build_ring((24, 24), hull, (12, 12), 0.5),
        sinew.build_ribbon((24, 24), 5, 3),
    ):
        posed = sinew.Skin2(mesh.positions, mesh.influences).pose(world).positions
        digest.add(to_bits(posed))
        sinew.draw_triangles2(screen, posed, mesh.triangles, texture=texture, uvs=mesh.uvs)
        digest.add(screen)


def main():
    digest = Digest()
    body = *build_tube(), sinew.Transform3(np.cumsum(OFFSETS, axis=0)).matrix()
    pose_and_skin(digest, *body)
    digest.report("skin")
    texture = unwrap_and_paint(digest, *body)
    digest.report("paint")
    solve_by_fabrik(digest)
    solve_chains(digest)
    digest.report("chains")
    pose_and_draw(digest, texture)
    digest.report("digest")


if __name__ == "__main__":
    main()
