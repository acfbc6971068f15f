// One card of the page: a picture that sinew draws and a canvas shows, its controls and a status line.

import { Picture } from 'sinew';

import { fan, oval } from './shapes.js';

const [GLOW, SHADE] = [[44, 54, 78, 255], [17, 21, 31, 255]];

/** @typedef {[x: number, y: number]} Pixel */

export class Panel {
  #context;
  #backdrop;
  #draw = () => '';
  #frame = 0;

  /** @param {string} id of its section */
  constructor(id) {
    this.canvas = /** @type {HTMLCanvasElement} */ (document.querySelector(`#${id} canvas`));
    this.form = /** @type {HTMLFormElement} */ (document.querySelector(`#${id} form`));
    this.#context = /** @type {CanvasRenderingContext2D} */ (this.canvas.getContext('2d'));
    const { width, height } = this.canvas;
    this.picture = new Picture(width, height);
    this.#backdrop = new Picture(width, height);
    const rim = oval([width / 2, height / 2], 0.72 * width, 0.72 * height);
    this.#backdrop.drawFlat(fan([width / 2, height / 2], rim), { colors: [GLOW, ...rim.map(() => SHADE)].flat() });
    this.form.addEventListener('input', () => this.redraw());
  }

  /**
   * A control's value; empty for a box that is not ticked.
   * @param {string} name
   */
  setting(name) {
    return String(new FormData(this.form).get(name) ?? '');
  }

  /** @param {() => string} draw draws into `picture`, and gives the status line */
  show(draw) {
    this.#draw = draw;
    this.redraw();
  }

  redraw() {
    cancelAnimationFrame(this.#frame);
    this.#frame = requestAnimationFrame(() => {
      this.picture.fill(SHADE);
      this.picture.pixels.set(this.#backdrop.pixels);
      const status = this.#draw();
      this.#context.putImageData(new ImageData(this.picture.pixels, this.picture.width), 0, 0);
      this.form.querySelector('output')?.replaceChildren(status);
    });
  }

  /** @param {(pixel: Pixel, isFirst: boolean) => void} move hears of each place in a drag, held within the picture */
  onDrag(move) {
    const { canvas } = this;
    const share = (/** @type {number} */ value) => Math.min(Math.max(value, 0), 1);
    const follow = (/** @type {PointerEvent} */ event) => {
      if (event.type === 'pointerdown') canvas.setPointerCapture(event.pointerId);
      if (!canvas.hasPointerCapture(event.pointerId)) return;
      const { left, top, width, height } = canvas.getBoundingClientRect();
      const [x, y] = [share((event.clientX - left) / width), share((event.clientY - top) / height)];
      move([x * canvas.width, y * canvas.height], event.type === 'pointerdown');
      this.redraw();
    };
    canvas.addEventListener('pointerdown', follow);
    canvas.addEventListener('pointermove', follow);
  }
}
