using System;
using System.Globalization;
using System.Runtime.InteropServices;

namespace Sinew
{
    /// <summary>A Q16.16 number: a length, position or scale in any unit. Arithmetic saturates.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Fx
    {
        const double One = 1 << 16;

        /// <summary>The number times 65536.</summary>
        public int Bits;

        /// <summary>The number that C holds as these bits.</summary>
        public static Fx FromBits(int bits) => new Fx { Bits = bits };

        /// <summary>The nearest number. It throws for NaN, and past 32768.</summary>
        public static explicit operator Fx(double value) => FromBits(Quantize.Number(Constants.ElementFx, value));

        /// <summary>The number, exactly.</summary>
        public static implicit operator double(Fx value) => value.Bits / One;

        /// <summary>The sum.</summary>
        public static Fx operator +(Fx a, Fx b) => FromBits(Quantize.Saturate((long)a.Bits + b.Bits));

        /// <summary>The difference.</summary>
        public static Fx operator -(Fx a, Fx b) => FromBits(Quantize.Saturate((long)a.Bits - b.Bits));

        /// <summary>The opposite.</summary>
        public static Fx operator -(Fx a) => default(Fx) - a;

        /// <summary>The product.</summary>
        public static Fx operator *(Fx a, Fx b) => Api.FxMul(a, b);

        /// <summary>The quotient.</summary>
        public static Fx operator /(Fx a, Fx b) => Api.FxDiv(a, b);

        /// <inheritdoc/>
        public override string ToString() => Quantize.Show(this);
    }

    /// <summary>A Q2.30 number: a sine, or a component of a direction or quaternion.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Unit
    {
        const double One = 1 << 30;

        /// <summary>The number times 1073741824.</summary>
        public int Bits;

        /// <summary>The number that C holds as these bits.</summary>
        public static Unit FromBits(int bits) => new Unit { Bits = bits };

        /// <summary>The nearest number. It throws for NaN, and past 2.</summary>
        public static explicit operator Unit(double value) => FromBits(Quantize.Number(Constants.ElementUnit, value));

        /// <summary>The number, exactly.</summary>
        public static implicit operator double(Unit value) => value.Bits / One;

        /// <inheritdoc/>
        public override string ToString() => Quantize.Show(this);
    }

    /// <summary>An angle in Q8.24 turns. Positive angles rotate +x towards +y.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Angle
    {
        /// <summary>The turns times 16777216.</summary>
        public int Bits;

        /// <summary>The angle in degrees.</summary>
        public double Degrees => Bits * 360.0 / (1 << 24);

        /// <summary>The angle in radians.</summary>
        public double Radians => Api.AngleToF64(this);

        /// <summary>The angle that C holds as these bits.</summary>
        public static Angle FromBits(int bits) => new Angle { Bits = bits };

        /// <summary>The nearest angle. It throws for NaN, and past 128 turns.</summary>
        public static Angle FromDegrees(double degrees) =>
            // A fraction of a turn is Q8.24, as a matrix's factor is.
            FromBits(Quantize.Number(Constants.ElementFactor, degrees / 360));

        /// <summary>The nearest angle. It throws for NaN, and past 128 turns.</summary>
        public static Angle FromRadians(double radians) => FromBits(Quantize.Number(Constants.ElementAngle, radians));

        /// <summary>The sum, saturated.</summary>
        public static Angle operator +(Angle a, Angle b) => FromBits(Quantize.Saturate((long)a.Bits + b.Bits));

        /// <summary>The difference, saturated.</summary>
        public static Angle operator -(Angle a, Angle b) => FromBits(Quantize.Saturate((long)a.Bits - b.Bits));

        /// <summary>The opposite, saturated.</summary>
        public static Angle operator -(Angle a) => default(Angle) - a;

        /// <inheritdoc/>
        public override string ToString() => Quantize.Show(Degrees) + " degrees";
    }

    /// <summary>The library converts, so that every language gets the same bits.</summary>
    static unsafe class Quantize
    {
        public static int Number(uint element, double value)
        {
            int bits;
            Convert(element, &value, &bits);
            return bits;
        }

        /// <summary>A direction or a quaternion. The parts that it lacks are left 0.</summary>
        public static Quat UnitLength(uint element, double x, double y, double z = 0, double w = 0)
        {
            double* parts = stackalloc double[4];
            parts[0] = x;
            parts[1] = y;
            parts[2] = z;
            parts[3] = w;
            var unit = default(Quat);
            Convert(element, parts, &unit);
            return unit;
        }

        static void Convert(uint element, double* floats, void* bits)
        {
            var source = new Stream(floats);
            var target = new StreamMut(bits);
            Status status = Native.StreamFromF64(element, &source, &target, new UIntPtr(1), null);
            if (status != Status.Ok)
                throw new SinewException(status, "value");
        }

        public static int Saturate(long bits) => (int)Math.Max(int.MinValue, Math.Min(int.MaxValue, bits));

        public static string Show(double value) => value.ToString("0.######", CultureInfo.InvariantCulture);
    }
}
