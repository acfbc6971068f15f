// node in_browser.js SITE PICTURES STEPS
// Works the playground by mouse and by touch, and then replays the recorded calls in the file STEPS
// and prints their digests. Screenshots go to the folder PICTURES.

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

import { withPlayground } from './browser.js';
import { workPlayground } from './playground.js';

const [site, pictures, steps] = process.argv.slice(2);

await withPlayground(site, async (page) => {
  await workPlayground(page, (name, shown = page) => shown.locator('body').screenshot({ path: join(pictures, `${name}.png`) }));
  await page.route('**/replay.js', (route) => route.fulfill({ path: fileURLToPath(new URL('replay.js', import.meta.url)) }));
  console.log(await page.evaluate(async (text) => (await import('/replay.js')).replay(text), readFileSync(steps, 'utf8')));
});
