// An asset's clips. Times are in seconds, and are rounded to the library's microseconds.

import { call, get } from './calls.js';
import { SinewError } from './error.js';
import { finite } from './scalars.js';
import { Block, scoped } from './values.js';

/** @import { Clip as Keys, Curves, Events, Input, Playback, RootOptions } from './abi.js' */
/** @import { Rig3 } from './rig.js' */
/** @typedef {{playback?: Playback}} Timing a clip loops, unless `playback` is 'once' */

const MICROSECONDS = 1e6;

/** @type {(seconds: number) => bigint} */
const microseconds = (seconds) => {
  const count = Math.round(finite(seconds, 'time') * MICROSECONDS);
  if (!Number.isSafeInteger(count)) throw new SinewError('outOfRange', `${seconds} is outside the supported range`, 'time');
  return BigInt(count);
};

/** One of an asset's animations, which `asset.clip()` gives. It keeps no state: any time can be asked for next. */
export class Clip {
  #eventNames;

  /**
   * Internal, and may change: use `asset.clip()`.
   * @param {{keys: Keys, curves: Curves, events: Events}} parts
   * @param {string[]} eventNames
   */
  constructor({ keys, curves, events }, eventNames) {
    /** Its transforms, in the form that `native` takes. @readonly */
    this.keys = keys;
    /** Its morph weights, likewise. @readonly */
    this.curves = curves;
    /** Its events, likewise. @readonly */
    this.events = events;
    /** In seconds. @readonly */
    this.duration = Number(get('clip_duration_us', { clip: keys }, 'out')) / MICROSECONDS;
    this.#eventNames = eventNames;
  }

  /**
   * Writes every joint's local transform to a block. `rig.play()` does so for a rig.
   * @param {Rig3} rig
   * @param {number} time
   * @param {Block} pose
   * @param {Timing & {root?: number} & Input<RootOptions>} [options] with a joint whose root motion is left out
   */
  sample(rig, time, pose, { playback = 'loop', root, ...options } = {}) {
    const args = { clip: this.keys, timeUs: microseconds(time), playback, pose };
    if (root === undefined && Object.keys(options).length > 0) throw new TypeError(`'${Object.keys(options)[0]}' is not an option without 'root'`);
    if (root === undefined) call('clip_sample', args);
    else call('clip_sample_in_place', { ...args, joints: rig.joints, root, options });
  }

  /**
   * How far a joint carries the character from one time to another, across a loop's end too.
   * @param {Rig3} rig
   * @param {number} root
   * @param {number} from
   * @param {number} to
   * @param {Timing & Input<RootOptions>} [options]
   */
  rootMotion(rig, root, from, to, { playback = 'loop', ...options } = {}) {
    const span = { fromUs: microseconds(from), toUs: microseconds(to), playback };
    return get('clip_root_motion', { clip: this.keys, joints: rig.joints, root, options, ...span }, 'out');
  }

  /**
   * The weight of each of the asset's morph targets.
   * @param {number} time
   * @param {Timing} [options]
   * @returns {number[]}
   */
  morphWeights(time, { playback = 'loop' } = {}) {
    return scoped(() => {
      const values = Block.temporary('fx', get('curves_count', { curves: this.curves }, 'out'));
      call('curves_sample', { curves: this.curves, timeUs: microseconds(time), playback, values });
      return values.values();
    });
  }

  /**
   * The events that are passed from one time to another, in order, each with its time in the clip.
   * Over calls that each start where the last ended, each fires once a lap.
   * @param {number} from
   * @param {number} to
   * @param {Timing} [options]
   * @returns {{name: string, time: number}[]}
   */
  eventsBetween(from, to, { playback = 'loop' } = {}) {
    const args = { events: this.events, fromUs: microseconds(from), toUs: microseconds(to), playback };
    return scoped(() => {
      const fired = Block.temporary('event', get('events_count_between', args, 'out'));
      get('events_between', { ...args, fired }, 'count');
      return fired.values().map(({ nameIndex, timeUs }) => ({ name: this.#eventNames[nameIndex], time: timeUs / MICROSECONDS }));
    });
  }
}
