// What the header's initialiser macros make. As there, angles are in degrees.

using System;

namespace Sinew
{
    public partial struct Joint3
    {
        /// <summary>An unrotated joint in its parent's space.</summary>
        public static Joint3 At(ushort parent, double x, double y, double z) =>
            new Joint3 { Parent = parent, Rest = Transform3.At(x, y, z) };
    }

    public partial struct Bone2
    {
        /// <summary>An unrotated bone in its parent's space.</summary>
        public static Bone2 At(ushort parent, double x, double y, double length) =>
            new Bone2 { Parent = parent, Rest = Transform2.At(x, y), Length = (Fx)length };

        /// <summary>This bone with angle limits.</summary>
        public Bone2 WithLimits(double minDegrees, double maxDegrees)
        {
            Bone2 bone = this;
            bone.Limited = 1;
            bone.MinAngle = Angle.FromDegrees(minDegrees);
            bone.MaxAngle = Angle.FromDegrees(maxDegrees);
            return bone;
        }
    }

    public unsafe partial struct Skeleton2
    {
        /// <summary>A skeleton at the world's origin, with matrix inheritance.</summary>
        public static Skeleton2 Over(Bone2* bones, BonePose2* pose, Count boneCount) =>
            new Skeleton2 { Bones = bones, Pose = pose, BoneCount = boneCount, Transform = Transform2.At(0, 0) };
    }

    public unsafe partial struct Editor2
    {
        /// <summary>An empty editor over three arrays of <c>capacity</c> elements each.</summary>
        public static Editor2 Over(Bone2* bones, BonePose2* pose, Node2* nodes, Count capacity) =>
            new Editor2 { Bones = bones, Pose = pose, Nodes = nodes, Capacity = capacity };
    }

    public partial struct FabrikLimit
    {
        /// <summary>No limit: a ball joint.</summary>
        public static FabrikLimit Free => default(FabrikLimit);

        /// <summary>The joint rotates only about an axis, within two angles of its rest.</summary>
        public static FabrikLimit Hinge(Dir3 axis, double minDegrees, double maxDegrees) => new FabrikLimit
        {
            Kind = Constants.FabrikLimitHinge,
            Axis = axis,
            Min = Angle.FromDegrees(minDegrees),
            Max = Angle.FromDegrees(maxDegrees),
        };

        /// <summary>The bone to the joint's first child stays within an angle of an axis.</summary>
        public static FabrikLimit Cone(Dir3 axis, double halfAngleDegrees) =>
            new FabrikLimit { Kind = Constants.FabrikLimitCone, Axis = axis, Max = Angle.FromDegrees(halfAngleDegrees) };
    }

    public partial struct FabrikJoint
    {
        /// <summary>An unrotated joint in its parent's space.</summary>
        public static FabrikJoint At(ushort parent, Vec3 offset, FabrikLimit limit) =>
            new FabrikJoint { Parent = parent, Offset = offset, Frame = Quat.Identity, Rest = Quat.Identity, Limit = limit };
    }

    public partial struct ChainJoint
    {
        /// <summary>A bracket, or the tip at the end of the last link.</summary>
        public static ChainJoint Fixed(Vec3 position) => Of(Constants.ChainJointFixed, position, default(Dir3), 0, 0);

        /// <summary>A hinge with no limits.</summary>
        public static ChainJoint Hinge(Vec3 position, Dir3 axis) =>
            Of(Constants.ChainJointHinge, position, axis, int.MinValue, int.MaxValue);

        /// <summary>A hinge with limits.</summary>
        public static ChainJoint Hinge(Vec3 position, Dir3 axis, double minDegrees, double maxDegrees) =>
            Of(Constants.ChainJointHinge, position, axis, Angle.FromDegrees(minDegrees).Bits, Angle.FromDegrees(maxDegrees).Bits);

        /// <summary>A joint that moves along its axis.</summary>
        public static ChainJoint Slide(Vec3 position, Dir3 axis, double min, double max) =>
            Of(Constants.ChainJointSlide, position, axis, ((Fx)min).Bits, ((Fx)max).Bits);

        /// <summary>A joint that twists about its axis, and then swings it within a cone.</summary>
        public static ChainJoint Ball(Vec3 position, Dir3 axis, double coneDegrees, double minTwistDegrees, double maxTwistDegrees)
        {
            ChainJoint joint = Hinge(position, axis, minTwistDegrees, maxTwistDegrees);
            joint.Kind = Constants.ChainJointBall;
            joint.Cone = Angle.FromDegrees(coneDegrees);
            return joint;
        }

        static ChainJoint Of(uint kind, Vec3 position, Dir3 axis, int min, int max) =>
            new ChainJoint { Kind = kind, Position = position, Rotation = Quat.Identity, Axis = axis, Min = min, Max = max };
    }

    public partial struct JointMotion
    {
        /// <summary>A joint that does not move.</summary>
        public static JointMotion Fixed => default(JointMotion);

        /// <summary>A joint that rotates any way.</summary>
        public static JointMotion Free => new JointMotion { Kind = Constants.JointFree };

        /// <summary>A joint that moves and rotates any way.</summary>
        public static JointMotion Floating => new JointMotion { Kind = Constants.JointFloating };

        /// <summary>A hinge with no limits.</summary>
        public static JointMotion Hinge(Dir3 axis) => Of(Constants.JointHinge, axis, int.MinValue, int.MaxValue);

        /// <summary>A hinge with limits.</summary>
        public static JointMotion Hinge(Dir3 axis, double minDegrees, double maxDegrees) =>
            Of(Constants.JointHinge, axis, Angle.FromDegrees(minDegrees).Bits, Angle.FromDegrees(maxDegrees).Bits);

        /// <summary>A joint that moves along its axis.</summary>
        public static JointMotion Slide(Dir3 axis, double min, double max) =>
            Of(Constants.JointSlide, axis, ((Fx)min).Bits, ((Fx)max).Bits);

        /// <summary>A joint that twists about its axis, and then swings it within a cone.</summary>
        public static JointMotion Ball(Dir3 axis, double coneDegrees, double minTwistDegrees, double maxTwistDegrees)
        {
            JointMotion motion = Hinge(axis, minTwistDegrees, maxTwistDegrees);
            motion.Kind = Constants.JointBall;
            motion.Cone = Angle.FromDegrees(coneDegrees);
            return motion;
        }

        static JointMotion Of(uint kind, Dir3 axis, int min, int max) =>
            new JointMotion { Kind = kind, Axis = axis, Min = min, Max = max };
    }

    public partial struct Leg
    {
        /// <summary>A leg whose knee bends as it does in the rest pose.</summary>
        public static Leg Of(ushort hip, ushort knee, ushort ankle, double minBendDegrees = 0, double maxBendDegrees = 150) => new Leg
        {
            Hip = hip,
            Knee = knee,
            Ankle = ankle,
            MinBend = Angle.FromDegrees(minBendDegrees),
            MaxBend = Angle.FromDegrees(maxBendDegrees),
        };
    }

    public partial struct GazeJoint
    {
        /// <summary>A joint of the spine or the neck, or the head, and its part in a gaze.</summary>
        public static GazeJoint Of(ushort joint, double weight, double maxYawDegrees, double maxPitchDegrees) => new GazeJoint
        {
            Joint = joint,
            Weight = (Fx)weight,
            MaxYaw = Angle.FromDegrees(maxYawDegrees),
            MaxPitch = Angle.FromDegrees(maxPitchDegrees),
        };
    }

    public partial struct ServoCurvePoint
    {
        /// <summary>The joint is at this angle when its servo gets this pulse.</summary>
        public static ServoCurvePoint At(double degrees, ushort pulseUs) =>
            new ServoCurvePoint { Angle = Angle.FromDegrees(degrees), PulseUs = pulseUs };
    }

    public partial struct Servo
    {
        /// <summary>A servo that turns its joint through a gear; a negative ratio means reversed.
        /// Angles are in degrees, and a speed or an acceleration of 0 sets no limit.</summary>
        public static Servo Geared(ushort channel, ushort minUs, ushort maxUs, double minAngle, double maxAngle,
            double travel = 180, double zero = 90, double ratio = 1, short trimUs = 0, double park = 0,
            double maxSpeed = 0, double maxAcceleration = 0) => new Servo
        {
            Version = Constants.TableVersion,
            Channel = channel,
            MinUs = minUs,
            MaxUs = maxUs,
            Travel = Angle.FromDegrees(travel),
            Zero = Angle.FromDegrees(zero),
            Ratio = (Fx)Math.Abs(ratio),
            Reversed = (ushort)(ratio < 0 ? 1 : 0),
            TrimUs = trimUs,
            MinAngle = Angle.FromDegrees(minAngle),
            MaxAngle = Angle.FromDegrees(maxAngle),
            Park = Angle.FromDegrees(park),
            MaxSpeed = Angle.FromDegrees(maxSpeed),
            MaxAcceleration = Angle.FromDegrees(maxAcceleration),
        };

        /// <summary>This servo with measured points, by rising angle, in place of its gear.</summary>
        public Servo WithCurve(params ServoCurvePoint[] points)
        {
            if (points.Length > Constants.ServoMaxCurvePoints)
                throw new SinewException(Status.ErrorTooLarge, "curve");
            Servo servo = this;
            servo.CurveCount = (uint)points.Length;
            for (int i = 0; i < points.Length; i++)
                servo.Curve[i] = points[i];
            return servo;
        }
    }

    public partial struct Camera
    {
        /// <summary>A perspective camera that looks down -z.</summary>
        public static Camera Perspective(Vec3 position, double degrees) =>
            new Camera { Position = position, Rotation = Quat.Identity, FieldOfView = Angle.FromDegrees(degrees), NearDistance = (Fx)0.01 };

        /// <summary>An orthographic camera that looks down -z.</summary>
        public static Camera Orthographic(Vec3 position, double height) =>
            new Camera { Position = position, Rotation = Quat.Identity, Height = (Fx)height };
    }
}
