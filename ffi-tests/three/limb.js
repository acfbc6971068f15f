// A straight, skinned limb of nine joints, so that the middle joint's tile has a neighbour on
// every side. Joint j moves the flesh from y = j to y = j + 1.

export const JOINTS = 9;
export const RADIUS = 0.35;
const SIDES = 48;
const RINGS_PER_JOINT = 8;

/** @returns {string} the limb as a .gltf */
export function limb() {
  /** @type {Record<string, number[]>} */
  const { positions, normals, joints, weights, indices, matrices } = {
    positions: [], normals: [], joints: [], weights: [], indices: [], matrices: [],
  };
  for (let joint = 0; joint < JOINTS; joint++) {
    matrices.push(1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, -joint, 0, 1);
    for (let ring = 0; ring <= RINGS_PER_JOINT; ring++) {
      const first = positions.length / 3;
      for (let side = 0; side < SIDES; side++) {
        const angle = (2 * Math.PI * (side + 0.3)) / SIDES;
        const [x, z] = [Math.sin(angle), Math.cos(angle)];
        positions.push(RADIUS * x, joint + ring / RINGS_PER_JOINT, RADIUS * z);
        normals.push(x, 0, z);
        joints.push(joint, 0, 0, 0);
        weights.push(1, 0, 0, 0);
        const [here, next] = [first + side, first + ((side + 1) % SIDES)];
        if (ring > 0) indices.push(here - SIDES, next - SIDES, next, here - SIDES, next, here);
      }
    }
  }

  const stored = new Float32Array(positions);
  const extreme = (/** @type {typeof Math.min} */ pick) =>
    [0, 1, 2].map((axis) => pick(...stored.filter((_, at) => at % 3 === axis)));
  const [FLOAT, SHORT] = [5126, 5123];
  const arrays = [
    { data: stored, width: 3, type: 'VEC3', componentType: FLOAT, min: extreme(Math.min), max: extreme(Math.max) },
    { data: new Float32Array(normals), width: 3, type: 'VEC3', componentType: FLOAT },
    { data: new Uint16Array(joints), width: 4, type: 'VEC4', componentType: SHORT },
    { data: new Float32Array(weights), width: 4, type: 'VEC4', componentType: FLOAT },
    { data: new Uint16Array(indices), width: 1, type: 'SCALAR', componentType: SHORT },
    { data: new Float32Array(matrices), width: 16, type: 'MAT4', componentType: FLOAT },
  ];
  const bones = Array.from({ length: JOINTS }, (_, joint) => ({
    name: `bone${joint}`,
    translation: [0, Math.min(joint, 1), 0],
    children: joint + 1 < JOINTS ? [joint + 1] : undefined,
  }));
  const attributes = { POSITION: 0, NORMAL: 1, JOINTS_0: 2, WEIGHTS_0: 3 };
  return JSON.stringify({
    asset: { version: '2.0' },
    scene: 0,
    scenes: [{ nodes: [0, JOINTS] }],
    nodes: [...bones, { mesh: 0, skin: 0 }],
    skins: [{ joints: bones.map((_, joint) => joint), inverseBindMatrices: 5 }],
    meshes: [{ primitives: [{ attributes, indices: 4, material: 0 }] }],
    materials: [{ pbrMetallicRoughness: { metallicFactor: 0, roughnessFactor: 0.7 } }],
    accessors: arrays.map(({ data, width, ...rest }, bufferView) => ({ bufferView, count: data.length / width, ...rest })),
    bufferViews: arrays.map(({ data }, buffer) => ({ buffer, byteLength: data.byteLength })),
    buffers: arrays.map(({ data }) => ({
      byteLength: data.byteLength,
      uri: `data:application/octet-stream;base64,${Buffer.from(data.buffer).toString('base64')}`,
    })),
  });
}
