// Calling the library. The classes use these, which take no bare address.

import { constants, functions } from './abi.js';
import { Borrows, isPointer } from './borrows.js';
import { SinewError } from './error.js';
import { exports } from './heap.js';
import { scalar } from './scalars.js';
import { Block, lower, scoped, sizeOf } from './values.js';

/** @import { Functions, Input } from './abi.js' */

/** @param {boolean} isRaw whether a number may stand for a pointer */
export function calls(isRaw) {
  /**
   * Calls a function, and throws a SinewError if it refuses. A pointer that is left out is null, and a
   * count that is left out is the length of the first array that it counts.
   * @template {keyof Functions} Name
   * @param {Name} name
   * @param {Input<Functions[Name]['takes']>} [args]
   * @returns {Functions[Name]['returns']} its status or its value
   */
  function call(name, args) {
    if (typeof name !== 'string' || !Object.hasOwn(functions, name)) throw new TypeError(`sinew has no function '${name}'`);
    const { parameters, buffers, result } = functions[name];
    const exported = /** @type {(...words: unknown[]) => number} */ (exports()[`sinew_${name}`]);
    return scoped(() => {
      const borrows = new Borrows(isRaw, sizeOf);
      const words = borrows.gather(() => {
        const given = lower(parameters, buffers, /** @type {object} */ (args), name);
        return Object.fromEntries(Object.entries(parameters).map(([key, type]) => {
          if (given[key] !== undefined) return [key, scalar(type).encode(given[key], key)];
          if (isPointer(type)) return [key, 0];
          throw new TypeError(`${name}: '${key}' is missing`);
        }));
      });
      borrows.check({ types: parameters, buffers, word: (key) => Number(words[key]) });
      if (result !== 'checked') return scalar(result).decode(exported(...Object.values(words)));

      const error = Block.temporary('error', 1);
      const status = exported(...Object.values(words), error.address);
      const code = scalar('Code').decode(status);
      if (status >= 0) return code;
      const { subject, index } = error.get(0);
      const cause = call('status_str', { status: code });
      throw new SinewError(code, cause, subject, index === constants.NO_INDEX ? undefined : index);
    });
  }

  /**
   * Calls a search, and gives the one value that it writes through the argument `out`, if it finds one.
   * @template {keyof Functions} Name
   * @template {keyof Functions[Name]['writes'] & string} Out
   * @param {Name} name
   * @param {Input<Functions[Name]['takes']>} args
   * @param {Out} out
   * @returns {Functions[Name]['writes'][Out] | undefined}
   */
  function find(name, args, out) {
    const type = functions[name]?.parameters[out];
    if (type?.[0] !== '*') throw new TypeError(`${name} does not write through '${out}'`);
    return scoped(() => {
      const value = Block.temporary(type.slice(1), 1);
      const all = /** @type {typeof args} */ ({ .../** @type {object} */ (args), [out]: value });
      return call(name, all) === 'notFound' ? undefined : value.get(0);
    });
  }

  /**
   * Calls a function, and gives the one value that it writes through the argument `out`.
   * @template {keyof Functions} Name
   * @template {keyof Functions[Name]['writes'] & string} Out
   * @param {Name} name
   * @param {Input<Functions[Name]['takes']>} args
   * @param {Out} out
   * @returns {Functions[Name]['writes'][Out]}
   */
  function get(name, args, out) {
    const value = find(name, args, out);
    if (value === undefined) throw new SinewError('notFound', 'nothing was found', name);
    return value;
  }

  return { call, find, get };
}

export const { call, find, get } = calls(false);
