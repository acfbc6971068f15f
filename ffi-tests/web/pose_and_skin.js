// The first stage of tools/calls/scenario.txt, as a user of JavaScript would write it.
// It must print the same digest.

import { Mesh, Rig3, init } from 'sinew';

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
  rig.lookAt(2, { forward: [0, 1, 0], up: [0, 0, 1] }, [9, 7, -2]);
  hash(rig.world.bytes);
  for (const skinning of ['linear', 'dualQuaternion']) {
    mesh.skin(rig, skinning);
    hashPoints([...mesh.positions()]);
  }
}

await init();
poseAndSkin(tube(), new Rig3([{}, ...[0, 1, 2].map((parent) => ({ parent, position: [0, 4, 0] }))]));
console.log(`skin ${digest.toString(16).padStart(8, '0')}`);
