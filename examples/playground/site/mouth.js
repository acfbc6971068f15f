// A still picture of an open mouth, which a ring mesh and one bone close.

import { FlatMesh, Picture, Rig2, native } from 'sinew';

import { fan, lines, oval } from './shapes.js';

const SIDE = 560;
const [MIDDLE, LIP] = [SIDE / 2, 376];
const [HULL, MOUTH] = [124, 78];
const INNER = 0.68;
/** The face has this many texels to a pixel, which smooths its edges. */
const DETAIL = 2;
const [FUR, STRIPE, CREAM] = [[244, 158, 66], [208, 112, 40], [255, 238, 214]];
const [DARK, PINK, WHITE] = [[52, 24, 38], [240, 112, 128], [255, 255, 255]];

function face() {
  const picture = new Picture(DETAIL * SIDE, DETAIL * SIDE);
  // Clear texels have the fur's colour, so that none darkens the outline.
  picture.fill([...FUR, 0]);

  /**
   * Fills a convex outline, given from the middle of the face, and its mirror image.
   * @type {(color: number[], outline: number[][]) => void}
   */
  function both(color, outline) {
    for (const side of [-1, 1]) {
      const [hub, ...rest] = outline.map(([x, y]) => [DETAIL * (MIDDLE + side * x), DETAIL * y]);
      picture.drawFlat(fan(hub, rest), { color });
    }
  }
  both(FUR, [[50, 140], ...oval([196, 44], 18, 18, -0.38, 0.02, 8), [226, 250]]);
  both(PINK, [[108, 140], [190, 68], [198, 190]]);
  both(FUR, oval([0, 316], 252, 208));
  both(STRIPE, [[-13, 109], [13, 109], [0, 196]]);
  both(STRIPE, [[40, 112], [64, 116], [44, 176]]);
  both(STRIPE, [[251, 296], [251, 324], [184, 314]]);
  both(STRIPE, [[249, 346], [242, 372], [186, 348]]);
  both(CREAM, oval([0, 404], 158, 106));
  both(DARK, oval([102, 268], 29, 37));
  both(WHITE, oval([108, 253], 10, 11));
  both(PINK, [...oval([0, 326], 27, 13, -0.5, 0, 12), [0, 352]]);
  both(DARK, [[-2, 350], [2, 350], [2, LIP], [-2, LIP]]);
  both(DARK, [...oval([0, LIP], MOUTH, MOUTH, 0, 0.5), [-MOUTH, LIP - 3], [MOUTH, LIP - 3]]);
  both(PINK, oval([0, LIP + 53], 40, 21));
  both(WHITE, [[36, LIP + 1], [58, LIP + 1], [47, LIP + 27]]);
  return picture;
}

/** @param {FlatMesh} mesh */
function wires(mesh) {
  const [positions, indices] = [mesh.positions(), mesh.indices()];
  const corner = (/** @type {number} */ at) => [...positions.subarray(2 * indices[at], 2 * indices[at] + 2)];
  return lines(Array.from(indices, (_, at) => [corner(at), corner(at % 3 === 2 ? at - 2 : at + 1)]), 1.6);
}

/** @param {import('./panel.js').Panel} panel */
export function mouth(panel) {
  const { picture } = panel;
  const [texture, center] = [face(), [MIDDLE, LIP]];
  const corner = [(picture.width - SIDE) / 2, (picture.height - SIDE) / 2];
  const rig = new Rig2([{ position: corner }, { parent: 0, position: center }]);
  const ring = { hull: oval(center, HULL, HULL, 0, 15 / 16, 15), size: [SIDE, SIDE], center, inner: INNER };
  // Only what lies below the lip follows the jaw.
  const mesh = FlatMesh.ring(ring, { coverCorners: true, bias: { rampStart: 0, rampEnd: 4 } });
  // The inner ring takes only this fraction of the jaw's motion, so the jaw must overshoot to close it.
  const influence = native.call('fx_smoothstep', { t: 1 - INNER });

  const slider = /** @type {HTMLInputElement} */ (panel.form.elements.namedItem('open'));
  panel.onDrag(() => [corner[0] + MIDDLE, corner[1] + LIP + MOUTH / 2], ([, y]) => {
    slider.valueAsNumber = (y - corner[1] - LIP) / MOUTH;
  });
  panel.show(() => {
    const height = 0.02 + 1.1 * slider.valueAsNumber;
    rig.setLocal(1, { scale: [1, 1 + (height - 1) / influence] });
    mesh.skin(rig);
    picture.drawFlat(mesh, { texture, filter: 'bilinear' });
    if (panel.setting('wires')) {
      const overlay = wires(mesh);
      picture.drawFlat(overlay, { color: [30, 200, 255] });
      overlay.dispose();
    }
    return `${mesh.indices().length / 3} triangles`;
  });
}
