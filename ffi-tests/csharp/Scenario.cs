// The scenario of examples/scenario through the C# bindings. It must print the same digests.

using System;
using System.Runtime.InteropServices;
using Sinew;

static unsafe class Scenario
{
    const ushort Root = Constants.NoParent;

    static uint digest = 2166136261;

    static readonly Image Texture = NewImage(32, 3, Constants.FormatRgb8);
    static readonly Vec3* Tube = (Vec3*)Zeroed(16 * sizeof(Vec3));
    static readonly uint* TubeIndices = (uint*)Zeroed(24 * 3 * sizeof(uint));
    static readonly Influences TubeInfluences = NewInfluences(16);

    /// <summary>Memory that lasts as long as the program.</summary>
    static void* Zeroed(int size) => (void*)GCHandle.Alloc(new ulong[size / 8 + 1], GCHandleType.Pinned).AddrOfPinnedObject();

    static Image NewImage(int side, int pixelSize, uint format)
    {
        int size = side * side * pixelSize;
        return new Image { Pixels = (byte*)Zeroed(size), Size = size, Width = (uint)side, Height = (uint)side, Format = format };
    }

    static Influences NewInfluences(int count) =>
        new Influences { Joints = new Stream(Zeroed(count * 8)), Weights = new Stream(Zeroed(count * 8)) };

    static void Hash(void* data, int size)
    {
        for (int i = 0; i < size; i++)
            digest = unchecked((digest ^ ((byte*)data)[i]) * 16777619);
    }

    static void Hash(uint word) => Hash(&word, sizeof(uint));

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
        for (int i = 0; i < 24; i++)
        {
            uint here = (uint)i / 2, next = here / 4 * 4 + (here + 1) % 4;
            TubeIndices[3 * i] = here;
            TubeIndices[3 * i + 1] = i % 2 == 1 ? next + 4 : next;
            TubeIndices[3 * i + 2] = i % 2 == 1 ? here + 4 : next + 4;
        }
    }

    /// <summary>Each joint's frame at rest, or with a sign of -1 its inverse.</summary>
    static Affine3* BindFrames(int sign)
    {
        var frames = (Affine3*)Zeroed(4 * sizeof(Affine3));
        for (int joint = 0; joint < 4; joint++)
        {
            Affine3 frame = Affine3.Identity;
            frame[1, 3] = sign * 4 * joint;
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
            Api.PalettePrepare(world, BindFrames(-1), 4, skinning, palette, words);
            Api.Skin3(palette, words, &influences, &rest, 16, 0, 16, null, &output);
            Hash(posed, 16 * sizeof(Vec3));
        }
    }

    static void UnwrapAndPaint()
    {
        var layout = new Layout { Grid = 2, Gutter = 2048 };
        var mesh = new Mesh { Positions = new Stream(Tube), VertexCount = 16, Indices = TubeIndices, TriangleCount = 24 };
        var influences = TubeInfluences;
        Count words = Api.UnwrapScratchLen(16, 24, 4);
        uint* scratch = stackalloc uint[(int)words];
        uint* indices = stackalloc uint[96 * 3];
        ushort* owners = stackalloc ushort[24];
        Cylinder* cylinders = stackalloc Cylinder[4];
        AtlasVertex* vertices = stackalloc AtlasVertex[96];
        var charts = new Charts { Cylinders = cylinders, JointCount = 4, Owners = owners };
        UnwrapCounts size;
        fixed (ushort* parents = new ushort[] { Root, 0, 1, 2 })
        {
            var pose = new BindPose { Parents = parents, Frames = BindFrames(1), JointCount = 4 };
            Api.ChartsFit(&mesh, &pose, &influences, null, null, scratch, words, cylinders, owners);
        }
        Api.Unwrap(&mesh, &charts, &layout, scratch, words, vertices, 96, indices, null, 96, &size);
        for (int i = 0; i < size.VertexCount; i++)
        {
            Hash(vertices[i].Joint);
            Hash(vertices[i].Uv.U);
            Hash(vertices[i].Uv.V);
        }

        var map = new Map { Image = Texture, Kind = Constants.MapColor };
        var canvas = new Canvas { Maps = &map, MapCount = 1, Layout = layout };
        var orange = new Color(255, 128, 32);
        Vec2 upper = new Vec2(18, 7), lower = new Vec2(18, 24);
        var brush = BrushOptions.Default;
        brush.Radius = (Fx)6;
        brush.Hardness = (Fx)0.5;
        uint texels;
        Api.PaintDab(1, &upper, &orange, 1, &brush, &canvas, &texels);
        Hash(texels);
        Api.PaintSeamBleed(3, &lower, &orange, 1, &brush, &canvas, &texels);
        Hash(texels);
        Hash(Texture.Pixels, (int)Texture.Size);
    }

    static void SolveByFabrik()
    {
        FabrikJoint* tail = stackalloc FabrikJoint[4];
        Vec3* positions = stackalloc Vec3[4];
        Quat* rotations = stackalloc Quat[4];
        for (int i = 0; i < 4; i++)
        {
            var limit = i < 3 ? FabrikLimit.Cone(new Dir3(0, 1, 0), 45) : FabrikLimit.Free;
            tail[i] = FabrikJoint.At(i > 0 ? (ushort)(i - 1) : Root, new Vec3(0, i > 0 ? 4 : 0, 0), limit);
            positions[i] = new Vec3(0, 4 * i, 0);
            rotations[i] = Quat.Identity;
        }
        var target = new Vec3(3, 9, 2);
        Count words = Api.FabrikTreeScratchLen(4);
        uint* scratch = stackalloc uint[(int)words];
        fixed (Fx* lengths = new[] { (Fx)4, (Fx)4, (Fx)4 })
            Api.FabrikSolve(lengths, 3, &target, null, scratch, words, positions, 4, null, null);
        Hash(positions, 4 * sizeof(Vec3));
        Api.FabrikTreeSolve(tail, 4, &target, 1, null, scratch, words, positions, rotations, null);
        Hash(positions, 4 * sizeof(Vec3));
    }

    static void SolveChains()
    {
        var link = new Vec3(0, 4, 0);
        ChainJoint[] arm =
        {
            ChainJoint.Hinge(default(Vec3), new Dir3(0, 0, 1), -90, 90), ChainJoint.Hinge(link, new Dir3(1, 0, 0), -90, 90),
            ChainJoint.Hinge(link, new Dir3(0, 0, 1), -90, 90), ChainJoint.Fixed(link),
        };
        var target = new Vec3(3, 9, 2);
        Count words = Api.ChainScratchLen(3);
        uint* scratch = stackalloc uint[(int)words];
        var values = (int*)Zeroed(3 * sizeof(int));
        fixed (ChainJoint* joints = arm)
            Api.ChainSolve(joints, 4, &target, null, null, scratch, words, values, 3, null);
        Hash(values, 3 * sizeof(int));

        Servo* servos = stackalloc Servo[3];
        ServoPulse* pulses = stackalloc ServoPulse[3];
        var states = (ServoState*)Zeroed(3 * sizeof(ServoState));
        for (ushort i = 0; i < 3; i++)
            servos[i] = Servo.Geared(i, 500, 2500, -90, 90, maxSpeed: 180, maxAcceleration: 720);
        Api.ServoStart(0, 20000, states, 3);
        Api.ServoSetGoals((Angle*)values, 3, states);
        for (int frame = 0; frame < 25; frame++)
        {
            Api.ServoUpdate(servos, 3, 20000, states, pulses);
            for (int i = 0; i < 3; i++)
                Hash(pulses[i].Microseconds);
        }
    }

    static void Draw(Affine2* matrices, FlatMeshMut mesh, Influences influences, FlatCounts counts, Image screen)
    {
        int count = (int)counts.VertexCount;
        Vec2* posed = stackalloc Vec2[count];
        Stream rest = new Stream(mesh.Positions.Data), points = new Stream(posed);
        var output = new StreamMut(posed);
        Api.Skin2(matrices, 4, &influences, &rest, count, 0, count, &output);
        Hash(posed, count * sizeof(Vec2));

        var texture = Texture;
        var appearance = new Appearance { Texture = &texture, Uvs = new Stream(mesh.Uvs.Data) };
        var band = new Band { Rows = screen };
        Api.DrawTriangles2(&points, count, mesh.Indices, (int)counts.TriangleCount, &appearance, null, &band, null);
        Hash(screen.Pixels, (int)screen.Size);
    }

    static void PoseAndDraw()
    {
        Vec2 wrist = new Vec2(7, 1), tip = new Vec2(12, 4), size = new Vec2(24, 24);
        BonePose2* pose = stackalloc BonePose2[4];
        Affine2* world = stackalloc Affine2[4];
        Count words = Api.Ccd2ScratchLen(2);
        uint* scratch = stackalloc uint[(int)words];
        fixed (Bone2* bones = new[] { Bone2.At(Root, 0, 0, 4), Bone2.At(0, 4, 0, 4), Bone2.At(1, 4, 0, 4), Bone2.At(2, 4, 0, 4) })
        {
            var skeleton = Skeleton2.Over(bones, pose, 4);
            Api.Rig2RestPose(bones, 4, pose);
            Api.TwoBone2SolvePose(&skeleton, 0, 1, &wrist, null, null);
            Api.Ccd2Solve(&skeleton, 3, &tip, null, scratch, words, null);
            Api.Skeleton2ForwardKinematics(&skeleton, world);
        }
        Hash(world, 4 * sizeof(Affine2));

        int vertices = (int)Api.RingVerticesLen(6, 0), triangles = (int)Api.RingTrianglesLen(6, 0);
        Influences influences = NewInfluences(vertices);
        var mesh = new FlatMeshMut
        {
            Positions = new StreamMut(Zeroed(vertices * sizeof(Vec2))),
            Uvs = new StreamMut(Zeroed(vertices * sizeof(Uv))),
            Influences = { Joints = new StreamMut(influences.Joints.Data), Weights = new StreamMut(influences.Weights.Data) },
            VertexCapacity = vertices,
            Indices = (uint*)Zeroed(triangles * 3 * sizeof(uint)),
            TriangleCapacity = triangles,
        };
        Image screen = NewImage(24, 2, Constants.FormatRgb565);
        FlatCounts counts;
        fixed (Vec2* hull = new[] { new Vec2(20, 12), new Vec2(16, 18), new Vec2(8, 18), new Vec2(4, 12), new Vec2(8, 6), new Vec2(16, 6) })
        {
            var ring = new Ring { Hull = hull, HullCount = 6, ControlCount = 1, Size = size, Center = new Vec2(12, 12), Inner = (Unit)0.5 };
            Api.RingBuild(&ring, null, &mesh, &counts);
        }
        Draw(world, mesh, influences, counts, screen);
        var ribbon = new Ribbon { Size = size, Rows = 5, ControlCount = 3 };
        Api.RibbonBuild(&ribbon, &mesh, &counts);
        Draw(world, mesh, influences, counts, screen);
    }

    static void Main()
    {
        BuildTube();
        PoseAndSkin();
        Report("skin");
        UnwrapAndPaint();
        Report("paint");
        SolveByFabrik();
        SolveChains();
        Report("chains");
        PoseAndDraw();
        Report("digest");
    }
}
