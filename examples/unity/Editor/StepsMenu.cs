using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using UnityEditor;
using UnityEngine;

namespace Surefoot
{
    /// <summary>Carries an <see cref="ImportPlan"/> into the import settings of the selected models.</summary>
    public static class StepsMenu
    {
        const string Apply = "Tools/Surefoot/Apply Steps To Selected Model";
        const string Remove = "Tools/Surefoot/Remove Steps From Selected Model";

        [MenuItem(Apply, true), MenuItem(Remove, true)]
        public static bool HasModel() => SelectedModels().Any();

        [MenuItem(Apply)]
        public static void ApplyToSelection()
        {
            foreach (ModelImporter model in SelectedModels())
            {
                try
                {
                    ApplyTo(model);
                }
                catch (Exception error) when (error is FormatException || error is IOException)
                {
                    Debug.LogError($"Surefoot: {error.Message} {model.assetPath} was not changed.");
                }
            }
        }

        [MenuItem(Remove)]
        public static void RemoveFromSelection()
        {
            foreach (ModelImporter model in SelectedModels().Where(each => each.clipAnimations.Length > 0))
            {
                ModelImporterClipAnimation[] clips = model.clipAnimations;
                foreach (ModelImporterClipAnimation clip in clips)
                {
                    Write(clip, new ClipPlan());
                }
                model.clipAnimations = clips;
                model.SaveAndReimport();
            }
        }

        static List<ModelImporter> SelectedModels()
        {
            return Selection.objects.Select(each => AssetDatabase.GetAssetPath(each)).Distinct()
                .Select(path => AssetImporter.GetAtPath(path)).OfType<ModelImporter>().ToList();
        }

        static void ApplyTo(ModelImporter model)
        {
            List<Take> takes = model.importedTakeInfos
                .Select(info => new Take { Name = info.name, Start = info.startTime, FrameRate = info.sampleRate }).ToList();
            StepsFile steps = ImportPlan.BestFor(StepsFilesFor(model.assetPath), takes);
            if (steps == null)
            {
                Debug.LogWarning($"Surefoot: no steps file beside {model.assetPath} has any of its takes, so nothing was changed. Export both again.");
                return;
            }
            // The list is empty until someone edits it.
            List<ModelImporterClipAnimation> clips = model.clipAnimations.ToList();
            List<string> listed = clips.Select(clip => clip.takeName).ToList();
            clips.AddRange(model.defaultClipAnimations.Where(clip => listed.Count == 0 || ImportPlan.IsMissing(steps, clip.takeName, listed)));
            var unmatched = new List<string>();
            foreach (ModelImporterClipAnimation clip in clips)
            {
                ClipPlan plan = ImportPlan.For(steps, takes, new ClipRange
                {
                    Take = clip.takeName, FirstFrame = clip.firstFrame, LastFrame = clip.lastFrame, Mirrored = clip.mirror,
                });
                if (plan == null)
                {
                    unmatched.Add(clip.name);
                }
                else
                {
                    Write(clip, plan);
                }
            }
            model.clipAnimations = clips.ToArray();
            model.SaveAndReimport();
            Debug.Log($"Surefoot: wrote steps into {clips.Count - unmatched.Count} clip(s) of {model.assetPath}."
                + (unmatched.Count > 0 ? " These have none in the file: " + string.Join(", ", unmatched) : ""));
        }

        /// <summary>The one named after the model, or else all in its folder.</summary>
        static IEnumerable<StepsFile> StepsFilesFor(string modelPath)
        {
            string own = Path.ChangeExtension(modelPath, ".steps.json");
            string[] paths = File.Exists(own) ? new[] { own } : Directory.GetFiles(Path.GetDirectoryName(modelPath), "*.steps.json");
            return paths.OrderBy(path => path, StringComparer.Ordinal).Select(Read).ToList();
        }

        static StepsFile Read(string path)
        {
            try
            {
                return StepsFile.Parse(File.ReadAllText(path));
            }
            catch (FormatException error)
            {
                throw new FormatException($"{path}: {error.Message}", error);
            }
        }

        static void Write(ModelImporterClipAnimation clip, ClipPlan plan)
        {
            IEnumerable<AnimationEvent> ours = plan.Events.Select(step => new AnimationEvent
            {
                functionName = step.Function,
                time = step.Time,
                stringParameter = step.Foot,
                floatParameter = step.Speed,
                intParameter = StepEvents.Tag,
                messageOptions = SendMessageOptions.DontRequireReceiver,
            });
            clip.events = ImportPlan.Merge(clip.events ?? new AnimationEvent[0], ours, each => each.intParameter == StepEvents.Tag, each => each.time).ToArray();
            // An infinite tangent holds a key's value until the next.
            clip.curves = (clip.curves ?? new ClipAnimationInfoCurve[0])
                .Where(each => !each.name.StartsWith(ImportPlan.CurvePrefix, StringComparison.Ordinal))
                .Concat(plan.Curves.Select(curve => new ClipAnimationInfoCurve
                {
                    name = curve.Name,
                    curve = new AnimationCurve(curve.Keys
                        .Select(key => new Keyframe(key.Key, key.Value, float.PositiveInfinity, float.PositiveInfinity)).ToArray()),
                })).ToArray();
        }
    }
}
