using System;

namespace Sinew
{
    /// <summary>A refusal. It reads as "joint 7: a parent does not come before its child".</summary>
    public sealed class SinewException : Exception
    {
        /// <summary>A refusal with this cause, found in <c>subject</c>.</summary>
        public SinewException(Status status, string subject = "", long? index = null)
            : base(Describe(status, subject, index))
        {
            Status = status;
            Subject = subject;
            Index = index;
        }

        /// <summary>The cause.</summary>
        public Status Status { get; }

        /// <summary>What was wrong, or what the index counts. Its wording can change.</summary>
        public string Subject { get; }

        /// <summary>The offending element, counted from 0, if there is one.</summary>
        public long? Index { get; }

        /// <summary>Throws if a call of <see cref="Native"/> was refused, and otherwise returns its
        /// status. <c>error</c> is what the call was given, and may be null.</summary>
        public static unsafe Status Check(Status status, Error* error)
        {
            if (status >= Status.Ok)
                return status;
            if (error == null)
                throw new SinewException(status);
            long? index = error->Index == Constants.NoIndex ? (long?)null : error->Index;
            throw new SinewException(status, Utf8.Decode(error->Subject), index);
        }

        static string Describe(Status status, string subject, long? index)
        {
            string place = $"{subject} {index}".Trim();
            return (place == "" ? "" : place + ": ") + Api.StatusStr(status);
        }
    }
}
