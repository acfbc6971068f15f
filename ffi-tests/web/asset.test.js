// Assets, clips and blending, on the creature and on what bake.js makes. It needs --expose-gc.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { setTimeout } from 'node:timers/promises';

import { Asset, Block, Camera, Picture, Rig3, init, native } from 'sinew';

await init();

const open = (name) => new Asset(readFileSync(`${name}.sinew`));
const limb = open('limb');
const [bend, travel] = ['bend', 'travel'].map((name) => limb.clip(name));
const [ROOT, MID, TIP] = ['root', 'mid', 'tip'].map((name) => limb.joint(name));

function assertNear(actual, expected, slack = 1e-3) {
  assert.ok(Math.hypot(...expected.map((part, axis) => part - actual[axis])) <= slack, `${[...actual]} is not ${expected}`);
}

/** Where the tip is with the middle joint bent by some degrees, and the root at some x. */
const tipAt = (degrees, x = 0) => [x - Math.sin((degrees * Math.PI) / 180), 1 + Math.cos((degrees * Math.PI) / 180), 0];

function tipAfter(act) {
  const rig = limb.rig();
  act(rig);
  return rig.position(TIP);
}

test('items are found by name, and a wrong name gets the right ones', async () => {
  assert.deepEqual(limb.names('clip'), ['bend', 'travel']);
  assert.equal(limb.names('joint')[limb.joint('jeté')], 'jeté');
  assert.deepEqual([limb.unitsPerMeter, limb.clip().duration, limb.find('mesh', 'hat')], [1, 1, 1]);
  assert.throws(() => limb.clip('jog'), { code: 'absent', message: "clip: none is called 'jog'; the asset has bend, travel" });
  assert.throws(() => limb.clip('bend\0'), { code: 'absent' });
  assert.throws(() => limb.joint(0), TypeError);
  assert.throws(() => open('bare').mesh(), { code: 'absent' });
  assert.deepEqual((await Asset.load(new URL('limb.sinew', import.meta.url))).names('mesh'), ['body', 'hat']);
});

test('a file that is cut short, damaged or no asset says which, and takes no memory', () => {
  const [bytes, before] = [readFileSync('limb.sinew'), native.bytesInUse()];
  assert.throws(() => new Asset(bytes.subarray(0, -4)), { code: 'truncated' });
  assert.throws(() => new Asset(Uint8Array.from(bytes).fill(7, 200, 204)), { code: 'checksum' });
  assert.throws(() => new Asset(readFileSync('limb.gltf')), { code: 'assetSignature' });
  assert.throws(() => new Asset('limb.sinew'), /Asset\.load/);
  assert.equal(native.bytesInUse(), before);
  assert.equal(new Asset(Buffer.concat([Buffer.of(0), bytes]).subarray(1)).clip().duration, 1, 'any alignment will do');
});

test('a clip loops, holds its end and plays backwards', () => {
  for (const [time, options, degrees] of [[0.5, {}, 45], [86400.25, {}, 22.5], [-0.25, {}, 67.5], [7.5, { playback: 'once' }, 90]]) {
    assertNear(tipAfter((rig) => rig.play(bend, time, options)), tipAt(degrees));
  }
});

test('clips are faded, masked, blended and added', () => {
  const end = { playback: 'once' };
  const over = (act) => tipAfter((rig) => (rig.play(travel, 0.5), act(rig)));
  assertNear(over((rig) => rig.play(bend, 1, { ...end, weight: 0.5 })), tipAt(45, 0.5));
  assertNear(over((rig) => rig.play(bend, 1, { ...end, mask: rig.subtreeMask(MID) })), tipAt(90, 1));
  assertNear(over((rig) => rig.applyAdditive(bend, 0.75, { referenceTime: 0.25 })), tipAt(45, 1));
  assertNear(over((rig) => rig.applyAdditive(bend, 0.5, { weight: -1 })), tipAt(-45, 1));
  const layers = [{ clip: bend, time: 1, weight: 3, ...end }, { clip: travel, time: 0.5, weight: 3 }];
  assertNear(tipAfter((rig) => rig.blend(layers)), tipAt(45, 0.5));
  assertNear(tipAfter((rig) => rig.blend([{ ...layers[0], mask: rig.subtreeMask(MID) }, layers[1]])), tipAt(45, 1));
});

test('root motion crosses the end of a loop, and can be left out of the pose', () => {
  assertNear(travel.rootMotion(limb.rig(), ROOT, 0.75, 2.25).translation, [3, 0, 0]);
  assertNear(tipAfter((rig) => rig.play(travel, 0.5, { root: ROOT })), tipAt(0));
});

test('each event fires once a lap', () => {
  const frames = Array.from({ length: 120 }, (_, frame) => bend.eventsBetween(frame / 60, (frame + 1) / 60));
  assert.deepEqual(frames.flat(), bend.eventsBetween(0, 2));
  assert.deepEqual(frames.flat().map(({ name, time }) => `${name} ${time}`), ['creak 0.25', 'snap 0.75', 'creak 0.25', 'snap 0.75']);
  assert.deepEqual(travel.eventsBetween(0, 9), []);
});

test('the mesh is morphed, and skinned by all its joints and with its rigid parts', () => {
  const [rig, mesh] = [limb.rig(), limb.mesh()];
  function assertHolds(point) {
    const all = mesh.positions();
    const distances = Array.from({ length: mesh.vertexCount }, (_, at) => Math.hypot(...point.map((part, axis) => part - all[3 * at + axis])));
    assert.ok(Math.min(...distances) < 1e-3, `no vertex is at ${point}: ${all}`);
  }
  mesh.skin(rig);
  // The body's first corner is at the mean of the five joints.
  assertHolds([1, 0.6, 0.25]);
  rig.play(bend, 1, { playback: 'once' });
  mesh.morph(bend.morphWeights(0.5));
  mesh.skin(rig);
  assertHolds([0.8, 0.4, 0.5]);
  assertHolds([-1, 2, 0]);
});

test('each mesh is drawn by name, in its own colours', () => {
  const [rig, mesh] = [limb.rig(), limb.mesh()];
  const camera = new Camera({ position: [1, 1.5, 5], target: [1, 1.5, 0], height: 4 });
  mesh.skin(rig);
  function seen(...names) {
    const picture = new Picture(40, 40, 'rgb8');
    for (const look of limb.looks(...names)) picture.draw(mesh, camera, { ...look, lighting: null });
    return [[1.2, 0.8, 0], [0.2, 2.2, 0]].map((point) => {
      const [x, y] = camera.project(point, picture).map(Math.floor);
      return picture.pixels.slice(3 * (40 * y + x)).slice(0, 3).join();
    });
  }
  assert.deepEqual(seen(), ['255,255,255', '255,0,0']);
  assert.deepEqual(seen('hat'), ['0,0,0', '255,0,0']);
  assert.throws(() => new Picture(4, 4).draw(mesh, camera, { triangles: [1, 2] }), { code: 'bufferTooSmall' });
  assert.throws(() => new Picture(4, 4).draw(mesh, camera, { triangles: [-1, 1] }), TypeError);
});

test('a rig that has no mesh is bound at rest', () => {
  const bare = open('bare');
  const matrix = bare.rig().inverseBind.get(bare.joint('tip'));
  assertNear(native.get('affine3_transform_point', { matrix, point: [0, 2 * bare.unitsPerMeter, 0] }, 'out'), [0, 0, 0]);
});

test('the creature plants its feet and turns its head', () => {
  const creature = open('creature');
  const [rig, head] = [creature.rig(), creature.joint('head')];
  const legs = ['L', 'R'].map((side) => ['thigh', 'shin', 'foot'].map((bone) => creature.joint(`${bone}.${side}`)));
  rig.play(creature.clip('walk'), 0.1);
  const [heights, flat] = [[0.02, -0.03], legs.map(([, , ankle]) => rig.position(ankle))];
  const grounds = heights.map((height) => ({ height, normal: [0, 1, 0] }));
  rig.plantFeet(creature.joint('hips'), legs.map(([hip, knee, ankle]) => ({ hip, knee, ankle })), grounds);
  flat.forEach(([x, y, z], side) => assertNear(rig.position(legs[side][2]), [x, y + heights[side], z]));

  const target = rig.position(head).map((part, axis) => part + [0.6, 0, 0.8][axis]);
  rig.spreadGaze([{ joint: head, weight: 1, maxYaw: 1, maxPitch: 1 }], target);
  assertNear(rig.matrices().subarray(16 * head + 8), [0.6, 0, 0.8], 3e-3);
});

test('a URDF gives a chain that reaches within its limits', () => {
  const arm = open('arm');
  const chain = arm.chain('hand');
  assertNear(chain.values(), [1, 1]);
  assert.equal(chain.solve([0.4 * Math.cos(0.5) - 0.3 * Math.sin(0.5), 0.4 * Math.sin(0.5) + 0.3 * Math.cos(0.5), 0]).status, 'ok');
  assertNear(chain.values(), [0.5, Math.PI / 2], 0.01);
  assert.deepEqual([...chain.sources.subarray(0, 2)], [arm.joint('shoulder'), arm.joint('elbow')]);
  assert.equal(arm.articulation.jointCount, 3);
});

test('native plays the show of a robot', () => {
  const puppet = open('puppet');
  const values = new Block('i32', native.get('actuator_rig_check', { rig: puppet.actuators }, 'out').jointCount);
  native.call('show_pose', { shows: puppet.shows, show: puppet.find('show', 'wave'), rig: puppet.actuators, timeUs: 1000000n, values });
  assertNear(values.values().map((angle) => (360 * angle) / 2 ** 24), [30, -40], 0.05);
});

test('a refused call leaves the pose as it was', () => {
  const rig = limb.rig();
  rig.play(bend, 0.5);
  const before = rig.matrices();
  assert.throws(() => rig.play(bend, NaN), { code: 'notFinite' });
  assert.throws(() => rig.play(bend, 1e12), { code: 'outOfRange' });
  assert.throws(() => rig.play(bend, 0, { weight: 2 }), { code: 'outOfRange' });
  assert.throws(() => rig.play(bend, 0, { mask: [1] }), { code: 'lengthMismatch' });
  assert.throws(() => rig.play(bend, 0, { wieght: 0.5 }), /'wieght' is not an option/);
  assert.throws(() => rig.blend([{ clip: bend, time: 0, weight: -1 }]), { code: 'outOfRange' });
  assert.throws(() => new Rig3([{}]).play(bend, 0), { code: 'lengthMismatch' });
  assert.deepEqual(rig.matrices(), before);
});

test('a clip keeps its asset alive, and cannot read outside it or after it is disposed of', async () => {
  const [rig, orphan] = [limb.rig(), open('limb').clip('bend')];
  for (let round = 0; round < 3; round++) await setTimeout(0, globalThis.gc());
  Array.from({ length: 50 }, () => new Block('u8', 4096).bytes.fill(255));
  rig.play(orphan, 0.5);
  assertNear(rig.position(TIP), tipAt(45));

  orphan.keys.wordCount = 1e6;
  assert.throws(() => rig.play(orphan, 0), { code: 'bufferTooSmall' });
  orphan.keys.words = 4096;
  assert.throws(() => rig.play(orphan, 0), TypeError);

  const asset = open('limb');
  const [clip, mesh] = [asset.clip(), asset.mesh()];
  asset.dispose();
  assert.throws(() => rig.play(clip, 0), /disposed/);
  assert.throws(() => asset.rig(), /disposed/);
  mesh.skin(rig);
});

test('a frame takes no memory', () => {
  const [rig, mesh] = [limb.rig(), limb.mesh()];
  const before = native.bytesInUse();
  rig.blend([{ clip: bend, time: 0.5 }, { clip: travel, time: 0.5, mask: rig.subtreeMask(MID) }]);
  rig.applyAdditive(bend, 0.25);
  mesh.morph(bend.morphWeights(0.5));
  mesh.skin(rig);
  bend.eventsBetween(0, 5);
  assert.equal(native.bytesInUse(), before);
});
