"""Packs the mesh on standard input with xatlas, and prints its time and the result, all as JSON."""

import json
import sys
import time

import numpy as np
import xatlas

job = json.load(sys.stdin)
# It would take split vertices for seams.
positions, welded = np.unique(np.float32(job["positions"]), axis=0, return_inverse=True)
triangles = np.uint32(welded.reshape(-1)[job["triangles"]])
options = xatlas.PackOptions()
options.resolution, options.padding = job["size"], job["spacing"]

times: list[float] = []
for _ in range(3):
    atlas = xatlas.Atlas()
    wall, processor = time.perf_counter(), time.process_time()
    atlas.add_mesh(positions, triangles)
    atlas.generate(pack_options=options)
    # It has threads, so either clock may favour it.
    times += [time.perf_counter() - wall, time.process_time() - processor]

sources, indices, uvs = atlas[0]
side = max(atlas.width, atlas.height)
result = {
    "seconds": min(times),
    "charts": atlas.chart_count,
    "side": side,
    "positions": positions[sources].tolist(),
    "triangles": indices.tolist(),
    "uvs": (uvs * (atlas.width, atlas.height) / side).tolist(),
}
json.dump(result, sys.stdout)
