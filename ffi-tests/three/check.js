// Paints rings around a limb with `sinew paint`, and checks them in three.js, in headless Chromium.
// Two faulty models must fail the same check at every distance.
// The screenshot is target/three/rings.png.

import { writeFileSync } from 'node:fs';
import { join } from 'node:path';

import { OUT, inBrowser, sinew, validate } from './harness.js';
import { JOINTS, RADIUS, limb } from './limb.js';

const MIDDLE = 4;
const [CHART_RING, SURFACE_RING] = [MIDDLE + 0.5, MIDDLE + 0.2];

/** Pixels across the limb that read mip level 0, levels 0 and 1, and levels 2 and 3. */
const [NEAR, MIDWAY, FAR] = [300, 120, 40];

// Level n reads up to 1.5 * 2^n texels past a chart, so a gutter of 4 serves level 1, and 12 level 3.
const CASES = [
  { name: 'whole', title: 'Whole rings', turn: 1, gutter: 4, widths: [NEAR, MIDWAY] },
  { name: 'far', title: 'Whole rings, wide gutter, judged from afar', turn: 1, gutter: 12, widths: [FAR] },
  { name: 'torn', title: 'Control: a ring torn at the cut', turn: 0.93, gutter: 12, widths: [NEAR, MIDWAY, FAR], fault: 'gaps' },
  { name: 'bare', title: 'Control: no gutter', turn: 1, gutter: 0, widths: [NEAR, MIDWAY, FAR], fault: 'foreign' },
];

/**
 * Every joint flooded, the middle one in white, and on that a ring of each kind of stroke.
 * @param {number} turn the share of a turn that the chart ring's path covers, centred opposite the cut
 */
function strokes(turn) {
  const floods = Array.from({ length: JOINTS }, (_, joint) => ({
    joint: `bone${joint}`,
    points: [[0.5, 0.5]],
    radius: 1000,
    albedo: joint === MIDDLE ? '#ffffff' : ['#00b060', '#0050ff'][joint % 2],
  }));
  const points = [0.5 - turn / 2, 0.5, 0.5 + turn / 2].map((u) => [u, 0.5]);
  const surface = Array.from({ length: 25 }, (_, step) => {
    const angle = (2 * Math.PI * step) / 24;
    return [RADIUS * Math.sin(angle), SURFACE_RING, RADIUS * Math.cos(angle)];
  });
  return [
    ...floods,
    { joint: `bone${MIDDLE}`, points, radius: 10, albedo: '#ff0000', gloss: 0.8, specular: 1 },
    { surface, radius: 0.06, albedo: '#ff0000', normal: [0, 1, 2] },
  ];
}

/** @param {typeof CASES[number]} model */
async function paint({ name, turn, gutter }) {
  const [source, file, glb] = ['gltf', 'json', 'glb'].map((end) => join(OUT, `${name}.${end}`));
  writeFileSync(source, limb());
  writeFileSync(file, JSON.stringify({ version: 1, strokes: strokes(turn) }));
  sinew('unwrap', source, '-o', glb, '--gutter', String(gutter));
  sinew('paint', glb, '--strokes', file, '-o', glb);
  await validate(glb);
}

for (const model of CASES) await paint(model);

await inBrowser('rings.png', async (page) => {
  for (const { name, title, widths, fault } of CASES) {
    const model = { url: `${name}.glb`, title, widths, span: [MIDDLE + 0.001, MIDDLE + 0.999], rings: [CHART_RING, SURFACE_RING] };
    const verdicts = await page.evaluate(async (model) => (await import('./page.js')).inspect(model), model);
    for (const [at, counts] of verdicts.entries()) {
      const passed = fault ? counts[fault] > 0 : counts.gaps + counts.foreign === 0;
      const figures = `${counts.gaps} gap and ${counts.foreign} foreign pixels of ${counts.judged}`;
      console.log(`${passed ? 'ok  ' : 'FAIL'} ${title}, ${widths[at]} px across: ${figures}`);
      if (!passed) process.exitCode = 1;
    }
  }
});
