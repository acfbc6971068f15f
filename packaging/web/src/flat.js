// Triangles in the plane: ring and ribbon meshes that bones deform.

import { viewOf } from './allocation.js';
import { Owner, clone, copyOf, countOf, fromFloats, fromUvs, toFloats, toUvs } from './arrays.js';
import { call, get } from './calls.js';
import { expectLength } from './error.js';
import { Block, scoped } from './values.js';

/** @import { FlatCounts, FlatMeshMut, Input, Ribbon, Ring, RingOptions } from './abi.js' */
/** @import { Rig2 } from './rig.js' */

/**
 * @param {number} vertices
 * @param {number} triangles at most
 * @param {(outputs: Input<FlatMeshMut>) => FlatCounts} write
 */
function build(vertices, triangles, write) {
  const mesh = new FlatMesh({ positions: new Float32Array(2 * vertices), indices: [] });
  return scoped(() => {
    const indices = Block.temporary('u32', 3 * triangles);
    const outputs = { positions: mesh.rest, uvs: mesh.coordinates, influences: mesh.influences, vertexCapacity: vertices, indices };
    const { triangleCount } = write(outputs);
    viewOf(mesh.posed, Uint8Array).set(viewOf(mesh.rest, Uint8Array));
    mesh.triangles.dispose();
    return Object.assign(mesh, { triangles: clone(indices, 3 * triangleCount) });
  });
}

/** A mesh over a flat picture, in its pixels with y down, at rest and as it was last posed. */
export class FlatMesh extends Owner {
  /**
   * Plain triangles, with no weights.
   * @param {object} attributes
   * @param {ArrayLike<number>} attributes.positions two for each vertex
   * @param {ArrayLike<number>} attributes.indices three for each triangle
   * @param {ArrayLike<number>} [attributes.uvs] two for each vertex, from 0 to 1
   */
  constructor({ positions, indices, uvs }) {
    super();
    if (uvs) expectLength('uvs', uvs.length, positions.length);
    countOf(indices, 3, 'indices');
    /** @readonly */
    this.rest = fromFloats('vec2', positions, 'positions');
    /** @readonly */
    this.posed = clone(this.rest);
    /** @readonly */
    this.triangles = new Block('u32', indices, 'indices');
    /** @readonly */
    this.coordinates = uvs ? toUvs(uvs) : new Block('u16', positions.length);
    /** @readonly */
    this.slotJoints = new Block('u16[4]', this.rest.length);
    /** @readonly */
    this.slotWeights = new Block('u16[4]', this.rest.length);
  }

  /**
   * A mesh whose outside is nailed to an anchor bone while control bones move its inside, as for a mouth.
   * @param {Input<Pick<Ring, 'size' | 'center' | 'inner'>> & {hull: ArrayLike<number>[], controlAngles?: number[], joints?: number[]}} ring
   * @param {Input<Omit<RingOptions, 'biased'>>} [options]
   */
  static ring({ controlAngles = [0], ...ring }, options = {}) {
    const size = { hullCount: ring.hull.length, coverCorners: Boolean(options.coverCorners) };
    const args = { ring: { ...ring, controlAngles }, options: { ...options, biased: Boolean(options.bias) } };
    const [vertices, triangles] = [call('ring_vertices_len', size), call('ring_triangles_len', size)];
    return build(vertices, triangles, (mesh) => get('ring_build', { ...args, mesh }, 'counts'));
  }

  /**
   * A strip that a chain of bones swings, as for a tail.
   * @param {Pick<Ribbon, 'rows' | 'controlCount'> & {size: ArrayLike<number>, joints?: number[]}} ribbon
   */
  static ribbon(ribbon) {
    const size = { rows: ribbon.rows };
    const [vertices, triangles] = [call('ribbon_vertices_len', size), call('ribbon_triangles_len', size)];
    return build(vertices, triangles, (mesh) => get('ribbon_build', { ribbon, mesh }, 'counts'));
  }

  /** The joints and weights, in the form that `native` takes. */
  get influences() {
    return { joints: this.slotJoints, weights: this.slotWeights };
  }

  /** Two floats for each vertex, as last posed. */
  positions() {
    return toFloats(this.posed);
  }

  /** Two floats for each vertex, from 0 to 1 across the picture. */
  uvs() {
    return fromUvs(this.coordinates);
  }

  /** Three for each triangle. */
  indices() {
    return new Uint32Array(copyOf(this.triangles));
  }

  /**
   * Moves the vertices to the rig's pose.
   * @param {Rig2} rig
   * @param {number} [anchor] the bone from whose origin the picture hangs at rest
   */
  skin(rig, anchor = 0) {
    const matrices = rig.world.values().map((world, bone) => {
      const inverse = get('affine2_inverse', { matrix: rig.restWorld.get(bone) }, 'out');
      const unbind = get('affine2_mul', { second: inverse, first: rig.restWorld.get(anchor) }, 'out');
      return get('affine2_mul', { second: world, first: unbind }, 'out');
    });
    call('skin2', { matrices, influences: this.influences, positions: this.rest, first: 0, count: this.rest.length, out: this.posed });
  }
}
