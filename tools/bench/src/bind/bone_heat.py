"""Times Blender's bone heat on a glTF character, and prints one line of JSON.

blender --background --factory-startup --python bone_heat.py -- MODEL CUTS
"""

import json
import sys
import time

import bmesh
import bpy
import numpy


def subdivide(mesh: bpy.types.Mesh, cuts: int) -> None:
    """Joins split vertices, and then cuts each edge."""
    editable = bmesh.new()
    editable.from_mesh(mesh)
    bmesh.ops.remove_doubles(editable, verts=editable.verts, dist=1e-6)
    bmesh.ops.subdivide_edges(editable, edges=editable.edges, cuts=cuts, use_grid_fill=True)
    editable.to_mesh(mesh)


def bind(model: str, cuts: int) -> dict[str, float]:
    """Weights a fresh copy, since a second try on one body fails."""
    bpy.ops.wm.read_factory_settings(use_empty=True)
    bpy.ops.import_scene.gltf(filepath=model)
    body = next(item for item in bpy.data.objects if item.vertex_groups)
    armature = next(item for item in bpy.data.objects if item.type == "ARMATURE")
    if cuts:
        subdivide(body.data, cuts)
    body.vertex_groups.clear()
    body.modifiers.clear()
    bpy.ops.object.select_all(action="DESELECT")
    body.select_set(True)
    armature.select_set(True)
    bpy.context.view_layer.objects.active = armature

    start = time.thread_time()
    bpy.ops.object.parent_set(type="ARMATURE_AUTO")
    seconds = time.thread_time() - start
    vertices = body.data.vertices
    weighted = sum(any(group.weight > 0 for group in vertex.groups) for vertex in vertices)
    return {"seconds": seconds, "vertices": len(vertices), "weighted": weighted}


# Blender 3.4's importer uses a name that NumPy 1.24 dropped.
vars(numpy).setdefault("bool", bool)
tries = [bind(sys.argv[-2], int(sys.argv[-1])) for _ in range(3)]
print(json.dumps(min(tries, key=lambda figures: figures["seconds"])))
