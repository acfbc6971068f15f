// A bare mesh is weighted, unwrapped, posed, painted where a ray meets it, and drawn.

import { Camera, Mesh, Painter, Picture, Rig3, init } from 'sinew';

await init();

// A square post, 2 high, of nine rings.
const corners = [[1, 1], [1, -1], [-1, -1], [-1, 1]];
const positions = Array.from({ length: 9 }, (_, ring) => corners.flatMap(([x, z]) => [0.2 * x, ring / 4, 0.2 * z])).flat();
const indices = Array.from({ length: 32 }, (_, here) => {
  const next = here - (here % 4) + ((here + 1) % 4);
  return [here, next, next + 4, here, next + 4, here + 4];
}).flat();
const rig = new Rig3([{}, { parent: 0, position: [0, 1, 0] }, { parent: 1, position: [0, 1, 0] }]);

const bare = new Mesh({ positions, indices });
bare.bind(rig);
const mesh = bare.unwrap(rig, { size: 256 });
rig.reach([0, 1, 2], [0.6, 1.7, 0], { pole: [-1, 1, 0] });
mesh.skin(rig, 'dualQuaternion');

const [texture, picture] = [new Picture(256, 256), new Picture(320, 240)];
const camera = new Camera({ position: [0, 1, 4], target: [0, 1, 0] });
const painter = new Painter([texture], mesh.layout);
texture.fill([230, 230, 230]);
const hit = mesh.pick(camera.ray([160, 120], picture));
if (hit) painter.surfaceStroke(mesh, [hit.position], { colors: [[255, 0, 0]], radius: 0.1 });
picture.draw(mesh, camera, { texture });

const [red, green] = picture.pixels.subarray(4 * (120 * 320 + 160));
if (!(red > 150 && green < 80)) throw new Error('the paint does not show where the ray went');
console.log(`painted joint ${hit?.joint}`);
