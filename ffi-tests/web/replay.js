// Replays recorded calls through the module. tools/calls/src/recording.rs describes the steps.

import { Block, init, native } from 'sinew';

/** How WebAssembly passes each type that is not a 32-bit integer. */
const REGISTERS = { f32: 'Float32', f64: 'Float64', u64: 'BigUint64', i64: 'BigInt64' };
const register = (type) => REGISTERS[type] ?? 'Int32';

/** The lines that every language prints. */
export async function replay(steps) {
  await init();
  const { functions } = await import(new URL('abi.js', import.meta.resolve('sinew')));
  const arena = new Block('u64', 12 << 10);
  const { bytes, address } = arena;
  const view = new DataView(bytes.buffer, address);
  const printed = [];
  let digest = 2166136261;

  const actions = {
    fill: (at, count, byte) => bytes.fill(+byte, +at, +at + +count),
    data: (at, hex) => bytes.set(hex.match(/../g).map((pair) => parseInt(pair, 16)), +at),
    point: (at, to) => view.setUint32(+at, address + +to, true),
    call(name) {
      const { parameters, result } = functions[name.replace('sinew_', '')];
      const [exported, types] = [native.exports()[name], Object.values(parameters)];
      const argument = (_, at) => view[`get${register(types[at])}`](8 * at, true);
      view[`set${register(result)}`](0, exported(...Array.from({ length: exported.length }, argument)), true);
    },
    hash(at, count) {
      for (const byte of bytes.subarray(+at, +at + +count)) digest = Math.imul(digest ^ byte, 16777619) >>> 0;
    },
    print: (name) => printed.push(`${name} ${digest.toString(16).padStart(8, '0')}`),
  };
  for (const [step, ...words] of steps.trim().split('\n').map((line) => line.split(' '))) actions[step](...words);
  arena.dispose();
  return printed.join('\n');
}
