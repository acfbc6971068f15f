// The first stage of tools/calls/scenario.txt, as a user of C# would write it.
// It must print the same digest.

using System;
using System.Runtime.InteropServices;
using Sinew;

static unsafe class Program
{
    const ushort Root = Constants.NoParent;

    static uint digest = 2166136261;

    static readonly Vec3* Tube = (Vec3*)Zeroed(16 * sizeof(Vec3));
    static readonly Influences TubeInfluences = NewInfluences(16);

    /// <summary>Memory that lasts as long as the program.</summary>
    static void* Zeroed(int size) => (void*)GCHandle.Alloc(new ulong[size / 8 + 1], GCHandleType.Pinned).AddrOfPinnedObject();

    static Influences NewInfluences(int count) =>
        new Influences { Joints = new Stream(Zeroed(count * 8)), Weights = new Stream(Zeroed(count * 8)) };

    static void Hash(void* data, int size)
    {
        for (int i = 0; i < size; i++)
            digest = unchecked((digest ^ ((byte*)data)[i]) * 16777619);
    }

    static void Report(string stage) => Console.WriteLine($"{stage} {digest:x8}");

    /// <summary>A square tube: four rings of four vertices, one at each joint.</summary>
    static void BuildTube()
    {
        ushort* joints = (ushort*)TubeInfluences.Joints.Data, weights = (ushort*)TubeInfluences.Weights.Data;
        for (int i = 0; i < 16; i++)
        {
            int ring = i / 4, corner = i % 4;
            Tube[i] = new Vec3(corner < 2 ? 1 : -1, ring * 4, corner % 3 == 0 ? 1 : -1);
            joints[4 * i] = (ushort)ring;
            joints[4 * i + 1] = (ushort)Math.Max(ring - 1, 0);
            weights[4 * i] = (ushort)(ring > 0 ? 25535 : 65535);
            weights[4 * i + 1] = (ushort)(ring > 0 ? 40000 : 0);
        }
    }

    /// <summary>The inverse of each joint's frame at rest.</summary>
    static Affine3* InverseBind()
    {
        var frames = (Affine3*)Zeroed(4 * sizeof(Affine3));
        for (int joint = 0; joint < 4; joint++)
        {
            Affine3 frame = Affine3.Identity;
            frame[1, 3] = -4 * joint;
            frames[joint] = frame;
        }
        return frames;
    }

    static void PoseAndSkin()
    {
        Vec3 handTarget = new Vec3(3, 5, 1), gazeTarget = new Vec3(9, 7, -2);
        var gaze = new Gaze { Forward = new Dir3(0, 1, 0), Up = new Dir3(0, 0, 1) };
        Transform3* pose = stackalloc Transform3[4];
        Affine3* world = stackalloc Affine3[4];
        var reach = TwoBone3Options.Default;
        reach.UsePole = 1;
        reach.Pole = new Vec3(0, 2, 9);
        fixed (Joint3* arm = new[] { Joint3.At(Root, 0, 0, 0), Joint3.At(0, 0, 4, 0), Joint3.At(1, 0, 4, 0), Joint3.At(2, 0, 4, 0) })
        {
            Api.Rig3RestPose(arm, 4, pose);
            Api.TwoBone3SolvePose(arm, 4, 0, 1, 2, &handTarget, &reach, pose, null);
            Api.LookAtSolvePose(arm, 4, 2, &gaze, &gazeTarget, null, pose, null);
            Api.Rig3ForwardKinematics(arm, 4, pose, world);
        }
        Hash(world, 4 * sizeof(Affine3));

        Count words = Api.PaletteLen(4);
        uint* palette = stackalloc uint[(int)words];
        Vec3* posed = stackalloc Vec3[16];
        var influences = TubeInfluences;
        var rest = new Vertices { Positions = new Stream(Tube) };
        var output = new VerticesMut { Positions = new StreamMut(posed) };
        foreach (uint skinning in new[] { Constants.SkinningLinear, Constants.SkinningDualQuaternion })
        {
            Api.PalettePrepare(world, InverseBind(), 4, skinning, palette, words);
            Api.Skin3(palette, words, &influences, &rest, 16, 0, 16, null, &output);
            Hash(posed, 16 * sizeof(Vec3));
        }
    }

    static void Main()
    {
        BuildTube();
        PoseAndSkin();
        Report("skin");
    }
}
