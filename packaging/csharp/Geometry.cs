// Geometry from floats. What is NaN or cannot be held throws SinewException.

namespace Sinew
{
    public partial struct Vec2
    {
        /// <summary>The nearest point.</summary>
        public Vec2(double x, double y)
        {
            X = (Fx)x;
            Y = (Fx)y;
        }

        /// <inheritdoc/>
        public override string ToString() => $"({X}, {Y})";
    }

    public partial struct Vec3
    {
        /// <summary>The nearest point.</summary>
        public Vec3(double x, double y, double z)
        {
            X = (Fx)x;
            Y = (Fx)y;
            Z = (Fx)z;
        }

        /// <inheritdoc/>
        public override string ToString() => $"({X}, {Y}, {Z})";
    }

    public partial struct Dir2
    {
        /// <summary>The direction of a vector of any length but 0.</summary>
        public Dir2(double x, double y)
        {
            Quat unit = Quantize.UnitLength(Constants.ElementDir2, x, y);
            X = unit.X;
            Y = unit.Y;
        }

        /// <inheritdoc/>
        public override string ToString() => $"({X}, {Y})";
    }

    public partial struct Dir3
    {
        /// <summary>The direction of a vector of any length but 0.</summary>
        public Dir3(double x, double y, double z)
        {
            Quat unit = Quantize.UnitLength(Constants.ElementDir3, x, y, z);
            X = unit.X;
            Y = unit.Y;
            Z = unit.Z;
        }

        /// <inheritdoc/>
        public override string ToString() => $"({X}, {Y}, {Z})";
    }

    public partial struct Quat
    {
        /// <summary>The rotation of a quaternion of any length but 0.</summary>
        public Quat(double x, double y, double z, double w)
        {
            this = Quantize.UnitLength(Constants.ElementQuat, x, y, z, w);
        }

        /// <summary>No rotation.</summary>
        public static Quat Identity => new Quat { W = (Unit)1 };

        /// <inheritdoc/>
        public override string ToString() => $"({X}, {Y}, {Z}, {W})";
    }

    public partial struct Color
    {
        /// <summary>A colour with straight alpha.</summary>
        public Color(byte r, byte g, byte b, byte a = 255)
        {
            R = r;
            G = g;
            B = b;
            A = a;
        }
    }

    public partial struct Transform2
    {
        /// <summary>An unrotated, unscaled placement.</summary>
        public static Transform2 At(double x, double y) =>
            new Transform2 { Position = new Vec2(x, y), Scale = new Vec2(1, 1) };
    }

    public partial struct Transform3
    {
        /// <summary>An unrotated, unscaled placement.</summary>
        public static Transform3 At(double x, double y, double z) =>
            new Transform3 { Position = new Vec3(x, y, z), Rotation = Quat.Identity, Scale = new Vec3(1, 1, 1) };
    }

    public unsafe partial struct Affine2
    {
        /// <summary>The map that changes nothing.</summary>
        public static Affine2 Identity
        {
            get
            {
                var matrix = default(Affine2);
                matrix[0, 0] = matrix[1, 1] = 1;
                return matrix;
            }
        }

        /// <summary>Where the origin goes.</summary>
        public Vec2 Translation => new Vec2(this[0, 2], this[1, 2]);

        /// <summary>An element of the two rows. Column 2 translates.</summary>
        public double this[int row, int column]
        {
            get { fixed (Affine2* matrix = &this) return Matrix.Get(matrix->Rows, 2, row, column); }
            set { fixed (Affine2* matrix = &this) Matrix.Set(matrix->Rows, 2, row, column, value); }
        }
    }

    public unsafe partial struct Affine3
    {
        /// <summary>The map that changes nothing.</summary>
        public static Affine3 Identity
        {
            get
            {
                var matrix = default(Affine3);
                matrix[0, 0] = matrix[1, 1] = matrix[2, 2] = 1;
                return matrix;
            }
        }

        /// <summary>Where the origin goes.</summary>
        public Vec3 Translation => new Vec3(this[0, 3], this[1, 3], this[2, 3]);

        /// <summary>An element of the three rows. Column 3 translates.</summary>
        public double this[int row, int column]
        {
            get { fixed (Affine3* matrix = &this) return Matrix.Get(matrix->Rows, 3, row, column); }
            set { fixed (Affine3* matrix = &this) Matrix.Set(matrix->Rows, 3, row, column, value); }
        }
    }

    static unsafe class Matrix
    {
        public static double Get(int* rows, int rowCount, int row, int column) =>
            rows[Place(rowCount, row, column)] / One(rowCount, column);

        public static void Set(int* rows, int rowCount, int row, int column, double value) =>
            rows[Place(rowCount, row, column)] =
                Quantize.Number(column == rowCount ? Constants.ElementFx : Constants.ElementFactor, value);

        static int Place(int rowCount, int row, int column) =>
            Bounds.Check(row, rowCount) * (rowCount + 1) + Bounds.Check(column, rowCount + 1);

        static double One(int rowCount, int column) => column == rowCount ? 1 << 16 : 1 << 24;
    }
}
