using System;
using System.Collections.Generic;
using System.Linq;

namespace Surefoot
{
    /// <summary>An animation in a model file.</summary>
    public struct Take
    {
        public string Name;
        /// <summary>In seconds, on the file's own timeline.</summary>
        public double Start;
        public double FrameRate;
    }

    /// <summary>A clip of the import settings: all of a take, or part of one.</summary>
    public struct ClipRange
    {
        public string Take;
        /// <summary>On the file's own timeline.</summary>
        public double FirstFrame, LastFrame;
        public bool Mirrored;
    }

    public struct PlannedEvent
    {
        public string Function, Foot;
        /// <summary>From 0 to 1 over the clip, as import settings count time.</summary>
        public float Time;
        public float Speed;
    }

    public sealed class PlannedCurve
    {
        public string Name;
        /// <summary>Each a time from 0 to 1, and the value that holds until the next.</summary>
        public SortedDictionary<float, float> Keys = new SortedDictionary<float, float>();
    }

    /// <summary>What one clip's import settings get.</summary>
    public sealed class ClipPlan
    {
        public List<PlannedEvent> Events = new List<PlannedEvent>();
        public List<PlannedCurve> Curves = new List<PlannedCurve>();
    }

    /// <summary>Decides what goes into a model's import settings. It names no Unity type.</summary>
    public static class ImportPlan
    {
        public const string CurvePrefix = "Surefoot";

        /// <summary>Null for a clip whose take has no steps.</summary>
        public static ClipPlan For(StepsFile steps, IEnumerable<Take> takes, ClipRange clip)
        {
            Take take = takes.FirstOrDefault(each => each.Name == clip.Take);
            ClipSteps whole = take.FrameRate > 0 ? steps.Find(take.Name) : null;
            if (whole == null)
            {
                return null;
            }
            // Frames are floats, and a file's times are rounded to a tenth of a millisecond.
            Func<double, double> timeOf = frame =>
            {
                double time = Math.Round(frame / take.FrameRate - take.Start, 4);
                return Math.Abs(time - whole.Duration) < 1e-3 ? whole.Duration : time;
            };
            double start = timeOf(clip.FirstFrame), end = timeOf(clip.LastFrame);
            ClipSteps part = whole.Slice(start, end);
            Func<double, float> share = time =>
                end > start ? (float)Math.Min((time + Math.Max(-start, 0)) / (end - start), 1) : 0;
            Func<string, string> footName = name =>
                !clip.Mirrored ? name : name.Contains("Left") ? name.Replace("Left", "Right") : name.Replace("Right", "Left");

            var plan = new ClipPlan();
            plan.Events.AddRange(part.Events.Where(step => step.Kind != "lift").Select(step => new PlannedEvent
            {
                Function = step.Kind == "land" ? StepEvents.Landing : StepEvents.Footstep,
                Foot = footName(step.Foot),
                Time = share(step.Time),
                Speed = step.Speed,
            }));
            foreach (StepFoot foot in steps.Feet)
            {
                var curve = new PlannedCurve { Name = CurvePrefix + footName(foot.Name), Keys = { [0] = 0, [1] = 0 } };
                foreach (double[] span in part.Contacts.TryGetValue(foot.Name, out var spans) ? spans : new List<double[]>())
                {
                    curve.Keys[share(span[0])] = 1;
                    curve.Keys[span[1] < part.Duration ? share(span[1]) : 1] = span[1] < part.Duration ? 0 : 1;
                }
                plan.Curves.Add(curve);
            }
            return plan;
        }

        /// <summary>
        /// The user's own events, in their order, with <paramref name="ours"/> in place of any earlier ones.
        /// </summary>
        public static List<T> Merge<T>(IEnumerable<T> events, IEnumerable<T> ours, Func<T, bool> isOurs, Func<T, float> timeOf)
        {
            var own = new Queue<T>(events.Where(each => !isOurs(each)));
            var merged = new List<T>();
            foreach (T step in ours)
            {
                while (own.Count > 0 && timeOf(own.Peek()) <= timeOf(step))
                {
                    merged.Add(own.Dequeue());
                }
                merged.Add(step);
            }
            merged.AddRange(own);
            return merged;
        }

        /// <summary>Whether a take has steps and no clip, as when it is newer than the list of clips.</summary>
        public static bool IsMissing(StepsFile steps, string take, IEnumerable<string> takesOfClips)
        {
            return steps.Find(take) != null && !takesOfClips.Contains(take);
        }

        /// <summary>Of some files, the one with steps for the most takes. Null if none has any.</summary>
        public static StepsFile BestFor(IEnumerable<StepsFile> files, IEnumerable<Take> takes)
        {
            Func<StepsFile, int> matches = file => takes.Count(take => file.Find(take.Name) != null);
            return files.Where(file => matches(file) > 0).OrderByDescending(matches).FirstOrDefault();
        }
    }
}
