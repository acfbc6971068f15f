// One arm under each of four solvers. Each goes on from its last pose.

import { Chain, Rig2, solveFabrik } from 'sinew';

/** @import { IkReport } from 'sinew' */
/** @typedef {IkReport & {points: number[][]}} Solution */
/** @typedef {(target: number[]) => Solution} Solver */

export const BASE = [0, -1.5];
const [REACH, LINKS] = [3.3, 7];
const LINK = REACH / LINKS;
/** Half a pixel. */
const TOLERANCE = 0.003;
const SEARCH = { tolerance: TOLERANCE, maxIterations: 500 };
/** The chain jumps to another posture only to come this much nearer, or to arrive. */
const WORTH_A_JUMP = 0.05;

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
    const result = solveFabrik(points, [...target, 0], { ...SEARCH, lengths: times(LINKS, () => LINK) });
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

  /** Following alone can leave the arm curled against its limits, on the wrong side. @param {number[]} position */
  function solve(position) {
    const followed = chain.solve(position, SEARCH);
    if (followed.status === 'ok') return followed;
    const values = chain.values();
    const restarted = chain.solve(position, { ...SEARCH, restarts: true });
    if (restarted.status === 'ok' || restarted.distance < followed.distance - WORTH_A_JUMP) return restarted;
    chain.setValues(values);
    return followed;
  }
  return (target) => ({ ...solve([...target, 0]), points: chain.frames().map(({ position }) => position) });
}

/** @returns {Record<string, Solver>} */
export const arms = () => ({
  twoBone: onFlatRig(2, (rig, target) => rig.reach([0, 1], target)),
  ccd: onFlatRig(LINKS, (rig, target) => rig.ccd(LINKS - 1, target, { ...SEARCH, chainLength: LINKS })),
  fabrik: rope(),
  chain: limitedHinges(),
});
