"""Runs Blender's bone heat on the mesh and bones in a JSON file, and writes its answer over it.

blender --background --factory-startup --python bone_heat.py -- FILE
"""

import json
import sys
import time
from pathlib import Path
from typing import Any

import bpy


def bind(job: dict[str, Any]) -> dict[str, Any]:
    """Weights a fresh copy, since a second try on one body fails."""
    bpy.ops.wm.read_factory_settings(use_empty=True)
    body = bpy.data.objects.new("body", bpy.data.meshes.new("body"))
    body.data.from_pydata(job["positions"], [], job["triangles"])
    armature = bpy.data.objects.new("armature", bpy.data.armatures.new("armature"))
    for item in (body, armature):
        bpy.context.scene.collection.objects.link(item)
        item.select_set(True)
    bpy.context.view_layer.objects.active = armature
    bpy.ops.object.mode_set(mode="EDIT")
    for joint, (head, tail) in job["bones"]:
        bone = armature.data.edit_bones.new(str(joint))
        bone.head, bone.tail = head, tail
    bpy.ops.object.mode_set(mode="OBJECT")

    start = time.thread_time()
    bpy.ops.object.parent_set(type="ARMATURE_AUTO")
    seconds = time.thread_time() - start
    joints = [int(group.name) for group in body.vertex_groups]
    weights = [
        [(joints[own.group], own.weight) for own in vertex.groups if own.weight > 0]
        for vertex in body.data.vertices
    ]
    return {"seconds": seconds, "weights": weights}


file = Path(sys.argv[-1])
given = json.loads(file.read_text())
answers = [bind(given) for _ in range(given["tries"])]
file.write_text(json.dumps(min(answers, key=lambda answer: answer["seconds"])))
