// No use of the classes makes the library touch memory that is not its to touch. It needs --expose-gc.

import assert from 'node:assert/strict';
import { afterEach, test } from 'node:test';
import { setTimeout } from 'node:timers/promises';

import { Block, Camera, Chain, FlatMesh, Mesh, Painter, Picture, Rig2, Rig3, init, native, solveFabrik } from 'sinew';

await init();

const UP = [0, 1, 0];
const TRIANGLE = { positions: [0, 0, 0, 1, 2, 0, 0, 2, 0], indices: [0, 1, 2] };
const arm = () => new Rig3([{}, { parent: 0, position: UP }, { parent: 1, position: UP }]);
const camera = new Camera({ position: [0, 0, 5], target: UP });

/** Blocks with gaps between them, so that whatever a test makes lies just before one. */
const MARK = 0xa5;
const spaced = Array.from({ length: 400 }, (_, at) => new Block('u8', Array(at % 2 ? 64 : 16 + 16 * (at % 24)).fill(MARK)));
const sentinels = spaced.filter((block, at) => at % 2 || block.dispose());

afterEach(() => {
  assert.ok(sentinels.every((block) => block.bytes.every((byte) => byte === MARK)), 'a neighbouring block was written');
  assert.equal(arm().reach([0, 1, 2], [1, 1, 0]).status, 'ok');
});

test('neither a number nor an empty list stands for a value', () => {
  const [rig, flat, picture, mesh] = [arm(), new Rig2([{ length: 1 }, { parent: 0, position: [1, 0], length: 1 }]), new Picture(4, 4), new Mesh(TRIANGLE)];
  const before = rig.matrices();
  for (const bad of [[], new Float32Array(0), 0, 4096, 4e9, sentinels[0].address]) {
    for (const act of [
      () => rig.reach([0, 1, 2], bad),
      () => rig.lookAt(2, { forward: UP, up: [0, 0, 1] }, bad),
      () => rig.lookAt(2, bad, UP),
      () => flat.reach([0, 1], bad),
      () => flat.ccd(1, [1, 1], bad),
      () => new Chain([{ kind: 'hinge', axis: UP }]).solve(bad),
      () => solveFabrik([[0, 0, 0], UP], bad),
      () => camera.project(bad, picture),
      () => camera.ray(bad, picture),
      () => picture.fill(bad),
      () => picture.draw(mesh, camera, { lighting: bad }),
      () => picture.draw({ shape: bad }, camera),
      () => mesh.weightColors(0, bad),
    ]) {
      assert.throws(act, TypeError, `${act} with ${bad}`);
    }
  }
  assert.throws(() => rig.fabrik([0, 1, 2], 4096), TypeError);
  assert.throws(() => new Painter([picture]).stroke(0, [[1, 1]], { colors: 4096 }), TypeError);
  assert.deepEqual(rig.matrices(), before);
});

test('a block of another type or size, or one that holds addresses, is refused', () => {
  const picture = new Picture(4, 4);
  assert.throws(() => arm().reach([0, 1, 2], new Block('u8', 1)), { code: 'bufferTooSmall' });
  assert.throws(() => arm().reach([0, 1, 2], new Block('u8', 12)), /holds u8, not vec3/);
  const image = new Block('image', [{ pixels: sentinels[0].address, size: 64, width: 4, height: 4, format: 'rgba8' }]);
  assert.throws(() => Picture.prototype.fill.call({ image }, [1, 2, 3]), /nothing keeps alive/);
  assert.throws(() => picture.drawFlat(Object.assign(new FlatMesh({ positions: [], indices: [] }), { posed: { address: 16, length: 3 } })), TypeError);
});

test('no field that is replaced makes a count outrun its block', () => {
  const short = { code: 'bufferTooSmall' };
  const changed = (object, fields) => Object.assign(object, fields);
  const bound = () => new Mesh({ ...TRIANGLE, joints: new Uint16Array(12), weights: [1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0] });
  assert.throws(() => changed(arm(), { world: new Block('affine3', 1) }).update(), short);
  assert.throws(() => changed(new Rig2([{}, {}]), { world: new Block('affine2', 1) }).update(), short);
  assert.throws(() => changed(bound(), { vertexCount: 999 }).skin(arm()), short);
  assert.throws(() => changed(bound(), { vertexCount: 999 }).weightColors(0), short);
  assert.throws(() => changed(bound(), { slotWeights: new Block('u16', 4) }).bind(arm(), { resolution: 8 }), short);
  assert.throws(() => changed(bound(), { triangleCount: 0 }).unwrap(arm()), short);
  assert.throws(() => changed(bound(), { posed: new Block('u8', 9) }).positions(), TypeError);
  assert.throws(() => changed(new Picture(4, 4), { height: 999 }).fill([1, 2, 3]), short);
  const split = changed(bound().unwrap(arm()), { atlasVertices: new Block('atlas_vertex', 1) });
  assert.throws(() => split.pick({ origin: UP, direction: UP }), short);
  assert.throws(() => changed(arm().pose, { length: 999 }), TypeError);

  class Elsewhere extends Block {
    get address() {
      return sentinels[0].address;
    }
  }
  const rig = changed(arm(), { world: new Elsewhere('affine3', 3) });
  rig.update();
  assert.deepEqual(rig.position(2), [0, 2, 0]);
});

test('code that runs while arguments are read cannot free or lengthen what is in use', () => {
  const rig = arm();
  const reused = [];
  const target = Object.defineProperty([1, 1, 0], 2, {
    get() {
      rig.joints.dispose();
      reused.push(new Block('u8', 132));
      return 0;
    },
  });
  assert.throws(() => rig.reach([0, 1, 2], target), /disposed/);

  const mesh = new Mesh(TRIANGLE);
  const late = { get ambient() { return mesh.dispose() ?? [0, 0, 0]; } };
  assert.throws(() => new Picture(4, 4).draw(mesh, camera, { lighting: late }), /disposed/);

  /** A list that says that it is far longer once it has been measured a few times. */
  const growing = (numbers, honestFor) => new Proxy(numbers, {
    get: (list, key) => (key === 'length' && honestFor-- <= 0 ? 3000 : (list[key] ?? (typeof key === 'string' ? 1 : undefined))),
  });
  const full = { ...TRIANGLE, normals: Array(9).fill(1), joints: Array(12).fill(1), weights: Array(12).fill(0.25) };
  for (let honestFor = 0; honestFor < 6; honestFor++) {
    for (const [name, numbers] of Object.entries(full)) {
      try {
        new Mesh({ ...full, [name]: growing(numbers, honestFor) }).dispose();
      } catch (error) {
        assert.ok(!(error instanceof WebAssembly.RuntimeError), error);
      }
    }
  }
});

test('a view that outlives its picture never reaches another block', async () => {
  const disposed = new Picture(8, 8);
  const stale = [disposed.pixels.subarray(0), (() => new Picture(8, 8).pixels)()];
  disposed.dispose();
  for (let round = 0; round < 3; round++) await setTimeout(0, globalThis.gc());
  const later = Array.from({ length: 200 }, () => new Block('u8', 256));
  for (const view of stale) for (let at = 0; at < 256; at++) view[at] = 255;
  assert.ok(later.every((block) => block.bytes.every((byte) => byte === 0)));

  const { memory } = native.exports();
  const sizes = Array.from({ length: 50 }, () => {
    const picture = new Picture(256, 256);
    picture.pixels.fill(1);
    picture.dispose();
    return memory.buffer.byteLength;
  });
  assert.equal(sizes.at(-1), sizes[1], 'and its memory is used again');
});

test('a view of the memory itself is read before the memory moves', () => {
  const picture = new Picture(512, 512, 'r8');
  picture.pixels.fill(7);
  assert.equal(new Block('f64', picture.pixels).get(512 * 512 - 1), 7);
});

test('native alone takes an address', () => {
  const pose = new Block('transform3', 1);
  native.call('rig3_rest_pose', { joints: [{ parent: 65535, rest: { position: UP } }], pose: pose.address });
  assert.deepEqual(pose.get(0).position, UP);
  assert.throws(() => native.call('quat_to_f64', { value: [0, 0, 0, 1], out: new Block('f64', 3) }), { code: 'bufferTooSmall' });
});
