// Four solvers on one arm.

import { Camera, Chain, Rig2, Rig3, solveFabrik } from 'sinew';

import { ball, lathe, oval } from './shapes.js';

/** @import { IkReport } from 'sinew' */
/** @typedef {(target: number[]) => IkReport & {points: number[][]}} Solver */

const BASE = [0, -1.5];
const [REACH, LINKS] = [3.3, 7];
const LINK = REACH / LINKS;
const [STEEL, BONE, GOLD, CORAL] = [[70, 84, 112], [226, 232, 244], [255, 190, 60], [255, 84, 70]];

/** @type {<T>(count: number, make: (index: number) => T) => T[]} */
const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));

/** @type {(count: number, solve: (rig: Rig2, target: number[]) => IkReport) => Solver} */
function onFlatRig(count, solve) {
  const length = REACH / count;
  const rig = new Rig2(times(count, (bone) => bone === 0
    ? { position: BASE, rotation: 2, length }
    : { parent: bone - 1, position: [length, 0], rotation: -0.25, length }));
  return (target) => ({ ...solve(rig, target), points: [...times(count, (bone) => rig.position(bone)), rig.tip(count - 1)] });
}

/** @returns {Solver} */
function rope() {
  let points = times(LINKS + 1, (joint) => [BASE[0], BASE[1] + LINK * joint, 0]);
  return (target) => {
    const result = solveFabrik(points, [...target, 0], { lengths: times(LINKS, () => LINK), maxIterations: 60 });
    points = result.points;
    return result;
  };
}

/** @returns {Solver} */
function limitedHinges() {
  /** @type {(position: number[], limit: number) => ConstructorParameters<typeof Chain>[0][0]} */
  const hinge = (position, limit) => ({ kind: 'hinge', position, axis: [0, 0, 1], limits: [-limit, limit] });
  const up = [0, LINK, 0];
  const chain = new Chain([hinge([...BASE, 0], 1.5), ...times(LINKS - 1, () => hinge(up, 0.9)), { position: up }]);
  return (target) => ({ ...chain.solve([...target, 0]), points: chain.frames().map(({ position }) => position) });
}

/** @param {IkReport} report */
function describe({ status, distance, iterations }) {
  if (status !== 'ok') return `${status === 'outOfReach' ? 'out of reach' : 'short'} by ${distance.toFixed(2)}`;
  return iterations ? `reached in ${iterations} iteration${iterations > 1 ? 's' : ''}` : 'reached';
}

/** @param {import('./panel.js').Panel} panel */
export function reach(panel) {
  /** @type {Record<string, Solver>} */
  const solvers = {
    twoBone: onFlatRig(2, (rig, target) => rig.reach([0, 1], target)),
    ccd: onFlatRig(LINKS, (rig, target) => rig.ccd(LINKS - 1, target, { chainLength: LINKS, maxIterations: 60, tolerance: 0.001 })),
    fabrik: rope(),
    chain: limitedHinges(),
  };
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
  panel.onDrag((pixel) => {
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
