"""Export: the steps file, an FBX and the Unity package."""

import os
import shutil
import tempfile
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import Any

import bpy

from . import finding, markers, native, ownership, sampling, slots
from .errors import SurefootError
from .marker_steps import clip_from_markers

_PACKAGE = "com.surefoot.steps"


def _steps_of(
    armature: bpy.types.Object, takes: Sequence[ownership.Take], rate: float, warnings: list[str]
) -> native.Json:
    feet: dict[str, native.Json] = {}
    clips = []
    for action in (take.action for take in takes):
        record = markers.record_of(action)
        if record is None:
            warnings.append(f'"{action.name}" has no steps yet, and is left out. Run Find Steps')
            continue
        for foot in record.feet:
            feet.setdefault(foot["name"], foot)
        now, (first, last) = markers.markers_of(action), sampling.frame_range(action)
        if any(not first <= now[place][1] <= last for place in record.steps_among(now)):
            warnings.append(
                f'"{action.name}" has step markers outside its frames, which are left out'
            )
        clips.append(clip_from_markers(record, now, (first, last), rate) | {"name": action.name})
    if not clips:
        raise SurefootError(f'"{armature.name}" has no steps yet. Run Find Steps first')
    return {
        "format": "surefoot-steps",
        "version": 1,
        "armatures": [armature.name],
        "feet": list(feet.values()),
        "clips": clips,
    }


def _has_foreign_channels(action: bpy.types.Action, armature: bpy.types.Object) -> bool:
    if armature.animation_data and armature.animation_data.action == action:
        return False  # the exporter takes the active action as it is
    try:
        for curve in slots.curves_of(action, armature):
            armature.path_resolve(curve.data_path)
    except ValueError:
        return True
    return False


def _set_until(undo: ExitStack, owner: Any, name: str, value: Any) -> None:
    undo.callback(setattr, owner, name, getattr(owner, name))
    setattr(owner, name, value)


def _restore_pose_after(undo: ExitStack, armature: bpy.types.Object) -> None:
    for item in (armature, *armature.pose.bones):
        for name in (
            "location",
            "rotation_quaternion",
            "rotation_euler",
            "rotation_axis_angle",
            "scale",
        ):
            undo.callback(setattr, item, name, tuple(getattr(item, name)))


def _write_fbx(
    path: Path,
    armature: bpy.types.Object,
    takes: Sequence[ownership.Take],
    context: bpy.types.Context,
) -> None:
    """With Blender's own exporter, which gives each action a take named "Armature|Action"."""
    scene = context.scene
    meshes = ownership.meshes_of(armature, scene)
    with ExitStack() as undo:
        undo.callback(scene.frame_set, scene.frame_current, subframe=scene.frame_subframe)
        _restore_pose_after(undo, armature)
        if armature.animation_data is None:
            armature.animation_data_create()
            undo.callback(armature.animation_data_clear)
        _set_until(undo, armature.animation_data, "use_tweak_mode", False)
        _set_until(undo, armature.animation_data, "use_nla", False)
        _set_until(undo, armature.data, "pose_position", "POSE")
        _set_until(undo, armature, "hide_viewport", False)
        sampling.rest_keyed_channels(armature, armature, (take.action for take in takes))
        try:
            with context.temp_override(selected_objects=[armature, *meshes]):
                bpy.ops.export_scene.fbx(
                    filepath=str(path),
                    use_selection=True,
                    add_leaf_bones=not meshes,
                    bake_anim_use_nla_strips=False,
                    bake_anim_simplify_factor=0.0,
                )
        except (AttributeError, RuntimeError) as error:
            raise SurefootError(
                f"The FBX exporter failed ({str(error).strip()}). "
                "Enable its add-on, or turn FBX off"
            ) from error


def _package_folder(folder: Path) -> Path:
    """Inside a Unity project, always the same place, so that two exports cannot clash."""
    project = next(
        (
            each
            for each in (folder, *folder.parents)
            if (each / "ProjectSettings/ProjectVersion.txt").is_file()
        ),
        None,
    )
    return (project / "Packages" if project else folder) / _PACKAGE


def export(armature: bpy.types.Object, context: bpy.types.Context) -> tuple[Path, list[str]]:
    """Returns the steps file and the warnings. A failure leaves existing files as they were."""
    options = context.scene.surefoot
    if not options.folder or (options.folder.startswith("//") and not bpy.data.filepath):
        raise SurefootError("Choose a folder to export to, or save the .blend first")
    folder = Path(bpy.path.abspath(options.folder)).resolve()
    takes = finding.takes_or_error(armature)
    warnings: list[str] = []
    text = native.Library().steps_file(
        _steps_of(armature, takes, sampling.frame_rate(context.scene), warnings)
    )
    writes_fbx = options.fbx
    if writes_fbx and (rigs := ownership.control_rigs_of(armature)):
        writes_fbx = False
        warnings.append(
            f'No FBX was written: "{armature.name}" follows "{rigs[0].name}", '
            "so Blender would give every take one pose. "
            "Bake the actions onto it with Pose > Animation > Bake Action"
        )
    for action in (
        take.action for take in takes if writes_fbx and _has_foreign_channels(take.action, armature)
    ):
        warnings.append(
            f'The FBX lacks "{action.name}", which has channels that the armature '
            "does not. Delete those"
        )
    stem = "".join(
        "_" if letter in '<>:"/\\|?*' or letter < " " else letter for letter in armature.name
    )
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=folder, prefix=".surefoot-") as drafts:
            Path(drafts, f"{stem}.steps.json").write_text(text, encoding="utf-8", newline="\n")
            if writes_fbx:
                _write_fbx(Path(drafts, f"{stem}.fbx"), armature, takes, context)
            for draft in Path(drafts).iterdir():
                os.replace(draft, folder / draft.name)
        if options.unity_package:
            shutil.copytree(
                Path(__file__).with_name("unity"), _package_folder(folder), dirs_exist_ok=True
            )
    except OSError as error:
        raise SurefootError(
            f'"{folder}" cannot be written ({error.strerror or error}). Choose another folder'
        ) from error
    return folder / f"{stem}.steps.json", warnings
