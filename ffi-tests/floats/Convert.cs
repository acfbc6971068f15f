// Convert CASES BITS: converts what tools/calls/src/bin/floats.rs wrote. A float widens exactly,
// so one path serves both halves.

using System.IO;
using Sinew;

static class ConvertFloats
{
    static void Main(string[] paths)
    {
        using (var cases = new BinaryReader(File.OpenRead(paths[0])))
        using (var bits = new BinaryWriter(File.Create(paths[1])))
        {
            for (long left = cases.BaseStream.Length / (27 * sizeof(double)); left > 0; left--)
                ConvertOne(cases.ReadDouble, bits);
        }
    }

    static unsafe void ConvertOne(System.Func<double> next, BinaryWriter bits)
    {
        var quat = new Quat(next(), next(), next(), next());
        var direction = new Dir3(next(), next(), next());
        var matrix = default(Affine3);
        for (int at = 0; at < 16; at++)
        {
            double value = next();
            if (at < 12)
                matrix[at / 4, at % 4] = value;
        }
        var point = new Vec3(next(), next(), next());
        var angle = Angle.FromRadians(next());

        Write(bits, (int*)&quat, 4);
        Write(bits, (int*)&direction, 3);
        Write(bits, (int*)&matrix, 12);
        Write(bits, (int*)&point, 3);
        bits.Write(angle.Bits);
    }

    static unsafe void Write(BinaryWriter bits, int* words, int count)
    {
        for (int at = 0; at < count; at++)
            bits.Write(words[at]);
    }
}
