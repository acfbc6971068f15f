// Triangles in space: binding, skinning, unwrapping and picking.

import { structs } from './abi.js';
import { BlockOffset, viewOf } from './allocation.js';
import { Owner, clone, copyOf, countOf, fromFloats, fromUvs, scratch, toFloats, toUvs } from './arrays.js';
import { call, find, get } from './calls.js';
import { SinewError, expectLength } from './error.js';
import { exports } from './heap.js';
import { Block, scoped } from './values.js';

/** @import { BindOptions, ChartOptions, Input, Layout, OverlayOptions, PackOptions, PickOptions, Skinning } from './abi.js' */
/** @import { Rig3 } from './rig.js' */

const SLOTS = 4;
const FULL_WEIGHT = 65535;

/**
 * Stores weights from 0 to 1, each vertex's made to sum to exactly 65535.
 * @type {(joints: Block, weights: Block, given: ArrayLike<number>) => void}
 */
function quantize(joints, weights, given) {
  const fractions = new Float64Array(weights.length);
  fractions.set(given);
  const [raw, clean] = [Block.temporary('influence', SLOTS), Block.temporary('influence', SLOTS)];
  const [from, to, indices, stored] = [raw, clean, joints, weights].map((block) => viewOf(block, Uint16Array));
  for (let vertex = 0; vertex < fractions.length / SLOTS; vertex++) {
    const first = vertex * SLOTS;
    for (let slot = 0; slot < SLOTS; slot++) {
      const weight = Math.round(fractions[first + slot] * FULL_WEIGHT);
      if (!(weight >= 0 && weight <= FULL_WEIGHT)) throw new SinewError('outOfRange', 'a weight is not from 0 to 1', 'vertex', vertex);
      from.set([indices[first + slot], weight], 2 * slot);
    }
    if (exports().sinew_influences_clean(raw.address, SLOTS, clean.address, SLOTS, 0, 0) < 0) {
      throw new SinewError('noWeight', 'it has no weight', 'vertex', vertex);
    }
    for (let slot = 0; slot < SLOTS; slot++) [indices[first + slot], stored[first + slot]] = to.subarray(2 * slot);
  }
}

/**
 * Fills an attribute of new vertices with the bytes of the old ones that they copy.
 * @type {(from: Block, sources: Uint32Array, to: Block) => void}
 */
function gather(from, sources, to) {
  const [old, made] = [viewOf(from, Uint16Array), viewOf(to, Uint16Array)];
  const each = made.length / sources.length;
  sources.forEach((source, vertex) => made.set(old.subarray(each * source, each * (source + 1)), each * vertex));
}

/** A triangle mesh, at rest and as it was last posed. */
export class Mesh extends Owner {
  /** The tiles of its atlas, if unwrap() or an asset made it. @type {Layout | undefined} */
  layout;
  /** Each vertex's place in the atlas and its sources in the original, if unwrap() made it. @type {Block | undefined} */
  atlasVertices;
  /** The vertex of the original that each one copies, if pack() made it. @type {Uint32Array | undefined} */
  sources;
  /** Four more joints for each vertex, if an asset gave it more than four. @type {Block | undefined} */
  secondJoints;
  /** @type {Block | undefined} */
  secondWeights;
  /** The UVs to draw with, if an asset gave it some that lie outside the map. @type {Block | undefined} */
  tiledUvs;
  /** Internal, and may change: what an asset's morph targets add to its vertices. @type {Block | undefined} */
  morphOffsets;
  /** Internal, and may change. @type {Block | undefined} */
  unmorphed;
  /** Internal, and may change. @type {Block | undefined} */
  unmorphedNormals;
  /** @type {Block | undefined} */
  pickIndex;
  #indexIsStale = false;

  /**
   * @param {object} attributes flat lists, as in glTF
   * @param {ArrayLike<number>} attributes.positions three for each vertex
   * @param {ArrayLike<number>} attributes.indices three for each triangle, counter-clockwise
   * @param {ArrayLike<number>} [attributes.normals] three for each vertex
   * @param {ArrayLike<number>} [attributes.uvs] two for each vertex, from 0 to 1, to pick and paint on
   * @param {ArrayLike<number>} [attributes.joints] four for each vertex
   * @param {ArrayLike<number>} [attributes.weights] four for each vertex: from 0 to 1, or a Uint16Array
   *   whose fours sum to 65535
   */
  constructor({ positions, indices, normals, uvs, joints, weights }) {
    super();
    /** @readonly */
    this.vertexCount = countOf(positions, 3, 'positions');
    /** @readonly */
    this.triangleCount = countOf(indices, 3, 'indices');
    if (normals) expectLength('normals', normals.length, positions.length);
    if (uvs) expectLength('uvs', uvs.length, 2 * this.vertexCount);
    if (joints || weights) {
      expectLength('joints', joints?.length ?? 0, SLOTS * this.vertexCount);
      expectLength('weights', weights?.length ?? 0, SLOTS * this.vertexCount);
    }
    /** @readonly */
    this.triangles = new Block('u32', indices, 'indices');
    /** @readonly */
    this.rest = fromFloats('vec3', positions, 'positions');
    /** @readonly */
    this.posed = clone(this.rest);
    /** @readonly */
    this.restNormals = normals && fromFloats('dir3', normals, 'normals');
    /** @readonly */
    this.posedNormals = this.restNormals && clone(this.restNormals);
    /** Internal, and may change: use uvs() or `surface`. @readonly */
    this.ownUvs = uvs && toUvs(uvs);
    /** @readonly */
    this.slotJoints = new Block('u16', joints ?? SLOTS * this.vertexCount, 'joints');
    /** @readonly */
    this.slotWeights = new Block('u16', weights instanceof Uint16Array ? weights : SLOTS * this.vertexCount);
    if (weights && !(weights instanceof Uint16Array)) scoped(() => quantize(this.slotJoints, this.slotWeights, weights));
  }

  /** The joints and weights, in the form that `native` takes. */
  get influences() {
    return { joints: this.slotJoints, weights: this.slotWeights, secondJoints: this.secondJoints, secondWeights: this.secondWeights };
  }

  /** The posed mesh, in the form that `native` takes. */
  get shape() {
    return { positions: this.posed, indices: this.triangles };
  }

  /** The same with its atlas. */
  get surface() {
    const { layout, atlasVertices, ownUvs } = this;
    if (ownUvs) return { mesh: this.shape, uvs: ownUvs, layout: layout ?? { grid: 1, gutter: 0 } };
    if (!layout || !atlasVertices) throw new SinewError('notPrepared', 'it has no atlas: give it UVs, or use what unwrap() returns', 'mesh');
    const { size, fields } = structs.atlas_vertex;
    return { mesh: this.shape, uvs: { data: new BlockOffset(atlasVertices, fields.uv[1]), stride: size }, layout };
  }

  /** The same with a picking index that fits the present pose. */
  get picker() {
    const { surface, shape: mesh } = this;
    if (!this.pickIndex) {
      const index = new Block('u32', call('pick_index_with_joints_len', { triangleCount: this.triangleCount }));
      call('pick_index_build', { mesh, index });
      if (this.ownUvs) call('pick_index_assign_joints', { mesh, influences: this.influences, index });
      this.pickIndex = index;
    } else if (this.#indexIsStale) {
      call('pick_index_refit', { mesh, index: this.pickIndex });
    }
    this.#indexIsStale = false;
    return { surface, index: this.pickIndex };
  }

  /** Three floats for each vertex, as last posed. */
  positions() {
    return toFloats(this.posed);
  }

  /** Three floats for each vertex, as last posed, if the mesh has normals. */
  normals() {
    return this.posedNormals && toFloats(this.posedNormals);
  }

  /** Three for each triangle. */
  indices() {
    return new Uint32Array(copyOf(this.triangles));
  }

  /** Four for each vertex. */
  joints() {
    return new Uint16Array(copyOf(this.slotJoints));
  }

  /** Four for each vertex, which sum to 65535 unless it has `secondWeights`. */
  weights() {
    return new Uint16Array(copyOf(this.slotWeights));
  }

  /** Two floats for each vertex, with v downwards as in glTF, if the mesh has UVs. */
  uvs() {
    if (this.ownUvs) return fromUvs(this.ownUvs);
    return this.atlasVertices && Float32Array.from(this.atlasVertices.values().flatMap(({ uv }) => uv), (part) => part / 65536);
  }

  /**
   * Weights each vertex by its distance to each bone through the body.
   * @param {Rig3} rig
   * @param {Input<Omit<BindOptions, 'maxInfluences'>> & {leftOut?: number[]}} [options] with the joints that get no weight
   */
  bind(rig, { leftOut, ...options } = {}) {
    const mesh = { ...this.shape, positions: this.rest };
    scoped(() => {
      // Only the grid says why input is refused; the length of the scratch would just be 0.
      get('bind_grid', { mesh, options }, 'out');
      const words = scratch(call('bind_scratch_len', { mesh, jointCount: rig.joints.length, options }));
      call('bind', { mesh, pose: rig.bindPose, leftOut, options, scratch: words, out: this.influences });
    });
    // The index knows each triangle's joint.
    this.pickIndex?.dispose();
    this.pickIndex = undefined;
  }

  /**
   * Gives the vertices at rest the shape of an asset's morph targets. They show once it is skinned.
   * @param {ArrayLike<number>} weights one for each of the asset's targets, as a clip gives them
   */
  morph(weights) {
    if (!this.morphOffsets) return;
    const targets = { positions: this.unmorphed, normals: this.unmorphedNormals, offsets: this.morphOffsets };
    call('morph_targets_apply', { targets, weights, positions: this.rest, normals: this.restNormals });
  }

  /**
   * Moves the vertices to the rig's pose. If a vertex is refused, those before it have moved.
   * @param {Rig3} rig
   * @param {Skinning} [skinning]
   */
  skin(rig, skinning = 'linear') {
    this.#indexIsStale = true;
    scoped(() => {
      const palette = scratch(call('palette_len', { jointCount: rig.joints.length }));
      call('palette_prepare', { world: rig.world, inverseBind: rig.inverseBind, skinning, palette });
      call('skin3', {
        palette,
        influences: this.influences,
        rest: { positions: this.rest, normals: this.restNormals },
        out: { positions: this.posed, normals: this.posedNormals },
        vertexCount: this.vertexCount,
        first: 0,
        count: this.vertexCount,
      });
    });
  }

  /**
   * A new mesh of the same weighted surface at rest, cut open so that each joint has a tile of an atlas.
   * @param {Rig3} rig
   * @param {Input<ChartOptions> & {size?: number, gutter?: number}} [options] with the side of the maps
   *   (1024) and the gutter around each chart (4), in texels
   */
  unwrap(rig, { size = 1024, gutter = 4, ...options } = {}) {
    const { vertexCount, triangleCount, influences } = this;
    const [mesh, jointCount] = [{ ...this.shape, positions: this.rest }, rig.joints.length];
    const layout = { grid: call('layout_grid_for', { jointCount }), gutter: call('layout_gutter_for', { texels: gutter, side: size }) };
    return scoped(() => {
      const words = scratch(call('unwrap_scratch_len', { vertexCount, triangleCount, jointCount }));
      const charts = { cylinders: Block.temporary('cylinder', jointCount), owners: Block.temporary('u16', triangleCount) };
      call('charts_fit', { mesh, pose: rig.bindPose, influences, options, scratch: words, ...charts });
      const counts = get('unwrap_count', { mesh, charts, scratch: words }, 'out');

      const zeros = new Float32Array(3 * counts.vertexCount);
      const normals = this.restNormals && zeros.map(() => 1);
      const split = new Mesh({ positions: zeros, normals, indices: new Uint32Array(3 * counts.triangleCount) });
      const vertices = new Block('atlas_vertex', counts.vertexCount);
      get('unwrap', { mesh, charts, layout, scratch: words, vertices, indices: split.triangles }, 'out');
      call('carry_influences', { vertices, source: influences, sourceCount: vertexCount, out: split.influences });
      for (const out of [split.rest, split.posed]) call('carry_vec3', { vertices, source: this.rest, out });
      for (const out of [split.restNormals, split.posedNormals]) if (out) call('carry_dir3', { vertices, source: this.restNormals, out });
      return Object.assign(split, { layout, atlasVertices: vertices });
    });
  }

  /**
   * A new mesh of the same triangles at rest, with UVs on which nothing overlaps. If the map is too
   * small, the error's index is a size that will do.
   * @param {Input<PackOptions> & {importance?: ArrayLike<number>}} [options] with a number from 1/16 to 16
   *   for each triangle: where it is twice as large, a length gets twice the texels
   */
  pack({ importance, size = 1024, ...options } = {}) {
    const { vertexCount, triangleCount } = this;
    return scoped(() => {
      const words = scratch(call('atlas_pack_scratch_len', { vertexCount, triangleCount, size }));
      const [vertices, indices] = ['packed_vertex', 'u32'].map((type) => Block.temporary(type, 3 * triangleCount));
      const mesh = { ...this.shape, positions: this.rest };
      const counts = get('atlas_pack', { mesh, importance, options: { ...options, size }, scratch: words, vertices, indices }, 'out');
      const made = Array.from({ length: counts.vertexCount }, (_, vertex) => vertices.get(vertex));
      const sources = Uint32Array.from(made, ({ source }) => source);

      const ones = new Float32Array(3 * made.length).fill(1);
      const uvs = made.flatMap(({ uv }) => uv).map((part) => part / 65536);
      const packed = new Mesh({ positions: ones, normals: this.restNormals && ones, uvs, indices: new Uint32Array(copyOf(indices)) });
      for (const out of [packed.rest, packed.posed]) gather(this.rest, sources, out);
      for (const out of [packed.restNormals, packed.posedNormals]) if (out && this.restNormals) gather(this.restNormals, sources, out);
      gather(this.slotJoints, sources, packed.slotJoints);
      gather(this.slotWeights, sources, packed.slotWeights);
      for (const set of /** @type {const} */ (['secondJoints', 'secondWeights'])) {
        if (this[set]) gather(this[set], sources, (packed[set] = new Block('u16', SLOTS * made.length)));
      }
      return Object.assign(packed, { sources });
    });
  }

  /**
   * Whether UVs can be painted on: the fractions of the surface that are overlapped, outside the map or collapsed.
   * @param {ArrayLike<number>} uvs two for each vertex
   * @param {number} [size] the side of the map on which overlap is judged
   */
  measureUvs(uvs, size = 512) {
    expectLength('uvs', uvs.length, 2 * this.vertexCount);
    const given = fromFloats('vec2', uvs, 'uvs');
    try {
      const mesh = { ...this.shape, positions: this.rest };
      return scoped(() => get('atlas_measure_uvs', { mesh, uvs: given, size, scratch: scratch(call('uv_quality_scratch_len', { size })) }, 'out'));
    } finally {
      given.dispose();
    }
  }

  /**
   * The first place that a ray meets on an unwrapped mesh, as last posed.
   * @param {{origin: ArrayLike<number>, direction: ArrayLike<number>}} ray
   * @param {Input<PickOptions>} [options]
   */
  pick({ origin, direction }, options) {
    return find('pick_ray', { picker: this.picker, origin, direction, options }, 'hit');
  }

  /**
   * One joint's weights on Blender's ramp, as four bytes of sRGB and alpha for each vertex.
   * @param {number} joint
   * @param {Input<OverlayOptions>} [options]
   */
  weightColors(joint, options) {
    const { influences, vertexCount: count } = this;
    return scoped(() => {
      const colors = Block.temporary('color', count);
      call('overlay_colors', { overlay: { influences, vertexCount: count, drawnCount: count }, joint, first: 0, count, options, colors });
      return new Uint8Array(copyOf(colors));
    });
  }
}
