// A smooth skin around some capsules, by naive surface nets (Gibson, 1998).

/** @typedef {{from: number[], to: number[], radius: number}} Capsule */

const CELL = 0.04;
const BLEND = 0.03;
const AXES = [0, 1, 2];

/** @type {(capsules: Capsule[], point: number[]) => number} */
function distance(capsules, [x, y, z]) {
  let closeness = 0;
  for (const { from, to, radius } of capsules) {
    const [px, py, pz, dx, dy, dz] = [x - from[0], y - from[1], z - from[2], to[0] - from[0], to[1] - from[1], to[2] - from[2]];
    const along = Math.min(Math.max((px * dx + py * dy + pz * dz) / (dx * dx + dy * dy + dz * dz), 0), 1);
    closeness += Math.exp((radius - Math.sqrt((px - along * dx) ** 2 + (py - along * dy) ** 2 + (pz - along * dz) ** 2)) / BLEND);
  }
  return -BLEND * Math.log(closeness);
}

/** @type {(capsules: Capsule[], point: number[]) => number[]} */
function slope(capsules, point) {
  const here = distance(capsules, point);
  return AXES.map((axis) => (distance(capsules, point.map((part, at) => (at === axis ? part + 1e-4 : part))) - here) / 1e-4);
}

/** @param {Capsule[]} capsules */
export function blob(capsules) {
  const extreme = (/** @type {number} */ sign) => AXES.map((axis) => sign * (3 * CELL +
    Math.max(...capsules.map(({ from, to, radius }) => Math.max(sign * from[axis], sign * to[axis]) + radius))));
  const [least, most] = [extreme(-1), extreme(1)];
  const counts = AXES.map((axis) => Math.ceil((most[axis] - least[axis]) / CELL));
  const strides = [1, counts[0], counts[0] * counts[1]];
  const place = (/** @type {number} */ cell, offset = 0) =>
    AXES.map((axis) => least[axis] + CELL * ((Math.floor(cell / strides[axis]) % counts[axis]) + offset));
  const inside = Array.from({ length: strides[2] * counts[2] }, (_, cell) => distance(capsules, place(cell)) < 0);

  const [positions, normals, indices] = /** @type {number[][]} */ ([[], [], []]);
  /** @type {Map<number, number>} */
  const vertices = new Map();

  /** A cell's vertex: its middle, slid onto the surface. @param {number} cell */
  function vertex(cell) {
    if (!vertices.has(cell)) {
      let point = place(cell, 0.5);
      for (let step = 0; step < 2; step++) {
        const [height, away] = [distance(capsules, point), slope(capsules, point)];
        point = point.map((part, axis) => part - (height * away[axis]) / Math.hypot(...away));
      }
      vertices.set(cell, vertices.size);
      positions.push(...point);
      normals.push(...slope(capsules, point));
    }
    return Number(vertices.get(cell));
  }

  // Each edge of the grid that the surface crosses joins the four cells around it.
  for (let cell = 0; cell < inside.length; cell++) {
    for (const axis of AXES) {
      if (inside[cell] === Boolean(inside[cell + strides[axis]])) continue;
      const [u, v] = [strides[(axis + 1) % 3], strides[(axis + 2) % 3]];
      const quad = [cell, cell - u, cell - u - v, cell - v].map(vertex);
      if (!inside[cell]) quad.reverse();
      indices.push(quad[0], quad[1], quad[2], quad[0], quad[2], quad[3]);
    }
  }
  return { positions, normals, indices };
}
