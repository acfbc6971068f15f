using System;
using System.Runtime.InteropServices;
using System.Text;

namespace Sinew
{
    public static unsafe partial class Native
    {
        /// <summary>The name that the runtime loads. iOS and WebGL link the library statically.</summary>
#if (UNITY_IOS || UNITY_TVOS || UNITY_WEBGL) && !UNITY_EDITOR
        public const string Library = "__Internal";
#else
        public const string Library = "sinew";
#endif
    }

    /// <summary>C's size_t. It converts to and from int, and throws where that would wrap.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Count
    {
        /// <summary>The number as C holds it.</summary>
        public UIntPtr Bits;

        /// <summary>The count that C holds as these bits.</summary>
        public static Count FromBits(UIntPtr bits) => new Count { Bits = bits };

        /// <summary>A count, which is not negative.</summary>
        public static implicit operator Count(int count) => FromBits(new UIntPtr(checked((uint)count)));

        /// <summary>The count as an array's length.</summary>
        public static explicit operator int(Count count) => checked((int)count.Bits.ToUInt64());

        /// <inheritdoc/>
        public override string ToString() => Bits.ToString();
    }

    public unsafe partial struct Stream
    {
        /// <summary>Elements <c>stride</c> bytes apart, or packed.</summary>
        public Stream(void* data, int stride = 0)
        {
            Data = data;
            Stride = stride;
        }
    }

    public unsafe partial struct StreamMut
    {
        /// <summary>Elements to write, <c>stride</c> bytes apart, or packed.</summary>
        public StreamMut(void* data, int stride = 0)
        {
            Data = data;
            Stride = stride;
        }
    }

    public unsafe partial struct BoneName
    {
        /// <summary>A name of up to 31 bytes of UTF-8.</summary>
        public static BoneName From(string name)
        {
            byte[] bytes = Utf8.Encode(name);
            if (bytes.Length > Constants.NameMaxLen + 1)
                throw new SinewException(Status.ErrorInvalidName, "name");
            var result = default(BoneName);
            Marshal.Copy(bytes, 0, (IntPtr)result.Text, bytes.Length);
            return result;
        }

        /// <summary>The name.</summary>
        public override string ToString()
        {
            BoneName name = this;
            return Utf8.Decode(name.Text, (int)Constants.NameMaxLen);
        }
    }

    static unsafe class Utf8
    {
        public static byte[] Encode(string text)
        {
            if (text == null)
                throw new ArgumentNullException(nameof(text));
            // C would read only as far as the zero, and so find or store another name.
            if (text.IndexOf('\0') >= 0)
                throw new SinewException(Status.ErrorInvalidName, "name");
            return Encoding.UTF8.GetBytes(text + "\0");
        }

        public static string Decode(byte* text, int most = int.MaxValue)
        {
            int length = 0;
            while (text != null && length < most && text[length] != 0)
                length++;
            return length == 0 ? "" : Encoding.UTF8.GetString(text, length);
        }
    }

    static class Bounds
    {
        public static int Check(int index, int length)
        {
            if (index < 0 || index >= length)
                throw new IndexOutOfRangeException();
            return index;
        }
    }
}
