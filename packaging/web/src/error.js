/** @import { Code } from './abi.js' */

/** Input that was refused. Missing a target is not an error. */
export class SinewError extends Error {
  name = 'SinewError';

  /**
   * @param {Code} code
   * @param {string} cause in words
   * @param {string} [subject]
   * @param {number} [index]
   */
  constructor(code, cause, subject = '', index = undefined) {
    const place = [subject, index].join(' ').trim();
    super(place ? `${place}: ${cause}` : cause);
    /** The kind of fault, for programs to test. */
    this.code = code;
    /** What was wrong or what `index` counts, such as "mix" or "joint"; it may be empty. */
    this.subject = subject;
    /** The offending element, where there is one. */
    this.index = index;
  }
}

/**
 * @param {string} subject
 * @param {number} length
 * @param {number} wanted
 */
export function expectLength(subject, length, wanted) {
  if (length !== wanted) throw new SinewError('lengthMismatch', `it has ${length} elements, not ${wanted}`, subject);
}
