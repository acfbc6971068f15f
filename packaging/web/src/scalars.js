// The types that fit in a register. The library converts floats, so every language gets the same bits.

import { choices } from './abi.js';
import { Borrows, isPointer } from './borrows.js';
import { SinewError } from './error.js';
import { exports, memory, workspace } from './heap.js';

/**
 * A type that fits in a register.
 * @typedef {object} Scalar
 * @property {keyof typeof STORAGE} base
 * @property {(value: any, subject: string) => number | bigint} encode
 * @property {(stored: any) => any} decode
 */

export const STORAGE = {
  u8: Uint8Array, i8: Int8Array, u16: Uint16Array, i16: Int16Array, u32: Uint32Array, i32: Int32Array,
  u64: BigUint64Array, i64: BigInt64Array, f32: Float32Array, f64: Float64Array,
};

/** What is stored for 1, or for a radian. @type {Record<string, number>} */
export const ONE = { fx: 2 ** 16, unit: 2 ** 30, angle: 2 ** 24 / (2 * Math.PI) };

/** Where `quantize` keeps its two streams, its doubles and its integers, within the workspace. */
const [SOURCE, TARGET, DOUBLES, INTEGERS] = [0, 8, 16, 48];

/**
 * @template T
 * @param {(type: string) => T} make
 * @returns {(type: string) => T}
 */
export function cached(make) {
  const made = new Map();
  return (type) => made.get(type) ?? made.set(type, make(type)).get(type);
}

/** @type {(value: unknown, subject: string) => number} */
export function finite(value, subject) {
  if (typeof value !== 'number') throw new TypeError(`${subject}: ${typeof value} is not a number`);
  if (!Number.isFinite(value)) throw new SinewError('notFinite', `${value} is not a finite number`, subject);
  return value;
}

/**
 * The stored integers of one number, direction or quaternion.
 * @type {(element: string, parts: number[], subject: string) => number[]}
 */
export function quantize(element, parts, subject) {
  const [library, view, at] = [exports(), memory(), workspace()];
  view.setUint32(at + SOURCE, at + DOUBLES, true);
  view.setUint32(at + TARGET, at + INTEGERS, true);
  for (const [index, part] of parts.entries()) view.setFloat64(at + DOUBLES + 8 * index, part, true);
  if (library.sinew_stream_from_f64(choices.Element.values[element], at + SOURCE, at + TARGET, 1, 0) < 0) {
    throw new SinewError('outOfRange', `${parts} is outside the supported range`, subject);
  }
  return parts.map((_, index) => view.getInt32(at + INTEGERS + 4 * index, true));
}

/** @type {(type: string) => Scalar} */
function fixedPoint(type) {
  return {
    base: 'i32',
    encode: (value, subject) => quantize(type, [finite(value, subject)], subject)[0],
    decode: (stored) => stored / ONE[type],
  };
}

/** @type {(base: keyof typeof STORAGE) => Scalar} */
function integer(base) {
  const span = 2 ** (8 * STORAGE[base].BYTES_PER_ELEMENT);
  const least = base[0] === 'i' ? -span / 2 : 0;
  return {
    base,
    encode(value, subject) {
      if (Number.isInteger(finite(value, subject)) && value >= least && value < least + span) return value;
      throw new SinewError('outOfRange', `${value} is outside the supported range`, subject);
    },
    // A call gives an unsigned word as a signed one.
    decode: (stored) => (least ? stored : stored >>> 0),
  };
}

/** @type {(type: string) => Scalar} */
function choice(type) {
  const { base, values } = choices[type];
  const names = Object.keys(values);
  return {
    base: /** @type {keyof typeof STORAGE} */ (base),
    encode(value, subject) {
      if (names.includes(value)) return values[value];
      throw new SinewError('unknownConstant', `'${value}' is not one of ${names.join(', ')}`, subject);
    },
    decode: (stored) => names.find((name) => values[name] === stored),
  };
}

/** @type {(type: string) => Scalar} */
function pointer(type) {
  return {
    base: 'u32',
    encode(value, subject) {
      const address = Borrows.addressOf(value, subject);
      if (address !== undefined) return address;
      if (typeof value === 'number') return scalar('u32').encode(value, subject);
      throw new TypeError(`${subject}: the call writes here, so it needs a Block`);
    },
    decode(address) {
      if (type !== '&char') return address;
      const bytes = new Uint8Array(memory().buffer, address);
      return new TextDecoder().decode(bytes.subarray(0, bytes.indexOf(0)));
    },
  };
}

/** @type {(type: string) => Scalar} */
export const scalar = cached((type) => {
  const base = /** @type {keyof typeof STORAGE} */ (type.replace('?', '').replace('usize', 'u32'));
  if (isPointer(type)) return pointer(type);
  if (type in ONE) return fixedPoint(type);
  if (type in choices) return choice(type);
  if (!(base in STORAGE)) throw new TypeError(`sinew has no type '${type}'`);
  if (type[0] === '?') return { base, encode: (value) => Number(Boolean(value)), decode: Boolean };
  if (type[0] === 'f') return { base, encode: finite, decode: Number };
  return type.endsWith('64') ? { base, encode: (value) => BigInt(value), decode: BigInt } : integer(base);
});
