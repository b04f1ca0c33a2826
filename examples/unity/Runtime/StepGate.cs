using System.Collections.Generic;

namespace Surefoot
{
    /// <summary>How Surefoot's animation events are named and known.</summary>
    public static class StepEvents
    {
        public const string Footstep = "OnFootstep";
        public const string Landing = "OnLanding";
        /// <summary>The integer parameter of each: "SURE" in ASCII.</summary>
        public const int Tag = 0x53555245;
    }

    /// <summary>A clip that an animator is playing.</summary>
    public struct BlendedClip
    {
        public int Id;
        public float Weight;
    }

    /// <summary>
    /// Every clip of a blend fires its events. This lets one through for each step, that of the
    /// heaviest clip, and neither doubles nor drops one when the lead changes.
    /// </summary>
    public sealed class StepGate
    {
        /// <summary>Events of one foot from two clips within this many seconds are one step.</summary>
        const double SameStep = 0.25;

        public bool HeaviestOnly = true;
        public float MinWeight;

        sealed class Step
        {
            public double Time = double.MinValue;
            public bool Played;
            public readonly List<int> Clips = new List<int>();
        }

        readonly Dictionary<string, Step> steps = new Dictionary<string, Step>();

        /// <summary>Whether to play an event of <paramref name="clip"/>, which is one of the blend.</summary>
        public bool Admits(string foot, BlendedClip clip, IReadOnlyList<BlendedClip> blend, double time)
        {
            if (!HeaviestOnly)
            {
                return clip.Weight >= MinWeight;
            }
            if (!steps.TryGetValue(foot, out Step step))
            {
                steps[foot] = step = new Step();
            }
            if (time - step.Time > SameStep || step.Clips.Contains(clip.Id))
            {
                step.Time = time;
                step.Played = false;
                step.Clips.Clear();
            }
            step.Clips.Add(clip.Id);
            BlendedClip leader = blend.Count > 0 ? blend[0] : clip;
            for (int i = 1; i < blend.Count; ++i)
            {
                leader = blend[i].Weight > leader.Weight ? blend[i] : leader;
            }
            // The leader may have fired its own event before it took the lead.
            bool plays = !step.Played && step.Clips.Contains(leader.Id) && leader.Weight >= MinWeight;
            step.Played |= plays;
            return plays;
        }
    }
}
