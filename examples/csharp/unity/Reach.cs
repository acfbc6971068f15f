// Brings a character's hand to a target after each frame's animation. Put it on the character's root.

using Sinew;
using UnityEngine;

public sealed class Reach : MonoBehaviour
{
    public Transform shoulder, elbow, hand, target, pole;

    public unsafe void LateUpdate()
    {
        var limb = new Limb3 { Root = InModel(shoulder), Mid = InModel(elbow), Tip = InModel(hand) };
        var goal = InModel(target);
        var options = TwoBone3Options.Default;
        options.UsePole = 1;
        options.Pole = InModel(pole);

        TwoBone3Result result;
        Api.TwoBone3Solve(&limb, &goal, &options, &result);

        // Both rotations start from the pose as it came in, and the elbow follows the shoulder.
        Quaternion elbowRotation = InWorld(result.Lower) * elbow.rotation;
        shoulder.rotation = InWorld(result.Upper) * shoulder.rotation;
        elbow.rotation = elbowRotation;
    }

    // Unity's world is left-handed and can be large: go to the character's space, and flip z.
    Vec3 InModel(Transform joint)
    {
        Vector3 point = transform.InverseTransformPoint(joint.position);
        return new Vec3(point.x, point.y, -point.z);
    }

    // Flipping z negates the x and y of a quaternion.
    Quaternion InWorld(Quat rotation)
    {
        var inModel = new Quaternion(-(float)rotation.X, -(float)rotation.Y, (float)rotation.Z, (float)rotation.W);
        return transform.rotation * inModel * Quaternion.Inverse(transform.rotation);
    }
}
