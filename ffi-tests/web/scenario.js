// The scenario of examples/scenario through the JavaScript module. It must give the same digests.

import { Block, Chain, FlatMesh, Mesh, Painter, Picture, Rig2, Rig3, init, native, solveFabrik } from 'sinew';

const [X, Y, Z] = [[1, 0, 0], [0, 1, 0], [0, 0, 1]];
const [LINK, TARGET] = [[0, 4, 0], [3, 9, 2]];
const QUARTER = Math.PI / 2;

let digest = 2166136261;

function hash(bytes) {
  for (const byte of bytes) digest = Math.imul(digest ^ byte, 16777619) >>> 0;
}

const hashWords = (words) => hash(new Uint8Array(Uint32Array.from(words).buffer));
const hashPoints = (points) => hashWords(points.flat().map((part) => part * 65536));

/** A square tube: four rings of four vertices, one at each joint. */
function tube() {
  const corners = [[1, 1], [1, -1], [-1, -1], [-1, 1]];
  const eachVertex = (make) => [0, 1, 2, 3].flatMap((ring) => corners.flatMap((corner) => make(ring, corner)));
  return new Mesh({
    positions: eachVertex((ring, [x, z]) => [x, 4 * ring, z]),
    joints: eachVertex((ring) => [ring, Math.max(ring - 1, 0), 0, 0]),
    weights: Uint16Array.from(eachVertex((ring) => (ring ? [25535, 40000, 0, 0] : [65535, 0, 0, 0]))),
    indices: Array.from({ length: 12 }, (_, here) => {
      const next = here - (here % 4) + ((here + 1) % 4);
      return [here, next, next + 4, here, next + 4, here + 4];
    }).flat(),
  });
}

function poseAndSkin(mesh, rig) {
  rig.reach([0, 1, 2], [3, 5, 1], { pole: [0, 2, 9] });
  rig.lookAt(2, { forward: Y, up: Z }, [9, 7, -2]);
  hash(rig.world.bytes);
  for (const skinning of ['linear', 'dualQuaternion']) {
    mesh.skin(rig, skinning);
    hashPoints([...mesh.positions()]);
  }
}

function unwrapAndPaint(mesh, rig, texture) {
  const { atlasVertices, layout } = mesh.unwrap(rig, { size: 32, gutter: 1 });
  hashWords(atlasVertices.values().flatMap(({ joint, uv }) => [joint, ...uv]));
  const { canvas } = new Painter([texture], layout);
  const dab = { values: [[255, 128, 32]], brush: { radius: 6, hardness: 0.5 }, canvas };
  hashWords([
    native.get('paint_dab', { ...dab, joint: 1, center: [18, 7] }, 'texelCount'),
    native.get('paint_seam_bleed', { ...dab, joint: 3, center: [18, 24] }, 'texelCount'),
  ]);
  hash(texture.pixels);
}

function solveByFabrik() {
  const { points } = solveFabrik([0, 4, 8, 12].map((y) => [0, y, 0]), TARGET);
  hashPoints(points);
  const limit = { kind: 'cone', axis: Y, max: QUARTER / 2 };
  const joints = [{ parent: 65535, limit }, { parent: 0, offset: LINK, limit }, { parent: 1, offset: LINK, limit }, { parent: 2, offset: LINK }];
  const [positions, rotations] = [new Block('vec3', points), new Block('quat', Array(4).fill([0, 0, 0, 1]))];
  const scratch = new Block('u32', native.call('fabrik_tree_scratch_len', { jointCount: 4 }));
  native.call('fabrik_tree_solve', { joints, targets: [TARGET], scratch, positions, rotations });
  hash(positions.bytes);
}

function solveChains() {
  const hinge = (position, axis) => ({ kind: 'hinge', position, axis, limits: [-QUARTER, QUARTER] });
  const chain = new Chain([hinge([0, 0, 0], Z), hinge(LINK, X), hinge(LINK, Z), { position: LINK }]);
  chain.solve(TARGET);
  hash(chain.pose.bytes);

  const servos = [0, 1, 2].map((channel) => ({
    version: 1, channel, minUs: 500, maxUs: 2500, travel: Math.PI, zero: QUARTER, ratio: 1,
    minAngle: -QUARTER, maxAngle: QUARTER, maxSpeed: Math.PI, maxAcceleration: 4 * Math.PI,
  }));
  const [states, pulses] = [new Block('servo_state', 3), new Block('servo_pulse', 3)];
  native.call('servo_start', { delayUs: 0, staggerUs: 20000, states });
  native.call('servo_set_goals', { goals: chain.values(), states });
  for (let frame = 0; frame < 25; frame++) {
    native.call('servo_update', { servos, elapsedUs: 20000, states, pulses });
    hashWords(pulses.values().map((pulse) => pulse.microseconds));
  }
}

function poseAndDraw(texture) {
  const rig = new Rig2([{ length: 4 }, ...[0, 1, 2].map((parent) => ({ parent, position: [4, 0], length: 4 }))]);
  rig.reach([0, 1], [7, 1]);
  rig.ccd(3, [12, 4]);
  hash(rig.world.bytes);

  const [screen, size] = [new Picture(24, 24, 'rgb565'), [24, 24]];
  const hull = [[20, 12], [16, 18], [8, 18], [4, 12], [8, 6], [16, 6]];
  for (const mesh of [FlatMesh.ring({ hull, size, center: [12, 12], inner: 0.5 }), FlatMesh.ribbon({ size, rows: 5, controlCount: 3 })]) {
    // The scenario skins by the world matrices themselves, where skin() would undo the rest pose first.
    const { influences, rest, posed } = mesh;
    native.call('skin2', { matrices: rig.world, influences, positions: rest, first: 0, count: rest.length, out: posed });
    hash(posed.bytes);
    screen.drawFlat(mesh, { texture });
    hash(screen.pixels);
  }
}

/** The lines that every language prints. */
export async function run() {
  await init();
  const rig = new Rig3([{}, ...[0, 1, 2].map((parent) => ({ parent, position: LINK }))]);
  const [mesh, texture] = [tube(), new Picture(32, 32, 'rgb8')];
  const stages = {
    skin: () => poseAndSkin(mesh, rig),
    paint: () => unwrapAndPaint(mesh, rig, texture),
    chains: () => [solveByFabrik(), solveChains()],
    digest: () => poseAndDraw(texture),
  };
  return Object.entries(stages).map(([name, stage]) => {
    stage();
    return `${name} ${digest.toString(16).padStart(8, '0')}`;
  }).join('\n');
}
