// Every function of sinew.h, by its name without the prefix and with its arguments named in camel
// case.

import { constants, functions } from './abi.js';
import { SinewError } from './error.js';
import { exports } from './heap.js';
import { Block, lower, scalar, scoped } from './values.js';

export { bytesInUse, exports } from './heap.js';

/** @import { Functions, Input } from './abi.js' */

/**
 * Calls a function, and throws a SinewError if it refuses. A pointer that is left out is null, and a
 * count that is left out is the length of the first array that it counts.
 * @template {keyof Functions} Name
 * @param {Name} name
 * @param {Input<Functions[Name]['takes']>} [args]
 * @returns {Functions[Name]['returns']} its status or its value
 */
export function call(name, args) {
  if (!Object.hasOwn(functions, name)) throw new TypeError(`sinew has no function '${name}'`);
  const { parameters, buffers, result } = functions[name];
  const exported = /** @type {(...words: unknown[]) => number} */ (exports()[`sinew_${name}`]);
  return scoped(() => {
    const given = lower(parameters, buffers, /** @type {object} */ (args), name);
    const words = Object.entries(parameters).map(([key, type]) => {
      if (given[key] !== undefined) return scalar(type).encode(given[key], key);
      if (/^[&*]/.test(type)) return 0;
      throw new TypeError(`${name}: '${key}' is missing`);
    });
    if (result !== 'checked') return scalar(result).decode(exported(...words));

    const error = Block.temporary('error', 1);
    const status = exported(...words, error.address);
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
export function find(name, args, out) {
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
export function get(name, args, out) {
  const value = find(name, args, out);
  if (value === undefined) throw new SinewError('notFound', 'nothing was found', name);
  return value;
}
