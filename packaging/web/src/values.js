// JavaScript values in the library's memory, by the layouts in abi.js.
//
// A type is written as `u16`, `fx`, a struct's name such as `vec3`, a choice such as `Wrap`, `?u32`
// for a switch, `T[4]` for an array, and `&T` or `*T` for a pointer to read or to write through.

import { choices, structs } from './abi.js';
import { SinewError, expectLength } from './error.js';
import { allocate, exports, memory, release } from './heap.js';

/**
 * @typedef {object} Codec
 * @property {number} size in bytes
 * @property {(address: number) => any} read
 * @property {(address: number, value: any, subject: string) => void} write
 */
/**
 * A type that fits in a register.
 * @typedef {object} Scalar
 * @property {keyof typeof STORAGE} base
 * @property {(value: any, subject: string) => number | bigint} encode
 * @property {(stored: any) => any} decode
 */

const STORAGE = {
  u8: Uint8Array, i8: Int8Array, u16: Uint16Array, i16: Int16Array, u32: Uint32Array, i32: Int32Array,
  u64: BigUint64Array, i64: BigInt64Array, f32: Float32Array,
};

/** The steps in 1, or in a radian. @type {Record<string, number>} */
export const STEPS = { fx: 2 ** 16, unit: 2 ** 30, angle: 2 ** 24 / (2 * Math.PI) };

const DIRECTIONS = ['dir2', 'dir3', 'quat'];

/** What a struct holds, other than zeros, where its fields are left out. @type {Record<string, object>} */
const DEFAULTS = {
  quat: { w: 1 },
  color: { a: 255 },
  transform2: { scale: [1, 1] },
  transform3: { scale: [1, 1, 1] },
  affine2: { rows: [[1 << 24, 0, 0], [0, 1 << 24, 0]] },
  affine3: { rows: [[1 << 24, 0, 0, 0], [0, 1 << 24, 0, 0], [0, 0, 1 << 24, 0]] },
};

/**
 * @template T
 * @param {(type: string) => T} make
 * @returns {(type: string) => T}
 */
function cached(make) {
  const made = new Map();
  return (type) => made.get(type) ?? made.set(type, make(type)).get(type);
}

/** @type {(value: unknown, subject: string) => number} */
function finite(value, subject) {
  if (typeof value !== 'number') throw new TypeError(`${subject}: ${typeof value} is not a number`);
  if (!Number.isFinite(value)) throw new SinewError('notFinite', `${value} is not a finite number`, subject);
  return value;
}

/** @type {(base: keyof typeof STORAGE, steps?: number) => Scalar} */
function number(base, steps = undefined) {
  const span = 2 ** (8 * STORAGE[base].BYTES_PER_ELEMENT);
  const least = base[0] === 'i' ? -span / 2 : 0;
  return {
    base,
    encode(value, subject) {
      const size = Math.abs(finite(value, subject));
      const stored = steps ? Math.sign(value) * Math.round(size * steps) : value;
      if (!Number.isInteger(stored) || stored < least || stored >= least + span) {
        throw new SinewError('outOfRange', `${value} is outside the supported range`, subject);
      }
      return stored;
    },
    // A call gives an unsigned word as a signed one.
    decode: (stored) => (least ? stored : stored >>> 0) / (steps ?? 1),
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
      if (value instanceof Block) return value.address;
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
  if (/^[&*]/.test(type)) return pointer(type);
  if (type in STEPS) return number('i32', STEPS[type]);
  if (type in choices) return choice(type);
  if (!(base in STORAGE)) throw new TypeError(`sinew has no type '${type}'`);
  if (type[0] === '?') return { base, encode: (value) => Number(Boolean(value)), decode: Boolean };
  if (type === 'f32') return { base, encode: finite, decode: Number };
  return type.endsWith('64') ? { base, encode: (value) => BigInt(value), decode: BigInt } : number(base);
});

/** @type {(type: string) => Codec} */
function scalarCodec(type) {
  const { base, encode, decode } = scalar(type);
  const name = STORAGE[base].name.replace('Array', '');
  const { [`get${name}`]: get, [`set${name}`]: set } = /** @type {any} */ (DataView.prototype);
  return {
    size: STORAGE[base].BYTES_PER_ELEMENT,
    read: (address) => decode(get.call(memory(), address, true)),
    write(address, value, subject) {
      if (value !== undefined) set.call(memory(), address, encode(value, subject), true);
    },
  };
}

/** @type {(element: Codec, length: number) => Codec} */
function arrayCodec({ size, read, write }, length) {
  return {
    size: size * length,
    read: (address) => Array.from({ length }, (_, at) => read(address + at * size)),
    write(address, values = [], subject) {
      if (!(values.length <= length)) expectLength(subject, values.length, length);
      for (let at = 0; at < values.length; at++) write(address + at * size, values[at], subject);
    },
  };
}

/**
 * A vector, quaternion or colour as the fields of its struct. Directions may have any length.
 * @type {(type: string, parts: ArrayLike<number>, subject: string) => object}
 */
function fromTuple(type, parts, subject) {
  const names = Object.keys(structs[type].fields);
  if (typeof parts?.length !== 'number') throw new TypeError(`${subject}: it must be an array`);
  if (type !== 'color' || parts.length !== 3) expectLength(subject, parts.length, names.length);
  const numbers = Array.from(parts, (part) => finite(part, subject));
  const length = DIRECTIONS.includes(type) ? Math.hypot(...numbers) : 1;
  // What is of length 1 already keeps its bits.
  const divisor = length > 0 && Math.abs(length - 1) > 1e-8 ? length : 1;
  return Object.fromEntries(numbers.map((part, at) => [names[at], part / divisor]));
}

/** @type {(type: string) => Codec} */
function structCodec(type) {
  const { size, fields, buffers, isOptions, isTuple } = structs[type];
  const types = Object.fromEntries(Object.entries(fields).map(([name, field]) => [name, field[0]]));
  const places = Object.entries(fields).map(([name, [of, offset]]) => ({ name, offset, ...codec(of) }));
  return {
    size,
    read(address) {
      const entries = places.map(({ name, offset, read }) => [name, read(address + offset)]);
      return isTuple ? entries.map((entry) => entry[1]) : Object.fromEntries(entries);
    },
    write(address, value, subject) {
      if (value instanceof Block && type.startsWith('stream')) value = { data: value };
      else if (isTuple && value !== undefined) value = fromTuple(type, value, subject);
      const given = lower(types, buffers, value, subject);
      if (isOptions) /** @type {any} */ (exports())[`sinew_${type}_init`](address, size);
      for (const { name, offset, write } of places) {
        const field = given[name] ?? /** @type {any} */ (DEFAULTS[type])?.[name];
        if (field !== undefined || !isOptions) write(address + offset, field, isTuple ? subject : name);
      }
    },
  };
}

/** @type {(type: string) => Codec} */
const codec = cached((type) => {
  const array = /^([^&*].*)\[(\d+)\]$/.exec(type);
  if (array) return arrayCodec(codec(array[1]), Number(array[2]));
  return type in structs ? structCodec(type) : scalarCodec(type);
});

/**
 * Copies what a pointer is given into a temporary block, unless it is in memory already.
 * @type {(to: string, value: any, subject: string) => Block | number}
 */
function place(to, value, subject) {
  if (typeof value === 'number' || (value instanceof Block && !to.startsWith('stream'))) return value;
  if (to === 'char') return Block.temporary('u8', new TextEncoder().encode(`${value}\0`));
  const isList = (Array.isArray(value) || ArrayBuffer.isView(value)) &&
    !(structs[to]?.isTuple && typeof /** @type {any} */ (value)[0] === 'number');
  return Block.temporary(to, isList ? /** @type {any} */ (value) : [value], subject);
}

/**
 * Readies the fields of a struct or the arguments of a call: it refuses unknown names, places what
 * pointers lead to, and holds each count to its buffers. One that is left out is their length.
 * @param {Record<string, string>} types
 * @param {import('./abi.js').Buffers | undefined} buffers
 * @param {Record<string, any> | undefined} values
 * @param {string} subject
 */
export function lower(types, buffers, values, subject) {
  if (values !== undefined && typeof values !== 'object') throw new TypeError(`${subject}: it must be an object`);
  const [given, names] = [{ ...values }, Object.keys(types)];
  const unknown = Object.keys(given).find((name) => !names.includes(name));
  if (unknown) throw new TypeError(`${subject}: '${unknown}' is not one of ${names.join(', ')}`);
  for (const [name, type] of Object.entries(types)) {
    const value = given[name] ?? undefined;
    given[name] = type[0] === '&' && value !== undefined ? place(type.slice(1), value, name) : value;
  }
  const counted = Object.entries(buffers ?? {}).filter(
    ([name, [count]]) => count in types && !structs[types[name].replace(/^[&*]/, '')]?.isBundle,
  );
  for (const [name, [count, factor]] of counted) {
    const block = types[name].includes('stream') ? values?.[name] : given[name];
    if (!(block instanceof Block)) continue;
    const room = Math.floor(block.length / factor);
    if ((given[count] ??= room) > room) throw new SinewError('bufferTooSmall', `it has only ${room} elements`, name);
  }
  for (const [, [count]] of counted) {
    if (counted.every(([name, [own]]) => own !== count || given[name] === undefined)) given[count] ??= 0;
  }
  return given;
}

/** The blocks that the innermost scope will free. @type {Block[] | undefined} */
let temporaries;

/**
 * Runs `body`, and then frees the temporary blocks that it made.
 * @template T
 * @param {() => T} body
 */
export function scoped(body) {
  const [outer, own] = [temporaries, /** @type {Block[]} */ ([])];
  temporaries = own;
  try {
    return body();
  } finally {
    temporaries = outer;
    for (const block of own) block.dispose();
  }
}

const unreachable = new FinalizationRegistry((/** @type {[number, number]} */ [address, size]) => release(address, size));

/** An array in the library's memory. It is freed by dispose(), or else once it is garbage. */
export class Block {
  #address;
  #codec;

  /**
   * @param {string} type of an element, such as 'u16', 'fx' or 'vec3'
   * @param {number | ArrayLike<unknown>} contents the elements, or how many zeroed ones
   * @param {string} [subject] what errors call it
   */
  constructor(type, contents, subject = type) {
    /** @readonly */
    this.type = type;
    /** @readonly */
    this.length = Number(scalar('u32').encode(typeof contents === 'number' ? contents : contents?.length, subject));
    this.#codec = codec(type);
    this.#address = allocate(this.length * this.#codec.size);
    unreachable.register(this, [this.#address, this.length * this.#codec.size], this);
    try {
      if (typeof contents !== 'number') arrayCodec(this.#codec, this.length).write(this.#address, contents, subject);
    } catch (error) {
      this.dispose();
      throw error;
    }
  }

  /**
   * A block that lasts until the call or scope that is running ends.
   * @param {ConstructorParameters<typeof Block>} args
   */
  static temporary(...args) {
    if (!temporaries) throw new TypeError(`${args[2] ?? args[0]}: a pointer that outlasts a call needs a Block`);
    const block = new Block(...args);
    temporaries.push(block);
    return block;
  }

  get address() {
    if (this.#address === 0) throw new Error('the object has been disposed of');
    return this.#address;
  }

  /** The bytes themselves. Ask again after any other call: memory moves when it grows. */
  get bytes() {
    return new Uint8Array(memory().buffer, this.address, this.length * this.#codec.size);
  }

  /**
   * A copy of one element.
   * @param {number} index
   */
  get(index) {
    return this.#codec.read(this.#element(index));
  }

  /**
   * Replaces one element, or leaves it as it was if the value is refused.
   * @param {number} index
   * @param {unknown} value
   */
  set(index, value) {
    const [offset, checked] = [this.#element(index) - this.address, new Block(this.type, [value])];
    this.bytes.set(checked.bytes, offset);
    checked.dispose();
  }

  /** A copy of every element. */
  values() {
    return Array.from({ length: this.length }, (_, index) => this.get(index));
  }

  dispose() {
    if (unreachable.unregister(this)) release(this.#address, this.length * this.#codec.size);
    this.#address = 0;
  }

  /** @param {number} index */
  #element(index) {
    if (Number.isInteger(index) && index >= 0 && index < this.length) return this.address + index * this.#codec.size;
    throw new SinewError('indexOutOfRange', `there are only ${this.length}`, this.type, index);
  }
}
