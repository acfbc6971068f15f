// Where each block really lies. It is kept apart from the block, whose fields anyone can replace.

import { allocate, memory, release, releaseViewed } from './heap.js';

/** @type {WeakMap<object, Allocation>} */
const allocations = new WeakMap();
const unreachable = new FinalizationRegistry((/** @type {Allocation} */ allocation) => allocation.free());

/** Zeroed bytes that are freed by free(), or else once their holder is garbage. */
export class Allocation {
  #address;
  /** Whether a user has been given a view of the bytes. */
  isViewed = false;

  /**
   * @param {object} holder
   * @param {string} type of an element
   * @param {number} size in bytes
   */
  constructor(holder, type, size) {
    this.type = type;
    this.size = size;
    this.#address = allocate(size);
    allocations.set(holder, this);
    unreachable.register(holder, this, this);
  }

  get address() {
    if (this.#address === 0) throw new Error('the object has been disposed of');
    return this.#address;
  }

  free() {
    if (this.#address === 0) return;
    unreachable.unregister(this);
    (this.isViewed ? releaseViewed : release)(this.#address, this.size);
    this.#address = 0;
  }
}

/** A pointer some bytes into a block. */
export class BlockOffset {
  constructor(/** @type {object} */ block, /** @type {number} */ bytes) {
    this.block = block;
    this.bytes = bytes;
    Object.freeze(this);
  }

  /** Its address. */
  valueOf() {
    return allocationOf(this.block).address + this.bytes;
  }
}

/** @type {(value: any) => boolean} */
export const isBlock = (value) => allocations.has(value);

/** @type {(block: object) => Allocation} */
export function allocationOf(block) {
  const allocation = allocations.get(block);
  if (!allocation) throw new TypeError('it must be a Block');
  return allocation;
}

/**
 * Just a block's own bytes, until the next allocation. No user's code may run while they are held.
 * @template {{BYTES_PER_ELEMENT: number, new(buffer: ArrayBuffer, start: number, length: number): any}} Type
 * @param {object} block
 * @param {Type} Elements such as Float64Array
 * @returns {InstanceType<Type>}
 */
export function viewOf(block, Elements) {
  const { address, size } = allocationOf(block);
  return new Elements(/** @type {ArrayBuffer} */ (memory().buffer), address, Math.floor(size / Elements.BYTES_PER_ELEMENT));
}
