// The installed package in Node: its values, its refusals and its memory. It needs --expose-gc.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { setTimeout } from 'node:timers/promises';

import { Block, Camera, Chain, DecalImage, FlatMesh, Mesh, Painter, Picture, Rig2, Rig3, SinewError, init, native } from 'sinew';

assert.throws(() => new Rig3([{}]), /await init\(\)/);
await assert.rejects(init(new Response('', { status: 404 })), /404/);
await init();

const UP = [0, 1, 0];
const arm = () => new Rig3([{}, { parent: 0, position: UP }, { parent: 1, position: UP }]);
const TRIANGLE = { positions: [0, 0, 0, 1, 2, 0, 0, 2, 0], indices: [0, 1, 2] };

function assertClose(actual, expected, slack = 1e-4) {
  assert.equal(actual.length, expected.length);
  assert.ok(expected.every((value, at) => Math.abs(actual[at] - value) <= slack), `${[...actual]} is not ${expected}`);
}

test('every export has a signature of its own length', async () => {
  const { functions } = await import(new URL('abi.js', import.meta.resolve('sinew')));
  const exported = Object.keys(native.exports()).filter((name) => name.startsWith('sinew_'));
  assert.deepEqual(Object.keys(functions).map((name) => `sinew_${name}`).sort(), exported.sort());
  for (const [name, { parameters, result }] of Object.entries(functions)) {
    assert.equal(native.exports()[`sinew_${name}`].length, Object.keys(parameters).length + (result === 'checked'), name);
  }
  const { version } = JSON.parse(readFileSync('node_modules/sinew/package.json', 'utf8'));
  assert.equal(native.call('version'), version.split('.').reduce((sum, part) => 1000 * sum + Number(part), 0));
});

test('every struct can be read, and every options struct starts as its defaults', async () => {
  const { structs } = await import(new URL('abi.js', import.meta.resolve('sinew')));
  for (const [name, { size }] of Object.entries(structs)) {
    const block = new Block(name, [undefined]);
    assert.equal(block.bytes.length, size);
    assert.ok(block.get(0), name);
    if (name.endsWith('_options')) assert.equal(new DataView(block.bytes.buffer).getUint32(block.address, true), size);
  }
  assert.deepEqual(new Block('ccd2_options', [{ mix: 0.5 }]).get(0), { chainLength: 2, maxIterations: 10, tolerance: 1, mix: 0.5 });
});

test('numbers, text and choices cross in both directions', () => {
  assert.equal(native.call('fx_mul', { a: -1.5, b: 3 }), -4.5);
  assertClose([native.call('angle_atan2', { y: 1, x: 2 })], [Math.atan2(1, 2)], 1e-6);
  assert.equal(native.call('histogram_upper_bound', { bucket: 33 }), 2 ** 32 - 1);
  assert.equal(native.call('code_path'), 'scalar');
  const names = ['jaw', 'é'].map((name) => ({ text: new TextEncoder().encode(name) }));
  assert.equal(native.find('rig2_find', { names, name: 'é' }, 'bone'), 1);
  assert.equal(native.find('rig2_find', { names, name: 'tail' }, 'bone'), undefined);
  assert.throws(() => native.get('rig2_find', { names, name: 'tail' }, 'bone'), { code: 'notFound' });
});

test('a refusal names its cause and changes nothing', () => {
  assert.throws(() => new Rig3([{}, { parent: 1 }]), {
    name: 'SinewError', code: 'parentOrder', index: 1, message: 'joint 1: a parent does not come before its child',
  });
  const rig = arm();
  const before = rig.matrices();
  for (const [act, fault] of [
    [() => rig.reach([0, 1, 2], [NaN, 0, 0]), { code: 'notFinite', subject: 'target' }],
    [() => rig.reach([0, 1, 2], [1e9, 0, 0]), { code: 'outOfRange', subject: 'target' }],
    [() => rig.reach([0, 1, 2], [1, 0]), { code: 'lengthMismatch', subject: 'target' }],
    [() => rig.reach([0, 1, 2], UP, { mix: 2 }), { code: 'invalidOption', subject: 'mix' }],
    [() => rig.reach([0, 1, 2], UP, { polo: UP }), /'polo' is not one of .*pole/],
    [() => rig.reach([0, 1, 65538], UP), { code: 'outOfRange', subject: 'tip' }],
    [() => rig.setLocal(2, { position: [0, 16383.5, 0] }), { code: 'outOfRange', index: 2 }],
    [() => rig.setLocal(3, {}), { code: 'indexOutOfRange' }],
    [() => new Mesh(TRIANGLE).skin(rig, 'dual'), /not one of linear, dualQuaternion/],
    [() => new Mesh(TRIANGLE).pick({ origin: UP, direction: UP }), /no atlas/],
    [() => new Mesh({ ...TRIANGLE, positions: [0, 0, 0, 1, 2, 0, 0, NaN, 0] }), { code: 'notFinite', subject: 'positions', index: 2 }],
    [() => new Mesh({ ...TRIANGLE, normals: UP }), { code: 'lengthMismatch', subject: 'normals' }],
    [() => new Mesh(TRIANGLE).bind(rig, { resolution: 1 }), { code: 'invalidOption' }],
    [() => new Picture(0, 4), { code: 'invalidSize' }],
    [() => new Block('affine3', 2 ** 31), { code: 'tooLarge' }],
    [() => native.call('rig3_rest_pose', { joints: rig.joints, jointCount: 4, pose: rig.pose }), { code: 'bufferTooSmall' }],
    [() => native.call('rig3_rest_pose', { joints: rig.joints, pose: [{}, {}, {}] }), /needs a Block/],
    [() => native.call('fx_mul', { a: 1 }), /'b' is missing/],
  ]) {
    assert.throws(act, fault);
  }
  assert.deepEqual(rig.matrices(), before);
  assert.throws(() => rig.position(9), SinewError);
});

test('a missed target is a report', () => {
  const { status, distance } = arm().reach([0, 1, 2], [5, 0, 0]);
  assert.equal(status, 'outOfReach');
  assertClose([distance], [3]);
});

test('solvers keep to their limits', () => {
  const rig = arm();
  rig.fabrik([0, 1, 2], [[1, 1, 0]], { maxIterations: 50, limits: [{ kind: 'cone', axis: UP, max: 0.3 }, {}, {}] });
  assertClose(rig.position(2), [1, 1, 0], 0.002);
  assert.ok(rig.position(1)[1] > Math.cos(0.301));

  const gantry = new Chain([{ kind: 'slide', axis: [1, 0, 0], limits: [0, 2] }, { kind: 'hinge', position: UP, axis: [0, 0, 1] }]);
  gantry.solve([1.5, 1, 0], { orientation: [0, 0, Math.sin(1), Math.cos(1)] });
  assertClose(gantry.values(), [1.5, 2], 0.003);
  gantry.setValues([0.25, 0]);
  assertClose(gantry.frames()[1].position, [0.25, 1, 0]);

  const flat = new Rig2([{ length: 10, limits: [0, 0.5] }], { transform: { position: [100, 0] } });
  flat.ccd(0, [100, 50]);
  assertClose(flat.tip(0), [100 + 10 * Math.cos(0.5), 10 * Math.sin(0.5)]);
});

test('skinning takes and gives floats', () => {
  const joints = [0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0];
  const mesh = new Mesh({ ...TRIANGLE, normals: [2, 0, 0, 2, 0, 0, 2, 0, 0], joints, weights: [1, 0, 0, 0, 1, 0, 0, 0, 0.25, 0.75, 0, 0] });
  const rig = arm();
  rig.setLocal(1, { rotation: [0, 0, 1, 1] });
  mesh.skin(rig);
  assertClose(mesh.positions(), [0, 0, 0, -1, 2, 0, -0.75, 1.25, 0]);
  assertClose(mesh.normals().subarray(3, 6), UP, 1e-3);
  assertClose(rig.matrices().subarray(32), [0, 1, 0, 0, -1, 0, 0, 0, 0, 0, 1, 0, -1, 1, 0, 1]);

  const lowered = new Rig3([{}, { parent: 0 }], { inverseBind: [0, -3].flatMap((y) => [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, y, 0, 1]) });
  mesh.skin(lowered);
  assertClose(mesh.positions().subarray(3, 6), [1, -1, 0]);

  const tail = new Rig2([{ position: [50, 0] }, { parent: 0, position: [5, 0] }]);
  const ribbon = FlatMesh.ribbon({ size: [10, 20], rows: 3, controlCount: 1 });
  tail.setLocal(1, { position: [8, 0] });
  ribbon.skin(tail);
  assertClose(ribbon.positions().subarray(0, 6), [50, 0, 51.5, 10, 53, 20]);
});

test('a stroke blends each texel once, and says what it changed', () => {
  const map = new Picture(16, 16, 'r8');
  const [painter, brush] = [new Painter([map]), { colors: [[200, 0, 0]], radius: 2, opacity: 0.5 }];
  const texel = () => map.pixels[8 * 16 + 8];
  painter.beginStroke();
  assert.deepEqual(painter.stroke(0, [[8, 8]], brush), [{ x: 6, y: 6, width: 4, height: 4 }]);
  painter.stroke(0, [[8, 8], [9, 8]], brush);
  assert.equal(texel(), 100);
  painter.endStroke();
  painter.stroke(0, [[8, 8], [9, 8]], brush);
  assert.equal(texel(), 150);
});

test('a decal lands upright on the own UVs of a mesh, and padding follows a stroke held to a joint', () => {
  const square = { positions: [0, 0, 0, 1, 0, 0, 1, 1, 0, 0, 1, 0], indices: [0, 1, 2, 0, 2, 3] };
  const skin = { joints: [3, 0, 0, 0, 3, 0, 0, 0, 3, 0, 0, 0, 3, 0, 0, 0], weights: [1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0] };
  const mesh = new Mesh({ ...square, ...skin, uvs: [0.25, 0.75, 0.75, 0.75, 0.75, 0.25, 0.25, 0.25] });
  const [map, other, image] = [new Picture(8, 8, 'r8'), new Picture(8, 8, 'r8'), new Picture(2, 2, 'r8')];
  image.pixels.set([10, 20, 30, 40]);
  const painter = new Painter([map, other], undefined, { width: 1 });
  const box = { center: [0.5, 0.5, 0], direction: [0, 0, -1], up: UP, width: 0.5 };
  assert.deepEqual(painter.decal(mesh, [new DecalImage(image), null], box), [{ x: 3, y: 3, width: 2, height: 2 }]);
  assert.deepEqual([27, 28, 35, 36].map((texel) => map.pixels[texel]), [10, 20, 30, 40]);
  assert.ok(other.pixels.every((level) => level === 0));

  const flood = (joint) => painter.surfaceStroke(mesh, [[0, 0, 0]], { colors: [[9, 9, 9], [9, 9, 9]], radius: 5 }, { joint });
  assert.deepEqual([flood(0), flood(3)], [[], [{ x: 0, y: 0, width: 8, height: 8 }]]);
});

test('a mesh with its own UVs needs no weights to be picked', () => {
  const mesh = new Mesh({ ...TRIANGLE, uvs: [0, 1, 1, 0, 0, 0] });
  assertClose(mesh.pick({ origin: [0.25, 1, 1], direction: [0, 0, -1] }).uv, [16384, 32768], 2);
  assertClose(mesh.uvs(), [0, 1, 1, 0, 0, 0]);
});

test('a camera projects onto its own rays', () => {
  const [camera, size] = [new Camera({ position: [1, 2, 5], target: UP }), { width: 200, height: 100 }];
  const { origin, direction } = camera.ray([30, 70], size);
  assertClose(camera.project(origin.map((part, axis) => part + 3 * direction[axis]), size).slice(0, 2), [30, 70], 0.01);
  assert.equal(camera.project([2, 3, 10], size), undefined);
});

test('blocks never overlap, and outlive the growth of memory', () => {
  let seed = 1;
  const random = (below) => (seed = (seed * 48271) % 2147483647) % below;
  const live = [];
  for (let step = 0; step < 2000; step++) {
    const block = new Block('u8', random(step % 50 ? 300 : 400_000));
    assert.ok(block.bytes.every((byte) => byte === 0));
    block.bytes.fill(1 + (step % 255));
    live.push({ block, mark: 1 + (step % 255) });
    if (random(3) > 0) live.splice(random(live.length), 1)[0].block.dispose();
  }
  assert.ok(live.every(({ block, mark }) => block.bytes.every((byte) => byte === mark)));
});

test('memory comes back after calls, refusals, disposal and garbage collection', async () => {
  async function collected() {
    for (let round = 0; round < 5; round++) await setTimeout(0, globalThis.gc());
    return native.bytesInUse();
  }
  const before = await collected();
  const [rig, mesh] = [arm(), new Mesh(TRIANGLE)];
  mesh.bind(rig, { resolution: 8 });
  const unwrapped = mesh.unwrap(rig);
  unwrapped.pick({ origin: [0.2, 1.5, 1], direction: [0, 0, -1] });
  assert.equal(unwrapped.uvs().length, 2 * unwrapped.vertexCount);
  assert.throws(() => rig.reach([0, 1, 2], [NaN, 0, 0]));
  for (const owner of [rig, mesh, unwrapped]) owner.dispose();
  assert.equal(native.bytesInUse(), before);
  assert.throws(() => rig.position(0), /disposed/);

  assert.ok((() => new Picture(512, 512).width)() && native.bytesInUse() > before);
  assert.equal(await collected(), before);
});

test('a packed mesh keeps its surface, and can be painted on', () => {
  const positions = [0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1];
  const indices = [0, 2, 1, 0, 1, 3, 1, 2, 3, 2, 0, 3];
  const joints = [0, 1, 2, 3].flatMap((joint) => [joint, 0, 0, 0]);
  const mesh = new Mesh({ positions, indices, joints, weights: joints.map((_, slot) => Number(slot % 4 === 0)) });
  const packed = mesh.pack({ size: 64, importance: [1, 1, 2, 1] });
  assert.deepEqual([...packed.indices()].map((vertex) => packed.sources[vertex]), indices);
  assertClose(packed.positions(), [...packed.sources].flatMap((source) => positions.slice(3 * source, 3 * source + 3)));
  assert.deepEqual([...packed.joints()].filter((_, slot) => slot % 4 === 0), [...packed.sources]);
  assert.equal(packed.measureUvs(packed.uvs()).paintable, true);
  assert.equal(mesh.measureUvs(new Float32Array(8)).collapsed, 1);
  assert.throws(() => mesh.pack({ size: 8 }), { code: 'mapTooSmall', index: 32 });
});
