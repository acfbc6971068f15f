// The bindings against the ABI model, and the hand-written layer against closed forms.

using System;
using System.Linq;
using System.Reflection;
using System.Runtime.InteropServices;
using Sinew;

static unsafe partial class Tests
{
    static int failures;

    [DllImport("libdl.so.2")]
    static extern IntPtr dlopen(string name, int flags);

    [DllImport("libdl.so.2")]
    static extern IntPtr dlsym(IntPtr library, string name);

    static int Main()
    {
        Model.CheckLayouts();
        EveryExportIsImportedAndResolves();
        EveryOptionsStructHasDefaults();
        RefusalsNameTheirCause();
        NumbersConvertOrThrow();
        MatricesAgreeWithTheLibrary();
        NamesCrossAsUtf8();
        ChainInitialisers();
        BodyInitialisers();
        FabrikInitialisers();
        OtherInitialisers();
        TheUnityRecipeReachesItsTarget();
        ABakedCharacterPlays();
        ABakedRobotHasItsParts();
        ABadOrClosedAssetThrows();
        return failures == 0 ? 0 : 1;
    }

    public static void Equal<T>(T wanted, T found, string what)
    {
        if (Equals(wanted, found))
            return;
        Console.Error.WriteLine($"{what}: expected {wanted}, found {found}");
        failures++;
    }

    /// <summary>The runtime pins only what it can hand to C without copying.</summary>
    public static void Blittable(object value) => GCHandle.Alloc(value, GCHandleType.Pinned).Free();

    static void Near(double wanted, double found, double tolerance, string what) =>
        Equal(wanted, Math.Abs(wanted - found) <= tolerance ? wanted : found, what);

    static T Throws<T>(Action action, string what) where T : Exception
    {
        try
        {
            action();
        }
        catch (T exception)
        {
            return exception;
        }
        throw new InvalidOperationException($"{what} did not throw");
    }

    static void Refused(Status status, Action action, string what) =>
        Equal(status, Throws<SinewException>(action, what).Status, what);

    static void EveryExportIsImportedAndResolves()
    {
        const int Now = 2;
        IntPtr library = dlopen("libsinew.so", Now);
        MethodInfo[] imports = typeof(Native).GetMethods(BindingFlags.Public | BindingFlags.Static);
        string[] names = imports.Select(method => method.GetCustomAttribute<DllImportAttribute>().EntryPoint).ToArray();
        Equal(string.Join(" ", Model.Exports.OrderBy(name => name)), string.Join(" ", names.OrderBy(name => name)), "imports");
        foreach (string name in names)
            Equal(true, library != IntPtr.Zero && dlsym(library, name) != IntPtr.Zero, name + " resolves");
        foreach (MethodInfo method in imports)
        {
            Equal(true, typeof(Api).GetMethod(method.Name) != null, method.Name + " is in Api");
            foreach (Type type in method.GetParameters().Select(p => p.ParameterType).Concat(new[] { method.ReturnType }))
                Equal(true, type.IsPointer || type.IsPrimitive || type.IsEnum, $"{method.Name} passes {type} as C does");
        }
    }

    static void EveryOptionsStructHasDefaults()
    {
        Type[] options = typeof(Api).Assembly.GetTypes().Where(type => type.GetField("StructSize") != null).ToArray();
        Equal(Model.Exports.Count(name => name.EndsWith("_options_init")), options.Length, "options structs");
        foreach (Type type in options)
        {
            object defaults = type.GetProperty("Default").GetValue(null);
            Equal((uint)Marshal.SizeOf(type), (uint)type.GetField("StructSize").GetValue(defaults), type.Name);
        }
        Equal(100u, ChainOptions.Default.MaxIterations, "a default");
    }

    static void RefusalsNameTheirCause()
    {
        var refusal = Throws<SinewException>(() =>
        {
            Transform3* pose = stackalloc Transform3[2];
            fixed (Joint3* joints = new[] { Joint3.At(Constants.NoParent, 0, 0, 0), Joint3.At(1, 0, 1, 0) })
                Api.Rig3RestPose(joints, 2, pose);
        }, "a joint that is its own parent");
        Equal(Status.ErrorParentOrder, refusal.Status, "status");
        Equal(1L, refusal.Index, "index");
        Equal("joint 1: a parent does not come before its child", refusal.Message, "message");

        refusal = Throws<SinewException>(() => Api.Vec3Length(null, null), "null pointers");
        Equal(null, refusal.Index, "no index");
        Equal(Status.ErrorNullPointer, Native.Vec3Length(null, null, null), "Native does not throw");
        Throws<OverflowException>(() => Api.PaletteLen(-1), "a negative count");

        var far = new Vec2(9, 0);
        TwoBone2Result result;
        Equal(Status.OutOfReach, Api.TwoBone2Solve((Fx)3, (Fx)4, &far, 0, &result), "a miss is a status");
        Near(2, result.Report.Distance, 1e-4, "the distance left");
    }

    static void NumbersConvertOrThrow()
    {
        Equal(-98304, ((Fx)(-1.5)).Bits, "Fx");
        Equal(-1, ((Fx)(-0.5 / 65536)).Bits, "a half rounds away from zero");
        Equal(1 << 22, Angle.FromDegrees(90).Bits, "degrees");
        Equal(1 << 23, Angle.FromRadians(Math.PI).Bits, "radians");
        Equal(30.0, Math.Round((Angle.FromDegrees(50) + -Angle.FromDegrees(20)).Degrees, 4), "a sum of angles");
        Near(Math.Sin(1), Api.AngleSin(Angle.FromRadians(1)), 1e-6, "a sine");
        Equal(2.25, (double)(((Fx)1.5 * (Fx)4 - (Fx)1.5) / (Fx)2), "arithmetic");
        Equal(int.MaxValue, ((Fx)30000 + (Fx)30000).Bits, "a sum saturates");
        Equal(int.MaxValue, (-Fx.FromBits(int.MinValue)).Bits, "a negation saturates");
        Equal("(0.6, 0, -0.8)", new Dir3(3e300, 0, -4e300).ToString(), "a direction");
        Equal("(0, 1)", new Dir2(0, 1e-300).ToString(), "a flat direction");
        Equal(Quat.Identity, new Quat(0, 0, 0, 7), "a rotation");
        Refused(Status.ErrorNotFinite, () => new Vec3(0, double.NaN, 0), "NaN");
        Refused(Status.ErrorNotFinite, () => new Dir3(1, double.NaN, 0), "a NaN direction");
        Refused(Status.ErrorOutOfRange, () => new Vec2(32768, 0), "past Fx");
        Refused(Status.ErrorOutOfRange, () => Angle.FromDegrees(1e308), "past Angle");
        Refused(Status.ErrorZeroLength, () => new Quat(0, 0, 0, 0), "a zero quaternion");
    }

    static void MatricesAgreeWithTheLibrary()
    {
        var flat = Transform2.At(5, 6);
        flat.Rotation = Angle.FromDegrees(90);
        Affine2 turned;
        Api.Transform2ToAffine(&flat, &turned);
        Equal("-1 1 (5, 6)", $"{turned[0, 1]} {turned[1, 0]} {turned.Translation}", "a quarter turn");
        Equal(1.0, Affine2.Identity[1, 1], "the identity");

        Affine3 matrix = Affine3.Identity;
        matrix[1, 2] = 0.25;
        matrix[2, 3] = -7;
        var floats = new float[16];
        fixed (float* first = floats)
            Api.Affine3ToF32(&matrix, Constants.RowMajor, first);
        Equal(true, floats.SequenceEqual(new[] { 1, 0, 0, 0, 0, 1, 0.25f, 0, 0, 0, 1, -7, 0, 0, 0, 1 }), "rows");
        Equal(new Vec3(0, 0, -7), matrix.Translation, "the translation");
        Throws<IndexOutOfRangeException>(() => Affine3.Identity[3, 0].ToString(), "a fourth row");
        Throws<IndexOutOfRangeException>(() => default(Lighting).Lights[3].ToString(), "a fourth light");
    }

    static void NamesCrossAsUtf8()
    {
        Bone2* bones = stackalloc Bone2[2];
        BonePose2* pose = stackalloc BonePose2[2];
        Node2* nodes = stackalloc Node2[2];
        var editor = Editor2.Over(bones, pose, nodes, 2);
        var rest = Transform2.At(0, 0);
        uint added, found;
        Node2Info info;
        Api.Editor2AddBone(&editor, 0, "\u00e9paule", &rest, (Fx)1, &added);
        Api.Editor2Find(&editor, "\u00e9paule", &found);
        Api.Editor2Info(&editor, found, &info);
        Equal(added, found, "the node");
        Equal("\u00e9paule", info.Name.ToString(), "its name");
        Equal(Status.NotFound, Api.Editor2Find(&editor, "knee", &found), "another name");
        Equal(new string('a', 31), BoneName.From(new string('a', 31)).ToString(), "the longest name");
        Refused(Status.ErrorInvalidName, () => BoneName.From(new string('\u00e9', 16)), "32 bytes");
        Refused(Status.ErrorInvalidName, () => BoneName.From("a\0b"), "a zero in a name");
    }

    static void BodyInitialisers()
    {
        var up = new Dir3(0, 1, 0);
        JointMotion[] motions =
        {
            JointMotion.Floating, JointMotion.Free, JointMotion.Fixed, JointMotion.Hinge(up),
            JointMotion.Ball(up, 30, 10, 50), JointMotion.Slide(up, 1, 3), JointMotion.Hinge(up, 20, 60),
        };
        Joint3* joints = stackalloc Joint3[7];
        for (int i = 0; i < 7; i++) joints[i] = Joint3.At(unchecked((ushort)(i - 1)), 0, 1, 0);
        int* values = stackalloc int[15];
        fixed (JointMotion* table = motions)
        {
            var body = new Articulation { Joints = joints, Motions = table, JointCount = 7 };
            Api.ArticulationMidRange(&body, values, 15);
        }
        Near(30, values[11] * 360.0 / (1 << 24), 1e-3, "the middle of the twist");
        Near(2, values[13] / 65536.0, 1e-4, "the middle of the slide");
        Near(40, values[14] * 360.0 / (1 << 24), 1e-3, "the middle of the hinge");
        Near(150, Leg.Of(1, 2, 3).MaxBend.Degrees, 1e-4, "a knee's bend");
        Near(35, GazeJoint.Of(5, 0.5, 45, 35).MaxPitch.Degrees, 1e-4, "a neck's pitch");
    }

    static void ChainInitialisers()
    {
        var up = new Dir3(0, 1, 0);
        ChainJoint[] chain =
        {
            ChainJoint.Slide(default(Vec3), up, 1, 3), ChainJoint.Hinge(default(Vec3), up),
            ChainJoint.Ball(default(Vec3), up, 30, 10, 50), ChainJoint.Fixed(new Vec3(1, 0, 0)),
        };
        int* values = stackalloc int[5];
        Transform3 tip;
        fixed (ChainJoint* joints = chain)
        {
            Api.ChainMidRange(joints, 4, values, 5);
            Api.ChainTip(joints, 4, values, 5, &tip);
        }
        Near(Math.Sqrt(0.75), tip.Position.X, 1e-4, "x after a twist of 30 degrees");
        Near(2, tip.Position.Y, 1e-4, "y after the slide");
        Near(30, chain[2].Cone.Degrees, 1e-4, "the cone");
    }

    static void FabrikInitialisers()
    {
        FabrikJoint[] link =
        {
            FabrikJoint.At(Constants.NoParent, default(Vec3), FabrikLimit.Cone(new Dir3(0, 1, 0), 60)),
            FabrikJoint.At(0, new Vec3(0, 2, 0), FabrikLimit.Free),
        };
        var target = new Vec3(2, 0, 0);
        Vec3* positions = stackalloc Vec3[2];
        Quat* rotations = stackalloc Quat[2];
        positions[0] = default(Vec3);
        rotations[0] = rotations[1] = Quat.Identity;
        int words = (int)Api.FabrikTreeScratchLen(2);
        uint* scratch = stackalloc uint[words];
        fixed (FabrikJoint* joints = link)
            Api.FabrikTreeSolve(joints, 2, &target, 1, null, scratch, words, positions, rotations, null);
        Near(1, positions[1].Y, 1e-3, "a link of 2 in a cone of 60 degrees");
    }

    static void OtherInitialisers()
    {
        Func<Servo, int> pulseAt45 = servo =>
        {
            Servo copy = servo;
            ServoPulse pulse;
            Api.ServoPulseAt(&copy, Angle.FromDegrees(45), &pulse);
            return pulse.Microseconds;
        };
        var geared = Servo.Geared(3, 500, 2500, -45, 45, ratio: -1, trimUs: 10);
        Equal(1010, pulseAt45(geared), "a reversed servo");
        Equal(1760, pulseAt45(geared.WithCurve(ServoCurvePoint.At(-90, 1000), ServoCurvePoint.At(90, 2000))), "a curve");
        Refused(Status.ErrorTooLarge, () => geared.WithCurve(new ServoCurvePoint[17]), "a long curve");

        var point = new Vec3(1, 0, 0);
        foreach (Camera each in new[] { Camera.Perspective(new Vec3(0, 0, 2), 90), Camera.Orthographic(new Vec3(0, 0, 2), 4) })
        {
            Camera camera = each;
            Vec3 pixel;
            Api.CameraProject(&camera, &point, 100, 100, &pixel);
            Near(75, pixel.X, 0.01, "a projection");
        }

        Bone2 bone = Bone2.At(Constants.NoParent, 0, 0, 10).WithLimits(-10, 20);
        BonePose2 pose;
        var skeleton = Skeleton2.Over(&bone, &pose, 1);
        var above = new Vec2(0, 10);
        uint* scratch = stackalloc uint[20];
        Api.Rig2RestPose(&bone, 1, &pose);
        Api.Ccd2Solve(&skeleton, 0, &above, null, scratch, 20, null);
        Near(20, pose.Local.Rotation.Degrees, 1e-4, "a limited bone");
        Equal(-45.0, FabrikLimit.Hinge(new Dir3(0, 0, 1), -45, 0).Min.Degrees, "a FABRIK hinge");
    }

    static void TheUnityRecipeReachesItsTarget()
    {
        // Beyond sinew's range, and turned. A float here has a resolution of 0.002.
        var root = new UnityEngine.Transform(null, 20000, 0, -300) { rotation = new UnityEngine.Quaternion(0, 0.6f, 0, 0.8f) };
        var reach = new Reach { transform = root, shoulder = new UnityEngine.Transform(root, 0.2f, 1.4f, 0) };
        reach.elbow = new UnityEngine.Transform(reach.shoulder, 0.35f, 0, 0);
        reach.hand = new UnityEngine.Transform(reach.elbow, 0.3f, 0, 0);
        reach.target = new UnityEngine.Transform(root, 0.4f, 1.5f, 0.4f);
        reach.pole = new UnityEngine.Transform(root, 0.2f, -3, 0);
        reach.LateUpdate();
        Near(0, (reach.hand.position.Value - reach.target.position.Value).Length(), 0.01, "the hand's distance");
        Equal(true, reach.elbow.position.y < 1.3f, "the elbow points down, to the pole");
    }
}
