"""An arm reaches for a point."""

import sinew

# Shoulder, elbow and hand, in metres.
arm = sinew.Rig3(parents=[-1, 0, 1], position=[(0, 0, 0), (0, 0.35, 0), (0, 0.30, 0)])
pose = arm.rest_pose()
sinew.solve_two_bone3_pose(pose, root=0, mid=1, tip=2, target=(0.3, 0.4, 0.1))

x, y, z = pose.world_matrix(2)[:3, 3]
print(f"hand at {x:.3f} {y:.3f} {z:.3f}")
