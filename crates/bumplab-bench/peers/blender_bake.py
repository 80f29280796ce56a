"""Bakes a fine mesh onto a coarse one with Blender's Cycles, from file to file.

usage: blender_bake.py FINE.obj COARSE.obj OUT.png NORMAL|AO SIZE OVERSIZE SAMPLES

Cycles takes every sample of a normal map in the texel's middle, so smoothing one means baking it
OVERSIZE times as wide and shrinking it.
"""

import sys
import time
from pathlib import Path

import bpy


def imported(path: str) -> bpy.types.Object:
    """The one object of an OBJ file, in the file's own axes."""
    bpy.ops.wm.obj_import(filepath=path, forward_axis="Y", up_axis="Z")
    return bpy.context.selected_objects[0]


def main() -> None:
    fine_path, coarse_path, out, kind = sys.argv[1:5]
    size, oversize, samples = map(int, sys.argv[5:])
    bpy.ops.wm.read_factory_settings(use_empty=True)
    start = time.perf_counter()

    fine, coarse = imported(fine_path), imported(coarse_path)
    fine.data.shade_smooth()
    scene = bpy.context.scene
    scene.render.engine = "CYCLES"
    scene.cycles.samples = samples
    scene.cycles.use_denoising = scene.cycles.use_adaptive_sampling = False
    scene.world = bpy.data.worlds.new("sky")

    side = size * oversize
    image = bpy.data.images.new("baked", side, side, float_buffer=True, is_data=True)
    material = bpy.data.materials.new("baked")
    nodes = material.node_tree.nodes
    nodes.active = nodes.new("ShaderNodeTexImage")
    nodes.active.image = image
    coarse.data.materials.clear()
    coarse.data.materials.append(material)
    # The coarse mesh must not shade the fine one.
    coarse.visible_diffuse = coarse.visible_glossy = coarse.visible_shadow = False

    fine.select_set(True)
    bpy.context.view_layer.objects.active = coarse
    bpy.ops.object.bake(
        type=kind, use_selected_to_active=True, cage_extrusion=0.06, margin_type="EXTEND"
    )
    if oversize > 1:
        image.scale(size, size)
    image.filepath_raw, image.file_format = str(Path(out).resolve()), "PNG"
    image.save()
    print(f"seconds={time.perf_counter() - start}")


if __name__ == "__main__":
    main()
