// A figure with no weights is bound to its skeleton, posed, and coloured by one joint's weights.

import { Camera, Mesh, Rig3 } from 'sinew';

import { blob } from './blob.js';

/** Each joint's parent, its place, and the radius of the surface between them. @type {Record<string, [string, number[], number]>} */
const JOINTS = {
  hips: ['', [0, 0.8, 0], 0],
  chest: ['hips', [0, 1.05, 0], 0.21],
  head: ['chest', [0, 1.42, 0], 0.12],
  crown: ['head', [0, 1.85, 0], 0.05],
};
for (const [side, x] of /** @type {const} */ ([['left', 1], ['right', -1]])) {
  Object.assign(JOINTS, {
    [`${side}Shoulder`]: ['chest', [0.24 * x, 1.26, 0], 0.11],
    [`${side}Elbow`]: [`${side}Shoulder`, [0.62 * x, 1.2, 0], 0.085],
    [`${side}Hand`]: [`${side}Elbow`, [1 * x, 1.18, 0], 0.075],
    [`${side}Hip`]: ['hips', [0.14 * x, 0.68, 0], 0.1],
    [`${side}Knee`]: [`${side}Hip`, [0.22 * x, 0.36, 0.02], 0.1],
    [`${side}Foot`]: [`${side}Knee`, [0.26 * x, 0.04, 0], 0.09],
  });
}
const SKULL = { from: [0, 1.66, 0], to: [0, 1.7, 0], radius: 0.24 };
/** From this x outwards the left hand may stay beside the body. */
const CLEAR_OF_BODY = 0.75;
/** A little short of a straight arm. */
const ARM_REACH = 0.75;

/** @param {string} name */
const index = (name) => Object.keys(JOINTS).indexOf(name);

/** @type {(side: string) => [number, number, number]} */
const arm = (side) => [index(`${side}Shoulder`), index(`${side}Elbow`), index(`${side}Hand`)];

/** @type {(from: number[], to: number[], fraction: number) => number[]} */
const mix = (from, to, fraction) => from.map((part, axis) => part + (to[axis] - part) * fraction);

/**
 * Where the left hand and its elbow go for a place on the screen. The nearer that is to the body or
 * past it, the farther forward both come, so that the arm crosses in front.
 * @param {number[]} place
 */
function handAndPole([x, y]) {
  const shoulder = JOINTS.leftShoulder[1];
  const crossing = Math.min(Math.max((CLEAR_OF_BODY - x) / (CLEAR_OF_BODY - shoulder[0]), 0), 1);
  const [depth] = mix([0.1], [0.5], crossing);
  // A far target would draw the arm straight, and back into the body.
  const [across, up] = [x - shoulder[0], y - shoulder[1]];
  const scale = Math.min(Math.sqrt(ARM_REACH ** 2 - depth ** 2) / Math.hypot(across, up), 1);
  const hand = [shoulder[0] + scale * across, shoulder[1] + scale * up, depth];
  return { hand, pole: mix([1.2, 0.4, -0.1], [0.9, 0.7, 1.2], crossing) };
}

/** @param {import('./panel.js').Panel} panel */
export function weights(panel) {
  const joints = Object.values(JOINTS).map(([parent, to, radius]) => ({ parent, from: JOINTS[parent]?.[1] ?? [0, 0, 0], to, radius }));
  const rig = new Rig3(joints.map(({ parent, from, to }) => ({ parent: index(parent), position: to.map((part, axis) => part - from[axis]) })));
  const mesh = new Mesh(blob([SKULL, ...joints.slice(1)]));
  const ends = ['crown', 'leftHand', 'rightHand', 'leftFoot', 'rightFoot'].map(index);
  mesh.bind(rig, { resolution: 96, falloff: 8, smoothing: 3, leftOut: ends });

  const camera = new Camera({ position: [0, 0.95, 5], target: [0, 0.95, 0], height: 2.3 });
  const lighting = { ...camera.studioLighting(), ambient: [0.3, 0.3, 0.3], emission: [0.015, 0.03, 0.09] };
  let left = handAndPole([0.78, 1.62]);
  panel.onDrag(() => camera.project(left.hand, panel.picture), (pixel) => {
    left = handAndPole(camera.ray(pixel, panel.picture).origin);
  });
  panel.show(() => {
    rig.reset();
    rig.reach(arm('left'), left.hand, { pole: left.pole });
    rig.reach(arm('right'), [-0.72, 0.76, 0.15], { pole: [-1.2, 1.4, -0.1] });
    mesh.skin(rig, 'dualQuaternion');
    const colors = mesh.weightColors(index(panel.setting('joint')));
    panel.picture.draw(mesh, camera, { colors, lighting, cullBackFaces: true });
    return `${mesh.vertexCount.toLocaleString('en')} vertices, ${joints.length} joints`;
  });
}
