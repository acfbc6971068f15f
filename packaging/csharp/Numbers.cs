using System;
using System.Globalization;
using System.Runtime.InteropServices;

namespace Sinew
{
    /// <summary>A Q16.16 number: a length, position or scale in any unit. Arithmetic saturates.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Fx
    {
        const double Steps = 1 << 16;

        /// <summary>The number times 65536.</summary>
        public int Bits;

        /// <summary>The number that C holds as these bits.</summary>
        public static Fx FromBits(int bits) => new Fx { Bits = bits };

        /// <summary>The nearest number. It throws for NaN, and past 32768.</summary>
        public static explicit operator Fx(double value) => FromBits(Quantize.Round(value, Steps));

        /// <summary>The number, exactly.</summary>
        public static implicit operator double(Fx value) => value.Bits / Steps;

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
        const double Steps = 1 << 30;

        /// <summary>The number times 1073741824.</summary>
        public int Bits;

        /// <summary>The number that C holds as these bits.</summary>
        public static Unit FromBits(int bits) => new Unit { Bits = bits };

        /// <summary>The nearest number. It throws for NaN, and past 2.</summary>
        public static explicit operator Unit(double value) => FromBits(Quantize.Round(value, Steps));

        /// <summary>The number, exactly.</summary>
        public static implicit operator double(Unit value) => value.Bits / Steps;

        /// <inheritdoc/>
        public override string ToString() => Quantize.Show(this);
    }

    /// <summary>An angle in Q8.24 turns. Positive angles turn +x towards +y.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Angle
    {
        const double StepsPerDegree = (1 << 24) / 360.0;
        const double StepsPerRadian = (1 << 23) / Math.PI;

        /// <summary>The turns times 16777216.</summary>
        public int Bits;

        /// <summary>The angle in degrees.</summary>
        public double Degrees => Bits * 360.0 / (1 << 24);

        /// <summary>The angle in radians.</summary>
        public double Radians => Bits / StepsPerRadian;

        /// <summary>The angle that C holds as these bits.</summary>
        public static Angle FromBits(int bits) => new Angle { Bits = bits };

        /// <summary>The nearest angle. It throws for NaN, and past 128 turns.</summary>
        public static Angle FromDegrees(double degrees) => FromBits(Quantize.Round(degrees, StepsPerDegree));

        /// <summary>The nearest angle. It throws for NaN, and past 128 turns.</summary>
        public static Angle FromRadians(double radians) => FromBits(Quantize.Round(radians, StepsPerRadian));

        /// <summary>The sum, saturated.</summary>
        public static Angle operator +(Angle a, Angle b) => FromBits(Quantize.Saturate((long)a.Bits + b.Bits));

        /// <summary>The difference, saturated.</summary>
        public static Angle operator -(Angle a, Angle b) => FromBits(Quantize.Saturate((long)a.Bits - b.Bits));

        /// <summary>The opposite, saturated.</summary>
        public static Angle operator -(Angle a) => default(Angle) - a;

        /// <inheritdoc/>
        public override string ToString() => Quantize.Show(Degrees) + " degrees";
    }

    static class Quantize
    {
        public static int Round(double value, double steps)
        {
            double bits = Math.Round(Finite(value) * steps, MidpointRounding.AwayFromZero);
            if (bits < int.MinValue || bits > int.MaxValue)
                throw new SinewException(Status.ErrorOutOfRange, "value");
            return (int)bits;
        }

        public static double Finite(double value)
        {
            if (double.IsNaN(value) || double.IsInfinity(value))
                throw new SinewException(Status.ErrorNotFinite, "value");
            return value;
        }

        /// <summary>Scales up to four components to length 1, or throws if all are 0.</summary>
        public static Quat UnitLength(double x, double y, double z, double w)
        {
            // Dividing by the largest first keeps the squares from overflowing or vanishing.
            double most = Finite(Math.Max(Math.Max(Math.Abs(x), Math.Abs(y)), Math.Max(Math.Abs(z), Math.Abs(w))));
            if (most == 0)
                throw new SinewException(Status.ErrorZeroLength, "value");
            x /= most;
            y /= most;
            z /= most;
            w /= most;
            double length = Math.Sqrt(x * x + y * y + z * z + w * w);
            return new Quat { X = (Unit)(x / length), Y = (Unit)(y / length), Z = (Unit)(z / length), W = (Unit)(w / length) };
        }

        public static int Saturate(long bits) => (int)Math.Max(int.MinValue, Math.Min(int.MaxValue, bits));

        public static string Show(double value) => value.ToString("0.######", CultureInfo.InvariantCulture);
    }
}
