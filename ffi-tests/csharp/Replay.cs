// Replays recorded calls through the bindings. tools/calls/src/recording.rs describes the steps.

using System;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Runtime.InteropServices;
using Sinew;

static unsafe class Replay
{
    static readonly byte* Arena = (byte*)Marshal.AllocHGlobal(96 << 10);

    static object Argument(Type type, int index)
    {
        byte* place = Arena + 8 * index;
        if (type.IsPointer) return *(IntPtr*)place;
        if (type.IsEnum) return Enum.ToObject(type, *(int*)place);
        return Marshal.PtrToStructure((IntPtr)place, type);
    }

    static void Call(string name)
    {
        MethodInfo import = typeof(Native).GetMethods().Single(it => it.GetCustomAttribute<DllImportAttribute>()?.EntryPoint == name);
        object result = import.Invoke(null, import.GetParameters().Select(it => Argument(it.ParameterType, it.Position)).ToArray());
        Marshal.StructureToPtr(result is Status ? (int)result : result, (IntPtr)Arena, false);
    }

    static void Main(string[] arguments)
    {
        uint digest = 2166136261;
        foreach (string[] words in File.ReadLines(arguments[0]).Select(line => line.Split(' ')))
        {
            Func<int, int> number = index => int.Parse(words[index]);
            switch (words[0])
            {
                case "fill":
                    for (int at = number(1), end = at + number(2), value = number(3); at < end; at++)
                        Arena[at] = (byte)value;
                    break;
                case "data":
                    for (int i = 0; i < words[2].Length / 2; i++)
                        Arena[number(1) + i] = Convert.ToByte(words[2].Substring(2 * i, 2), 16);
                    break;
                case "point":
                    *(byte**)(Arena + number(1)) = Arena + number(2);
                    break;
                case "call":
                    Call(words[1]);
                    break;
                case "hash":
                    for (int at = number(1), end = at + number(2); at < end; at++)
                        digest = unchecked((digest ^ Arena[at]) * 16777619);
                    break;
                default:
                    Console.WriteLine($"{words[1]} {digest:x8}");
                    break;
            }
        }
    }
}
