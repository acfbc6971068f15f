// node convert.js CASES BITS: converts what tools/calls/src/bin/floats.rs wrote.

import { readFileSync, writeFileSync } from 'node:fs';

import { Block, Mesh, Rig3, init } from 'sinew';

const NUMBERS = 27;

/** Each case's integers, by the ways in which the classes take floats. */
function convert(numbers) {
  const count = numbers.length / NUMBERS;
  const each = (start, end) => Array.from({ length: count }, (_, at) => numbers.subarray(at * NUMBERS + start, at * NUMBERS + end));
  const flat = (lists) => lists.flatMap((list) => [...list]);
  const columnMajor = (matrix) => matrix.map((_, at) => matrix[(at % 4) * 4 + (at >> 2)]);

  const rig = new Rig3(each(0, 4).map((rotation) => ({ rotation })), { inverseBind: flat(each(7, 23).map(columnMajor)) });
  const mesh = new Mesh({ positions: flat(each(23, 26)), normals: flat(each(4, 7)), indices: [] });
  const [directions, angles] = [new Block('dir3', each(4, 7)), new Block('angle', flat(each(26, 27)))];
  if (Buffer.compare(directions.bytes, mesh.restNormals.bytes)) throw new Error('a direction and a normal differ');

  // Each block, the words in its elements, and those that are wanted.
  const columns = [[rig.joints, 11, 4, 8], [directions, 3, 0, 3], [rig.inverseBind, 12, 0, 12], [mesh.rest, 3, 0, 3], [angles, 1, 0, 1]];
  const words = columns.map(([block]) => new Int32Array(block.bytes.slice().buffer));
  const row = (_, at) => flat(columns.map(([, size, start, end], column) => words[column].subarray(at * size + start, at * size + end)));
  return Array.from({ length: count }, row).flat();
}

await init();
const cases = new Float64Array(new Uint8Array(readFileSync(process.argv[2])).buffer);
const [floats, doubles] = [Float32Array.from(cases.subarray(0, cases.length / 2)), cases.subarray(cases.length / 2)];
writeFileSync(process.argv[3], Int32Array.from(convert(floats).concat(convert(doubles))));
