// An arm reaches for a point.

using System;
using Sinew;

static class QuickStart
{
    static unsafe void Main()
    {
        // Shoulder, elbow and hand, in metres.
        Joint3[] arm =
        {
            Joint3.At(Constants.NoParent, 0, 0, 0),
            Joint3.At(0, 0, 0.35, 0),
            Joint3.At(1, 0, 0.30, 0),
        };
        var target = new Vec3(0.3, 0.4, 0.1);
        Transform3* pose = stackalloc Transform3[arm.Length];
        Affine3 hand;

        fixed (Joint3* joints = arm)
        {
            Api.Rig3RestPose(joints, arm.Length, pose);
            Api.TwoBone3SolvePose(joints, arm.Length, 0, 1, 2, &target, null, pose, null);
            Api.Rig3WorldMatrix(joints, arm.Length, pose, 2, &hand);
        }
        Console.WriteLine(FormattableString.Invariant($"hand at {hand[0, 3]:F3} {hand[1, 3]:F3} {hand[2, 3]:F3}"));
    }
}
