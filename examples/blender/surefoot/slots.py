"""All that differs between Blender's versions: from 4.4 an action has slots, and 5.0 drops
`Action.fcurves`."""

import bpy


def _curves_in(action: bpy.types.Action, slot: "bpy.types.ActionSlot") -> list[bpy.types.FCurve]:
    bags = (strip.channelbag(slot) for layer in action.layers for strip in layer.strips)
    return [curve for bag in bags if bag for curve in bag.fcurves]


def _slot_for(
    action: bpy.types.Action, armature: bpy.types.Object
) -> "bpy.types.ActionSlot | None":
    """The slot that the armature plays, else the one named after it, else one that moves bones."""
    data = armature.animation_data
    if data and data.action == action and data.action_slot:
        return data.action_slot
    posing = [
        slot
        for slot in action.slots
        if any(curve.data_path.startswith("pose.bones") for curve in _curves_in(action, slot))
    ]
    return next(
        (slot for slot in posing if slot.name_display == armature.name), next(iter(posing), None)
    )


def curves_of(action: bpy.types.Action, armature: bpy.types.Object) -> list[bpy.types.FCurve]:
    """The curves that the action would play on the armature."""
    if bpy.app.version < (4, 4):
        return list(action.fcurves)
    slot = _slot_for(action, armature)
    return _curves_in(action, slot) if slot else []


def play(action: bpy.types.Action, armature: bpy.types.Object, stand_in: bpy.types.Object) -> None:
    """Plays the action on `stand_in`, a copy of the armature."""
    stand_in.animation_data.action = action
    if bpy.app.version >= (4, 4):
        stand_in.animation_data.action_slot = _slot_for(action, armature)
