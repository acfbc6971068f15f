// Simple geometry for the panels.

import { FlatMesh, Mesh } from 'sinew';

const SIDES = 40;

/**
 * Points on an oval with y down, clockwise from +x.
 * @param {number[]} center
 * @param {number} width from the centre
 * @param {number} height from the centre
 * @param {number} [from] in turns
 * @param {number} [to]
 */
export function oval([x, y], width, height, from = 0, to = 1, steps = 64) {
  return Array.from({ length: steps + 1 }, (_, step) => {
    const angle = 2 * Math.PI * (from + ((to - from) * step) / steps);
    return [x + width * Math.cos(angle), y + height * Math.sin(angle)];
  });
}

/**
 * Triangles from one point to each edge of a line.
 * @type {(hub: number[], line: number[][]) => FlatMesh}
 */
export function fan(hub, line) {
  return new FlatMesh({ positions: [hub, ...line].flat(), indices: line.slice(1).flatMap((_, at) => [0, at + 1, at + 2]) });
}

/**
 * Straight lines, each given by its two ends.
 * @type {(ends: number[][][], thickness: number) => FlatMesh}
 */
export function lines(ends, thickness) {
  const positions = ends.flatMap(([[x0, y0], [x1, y1]]) => {
    const scale = thickness / 2 / (Math.hypot(x1 - x0, y1 - y0) || 1);
    const [x, y] = [(y0 - y1) * scale, (x1 - x0) * scale];
    return [x0 + x, y0 + y, x0 - x, y0 - y, x1 - x, y1 - y, x1 + x, y1 + y];
  });
  return new FlatMesh({ positions, indices: ends.flatMap((_, line) => [0, 1, 2, 0, 2, 3].map((corner) => 4 * line + corner)) });
}

/**
 * A rigid solid that follows joint 0, revolved about y.
 * @param {number[][]} profile radius and height, rising along its outside
 */
export function lathe(profile) {
  const [positions, normals, indices] = /** @type {number[][]} */ ([[], [], []]);
  for (const [ring, [radius, y]] of profile.entries()) {
    const [before, after] = [profile[ring - 1] ?? profile[ring], profile[ring + 1] ?? profile[ring]];
    const [outwards, upwards] = [after[1] - before[1], before[0] - after[0]];
    for (let side = 0; side < SIDES; side++) {
      const angle = (2 * Math.PI * (side + 0.5)) / SIDES;
      positions.push(radius * Math.sin(angle), y, radius * Math.cos(angle));
      normals.push(outwards * Math.sin(angle), upwards, outwards * Math.cos(angle));
      const [here, next] = [ring * SIDES + side, ring * SIDES + ((side + 1) % SIDES)];
      if (ring > 0) indices.push(here - SIDES, next - SIDES, next, here - SIDES, next, here);
    }
  }
  const joints = new Uint16Array((4 * positions.length) / 3);
  return new Mesh({ positions, normals, indices, joints, weights: joints.map((_, slot) => (slot % 4 ? 0 : 65535)) });
}

/** A ball of radius 1. */
export const ball = () => lathe(oval([0, 0], 1, 1, -0.25, 0.25, 16));
