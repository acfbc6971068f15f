"""The first stage of tools/calls/scenario.txt in everyday Python. It must print the same digest."""

import numpy as np

import sinew
from sinew.fixed import to_bits

PARENTS = [-1, 0, 1, 2]
OFFSETS = [(0, 0, 0), (0, 4, 0), (0, 4, 0), (0, 4, 0)]


class Digest:
    """FNV-1a."""

    state = 2166136261

    def add(self, array):
        for byte in array.tobytes():
            self.state = (self.state ^ byte) * 16777619 % 2**32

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


def main():
    digest = Digest()
    body = *build_tube(), sinew.Transform3(np.cumsum(OFFSETS, axis=0)).matrix()
    pose_and_skin(digest, *body)
    digest.report("skin")


if __name__ == "__main__":
    main()
