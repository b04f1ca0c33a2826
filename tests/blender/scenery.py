"""Characters for the tests, built in Blender with contacts that are known by construction."""

import math

import bpy

FRAMES = 30  # in a cycle, at 30 a second
# A walk starts on frame 1. The left foot comes down 0.1 s later, and the right 0.6 s.
LEFT_PLANT, RIGHT_PLANT = 4, 19


def make_rig(name: str, prefix: str = "", scale: float = 1.0) -> bpy.types.Object:
    """A biped 1.7 m tall that faces -Y. Its legs reach their feet by IK."""
    rig = bpy.data.objects.new(name, bpy.data.armatures.new(name))
    bpy.context.scene.collection.objects.link(rig)
    bpy.context.view_layer.objects.active = rig
    bpy.ops.object.mode_set(mode="EDIT")

    def bone(
        title: str, head: tuple[float, ...], tail: tuple[float, ...], parent: str = ""
    ) -> None:
        made = rig.data.edit_bones.new(prefix + title)
        made.head, made.tail = [scale * x for x in head], [scale * x for x in tail]
        made.parent = rig.data.edit_bones.get(prefix + parent)

    bone("hips", (0, 0, 0.9), (0, 0, 1.2))
    bone("spine", (0, 0, 1.2), (0, 0, 1.5), "hips")
    bone("head", (0, 0, 1.5), (0, 0, 1.7), "spine")
    for side, x in (("L", 0.1), ("R", -0.1)):
        bone(f"thigh.{side}", (x, 0, 0.9), (x, -0.2, 0.5), "hips")
        bone(f"shin.{side}", (x, -0.2, 0.5), (x, 0, 0.08), f"thigh.{side}")
        bone(f"foot.{side}", (x, 0, 0.08), (x, -0.15, 0.02), f"shin.{side}")
        bone(f"target.{side}", (x, 0, 0.08), (x, 0.1, 0.08))  # its axes are the armature's
        rig.data.edit_bones[f"{prefix}target.{side}"].use_deform = False
        bone(f"sole.{side}", (x, 0, 0.08), (x, -0.15, 0.02), f"target.{side}")
    bpy.ops.object.mode_set(mode="OBJECT")
    for side in "LR":
        reach = constrain(rig, f"{prefix}shin.{side}", "IK", rig, f"{prefix}target.{side}")
        reach.chain_count = 2
        constrain(rig, f"{prefix}foot.{side}", "COPY_ROTATION", rig, f"{prefix}sole.{side}")
    return rig


def constrain(
    rig: bpy.types.Object, bone: str, kind: str, target: bpy.types.Object, subtarget: str
) -> bpy.types.Constraint:
    constraint = rig.pose.bones[bone].constraints.new(kind)
    constraint.target, constraint.subtarget = target, subtarget
    return constraint


def add_skin(rig: bpy.types.Object, scale: float = 1.0) -> bpy.types.Object:
    """Boxes for half of the body, and a Mirror modifier for the other."""
    boxes = {
        "hips": ((0.08, 0, 0.95), (0.07, 0.1, 0.1)),
        "head": ((0.05, 0, 1.6), (0.04, 0.1, 0.1)),
        "shin.L": ((0.1, -0.1, 0.35), (0.04, 0.04, 0.1)),
        "foot.L": ((0.1, -0.05, 0.04), (0.04, 0.12, 0.04)),
    }
    signs = [(x, y, z) for x in (-1, 1) for y in (-1, 1) for z in (-1, 1)]
    corners = [
        [scale * (c + s * h) for c, s, h in zip(centre, sign, half, strict=True)]
        for centre, half in boxes.values()
        for sign in signs
    ]
    faces = [
        [8 * box + i for i in face]
        for box in range(len(boxes))
        for face in ((0, 1, 3, 2), (4, 6, 7, 5))
    ]
    skin = bpy.data.objects.new(f"{rig.name} skin", bpy.data.meshes.new("skin"))
    skin.data.from_pydata(corners, [], faces)
    bpy.context.scene.collection.objects.link(skin)
    for box, name in enumerate(boxes):
        skin.vertex_groups.new(name=name).add(range(8 * box, 8 * box + 8), 1.0, "REPLACE")
    for name in ("shin.R", "foot.R"):
        skin.vertex_groups.new(name=name)
    skin.modifiers.new("Mirror", "MIRROR")
    skin.modifiers.new("Armature", "ARMATURE").object = rig
    skin.parent = rig
    return skin


def _animate(
    rig: bpy.types.Object, name: str, places: dict[str, list[tuple[float, ...]]]
) -> bpy.types.Action:
    (rig.animation_data or rig.animation_data_create()).action = None
    for bone, path in places.items():
        for frame, place in enumerate(path, 1):
            rig.pose.bones[bone].location = place
            rig.pose.bones[bone].keyframe_insert("location", frame=frame)
    action = rig.animation_data.action
    action.name, action.use_fake_user = name, True
    return action


def add_walk(
    rig: bpy.types.Object, name: str = "Walk", prefix: str = "", scale: float = 1.0
) -> bpy.types.Action:
    def foot(time: float) -> tuple[float, ...]:
        phase = time % 1
        swing = max(phase - 0.6, 0) / 0.4
        ahead = 0.8 * (0.3 - phase + swing * swing * (3 - 2 * swing))
        return 0, -scale * ahead, scale * 0.1 * math.sin(math.pi * swing)

    times = [frame / FRAMES for frame in range(FRAMES + 1)]
    paths = {
        f"{prefix}target.{side}": [foot(time - plant) for time in times]
        for side, plant in (("L", 0.1), ("R", 0.6))
    }
    return _animate(rig, name, paths)


def add_jump(rig: bpy.types.Object) -> bpy.types.Action:
    """It leaves the ground on frame 16, and lands on frame 31."""
    heights = [max(4.9 * (frame / FRAMES - 0.5) * (1 - frame / FRAMES), 0) for frame in range(46)]
    feet: list[tuple[float, ...]] = [(0, 0, height) for height in heights]
    return _animate(
        rig,
        "Jump",
        {"hips": [(0, height, 0) for height in heights], "target.L": feet, "target.R": feet},
    )
