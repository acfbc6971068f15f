// Brushes and decals on a mesh's maps.

import { Owner } from './arrays.js';
import { call } from './calls.js';
import { SinewError } from './error.js';
import { Block, scoped } from './values.js';

/** @import { BrushOptions, Canvas, DecalOptions, Input, Layout, PaddingOptions, Rect, StrokeOptions, SurfaceOptions } from './abi.js' */
/** @import { Mesh } from './mesh.js' */
/** @import { Picture } from './picture.js' */
/**
 * A round brush, with bytes of red, green, blue and optionally alpha for each map.
 * @typedef {Input<BrushOptions> & {colors: ArrayLike<number>[]}} Brush
 */

/**
 * What a decal puts on one map: an image, bytes of a colour, or an image tinted by one.
 * @typedef {{image?: DecalImage, value?: ArrayLike<number>}} DecalLayer
 */

const CHANGED_SLOTS = 8;
const [WHITE, SKIP] = [[255, 255, 255, 255], [0, 0, 0, 0]];

/** A copy of a picture as a mip chain, which can be projected at any size. */
export class DecalImage extends Owner {
  /** @param {Picture} picture */
  constructor({ image }) {
    super();
    /** @readonly */
    this.words = new Block('u32', call('decal_image_len', { width: image.width, height: image.height }));
    call('decal_image_build', { image, words: this.words });
  }
}

/** @type {(changed: Block) => Rect[]} */
const rectangles = (changed) => changed.values().filter(({ width }) => width > 0);

/**
 * Paints maps of one size. Positions on them are in texels from the top left. Each call that paints
 * gives the rectangles that it changed, and within a stroke each texel is blended once.
 */
export class Painter extends Owner {
  #maps;
  #layout;
  /** What the open stroke has changed. @type {Rect[] | undefined} */
  #stroke;
  #padding;
  /** The mesh that each kind of coverage is of. @type {{plain?: Mesh, padded?: Mesh}} */
  #covered = {};
  /** @type {Block | undefined} */
  coverage;
  /** Internal, and may change. @type {Block | undefined} */
  paddedCoverage;

  /**
   * @param {(Picture | {normalMap: Picture})[]} maps
   * @param {Layout} [layout] an unwrapped mesh's; by default one tile with no gutter, as any other UVs are
   * @param {Input<PaddingOptions>} [padding] makes the texels around each chart follow the paint, as
   *   maps with mip levels need; `{}` takes 8 of them
   */
  constructor(maps, layout = { grid: 1, gutter: 0 }, padding = undefined) {
    super();
    if (maps.length === 0) throw new SinewError('empty', 'a painter needs a map', 'maps');
    this.#layout = layout;
    this.#padding = padding;
    this.#maps = maps.map((map) => 'normalMap' in map
      ? { image: map.normalMap.image, kind: /** @type {const} */ ('normal') }
      : { image: map.image });
    const { width, height } = this.#maps[0].image;
    const bytesPerTexel = this.#maps.reduce((sum, { image }) => sum + image.pixels.length / (image.width * image.height), 0);
    /** @readonly */
    this.mask = new Block('u8', call('paint_mask_len', { width, height, bytesPerTexel }));
  }

  /** The maps and their layout, in the form that `native` takes. */
  get canvas() {
    return { maps: this.#maps, layout: this.#layout };
  }

  /** Makes one stroke of all calls until endStroke(), as for a drag. Keep the colours for that long. */
  beginStroke() {
    this.endStroke();
    this.#stroke = [];
  }

  endStroke() {
    if (this.#stroke) call('canvas_clear_mask', { canvas: { ...this.canvas, mask: this.mask }, areas: this.#stroke });
    this.#stroke = undefined;
  }

  /**
   * Paints a line through a joint's tile. What leaves one side of its chart comes in at the other.
   * @param {number} joint
   * @param {ArrayLike<number>[]} points x, y and optionally pressure; one point makes a dab
   * @param {Brush} brush with its radius in texels
   * @param {Input<StrokeOptions>} [options]
   */
  stroke(joint, points, { colors: values, ...brush }, options) {
    const path = points.map((point) => ({ position: [point[0], point[1]], pressure: point[2] ?? 1 }));
    return this.#paint((canvas) => call('paint_stroke', { joint, points: path, values, brush, options, canvas }));
  }

  /**
   * Paints a line over a posed mesh, across every seam.
   * @param {Mesh} mesh one with UVs
   * @param {ArrayLike<number>[]} points x, y, z and optionally pressure; one point makes a dab
   * @param {Brush} brush with its radius in the mesh's units
   * @param {Input<SurfaceOptions> & {stroke?: Input<StrokeOptions>}} [options]
   */
  surfaceStroke(mesh, points, { colors: values, ...brush }, { stroke, ...options } = {}) {
    const path = points.map((point) => ({ position: [point[0], point[1], point[2]], pressure: point[3] ?? 1 }));
    const coverage = this.#padding ? this.#padded(mesh) : this.#plain(mesh);
    const args = { picker: mesh.picker, points: path, values, brush, options, stroke, coverage };
    return this.#paint((canvas) => call('paint_surface_stroke', { ...args, canvas }));
  }

  /**
   * Projects a decal onto a posed mesh from a box around `center`, and ends any open stroke. Seen
   * along `direction` it is upright and not mirrored, and faces turned away are skipped.
   * @param {Mesh} mesh one with UVs
   * @param {(DecalImage | DecalLayer | null)[]} layers one for each map, or null to skip it
   * @param {Input<DecalOptions> & {center: ArrayLike<number>, direction: ArrayLike<number>, up: ArrayLike<number>, shape?: DecalImage}} box
   *   no layer is more opaque than `shape`, which by default is the first image
   */
  decal(mesh, layers, { center, direction, up, shape, ...options }) {
    this.endStroke();
    const given = layers.map((layer) => (layer instanceof DecalImage ? { image: layer } : layer ?? { value: SKIP }));
    const records = given.map((/** @type {DecalLayer} */ { image, value }) => ({ image: image?.words, value: value ?? WHITE }));
    const args = { picker: mesh.picker, center, direction, up, layers: records, shape: shape?.words, options, coverage: this.#padded(mesh) };
    return this.#paint((canvas) => call('paint_decal', { ...args, canvas }));
  }

  /** Fills each tile's gutter from its chart, so that bilinear sampling shows no seam. */
  fillGutters() {
    const layout = this.#layout;
    const count = Math.min(layout.grid ** 2, 65535);
    for (const { image } of this.#maps) call('texture_fill_gutters', { layout, first: 0, count, map: { rows: image } });
  }

  /** @param {Mesh} mesh */
  #plain(mesh) {
    const { width, height } = this.#maps[0].image;
    const coverage = (this.coverage ??= new Block('u16', call('surface_coverage_len', { width, height })));
    if (this.#covered.plain !== mesh) call('surface_coverage_build', { surface: mesh.surface, width, height, coverage });
    this.#covered.plain = mesh;
    return coverage;
  }

  /** @param {Mesh} mesh */
  #padded(mesh) {
    const [{ width, height }, options] = [this.#maps[0].image, this.#padding];
    const coverage = (this.paddedCoverage ??= new Block('u16', call('padded_coverage_len', { width, height })));
    if (this.#covered.padded !== mesh) call('padded_coverage_build', { surface: mesh.surface, width, height, options, coverage });
    this.#covered.padded = mesh;
    return coverage;
  }

  /** @param {(canvas: Input<Canvas>) => unknown} paint */
  #paint(paint) {
    const isWhole = !this.#stroke;
    const stroke = (this.#stroke ??= []);
    try {
      return scoped(() => {
        const changed = Block.temporary('rect', CHANGED_SLOTS);
        paint({ ...this.canvas, mask: this.mask, changed });
        stroke.push(...rectangles(changed));
        return rectangles(changed);
      });
    } finally {
      if (isWhole) this.endStroke();
    }
  }
}
