// Just enough of Unity's API to run examples/csharp/unity/Reach.cs, in single precision and with no scale.

using N = System.Numerics;

namespace UnityEngine
{
    public struct Vector3
    {
        public N.Vector3 Value;

        public float x => Value.X;
        public float y => Value.Y;
        public float z => Value.Z;
    }

    public struct Quaternion
    {
        public N.Quaternion Value;

        public Quaternion(float x, float y, float z, float w)
        {
            Value = new N.Quaternion(x, y, z, w);
        }

        public static Quaternion operator *(Quaternion a, Quaternion b) => new Quaternion { Value = a.Value * b.Value };

        public static Quaternion Inverse(Quaternion a) => new Quaternion { Value = N.Quaternion.Inverse(a.Value) };
    }

    public sealed class Transform
    {
        readonly Transform parent;
        readonly N.Vector3 offset;
        Quaternion local = new Quaternion(0, 0, 0, 1);

        public Transform(Transform parent, float x, float y, float z)
        {
            this.parent = parent;
            offset = new N.Vector3(x, y, z);
        }

        public Vector3 position => new Vector3
        {
            Value = parent == null ? offset : parent.position.Value + N.Vector3.Transform(offset, parent.rotation.Value),
        };

        public Quaternion rotation
        {
            get { return parent == null ? local : parent.rotation * local; }
            set { local = parent == null ? value : Quaternion.Inverse(parent.rotation) * value; }
        }

        public Vector3 InverseTransformPoint(Vector3 point) =>
            new Vector3 { Value = N.Vector3.Transform(point.Value - position.Value, Quaternion.Inverse(rotation).Value) };
    }

    public class MonoBehaviour
    {
        public Transform transform;
    }
}
