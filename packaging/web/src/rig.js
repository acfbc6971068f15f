// Skeletons, their poses, and the solvers that work on them.

import { constants } from './abi.js';
import { viewOf } from './allocation.js';
import { Owner, clone, copyOf, countOf, scratch } from './arrays.js';
import { call, get } from './calls.js';
import { expectLength } from './error.js';
import { ONE } from './scalars.js';
import { Block, scoped } from './values.js';

/** @import { Ccd2Options, FabrikLimit, FabrikOptions, Gaze, Inherit, Input, LookAtOptions } from './abi.js' */
/** @import { BlendOptions, Eye, FeetOptions, GazeJoint, GazeOptions, Ground, Leg, RootOptions } from './abi.js' */
/** @import { Clip, Timing } from './clip.js' */
/** @import { Transform2, Transform3, TwoBone2Options, TwoBone3Options, Vec2, Vec3 } from './abi.js' */

const MOST_BEND = (150 * Math.PI) / 180;

/** @type {(parent?: number) => number} */
const parentIndex = (parent = -1) => (parent === -1 ? constants.NO_PARENT : parent);

/** @type {(world: Block, joint: number) => any} */
const translation = (world, joint) => world.get(joint).rows.map((/** @type {number[]} */ row) => row[row.length - 1] / ONE.fx);

/**
 * Changes a pose and brings its world matrices up to date, or does neither.
 * @template T
 * @param {Rig2 | Rig3} rig
 * @param {() => T} change
 */
function edit(rig, change) {
  const before = viewOf(rig.pose, Uint8Array).slice();
  try {
    const result = scoped(change);
    rig.update();
    return result;
  } catch (error) {
    viewOf(rig.pose, Uint8Array).set(before);
    rig.update();
    throw error;
  }
}

/**
 * How much of a clip to take: a `weight`, 1 by default, and a `mask` with a further factor for each joint.
 * `root` is a joint whose root motion is left out.
 * @typedef {Timing & {weight?: number, mask?: ArrayLike<number>, root?: number} & Input<RootOptions>} Mixing
 */

/**
 * A clip's pose as a layer, which lasts as long as the present scope.
 * @param {Rig3} rig
 * @param {Clip} clip
 * @param {number} time
 * @param {Mixing} mixing
 */
function layerOf(rig, clip, time, { weight = 1, mask, ...sampling }) {
  if (mask) expectLength('mask', mask.length, rig.pose.length);
  const pose = Block.temporary('transform3', rig.pose.length);
  clip.sample(rig, time, pose, sampling);
  return { pose, weight, mask };
}

/** The rig prepared, for as long as the present scope. @param {Rig3} rig */
function prepared({ joints }) {
  const words = scratch(call('prepared_rig_len', { jointCount: joints.length }));
  call('rig3_prepare', { joints, words });
  return { words };
}

/** A 3D skeleton and its pose. Targets are in model space. */
export class Rig3 extends Owner {
  /**
   * @param {(Input<Transform3> & {parent?: number})[]} joints each at rest in its parent's space,
   *   after its parent; a root has none, or -1
   * @param {{inverseBind?: ArrayLike<number>}} [skin] column-major 4 × 4 matrices, where meshes were
   *   not bound in the rest pose
   */
  constructor(joints, { inverseBind } = {}) {
    super();
    /** @readonly */
    this.joints = new Block('joint3', joints.map(({ parent, ...rest }) => ({ parent: parentIndex(parent), rest })));
    /** Each joint's local transform. Call update() after writing to it. @readonly */
    this.pose = new Block('transform3', joints.length);
    /** Each joint's matrix in model space. @readonly */
    this.world = new Block('affine3', joints.length);
    this.reset();

    if (inverseBind) expectLength('inverseBind', countOf(inverseBind, 16, 'inverseBind'), joints.length);
    const given = inverseBind && Array.from(inverseBind);
    /** @readonly */
    this.inverseBind = new Block('affine3', joints.map((_, joint) => given
      ? get('affine3_from_f64', { floats: given.slice(16 * joint, 16 * joint + 16), order: 'columnMajor' }, 'out')
      : get('affine3_inverse', { matrix: this.world.get(joint) }, 'out')));
  }

  /** The joints as meshes were bound to them, in the form that `native` takes. */
  get bindPose() {
    return {
      parents: this.joints.values().map((joint) => Number(joint.parent)),
      frames: this.inverseBind.values().map((matrix) => get('affine3_inverse', { matrix }, 'out')),
    };
  }

  /** Returns to the rest pose. */
  reset() {
    call('rig3_rest_pose', { joints: this.joints, pose: this.pose });
    this.update();
  }

  /** Brings `world` up to date with `pose`. Every other method does so itself. */
  update() {
    call('rig3_forward_kinematics', { joints: this.joints, pose: this.pose, world: this.world });
  }

  /**
   * A joint in its parent's space.
   * @param {number} joint
   * @returns {Transform3}
   */
  local(joint) {
    return this.pose.get(joint);
  }

  /**
   * @param {number} joint
   * @param {Input<Transform3>} changes
   */
  setLocal(joint, changes) {
    edit(this, () => this.pose.set(joint, { ...this.local(joint), ...changes }));
  }

  /**
   * Where a joint is in model space.
   * @param {number} joint
   * @returns {Vec3}
   */
  position(joint) {
    return translation(this.world, joint);
  }

  /** Each joint's matrix in model space, as 16 column-major floats. */
  matrices() {
    const all = new Float32Array(16 * this.world.length);
    scoped(() => {
      const out = Block.temporary('f32', 16);
      for (const [joint, value] of this.world.values().entries()) {
        call('affine3_to_f32', { value, order: 'columnMajor', out });
        all.set(new Float32Array(copyOf(out)), 16 * joint);
      }
    });
    return all;
  }

  /**
   * Poses it as a clip of its asset is at a time in seconds. A `weight` below 1 fades from the present
   * pose towards that.
   * @param {Clip} clip
   * @param {number} time
   * @param {Mixing} [options]
   */
  play(clip, time, options = {}) {
    edit(this, () => {
      const layer = layerOf(this, clip, time, options);
      if (layer.weight === 1 && !layer.mask) viewOf(this.pose, Uint8Array).set(viewOf(layer.pose, Uint8Array));
      else call('cross_fade', { pose: this.pose, layer });
    });
  }

  /**
   * Poses it as the weighted mean of any number of clips. Only the ratios of the weights matter.
   * @param {({clip: Clip, time: number} & Mixing)[]} layers
   * @param {Input<BlendOptions>} [options]
   */
  blend(layers, options) {
    edit(this, () => {
      const sampled = layers.map(({ clip, time, ...mixing }) => layerOf(this, clip, time, mixing));
      call('blend', { rig: prepared(this), layers: sampled, options, pose: this.pose });
    });
  }

  /**
   * Lays a clip's difference from one of its own frames on top of the present pose, as for a flinch or a
   * breath. The weight is from -1 to 1.
   * @param {Clip} clip
   * @param {number} time
   * @param {Mixing & {referenceTime?: number}} [options] with the time of that frame, 0 by default
   */
  applyAdditive(clip, time, { referenceTime = 0, ...mixing } = {}) {
    edit(this, () => {
      const layer = layerOf(this, clip, time, mixing);
      const reference = layerOf(this, clip, referenceTime, { ...mixing, playback: 'once' }).pose;
      call('make_additive', { pose: layer.pose, reference });
      call('apply_additive', { pose: this.pose, layer });
    });
  }

  /**
   * A mask that is 1 at some joints and all their descendants, and 0 elsewhere.
   * @param {number[]} roots
   * @returns {number[]}
   */
  subtreeMask(...roots) {
    return scoped(() => {
      const [rig, mask] = [prepared(this), Block.temporary('fx', this.joints.length)];
      for (const joint of roots) call('mask_subtree', { rig, joint, weight: 1, mask });
      return mask.values();
    });
  }

  /**
   * Fits a pose that was made on a flat floor to the ground.
   * @param {number} pelvis
   * @param {Input<Leg>[]} legs whose knees bend by 0 to 150 degrees, unless they say otherwise
   * @param {Input<Ground>[]} grounds one below each ankle
   * @param {Input<FeetOptions>} [options]
   */
  plantFeet(pelvis, legs, grounds, options) {
    expectLength('grounds', grounds.length, legs.length);
    const args = { joints: this.joints, pelvis, legs: legs.map((leg) => ({ maxBend: MOST_BEND, ...leg })), grounds, options, pose: this.pose };
    return edit(this, () => get('feet_plant', args, 'out'));
  }

  /**
   * Looks at the target with the spine, the neck and the head together, on top of the present pose.
   * @param {Input<GazeJoint>[]} spine ending with the head
   * @param {ArrayLike<number>} target
   * @param {Input<GazeOptions> & {eyes?: Input<Eye>[]}} [options]
   */
  spreadGaze(spine, target, { eyes, ...options } = {}) {
    return edit(this, () => get('gaze_spread', { joints: this.joints, spine, eyes, target, options, pose: this.pose }, 'report'));
  }

  /**
   * Bends an arm or a leg so that its tip comes to the target.
   * @param {[root: number, mid: number, tip: number]} limb
   * @param {ArrayLike<number>} target
   * @param {Input<Omit<TwoBone3Options, 'usePole'>>} [options]
   */
  reach([root, mid, tip], target, options = {}) {
    const args = { joints: this.joints, root, mid, tip, target, pose: this.pose };
    const withPole = { ...options, usePole: options.pole !== undefined };
    return edit(this, () => get('two_bone3_solve_pose', { ...args, options: withPole }, 'report'));
  }

  /**
   * Rotates one joint so that its gaze points at the target.
   * @param {number} joint
   * @param {Input<Gaze>} gaze in the joint's own space
   * @param {ArrayLike<number>} target
   * @param {Input<LookAtOptions>} [options]
   */
  lookAt(joint, gaze, target, options) {
    const args = { joints: this.joints, joint, gaze, target, options, pose: this.pose };
    return edit(this, () => get('look_at_solve_pose', args, 'out').report);
  }

  /**
   * Rotates a chain or a tree of joints so that each of its ends meets a target.
   * @param {number[]} bones the root, and then joints that descend from it
   * @param {ArrayLike<number>[]} targets one for each end
   * @param {Input<FabrikOptions> & {limits?: Input<FabrikLimit>[]}} [options] with a limit for each bone
   */
  fabrik(bones, targets, { limits, ...options } = {}) {
    if (limits) expectLength('limits', limits.length, bones.length);
    return edit(this, () => {
      const [tree, positions, rotations] = ['fabrik_joint', 'vec3', 'quat'].map((type) => Block.temporary(type, bones.length));
      const shared = { joints: this.joints, pose: this.pose, bones, positions, rotations };
      const words = scratch(call('fabrik_tree_scratch_len', { jointCount: bones.length }));
      call('fabrik_from_pose', { ...shared, world: this.world, limits, tree });
      const report = get('fabrik_tree_solve', { joints: tree, targets, options, scratch: words, positions, rotations }, 'report');
      call('fabrik_to_pose', shared);
      return report;
    });
  }
}

/** A 2D skeleton and its pose. Each bone lies along its own +x, and targets are in world space. */
export class Rig2 extends Owner {
  #placement;

  /**
   * @param {(Input<Transform2> & {parent?: number, length?: number, limits?: [min: number, max: number]})[]} bones
   *   each at rest in its parent's space, after its parent; a root has none, or -1
   * @param {{transform?: Input<Transform2>, inheritance?: Inherit}} [placement] where it lies in the world
   */
  constructor(bones, placement = {}) {
    super();
    this.#placement = structuredClone(placement);
    /** @readonly */
    this.bones = new Block('bone2', bones.map(({ parent, length, limits, ...rest }) => (
      { parent: parentIndex(parent), rest, length, limited: Boolean(limits), minAngle: limits?.[0], maxAngle: limits?.[1] }
    )));
    /** Each bone's local transform, pose angle and length. Call update() after writing to it. @readonly */
    this.pose = new Block('bone_pose2', bones.length);
    /** Each bone's world matrix. @readonly */
    this.world = new Block('affine2', bones.length);
    this.reset();
    /** The same at rest. @readonly */
    this.restWorld = clone(this.world);
  }

  /** The rig and its pose, in the form that `native` takes. */
  get skeleton() {
    return { ...this.#placement, bones: this.bones, pose: this.pose };
  }

  /** Returns to the rest pose. */
  reset() {
    call('rig2_rest_pose', { bones: this.bones, pose: this.pose });
    this.update();
  }

  /** Brings `world` up to date with `pose`. Every other method does so itself. */
  update() {
    call('skeleton2_forward_kinematics', { skeleton: this.skeleton, world: this.world });
  }

  /**
   * A bone in its parent's space.
   * @param {number} bone
   * @returns {Transform2}
   */
  local(bone) {
    return this.pose.get(bone).local;
  }

  /**
   * @param {number} bone
   * @param {Input<Transform2>} changes
   */
  setLocal(bone, changes) {
    edit(this, () => this.pose.set(bone, { ...this.pose.get(bone), local: { ...this.local(bone), ...changes } }));
  }

  /**
   * Where a bone starts in the world.
   * @param {number} bone
   * @returns {Vec2}
   */
  position(bone) {
    return translation(this.world, bone);
  }

  /**
   * Where a bone ends in the world.
   * @param {number} bone
   */
  tip(bone) {
    return get('skeleton2_world_tip', { skeleton: this.skeleton, bone }, 'out');
  }

  /**
   * Rotates a bone and its child so that the child's tip comes to the target.
   * @param {[upper: number, lower: number]} limb
   * @param {ArrayLike<number>} target
   * @param {Input<TwoBone2Options>} [options]
   */
  reach([upper, lower], target, options) {
    return edit(this, () => get('two_bone2_solve_pose', { skeleton: this.skeleton, upper, lower, target, options }, 'report'));
  }

  /**
   * Rotates `chainLength` bones, from `tip` upwards, to swing that bone's tip towards the target.
   * @param {number} tip
   * @param {ArrayLike<number>} target
   * @param {Input<Ccd2Options>} [options]
   */
  ccd(tip, target, options) {
    return edit(this, () => {
      const words = scratch(call('ccd2_scratch_len', { chainLength: Math.max(this.bones.length, options?.chainLength ?? 2) }));
      return get('ccd2_solve', { skeleton: this.skeleton, tip, target, options, scratch: words }, 'report');
    });
  }
}
