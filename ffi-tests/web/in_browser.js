// node in_browser.js SITE PICTURES
// Works each panel of the playground with the mouse, and then prints the scenario's digests as the
// browser finds them. Screenshots go to the folder PICTURES.

import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

import { withPlayground } from './browser.js';
import * as panels from './panels.js';

const [site, pictures] = process.argv.slice(2);

/** A panel as a user meets it. Places are in the canvas's own pixels. */
function drive(page, id) {
  const section = page.locator(`#${id}`);
  const canvas = section.locator('canvas');
  return {
    control: (label) => section.getByLabel(label, { exact: true }),
    press: (name) => section.getByRole('button', { name }).click(),

    async drag(...places) {
      const box = await canvas.boundingBox();
      const scale = box.width / Number(await canvas.getAttribute('width'));
      for (const [step, [x, y]] of places.entries()) {
        await page.mouse.move(box.x + scale * x, box.y + scale * y);
        if (step === 0) await page.mouse.down();
      }
      await page.mouse.up();
    },

    /** What the next frame shows. */
    async look() {
      const { width, bytes, status } = await canvas.evaluate(async (element) => {
        await new Promise((resolve) => globalThis.requestAnimationFrame(resolve));
        const { data } = element.getContext('2d').getImageData(0, 0, element.width, element.height);
        const url = await new Promise((resolve) => {
          const reader = Object.assign(new globalThis.FileReader(), { onload: () => resolve(reader.result) });
          reader.readAsDataURL(new Blob([data]));
        });
        return { width: element.width, bytes: url.split(',')[1], status: element.parentElement.querySelector('output').value };
      });
      const data = Buffer.from(bytes, 'base64');
      const at = ([x, y]) => data.subarray(4 * (y * width + x), 4 * (y * width + x) + 3);
      /** The pixels of a kind within a rectangle, and their centre. */
      function find(isKind, [left, top, right, bottom] = [0, 0, width, data.length / 4 / width]) {
        let [count, sumX, sumY] = [0, 0, 0];
        for (let y = top; y < bottom; y++) {
          for (let x = left, byte = 4 * (y * width + x); x < right; x++, byte += 4) {
            if (isKind(data[byte], data[byte + 1], data[byte + 2])) [count, sumX, sumY] = [count + 1, sumX + x, sumY + y];
          }
        }
        return { count, center: [sumX / count, sumY / count] };
      }
      return { status, data, at, find };
    },
  };
}

await withPlayground(site, async (page) => {
  await page.locator('body').screenshot({ path: join(pictures, 'playground.png') });
  try {
    for (const [id, test] of Object.entries(panels)) await test(drive(page, id));
  } finally {
    await page.locator('body').screenshot({ path: join(pictures, 'worked.png') });
  }
  await page.route('**/scenario.js', (route) => route.fulfill({ path: fileURLToPath(new URL('scenario.js', import.meta.url)) }));
  console.log(await page.evaluate(async () => (await import('/scenario.js')).run()));
});
