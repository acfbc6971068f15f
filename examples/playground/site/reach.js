// Four solvers on one arm.

import { Camera, Rig3 } from 'sinew';

import { BASE, arms } from './arms.js';
import { ball, lathe, oval } from './shapes.js';

const [STEEL, BONE, GOLD, CORAL] = [[70, 84, 112], [226, 232, 244], [255, 190, 60], [255, 84, 70]];

/** @param {import('sinew').IkReport} report */
function describe({ status, distance, iterations }) {
  const miss = distance < 0.1 ? distance.toPrecision(2) : distance.toFixed(2);
  if (status !== 'ok') return `${status === 'outOfReach' ? 'out of reach' : 'short'} by ${miss}`;
  return iterations ? `reached in ${iterations} iteration${iterations > 1 ? 's' : ''}` : 'reached';
}

/** @param {import('./panel.js').Panel} panel */
export function reach(panel) {
  const solvers = arms();
  const camera = new Camera({ position: [0, 0, 5], target: [0, 0, 0], height: 4 });
  const stand = new Rig3([{}]);
  const [knuckle, link, ring] = [ball(), lathe([[1, 0], [0.85, 1]]), lathe(oval([1, 0], 0.14, 0.14, -0.5, 0.5, 12))];
  const plinth = lathe([[0.75, -0.6], [0.75, -0.38], [0.72, -0.35], [0.42, -0.3], [0.3, -0.2], [0.24, 0]]);

  /** @type {(mesh: import('sinew').Mesh, color: number[], place: number[], scale: number[], rotation?: number[]) => void} */
  function put(mesh, color, [x, y], scale, rotation = [0, 0, 0, 1]) {
    stand.setLocal(0, { position: [x, y, 0], rotation, scale });
    mesh.skin(stand);
    panel.picture.draw(mesh, camera, { color, cullBackFaces: true });
  }

  let target = [1.75, 0.75];
  panel.onDrag(() => camera.project([...target, 0], panel.picture), (pixel) => {
    target = camera.ray(pixel, panel.picture).origin.slice(0, 2);
  });
  panel.show(() => {
    const { points, ...report } = solvers[panel.setting('solver')](target);
    put(plinth, STEEL, BASE, [1, 1, 1]);
    for (const [joint, point] of points.entries()) {
      const [radius, next] = [0.24 - (0.12 * joint) / (points.length - 1), points[joint + 1]];
      put(knuckle, next ? STEEL : GOLD, point, [radius, radius, radius]);
      if (!next) break;
      const [x, y] = [next[0] - point[0], next[1] - point[1]];
      const half = Math.atan2(-x, y) / 2;
      put(link, BONE, point, [0.68 * radius, Math.hypot(x, y), 0.68 * radius], [0, 0, Math.sin(half), Math.cos(half)]);
    }
    put(ring, CORAL, target, [0.24, 0.24, 0.24], [1, 0, 0, 1]);
    return describe(report);
  });
}
